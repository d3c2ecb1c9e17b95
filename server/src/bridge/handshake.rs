//! The exchange of versions and proofs that `listwright_protocol::link` describes.

use futures_util::{SinkExt, StreamExt};
use listwright_protocol::Code;
use listwright_protocol::link::{FromExtension, FromServer, VERSIONS};
use sha2::{Digest, Sha256};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::keys::Agreement;
use super::peer::Peer;
use super::{Event, Key, Refusal, Terms, random_hex};
use crate::browsers::BrowserKind;

/// All that a stranger can make the server hold.
const LONGEST_MESSAGE: usize = 4 << 10;

const EXTENSION_TOO_OLD: &str = "The extension is too old for this server. Run `listwright --install-extension`, then \
    press Reload on it at chrome://extensions.";
const SERVER_TOO_OLD: &str = "This server is too old for the extension. Update listwright and restart the agent.";
const OTHER_SECRET: &str = "The extension in Chrome has a different pairing secret. Run \
    `listwright --install-extension` and load the folder that it prints.";

type Socket<'s> = WebSocketStream<&'s mut TcpStream>;

pub struct Admitted {
    pub profile: String,
    /// What it proved, if not the secret.
    pub key: Option<Key>,
}

pub async fn prove(stream: &mut TcpStream, terms: &Terms) -> Option<Admitted> {
    let limit = Some(LONGEST_MESSAGE);
    let config =
        WebSocketConfig::default().read_buffer_size(LONGEST_MESSAGE).max_message_size(limit).max_frame_size(limit);
    let mut socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
    // The companion's port takes its one-time secret alone, and what happens there is no news of the person's Chrome.
    let is_user = terms.kind == BrowserKind::User;
    let refuse = |refusal| is_user.then(|| terms.host.events.send(Event::Refused(refusal))).and(None);

    let FromExtension::Hello { versions, nonce: theirs, keys } = receive(&mut socket).await? else { return None };
    let key = keys.iter().filter(|_| is_user).find_map(|id| terms.host.keys.find(id));
    let secret = key.as_ref().map_or(&terms.secret, |key| &key.0);
    let ours = random_hex(16);
    let statement = |role: &str| format!("{role}:{}:{theirs}:{ours}", terms.port);
    let (proof, id) = (secret.prove(&statement("server")), key.as_ref().map(Key::id));
    send(&mut socket, FromServer::Challenge { versions: VERSIONS, nonce: ours.clone(), proof, key: id }).await?;
    if !versions.overlaps(VERSIONS) {
        let fix = if versions.max < VERSIONS.min { EXTENSION_TOO_OLD } else { SERVER_TOO_OLD };
        return refuse(Refusal::Mismatch(Code::VersionMismatch.because(fix)));
    }

    match receive(&mut socket).await? {
        FromExtension::Proof { proof, profile } if secret.verifies(&statement("extension"), &proof) => {
            if let Some(key) = key.as_ref().filter(|key| !terms.host.keys.admit(key)) {
                return refuse(Refusal::Unconfirmed(key.clone()));
            }
            let mut agent = terms.host.agent.borrow().clone();
            if is_user {
                // Each profile has its own.
                agent.rules.clear();
            }
            send(&mut socket, FromServer::Welcome { agent }).await?;
            Some(Admitted { profile, key })
        }
        FromExtension::Offer { commitment } if is_user => {
            refuse(Refusal::Unconfirmed(agree(&mut socket, &commitment, terms).await?))
        }
        FromExtension::Waiting => refuse(Refusal::Unconfirmed(key?)),
        _ => refuse(Refusal::Mismatch(Code::NotPaired.because(OTHER_SECRET))),
    }
}

async fn agree(socket: &mut Socket<'_>, commitment: &str, terms: &Terms) -> Option<Key> {
    let peer = Peer::of(socket.get_ref());
    if peer == Peer::Stranger {
        return None;
    }
    let agreement = Agreement::begin()?;
    send(socket, FromServer::Share { public: agreement.public.clone() }).await?;
    let FromExtension::Reveal { public } = receive(socket).await? else { return None };
    if hex::encode(Sha256::digest(&public)) != commitment {
        return None;
    }
    let key = agreement.finish(&public, terms.port)?;
    // The server cannot see the click on Allow. So a program that may be another user's never gets in unannounced.
    if peer != Peer::Own || terms.host.keys.announce(&key).is_err() {
        terms.host.keys.offer(key.clone());
    }
    Some(key)
}

async fn receive(socket: &mut Socket<'_>) -> Option<FromExtension> {
    serde_json::from_str(socket.next().await?.ok()?.to_text().ok()?).ok()
}

async fn send(socket: &mut Socket<'_>, message: FromServer) -> Option<()> {
    socket.send(Message::text(serde_json::to_string(&message).ok()?)).await.ok()
}

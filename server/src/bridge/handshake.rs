//! The exchange of versions and proofs that `listwright_protocol::link` describes.

use futures_util::{SinkExt, StreamExt};
use listwright_protocol::Code;
use listwright_protocol::link::{FromExtension, FromServer, VERSIONS};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::{Event, Terms, random_hex};

/// All that a stranger can make the server hold.
const LONGEST_MESSAGE: usize = 4 << 10;

type Socket<'s> = WebSocketStream<&'s mut TcpStream>;

/// The id of the Chrome profile, if the extension proves the secret.
pub async fn prove(stream: &mut TcpStream, terms: &Terms) -> Option<String> {
    let limit = Some(LONGEST_MESSAGE);
    let config =
        WebSocketConfig::default().read_buffer_size(LONGEST_MESSAGE).max_message_size(limit).max_frame_size(limit);
    let mut socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
    let refuse =
        |code: Code, message: &str| terms.host.events.send(Event::Refused(code.because(message))).ok().and(None);

    let FromExtension::Hello { versions, nonce: theirs } = receive(&mut socket).await? else { return None };
    let ours = random_hex(16);
    let statement = |role: &str| format!("{role}:{}:{theirs}:{ours}", terms.port);
    let proof = terms.secret.prove(&statement("server"));
    send(&mut socket, FromServer::Challenge { versions: VERSIONS, nonce: ours.clone(), proof }).await?;
    if !versions.overlaps(VERSIONS) {
        let fix = if versions.max < VERSIONS.min {
            "The extension is too old for this server. Run `listwright --install-extension`, then press Reload on it at chrome://extensions."
        } else {
            "This server is too old for the extension. Update listwright and restart the agent."
        };
        return refuse(Code::VersionMismatch, fix);
    }

    match receive(&mut socket).await? {
        FromExtension::Proof { proof, profile } if terms.secret.verifies(&statement("extension"), &proof) => {
            let agent = terms.host.agent.borrow().clone();
            send(&mut socket, FromServer::Welcome { agent }).await?;
            Some(profile)
        }
        _ => refuse(
            Code::NotPaired,
            "The extension in Chrome holds another secret. Run `listwright --install-extension` and load the folder that it prints.",
        ),
    }
}

async fn receive(socket: &mut Socket<'_>) -> Option<FromExtension> {
    serde_json::from_str(socket.next().await?.ok()?.to_text().ok()?).ok()
}

async fn send(socket: &mut Socket<'_>, message: FromServer) -> Option<()> {
    socket.send(Message::text(serde_json::to_string(&message).ok()?)).await.ok()
}

//! The loopback WebSocket that extensions dial. A connection gets nothing until it has proved the secret.

mod door;
mod handshake;
mod keys;
mod link;
mod peer;
mod secret;

use std::net::Ipv4Addr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use listwright_protocol::Fault;
use listwright_protocol::link::{Agent, FromExtension, Rules};
use listwright_protocol::panel::PanelRequest;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

pub use door::EXTENSION_ORIGIN;
pub use keys::{Key, Keys};
pub use link::Link;
pub use secret::{Secret, random_hex};

use crate::browsers::BrowserKind;

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);

pub enum Event {
    Joined {
        kind: BrowserKind,
        profile: String,
        link: Link,
    },
    Refused(Refusal),
    /// What the person forbids in this profile's side panel.
    Ruled {
        profile: String,
        rules: Rules,
    },
    /// The person pressed Stop for the run with this result id.
    StopRun(String),
    /// A side panel's request.
    Asked {
        link: Link,
        id: String,
        request: Box<PanelRequest>,
    },
}

/// Why an extension that came was not let in.
#[derive(Clone)]
pub enum Refusal {
    /// It has another secret, or speaks another version.
    Mismatch(Fault),
    /// It has no secret, and its own key is not allowed yet.
    Unconfirmed(Key),
}

/// What each listener of one server shares.
#[derive(Clone)]
pub struct Host {
    pub agent: watch::Receiver<Agent>,
    pub events: mpsc::UnboundedSender<Event>,
    pub keys: Arc<Keys>,
}

/// Listens until it is dropped.
pub struct Bridge {
    pub port: u16,
    accepting: JoinHandle<()>,
}

impl Drop for Bridge {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

struct Terms {
    kind: BrowserKind,
    port: u16,
    secret: Secret,
    host: Host,
}

impl Bridge {
    /// Takes the first free port of `ports`; 0 is any port.
    pub fn listen(ports: impl IntoIterator<Item = u16>, kind: BrowserKind, secret: Secret, host: Host) -> Option<Self> {
        let listener =
            ports.into_iter().find_map(|port| std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok())?;
        listener.set_nonblocking(true).ok()?;
        let port = listener.local_addr().ok()?.port();
        let accepting = accept(TcpListener::from_std(listener).ok()?, Arc::new(Terms { kind, port, secret, host }));
        Some(Self { port, accepting: tokio::spawn(accepting) })
    }
}

async fn accept(listener: TcpListener, terms: Arc<Terms>) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(serve(stream, terms.clone()))),
            // Out of descriptors, most likely: they come back as handshakes time out.
            Err(_) => tokio::time::sleep(Duration::from_millis(200)).await,
        }
    }
}

async fn serve(mut stream: TcpStream, terms: Arc<Terms>) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let admission = async {
        let instance = terms.host.agent.borrow().instance.clone();
        door::upgrade(&mut stream, terms.port, &instance).await?;
        handshake::prove(&mut stream, &terms).await
    };
    let handshake::Admitted { profile, key } = tokio::time::timeout(HANDSHAKE_LIMIT, admission).await.ok()??;
    let Host { events, keys, .. } = &terms.host;
    let own_link = OnceLock::<Link>::new();
    let (link, relay) = Link::over(stream, |notice| match notice {
        FromExtension::StopRun { result_id } => drop(events.send(Event::StopRun(result_id))),
        FromExtension::Rules { rules } if terms.kind == BrowserKind::User => {
            events.send(Event::Ruled { profile: profile.clone(), rules }).ok();
        }
        FromExtension::Ask { id, request } if terms.kind == BrowserKind::User => {
            own_link
                .get()
                .and_then(|link| events.send(Event::Asked { link: link.clone(), id, request: request.into() }).ok());
        }
        FromExtension::Revoke => key.iter().for_each(|key| keys.revoke(key)),
        _ => {}
    });
    let link = own_link.get_or_init(|| link).clone();
    events.send(Event::Joined { kind: terms.kind, profile: profile.clone(), link }).ok()?;
    relay.await;
    tracing::info!("an extension left");
    Some(())
}

//! Calls and replies over one proven connection.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use listwright_protocol::link::{FromExtension, FromServer, MAX_FRAME_BYTES};
use listwright_protocol::{Call, Code, Fault};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

/// The extension bounds all of its own waits; this catches one that has hung.
const REPLY_LIMIT: Duration = Duration::from_secs(180);

type Waiter = oneshot::Sender<Result<Box<RawValue>, Fault>>;

/// A reply's result stays text until its caller reads it. As a tree of values, a long table takes ten times the memory.
#[derive(Deserialize)]
struct Reply {
    #[serde(rename = "type")]
    kind: String,
    id: u64,
    result: Box<RawValue>,
}

struct Request {
    method: &'static str,
    params: Value,
    waiter: Waiter,
}

#[derive(Clone)]
pub struct Link(mpsc::UnboundedSender<Request>);

impl Link {
    /// The link, and the work of relaying for it, which ends with the connection. `notice` gets the
    /// messages that answer no call.
    pub(super) fn over(stream: TcpStream, notice: impl Fn(FromExtension)) -> (Self, impl Future) {
        let (sender, requests) = mpsc::unbounded_channel();
        (Self(sender), relay(stream, requests, notice))
    }

    /// A link with no extension behind it.
    #[cfg(test)]
    pub fn answered_by<F>(answer: impl Fn(&'static str, Value) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Value, Fault>> + Send + 'static,
    {
        let (sender, mut requests) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(Request { method, params, waiter }) = requests.recv().await {
                let reply = answer(method, params);
                tokio::spawn(async move {
                    waiter.send(reply.await.map(|value| serde_json::value::to_raw_value(&value).unwrap()))
                });
            }
        });
        Self(sender)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.0.same_channel(&other.0)
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    pub async fn closed(&self) {
        self.0.closed().await;
    }

    pub async fn call<C: Call>(&self, call: C) -> Result<C::Reply, Fault> {
        let lost = || {
            Code::Disconnected
                .because("The connection to Chrome was lost during the call. Look at the page, then try again.")
        };
        let misfit = |_| {
            Code::VersionMismatch.because(format!(
                "The extension's {} is not compatible with this server. Update listwright.",
                C::METHOD
            ))
        };
        let (waiter, reply) = oneshot::channel();
        let params = serde_json::to_value(call).map_err(misfit)?;
        self.0.send(Request { method: C::METHOD, params, waiter }).map_err(|_| lost())?;
        let started = std::time::Instant::now();
        let reply = tokio::time::timeout(REPLY_LIMIT, reply).await;
        tracing::debug!("{} took {:?}", C::METHOD, started.elapsed());
        let reply = reply.map_err(|_| Code::Timeout.because("Chrome did not answer. Try again."))?;
        serde_json::from_str(reply.map_err(|_| lost())??.get()).map_err(misfit)
    }
}

async fn relay(
    stream: TcpStream,
    mut requests: mpsc::UnboundedReceiver<Request>,
    notice: impl Fn(FromExtension),
) -> Option<()> {
    let config =
        WebSocketConfig::default().max_message_size(Some(MAX_FRAME_BYTES)).max_frame_size(Some(MAX_FRAME_BYTES));
    let mut socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
    let mut waiters: HashMap<u64, Waiter> = HashMap::new();
    let mut id = 0;
    loop {
        let outgoing = tokio::select! {
            request = requests.recv() => {
                let Request { method, params, waiter } = request?;
                id += 1;
                waiters.retain(|_, waiter| !waiter.is_closed());
                waiters.insert(id, waiter);
                FromServer::Call { id, method: method.into(), params }
            }
            message = socket.next() => {
                let Message::Text(message) = message?.ok()? else { return None };
                let (id, outcome) = match serde_json::from_str(&message) {
                    Ok(Reply { kind, id, result }) if kind == "reply" => (id, Ok(result)),
                    _ => match parse(&message)? {
                        FromExtension::Failure { id, fault } => (id, Err(fault)),
                        FromExtension::Ping => {
                            socket.send(text(&FromServer::Pong)?).await.ok()?;
                            continue;
                        }
                        other => {
                            notice(other);
                            continue;
                        }
                    },
                };
                waiters.remove(&id).map(|waiter| waiter.send(outcome));
                continue;
            }
        };
        socket.send(text(&outgoing)?).await.ok()?;
    }
}

/// `None` ends the connection.
fn parse(text: &str) -> Option<FromExtension> {
    serde_json::from_str(text).inspect_err(|_| tracing::warn!("closed a connection that sent a malformed frame")).ok()
}

fn text(message: &FromServer) -> Option<Message> {
    serde_json::to_string(message).ok().map(Message::text)
}

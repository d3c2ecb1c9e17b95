//! Follows a run to its end, since the server and its runs last only as long as the command.

use std::time::Duration;

use serde_json::{Value, json};

use crate::failure::Failure;
use crate::session::Session;

const WAIT_SECS: u32 = 30;
/// Under npx one Ctrl-C arrives several times: from the terminal, and from each launcher that passes it on.
const ECHOES: Duration = Duration::from_millis(500);

/// Calls `tool` and, if that starts a run, waits for its result. Ctrl-C stops the run and keeps its rows; a second one
/// gives up waiting.
pub async fn to_the_end(session: &Session, tool: &str, arguments: Value) -> Result<Value, Failure> {
    let mut call = std::pin::pin!(session.call(tool, arguments));
    let (mut reply, mut is_interrupted) = match unless_interrupted(&mut call).await {
        Some(reply) => (reply?, false),
        // Only the reply says which run to stop.
        None => (while_stopping(session, call).await?, true),
    };
    let id = reply["resultId"].clone();
    let status = || session.call("results", json!({ "action": "status", "resultId": id, "waitSecs": WAIT_SECS }));
    while is_running(&reply) && !is_interrupted {
        match unless_interrupted(status()).await {
            Some(next) => reply = next?,
            None => is_interrupted = true,
        }
    }
    if is_running(&reply) {
        reply = while_stopping(session, session.call("results", json!({ "action": "stop", "resultId": id }))).await?;
    }
    while is_running(&reply) {
        reply = while_stopping(session, status()).await?;
    }
    Ok(reply)
}

fn is_running(reply: &Value) -> bool {
    reply["state"] == "running"
}

async fn while_stopping(
    session: &Session,
    call: impl Future<Output = Result<Value, Failure>>,
) -> Result<Value, Failure> {
    session.say("Stopping. Press Ctrl-C again to leave at once.");
    let left =
        || Failure::new("stopped", "Interrupted. The rows read so far are stored: see `listwright try call results`.");
    let mut call = std::pin::pin!(call);
    match tokio::time::timeout(ECHOES, &mut call).await {
        Ok(reply) => reply,
        Err(_) => unless_interrupted(call).await.ok_or_else(left)?,
    }
}

async fn unless_interrupted<T>(work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        // A signal that lost to a reply would be gone.
        biased;
        Ok(()) = tokio::signal::ctrl_c() => None,
        outcome = work => Some(outcome),
    }
}

//! Follows a run to its end, since the server and its runs last only as long as the command.

use std::time::Duration;

use serde_json::{Value, json};

use crate::failure::Failure;
use crate::session::Session;
use crate::stream::Stream;

const WAIT: Duration = Duration::from_secs(30);
/// A status answers at once while the run waits for the person.
const GLANCE: Duration = Duration::from_millis(500);
/// Under npx one Ctrl-C arrives several times: from the terminal, and from each launcher that passes it on.
const ECHOES: Duration = Duration::from_millis(500);

/// Calls `tool` and, if that starts a run, waits for its result. Ctrl-C stops the run and keeps its rows; a second one
/// gives up waiting. A `stream` gets the rows meanwhile, and its reader can stop the run by leaving.
pub async fn to_the_end(
    session: &Session,
    tool: &str,
    arguments: Value,
    mut stream: Option<&mut Stream>,
) -> Result<Value, Failure> {
    let mut call = std::pin::pin!(session.call(tool, arguments));
    let (mut reply, mut is_interrupted) = match unless_interrupted(&mut call).await {
        Some(reply) => (reply?, false),
        // Only the reply says which run to stop.
        None => (while_stopping(session, call).await?, true),
    };
    let id = reply["resultId"].clone();
    let status = |wait: Duration| {
        session.call("results", json!({ "action": "status", "resultId": id, "waitSecs": wait.as_secs_f64() }))
    };
    let mut told = Value::Null;
    while is_running(&reply) && !is_interrupted {
        let wall = reply["waitingFor"].clone();
        if let Some(wall) = wall.as_str().filter(|_| wall != told) {
            session.aside(|| eprintln!("Waiting for you to complete the {wall} in Chrome."));
        }
        let (pause, wait) = (
            if wall.is_null() { Duration::ZERO } else { GLANCE },
            stream.as_ref().map_or(WAIT, |stream| stream.pause()),
        );
        told = wall;
        let next = async {
            tokio::time::sleep(pause).await;
            status(wait).await
        };
        match unless_interrupted(next).await {
            Some(next) => reply = next?,
            None => is_interrupted = true,
        }
        if let Some(stream) = stream.as_deref_mut().filter(|_| is_running(&reply) && !is_interrupted) {
            is_interrupted = !undisturbed(session, stream.advance(session, &reply)).await? || stream.is_closed();
        }
    }
    if is_running(&reply) {
        reply = while_stopping(session, session.call("results", json!({ "action": "stop", "resultId": id }))).await?;
    }
    while is_running(&reply) {
        reply = while_stopping(session, status(WAIT)).await?;
    }
    Ok(reply)
}

/// Lets `work` finish even after Ctrl-C, and says whether none came.
async fn undisturbed(session: &Session, work: impl Future<Output = Result<(), Failure>>) -> Result<bool, Failure> {
    let mut work = std::pin::pin!(work);
    match unless_interrupted(&mut work).await {
        Some(outcome) => outcome.map(|()| true),
        None => while_stopping(session, work).await.map(|()| false),
    }
}

fn is_running(reply: &Value) -> bool {
    reply["state"] == "running"
}

async fn while_stopping<T>(session: &Session, call: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    session.say("Stopping. Press Ctrl-C again to leave at once.");
    let left = || Failure::new("stopped", "Interrupted. The rows read so far are stored: see `listwright results`.");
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

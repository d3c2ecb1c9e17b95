//! The DevTools protocol over a pair of pipes, each message ended by a NUL. Unlike a port, a pipe is closed to other
//! programs, and Chromium exits when it breaks, however its parent died.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};

use chromiumoxide_types::{CallId, Command, MethodCall, Response};
use tokio::process::Command as Process;
use tokio::sync::mpsc;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CallError {
    #[error("it exited")]
    Closed,
    #[error("{0}")]
    Refused(String),
    #[error("its answer could not be read ({0})")]
    Garbled(#[from] serde_json::Error),
}

#[derive(Debug)]
pub(crate) struct Pipe {
    commands: PipeWriter,
    replies: mpsc::UnboundedReceiver<Response>,
    calls_made: usize,
}

/// The ends that the browser inherits. Drop them once it has been spawned, or its exit goes unseen.
pub(crate) struct BrowserEnds {
    commands: PipeReader,
    replies: PipeWriter,
}

impl Pipe {
    pub fn open() -> io::Result<(Self, BrowserEnds)> {
        let (their_commands, commands) = io::pipe()?;
        let (messages, their_replies) = io::pipe()?;
        let (sender, replies) = mpsc::unbounded_channel();
        // A thread, because Windows cannot poll an anonymous pipe.
        std::thread::Builder::new().name("companion-pipe".into()).spawn(move || forward_replies(messages, &sender))?;
        Ok((
            Self { commands, replies, calls_made: 0 },
            BrowserEnds { commands: their_commands, replies: their_replies },
        ))
    }

    pub async fn call<C: Command>(&mut self, command: C) -> Result<C::Response, CallError> {
        self.calls_made += 1;
        let id = CallId::new(self.calls_made);
        let call =
            MethodCall { id, method: command.identifier(), session_id: None, params: serde_json::to_value(command)? };
        let mut message = serde_json::to_vec(&call)?;
        message.push(0);
        // Our commands are far smaller than the pipe's buffer, so this does not block.
        self.commands.write_all(&message).map_err(|_| CallError::Closed)?;
        loop {
            let reply = self.replies.recv().await.ok_or(CallError::Closed)?;
            if reply.id != id {
                continue;
            }
            return match reply.error {
                Some(error) => Err(CallError::Refused(error.message)),
                None => Ok(C::response_from_value(reply.result.unwrap_or_default())?),
            };
        }
    }
}

/// Whatever is not a reply is an event, known or not, and none is needed.
fn forward_replies(messages: PipeReader, replies: &mpsc::UnboundedSender<Response>) {
    for message in BufReader::new(messages).split(0).map_while(Result::ok) {
        if let Ok(reply) = serde_json::from_slice(&message)
            && replies.send(reply).is_err()
        {
            return;
        }
    }
}

impl BrowserEnds {
    /// Chromium reads descriptor 3 and writes descriptor 4.
    #[cfg(unix)]
    pub fn hand_to(&self, browser: &mut Process) -> io::Result<()> {
        use command_fds::{CommandFdExt, FdMapping};
        let mappings = vec![
            FdMapping { parent_fd: self.commands.try_clone()?.into(), child_fd: 3 },
            FdMapping { parent_fd: self.replies.try_clone()?.into(), child_fd: 4 },
        ];
        browser.fd_mappings(mappings).map_err(io::Error::other)?.arg("--remote-debugging-pipe");
        Ok(())
    }

    /// An inherited handle keeps its number, and a flag tells Chromium which two to use.
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "the standard library cannot mark a handle as inheritable")]
    pub fn hand_to(&self, browser: &mut Process) -> io::Result<()> {
        use std::os::windows::io::AsRawHandle;
        use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
        let handles = [self.commands.as_raw_handle(), self.replies.as_raw_handle()];
        for handle in handles {
            // SAFETY: `self` owns the handle, so it is open for the whole call.
            if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
                return Err(io::Error::last_os_error());
            }
        }
        let [commands, replies] = handles.map(|handle| handle.addr());
        browser.arg("--remote-debugging-pipe").arg(format!("--remote-debugging-io-pipes={commands},{replies}"));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::LoadUnpacked;

    async fn answer_after(messages: &[&str]) -> Result<String, CallError> {
        let (mut pipe, BrowserEnds { commands: _kept_open, mut replies }) = Pipe::open().unwrap();
        for message in messages {
            write!(replies, "{message}\0").unwrap();
        }
        drop(replies);
        Ok(pipe.call(LoadUnpacked { path: "/extension".into() }).await?["id"].as_str().unwrap().to_owned())
    }

    #[tokio::test]
    async fn unknown_events_and_noise_are_ignored() {
        let messages =
            [r#"{"method":"Future.happened","params":{}}"#, "{", r#"{"id":7}"#, r#"{"id":1,"result":{"id":"a"}}"#];
        assert_eq!(answer_after(&messages).await.unwrap(), "a");
    }

    #[tokio::test]
    async fn a_refusal_and_an_exit_are_told_apart() {
        let refusal = answer_after(&[r#"{"id":1,"error":{"code":-32000,"message":"No"}}"#]).await;
        assert!(matches!(refusal, Err(CallError::Refused(why)) if why == "No"));
        assert!(matches!(answer_after(&[]).await, Err(CallError::Closed)));
    }
}

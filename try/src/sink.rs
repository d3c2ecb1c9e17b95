//! Where a command's rows go: the person's file, stdout, or only the store.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::commands::merged;
use crate::failure::Failure;
use crate::output_file::OutputFile;
use crate::session::Session;
use crate::stream::{self, Stream};

pub struct Sink {
    /// The file that the server writes. For stdout it is one in `scratch`.
    path: Option<PathBuf>,
    scratch: Option<TempDir>,
    stream: Option<Stream>,
    typed: bool,
    append: bool,
}

impl Sink {
    /// With no `file`, rows go to stdout if a `format` asks for that, or if it is no terminal and not kept for the reply.
    pub fn new(
        file: Option<OutputFile>,
        format: Option<String>,
        typed: bool,
        append: bool,
        keeps_stdout: bool,
    ) -> Result<Self, Failure> {
        let mut sink = Self { path: None, scratch: None, stream: None, typed, append };
        let (format, is_terminal) = (format.map(|format| format.to_lowercase()), std::io::stdout().is_terminal());
        match (file, format) {
            (Some(file), Some(format)) if file.format != format => {
                return Err(Failure::usage(format!("The file's extension sets its format. End it in .{format}.")));
            }
            (Some(file), _) => sink.path = Some(file.path),
            (None, None) if is_terminal || keeps_stdout => {}
            (None, Some(format)) if is_terminal && ["xlsx", "sqlite"].contains(&format.as_str()) => {
                return Err(Failure::usage(format!("A terminal cannot show {format}. Add -o rows.{format}.")));
            }
            (None, format) => {
                let scratch = tempfile::tempdir().map_err(stream::unsent)?;
                let path = scratch.path().join("rows").with_extension(format.as_deref().unwrap_or("csv"));
                // A file has no reader that waits, so it gets the finished table.
                let is_file = std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
                sink.stream = Stream::through(&path).filter(|_| !is_file && !typed);
                (sink.path, sink.scratch) = (Some(path), Some(scratch));
            }
        }
        Ok(sink)
    }

    pub fn path(&self) -> Option<String> {
        self.path.as_ref().map(|path| path.to_string_lossy().into_owned())
    }

    pub fn is_stdout(&self) -> bool {
        self.scratch.is_some()
    }

    /// Present if rows can be sent while the run goes on.
    pub fn stream(&mut self) -> Option<&mut Stream> {
        self.stream.as_mut()
    }

    /// The server writes a file outside its own folders only if its command line names it.
    pub fn tell_server(&self, flags: &mut Vec<OsString>) {
        let Some(path) = self.path() else { return };
        flags.push(format!("--own-file={path}").into());
        flags.extend(self.typed.then(|| "--own-file-typed".into()));
        flags.extend(self.append.then(|| "--own-file-append".into()));
    }

    /// Exports the rows that these arguments choose, and gives the reply. `None` if the reader of stdout has left.
    pub async fn export(&mut self, session: &Session, rows: Value) -> Result<Option<Value>, Failure> {
        if let Some(stream) = self.stream.as_mut().filter(|stream| stream.has_begun()) {
            return stream.finish(session, &rows["resultId"]).await;
        }
        let is_pipe = self.is_stdout() && !std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
        let how = json!({
            "action": "export", "path": self.path(), "overwrite": !self.append, "append": self.append,
            "typed": self.typed.then_some(true), "bom": is_pipe.then_some(false),
        });
        let mut exported = session.call("results", merged(rows, how)).await?;
        let Some(path) = self.path.as_ref().filter(|_| self.is_stdout()) else { return Ok(Some(exported)) };
        exported["path"].take();
        let file = tokio::fs::File::open(path).await.map_err(stream::unsent)?;
        Ok(stream::send(session, file).await?.then_some(exported))
    }
}

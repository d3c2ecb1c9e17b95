//! A file on its way to the disk. It gets its name only once it is whole.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use listwright_protocol::jobs::{CloseFile, FileHead, ReadFile};
use listwright_protocol::lists::Wall;
use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::file_names;
use crate::browsers::Browser;
use crate::export::{Destination, Places};
use crate::runs::{Failure, Halt, blocking};
use crate::store::Record;

const LARGEST_FILE: u64 = 4 << 30;
const MOST_BYTES_A_RUN: u64 = 50 << 30;

pub struct Drafts {
    output: PathBuf,
    /// Where the files that pages made wait until their rows' names are known.
    aside: PathBuf,
    prefix: String,
    bytes: AtomicU64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Caught {
    pub path: PathBuf,
    ending: String,
}

/// Ends a body that is left unread.
pub struct Body<'b>(pub &'b Browser, pub &'b FileHead);

impl Drop for Body<'_> {
    fn drop(&mut self) {
        self.1.id.iter().for_each(|id| self.0.tell(CloseFile { id: id.clone() }));
    }
}

impl Drafts {
    pub fn new(output: PathBuf, aside: PathBuf, record: &Record) -> Self {
        Self { output, aside, prefix: format!(".listwright-{}-{}-", record.id(), record.created_at), bytes: 0.into() }
    }

    /// Removes those that a kill has left.
    pub fn sweep(&self) {
        for entry in std::fs::read_dir(&self.output).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&self.prefix) {
                std::fs::remove_file(entry.path()).ok();
            }
        }
    }

    pub async fn save(&self, body: &Body<'_>, stem: &str, ending: &str) -> Result<PathBuf, Halt> {
        let (path, mut draft) = (self.path(stem, ending)?, self.draft(&self.output)?);
        self.receive(body, ending, &mut draft).await?;
        Ok(blocking(move || keep(draft, &path).map_err(no_room)).await?)
    }

    pub async fn set_aside(&self, browser: &Browser, head: &FileHead) -> Result<Caught, Halt> {
        let (body, ending) = (Body(browser, head), file_names::ending(head.ending.as_deref(), None, &head.mime));
        let mut draft = self.draft(&self.aside)?;
        self.receive(&body, &ending, &mut draft).await?;
        Ok(Caught { path: draft.keep().map_err(no_room)?.1, ending })
    }

    pub async fn save_caught(&self, caught: &Caught, stem: &str) -> Result<PathBuf, Halt> {
        let mut source = std::fs::File::open(&caught.path).map_err(|_| Failure::NoLink)?;
        let (path, mut draft) = (self.path(stem, &caught.ending)?, self.draft(&self.output)?);
        let copy = move || std::io::copy(&mut source, &mut draft).and_then(|_| keep(draft, &path)).map_err(no_room);
        Ok(blocking(copy).await?)
    }

    fn path(&self, stem: &str, ending: &str) -> Result<PathBuf, Fault> {
        let stem = stem.strip_suffix(&format!(".{ending}")).unwrap_or(stem);
        let places = Places { output: self.output.clone(), roots: Vec::new() };
        let path = Destination::new(&places, Path::new(&format!("{stem}.{ending}")))?.path()?.to_owned();
        path.parent().map(std::fs::create_dir_all).transpose().map_err(no_room)?;
        Ok(path)
    }

    fn draft(&self, folder: &Path) -> Result<NamedTempFile, Fault> {
        std::fs::create_dir_all(folder).map_err(no_room)?;
        tempfile::Builder::new().prefix(&self.prefix).tempfile_in(folder).map_err(no_room)
    }

    async fn receive(
        &self,
        Body(browser, head): &Body<'_>,
        ending: &str,
        draft: &mut NamedTempFile,
    ) -> Result<(), Halt> {
        let (id, mut size) = (head.id.as_ref().ok_or(Failure::NotAFile)?, 0);
        loop {
            let part = browser.call(ReadFile { id: id.clone() }).await?;
            let bytes = BASE64_STANDARD.decode(part.base64).ok().filter(|_| !part.is_cut).ok_or(Failure::Truncated)?;
            if size == 0 && !(head.is_attachment && ending.starts_with("htm")) {
                check_start(&bytes, head, ending)?;
            }
            size += bytes.len() as u64;
            if size.max(head.length.unwrap_or(0)) > LARGEST_FILE {
                return Err(Failure::TooLarge.into());
            } else if self.bytes.fetch_add(bytes.len() as u64, Relaxed) > MOST_BYTES_A_RUN {
                return Err(Code::Storage
                    .because("One run saves at most 50 GB of files. Resume it for the rest.")
                    .into());
            }
            draft.as_file_mut().write_all(&bytes).map_err(no_room)?;
            if part.is_last {
                return Ok(());
            }
        }
    }
}

fn no_room(cause: impl std::fmt::Display) -> Fault {
    Code::Storage.because(format!(
        "A file could not be written: {cause}. Those that were saved are intact. Free some disk space, then resume."
    ))
}

/// A web page in a file's place is a login or an error, whatever type it claims. So is a message in the place of a PDF.
fn check_start(bytes: &[u8], head: &FileHead, ending: &str) -> Result<(), Failure> {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]).to_lowercase();
    let text = text.replace(['"', '\'', '\u{feff}'], "");
    let begins = |start: &str| text.trim_start().starts_with(start);
    let is_text = !text.contains(['\0', '\u{fffd}']) && !begins("%pdf");
    let is_page = begins("<!doctype html")
        || begins("<html")
        || (head.mime.contains("html") && !head.is_attachment && (is_text || begins("<")));
    let is_reply = (begins("{") || head.mime.starts_with("text/"))
        && is_text
        && ["pdf", "zip", "docx", "xlsx", "jpg", "png"].contains(&ending);
    match () {
        () if is_page && text.contains("type=password") => Err(Failure::Wall(Wall::Login)),
        () if is_page || is_reply || bytes.is_empty() => Err(Failure::NotAFile),
        () => Ok(()),
    }
}

/// A name that is taken gets a number, unless it is taken by this very file, as after a kill or in a rerun.
fn keep(mut draft: NamedTempFile, wanted: &Path) -> std::io::Result<PathBuf> {
    draft.as_file().sync_all()?;
    let (mut path, size) = (wanted.to_owned(), draft.as_file().metadata()?.len());
    for number in 2.. {
        if path.symlink_metadata().is_ok_and(|own| own.is_file() && own.len() == size)
            && digest(&path)? == digest(draft.path())?
        {
            break;
        }
        match draft.persist_noclobber(&path) {
            Ok(_) => break,
            Err(refused) if refused.error.kind() == std::io::ErrorKind::AlreadyExists => draft = refused.file,
            Err(refused) => return Err(refused.error),
        }
        let (stem, ending) =
            (wanted.file_stem().unwrap_or_default().display(), wanted.extension().unwrap_or_default().display());
        path.set_file_name(format!("{stem}-{number}.{ending}"));
    }
    Ok(path)
}

fn digest(path: &Path) -> std::io::Result<Vec<u8>> {
    let (mut file, mut hash, mut buffer) = (std::fs::File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match std::io::Read::read(&mut file, &mut buffer)? {
            0 => return Ok(hash.finalize().to_vec()),
            read => hash.update(&buffer[..read]),
        }
    }
}

//! Saves each row's file. It gets its name only once it is whole.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures_util::{StreamExt, stream};
use listwright_protocol::jobs::{CloseFile, FileHead, OpenFile, ReadFile};
use listwright_protocol::lists::{Column, Kind, Wall};
use listwright_protocol::{Address, Code, Fault, MASKED};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::inputs::no_column;
use super::visits::Visits;
use super::{Outcome, Pipeline, brief, file_names, is_local};
use crate::export::{Destination, Places, unwritable};
use crate::runs::loader::{Fence, Loader};
use crate::runs::{Batch, Doubt, Failed, Failure, Halt, NewRow, Why, blocking};
use crate::urls;

const LANES: usize = 4;
const MOST_REDIRECTS: usize = 10;
const LARGEST_FILE: u64 = 4 << 30;
const MOST_BYTES_A_RUN: u64 = 50 << 30;

impl Pipeline<'_> {
    pub(super) async fn add_files(
        &self,
        place: usize,
        pattern: &str,
        outcome: &mut Outcome,
        keys: &[String],
        visits: &Visits,
    ) -> Result<(), Fault> {
        let (stage, sheet, inputs) = (self.work.stage(place, "files")?, &mut outcome.sheet, &self.job.inputs);
        let mut saved = HashMap::new();
        stage.each_stored(|_, row| saved.extend([(row.cells[0].clone(), row.cells[1].clone())]))?;
        let from = self.job.files_from.as_ref().and_then(|name| {
            let holds_links = |&place: &usize| sheet.cells(place).any(|cell| cell.starts_with("http"));
            [name.clone(), format!("{name}_url"), format!("{name} url"), format!("{name}_link")]
                .iter()
                .filter_map(|name| sheet.named(name))
                .find(holds_links)
        });
        let mut wanted = Vec::new();
        for (at, (row, key)) in sheet.rows.iter().zip(keys).enumerate() {
            let cell = |name: &str| match (
                sheet.named(name),
                inputs.columns.iter().position(|own| own.name.eq_ignore_ascii_case(name)),
            ) {
                (Some(own), _) => Ok(row.cells[own].clone()),
                (None, Some(own)) => Ok(inputs.all[place].cells[own].clone()),
                // Another input's list may have had it, and so may details that failed.
                _ if self.run.record().columns.iter().any(|own| own.name.eq_ignore_ascii_case(name)) => {
                    Ok(String::new())
                }
                _ => Err(no_column(name, inputs.columns.iter().chain(&sheet.columns))),
            };
            let in_cell =
                from.map(|place| &row.cells[place]).filter(|cell| cell.starts_with("http") && !cell.contains(MASKED));
            let address = in_cell.map(Address::new).or(visits.of(key).file);
            wanted.push((at, key.clone(), file_names::stem(pattern, cell)?, address, row.source.clone()));
        }

        let column = Column { key: "file".into(), name: "file".into(), kind: Kind::Text };
        let (own, mut failed, mut halt) = (sheet.place_of(&column), Vec::new(), None);
        let loader = Loader::new(
            self.loader.browser.clone(),
            self.job.list.pace,
            Fence::around(Some(sheet.rows[0].source.clone())),
        );
        let (saved, stop, loader) = (&saved, &stage.stop, &loader);
        let save = |(at, key, stem, address, page): (usize, String, String, Option<Address>, Address)| async move {
            let path = match (saved.get(&key).filter(|path| Path::new(path).is_file()), &address) {
                (Some(path), _) => Ok(path.into()),
                (None, None) => Err(Failure::NoLink.into()),
                (None, Some(address)) => tokio::select! {
                    biased;
                    () = stop.cancelled() => Err(Doubt::Stopped.into()),
                    path = loader.with_retries(address, || self.save(loader, address, &page, &stem)) => path,
                },
            };
            (at, key, address, path)
        };
        let mut saving = stream::iter(wanted).map(save).buffer_unordered(LANES);
        while let Some((at, key, address, path)) = saving.next().await {
            match path {
                Ok(path) => {
                    let path = path.to_string_lossy().into_owned();
                    let columns = vec![Column { key: "row".into(), ..column.clone() }, column.clone()];
                    let rows = vec![NewRow { cells: vec![key, path.clone()], ..sheet.rows[at].clone() }];
                    stage.commit(Batch { columns, rows, ..Batch::default() })?;
                    sheet.rows[at].cells[own] = path;
                }
                Err(Halt::Fault(fault)) if !is_local(&fault) => return Err(fault),
                Err(cause) => {
                    if let Some(wall) = cause.failure().and_then(Failure::wall) {
                        halt = Some(if wall == Wall::Login { Why::Login } else { Why::Challenge });
                        stop.cancel();
                    }
                    failed.push(Failed {
                        url: address.as_ref().map_or(format!("row {}", at + 1), urls::shown),
                        why: brief(&cause),
                    });
                }
            }
        }
        outcome.lacks("file", failed, halt.or(stop.is_cancelled().then_some(Why::Stopped)));
        Ok(())
    }

    async fn save(&self, loader: &Loader, asked: &Address, page: &Address, stem: &str) -> Result<PathBuf, Halt> {
        let (browser, mut address) = (&loader.browser, asked.clone());
        for _ in 0..=MOST_REDIRECTS {
            // A link on a page must not have the person's cookies sent to some other site.
            let with_cookies = urls::site(&address) == urls::site(page);
            let pace = urls::pace(&address, self.job.list.pace);
            let head = browser.ask(OpenFile { address: address.clone(), with_cookies, pace }).await?;
            let _body = head.id.clone().map(|id| Body(loader, id));
            match (&head.redirect, &head.id) {
                (Some(next), _) if loader.forbids(next) => return Err(Failure::Private.into()),
                (Some(next), _) => address = next.clone(),
                _ if loader.answered_inside(&address, head.ip.as_deref()).await => return Err(Failure::Private.into()),
                (None, Some(id)) if head.status == 200 => return self.receive(id, &head, &address, stem).await,
                _ => return Err(Failure::of_status(head.status, head.retry_after_secs).into()),
            }
        }
        Err(Failure::Redirected.into())
    }

    async fn receive(&self, id: &str, head: &FileHead, address: &Address, stem: &str) -> Result<PathBuf, Halt> {
        let ending = file_names::ending(head.ending.as_deref(), address, &head.mime);
        let stem = stem.strip_suffix(&format!(".{ending}")).unwrap_or(stem);
        let places = Places { output: self.app.config.output_dir.clone(), roots: Vec::new() };
        let path = Destination::new(&places, Path::new(&format!("{stem}.{ending}")))?.path()?.to_owned();
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder).map_err(unwritable)?;
        let mut draft = tempfile::Builder::new().prefix(".listwright-").tempfile_in(folder).map_err(unwritable)?;
        let mut size = 0;
        loop {
            let part = self.loader.browser.call(ReadFile { id: id.into() }).await?;
            let bytes = BASE64_STANDARD.decode(part.base64).ok().filter(|_| !part.is_cut).ok_or(Failure::Truncated)?;
            if size == 0 && !(head.is_attachment && ending.starts_with("htm")) {
                check_start(&bytes, head)?;
            }
            size += bytes.len() as u64;
            if size.max(head.length.unwrap_or(0)) > LARGEST_FILE {
                return Err(Failure::TooLarge.into());
            } else if self.saved_bytes.fetch_add(bytes.len() as u64, std::sync::atomic::Ordering::Relaxed)
                > MOST_BYTES_A_RUN
            {
                return Err(Code::Storage
                    .because("One run saves at most 50 GB of files. Resume it for the rest.")
                    .into());
            }
            draft.write_all(&bytes).map_err(unwritable)?;
            if part.is_last {
                return Ok(blocking(move || keep(draft, &path).map_err(unwritable)).await?);
            }
        }
    }
}

/// Ends a body that is left unread.
struct Body<'l>(&'l Loader, String);

impl Drop for Body<'_> {
    fn drop(&mut self) {
        self.0.browser.tell(CloseFile { id: self.1.clone() });
    }
}

/// A web page in a file's place is a login or an error, whatever type it claims.
fn check_start(bytes: &[u8], head: &FileHead) -> Result<(), Halt> {
    let text =
        String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]).to_lowercase().replace(['"', '\'', '\u{feff}'], "");
    let is_page = ["<!doctype html", "<html"].iter().any(|start| text.trim_start().starts_with(start));
    match is_page || (head.mime.contains("html") && !head.is_attachment && text.trim_start().starts_with('<')) {
        true if text.contains("type=password") => Err(Failure::Wall(Wall::Login).into()),
        true => Err(Failure::NotAFile.into()),
        false
            if bytes.is_empty()
                || (head.mime.contains("html")
                    && !head.is_attachment
                    && !text.contains(['\0', '\u{fffd}'])
                    && !text.starts_with("%pdf")) =>
        {
            Err(Failure::NotAFile.into())
        }
        false => Ok(()),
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

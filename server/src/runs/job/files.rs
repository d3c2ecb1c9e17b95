//! Saves each row's file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use futures_util::{StreamExt, stream};
use listwright_protocol::jobs::OpenFile;
use listwright_protocol::lists::{Column, Kind, Wall};
use listwright_protocol::{Address, Fault, MASKED};

use super::drafts::Body;
use super::inputs::no_column;
use super::pressing::File;
use super::visits::{Visit, Visits};
use super::{Outcome, Pipeline, brief, file_names, is_local};
use crate::runs::loader::{Fence, Loader};
use crate::runs::{Batch, Doubt, Failed, Failure, Halt, NewRow, Why};
use crate::urls;

pub const FILE: &str = "file";
const LANES: usize = 4;
const MOST_REDIRECTS: usize = 10;

impl Pipeline<'_> {
    pub(super) async fn add_files(
        &self,
        place: usize,
        pattern: &str,
        outcome: &mut Outcome,
        made: &[(String, Visit)],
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
        for (at, (row, (key, visit))) in sheet.rows.iter().zip(made).enumerate() {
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
            let file = in_cell.map(|cell| File::At(Address::new(cell))).or(visit.file.clone());
            wanted.push((at, key.clone(), file_names::stem(pattern, cell)?, file, row.source.clone()));
        }

        if made.iter().any(|(_, visit)| visit.has_other_file) {
            let note = "Some rows have several files, and only the first of each was saved. `filesFrom` names another.";
            self.run.note(|facts| facts.note = facts.note.take().or(Some(note.into())));
        }

        let column = Column { key: FILE.into(), name: FILE.into(), kind: Kind::Text };
        let (own, mut failed, mut halt) = (sheet.place_of(&column), Vec::new(), None);
        let loader = Loader::new(
            self.loader.browser.clone(),
            self.job.list.pace,
            Fence::around(Some(sheet.rows[0].source.clone())),
        );
        let (saved, stop, loader) = (&saved, &stage.stop, &loader);
        let save = |(at, key, stem, file, page): (usize, String, String, Option<File>, Address)| async move {
            let path = match (saved.get(&key).filter(|path| Path::new(path).is_file()), &file) {
                (Some(path), _) => Ok(path.into()),
                (None, None) => Err(Failure::NoLink.into()),
                (None, Some(_)) if stop.is_cancelled() => Err(Doubt::Stopped.into()),
                (None, Some(File::Caught(caught))) => self.drafts.save_caught(caught, &stem).await,
                (None, Some(File::At(address))) => tokio::select! {
                    () = stop.cancelled() => Err(Doubt::Stopped.into()),
                    path = loader.with_retries(address, || self.save(loader, address, &page, &stem)) => path,
                },
            };
            (at, key, file, path)
        };
        let mut saving = stream::iter(wanted).map(save).buffer_unordered(LANES);
        while let Some((at, key, file, path)) = saving.next().await {
            let cause = match path {
                Ok(path) => {
                    let path = path.to_string_lossy().into_owned();
                    sheet.rows[at].cells[own].clone_from(&path);
                    if saved.get(&key) != Some(&path) {
                        let columns = vec![Column { key: "row".into(), ..column.clone() }, column.clone()];
                        let rows = vec![NewRow { cells: vec![key, path], ..sheet.rows[at].clone() }];
                        stage.commit(Batch { columns, rows, ..Batch::default() })?;
                    }
                    if let Some(File::Caught(caught)) = file {
                        std::fs::remove_file(caught.path).ok();
                    }
                    continue;
                }
                Err(cause) => cause,
            };
            match (&cause, cause.failure()) {
                (Halt::Fault(fault), _) if !is_local(fault) => {
                    outcome.fault.get_or_insert(fault.clone());
                    stop.cancel();
                }
                (_, Some(Failure::Wall(wall) | Failure::Held(wall))) => {
                    halt = Some(if *wall == Wall::Login { Why::Login } else { Why::Challenge });
                    stop.cancel();
                }
                (_, Some(Failure::Status { status: 400 | 403 | 410, .. } | Failure::NoLink)) if file.is_some() => {
                    visits.forget_file(&key, &sheet.rows[at])?;
                }
                _ => {}
            }
            let url =
                if let Some(File::At(address)) = &file { urls::shown(address) } else { format!("row {}", at + 1) };
            failed.push(Failed { url, why: brief(&cause) });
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
            let body = Body(browser, &head);
            match &head.redirect {
                Some(next) if loader.forbids(next) => return Err(Failure::Private.into()),
                Some(next) => address = next.clone(),
                _ if loader.answered_inside(&address, head.ip.as_deref()).await => return Err(Failure::Private.into()),
                None if head.status == 200 => {
                    let ending = file_names::ending(head.ending.as_deref(), Some(&address), &head.mime);
                    return self.drafts.save(&body, stem, &ending).await;
                }
                _ => return Err(Failure::of_status(head.status, head.retry_after_secs).into()),
            }
        }
        Err(Failure::Redirected.into())
    }
}

//! A check of the whole database, for `doctor`.

use std::path::Path;

use listwright_protocol::{Code, Fault};

use super::{FILE, Store};

/// Says what the database in `home` holds, or what of it is damaged. `None` if there is none yet.
pub fn check(home: &Path) -> Option<Result<String, Fault>> {
    home.join(FILE).exists().then(|| Store::open(home)?.check())
}

impl Store {
    fn check(&self) -> Result<String, Fault> {
        let (mut damaged, ids) = (Vec::new(), self.ids()?);
        for id in &ids {
            match self.view(id).and_then(|view| view.verify()) {
                // Another server may delete one meanwhile.
                Err(fault) if fault.code != Code::NoResult => damaged.push(id.as_str()),
                _ => {}
            }
        }
        let verdict = self.with(|connection| connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)));
        if damaged.is_empty() && verdict.is_ok_and(|verdict: String| verdict == "ok") {
            return Ok(format!("results stored: {}, all intact", ids.len()));
        }
        let which = if damaged.is_empty() { String::new() } else { format!(", in {:.300}", damaged.join(", ")) };
        Err(Code::Storage.because(format!(
            "{} is damaged{which}. Export the results that you need, which saves their intact rows. Then close your \
             agents, and move the file away to start a new one.",
            self.path.display()
        )))
    }
}

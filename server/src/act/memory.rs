//! Site memory: which control a label meant on a site. It is only an aid, so its failures fail no step.

use listwright_protocol::look::{FindControl, Found, Likeness, Purpose, Wanted};
use listwright_study::mask;
use rusqlite::params;

use crate::App;
use crate::browsers::Tab;
use crate::store::Store;

const MOST_ENTRIES: u32 = 5000;

/// The entry for one label on one site.
pub struct Memory<'a> {
    store: &'a Store,
    site: String,
    label: String,
}

impl<'a> Memory<'a> {
    pub async fn of(app: &'a App, tab: &Tab, query: &FindControl) -> Option<Self> {
        let Wanted::Label(label) = &query.wanted else { return None };
        let is_secret = app.secrets.mask(&mask::text(label)) != *label;
        if is_secret || !matches!(query.purpose, Purpose::Click | Purpose::Fill | Purpose::Type | Purpose::Upload) {
            return None;
        }
        let site = site_of(&tab.info().await.ok()?.url)?;
        Some(Self { store: app.runs.store().ok()?, site, label: label.to_lowercase() })
    }

    pub fn recall(&self) -> Option<Likeness> {
        let sql = "SELECT fingerprint FROM site_memory WHERE site = ? AND label = ?";
        let stored: String =
            self.store.with(|db| db.query_row(sql, [&self.site, &self.label], |row| row.get(0))).ok()?;
        serde_json::from_str(&stored).ok()
    }

    pub fn learn(&self, found: &Found) {
        let Some(likeness) = &found.likeness else { return self.forget() };
        let stored = self.store.with(|db| {
            let entry = params![self.site, self.label, serde_json::json!(likeness).to_string()];
            db.execute("REPLACE INTO site_memory VALUES (?, ?, ?, unixepoch())", entry)?;
            // A replaced row gets the highest rowid, so the lowest are those unused for longest.
            db.execute("DELETE FROM site_memory WHERE rowid <= last_insert_rowid() - ?", [MOST_ENTRIES])
        });
        stored.inspect_err(|fault| tracing::warn!("site memory: {fault}")).ok();
    }

    pub fn forget(&self) {
        self.store
            .with(|db| db.execute("DELETE FROM site_memory WHERE site = ? AND label = ?", [&self.site, &self.label]))
            .ok();
    }
}

/// The host, with its port if it has one.
pub fn site_of(address: &str) -> Option<String> {
    let url = crate::urls::parse(address).ok()?;
    Some(url[url::Position::BeforeHost..url::Position::AfterPort].to_owned())
}

//! `memory`: shows or clears what site memory holds.

use clap::Subcommand;
use listwright_protocol::Fault;

use crate::act::memory::site_of;
use crate::config::Config;
use crate::store::Store;

#[derive(Subcommand)]
pub enum Command {
    /// Show the labels that are remembered
    List { site: Option<String> },
    /// Forget the labels of one site, or of all
    Clear { site: Option<String> },
}

impl Command {
    pub fn run(self, config: &Config) -> Result<(), Fault> {
        let store = Store::open(&config.home)?;
        let (Self::List { site } | Self::Clear { site }) = &self;
        let site = site.as_ref().map(|site| site_of(site).unwrap_or_else(|| site.clone()));
        let rows = "FROM site_memory WHERE ?1 IS NULL OR site = ?1";
        if let Self::Clear { .. } = self {
            println!("Forgot {} label(s).", store.with(|db| db.execute(&format!("DELETE {rows}"), [site]))?);
            return Ok(());
        }
        let line =
            "site || char(9) || label || char(9) || (fingerprint ->> 'role') || char(9) || date(used_at, 'unixepoch')";
        let lines: Vec<String> = store.with(|db| {
            db.prepare(&format!("SELECT {line} {rows} ORDER BY 1"))?.query_map([site], |row| row.get(0))?.collect()
        })?;
        if lines.is_empty() {
            eprintln!("Nothing is remembered.");
        }
        lines.iter().for_each(|line| println!("{line}"));
        Ok(())
    }
}

//! The log file. Only this project's own lines go in, since a library's may quote a page or a secret.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::Config;
use crate::private_files;

const MOST_BYTES: u64 = 2 << 20;

pub fn start(config: &Config) {
    let folder = config.home.join("logs");
    let writer = move || open(&folder).map_or_else(|_| Box::new(io::sink()) as Box<dyn Write>, |file| Box::new(file));
    let lines = tracing_subscriber::fmt::layer().with_writer(writer);
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("listwright", config.log)).init();
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("panicked at {place}");
        eprintln!("listwright: panicked at {place}");
    }));
}

/// Opened for each line, so that several servers can share and rotate the file.
fn open(folder: &Path) -> io::Result<File> {
    private_files::create_folder(folder)?;
    let path = folder.join("listwright.log");
    if fs::metadata(&path).is_ok_and(|file| file.len() > MOST_BYTES) {
        fs::rename(&path, folder.join("listwright.old.log"))?;
    }
    File::options().create(true).append(true).open(path)
}

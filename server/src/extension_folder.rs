//! The folder from which Chrome loads the extension. Servers of several versions share it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use listwright_protocol::Fault;
use listwright_protocol::link::{PORT_COUNT, Pairing};

use crate::bridge::Secret;
use crate::config::Config;
use crate::private_files::{self, cannot_write};

mod embedded {
    include!(concat!(env!("OUT_DIR"), "/extension_files.rs"));
}
pub use embedded::{BUILD, FILES};

/// The folder is inside a hidden one, which Chrome's dialog does not list. Its path follows this text.
pub const HOW_TO_CHOOSE: &str = if cfg!(target_os = "macos") {
    "The folder is hidden, so press Cmd-Shift-G in the dialog and paste its path:"
} else if cfg!(windows) {
    "The folder may be hidden, so paste its path into the dialog's Folder box:"
} else {
    "The folder is hidden, so press Ctrl-L in the dialog and paste its path:"
};
const PAIRING_FILE: &str = "pairing.json";

pub fn path(home: &Path) -> PathBuf {
    home.join("extension")
}

pub fn pairing(home: &Path) -> Option<Pairing> {
    serde_json::from_slice(&fs::read(path(home).join(PAIRING_FILE)).ok()?).ok()
}

/// The version of the extension in the folder.
pub fn version(home: &Path) -> Option<String> {
    let manifest: serde_json::Value = serde_json::from_slice(&fs::read(path(home).join("manifest.json")).ok()?).ok()?;
    Some(manifest["version"].as_str()?.to_owned())
}

/// Writes the folder if it is missing or differs. A newer version's files stay as they are.
pub fn install(config: &Config) -> Result<PathBuf, Fault> {
    let folder = path(&config.home);
    let secret = Secret::of_user(&config.home)?.expose().to_owned();
    let wanted = Pairing { secret, port: config.port, ports: PORT_COUNT, companion: false, build: BUILD.into() };
    replace(&config.home, &wanted).map_err(|cause| cannot_write(&folder, cause))?;
    Ok(folder)
}

fn replace(home: &Path, wanted: &Pairing) -> io::Result<()> {
    let lock = File::create(home.join("extension.lock"))?;
    lock.lock()?;
    let folder = path(home);
    let numbers = |version: &str| version.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
    if version(home).is_some_and(|installed| numbers(&installed) > numbers(env!("CARGO_PKG_VERSION"))) {
        return Ok(());
    }
    if pairing(home).as_ref() == Some(wanted) && FILES.iter().all(|(name, _)| folder.join(name).is_file()) {
        return Ok(());
    }
    let (fresh, stale) = (home.join("extension.new"), home.join("extension.old"));
    for leftover in [&fresh, &stale].into_iter().filter(|leftover| leftover.exists()) {
        fs::remove_dir_all(leftover)?;
    }
    write(&fresh, wanted)?;
    if !folder.exists() {
        return fs::rename(&fresh, &folder);
    }
    fs::rename(&folder, &stale)?;
    fs::rename(&fresh, &folder)?;
    fs::remove_dir_all(&stale)
}

/// Writes the extension into an empty folder.
pub fn write(folder: &Path, pairing: &Pairing) -> io::Result<()> {
    private_files::create_folder(folder)?;
    for (name, content) in FILES {
        let path = folder.join(name);
        private_files::create_folder(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    private_files::create_once(&folder.join(PAIRING_FILE), &serde_json::to_vec(pairing)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_port(port: u16) -> Pairing {
        Pairing { secret: "s".into(), port, ports: PORT_COUNT, companion: false, build: BUILD.into() }
    }

    #[test]
    fn a_damaged_or_outdated_folder_is_written_again() {
        let home = tempfile::tempdir().unwrap();
        replace(home.path(), &on_port(2000)).unwrap();
        fs::remove_file(path(home.path()).join("worker/main.js")).unwrap();
        replace(home.path(), &on_port(2000)).unwrap();
        assert!(path(home.path()).join("worker/main.js").exists());
        replace(home.path(), &on_port(3000)).unwrap();
        assert_eq!(pairing(home.path()).unwrap().port, 3000);
    }

    #[test]
    fn a_newer_folder_is_never_downgraded() {
        let home = tempfile::tempdir().unwrap();
        replace(home.path(), &on_port(2000)).unwrap();
        fs::write(path(home.path()).join("manifest.json"), r#"{"version": "999.0.0"}"#).unwrap();
        replace(home.path(), &on_port(3000)).unwrap();
        assert_eq!(version(home.path()).unwrap(), "999.0.0");
    }
}

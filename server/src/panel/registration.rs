//! Tells Chrome, Chromium and Edge where the native messaging host is, and that only our extension may start it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use directories::BaseDirs;
use listwright_protocol::panel::HOST_NAME;
use listwright_protocol::{Code, Fault};
use serde_json::{Value, json};

use super::host;
use crate::bridge::EXTENSION_ORIGIN;
use crate::commands::setup::{binary_copy, copy_binary};
use crate::private_files::cannot_write;

/// Under the user's config folder, or on Windows under `HKCU\Software`.
const BROWSERS: [&str; 3] = if cfg!(windows) {
    [r"Google\Chrome", "Chromium", r"Microsoft\Edge"]
} else if cfg!(target_os = "macos") {
    ["Google/Chrome", "Chromium", "Microsoft Edge"]
} else {
    ["google-chrome", "chromium", "microsoft-edge"]
};

fn manifest(home: &Path) -> Value {
    json!({
        "name": HOST_NAME,
        "description": "Reads whole lists for listwright's side panel",
        "path": binary_copy(home).to_string_lossy(),
        "type": "stdio",
        "allowed_origins": [format!("{EXTENSION_ORIGIN}/")],
    })
}

fn manifest_files(home: &Path) -> Vec<PathBuf> {
    let name = format!("{HOST_NAME}.json");
    if cfg!(windows) {
        return vec![home.join(name)];
    }
    let Some(folders) = BaseDirs::new() else { return Vec::new() };
    BROWSERS.iter().map(|browser| folders.config_dir().join(browser).join("NativeMessagingHosts").join(&name)).collect()
}

/// On Windows, runs `reg` on each browser's key.
fn in_registry(verb: &str, more: &[&str]) -> io::Result<()> {
    for browser in BROWSERS.iter().filter(|_| cfg!(windows)) {
        let key = format!(r"HKCU\Software\{browser}\NativeMessagingHosts\{HOST_NAME}");
        if !Command::new("reg").args([verb, &key, "/ve"]).args(more).output()?.status.success() {
            return Err(io::Error::other(format!("reg {verb} failed for {key}")));
        }
    }
    Ok(())
}

/// The host is a copy of this program, which may itself lie in npx's cache. `settings` are the variables in force.
pub fn register(home: &Path, settings: &[(String, String)]) -> Result<(), Fault> {
    let copy = binary_copy(home);
    copy_binary(&copy).and_then(|_| host::keep_settings(home, settings)).map_err(|cause| cannot_write(&copy, cause))?;
    for file in manifest_files(home) {
        fs::create_dir_all(file.parent().unwrap_or(home))
            .and_then(|()| fs::write(&file, format!("{:#}\n", manifest(home))))
            .and_then(|()| in_registry("add", &["/d", &file.to_string_lossy(), "/f"]))
            .map_err(|cause| Code::Storage.because(format!("Could not register {}: {cause}.", file.display())))?;
    }
    Ok(())
}

/// `None` if no host has been registered from this home.
pub fn check(home: &Path) -> Option<Result<String, Fault>> {
    host::has_settings(home).then_some(())?;
    let is_ours = |file: &&PathBuf| {
        fs::read(file).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok()) == Some(manifest(home))
    };
    let (copy, files) = (binary_copy(home), manifest_files(home));
    let problem = match files.iter().find(|file| !is_ours(file)) {
        _ if !copy.is_file() => format!("{} is missing", copy.display()),
        Some(file) => format!("{} is missing, or names another program", file.display()),
        None => match in_registry("query", &[]) {
            Ok(()) => return Some(Ok("the side panel can start its own server in Chrome, Chromium and Edge".into())),
            Err(cause) => cause.to_string(),
        },
    };
    let fix = "Run `listwright --install-extension`";
    Some(Err(Code::Storage.because(format!("The side panel cannot start its own server: {problem}. {fix}."))))
}

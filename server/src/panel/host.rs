//! The server that a browser starts by native messaging. It is reached like any other, and ends with the browser.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use listwright_protocol::link::Starter;
use listwright_protocol::panel::HostGreeting;
use tokio::io::AsyncWriteExt;

use crate::App;
use crate::config::Config;

/// A host's manifest can carry neither flags nor variables.
fn flags_file(home: &Path) -> PathBuf {
    home.join("host-flags.json")
}

pub fn has_settings(home: &Path) -> bool {
    flags_file(home).exists()
}

/// The port is left out, since the extension's folder has the one that is in use.
pub fn keep_settings(home: &Path, variables: &[(String, String)]) -> io::Result<()> {
    let name = |variable: &str| variable.trim_start_matches("LISTWRIGHT_").to_lowercase().replace('_', "-");
    let flags = variables.iter().map(|(variable, value)| (name(variable), value));
    let flags = flags.filter(|(name, _)| name != "port" && name != "home");
    let flags: Vec<_> = flags.map(|(name, value)| format!("--{name}={value}")).collect();
    std::fs::write(flags_file(home), serde_json::to_vec(&flags)?)
}

/// The command line to go by, if a browser has started this program. It then gives the extension's origin first.
pub fn command_line() -> Option<Vec<OsString>> {
    std::env::args_os().nth(1)?.to_str()?.starts_with("chrome-extension://").then_some(())?;
    let program = std::env::current_exe().ok()?;
    let home = program.parent()?.parent()?;
    let flags: Vec<String> = serde_json::from_slice(&std::fs::read(flags_file(home)).ok()?).ok()?;
    let own: [OsString; 4] = ["listwright".into(), "--as-host".into(), "--home".into(), home.into()];
    Some(own.into_iter().chain(flags.into_iter().map(OsString::from)).collect())
}

pub async fn serve(config: Config) {
    let app = App::start_for(Starter::Panel, config);
    app.browsers.introduce("Side panel");
    let greeting = match app.browsers.port() {
        Ok(port) => HostGreeting::Listening { port },
        Err(fault) => HostGreeting::Failed { message: fault.message },
    };
    if greet(&greeting).await.is_ok() {
        tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::sink()).await.ok();
    }
    app.shut_down().await;
}

async fn greet(greeting: &HostGreeting) -> io::Result<()> {
    let (message, mut stdout) = (serde_json::to_vec(greeting)?, tokio::io::stdout());
    stdout.write_all(&[&(message.len() as u32).to_ne_bytes()[..], &message[..]].concat()).await?;
    stdout.flush().await
}

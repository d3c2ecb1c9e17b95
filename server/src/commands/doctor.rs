//! `doctor`: checks each link between an agent and a page, as a server would use it.

use std::path::Path;
use std::process::{Command, ExitCode};

use listwright_protocol::link::PORT_COUNT;
use listwright_protocol::tabs::ListTabs;
use listwright_protocol::{Code, Fault};

use super::{browser, setup};
use crate::config::Config;
use crate::panel::registration;
use crate::{App, extension_folder, private_files, store};

const VERSION: &str = env!("CARGO_PKG_VERSION");

enum Finding {
    Sound(String),
    /// The cause and its fix.
    Broken(String),
    /// The reason.
    Skipped(&'static str),
}
use Finding::{Broken, Skipped, Sound};

impl From<Result<String, Fault>> for Finding {
    fn from(outcome: Result<String, Fault>) -> Self {
        outcome.map_or_else(|fault| Broken(fault.message), Sound)
    }
}

#[derive(Default)]
struct Report {
    first_broken: Option<(&'static str, String)>,
}

impl Report {
    fn add(&mut self, link: &'static str, finding: Finding) {
        let (mark, text) = match &finding {
            Sound(text) => ("ok", text.as_str()),
            Broken(text) => ("BROKEN", text.as_str()),
            Skipped(reason) => ("skipped", *reason),
        };
        println!("{link:<10} {mark:<8} {text}");
        if let Broken(fix) = finding {
            self.first_broken.get_or_insert((link, fix));
        }
    }
}

pub async fn run(config: Config) -> ExitCode {
    let mut report = Report::default();
    report.add("binary", binary(&config.home));
    report.add("folder", folders(&config));
    report.add("database", store::check(&config.home).map_or(Skipped("no result is stored yet"), Finding::from));
    // A server writes its port into the folder as it starts, which would move the extension off the clients' own.
    let dialled_port = extension_folder::pairing(&config.home).map(|pairing| pairing.port);
    let app = App::start(Config { port: dialled_port.unwrap_or(config.port), ..config.clone() });
    app.browsers.introduce("listwright doctor");
    report.add("port", port(&app, config.port));
    for (link, finding) in ["extension", "pairing", "versions"].into_iter().zip(chrome(&app).await) {
        report.add(link, finding);
    }
    app.shut_down().await;
    let unregistered = Skipped("with `listwright --install-extension`, the side panel needs no agent");
    report.add("host", registration::check(&config.home).map_or(unregistered, Finding::from));
    match config.companion {
        true => report.add("companion", browser::describe_usable(&config).await.into()),
        false => report.add("companion", Skipped("it is off (LISTWRIGHT_COMPANION=0)")),
    }
    report.add("outlines", outlines(&config));

    let Some((link, fix)) = report.first_broken else {
        println!("\nAll is well.");
        return ExitCode::SUCCESS;
    };
    println!("\nFix the {link} first. {fix}");
    ExitCode::FAILURE
}

/// Clients run the copy that `setup` made, which an upgrade leaves behind.
fn binary(home: &Path) -> Finding {
    let own = format!("listwright {VERSION}");
    let copy = setup::binary_copy(home);
    if !copy.exists() {
        return Sound(own);
    }
    let said = Command::new(&copy)
        .arg("--version")
        .output()
        .map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    match said.ok().filter(|said| !said.is_empty()) {
        Some(said) if said == own => Sound(format!("{own}, also at {}", copy.display())),
        said => Broken(format!(
            "This is {own}, but the copy that clients and the side panel run, {}, {}. Run `listwright setup <client>` \
             or `listwright --install-extension` again.",
            copy.display(),
            said.map_or_else(|| "does not start".to_owned(), |said| format!("is {said}"))
        )),
    }
}

fn folders(config: &Config) -> Finding {
    let home = private_files::create_folder(&config.home).and_then(|()| tempfile::tempfile_in(&config.home));
    if let Err(cause) = home {
        return Broken(private_files::cannot_write(&config.home, cause).message);
    }
    // The output folder is made on first use.
    let output = &config.output_dir;
    match tempfile::tempfile_in(output.ancestors().find(|folder| folder.exists()).unwrap_or(output)) {
        Ok(_) => Sound(format!("{}; files go to {}", config.home.display(), output.display())),
        Err(cause) => Broken(format!("Could not write in {}: {cause}. Set LISTWRIGHT_OUTPUT_DIR.", output.display())),
    }
}

fn outlines(config: &Config) -> Finding {
    let unmet = setup::api_key::unmet();
    match &config.summary {
        _ if !unmet.is_empty() => Broken(unmet.join(" ")),
        Some(summary) if summary.api_key.as_deref().is_none_or(str::is_empty) => {
            Broken("Outlines by a model are on, but ANTHROPIC_API_KEY is not set. Set it, or turn them off.".into())
        }
        Some(summary) => Sound(format!("{} writes them, and a key is set", summary.model)),
        None => Skipped("no model writes them (LISTWRIGHT_SUMMARY=0)"),
    }
}

fn port(app: &App, first: u16) -> Finding {
    let dialled = app.config.port;
    match app.browsers.port() {
        Ok(_) if dialled != first => Broken(format!(
            "LISTWRIGHT_PORT is {first}, but the extension was written for {dialled}. Give every client the same \
             one, run `listwright --install-extension`, and press Reload on the extension at chrome://extensions."
        )),
        port => port.map(|port| format!("{port} is free, of {first} to {}", first + PORT_COUNT - 1)).into(),
    }
}

/// The findings on the extension, its pairing and the versions.
async fn chrome(app: &App) -> [Finding; 3] {
    let (home, found) = (&app.config.home, || Sound("it is running in Chrome".into()));
    let unreached = || Skipped("no extension is connected");
    let profiles = match app.browsers.users().await {
        Ok(profiles) => profiles,
        Err(_) if app.browsers.port().is_err() => {
            return [Skipped("there is no port to connect to"), unreached(), unreached()];
        }
        Err(fault) if fault.code == Code::NotPaired => return [found(), Broken(fault.message), unreached()],
        Err(fault) if fault.code == Code::VersionMismatch => return [found(), unreached(), Broken(fault.message)],
        Err(_) => return [Broken(absence(home, app.browsers.has_paired())), unreached(), unreached()],
    };
    let answer = profiles[0].ask(ListTabs {}).await;
    let versions = match extension_folder::version(home) {
        Some(written) if written != VERSION => format!("server {VERSION} and extension {written} share a protocol"),
        _ => "the server and the extension share a protocol".into(),
    };
    [
        answer.map(|tabs| format!("it answers, with {} web pages open", tabs.len())).into(),
        Sound(format!("Chrome profiles paired: {}", profiles.len())),
        Sound(versions),
    ]
}

fn absence(home: &Path, has_paired: bool) -> String {
    let folder = extension_folder::path(home);
    if has_paired {
        "Chrome has paired before, but is not connected. Open it, and turn listwright on at chrome://extensions.".into()
    } else if folder.exists() {
        format!(
            "No Chrome has loaded it. At chrome://extensions, turn on Developer mode and press Load unpacked. {} {}",
            extension_folder::HOW_TO_CHOOSE,
            folder.display()
        )
    } else {
        "It is not installed, so pages are read signed out. Run `listwright --install-extension` and follow its steps."
            .into()
    }
}

//! Starts and stops the browser. chromiumoxide's own launcher opens a debugging port to every program on the machine
//! and outlives a killed parent, so only its message types are used.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::sync::{Mutex, watch};
use tokio::time::timeout;

use crate::commands::{GetVersion, LoadUnpacked};
use crate::pipe::{CallError, Pipe};
use crate::{Error, Profile};

/// Two attempts still fit in one tool call.
const START_LIMIT: Duration = Duration::from_secs(15);
const EXIT_LIMIT: Duration = Duration::from_secs(3);

/// Under that policy Chromium prints this and runs on, with the pipe closed.
const POLICY_COMPLAINT: &str = "disallowed by the system admin";

const FLAGS: &[&str] = &[
    "--headless",
    "--window-size=1280,900",
    "--mute-audio",
    // The extension opens the windows. With this the browser also outlives the last one.
    "--no-startup-window",
    // Lets the pipe load an extension, the only way left in branded Chrome.
    "--enable-unsafe-extension-debugging",
    // Under an elevated terminal on Windows, Chrome would start itself again with fewer rights, and without the pipe.
    "--do-not-de-elevate",
    // No debugging bar, which would resize the page under a read.
    "--silent-debugger-extension-api",
    // Every window is a lane at work, though nobody looks at it.
    "--disable-backgrounding-occluded-windows",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    // No prompts, and no use of the person's keyring.
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--use-mock-keychain",
    // No traffic but for the pages that were asked for.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    // Updates and accounts are still asked for, so they get addresses that Chromium refuses to fetch.
    "--component-updater=url-source=about:blank",
    "--gaia-url=http://127.0.0.1:1",
    // The first five call out. The next four draw a toolbar, in a process of its own. The last copies the app on macOS,
    // and a killed browser leaves that copy behind.
    "--disable-features=AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate,\
     InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton,MacAppCodeSignClone",
];

/// A running companion. Dropping it kills the browser and removes its profile; [`Chromium::stop`] is tidier.
#[derive(Debug)]
pub struct Chromium {
    process: Process,
    version: String,
    _profile: Profile,
}

/// Starts `executable` headless and loads the extension that was written into `profile`.
pub async fn launch(executable: &Path, profile: Profile) -> Result<Chromium, Error> {
    // Now and then a start hangs, and the next one works.
    for attempt in 1..=2 {
        let mut process = Process::spawn(executable, &profile.user_data_dir(attempt))
            .map_err(|error| Error::DidNotStart { browser: executable.to_owned(), why: error.to_string() })?;
        match timeout(START_LIMIT, process.load_extension(executable, &profile.extension_dir())).await {
            Ok(Ok(version)) => return Ok(Chromium { process, version, _profile: profile }),
            Ok(Err(error)) => {
                process.stop().await;
                return Err(error);
            }
            Err(_) => tracing::warn!(attempt, "the companion did not answer"),
        }
    }
    Err(Error::Hung(executable.to_owned()))
}

impl Chromium {
    /// As the browser gives it, such as `Chrome/156.0.8078.73`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Waits until the browser has gone, for whatever reason. Safe to cancel.
    pub async fn exited(&self) {
        let status = self.process.child.lock().await.wait().await;
        tracing::debug!(?status, "the companion exited");
    }

    /// Closes the browser, waits for it, and removes its profile.
    pub async fn stop(self) {
        self.process.stop().await;
    }
}

#[derive(Debug)]
struct Process {
    child: Mutex<Child>,
    pipe: Pipe,
    /// The most telling line of its stderr so far. The channel closes once all its processes have gone.
    complaint: watch::Receiver<String>,
}

impl Process {
    fn spawn(executable: &Path, user_data_dir: &Path) -> io::Result<Self> {
        let mut profile_flag = OsString::from("--user-data-dir=");
        profile_flag.push(user_data_dir);
        let mut command = Command::new(executable);
        command.args(FLAGS).arg(profile_flag).env_remove("ANTHROPIC_API_KEY");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true);
        #[cfg(unix)]
        {
            // Ctrl-C in a terminal is for the server to act on.
            command.process_group(0);
            // Chromium refuses to start as root with its sandbox on.
            if rustix::process::geteuid().is_root() {
                command.arg("--no-sandbox");
            }
        }
        let (pipe, browser_ends) = Pipe::open()?;
        browser_ends.hand_to(&mut command)?;
        let mut child = command.spawn()?;

        let (sender, complaint) = watch::channel(String::new());
        if let Some(stderr) = child.stderr.take() {
            tokio::spawn(keep_complaint(stderr, sender));
        }
        Ok(Self { child: Mutex::new(child), pipe, complaint })
    }

    /// Gives the browser's version.
    async fn load_extension(&mut self, executable: &Path, extension: &Path) -> Result<String, Error> {
        let browser = executable.to_owned();
        let load = async {
            let version = self.pipe.call(GetVersion {}).await?.product;
            self.pipe.call(LoadUnpacked { path: extension.to_string_lossy().into() }).await?;
            Ok(version)
        };
        let forbidden = async { self.complaint.wait_for(|line| line.contains(POLICY_COMPLAINT)).await.is_ok() };
        let loaded = tokio::select! {
            loaded = load => loaded,
            true = forbidden => return Err(Error::ForbiddenByPolicy(browser)),
        };
        match loaded {
            Ok(version) => Ok(version),
            Err(CallError::Closed) => match self.last_words().await {
                // The pipe may close before that line has been read.
                why if why.contains(POLICY_COMPLAINT) => Err(Error::ForbiddenByPolicy(browser)),
                why => Err(Error::DidNotStart { browser, why }),
            },
            Err(error) => Err(Error::RefusedExtension { browser, why: error.to_string() }),
        }
    }

    async fn last_words(&mut self) -> String {
        all_gone(&mut self.complaint).await;
        match self.complaint.borrow().as_str() {
            "" => "it exited at once".to_owned(),
            line => format!("it exited, saying \"{line}\""),
        }
    }

    async fn stop(self) {
        let Self { child, pipe, mut complaint } = self;
        let mut child = child.into_inner();
        drop(pipe);
        let hears_the_pipe = !complaint.borrow().contains(POLICY_COMPLAINT);
        let has_exited = hears_the_pipe && timeout(EXIT_LIMIT, child.wait()).await.is_ok();
        if !has_exited && let Err(error) = child.kill().await {
            tracing::warn!(%error, "the companion could not be killed");
        }
        // Its helpers write to the profile as they go, and would bring the folder back.
        all_gone(&mut complaint).await;
    }
}

async fn all_gone(complaint: &mut watch::Receiver<String>) {
    let stderr_closed = async { while complaint.changed().await.is_ok() {} };
    if timeout(EXIT_LIMIT, stderr_closed).await.is_err() {
        tracing::debug!("a process of the companion lingers");
    }
}

/// Keeps the line that names a fatal cause, else the last one. Stderr is never logged, since it can hold addresses.
async fn keep_complaint(stderr: ChildStderr, complaint: watch::Sender<String>) {
    let mut lines = BufReader::new(stderr).split(b'\n');
    let mut is_fatal = false;
    while let Ok(Some(line)) = lines.next_segment().await {
        let line: String = String::from_utf8_lossy(&line).trim().chars().take(300).collect();
        if !is_fatal && !line.is_empty() {
            is_fatal = line.contains(POLICY_COMPLAINT) || line.contains(":FATAL:");
            complaint.send_replace(line);
        }
    }
}

//! Installs Chrome for Testing. All work is done in a scratch folder, which one rename then puts in place.

mod archive;
mod source;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tokio::process::Command;

use crate::Error;
use crate::find::INSTALL_FOLDER;
use crate::platform::Platform;
use crate::scratch::Scratch;
use source::{Release, Source};

/// Several times the size of any release.
const LARGEST_ARCHIVE: u64 = 1 << 30;
const SETUP_LIMIT: Duration = Duration::from_secs(60);
const UNPACKED_FOLDER: &str = "unpacked";

/// A browser that is unpacked but not yet in place, so that it can be tried first. Dropping it leaves nothing.
#[derive(Debug)]
pub struct Download {
    scratch: Scratch,
    home: PathBuf,
    executable: PathBuf,
}

/// Fetches the current stable release, from `mirror` or else from Google, and shows its progress on stderr.
pub async fn download(home: &Path, mirror: Option<&str>) -> Result<Download, Error> {
    let platform = Platform::current().ok_or(Error::UnsupportedPlatform)?;
    let source = Source::new(mirror)?;
    let release = source.stable_release(platform).await?;
    let scratch = Scratch::create(home).map_err(Error::in_folder(home))?;
    let mut file = tempfile::tempfile_in(scratch.path()).map_err(Error::in_folder(home))?;
    eprintln!("Downloading Chrome for Testing {} for {}.", release.version, platform.name);
    save(&source, &release, &mut file, home).await?;

    let download = Download { scratch, home: home.to_owned(), executable: platform.executable() };
    archive::unpack(file, &download.scratch.path().join(UNPACKED_FOLDER))?;
    if !download.executable().is_file() {
        return Err(Error::BadArchive(format!("it has no {}", download.executable.display())));
    }
    open_to_sandbox(&download.executable()).await;
    Ok(download)
}

/// On Windows the sandbox cannot read freshly unpacked files until the `setup.exe` beside them has granted that.
/// Its exit code is not 0 even when it succeeds, so the trial that follows is the judge.
async fn open_to_sandbox(executable: &Path) {
    let (Some(folder), true) = (executable.parent(), cfg!(windows)) else { return };
    let mut flag = OsString::from("--configure-browser-in-directory=");
    flag.push(folder);
    let setup = Command::new(folder.join("setup.exe")).arg(flag).kill_on_drop(true).status();
    let outcome = tokio::time::timeout(SETUP_LIMIT, setup).await;
    tracing::debug!(?outcome, "setup.exe has run");
}

async fn save(source: &Source, release: &Release, file: &mut File, home: &Path) -> Result<(), Error> {
    let mut response = source.get(&release.archive).await?;
    let bar = progress_bar(response.content_length());
    let mut tenths_told = 0;
    while let Some(chunk) = response.chunk().await.map_err(|error| source::broken(&release.archive, error))? {
        bar.inc(chunk.len() as u64);
        if bar.position().max(bar.length().unwrap_or(0)) > LARGEST_ARCHIVE {
            return Err(Error::BadArchive("it is larger than 1 GiB".into()));
        }
        file.write_all(&chunk).map_err(Error::in_folder(home))?;
        // A log cannot show a bar.
        let tenths = bar.length().and_then(|length| (bar.position() * 10).checked_div(length)).unwrap_or(0);
        if bar.is_hidden() && tenths > tenths_told {
            tenths_told = tenths;
            eprintln!("  {tenths}0%");
        }
    }
    Ok(())
}

fn progress_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{bar:30} {bytes} of {total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

impl Download {
    pub fn executable(&self) -> PathBuf {
        self.scratch.path().join(UNPACKED_FOLDER).join(&self.executable)
    }

    /// Puts the browser where [`find`](crate::find) looks, in place of an earlier one, and gives its executable.
    pub fn install(self) -> Result<PathBuf, Error> {
        let folder = self.home.join(INSTALL_FOLDER);
        self.swap_into(&folder).map_err(Error::in_folder(&self.home))?;
        Ok(folder.join(&self.executable))
    }

    fn swap_into(&self, folder: &Path) -> io::Result<()> {
        let (new, old) = (self.scratch.path().join(UNPACKED_FOLDER), self.scratch.path().join("replaced"));
        if !folder.exists() {
            return fs::rename(new, folder);
        }
        fs::rename(folder, &old)?;
        fs::rename(new, folder).or_else(|error| fs::rename(old, folder).and(Err(error)))
    }
}

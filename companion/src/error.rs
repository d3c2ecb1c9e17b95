use std::io;
use std::path::{Path, PathBuf};

/// Each message names the cause and the fix, and can be shown as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("No Chrome, Chromium or Edge was found. Run `listwright --install-browser`, or set LISTWRIGHT_BROWSER.")]
    NotFound,

    #[error(
        "LISTWRIGHT_BROWSER names {0}, which is not a program. Correct it, or unset it and run \
         `listwright --install-browser`."
    )]
    ChosenIsMissing(PathBuf),

    #[error(
        "{browser} did not start: {why}. Repair it, set LISTWRIGHT_BROWSER to another browser, or run \
         `listwright --install-browser`."
    )]
    DidNotStart { browser: PathBuf, why: String },

    #[error("{0} did not answer in two tries. Try again when the machine is less busy, or run `listwright doctor`.")]
    Hung(PathBuf),

    #[error(
        "An administrator's policy (RemoteDebuggingAllowed) forbids driving {0}. Ask them to allow it, or use the \
         extension in your own Chrome: `listwright --install-extension`."
    )]
    ForbiddenByPolicy(PathBuf),

    #[error(
        "{browser} did not load the extension: {why}. It may be too old, or blocked by a policy. Update it, or run \
         `listwright --install-browser`."
    )]
    RefusedExtension { browser: PathBuf, why: String },

    #[error("Chrome for Testing is not built for this platform. Install Chromium, or set LISTWRIGHT_BROWSER.")]
    UnsupportedPlatform,

    #[error("LISTWRIGHT_BROWSER_MIRROR is not a valid URL. Give one such as https://mirror.example/chrome.")]
    BadMirror,

    #[error(
        "Could not download {address}: {why}. Nothing was installed. Try again; behind a firewall, set HTTPS_PROXY or \
         LISTWRIGHT_BROWSER_MIRROR."
    )]
    Download { address: String, why: String },

    #[error("The downloaded archive was refused: {0}. Nothing was installed. Try again, or use another mirror.")]
    BadArchive(String),

    #[error(
        "Could not write in {folder}: {source}. Free some space there, or set LISTWRIGHT_HOME to a folder of your own."
    )]
    Folder { folder: PathBuf, source: io::Error },
}

impl Error {
    pub(crate) fn in_folder(folder: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Folder { folder: folder.to_owned(), source }
    }
}

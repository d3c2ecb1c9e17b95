//! Chooses the browser. It launches nothing, so the server can ask at its start.

use std::env;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::platform::{MAC_PROGRAM, Platform};

/// The folder under listwright's home that holds Chrome for Testing.
pub(crate) const INSTALL_FOLDER: &str = "browser";

const NAMES_ON_PATH: [&str; 8] = [
    "chrome",
    "chrome-browser",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "msedge",
    "microsoft-edge",
    "microsoft-edge-stable",
];

/// The `chosen` browser, else the installed Chrome for Testing, else Chrome, Chromium or Edge in its usual place.
pub fn find(home: &Path, chosen: Option<&Path>) -> Result<PathBuf, Error> {
    if let Some(chosen) = chosen {
        return resolve(chosen).ok_or_else(|| Error::ChosenIsMissing(chosen.to_owned()));
    }
    let installed = Platform::current().map(|platform| home.join(INSTALL_FOLDER).join(platform.executable()));
    let preferred = installed.into_iter().chain(testing_apps()).chain(env::var_os("CHROME").map(PathBuf::from));
    let on_path = NAMES_ON_PATH.iter().filter_map(|name| which::which(name).ok());
    let mut candidates = preferred.chain(on_path).chain(registered()).chain(usual_places());
    candidates.find(|path| path.is_file()).ok_or(Error::NotFound)
}

#[cfg(windows)]
fn registered() -> Option<PathBuf> {
    let key = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\chrome.exe";
    let roots = [windows_registry::LOCAL_MACHINE, windows_registry::CURRENT_USER];
    roots.iter().find_map(|root| root.open(key).ok()?.get_string("").ok()).map(PathBuf::from)
}

#[cfg(not(windows))]
fn registered() -> Option<PathBuf> {
    None
}

fn testing_apps() -> impl Iterator<Item = PathBuf> {
    let tops = [PathBuf::from("/")].into_iter().chain(env::home_dir()).filter(|_| cfg!(target_os = "macos"));
    tops.map(|top| top.join("Applications").join(MAC_PROGRAM))
}

/// People give a path, a name on `PATH`, or on macOS the application bundle.
fn resolve(chosen: &Path) -> Option<PathBuf> {
    let mut readings = vec![chosen.to_owned()];
    readings.extend(chosen.file_stem().map(|name| chosen.join("Contents/MacOS").join(name)));
    if chosen.components().count() == 1 {
        let folders = env::var_os("PATH").unwrap_or_default();
        readings.extend(env::split_paths(&folders).map(|folder| folder.join(chosen)));
    }
    std::path::absolute(readings.into_iter().find(|path| path.is_file())?).ok()
}

fn usual_places() -> Vec<PathBuf> {
    let under = |roots: Vec<PathBuf>, programs: &[&str]| {
        roots.iter().flat_map(|root| programs.iter().map(|program| root.join(program))).collect()
    };
    match env::consts::OS {
        "windows" => under(
            ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"]
                .iter()
                .filter_map(env::var_os)
                .map(Into::into)
                .collect(),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Chromium\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        ),
        "macos" => under(
            ["/".into()].into_iter().chain(env::home_dir()).collect(),
            &[
                "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                "Applications/Chromium.app/Contents/MacOS/Chromium",
                "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        ),
        // A desktop client may start the server with no PATH.
        _ => [
            "/opt/chromium.org/chromium",
            "/opt/google/chrome/chrome",
            "/usr/bin/chromium",
            "/usr/bin/chromium-browser",
            "/opt/microsoft/msedge/msedge",
        ]
        .map(PathBuf::from)
        .into(),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn touch(path: PathBuf) -> PathBuf {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "").unwrap();
        path
    }

    #[test]
    fn the_chosen_browser_comes_before_the_installed_one() {
        let home = tempfile::tempdir().unwrap();
        let installed = touch(home.path().join(INSTALL_FOLDER).join(Platform::current().unwrap().executable()));
        let chosen = touch(home.path().join("mine"));
        assert_eq!(find(home.path(), None).unwrap(), installed);
        assert_eq!(find(home.path(), Some(&chosen)).unwrap(), chosen);
    }

    #[test]
    fn a_missing_choice_is_not_replaced_by_another_browser() {
        let home = tempfile::tempdir().unwrap();
        for chosen in [home.path().join("missing"), home.path().to_owned()] {
            assert!(matches!(find(home.path(), Some(&chosen)), Err(Error::ChosenIsMissing(_))));
        }
    }

    #[test]
    fn an_application_bundle_stands_for_its_program() {
        let home = tempfile::tempdir().unwrap();
        let bundle = home.path().join("Some Browser.app");
        let program = touch(bundle.join("Contents/MacOS/Some Browser"));
        assert_eq!(find(home.path(), Some(&bundle)).unwrap(), program);
    }
}

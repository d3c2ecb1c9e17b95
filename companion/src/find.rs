//! Chooses the browser. It launches nothing, so the server can ask at its start.

use std::env;
use std::path::{Path, PathBuf};

use chromiumoxide::detection::{DetectionOptions, default_executable};

use crate::Error;
use crate::platform::{MAC_PROGRAM, Platform};

/// The folder under listwright's home that holds Chrome for Testing.
pub(crate) const INSTALL_FOLDER: &str = "browser";

/// The `chosen` browser, else the installed Chrome for Testing, else Chrome, Chromium or Edge in its usual place.
pub fn find(home: &Path, chosen: Option<&Path>) -> Result<PathBuf, Error> {
    if let Some(chosen) = chosen {
        return resolve(chosen).ok_or_else(|| Error::ChosenIsMissing(chosen.to_owned()));
    }
    let installed = Platform::current().map(|platform| home.join(INSTALL_FOLDER).join(platform.executable()));
    // Detection can name a folder, and does not know every place.
    let detected = std::iter::once_with(|| default_executable(DetectionOptions::default()).ok()).flatten();
    let mut candidates = installed.into_iter().chain(testing_apps()).chain(detected).chain(other_places());
    candidates.find(|path| path.is_file()).ok_or(Error::NotFound)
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

fn other_places() -> Vec<PathBuf> {
    let under = |variables: &[&str], programs: &[&str]| {
        let roots = variables.iter().filter_map(env::var_os).map(PathBuf::from);
        roots.flat_map(|root| programs.iter().map(move |program| root.join(program))).collect()
    };
    match env::consts::OS {
        "windows" => under(
            &["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"],
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Chromium\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        ),
        "macos" => under(
            &["HOME"],
            &[
                "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
                "Applications/Chromium.app/Contents/MacOS/Chromium",
                "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        ),
        // A desktop client may start the server with no PATH.
        _ => [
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

//! Where listwright keeps its own files, unless LISTWRIGHT_HOME says.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};

pub fn path() -> Option<PathBuf> {
    if cfg!(windows) {
        return BaseDirs::new().map(|folders| on_windows(folders.home_dir(), folders.data_local_dir()));
    }
    Some(ProjectDirs::from("", "", "listwright")?.data_local_dir().to_owned())
}

/// Claude Desktop redirects what its servers write under `%LOCALAPPDATA%` into its own package, so there it and a
/// terminal would each make their own secret. A home from version 0.1 stays in use, by a path that both can see.
fn on_windows(user: &Path, local_data: &Path) -> PathBuf {
    let own = user.join(".listwright");
    let redirected = claude_packages(local_data).map(|package| package.join("LocalCache/Local"));
    let earlier = redirected.chain([local_data.to_owned()]).map(|folder| folder.join("listwright/data"));
    [own.clone()].into_iter().chain(earlier).find(|home| home.join("secret").exists()).unwrap_or(own)
}

/// On Windows, Claude Desktop is an MSIX package with its own copy of the user's application data.
pub fn claude_packages(local_data: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let packages = local_data.join("Packages").read_dir().into_iter().flatten().flatten();
    packages
        .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
        .map(|package| package.path())
}

#[test]
fn on_windows_a_new_home_is_out_of_reach_of_redirection_and_an_earlier_one_is_kept() {
    let user = tempfile::tempdir().unwrap();
    let local = user.path().join("AppData/Local");
    assert_eq!(on_windows(user.path(), &local), user.path().join(".listwright"));
    for earlier in ["listwright/data", "Packages/Claude_abc/LocalCache/Local/listwright/data"] {
        std::fs::create_dir_all(local.join(earlier)).unwrap();
        std::fs::write(local.join(earlier).join("secret"), "s").unwrap();
        assert_eq!(on_windows(user.path(), &local), local.join(earlier));
    }
}

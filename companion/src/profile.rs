use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::scratch::Scratch;

/// One companion's private folder. It starts empty, so it has none of the person's cookies, and is removed on drop.
#[derive(Debug)]
pub struct Profile(Scratch);

impl Profile {
    /// Also clears the profiles that dead servers left under `home`.
    pub fn create(home: &Path) -> Result<Self, Error> {
        let profile = Self(Scratch::create(home).map_err(Error::in_folder(home))?);
        fs::create_dir(profile.extension_dir()).map_err(Error::in_folder(home))?;
        Ok(profile)
    }

    /// An empty folder, for the caller to write the extension into before the launch.
    pub fn extension_dir(&self) -> PathBuf {
        self.0.path().join("extension")
    }

    /// A second attempt gets its own folder, since the first one's processes may still be dying.
    pub(crate) fn user_data_dir(&self, attempt: u8) -> PathBuf {
        self.0.path().join(format!("profile-{attempt}"))
    }
}

//! Temporary folders that do not pile up when their owners are killed.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const SCRATCH_FOLDER: &str = "scratch";
const LOCK_FILE: &str = "lock";

/// An owner-only folder, removed on drop. The system frees its lock when the owner dies, which marks it as a leftover.
#[derive(Debug)]
pub(crate) struct Scratch {
    // Dropped first, since Windows does not remove a folder that holds an open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn create(home: &Path) -> io::Result<Self> {
        let parent = std::path::absolute(home.join(SCRATCH_FOLDER))?;
        fs::create_dir_all(&parent)?;
        // Without this turn, another server could take our folder for a leftover before we have locked it.
        let turn = File::create(parent.join(LOCK_FILE))?;
        turn.lock()?;
        remove_leftovers(&parent)?;

        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("").tempdir_in(&parent)?;
        let lock = File::create(folder.path().join(LOCK_FILE))?;
        lock.lock()?;
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_leftovers(parent: &Path) -> io::Result<()> {
    for folder in fs::read_dir(parent)?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()) {
        let is_owned = File::open(folder.join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock().is_err());
        if !is_owned && let Err(error) = fs::remove_dir_all(&folder) {
            tracing::debug!(%error, "a leftover folder stays until the next start");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_owners_folder_goes_and_a_live_ones_stays() {
        let home = tempfile::tempdir().unwrap();
        let live = Scratch::create(home.path()).unwrap();
        let dead = home.path().join(SCRATCH_FOLDER).join("dead");
        fs::create_dir(&dead).unwrap();
        fs::write(dead.join(LOCK_FILE), "").unwrap();

        let newest = Scratch::create(home.path()).unwrap().path().to_owned();
        assert!(live.path().is_dir());
        assert!(!dead.exists());
        assert!(!newest.exists(), "a dropped folder is removed");
    }

    #[cfg(unix)]
    #[test]
    fn only_the_owner_may_enter() {
        use std::os::unix::fs::MetadataExt;
        let home = tempfile::tempdir().unwrap();
        let scratch = Scratch::create(home.path()).unwrap();
        assert_eq!(scratch.path().metadata().unwrap().mode() & 0o777, 0o700);
    }
}

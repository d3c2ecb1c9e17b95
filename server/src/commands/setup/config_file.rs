//! Another program's config file, which is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct ConfigFile {
    path: PathBuf,
    /// `None` if there is no such file yet.
    content: Option<String>,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, String> {
        // A link into a folder of dotfiles must stay a link.
        let path = match fs::canonicalize(path) {
            Ok(target) => target,
            Err(_) if path.is_symlink() => return Err("it is a link to a file that is missing".into()),
            Err(_) => std::path::absolute(path).map_err(|cause| cause.to_string())?,
        };
        let not_utf8 = || Err("it is not UTF-8, the only encoding that clients read".into());
        match fs::read_to_string(&path) {
            Ok(content) if content.contains('\0') => not_utf8(),
            Ok(content) => Ok(Self { path, content: Some(content) }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Self { path, content: None }),
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => not_utf8(),
            Err(cause) => Err(cause.to_string()),
        }
    }

    /// Without its byte order mark.
    pub fn text(&self) -> &str {
        self.content.as_deref().unwrap_or_default().trim_start_matches(BYTE_ORDER_MARK)
    }

    /// Gives the backup's path, if there was a file to keep.
    pub fn replace(&self, text: &str) -> io::Result<Option<PathBuf>> {
        let folder = self.path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        let mut fresh = NamedTempFile::new_in(folder)?;
        let has_mark = self.content.as_ref().is_some_and(|content| content.starts_with(BYTE_ORDER_MARK));
        write!(fresh, "{}{text}", if has_mark { BYTE_ORDER_MARK } else { "" })?;
        fresh.as_file().sync_all()?;
        let backup = self.content.as_ref().map(|content| self.back_up(content, &fresh)).transpose()?;
        fresh.persist(&self.path)?;
        Ok(backup)
    }

    /// Also gives `fresh` the file's permissions. An earlier backup is never replaced.
    fn back_up(&self, content: &str, fresh: &NamedTempFile) -> io::Result<PathBuf> {
        let permissions = self.path.metadata()?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if fs::read_to_string(&self.path)? != content {
            return Err(io::Error::other("another program is writing it, so run this again"));
        }
        fresh.as_file().set_permissions(permissions)?;
        let mut backup = self.path.with_added_extension("backup");
        for number in 2.. {
            if backup.symlink_metadata().is_err() {
                break;
            }
            backup = self.path.with_added_extension(format!("backup-{number}"));
        }
        fs::copy(&self.path, &backup)?;
        Ok(backup)
    }
}

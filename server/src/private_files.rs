//! Folders and files that only their owner can read.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::Path;

use listwright_protocol::{Code, Fault};
use tempfile::NamedTempFile;

pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Writes the file whole, unless another process got there first.
pub fn create_once(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    create_folder(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(content)?;
    match file.persist_noclobber(path) {
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    }
}

pub fn cannot_write(path: &Path, cause: io::Error) -> Fault {
    Code::Storage
        .because(format!("Could not write {}: {cause}. Free some space there, or set LISTWRIGHT_HOME.", path.display()))
}

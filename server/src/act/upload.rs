//! Reads files for the `upload` step, from the folders that the person has opened to it and no others.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use listwright_protocol::act::Upload;
use listwright_protocol::{Code, Fault};

use crate::config::Config;
use crate::runs::blocking;

const MOST_BYTES: u64 = 25 << 20;
/// Pages check a file's type, which a browser takes from its ending.
const TYPES: &str = "csv text/csv,tsv text/tab-separated-values,txt text/plain,md text/markdown,html text/html,xml text/xml,\
    json application/json,pdf application/pdf,zip application/zip,png image/png,jpg image/jpeg,jpeg image/jpeg,gif image/gif,\
    webp image/webp,svg image/svg+xml,mp3 audio/mpeg,mp4 video/mp4,\
    xlsx application/vnd.openxmlformats-officedocument.spreadsheetml.sheet,\
    docx application/vnd.openxmlformats-officedocument.wordprocessingml.document";

/// `paths` is one path, or several as a JSON array.
pub async fn read(config: &Config, paths: &str) -> Result<Vec<Upload>, Fault> {
    let paths: Vec<PathBuf> = serde_json::from_str(paths).unwrap_or_else(|_| vec![paths.into()]);
    let folders: Vec<_> = std::iter::once(&config.output_dir).chain(&config.upload_dirs).cloned().collect();
    let home = config.home.clone();
    blocking(move || {
        let mut room = MOST_BYTES;
        paths.iter().map(|path| upload(&locate(path, &folders, &home)?, &mut room)).collect()
    })
    .await
}

/// The file's real path, with links followed, if it lies in one of the folders.
fn locate(path: &Path, folders: &[PathBuf], home: &Path) -> Result<PathBuf, Fault> {
    let real = |path: &Path| path.canonicalize().ok();
    let is_allowed = |file: &Path| {
        folders.iter().filter_map(|folder| real(folder)).any(|folder| {
            let hidden = file
                .strip_prefix(&folder)
                .map(|inner| inner.iter().any(|part| part.as_encoded_bytes().starts_with(b".")));
            // listwright's own folder holds the pairing secret.
            let is_own = real(home)
                .is_some_and(|home| file.starts_with(&home) && (home == folder || !folder.starts_with(&home)));
            hidden == Ok(false) && !is_own
        })
    };
    let candidates: Vec<_> = folders.iter().map(|folder| folder.join(path)).collect();
    if let Some(file) = candidates.iter().filter_map(|file| real(file)).find(|file| is_allowed(file) && file.is_file())
    {
        return Ok(file);
    }
    // Whether a file outside exists is not told.
    let is_inside =
        |file: &PathBuf| !file.exists() && file.ancestors().find_map(real).is_some_and(|known| is_allowed(&known));
    Err(if candidates.iter().any(is_inside) {
        Code::BadArgument.because(format!(
            "There is no file {}. Give the path of one in {}.",
            path.display(),
            folders[0].display()
        ))
    } else {
        Code::NotAllowed.because(format!(
            "{} may not be uploaded. Only files in {} or in a folder of LISTWRIGHT_UPLOAD_DIRS may, and no hidden ones.",
            path.display(),
            folders[0].display()
        ))
    })
}

fn upload(file: &Path, room: &mut u64) -> Result<Upload, Fault> {
    let unreadable = |error| Code::Storage.because(format!("{} could not be read: {error}.", file.display()));
    let left = room.checked_sub(file.metadata().map_err(unreadable)?.len());
    *room = left
        .ok_or_else(|| Code::TooLarge.because("One upload may hold 25 MB at most. Ask the user to attach the file."))?;
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mime = TYPES.split(',').filter_map(|pair| pair.split_once(' ')).find(|(known, _)| *known == ending);
    Ok(Upload {
        name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        mime: mime.map(|(_, mime)| mime).unwrap_or_default().to_owned(),
        base64: BASE64_STANDARD.encode(std::fs::read(file).map_err(unreadable)?),
    })
}

#[test]
fn only_files_inside_the_folders_are_found() {
    let root = tempfile::tempdir().unwrap();
    let out = root.path().join("out");
    std::fs::create_dir_all(out.join("home")).unwrap();
    for name in ["out/a.csv", "out/.env", "out/home/secret", "other.csv"] {
        std::fs::write(root.path().join(name), "x").unwrap();
    }
    let code = |path: &str| {
        locate(Path::new(path), std::slice::from_ref(&out), &out.join("home")).err().map(|fault| fault.code)
    };
    assert_eq!(code("a.csv"), None);
    assert_eq!(code("b.csv"), Some(Code::BadArgument));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(root.path().join("other.csv"), out.join("link.csv")).unwrap();
        assert_eq!(code("link.csv"), Some(Code::NotAllowed));
    }
    for path in ["../other.csv", "../missing.csv", ".env", "home/secret"] {
        assert_eq!(code(path), Some(Code::NotAllowed), "{path}");
    }
}

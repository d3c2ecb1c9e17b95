use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path};

use zip::ZipArchive;
use zip::read::ExtractOptions;

use crate::Error;

const LARGEST_UNPACKED: u64 = 4 << 30;

/// Keeps modes, and the links inside a macOS bundle. `zip` checks each entry's CRC and refuses a link that leads out.
pub fn unpack(file: File, folder: &Path) -> Result<(), Error> {
    let refused = |error: zip::result::ZipError| Error::BadArchive(error.to_string());
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(refused)?;
    // `zip` would move such an entry into the folder, but an archive that holds one cannot be trusted.
    for name in archive.file_names() {
        let name = name.map_err(refused)?;
        if !Path::new(&*name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(Error::BadArchive(format!("its entry {name:?} leaves the folder")));
        }
    }
    archive.extract_with_options(folder, ExtractOptions::default().with_size_limit(LARGEST_UNPACKED)).map_err(refused)
}

//! Where a file may be written, and writing it whole or not at all.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::unwritable;

/// The usual file systems of Windows and macOS do.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));
/// Leaves room, within the usual 255 bytes, for a number after a name that is taken.
const LONGEST_NAME: usize = 240;
const LONGEST_PATH: usize = if cfg!(target_os = "macos") { 1_000 } else { 4_000 };

/// The folders that an agent may write to.
pub struct Places {
    pub output: PathBuf,
    /// The client's workspace roots.
    pub roots: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum IfTaken {
    Refuse,
    Replace,
    /// `rows.csv` becomes `rows-2.csv`.
    Number,
}

/// An absolute path with no links in it, known to lie in an allowed place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Destination(PathBuf);

impl Destination {
    pub fn new(places: &Places, path: &Path) -> Result<Self, Fault> {
        let shown = path.to_string_lossy();
        let is_usable = |part: Component| match part {
            Component::Normal(name) => is_usable_name(&name.to_string_lossy(), cfg!(windows)),
            _ => true,
        };
        if path.file_name().is_none() || !path.components().all(is_usable) || shown.len() > LONGEST_PATH {
            let shown = format!("{shown:.100}");
            return Err(
                Code::BadArgument.because(format!("{shown:?} is not a usable file name. Choose a short, plain one."))
            );
        }
        let path = match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => path.to_owned(),
        };
        let output = resolve(&places.output)?;
        let target = resolve(&output.join(&path))?;
        let roots = places.roots.iter().filter(|_| path.is_absolute()).filter_map(|root| resolve(root).ok());
        let is_hidden = |rest: &Path| rest.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        for folder in [output.clone()].into_iter().chain(roots) {
            let Some(rest) = inside(&target, &folder, IGNORES_CASE) else { continue };
            // Spelt as the folder is, since even those systems can tell case apart on some disks.
            let target = folder.join(&rest);
            if (folder == output || !is_hidden(&rest)) && resolve(&target)? == target {
                return Ok(Self(target));
            }
        }
        let roots: Vec<_> = places.roots.iter().map(|root| root.to_string_lossy()).collect();
        let workspace = if roots.is_empty() { String::new() } else { format!(" ({:.600})", roots.join(", ")) };
        Err(Code::NotAllowed.because(format!(
            "{shown:.300} leads outside the output folder ({}). Give a path inside it, or an absolute one in the \
             client's workspace{workspace}, outside hidden folders. The home folder is not a workspace.",
            output.display()
        )))
    }

    /// For a file that the person named on the command line.
    pub fn anywhere(path: &Path) -> Result<Self, Fault> {
        resolve(path).map(Self)
    }

    /// The path, unless a link has since been put in it: a run may end long after its path was checked.
    pub fn path(&self) -> Result<&Path, Fault> {
        if resolve(&self.0)? == self.0 {
            return Ok(&self.0);
        }
        Err(Code::NotAllowed.because(format!("{} has become a link. Choose another path.", self.0.display())))
    }

    /// Has `fill` write a temporary file, and gives that its name only once it is whole. It blocks.
    pub fn write(
        &self,
        if_taken: IfTaken,
        fill: impl FnOnce(&mut File) -> Result<(), Fault>,
    ) -> Result<PathBuf, Fault> {
        self.write_draft(if_taken, |draft| fill(draft.as_file_mut()))
    }

    /// As [`Self::write`], for a library that needs the temporary file's path.
    pub fn write_draft(
        &self,
        if_taken: IfTaken,
        fill: impl FnOnce(&mut NamedTempFile) -> Result<(), Fault>,
    ) -> Result<PathBuf, Fault> {
        self.path()?;
        if if_taken == IfTaken::Refuse && self.0.exists() {
            return Err(self.taken());
        }
        let folder = self.0.parent().unwrap_or(&self.0);
        std::fs::create_dir_all(folder).map_err(refused)?;
        // `tempfile` hands paths to Windows as they are, and only the canonical form may pass 260 characters.
        let folder = folder.canonicalize().map_err(refused)?;
        let in_folder = |path: &Path| folder.join(path.file_name().unwrap_or_default());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = builder.prefix(".listwright-").tempfile_in(&folder).map_err(refused)?;
        fill(&mut draft)?;
        draft.as_file().sync_all().map_err(unwritable)?;

        if if_taken == IfTaken::Replace {
            if let Ok(old) = self.0.metadata() {
                draft.as_file().set_permissions(old.permissions()).map_err(unwritable)?;
            }
            draft.persist(in_folder(&self.0)).map_err(|failure| refused(failure.error))?;
            return Ok(self.0.clone());
        }
        let (mut path, mut number) = (self.0.clone(), 1);
        while let Err(failure) = draft.persist_noclobber(in_folder(&path)) {
            match (failure.error.kind(), if_taken) {
                (ErrorKind::AlreadyExists, IfTaken::Number) => number += 1,
                (ErrorKind::AlreadyExists, _) => return Err(self.taken()),
                _ => return Err(refused(failure.error)),
            }
            (draft, path) = (failure.file, self.numbered(number));
        }
        Ok(path)
    }

    fn numbered(&self, number: u32) -> PathBuf {
        let mut name = self.0.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        self.0.with_file_name(name).with_added_extension(self.0.extension().unwrap_or_default())
    }

    fn taken(&self) -> Fault {
        Code::FileExists.because(format!("{} exists. Choose another path, or pass overwrite: true.", self.0.display()))
    }
}

pub fn is_usable_name(name: &str, on_windows: bool) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let is_port =
        stem.strip_suffix(|last: char| last.is_ascii_digit()).is_some_and(|kind| ["com", "lpt"].contains(&kind));
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str());
    let windows_refuses = is_device || name.contains([':', '<', '>', '"', '|', '?', '*']) || name.ends_with(['.', ' ']);
    name.len() <= LONGEST_NAME && !name.contains(char::is_control) && !(on_windows && windows_refuses)
}

/// The rest of `path` below `folder`, if there is any.
fn inside(path: &Path, folder: &Path, ignores_case: bool) -> Option<PathBuf> {
    let lowered = |part: Component| part.as_os_str().to_string_lossy().to_lowercase();
    let is_same = |one, other| one == other || (ignores_case && lowered(one) == lowered(other));
    let mut parts = path.components();
    let starts_there = folder.components().all(|own| parts.next().is_some_and(|part| is_same(part, own)));
    Some(parts.collect::<PathBuf>()).filter(|rest| starts_there && rest.file_name().is_some())
}

/// Names the fix where the system's refusal has nothing to do with disk space.
fn refused(error: std::io::Error) -> Fault {
    let fix = match error.kind() {
        ErrorKind::InvalidFilename | ErrorKind::NotFound => "Choose a shorter, plainer path.",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "Part of the path is a file, not a folder: choose another path."
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "Close the file in other programs, or choose a folder that you can write to."
        }
        _ => return unwritable(error),
    };
    Code::Storage.because(format!("The file could not be written: {error}. The result is intact. {fix}"))
}

/// The path that the system would arrive at, following links, also where its end does not exist yet.
fn resolve(path: &Path) -> Result<PathBuf, Fault> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).map_err(unwritable)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if resolved.is_symlink() {
            let broken = format!("{} is a broken link. Choose another path.", resolved.display());
            resolved = dunce::canonicalize(&resolved).map_err(|_| Code::NotAllowed.because(broken))?;
        }
    }
    Ok(resolved)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn places() -> (tempfile::TempDir, Places) {
        let top = tempfile::tempdir().unwrap();
        let base = dunce::canonicalize(top.path()).unwrap();
        (top, Places { output: base.join("out"), roots: vec![base.join("project")] })
    }

    fn write(places: &Places, path: impl AsRef<Path>, if_taken: IfTaken, text: &str) -> Result<PathBuf, Fault> {
        Destination::new(places, path.as_ref())?
            .write(if_taken, |file| file.write_all(text.as_bytes()).map_err(unwritable))
    }

    #[test]
    fn writes_only_in_the_output_folder_and_the_workspace() {
        let (top, places) = places();
        let work = &places.roots[0];
        for path in ["a.csv".into(), "x/../y/b.csv".into(), places.output.join("c.csv"), work.join("data/d.csv")] {
            assert!(write(&places, &path, IfTaken::Refuse, "").unwrap().is_file(), "{path:?}");
        }
        let hidden = [work.join(".git/e.csv"), work.join(".env"), work.join("data/../.config/e.csv")];
        let outside = ["../e.csv".into(), "../project/e.csv".into(), "../out2/e.csv".into(), top.path().join("e.csv")];
        for path in hidden.into_iter().chain(outside) {
            assert_eq!(write(&places, &path, IfTaken::Replace, "").unwrap_err().code, Code::NotAllowed, "{path:?}");
        }
        assert_eq!(write(&places, "a\0.csv", IfTaken::Refuse, "").unwrap_err().code, Code::BadArgument);
    }

    #[test]
    fn folders_are_compared_as_the_system_compares_them() {
        let rest = |path: &str, ignores_case| inside(Path::new(path), Path::new("/Users/Zoë"), ignores_case);
        assert_eq!(rest("/users/ZOË/Data/a.csv", true), Some("Data/a.csv".into()));
        assert_eq!(
            [rest("/users/zoë/a.csv", false), rest("/Users/Zoë2/a.csv", true), rest("/Users", true)],
            [None, None, None]
        );
    }

    #[test]
    fn a_name_that_cannot_be_written_is_refused_for_that_reason() {
        let (_top, places) = places();
        for path in [format!("{}/a.csv", "x".repeat(300)), "folder/".repeat(700) + "a.csv"] {
            assert!(write(&places, path, IfTaken::Refuse, "").unwrap_err().message.contains("Choose a short"));
        }
        assert!(write(&places, "folder/".repeat(60) + "a.csv", IfTaken::Refuse, "").unwrap().is_file());
        for name in ["NUL.csv", "com1", "a:b.csv", "a?.csv", "a.csv."] {
            assert!(is_usable_name(name, false) && !is_usable_name(name, true), "{name}");
        }
        assert!(is_usable_name("console 1.csv", true));
    }

    #[cfg(unix)]
    #[test]
    fn links_do_not_lead_out() {
        use std::os::unix::fs::symlink;
        let (top, places) = places();
        let early = Destination::new(&places, Path::new("later/a.csv")).unwrap();
        std::fs::create_dir(&places.output).unwrap();
        std::fs::write(top.path().join("mine.csv"), "mine").unwrap();
        for (name, target) in [("later", ""), ("file.csv", "mine.csv"), ("broken.csv", "none.csv")] {
            symlink(top.path().join(target), places.output.join(name)).unwrap();
        }
        for path in ["later/a.csv", "file.csv", "broken.csv"] {
            assert_eq!(write(&places, path, IfTaken::Replace, "").unwrap_err().code, Code::NotAllowed, "{path}");
        }
        assert_eq!(early.write(IfTaken::Number, |_| Ok(())).unwrap_err().code, Code::NotAllowed);
        assert_eq!(std::fs::read_dir(top.path()).unwrap().count(), 2);
    }

    #[test]
    fn an_existing_file_is_replaced_only_on_request_and_only_by_a_whole_one() {
        let (_top, places) = places();
        let path = write(&places, "a.b.csv", IfTaken::Refuse, "old").unwrap();
        assert_eq!(write(&places, "a.b.csv", IfTaken::Refuse, "new").unwrap_err().code, Code::FileExists);
        assert!(write(&places, "a.b.csv", IfTaken::Number, "new").unwrap().ends_with("a.b-2.csv"));

        let failed = Destination::new(&places, &path).unwrap().write(IfTaken::Replace, |file| {
            file.write_all(b"half").unwrap();
            Err(unwritable(ErrorKind::StorageFull))
        });
        assert_eq!(failed.unwrap_err().code, Code::Storage);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(std::fs::read_dir(&places.output).unwrap().count(), 2);

        write(&places, "a.b.csv", IfTaken::Replace, "new").unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "new");
    }
}

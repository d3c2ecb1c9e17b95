//! Launches the real browser that `find` gives, and scripts that fail as browsers do.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use listwright_companion::{Error, Profile, find, launch};

fn profile_with_manifest(home: &Path, manifest: &str) -> Profile {
    let profile = Profile::create(home).unwrap();
    fs::write(profile.extension_dir().join("manifest.json"), manifest).unwrap();
    profile
}

fn script(home: &Path, body: &str) -> PathBuf {
    let path = home.join("browser.sh");
    fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

// One test, since a script that is open for writing while another thread forks cannot be run.
#[tokio::test]
async fn a_launch_succeeds_or_says_why_not() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let browser = find(home, None).unwrap();

    let profile = profile_with_manifest(home, r#"{"manifest_version":3,"name":"Empty","version":"1"}"#);
    let folder = profile.extension_dir().parent().unwrap().to_owned();
    let chromium = launch(&browser, profile).await.unwrap();
    assert!(chromium.version().contains('/'), "{}", chromium.version());
    chromium.stop().await;
    assert!(!folder.exists(), "the profile is removed");

    let error = launch(&browser, profile_with_manifest(home, "{")).await.unwrap_err();
    assert!(matches!(error, Error::RefusedExtension { .. }), "{error}");

    let broken = script(home, "echo 'libnss3.so: cannot open shared object file' >&2; exit 127");
    let error = launch(&broken, Profile::create(home).unwrap()).await.unwrap_err();
    assert!(error.to_string().contains("libnss3.so"), "{error}");
}

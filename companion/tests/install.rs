//! The installer against a mirror on loopback.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use listwright_companion::{Error, download, find};
use zip::write::SimpleFileOptions;

const PROGRAMS: [&str; 4] = [
    "chrome-linux64/chrome",
    "chrome-linux-arm64/chrome",
    "chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
    "chrome-mac-x64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
];

type Writer = zip::ZipWriter<Cursor<Vec<u8>>>;

fn options() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored).unix_permissions(0o755)
}

/// An archive whose program, for each platform, holds `content`.
fn archive(content: &str, add: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut writer = Writer::new(Cursor::default());
    for program in PROGRAMS {
        writer.start_file(program, options()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    add(&mut writer);
    writer.finish().unwrap().into_inner()
}

/// Serves `archive`, but hangs up `missing` bytes before its end.
fn mirror(archive: Vec<u8>, missing: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/mirror", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body, missing) = if request.starts_with("GET /mirror/last-known-good-versions") {
                (200, br#"{"channels": {"Stable": {"version": "156.0.1.2"}}}"#.as_slice(), 0)
            } else if request.starts_with("GET /mirror/156.0.1.2/") {
                (200, archive.as_slice(), missing)
            } else {
                (404, [].as_slice(), 0)
            };
            write!(stream, "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len())
                .unwrap();
            stream.write_all(&body[..body.len() - missing]).unwrap();
        }
    });
    address
}

async fn install(home: &Path, mirror: &str) -> Result<PathBuf, Error> {
    download(home, Some(mirror)).await?.install()
}

fn everything_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        paths.extend(everything_under(&entry.path()));
        paths.push(entry.path());
    }
    paths.sort();
    paths
}

#[tokio::test]
async fn an_installed_browser_is_found_and_can_be_replaced() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    // A bundle's links come before their targets, and lead through one another.
    let first = archive("first", |writer| {
        writer.add_symlink("bundle/Library", "Versions/Current/Library", options()).unwrap();
        writer.add_symlink("bundle/Versions/Current", "156", options()).unwrap();
        writer.start_file("bundle/Versions/156/Library", options()).unwrap();
    });
    let executable = install(home, &mirror(first, 0)).await.unwrap();
    assert_eq!(find(home, None).unwrap(), executable);
    assert_eq!(executable.metadata().unwrap().permissions().mode() & 0o700, 0o700);
    assert!(home.join("browser/bundle/Library").is_file());

    install(home, &format!("{}/", mirror(archive("second", |_| {}), 0))).await.unwrap();
    assert_eq!(fs::read_to_string(executable).unwrap(), "second");
    assert!(!home.join("browser/bundle").exists());
}

#[tokio::test]
async fn a_failed_install_leaves_nothing_and_keeps_the_earlier_browser() {
    let root = tempfile::tempdir().unwrap();
    let home = root.path().join("home");
    let executable = install(&home, &mirror(archive("earlier", |_| {}), 0)).await.unwrap();
    let before = everything_under(root.path());

    let outside = root.path().join("escaped").display().to_string();
    let with_file = |name: &str| archive("new", |writer| writer.start_file(name, options()).unwrap());
    let with_link = |target: &str| {
        archive("new", |writer| {
            writer.add_symlink("link", target, options()).unwrap();
            writer.start_file("link/escaped", options()).unwrap();
        })
    };
    let mut damaged = archive("unique content", |_| {});
    let content_at = damaged.windows(6).position(|bytes| bytes == b"unique").unwrap();
    damaged[content_at] ^= 1;
    for (case, mirror) in [
        ("a cut download", mirror(archive("new", |_| {}), 100)),
        ("a page in place of the archive", mirror(b"<h1>Sign in to this network</h1>".into(), 0)),
        ("a flipped bit", mirror(damaged, 0)),
        ("no program", mirror(Writer::new(Cursor::default()).finish().unwrap().into_inner(), 0)),
        ("an entry that climbs out", mirror(with_file("../../../../escaped"), 0)),
        ("an absolute entry", mirror(with_file(&outside), 0)),
        ("a link that climbs out", mirror(with_link("../../../.."), 0)),
        ("an absolute link", mirror(with_link(root.path().to_str().unwrap()), 0)),
        ("a wrong folder", mirror(Vec::new(), 0) + "/elsewhere"),
    ] {
        let error = install(&home, &mirror).await.expect_err(case);
        assert!(error.to_string().contains("Nothing was installed"), "{case}: {error}");
        assert_eq!(everything_under(root.path()), before, "{case}");
        assert_eq!(fs::read_to_string(&executable).unwrap(), "earlier", "{case}");
    }
}

#[tokio::test]
async fn a_mirrors_password_is_never_shown() {
    let home = tempfile::tempdir().unwrap();
    let address = mirror(Vec::new(), 0).replace("://", "://name:hunter2@") + "/elsewhere";
    let message = install(home.path(), &address).await.unwrap_err().to_string();
    assert!(message.contains("404") && !message.contains("hunter2"), "{message}");
    assert!(matches!(install(home.path(), "not an address").await, Err(Error::BadMirror)));
}

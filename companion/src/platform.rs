//! The platforms that Chrome for Testing is built for.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

pub(crate) const MAC_PROGRAM: &str = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing";

#[derive(Clone, Copy)]
pub(crate) struct Platform {
    /// As it stands in download addresses.
    pub name: &'static str,
    program: &'static str,
}

impl Platform {
    pub fn current() -> Option<Self> {
        let (name, program) = match (OS, ARCH) {
            ("linux", "x86_64") => ("linux64", "chrome"),
            ("linux", "aarch64") => ("linux-arm64", "chrome"),
            ("macos", "aarch64") => ("mac-arm64", MAC_PROGRAM),
            ("macos", "x86_64") => ("mac-x64", MAC_PROGRAM),
            // Windows on Arm runs the x64 build.
            ("windows", "x86_64" | "aarch64") => ("win64", "chrome.exe"),
            ("windows", "x86") => ("win32", "chrome.exe"),
            _ => return None,
        };
        Some(Self { name, program })
    }

    /// Where the executable lies in the archive.
    pub fn executable(self) -> PathBuf {
        PathBuf::from(format!("chrome-{}", self.name)).join(self.program)
    }
}

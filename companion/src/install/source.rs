//! Where releases come from: Google's hosts, or a mirror with the same layout under one address.

use std::error::Error as _;
use std::time::Duration;

use reqwest::{Client, Response, Url};
use serde_json::Value;

use crate::platform::Platform;
use crate::{Error, http_client};

const GOOGLE_VERSIONS: &str = "https://googlechromelabs.github.io/chrome-for-testing";
const GOOGLE_ARCHIVES: &str = "https://storage.googleapis.com/chrome-for-testing-public";
const VERSIONS_FILE: &str = "last-known-good-versions-with-downloads.json";
const LARGEST_VERSIONS_FILE: usize = 4 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

pub struct Source {
    client: Client,
    versions: Url,
    archives: Url,
}

pub struct Release {
    pub version: String,
    pub archive: Url,
}

impl Source {
    pub fn new(mirror: Option<&str>) -> Result<Self, Error> {
        let mirror = mirror.map(str::trim).filter(|mirror| !mirror.is_empty());
        let versions = under(&folder(mirror.unwrap_or(GOOGLE_VERSIONS))?, VERSIONS_FILE)?;
        let archives = folder(mirror.unwrap_or(GOOGLE_ARCHIVES))?;
        let client = http_client().connect_timeout(LONGEST_SILENCE).read_timeout(LONGEST_SILENCE).build();
        Ok(Self { client: client.map_err(|error| broken(&versions, error))?, versions, archives })
    }

    pub async fn get(&self, address: &Url) -> Result<Response, Error> {
        let response = self.client.get(address.clone()).send().await.map_err(|error| broken(address, error))?;
        match response.status() {
            status if status.is_success() => Ok(response),
            status => Err(failure(address, format!("the answer was {status}"))),
        }
    }

    pub async fn stable_release(&self, platform: Platform) -> Result<Release, Error> {
        let mut response = self.get(&self.versions).await?;
        let mut body = Vec::new();
        while body.len() < LARGEST_VERSIONS_FILE
            && let Some(chunk) = response.chunk().await.map_err(|error| broken(&self.versions, error))?
        {
            body.extend(chunk);
        }
        let versions: Value = serde_json::from_slice(&body).unwrap_or_default();
        let stable = &versions["channels"]["Stable"];
        let is_version = |text: &&str| text.split('.').all(|number| number.parse::<u32>().is_ok());
        let version = stable["version"].as_str().filter(is_version);
        let version = version.ok_or_else(|| failure(&self.versions, "it names no stable version".into()))?;

        // A mirror's copy of the file still names Google's host, which the mirror is there to avoid.
        let listed = stable["downloads"]["chrome"].as_array().into_iter().flatten();
        let listed = listed.filter(|entry| entry["platform"] == platform.name);
        let mut listed = listed.filter_map(|entry| Url::parse(entry["url"].as_str()?).ok());
        let archive = match listed.find(|address| address.as_str().starts_with(self.archives.as_str())) {
            Some(address) => address,
            None => under(&self.archives, &format!("{version}/{0}/chrome-{0}.zip", platform.name))?,
        };
        Ok(Release { version: version.to_owned(), archive })
    }
}

fn folder(address: &str) -> Result<Url, Error> {
    let folder = Url::parse(&format!("{}/", address.trim_end_matches('/'))).ok();
    folder.filter(|folder| matches!(folder.scheme(), "http" | "https")).ok_or(Error::BadMirror)
}

fn under(folder: &Url, path: &str) -> Result<Url, Error> {
    folder.join(path).map_err(|_| Error::BadMirror)
}

/// The innermost cause is the one that a person can act on.
pub fn broken(address: &Url, error: reqwest::Error) -> Error {
    let error = error.without_url();
    let innermost = std::iter::successors(error.source(), |&cause| cause.source()).last();
    failure(address, innermost.map_or_else(|| error.to_string(), ToString::to_string))
}

/// A mirror's address may hold a password.
fn failure(address: &Url, why: String) -> Error {
    Error::Download { address: address.origin().ascii_serialization() + address.path(), why }
}

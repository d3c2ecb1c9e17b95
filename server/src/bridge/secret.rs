use std::fs;
use std::path::Path;

use hmac::{Hmac, KeyInit, Mac};
use listwright_protocol::Fault;
use sha2::Sha256;

use crate::private_files::{self, cannot_write};

const SECRET_BYTES: usize = 32;

/// What the two ends of a connection prove to each other. It never crosses the socket.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn random() -> Self {
        Self(random_hex(SECRET_BYTES))
    }

    /// The secret under `home`, made on first use.
    pub fn of_user(home: &Path) -> Result<Self, Fault> {
        let path = home.join("secret");
        let read = || fs::read_to_string(&path).ok().filter(|text| text.trim().len() >= SECRET_BYTES);
        if read().is_none() {
            // An emptied file would be a key that anyone knows.
            if fs::metadata(&path).is_ok_and(|file| file.len() < SECRET_BYTES as u64) {
                fs::remove_file(&path).map_err(|cause| cannot_write(&path, cause))?;
            }
            private_files::create_once(&path, Self::random().0.as_bytes())
                .map_err(|cause| cannot_write(&path, cause))?;
        }
        let text = read().ok_or_else(|| cannot_write(&path, std::io::ErrorKind::PermissionDenied.into()))?;
        Ok(Self(text.trim().to_owned()))
    }

    pub(super) fn from_text(text: String) -> Option<Self> {
        (text.len() >= SECRET_BYTES).then_some(Self(text))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn prove(&self, statement: &str) -> String {
        hex::encode(self.mac(statement).finalize().into_bytes())
    }

    pub fn verifies(&self, statement: &str, proof: &str) -> bool {
        hex::decode(proof).is_ok_and(|proof| self.mac(statement).verify_slice(&proof).is_ok())
    }

    fn mac(&self, statement: &str) -> Hmac<Sha256> {
        Hmac::<Sha256>::new_from_slice(self.0.as_bytes())
            .expect("HMAC takes a key of any length")
            .chain_update(statement)
    }
}

pub fn random_hex(bytes: usize) -> String {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).expect("the system gives random bytes");
    hex::encode(random)
}

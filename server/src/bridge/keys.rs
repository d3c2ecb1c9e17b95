//! The keys of extensions that hold no secret. All of a user's servers share them, as files.
//!
//! A key is first only *offered*, and held in memory. It is *announced*, and stored as `ID.new`, once the
//! agent has been given its code. The extension's first proof of it makes it lasting, as `ID`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use listwright_protocol::Fault;
use ring::agreement::{EphemeralPrivateKey, UnparsedPublicKey, X25519, agree_ephemeral};
use ring::rand::SystemRandom;

use super::Secret;
use crate::private_files::{self, cannot_write};

const ID_LENGTH: usize = 16;
/// Thirty-two characters that are hard to mistake for one another.
const CODE_ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const MOST_OFFERED: usize = 8;
const ANNOUNCED_FOR: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub struct Key(pub(super) Secret);

impl Key {
    pub(super) fn id(&self) -> String {
        self.0.prove("id")[..ID_LENGTH].to_owned()
    }

    /// What the person compares: 40 bits, which a program in the middle gets one guess at for each exchange.
    pub fn code(&self) -> String {
        let bytes = hex::decode(self.0.prove("code")).expect("a proof is hex");
        let letters: String = bytes[..8].iter().map(|byte| CODE_ALPHABET[usize::from(byte % 32)] as char).collect();
        format!("{}-{}", &letters[..4], &letters[4..])
    }
}

/// The server's half of a key agreement.
pub(super) struct Agreement {
    private: EphemeralPrivateKey,
    pub public: String,
}

impl Agreement {
    pub fn begin() -> Option<Self> {
        let private = EphemeralPrivateKey::generate(&X25519, &SystemRandom::new()).ok()?;
        Some(Self { public: hex::encode(private.compute_public_key().ok()?), private })
    }

    /// The port is part of the key, so even a relay that changes nothing leaves the two sides with different codes.
    pub fn finish(self, theirs: &str, port: u16) -> Option<Key> {
        let public = UnparsedPublicKey::new(&X25519, hex::decode(theirs).ok()?);
        let shared = Secret::from_text(agree_ephemeral(self.private, &public, |shared| hex::encode(shared)).ok()?)?;
        Secret::from_text(shared.prove(&format!("key:{port}:{theirs}:{}", self.public))).map(Key)
    }
}

pub struct Keys {
    folder: PathBuf,
    offered: Mutex<Vec<Key>>,
}

impl Keys {
    pub fn under(home: &Path) -> Self {
        Self { folder: home.join("keys"), offered: Mutex::default() }
    }

    fn lasting(&self, id: &str) -> PathBuf {
        self.folder.join(id)
    }

    fn announced(&self, id: &str) -> PathBuf {
        self.folder.join(id).with_extension("new")
    }

    pub(super) fn find(&self, id: &str) -> Option<Key> {
        // The id comes from anyone, and becomes a path.
        if id.len() != ID_LENGTH || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        self.drop_expired();
        let stored = fs::read_to_string(self.announced(id)).or_else(|_| fs::read_to_string(self.lasting(id)));
        let offered = || self.offered.lock().unwrap().iter().find(|key| key.id() == id).cloned();
        stored.ok().and_then(Secret::from_text).map(Key).or_else(offered)
    }

    pub(super) fn offer(&self, key: Key) {
        let mut offered = self.offered.lock().unwrap();
        offered.insert(0, key);
        offered.truncate(MOST_OFFERED);
    }

    pub fn announce(&self, key: &Key) -> Result<(), Fault> {
        let id = key.id();
        self.offered.lock().unwrap().retain(|other| other.id() != id);
        if self.lasting(&id).exists() {
            return Ok(());
        }
        self.drop_expired();
        let path = self.announced(&id);
        private_files::create_once(&path, key.0.expose().as_bytes()).map_err(|cause| cannot_write(&path, cause))
    }

    /// Whether an extension that has proved the key may come in.
    pub(super) fn admit(&self, key: &Key) -> bool {
        let id = key.id();
        fs::rename(self.announced(&id), self.lasting(&id)).is_ok() || self.lasting(&id).exists()
    }

    pub(super) fn revoke(&self, key: &Key) {
        // Another of this user's servers may have been first.
        fs::remove_file(self.lasting(&key.id())).ok();
    }

    fn drop_expired(&self) {
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = file.metadata().and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
            if file.path().extension().is_some() && age.is_some_and(|age| age > ANNOUNCED_FOR) {
                fs::remove_file(file.path()).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_admits_only_between_its_announcement_and_its_revocation() {
        let home = tempfile::tempdir().unwrap();
        let (ours, other_server) = (Keys::under(home.path()), Keys::under(home.path()));
        let key = Key(Secret::random());
        ours.offer(key.clone());
        assert!(ours.find(&key.id()).is_some() && !ours.admit(&key) && other_server.find(&key.id()).is_none());
        ours.announce(&key).unwrap();
        assert!(other_server.admit(&key) && ours.admit(&key));
        assert_eq!(other_server.find(&key.id()).unwrap().code(), key.code());
        other_server.revoke(&key);
        assert!(ours.find(&key.id()).is_none() && !ours.admit(&key));
    }

    #[test]
    fn a_key_that_nobody_allows_expires() {
        let home = tempfile::tempdir().unwrap();
        let (keys, key) = (Keys::under(home.path()), Key(Secret::random()));
        keys.announce(&key).unwrap();
        let file = fs::File::options().write(true).open(keys.announced(&key.id())).unwrap();
        file.set_modified(std::time::SystemTime::now() - 2 * ANNOUNCED_FOR).unwrap();
        assert!(keys.find(&key.id()).is_none());
    }

    #[test]
    fn an_id_names_no_file_outside_the_folder() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("keys")).unwrap();
        Secret::of_user(home.path()).unwrap();
        assert!(Keys::under(home.path()).find("..////////secret").is_none());
    }
}

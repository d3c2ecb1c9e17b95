//! The connection itself. Every frame is one JSON text message.
//!
//! The extension finds a server with `GET /` (the reply is [`GREETING`] and the server's instance),
//! dials it and says `Hello`. Each side then proves the pairing secret, the server first, so that a
//! squatter learns nothing: HMAC-SHA-256, in hex, over `role:port:extension nonce:server nonce`.
//!
//! A copy with no secret proves a key of its own instead. It agrees on one by X25519 (`Offer`, `Share`,
//! `Reveal`), and uses it only once the person has compared the key's code on both sides and pressed Allow.

use serde_json::Value;

use crate::Fault;

/// The protocol versions that this build speaks.
pub const VERSIONS: Versions = Versions { min: 1, max: 1 };
pub const GREETING: &str = "listwright";
/// How many ports, from the first, servers may take.
pub const PORT_COUNT: u16 = 16;
pub const MAX_FRAME_BYTES: usize = 96 << 20;

messages! {
    file "link";
    calls {
        "link.introduce": Introduce => (),
        "link.runs": ShowRuns => (),
        "link.bind": Bind => (),
    }
    judgments {}

    #[derive(Copy)]
    pub struct Versions {
        pub min: u32,
        pub max: u32,
    }

    /// `pairing.json`, which the binary writes into the extension's folder.
    pub struct Pairing {
        pub secret: String,
        pub port: u16,
        pub ports: u16,
        pub companion: bool,
        /// Names the files in the folder, so that a running extension can tell when they have changed.
        pub build: String,
    }

    #[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
    pub enum FromExtension {
        /// `keys` are the ids of the keys that a copy with no secret holds.
        Hello { versions: Versions, nonce: String, #[serde(default)] keys: Vec<String> },
        Proof { proof: String, profile: String },
        /// The server's proof fits no key that the extension holds.
        Unpaired,
        /// The SHA-256 of a public key. Neither side can then choose its own to steer the code.
        Offer { commitment: String },
        Reveal { public: String },
        /// The person has not yet allowed the key.
        Waiting,
        /// The person has revoked this connection's key.
        Revoke,
        /// Sent on connecting and on each change.
        Rules { rules: Rules },
        Reply { id: u64, result: Value },
        Failure { id: u64, fault: Fault },
        /// The person pressed Stop in the side panel.
        StopRun { result_id: String },
        /// From the side panel. `link.answer` brings the reply.
        Ask { id: String, request: crate::panel::PanelRequest },
        /// Keeps the worker alive, and its status true.
        Ping,
        /// A message of a newer version, which this one can do without.
        #[serde(other)]
        Unknown,
    }

    #[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
    pub enum FromServer {
        /// `key` is the id of the key that made the proof, if the secret did not.
        Challenge { versions: Versions, nonce: String, proof: String, key: Option<String> },
        Share { public: String },
        Welcome { agent: Agent },
        Call { id: u64, method: String, params: Value },
        Pong,
    }

    /// One running server, and the agent behind it.
    pub struct Agent {
        /// Stays the same when the connection is made again.
        pub instance: String,
        pub name: String,
        pub version: String,
        /// Hosts that this agent may not read, on top of what the person forbids.
        pub block: Vec<String>,
        /// If not empty, the only hosts that this agent may read.
        pub allow: Vec<String>,
        /// For the companion, which has no side panel: the rules of the person's own profiles.
        pub rules: Vec<Rules>,
        /// Absent in a server that is too old to answer the side panel.
        #[serde(default)]
        pub starter: Option<Starter>,
    }

    /// Who started a server.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Starter {
        Agent,
        Panel,
    }

    /// What the person forbids in the side panel of one profile.
    pub struct Rules {
        pub paused: bool,
        /// Hosts, subdomains included.
        pub blocked: Vec<String>,
        /// If not empty, the only hosts.
        pub allowed: Vec<String>,
        /// The one rule that widens, so only the companion takes it from a server.
        #[serde(default)]
        pub unmasked: Vec<crate::mask::UnmaskedColumn>,
    }

    /// Replaces the agent's `rules`.
    pub struct Bind {
        pub rules: Vec<Rules>,
    }

    /// The agent's name, which its client gives only after the server has started.
    pub struct Introduce {
        pub name: String,
    }

    /// This agent's runs that are under way, for the side panel.
    pub struct ShowRuns {
        pub runs: Vec<RunProgress>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct RunProgress {
        pub result_id: String,
        pub label: String,
        pub rows: u64,
        pub pages: u64,
        pub total: Option<u64>,
    }
}

impl Versions {
    pub fn overlaps(self, other: Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }
}

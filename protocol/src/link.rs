//! The connection itself. Every frame is one JSON text message.
//!
//! The extension finds a server with `GET /` (the reply is [`GREETING`] and the server's instance),
//! dials it and says `Hello`. Each side then proves the pairing secret, the server first, so that a
//! squatter learns nothing: HMAC-SHA-256, in hex, over `role:port:extension nonce:server nonce`.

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
        Hello { versions: Versions, nonce: String },
        Proof { proof: String, profile: String },
        /// The server's proof fits no key that the extension holds.
        Unpaired,
        Reply { id: u64, result: Value },
        Failure { id: u64, fault: Fault },
        /// The person pressed Stop in the side panel.
        StopRun { result_id: String },
        /// Keeps the worker alive, and its status true.
        Ping,
        /// A message of a newer version, which this one can do without.
        #[serde(other)]
        Unknown,
    }

    #[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
    pub enum FromServer {
        Challenge { versions: Versions, nonce: String, proof: String },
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

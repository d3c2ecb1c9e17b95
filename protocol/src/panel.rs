//! What the side panel asks of the study, and of a server.

use serde_json::Value;

/// The name under which browsers know the native messaging host.
pub const HOST_NAME: &str = "listwright.panel";

messages! {
    file "panel";
    calls {
        "link.answer": PanelAnswer => (),
    }
    judgments {
        "panel.csv": crate::lists::ListQuery => Clipping,
        "panel.preview": crate::lists::ListQuery => crate::lists::Reading,
        "panel.around": crate::Handle => Vec<crate::lists::Candidate>,
    }

    /// The rows that one page shows of a list.
    pub struct Clipping {
        pub csv: String,
        pub rows: u32,
        /// The snapshot was cut at one of its limits.
        pub cut: bool,
    }

    /// No agent can make these requests: they come only over the extension's own connection.
    #[serde(tag = "do", rename_all = "snake_case")]
    pub enum PanelRequest {
        /// As an agent's call, in the profile that asks and with its tab numbers. A new file never replaces another.
        Tool { name: String, arguments: Value },
        /// The rows that `results` would export with these arguments, as tab-separated `text`.
        Copy { arguments: Value },
        /// Opens an exported file, or with no path the output folder, in the system's own program.
        Open { path: Option<String> },
        /// A saved job's arguments, masked, and the `fingerprint` of its content.
        ReadJob { name: String },
        DeleteJob { name: String },
        /// Starts a saved job if it still has this fingerprint, and else answers `isChanged`. With `since`, a result,
        /// what is new is appended to `file`.
        RunJob { name: String, fingerprint: String, since: Option<String>, file: String },
    }

    /// `reply` is as a tool gives it: an object, which has `error` and `message` if the request failed.
    pub struct PanelAnswer {
        pub id: String,
        pub reply: Value,
    }

    /// The native messaging host's one message. All else goes over the WebSocket.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum HostGreeting {
        Listening { port: u16 },
        Failed { message: String },
    }
}

//! Every message between the server and the extension, one module for each family of calls.
//!
//! The TypeScript side of each module is generated into `extension/types/`: after a change, run
//! `UPDATE=1 cargo test -p listwright-protocol`.

#[macro_use]
mod declare;

mod address;
mod fault;
mod list_data;
mod list_view;
mod pager;
mod saved_page;

pub mod act;
pub mod harvest;
pub mod inspect;
pub mod jobs;
pub mod link;
pub mod lists;
pub mod look;
pub mod mask;
pub mod panel;
pub mod state;
pub mod tabs;

pub use address::Address;
pub use fault::{Code, Fault};
pub use tabs::Handle;

/// What stands in for a secret.
pub const MASKED: &str = "[masked]";

/// A request that the extension answers.
pub trait Call: serde::Serialize {
    const METHOD: &str;
    type Reply: serde::de::DeserializeOwned;
}

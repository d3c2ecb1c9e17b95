//! Looking and acting: the loop over an agent's steps, and what the server keeps between calls.

mod actor;
mod fill;
mod keys;
mod login;
pub mod memory;
mod pick;
mod recovery;
mod refs;
mod search;
mod secrets;
mod steps;
pub mod summary;
mod upload;

pub use actor::perform;
pub use refs::Refs;
pub use search::{check_search, search};
pub use secrets::Secrets;
pub use steps::Step;

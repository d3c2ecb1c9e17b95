//! The companion is a headless, signed-out Chromium that carries the same extension as the person's own Chrome.
//! This crate finds, installs, launches and stops it. It knows nothing of tools or lists.

mod commands;
mod error;
mod find;
mod http;
mod install;
mod launch;
mod pipe;
mod platform;
mod profile;
mod scratch;

pub use error::Error;
pub use find::find;
pub use http::http_client;
pub use install::{Download, download};
pub use launch::{Chromium, launch};
pub use profile::Profile;

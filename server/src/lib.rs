//! The `listwright` binary. `docs/architecture.md` says what lives where.

mod act;
mod app;
mod bridge;
mod browsers;
mod cli;
mod commands;
mod config;
mod default_home;
mod export;
mod extension_folder;
mod logging;
mod mcp;
mod panel;
mod private_files;
mod runs;
mod store;
mod tools;
mod urls;

use app::App;
pub use cli::main;

//! The commands that a person runs in a terminal.

pub mod browser;
pub mod doctor;
pub mod explain;
pub mod memory;
pub mod settings;
pub mod setup;
pub mod skill;

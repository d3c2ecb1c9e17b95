//! Pure judgment over a page snapshot. It does no I/O and never panics on any page.

mod dom;
pub mod harvest;
pub mod jobs;
pub mod lists;
pub mod look;
pub mod mask;
pub mod masked_columns;
pub mod model;
pub mod page;
pub mod roles;
pub mod search_box;
pub mod snapshot;
mod sorting;
pub mod spreadsheet;
pub mod state;
mod text;
pub mod values;

pub use page::{Node, Page};

//! The data that a page holds but does not show.

//! The record that a detail page holds.

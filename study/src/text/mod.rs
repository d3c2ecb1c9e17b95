//! Words and phrases, in a page's text and in its class names.

pub mod actions;
pub mod notices;
pub mod words;

//! What a page says about its list: how long it is, whether it is still coming, and what is in its way.

pub mod canvas;
pub mod cap;
pub mod folds;
pub mod letters;
mod loaders;
pub mod progress;
pub mod scrolling;
pub mod stated;
pub mod template;
#[cfg(test)]
mod tests;
pub mod wall;

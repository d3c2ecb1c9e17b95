//! What any part of the study may ask of a page's elements: their content, addresses, markup and landmarks.

pub mod facts;
pub mod links;
pub mod path;
pub mod roles;
pub mod shown;
pub mod sketch;
pub mod visibility;
pub mod zones;

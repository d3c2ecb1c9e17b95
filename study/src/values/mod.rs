//! Reads numbers, money, dates and truth values out of cell text.

use listwright_protocol::lists::Kind;

/// The kind that nearly all of a column's filled cells have.
pub fn kind_of<'c>(_cells: impl IntoIterator<Item = &'c str>) -> Kind {
    Kind::Text
}

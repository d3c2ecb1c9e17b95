//! No text makes a parser of values, or the mask, panic.
#![no_main]

use listwright_study::{mask, values};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (values::number(text), values::money(text), values::date(text), values::boolean(text));
    values::kind_of(text.lines());
    mask::text(text);
});

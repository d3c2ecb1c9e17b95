//! Short texts in which no rule has just found anything. A cell is judged in its column and again as its message
//! leaves, and many rows say the same.

use std::cell::RefCell;

const SLOTS: usize = 2048;
const LONGEST: usize = 200;

// The texts themselves, since a hash that two of them share would let a secret through.
thread_local!(static CLEAN: RefCell<Vec<String>> = RefCell::new(vec![String::new(); SLOTS]));

/// What `find` gives for `text`, which must depend on the text alone.
pub fn or_find(text: &str, find: impl FnOnce() -> super::Spans) -> super::Spans {
    if text.len() > LONGEST {
        return find();
    }
    let slot = text.bytes().fold(0usize, |slot, byte| slot.wrapping_mul(31).wrapping_add(byte.into())) % SLOTS;
    if CLEAN.with_borrow(|clean| clean[slot] == text) {
        return Vec::new();
    }
    let spans = find();
    if spans.is_empty() {
        CLEAN.with_borrow_mut(|clean| text.clone_into(&mut clean[slot]));
    }
    spans
}

#[test]
fn a_clean_text_does_not_vouch_for_one_in_the_same_slot() {
    // "Aa" and "BB" have the same sum.
    let secret = || std::iter::once(0..2).collect();
    assert!(or_find("Aa", Vec::new).is_empty() && or_find("Aa", secret).is_empty());
    assert_eq!([or_find("BB", secret), or_find("BB", secret)], [secret(), secret()]);
}

//! Stable sorts that share one copy of the library's. Each `sort_by` compiles its own, about 4 KB of wasm.

use std::cmp::Ordering;

pub trait Gathering: Iterator + Sized {
    /// For a `BTreeSet` or `BTreeMap`, whose `collect` compiles a sort too.
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }

    /// How many different items there are.
    fn distinct(self) -> usize
    where
        Self::Item: Ord,
    {
        let mut items: Vec<_> = self.collect();
        items.order_by(Ord::cmp);
        items.dedup();
        items.len()
    }
}

impl<I: Iterator> Gathering for I {}

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each item's key is computed once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_indexes(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        permute(sources, &mut |one, other| self.swap(one, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let sources = sorted_indexes(keys.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        permute(sources, &mut |one, other| self.swap(one, other));
    }
}

/// Empty where the items are in order already, as most are.
#[inline(never)]
fn sorted_indexes(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut indexes: Vec<usize> = (0..count).collect();
    indexes.sort_by(|one, other| compare(*one, *other));
    indexes
}

/// Brings the item at `sources[at]` to `at`, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn gives_the_order_of_the_library_s_stable_sort(keys in prop::collection::vec(0..9u8, 0..60)) {
            let items: Vec<_> = keys.into_iter().enumerate().collect();
            let (mut expected, mut by_key, mut compared) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.1);
            by_key.order_by_key(|item| item.1);
            compared.order_by(|one, other| one.1.cmp(&other.1));
            prop_assert_eq!(&by_key, &expected);
            prop_assert_eq!(&compared, &expected);
        }
    }
}

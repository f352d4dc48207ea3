//! The seeded generator.

use std::collections::{BTreeMap, BTreeSet};

use holdem_bots::Rng;

/// The values come from a separate implementation of the published algorithms.
#[test]
fn shuffles_and_streams_are_pinned() {
    let mut items: Vec<u8> = (0..10).collect();
    Rng::new(7).shuffle(&mut items);
    assert_eq!(items, [0, 2, 7, 5, 9, 1, 8, 3, 4, 6]);
    assert_eq!(Rng::stream(7, "deck", 3).next_u64(), 8_604_936_955_201_097_491);
}

#[test]
fn streams_differ_by_seed_label_and_index() {
    let mut firsts = BTreeSet::new();
    for (seed, index) in (0..30).flat_map(|seed| (0..30).map(move |index| (seed, index))) {
        firsts.extend(["", "a", "b", "ab", "ba"].map(|label| Rng::stream(seed, label, index).next_u64()));
    }
    assert_eq!(firsts.len(), 30 * 30 * 5);
}

#[test]
fn every_order_is_as_likely() {
    let mut rng = Rng::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..240_000 {
        let mut items = [0, 1, 2, 3];
        rng.shuffle(&mut items);
        *counts.entry(items).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 24);
    assert!(counts.values().all(|count| (9600..10_400).contains(count)), "{counts:?}");
    assert_eq!(rng.below(0), 0);
}

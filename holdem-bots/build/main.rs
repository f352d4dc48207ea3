//! Fills the evaluator's tables, so that they are constant data and cost a program nothing at start-up.

#[path = "../src/eval/layout.rs"]
mod layout;
mod shape;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{env, fs, io};

use layout::{BUCKET_COUNT, FLUSH_COUNT, RANK_KEYS, SLOT_COUNT, VALUE_COUNT};
use shape::{Counts, RANKS, Shape};

#[expect(clippy::print_stdout, reason = "a build script speaks to Cargo on stdout")]
fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/eval/layout.rs");

    let mut unsuited = Vec::new();
    collect_hands(&mut [0; RANKS], 0, 0, 0, &mut unsuited);
    let suited: Vec<Option<Shape>> = (0..FLUSH_COUNT).map(shape::suited).collect();

    let mut shapes: Vec<Shape> = unsuited.iter().map(|hand| hand.1).chain(suited.iter().flatten().copied()).collect();
    shapes.sort_unstable();
    shapes.dedup();
    assert_eq!(shapes.len(), VALUE_COUNT);
    let value = |shape| shapes.partition_point(|&lower| lower < shape) as u16;

    let (displacements, values) = perfect_hash(unsuited.iter().map(|&(key, shape)| (key, value(shape))));
    let flushes: Vec<u16> = suited.iter().map(|shape| shape.map_or(0, value)).collect();

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for (name, table) in [("displacements", displacements), ("values", values), ("flushes", flushes)] {
        fs::write(folder.join(name), table.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())?;
    }
    fs::write(folder.join("shapes"), shapes.into_iter().flat_map(Shape::to_le_bytes).collect::<Vec<_>>())
}

/// Lists the key and the shape of every multiset of five to seven ranks that adds ranks from `lowest` up to `counts`.
fn collect_hands(counts: &mut Counts, size: usize, lowest: usize, key: u64, hands: &mut Vec<(u64, Shape)>) {
    if size >= 5 {
        hands.push((key, shape::unsuited(counts).expect("five cards always make a hand")));
    }
    for rank in lowest..RANKS {
        if size < 7 && counts[rank] < 4 {
            counts[rank] += 1;
            collect_hands(counts, size + 1, rank, key.wrapping_add(RANK_KEYS[rank]), hands);
            counts[rank] -= 1;
        }
    }
}

/// Shifts each bucket, the fullest first, until its hands all land on free slots.
fn perfect_hash(hands: impl Iterator<Item = (u64, u16)>) -> (Vec<u16>, Vec<u16>) {
    let mut buckets = vec![Vec::new(); BUCKET_COUNT];
    for (key, value) in hands {
        buckets[layout::bucket(key)].push((layout::slot(key), value));
    }
    let mut order: Vec<usize> = (0..BUCKET_COUNT).collect();
    order.sort_by_key(|&bucket| Reverse(buckets[bucket].len()));

    let mut displacements = vec![0; BUCKET_COUNT];
    let mut values = vec![None; SLOT_COUNT];
    for bucket in order {
        let hands = &buckets[bucket];
        let shift = (0..=u16::MAX)
            .find(|&shift| hands.iter().all(|&(slot, _)| values[slot ^ usize::from(shift)].is_none()))
            .expect("the table has room for every bucket");
        for &(slot, value) in hands {
            let earlier = values[slot ^ usize::from(shift)].replace(value);
            assert!(earlier.is_none_or(|earlier| earlier == value), "two hands share a bucket and a slot");
        }
        displacements[bucket] = shift;
    }
    (displacements, values.into_iter().map(Option::unwrap_or_default).collect())
}

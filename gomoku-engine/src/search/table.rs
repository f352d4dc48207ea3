//! The transposition table that all threads share without a lock.
//!
//! A slot is two words: the entry, and the entry XOR the position's key. If two threads' writes interleave, the words
//! no longer give the key back, and the slot reads as a miss.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::score::Score;
use crate::board::Square;

const SLOTS: usize = 4;

/// How an entry's score bounds the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: u8,
    pub(super) best: Square,
}

impl Entry {
    /// From the low end: the generation, the depth, the move with the bound above it, and the score.
    #[inline]
    fn pack(self, generation: u8) -> u64 {
        let choice = self.best.index() as u64 | (self.bound as u64) << 14;
        u64::from(generation) | u64::from(self.depth) << 8 | choice << 16 | (self.score as u64) << 32
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        let bound = match word >> 30 & 3 {
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        let best = Square::from_index((word >> 16) as usize);
        Self { score: (word >> 32) as Score, bound, depth: (word >> 8) as u8, best }
    }
}

#[derive(Default)]
struct Slot {
    word: AtomicU64,
    check: AtomicU64,
}

impl Slot {
    #[inline]
    fn word_for(&self, key: u64) -> Option<u64> {
        let word = self.word.load(Relaxed);
        (word ^ self.check.load(Relaxed) == key).then_some(word)
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; SLOTS]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    /// Counts decisions, so that old entries give way.
    generation: AtomicU8,
}

impl Table {
    /// A table of at most `bytes`, halved until the allocator grants it. It has one bucket at least.
    pub(crate) fn new(bytes: usize) -> Self {
        let mut buckets = Vec::new();
        let mut count = bytes / size_of::<Bucket>();
        while buckets.try_reserve_exact(count).is_err() {
            count /= 2;
        }
        buckets.resize_with(count.max(1), Bucket::default);
        Self { buckets, generation: AtomicU8::new(0) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    pub(crate) fn clear(&self) {
        for slot in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            slot.word.store(0, Relaxed);
            slot.check.store(0, Relaxed);
        }
        self.generation.store(0, Relaxed);
    }

    pub(crate) fn start_decision(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    /// Thousandths of a sample of slots that the current decision wrote.
    pub(crate) fn permille_used(&self) -> u16 {
        let sample = &self.buckets[..self.buckets.len().min(1000 / SLOTS)];
        let words = sample.iter().flat_map(|bucket| &bucket.0).map(|slot| slot.word.load(Relaxed));
        let used = words.filter(|&word| word != 0 && word as u8 == self.generation.load(Relaxed)).count();
        (used * 1000 / (sample.len() * SLOTS)) as u16
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch the key's bucket into the cache, where the processor has an instruction for that.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "hides a cache miss at every inner node"))]
    pub(super) fn prefetch(&self, key: u64) {
        let bucket: *const Bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing that the program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).0.iter().find_map(|slot| slot.word_for(key)).map(Entry::unpack)
    }

    /// Writes over the position's own slot, or else the shallowest and oldest in its bucket.
    #[inline]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        const DEPTH_PER_GENERATION: i32 = 4;
        let generation = self.generation.load(Relaxed);
        let worth = |slot: &&Slot| match slot.word.load(Relaxed) {
            _ if slot.word_for(key).is_some() => i32::MIN,
            0 => i32::MIN + 1,
            word => {
                let age = generation.wrapping_sub(word as u8);
                i32::from(Entry::unpack(word).depth) - DEPTH_PER_GENERATION * i32::from(age)
            }
        };
        if let Some(slot) = self.bucket(key).0.iter().min_by_key(worth) {
            let word = entry.pack(generation);
            slot.word.store(word, Relaxed);
            slot.check.store(word ^ key, Relaxed);
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry_of(key: u64) -> Entry {
        let bound = [Bound::Upper, Bound::Lower, Bound::Exact][key as usize % 3];
        Entry { score: 1000 - 77 * key as Score, bound, depth: key as u8, best: Square::from_index(key as usize * 31) }
    }

    #[test]
    fn a_full_bucket_drops_its_shallowest_entry() {
        let table = Table::new(0);
        for key in [20, 10, 30, 40, 50] {
            table.store(key, entry_of(key));
        }
        assert_eq!(table.probe(10), None);
        for key in [20, 30, 40, 50] {
            assert_eq!(table.probe(key), Some(entry_of(key)));
        }
    }

    #[test]
    fn a_torn_write_reads_as_a_miss() {
        let table = Table::new(0);
        table.store(1, entry_of(1));
        table.buckets[0].0[0].word.store(entry_of(2).pack(0), Relaxed);
        assert_eq!((table.probe(1), table.probe(2)), (None, None));
    }

    #[test]
    fn racing_threads_never_read_another_positions_entry() {
        let table = Table::new(0);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for key in (0..200_000).map(|round| 1 + (round * 7 + thread) % 16) {
                        assert!(table.probe(key).is_none_or(|entry| entry == entry_of(key)));
                        table.store(key, entry_of(key));
                    }
                });
            }
        });
    }
}

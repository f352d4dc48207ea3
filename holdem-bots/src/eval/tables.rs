//! The tables that the build script fills.

use super::layout::{self, BUCKET_COUNT, FLUSH_COUNT, SLOT_COUNT, VALUE_COUNT};

/// Keeps an entry from straddling two cache lines.
#[repr(align(64))]
struct Table<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Table<BYTES> {
    #[inline]
    fn entry<const WIDTH: usize>(&self, index: usize) -> [u8; WIDTH] {
        self.0.as_chunks().0[index]
    }
}

static DISPLACEMENTS: Table<{ 2 * BUCKET_COUNT }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/displacements")));
static VALUES: Table<{ 2 * SLOT_COUNT }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/values")));
static FLUSHES: Table<{ 2 * FLUSH_COUNT }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/flushes")));
static SHAPES: Table<{ 4 * VALUE_COUNT }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/shapes")));

/// The value of a hand's ranks, suits aside.
#[inline]
pub(super) fn unsuited(key: u64) -> u16 {
    let displacement = u16::from_le_bytes(DISPLACEMENTS.entry(layout::bucket(key)));
    u16::from_le_bytes(VALUES.entry(layout::slot(key) ^ usize::from(displacement)))
}

/// The value of cards of one suit, given as a bit for each rank; 0 for fewer than five.
#[inline]
pub(super) fn flush(ranks: u16) -> u16 {
    u16::from_le_bytes(FLUSHES.entry(usize::from(ranks) % FLUSH_COUNT))
}

/// A value's category, and the ranks that decide within it.
pub(super) fn shape(value: u16) -> (usize, [usize; 5]) {
    let shape = u32::from_le_bytes(SHAPES.entry(usize::from(value))) as usize;
    (shape >> 20, [16, 12, 8, 4, 0].map(|shift| shape >> shift & 0xF))
}

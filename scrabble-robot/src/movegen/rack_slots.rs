//! A rack as a byte with a bit for each tile, so that taking one needs no undoing.

use crate::rules::RackTile;

/// Look-up tables for one rack. A set of its tiles is a `u8`, with the blanks in the highest bits.
#[derive(Debug)]
pub(super) struct RackSlots {
    pub(super) all: u8,
    pub(super) blanks: u8,
    /// The letters on the rack's lettered tiles, by code.
    pub(super) naturals: u64,
    /// By letter code: the tiles that can be played as that letter.
    serving: [u8; 64],
    /// By set of tiles: the letters that one of them can be played as.
    playable: [u64; 256],
}

impl RackSlots {
    pub(super) fn new(tiles: impl Iterator<Item = RackTile>, alphabet: u64) -> Self {
        let mut slots = Self { all: 0, blanks: 0, naturals: 0, serving: [0; 64], playable: [0; 256] };
        for (tile, place) in tiles.zip(0..) {
            let slot = 1 << place;
            let letters = match tile {
                RackTile::Letter(letter) => {
                    slots.serving[usize::from(letter.code())] |= slot;
                    slots.naturals |= 1 << letter.code();
                    alphabet & 1 << letter.code()
                }
                RackTile::Blank => {
                    slots.blanks |= slot;
                    alphabet
                }
            };
            for others in 0..slot {
                slots.playable[usize::from(slot | others)] = slots.playable[usize::from(others)] | letters;
            }
            slots.all |= slot;
        }
        slots.serving = slots.serving.map(|tiles| tiles | slots.blanks);
        slots
    }

    #[inline]
    pub(super) fn playable(&self, held: u8) -> u64 {
        self.playable[usize::from(held)]
    }

    /// The tile of `held` to play as the letter with this code: a blank only if no lettered tile will do.
    #[inline]
    pub(super) fn pick(&self, held: u8, code: u32) -> u8 {
        let serving = held & self.serving[code as usize % 64];
        serving & serving.wrapping_neg()
    }
}

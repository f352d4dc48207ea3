//! The bag, whose order follows from a seed.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::rules::{Rack, RackTile, TileSet};

#[derive(Clone, Debug)]
pub(super) struct Bag {
    /// Drawn from the end.
    tiles: Vec<RackTile>,
    random: Xoshiro256StarStar,
}

impl Bag {
    pub(super) fn new(set: &TileSet, seed: i64) -> Self {
        let random = Xoshiro256StarStar::seed_from_u64(seed.cast_unsigned());
        let mut bag = Self { tiles: Vec::with_capacity(set.total()), random };
        bag.mix_in(set.iter());
        bag
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Draws until `rack` has `size` tiles or the bag is empty.
    pub(super) fn fill(&mut self, mut rack: Rack, size: usize) -> Rack {
        while rack.len() < size
            && let Some(fuller) = self.tiles.pop().and_then(|tile| rack.with(tile))
        {
            rack = fuller;
        }
        rack
    }

    /// The inside-out Fisher-Yates shuffle. Stored games depend on it, so it is ours and a test pins it.
    pub(super) fn mix_in(&mut self, tiles: impl Iterator<Item = RackTile>) {
        for tile in tiles {
            self.tiles.push(tile);
            let len = self.tiles.len();
            let place = (u128::from(self.random.next_u64()) * len as u128) >> u64::BITS;
            self.tiles.swap(place as usize, len - 1);
        }
    }
}

//! The tiles that a player holds.

use std::fmt;

use super::{Play, RackTile};

/// Up to [`CAPACITY`](Self::CAPACITY) tiles, kept in alphabetical order with blanks last.
///
/// [`Alphabet`](super::Alphabet) reads and writes racks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rack {
    /// Unused places hold blanks, so that equal racks compare equal.
    tiles: [RackTile; Self::CAPACITY],
    len: u8,
}

impl Rack {
    /// The largest rack that any rules can ask for.
    pub const CAPACITY: usize = 8;

    /// An empty rack.
    pub const fn new() -> Self {
        Self { tiles: [RackTile::Blank; Self::CAPACITY], len: 0 }
    }

    /// How many tiles it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.len as usize
    }

    /// Whether it holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The tiles, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = RackTile> {
        self.tiles.into_iter().take(self.len())
    }

    /// This rack and one more tile, or `None` if it is full.
    pub fn with(mut self, tile: RackTile) -> Option<Self> {
        let len = self.len();
        *self.tiles.get_mut(len)? = tile;
        self.tiles.sort_unstable();
        self.len += 1;
        Some(self)
    }

    /// What is left once `tiles` are taken.
    ///
    /// # Errors
    /// The first of them that the rack lacks.
    pub fn without(mut self, tiles: impl IntoIterator<Item = RackTile>) -> Result<Self, RackTile> {
        for tile in tiles {
            let place = self.iter().position(|held| held == tile).ok_or(tile)?;
            self.tiles.copy_within(place + 1.., place);
            self.tiles[Self::CAPACITY - 1] = RackTile::Blank;
            self.len -= 1;
        }
        Ok(self)
    }

    /// What is left after `play`.
    ///
    /// # Errors
    /// The first tile of the play that the rack lacks.
    pub fn leave(self, play: Play) -> Result<Self, RackTile> {
        self.without(play.tiles().map(super::Tile::on_rack))
    }
}

impl Default for Rack {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Rack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

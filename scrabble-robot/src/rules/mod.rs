//! The pieces, the board and how a play scores. Nothing here knows which words exist.

mod alphabet;
mod board;
mod layout;
mod notation;
mod play;
mod rack;
mod rule_set;
mod scoring;
mod square;
mod tile;
mod tile_set;

pub use alphabet::Alphabet;
pub(crate) use alphabet::bracketed;
pub use board::Board;
pub use layout::{Layout, Premium};
pub use notation::NotationError;
pub use play::{IllegalPlay, Play, ScoredPlay};
pub use rack::Rack;
pub use rule_set::{GoingOut, Rules};
pub use scoring::Word;
pub use square::{Direction, Square};
pub use tile::{Letter, RackTile, Tile};
pub use tile_set::TileSet;

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

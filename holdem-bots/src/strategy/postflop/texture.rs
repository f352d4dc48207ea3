//! What the board alone says.

use crate::cards::{Board, Suit};
use crate::observer::{rank_bits, straights};

/// By the most cards of one suit on the board.
const FLUSH_STRENGTH: [f64; 6] = [0.0, 0.0, 0.0, 0.35, 0.7, 1.0];
const FLUSH_WETNESS: [f64; 6] = [0.0, 0.0, 0.4, 0.6, 0.6, 0.6];
/// By the most cards of one straight on the board.
const STRAIGHT_STRENGTH: [f64; 6] = [0.0, 0.0, 0.0, 0.2, 0.6, 0.9];
/// By how many cards repeat a rank.
const PAIRING_STRENGTH: [f64; 4] = [0.0, 0.3, 0.6, 1.0];
/// For each board card of a straight, past its first.
const STRAIGHT_WETNESS: f64 = 0.07;

/// Two measures of a board, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Texture {
    /// How much of a strong hand the board supplies: 0 if it is unpaired and allows no straight or flush.
    pub(super) strength: f64,
    /// How full of draws it is: 0 on the river.
    pub(super) wetness: f64,
}

impl Texture {
    pub(super) fn of(board: Board) -> Self {
        let cards = board.cards();
        let of_suit = |&suit: &Suit| cards.iter().filter(|card| card.suit() == suit).count();
        let suited = Suit::ALL.iter().map(of_suit).max().unwrap_or(0);
        let ranks = rank_bits(cards);
        let in_straights = straights().map(|straight| (straight & ranks).count_ones() as usize);
        let connected = in_straights.clone().max().unwrap_or(0);
        let repeats = cards.len() - (ranks >> 1).count_ones() as usize;

        let lacking = (1.0 - FLUSH_STRENGTH[suited]) * (1.0 - STRAIGHT_STRENGTH[connected]);
        let links: usize = in_straights.map(|held| held.saturating_sub(1)).sum();
        let wetness = (FLUSH_WETNESS[suited] + STRAIGHT_WETNESS * links as f64).min(1.0);
        Self {
            strength: 1.0 - lacking * (1.0 - PAIRING_STRENGTH[repeats]),
            wetness: if board.to_come() == 0 { 0.0 } else { wetness },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_measure_as_worked_by_hand() {
        for (board, strength, wetness) in [
            ("Kc7d2h", 0.0, 0.0),
            ("KcKd2h", 0.3, 0.0),
            // Three straights hold all of 9-8-7, and two more hold two of them: 8 links.
            ("9h8h7c", 0.2, 0.4 + 8.0 * 0.07),
            ("Kh7h2h", 0.35, 0.6),
            ("Kh7h2h2cKd", 1.0 - 0.65 * 0.4, 0.0),
            ("AhKhQhJhTh", 1.0, 0.0),
            ("2c2d2h2s3c", 1.0, 0.0),
        ] {
            let texture = Texture::of(board.parse().unwrap());
            assert!((texture.strength - strength).abs() < 1e-12, "{board}: {texture:?}");
            assert!((texture.wetness - wetness).abs() < 1e-12, "{board}: {texture:?}");
        }
    }
}

//! What the board alone says.

use crate::cards::{Board, Suit};
use crate::keys::settings;
use crate::observer::{rank_bits, straights};

settings! {
    pub(super) struct TextureSettings {
        /// The strength of a board with three cards of a suit. Five have 1.
        board_three_flush: number = 0.35 in 0.0..=1.0,
        /// The strength of a board with four cards of a suit.
        board_four_flush: number = 0.7 in 0.0..=1.0,
        /// The strength of a board with three cards of a straight.
        board_three_straight: number = 0.2 in 0.0..=1.0,
        /// The strength of a board with four cards of a straight.
        board_four_straight: number = 0.6 in 0.0..=1.0,
        /// The strength of a board that is a straight.
        board_straight: number = 0.9 in 0.0..=1.0,
        /// The strength of a board with a pair. A full house or four of a kind has 1.
        board_pair: number = 0.3 in 0.0..=1.0,
        /// The strength of a board with two pair or three of a kind.
        board_two_pair: number = 0.6 in 0.0..=1.0,
        /// How full of draws two cards of a suit make a board.
        wet_two_flush: number = 0.4 in 0.0..=1.0,
        /// How full of draws three or more cards of a suit make it.
        wet_three_flush: number = 0.6 in 0.0..=1.0,
        /// What each straight adds to that for each of its cards on the board, past the first.
        wet_straight_link: number = 0.07 in 0.0..=1.0,
    }
}

/// Two measures of a board, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Texture {
    /// How much of a strong hand the board supplies: 0 if it is unpaired and allows no straight or flush.
    pub(super) strength: f64,
    /// How full of draws it is: 0 on the river.
    pub(super) wetness: f64,
}

impl TextureSettings {
    pub(super) fn of(&self, board: Board) -> Texture {
        let cards = board.cards();
        let of_suit = |&suit: &Suit| cards.iter().filter(|card| card.suit() == suit).count();
        let suited = Suit::ALL.iter().map(of_suit).max().unwrap_or(0);
        let ranks = rank_bits(cards);
        let in_straights = straights().map(|straight| (straight & ranks).count_ones() as usize);
        let connected = in_straights.clone().max().unwrap_or(0);
        let repeats = cards.len() - (ranks >> 1).count_ones() as usize;

        let flush = [0.0, self.board_three_flush, self.board_four_flush, 1.0][suited.saturating_sub(2)];
        let straights = [0.0, self.board_three_straight, self.board_four_straight, self.board_straight];
        let pairing = [0.0, self.board_pair, self.board_two_pair, 1.0][repeats];
        let flush_draws = [0.0, 0.0, self.wet_two_flush, self.wet_three_flush][suited.min(3)];
        let links: usize = in_straights.map(|held| held.saturating_sub(1)).sum();
        let wetness = (flush_draws + self.wet_straight_link * links as f64).min(1.0);
        Texture {
            strength: 1.0 - (1.0 - flush) * (1.0 - straights[connected.saturating_sub(2)]) * (1.0 - pairing),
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
            let texture = TextureSettings::default().of(board.parse().unwrap());
            assert!((texture.strength - strength).abs() < 1e-12, "{board}: {texture:?}");
            assert!((texture.wetness - wetness).abs() < 1e-12, "{board}: {texture:?}");
        }
    }
}

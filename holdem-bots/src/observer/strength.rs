//! Every combo on one board, from the least to the most worth playing on with.

use crate::cards::{Board, Card, Combo, Rank, Suit};
use crate::eval::Hand;

const FLUSH_OUTS: u32 = 9;
const SUITS: u32 = Suit::ALL.len() as u32;

/// The combos that can be held on `board`, weakest first, each with its strength from 0 to 1: the share of combos
/// that it beats, and `draw_weight` of the rest for each out to a straight or a flush.
pub(super) fn by_strength(board: Board, draw_weight: f64) -> Vec<(Combo, f32)> {
    let (dealt, base) = (board.set(), Hand::from(board));
    let live = Combo::all().filter(|combo| combo.set().is_disjoint(dealt));
    let mut made: Vec<_> = live.map(|combo| ((base + combo).value(), combo)).collect();
    made.sort_unstable_by_key(|&(value, _)| value);

    let draws = Draws::on(board);
    let mut ranked = Vec::with_capacity(made.len());
    for equals in made.chunk_by(|a, b| a.0 == b.0) {
        let beaten = (ranked.len() as f64 + equals.len() as f64 / 2.0) / made.len() as f64;
        ranked.extend(equals.iter().map(|&(_, combo)| {
            let drawing = (draw_weight * f64::from(draws.outs(combo))).min(1.0);
            (combo, (beaten + (1.0 - beaten) * drawing) as f32)
        }));
    }
    // Ties are broken by the combo, so that sums over this order are the same everywhere.
    ranked.sort_unstable_by_key(|&(combo, strength)| u64::from(strength.to_bits()) << 16 | combo.index() as u64);
    ranked
}

/// The cards that would give the hand a straight or flush.
pub(crate) fn outs(hole: Combo, board: Board) -> u32 {
    Draws::on(board).outs(hole)
}

/// What a board offers to draw to.
struct Draws {
    cards_to_come: bool,
    ranks: u16,
    suit_counts: [u32; Suit::ALL.len()],
    /// Ranks that put a straight on the board itself, and so are nobody's outs.
    shared: u16,
}

impl Draws {
    fn on(board: Board) -> Self {
        let ranks = rank_bits(board.cards());
        let suit_counts = Suit::ALL.map(|suit| board.cards().iter().filter(|card| card.suit() == suit).count() as u32);
        Self { cards_to_come: board.to_come() > 0, ranks, suit_counts, shared: completing_ranks(ranks) }
    }

    fn outs(&self, combo: Combo) -> u32 {
        if !self.cards_to_come {
            return 0;
        }
        let straight_ranks = (completing_ranks(self.ranks | rank_bits(&combo.cards())) & !self.shared).count_ones();
        let held = 1 + u32::from(combo.is_suited());
        let flush_draw = combo.cards().iter().any(|card| self.suit_counts[card.suit().index()] + held == 4);
        if flush_draw { FLUSH_OUTS + straight_ranks * (SUITS - 1) } else { straight_ranks * SUITS }
    }
}

/// A bit for each rank among `cards`, from bit 1 for the two; the ace also has bit 0.
pub(crate) fn rank_bits(cards: &[Card]) -> u16 {
    cards.iter().fold(0, |bits, card| bits | 2 << card.rank().index() | u16::from(card.rank() == Rank::Ace))
}

/// Each straight, in the form of [`rank_bits`].
pub(crate) fn straights() -> impl Iterator<Item = u16> + Clone {
    (0..10).map(|lowest| 0b11111 << lowest)
}

/// The ranks that would make a straight with those held.
fn completing_ranks(ranks: u16) -> u16 {
    straights().map(|straight| straight & !ranks).filter(|gap| gap.is_power_of_two()).fold(0, |all, gap| all | gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outs_are_counted_as_players_count_them() {
        for (hole, board, outs) in [
            ("AhKh", "Qh7h2c", 9),
            ("9c8d", "Th7h2c", 8),
            ("9c8d", "Jh7h2c", 4),
            ("9h8h", "Th7h2c", 15),
            ("Ac5d", "4h3hKc", 4),
            ("AcKd", "9h8h7c6s", 0),
            ("9h8h", "Th7h2c3s3d", 0),
        ] {
            assert_eq!(Draws::on(board.parse().unwrap()).outs(hole.parse().unwrap()), outs, "{hole} on {board}");
        }
    }
}

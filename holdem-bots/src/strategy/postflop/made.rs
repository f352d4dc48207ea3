//! G1 after the flop: a score from the kind of hand made and the outs to a better one, with no equity computed.

use super::base::Base;
use super::holding::{Holding, is_nuts};
use super::rollout::Manner;
use crate::cards::{Board, Combo, Rank, Suit};
use crate::eval::{Hand, HandCategory};
use crate::keys::{ConfigKey, Settings, settings, with_defaults};
use crate::observer::{outs, rank_bits, straights};
use crate::strategy::mix::Plan;
use crate::table::SeatView;

/// The chance that one out comes on one card.
const OUT_CHANCE: f64 = 1.0 / 46.0;

settings! {
    struct Scores {
        /// The score of a set, or of a straight or better.
        made_monster: number = 0.93 in 0.0..=1.0,
        /// The score of two pair with both hole cards, or of three of a kind with one.
        made_two_pair: number = 0.86 in 0.0..=1.0,
        /// The score of an overpair, or of top pair with a kicker of ten or better.
        made_top_pair: number = 0.74 in 0.0..=1.0,
        /// The score of top pair with a lower kicker.
        made_weak_top_pair: number = 0.64 in 0.0..=1.0,
        /// The score of a pair with one rank of the board above it.
        made_second_pair: number = 0.48 in 0.0..=1.0,
        /// The score of a lower pair.
        made_low_pair: number = 0.36 in 0.0..=1.0,
        /// The score of ace high.
        made_ace_high: number = 0.22 in 0.0..=1.0,
        /// The score of anything less.
        made_nothing: number = 0.08 in 0.0..=1.0,
        /// The share of its score that a hand keeps where one card makes a straight or flush that beats it.
        made_threatened_share: number = 0.6 in 0.0..=1.0,
        /// The share of its score that a hand keeps for each opponent past the first.
        made_multiway_share: number = 0.93 in 0.0..=1.0,
    }
}

impl Scores {
    fn of(&self, hole: Combo, board: Board) -> f64 {
        let category = (Hand::from(board) + hole).value().category();
        let (high, low) = (hole.high().rank(), hole.low().rank());
        let on_board = |rank| board.cards().iter().filter(|card| card.rank() == rank).count();
        let ranks_above = |rank: Rank| (rank_bits(board.cards()) >> (rank.index() + 2)).count_ones();
        let pair = |rank, is_well_kicked| match ranks_above(rank) {
            0 if is_well_kicked => self.made_top_pair,
            0 => self.made_weak_top_pair,
            1 => self.made_second_pair,
            _ => self.made_low_pair,
        };
        let is_big = category >= HandCategory::Straight;
        let is_the_boards = match board.cards().iter().map(|card| on_board(card.rank())).max() {
            Some(4) => true,
            // A full house around three of a kind on the board is only as good as its pair.
            Some(3) => category == HandCategory::FullHouse,
            _ => board.to_come() == 0 && Hand::from(board).value().category() == category,
        };
        let score = match (on_board(high), on_board(low)) {
            _ if is_big && !is_the_boards => self.made_monster,
            (1.., _) if hole.is_pair() => self.made_monster,
            _ if hole.is_pair() => pair(high, true),
            (2.., _) | (_, 2..) | (1, 1) => self.made_two_pair,
            (1, _) => pair(high, low >= Rank::Ten),
            (_, 1) => pair(low, high >= Rank::Ten),
            _ if high == Rank::Ace => self.made_ace_high,
            _ => self.made_nothing,
        };
        if is_threatened(hole, board, category) { score * self.made_threatened_share } else { score }
    }
}

/// Whether the board has four of a flush or straight, and the hand is worse than most that use it.
fn is_threatened(hole: Combo, board: Board, category: HandCategory) -> bool {
    let four_of = |&suit: &Suit| board.cards().iter().filter(|card| card.suit() == suit).count() >= 4;
    if let Some(suit) = Suit::ALL.into_iter().find(four_of) {
        let has_a_high_flush = hole.cards().iter().any(|card| card.suit() == suit && card.rank() >= Rank::Queen);
        return category <= HandCategory::Flush && !has_a_high_flush;
    }
    let ranks = rank_bits(board.cards());
    category < HandCategory::Straight && straights().any(|straight| (straight & ranks).count_ones() >= 4)
}

/// The made-hand rules, on the shared base.
pub(in crate::strategy) struct MadeHands {
    scores: Scores,
    base: Base,
    manner: Manner,
}

impl MadeHands {
    pub(in crate::strategy) fn keys() -> Vec<ConfigKey> {
        let defaults =
            [("raise_score", 0.85), ("bet_score", 0.55), ("guard_call_margin", 0.25), ("guard_raise_equity", 0.85)];
        let mut keys = with_defaults(&[Scores::KEYS, Manner::KEYS, Base::KEYS].concat(), &defaults);
        // Its score is its equity, so a draw has no second way to call.
        keys.retain(|key| key.name != "draw_call_ppot");
        keys
    }

    pub(in crate::strategy) fn new(settings: &Settings) -> Self {
        Self { scores: Scores::read(settings), base: Base::read_some(settings), manner: Manner::read(settings) }
    }

    pub(in crate::strategy) fn plan(&self, view: &SeatView<'_>) -> Plan {
        let (hole, board) = (view.hole(), view.board());
        let (is_nuts, outs) = (is_nuts(hole, board), f64::from(outs(hole, board)));
        let crowd = (1..view.opponents().len()).fold(1.0, |share, _| share * self.scores.made_multiway_share);
        let made = if is_nuts { 1.0 } else { self.scores.of(hole, board) * crowd };
        let ppot = (outs * OUT_CHANCE * board.to_come() as f64).min(1.0);
        let score = made + (1.0 - made) * ppot;
        let holding = Holding { hs: made, ppot, equity: score, is_nuts, ..Holding::default() };
        self.manner.plan(&self.base, view, holding, score).given([("made", made), ("outs", outs)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hands_are_named_as_players_name_them() {
        let keys = Scores::default();
        for (hole, board, score) in [
            ("7c7s", "Kc7d2h", keys.made_monster),
            ("9c8s", "Tc7d6h", keys.made_monster),
            ("Kd7s", "Kc7d2h", keys.made_two_pair),
            ("Ad7s", "Kc7d7h", keys.made_two_pair),
            ("AcAs", "Kc7d2h", keys.made_top_pair),
            ("AcKs", "Kc7d2h", keys.made_top_pair),
            ("Ks9s", "Kc7d2h", keys.made_weak_top_pair),
            ("9c9s", "Kc7d2h", keys.made_second_pair),
            ("9c9s", "KcKdKh", keys.made_second_pair),
            ("Ac2s", "Kc7d2h", keys.made_low_pair),
            ("AcQs", "KcKd2h", keys.made_ace_high),
            ("4c3s", "KcKd9h9s", keys.made_nothing),
            ("KdKs", "Kc9c7c2c", keys.made_monster * 0.6),
            ("4c3s", "Kc9c7c2c", keys.made_monster * 0.6),
            ("Ac3s", "Kc9c7c2c", keys.made_monster),
            ("AcAs", "Tc9d8h7s", keys.made_top_pair * 0.6),
        ] {
            let actual = keys.of(hole.parse().unwrap(), board.parse().unwrap());
            assert!((actual - score).abs() < 1e-12, "{hole} on {board}: {actual}");
        }
    }
}

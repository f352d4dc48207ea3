//! G48's arithmetic: its score, its threshold to call and its sizes.

use super::holding::Holding;
use crate::keys::settings;

/// The threshold to call stays at or above this share of the pot-odds equity...
const CALL_FLOOR_SHARE: f64 = 0.5;
/// ...and at most this far above it.
const CALL_CEILING: f64 = 0.15;

settings! {
    pub(super) struct Formula {
        /// Weight of the chance to fall behind, against a hand's value.
        npot_weight: number = 0.10 in 0.0..=2.0,
        /// Weight of the chance to make the nuts from behind.
        nutredraw_weight: number = 0.3 in 0.0..=2.0,
        /// Weight of the chance to be behind and stay there.
        behind_penalty_weight: number = 0.15 in 0.0..=2.0,
        /// Weight of the draw bonus: the chance to be behind and come from there.
        ppot_weight: number = 0.75 in 0.0..=3.0,
        /// The score to call on a board that makes no hand, before the pot odds limit it.
        call_base: number = 0.42 in 0.0..=1.0,
        /// What that threshold gains on a board that is a strong hand in itself.
        call_bs_weight: number = 0.12 in -1.0..=1.0,
        /// The most by which the threshold exceeds the pot-odds equity against one opponent, as a share of it.
        call_margin: number = 0.28 in 0.0..=2.0,
        /// The same margin on the river.
        call_margin_river: number = 0.15 in 0.0..=2.0,
        /// What the threshold to call loses for each point by which the bettor's VPIP is over the cold start.
        call_looseness_weight: number = 0.15 in 0.0..=1.0,
        /// What the thresholds to bet and raise lose for each such point of the opponents' mean VPIP.
        bet_looseness_weight: number = 0.05 in 0.0..=1.0,
        /// A bet or raise with nothing added, as a share of the pot.
        sizing_base: number = 0.33 in 0.0..=5.0,
        /// The least bet in an unraised pot, as a share of the pot.
        bet_base: number = 0.08 in 0.0..=5.0,
        /// The share of the pot added as the score goes from its threshold to 1.
        sizing_strength: number = 0.5 in 0.0..=5.0,
        /// The share of the pot added on the board that is fullest of draws.
        sizing_wetness: number = 0.2 in 0.0..=5.0,
        /// The share of the pot added on the turn, and again on the river.
        sizing_street: number = 0.1 in 0.0..=2.0,
        /// The share of the pot added for the best hand against opponents who never fold to a bet.
        sizing_calling: number = 1.0 in 0.0..=10.0,
    }
}

/// What a call is up against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    /// The pot-odds equity.
    pub(super) required: f64,
    pub(super) opponents: usize,
    pub(super) is_river: bool,
    pub(super) board_strength: f64,
    /// The bettor's VPIP less the cold start.
    pub(super) looseness: f64,
}

/// What a bet's size depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occasion {
    /// From 0 at the threshold to 1 at the best score.
    pub(super) edge: f64,
    pub(super) wetness: f64,
    pub(super) streets_after_flop: usize,
    /// From 0 for opponents who fold as often as a stranger, to 1 for those who never do.
    pub(super) stickiness: f64,
    pub(super) is_first_bet: bool,
}

impl Formula {
    pub(super) fn value(&self, &Holding { hs, ppot, npot, nutpot, .. }: &Holding) -> f64 {
        hs * (1.0 - self.npot_weight * npot) + self.nutredraw_weight * nutpot * (1.0 - hs)
            - self.behind_penalty_weight * (1.0 - hs) * (1.0 - ppot)
    }

    pub(super) fn score(&self, holding: &Holding) -> f64 {
        self.value(holding) + self.ppot_weight * holding.ppot * (1.0 - holding.hs)
    }

    pub(super) fn call_threshold(&self, price: &Price) -> f64 {
        let margin = if price.is_river { self.call_margin_river } else { self.call_margin };
        let cap = price.required * (1.0 + margin / (price.opponents as f64).sqrt());
        let capped = (self.call_base + self.call_bs_weight * price.board_strength).min(cap);
        // Looseness may lower the threshold at any price, but never lifts it over the cap.
        let adjusted = (capped - self.call_looseness_weight * price.looseness).min(cap);
        adjusted.clamp(price.required * CALL_FLOOR_SHARE, price.required + CALL_CEILING)
    }

    /// A share of the pot.
    pub(super) fn size(&self, occasion: &Occasion) -> f64 {
        let size = self.sizing_base
            + (self.sizing_strength + self.sizing_calling * occasion.stickiness) * occasion.edge
            + self.sizing_wetness * occasion.wetness
            + self.sizing_street * occasion.streets_after_flop as f64;
        if occasion.is_first_bet { size.max(self.bet_base) } else { size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(actual: f64, expected: f64) {
        assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
    }

    #[test]
    fn value_and_score_are_as_worked_by_hand() {
        let formula = Formula { nutredraw_weight: 0.3, ..Formula::default() };
        let holding = Holding { hs: 0.6, ppot: 0.25, npot: 0.2, nutpot: 0.1, ..Holding::default() };
        // 0.6 * 0.98 + 0.3 * 0.1 * 0.4 - 0.15 * 0.4 * 0.75 = 0.588 + 0.012 - 0.045
        assert_near(formula.value(&holding), 0.555);
        // The draw bonus is 0.75 * 0.25 * 0.4.
        assert_near(formula.score(&holding), 0.63);
        assert_near(formula.score(&Holding { hs: 1.0, nutpot: 1.0, ..Holding::default() }), 1.0);
        assert_near(formula.score(&Holding::default()), -0.15);
    }

    const PRICE: Price = Price { required: 0.25, opponents: 1, is_river: false, board_strength: 0.0, looseness: 0.0 };

    #[test]
    fn the_threshold_to_call_starts_at_its_base_and_moves_with_the_board() {
        let formula = Formula::default();
        assert_near(formula.call_threshold(&Price { required: 0.4, ..PRICE }), 0.42);
        assert_near(formula.call_threshold(&Price { required: 0.4, board_strength: 0.5, ..PRICE }), 0.48);
    }

    #[test]
    fn the_threshold_to_call_is_capped_by_the_pot_odds() {
        let formula = Formula::default();
        assert_near(formula.call_threshold(&PRICE), 0.25 * 1.28);
        assert_near(formula.call_threshold(&Price { opponents: 4, ..PRICE }), 0.25 * 1.14);
        assert_near(formula.call_threshold(&Price { is_river: true, ..PRICE }), 0.25 * 1.15);
        assert_near(formula.call_threshold(&Price { is_river: true, opponents: 9, ..PRICE }), 0.25 * 1.05);
    }

    #[test]
    fn the_threshold_to_call_stays_near_the_pot_odds() {
        let lax = Formula { call_base: 0.05, ..Formula::default() };
        assert_near(lax.call_threshold(&PRICE), 0.125);
        let strict = Formula { call_base: 0.9, call_margin: 1.0, ..Formula::default() };
        assert_near(strict.call_threshold(&PRICE), 0.40);
    }

    #[test]
    fn a_loose_bettor_is_called_lighter_and_a_tight_one_no_further_than_the_cap() {
        let formula = Formula { call_looseness_weight: 0.1, ..Formula::default() };
        assert_near(formula.call_threshold(&Price { looseness: 0.5, ..PRICE }), 0.27);
        assert_near(formula.call_threshold(&Price { looseness: -0.2, ..PRICE }), 0.32);
        assert_near(formula.call_threshold(&Price { looseness: -0.2, required: 0.4, ..PRICE }), 0.44);
    }

    #[test]
    fn sizes_are_as_worked_by_hand() {
        let plain = Occasion { edge: 0.0, wetness: 0.0, streets_after_flop: 0, stickiness: 0.0, is_first_bet: true };
        assert_near(Formula::default().size(&plain), 0.33);

        let (sizing_strength, sizing_wetness, sizing_street, sizing_calling) = (0.4, 0.2, 0.1, 1.0);
        let formula = Formula { sizing_strength, sizing_wetness, sizing_street, sizing_calling, ..Formula::default() };
        let rich = Occasion { edge: 0.5, wetness: 0.5, streets_after_flop: 1, stickiness: 0.2, ..plain };
        // 0.33 + (0.4 + 0.2) * 0.5 + 0.1 + 0.1
        assert_near(formula.size(&rich), 0.83);

        let tiny = Formula { sizing_base: 0.02, ..Formula::default() };
        assert_near(tiny.size(&plain), 0.08);
        assert_near(tiny.size(&Occasion { is_first_bet: false, ..plain }), 0.02);
    }
}

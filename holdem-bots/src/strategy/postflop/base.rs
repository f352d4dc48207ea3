//! What every postflop strategy shares: thresholds, the stack already committed, and the all-in guard.

use super::holding::Holding;
use crate::keys::settings;
use crate::strategy::mix::Plan;
use crate::strategy::stake::{all_in, call_share, most_total, raise_to, raise_total};
use crate::table::{Action, SeatView, Street};

settings! {
    pub(super) struct Base {
        /// The least score to bet.
        bet_score: number = 0.52 in 0.0..=2.0,
        /// The least score to raise a bet.
        raise_score: number = 0.9 in 0.0..=2.0,
        /// The share of the way from that threshold to 1 that is added for each raise already made in the round.
        raise_step: number = 0.35 in 0.0..=1.0,
        /// The share of the way to 1 that both thresholds gain on the river, where a bet protects nothing.
        river_step: number = 0.2 in 0.0..=1.0,
        /// What the threshold to bet loses for each opponent past the first.
        bet_multiway_step: number = 0.03 in 0.0..=0.1,
        /// With this chance to come from behind, a hand also calls when its equity meets the threshold to call.
        draw_call_ppot: number = 0.05 in 0.0..=1.0,
        /// With this share of the effective stack in the pot, it calls whenever its equity meets the pot odds.
        commit_share: number = 0.45 in 0.0..=1.0,
        /// A bet, raise or call for this share of the effective stack is as good as all-in.
        all_in_share: number = 0.7 in 0.1..=1.0,
        /// The guard holds while the effective stack is at least this many times the pot before the bet.
        guard_stack_to_pot: number = 1.5 in 0.0..=1000.0,
        /// The guard also needs an effective stack of at least this many big blinds.
        guard_depth_bb: number = 25.0 in 0.0..=10_000.0,
        /// Equity above the pot odds that the guard wants for a call that is as good as all-in.
        guard_call_margin: number = 0.1 in 0.0..=0.5,
        /// Equity that the guard wants for turning a call into an all-in raise.
        guard_raise_equity: number = 0.75 in 0.0..=1.0,
    }
}

/// What a strategy makes of its hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Judgement {
    pub(super) holding: Holding,
    /// The number that meets the thresholds.
    pub(super) score: f64,
    pub(super) call_threshold: f64,
    /// For a bet where nobody has bet, and otherwise for a raise.
    pub(super) raise_threshold: f64,
    /// That bet or raise, as a share of the pot after calling.
    pub(super) size: f64,
}

impl Judgement {
    /// From 0 for a score at the threshold to 1 for the best.
    pub(super) fn edge(score: f64, threshold: f64) -> f64 {
        ((score - threshold) / (1.0 - threshold).max(f64::EPSILON)).clamp(0.0, 1.0)
    }
}

impl Base {
    /// The least score to bet, or to raise if somebody has bet.
    pub(super) fn raise_threshold(&self, view: &SeatView<'_>) -> f64 {
        let toward_one = |threshold: f64, step: f64| threshold + step * (1.0 - threshold).max(0.0);
        let bets = view.hand().actions_on(view.street()).iter().filter(|action| action.kind.is_aggressive()).count();
        let threshold = match bets {
            0 => self.bet_score - self.bet_multiway_step * view.opponents().len().saturating_sub(1) as f64,
            _ => (1..bets).fold(self.raise_score, |threshold, _| toward_one(threshold, self.raise_step)),
        };
        if view.street() == Street::River { toward_one(threshold, self.river_step) } else { threshold }
    }

    pub(super) fn plan(&self, view: &SeatView<'_>, judgement: &Judgement) -> Plan {
        let Judgement { holding, score, raise_threshold, size, .. } = *judgement;
        let is_strong = score >= raise_threshold && view.legal().raise.is_some();
        let total = full_raise_total(view, size);
        let raise = if self.is_all_in(view, total) { all_in(view) } else { raise_to(view, total) };
        if view.legal().can_check() {
            let plan = if is_strong { Plan::new(raise, "bets for value") } else { Plan::new(Action::Check, "checks") };
            return plan.given([("score", score), ("bet_threshold", raise_threshold)]);
        }
        let is_guarded = self.is_all_in(view, total) && self.is_deep(view) && holding.equity < self.guard_raise_equity;
        let plan = match (is_strong, is_guarded) {
            (true, false) => Plan::new(raise, "raises for value"),
            (true, true) if call_share(view) < self.all_in_share => {
                Plan::new(Action::Call, "the all-in guard keeps a raise to a call")
                    .given([("guard_raise_equity", self.guard_raise_equity)])
            }
            _ => self.plan_call(view, judgement),
        };
        plan.given([("score", score), ("raise_threshold", raise_threshold), ("required", view.pot_odds())])
    }

    fn plan_call(&self, view: &SeatView<'_>, judgement: &Judgement) -> Plan {
        let Judgement { holding, score, call_threshold, .. } = *judgement;
        let required = view.pot_odds();
        let either = |calls: bool, call_rule, fold_rule| match (calls, holding.is_nuts) {
            (true, _) => Plan::new(Action::Call, call_rule),
            (false, true) => Plan::new(Action::Call, "never folds the nuts"),
            (false, false) => Plan::new(Action::Fold, fold_rule),
        };
        let for_the_stack = call_share(view) >= self.all_in_share;
        if for_the_stack && self.is_deep(view) {
            let guard = required + self.guard_call_margin;
            either(holding.equity >= guard, "has the equity for a deep all-in", "the all-in guard folds")
                .given([("guard_equity", guard)])
        } else if for_the_stack || committed_share(view) >= self.commit_share {
            either(holding.equity >= required, "is committed and has the odds", "lacks the odds, even committed")
                .given([("committed", committed_share(view))])
        } else {
            // A score may discount a draw so far that it would fold at a price which its equity clearly meets.
            let has_the_odds = holding.ppot >= self.draw_call_ppot && holding.equity >= call_threshold;
            let rule = if score >= call_threshold { "calls" } else { "draws with the odds" };
            either(score >= call_threshold || has_the_odds, rule, "too weak to call")
                .given([("call_threshold", call_threshold)])
        }
    }

    /// A bet or raise of this size, unless there is none or it would put the stack at stake.
    pub(super) fn bluff(&self, view: &SeatView<'_>, size: f64) -> Option<Action> {
        let total = full_raise_total(view, size);
        (view.legal().raise.is_some() && !self.is_all_in(view, total)).then(|| raise_to(view, total))
    }

    fn is_all_in(&self, view: &SeatView<'_>, total: f64) -> bool {
        total >= self.all_in_share * most_total(view)
    }

    fn is_deep(&self, view: &SeatView<'_>) -> bool {
        let stack = view.effective_stack() as f64;
        let pot_before_bet = view.pot_to_win().saturating_sub(view.to_call()) as f64;
        stack >= self.guard_stack_to_pot * pot_before_bet && stack >= self.guard_depth_bb * view.big_blind() as f64
    }
}

/// Over a large bet the least raise is more than `size` asks for, and it is what is played that risks the stack.
fn full_raise_total(view: &SeatView<'_>, size: f64) -> f64 {
    raise_total(view, size).max(view.legal().raise.map_or(0.0, |bounds| bounds.min as f64))
}

/// The share of the seat's effective stack that is already in the pot.
fn committed_share(view: &SeatView<'_>) -> f64 {
    let committed = view.state().committed;
    committed as f64 / (committed + view.effective_stack()).max(1) as f64
}

//! A hand's potential, and the sums that it comes from.

use serde::Serialize;

use super::duel::Duel;
use super::nuts::RunoutSet;
use super::score::Outcome;
use crate::equity::{ROUNDING, chance};

/// A hand's strength against some ranges, and how it may change by the river. Against several opponents, "ahead" and
/// "behind" are measured against the best of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PotentialResult {
    /// The chance of being best now, ties half.
    pub hs: f64,
    /// The chance of going from behind to ahead by the river, ties half; 0 for a hand that is never behind.
    pub ppot: f64,
    /// The chance of going from ahead to behind by the river, ties half; 0 for a hand that is never ahead.
    pub npot: f64,
    /// The chance that at the river no holding, in or out of the ranges, beats the hand.
    pub nutpot: f64,
    /// The chance that the hand's strength at the river is no lower than now. For this, strength against several
    /// opponents is the product of the strengths against each.
    pub rpot: f64,
    /// `hs * (1 - npot) + (1 - hs) * ppot`, which heads-up is the hand's equity.
    pub win_prob: f64,
    /// Whether every deal was counted.
    pub exact: bool,
}

impl PotentialResult {
    /// A result from figures found elsewhere, with `win_prob` worked out from them.
    pub fn new(hs: f64, ppot: f64, npot: f64, nutpot: f64, rpot: f64) -> Self {
        Self { hs, ppot, npot, nutpot, rpot, win_prob: hs * (1.0 - npot) + (1.0 - hs) * ppot, exact: false }
    }
}

/// What is true of a hand on one runout, whatever the opponents turn out to hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) is_nuts: bool,
    pub(super) holds_up: bool,
}

/// The verdict on each runout, given the duel with each opponent.
pub(super) fn verdicts(nuts: &RunoutSet, duels: &[Duel]) -> impl Iterator<Item = Verdict> {
    /// Strengths that differ by less than this share are equal but for rounding.
    const SAME: f64 = 1e-9;
    let now: f64 = duels.iter().map(|duel| chance(duel.now.beaten, duel.now.met)).product();
    let runouts = duels.first().map_or(0, |duel| duel.rivers.len());
    nuts[..runouts].iter().by_vals().enumerate().map(move |(place, is_nuts)| {
        let river: f64 = duels.iter().map(|duel| chance(duel.rivers[place].beaten, duel.rivers[place].met)).product();
        Verdict { is_nuts, holds_up: river >= now * (1.0 - SAME) }
    })
}

/// Weights summed over pairs of a deal and a runout.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) all: f64,
    ahead_now: f64,
    gained: f64,
    lost: f64,
    nuts: f64,
    held_up: f64,
}

impl Totals {
    pub(super) fn of_duel(duel: &Duel, verdicts: impl Iterator<Item = Verdict>) -> Self {
        let mut totals = Self { gained: duel.gained, ..Self::default() };
        let mut won = 0.0;
        for (river, verdict) in duel.rivers.iter().zip(verdicts) {
            totals.add_runout(verdict, river.met);
            won += river.beaten;
        }
        totals.ahead_now = totals.all * chance(duel.now.beaten, duel.now.met);
        let lost = totals.ahead_now + totals.gained - won;
        totals.lost = if lost < totals.all * ROUNDING { 0.0 } else { lost };
        totals
    }

    #[inline]
    fn add_runout(&mut self, verdict: Verdict, weight: f64) {
        self.all += weight;
        self.nuts += weight * f64::from(verdict.is_nuts);
        self.held_up += weight * f64::from(verdict.holds_up);
    }

    #[inline]
    pub(super) fn add(&mut self, now: Outcome, river: Outcome, verdict: Verdict, weight: f64) {
        self.add_runout(verdict, weight);
        self.ahead_now += weight * now.share();
        self.gained += weight * river.gain_over(now);
        self.lost += weight * now.gain_over(river);
    }

    pub(super) fn result(&self, exact: bool) -> PotentialResult {
        let Self { all, ahead_now, gained, lost, nuts, held_up } = *self;
        let (ppot, npot) = (chance(gained, all - ahead_now), chance(lost, ahead_now));
        let result = PotentialResult::new(chance(ahead_now, all), ppot, npot, chance(nuts, all), chance(held_up, all));
        PotentialResult { exact, ..result }
    }
}

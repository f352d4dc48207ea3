//! Elo, its interval and the sequential test. The two games of an opening are not independent, so a pair is one sample.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// Standard deviations either side of the mean that hold 95%.
const Z: f64 = 1.959_964;
/// The risk of each wrong verdict.
const RISK: f64 = 0.05;

/// The logistic Elo difference that gives this mean score. It is infinite at 0 and at 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_at(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The number of pairs in which the first entrant took 0, 0.5, 1, 1.5 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

impl Pairs {
    /// Counts a pair with this many half points, 0 to 4.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    fn count(&self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = (0..).zip(self.0).map(|(at, pairs)| f64::from(pairs) * value(f64::from(at) / 4.0)).sum();
        total / self.count().max(1.0)
    }

    /// The mean score of a game, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// The variance of [`Self::score`]. One pair won and one lost are added, so that a short or one-sided match does
    /// not look certain.
    fn variance(&self) -> f64 {
        let mut padded = *self;
        padded.add(0);
        padded.add(4);
        let mean = padded.score();
        padded.mean_of(|score| (score - mean).powi(2)) / self.count().max(1.0)
    }

    /// The 95% interval of the score.
    pub fn interval(&self) -> [f64; 2] {
        [-Z, Z].map(|deviations| (self.score() + deviations * self.variance().sqrt()).clamp(0.0, 1.0))
    }
}

/// A sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The difference of a change that is not worth having.
    pub elo0: f64,
    /// The difference of one that is.
    pub elo1: f64,
}

impl Sprt {
    /// The test ends when the ratio is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    /// The log-likelihood ratio of `elo1` to `elo0`, in the normal approximation.
    pub fn ratio(&self, pairs: &Pairs) -> f64 {
        let (low, high) = (score_at(self.elo0), score_at(self.elo1));
        (high - low) * (2.0 * pairs.score() - low - high) / (2.0 * pairs.variance())
    }

    /// Whether `elo1` is accepted, once the games tell.
    pub fn verdict(&self, pairs: &Pairs) -> Option<bool> {
        let ratio = self.ratio(pairs);
        (ratio.abs() >= Self::bound()).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (elo0, elo1) = text.split_once(',').context("expected two numbers, such as 0,10")?;
        let (elo0, elo1): (f64, f64) = (elo0.trim().parse()?, elo1.trim().parse()?);
        ensure!(-1_000.0 <= elo0 && elo0 < elo1 && elo1 <= 1_000.0, "expected a rising pair within 1000 of 0");
        Ok(Self { elo0, elo1 })
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    const TRIALS: u64 = 2_000;

    /// Half points of pairs between players `elo` apart, in openings that favour one colour.
    fn simulated(elo: f64, seed: u64) -> impl Iterator<Item = usize> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut wins = move |bias: f64| f64::from(rng.next_u32()) / f64::from(u32::MAX) < score_at(elo) + bias;
        std::iter::repeat_with(move || 2 * (usize::from(wins(0.25)) + usize::from(wins(-0.25))))
    }

    #[test]
    fn elo_has_its_known_values() {
        for (score, expected) in [(0.5, 0.0), (0.75, 190.85), (10.0 / 11.0, 400.0), (0.36, -99.95)] {
            assert!((elo(score) - expected).abs() < 0.01, "{score}");
        }
        assert!((Pairs([1, 0, 2, 2, 5]).score() - 0.75).abs() < 1e-12);
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let holds = |&seed: &u64| {
            let mut pairs = Pairs::default();
            simulated(60.0, seed).take(200).for_each(|half_points| pairs.add(half_points));
            let [low, high] = pairs.interval().map(elo);
            (low..=high).contains(&60.0)
        };
        let percent = 100.0 * (0..TRIALS).filter(holds).count() as f64 / TRIALS as f64;
        assert!((93.5..97.0).contains(&percent), "{percent}");
    }

    #[test]
    fn a_clean_sweep_has_a_finite_lower_bound() {
        let [low, high] = Pairs([0, 0, 0, 0, 100]).interval().map(elo);
        assert!((500.0..800.0).contains(&low) && high.is_infinite(), "{low}");
    }

    #[test]
    fn the_sequential_test_errs_5_times_in_100_at_each_bound() {
        let sprt: Sprt = "0,30".parse().unwrap();
        for (elo, right) in [(0.0, false), (30.0, true)] {
            let errs = |&seed: &u64| {
                let mut pairs = Pairs::default();
                let verdict = simulated(elo, seed).find_map(|half_points| {
                    pairs.add(half_points);
                    sprt.verdict(&pairs)
                });
                verdict != Some(right)
            };
            let percent = 100.0 * (0..TRIALS).filter(errs).count() as f64 / TRIALS as f64;
            assert!((3.0..6.5).contains(&percent), "{elo}: {percent}");
        }
    }
}

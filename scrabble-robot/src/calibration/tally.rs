//! The results of a series of games.

use std::collections::BTreeMap;

use jiff::SignedDuration;

use crate::game::{Game, Player};

/// Where each bar of the histogram of delays starts, in minutes.
const DELAY_BARS: [i64; 8] = [0, 5, 10, 15, 20, 30, 45, 60];
/// The robot collapses if it loses after its last turns average under a third of its earlier ones.
const LAST_TURNS: usize = 3;

/// Counts over any number of games. They are whole numbers, so the order of adding and merging changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The robot's plays.
    pub plays: u64,
    /// Those that made everyday words only.
    pub everyday_plays: u64,
    /// Its passes with a legal play in hand.
    pub needless_passes: u64,
    /// Its runs of three or more plays of up to 3 points, each with one of 6 or more to be had.
    pub feeble_runs: u64,
    /// The games that it lost after its last three turns averaged under a third of its earlier ones.
    pub collapses: u64,
    /// How many games ended on each lead of the person's.
    margins: BTreeMap<i32, u64>,
    /// The person's, then the robot's.
    points: [i64; 2],
    delays: [u64; DELAY_BARS.len()],
}

impl Tally {
    /// Adds the counts of another series.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.plays += other.plays;
        self.everyday_plays += other.everyday_plays;
        self.needless_passes += other.needless_passes;
        self.feeble_runs += other.feeble_runs;
        self.collapses += other.collapses;
        for (margin, games) in other.margins {
            *self.margins.entry(margin).or_default() += games;
        }
        self.points = std::array::from_fn(|side| self.points[side] + other.points[side]);
        self.delays = std::array::from_fn(|bar| self.delays[bar] + other.delays[bar]);
        self
    }

    /// How many games it counts.
    pub fn games(&self) -> u64 {
        self.margins.values().sum()
    }

    /// The person's share of the games, with a tie as half.
    pub fn person_win_rate(&self) -> f64 {
        let halves: u64 = self.margins.iter().map(|(margin, games)| (margin.signum() + 1) as u64 * games).sum();
        halves as f64 / 2.0 / self.games().max(1) as f64
    }

    /// The Wilson 95% interval of [`person_win_rate`](Self::person_win_rate), taking the games as independent.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let (rate, games) = (self.person_win_rate(), self.games().max(1) as f64);
        let pull = Z * Z / games;
        let reach = Z * (rate * (1.0 - rate) / games + pull / (4.0 * games)).sqrt();
        [-reach, reach].map(|reach| ((rate + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
    }

    /// The mean final score of the person, and of the robot.
    pub fn mean_scores(&self) -> [f64; 2] {
        self.points.map(|points| points as f64 / self.games().max(1) as f64)
    }

    /// The person's final lead that `percent` of the games are at or below.
    pub fn lead_percentile(&self, percent: u8) -> i32 {
        percentile(self.margins.iter().map(|(&margin, &games)| (margin, games)).collect(), percent)
    }

    /// The winner's final lead that `percent` of the games are at or below.
    pub fn margin_percentile(&self, percent: u8) -> i32 {
        percentile(self.margins.iter().map(|(&margin, &games)| (margin.saturating_abs(), games)).collect(), percent)
    }

    /// The histogram of the robot's move delays, sleep aside: the minute where each bar starts, and its count.
    pub fn delays(&self) -> impl Iterator<Item = (i64, u64)> {
        DELAY_BARS.into_iter().zip(self.delays)
    }

    pub(super) fn add_delay(&mut self, delay: SignedDuration) {
        self.delays[DELAY_BARS.iter().rposition(|&start| delay.as_mins() >= start).unwrap_or(0)] += 1;
    }

    pub(super) fn add_game(&mut self, game: &Game, robot: Player) {
        let (persons, own) = (game.score(robot.other()), game.score(robot));
        *self.margins.entry(persons - own).or_default() += 1;
        self.points = [self.points[0] + i64::from(persons), self.points[1] + i64::from(own)];

        let scores: Vec<i32> = game.turns().iter().filter(|turn| turn.player == robot).map(|turn| turn.score).collect();
        let (earlier, last) = scores.split_at(scores.len().saturating_sub(LAST_TURNS));
        let mean = |scores: &[i32]| f64::from(scores.iter().sum::<i32>()) / scores.len().max(1) as f64;
        self.collapses += u64::from(persons > own && mean(last) < mean(earlier) / 3.0);
    }
}

fn percentile(mut counts: Vec<(i32, u64)>, percent: u8) -> i32 {
    counts.sort_unstable();
    let rank = (counts.iter().map(|&(_, games)| games).sum::<u64>() * u64::from(percent.min(100))).div_ceil(100);
    let mut seen = 0;
    let reached = counts.into_iter().find(|&(_, games)| {
        seen += games;
        seen >= rank
    });
    reached.map_or(0, |(value, _)| value)
}

//! Choosing among plays by the margin that each would leave.

use std::fmt;

use super::profile::Band;
use super::{Draws, Profile};
use crate::game::Situation;
use crate::rules::ScoredPlay;

/// The result that the robot steers for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intent {
    /// A narrow lead.
    Win,
    /// A narrow deficit.
    Lose,
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Win { "win" } else { "lose" })
    }
}

/// A play from any engine. A bare `i32` is a candidate with that score.
pub trait Candidate {
    /// What it scores.
    fn score(&self) -> i32;
}

impl Candidate for i32 {
    fn score(&self) -> i32 {
        *self
    }
}

impl Candidate for ScoredPlay {
    fn score(&self) -> i32 {
        self.score
    }
}

/// What to do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Make the candidate with this index.
    Play(usize),
    /// Exchange the whole rack.
    ExchangeAll,
    /// Pass.
    Pass,
}

/// A choice among a host's candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// What to do.
    pub action: Action,
    /// What this move steers for.
    pub intent: Intent,
    /// The robot's lead after it.
    pub margin: i64,
}

/// The robot's judgement for one game. It needs no board: a host can use it over its own engine's plays.
#[derive(Clone, Debug)]
pub struct Selector {
    profile: Profile,
    draws: Draws,
}

impl Selector {
    /// The judgement for the game with this seed.
    pub fn new(profile: &Profile, seed: i64) -> Self {
        Self { profile: profile.clone(), draws: Draws::new(seed) }
    }

    /// What it steers for in this game.
    pub fn game_intent(&self) -> Intent {
        let wins = self.draws.mix("win", &[]) % 100 < self.profile.settings().intent.win_percent;
        if wins { Intent::Win } else { Intent::Lose }
    }

    /// Whether this one move goes against the game's intent. None does once the bag is empty.
    pub fn deviates(&self, situation: &Situation) -> bool {
        let settings = &self.profile.settings().intent;
        let chance = if situation.bag_len < settings.deviation_full_bag {
            settings.deviation_chance * situation.bag_len as f64 / settings.deviation_full_bag as f64
        } else {
            settings.deviation_chance
        };
        self.draws.unit("deviate", &[situation.move_count.into()]) < chance
    }

    /// Takes the candidate that leaves the margin nearest the profile's band. Among equals it takes the smaller margin
    /// to win and the larger to lose, and then the earlier candidate. With none, it exchanges its `rack_len` tiles if the
    /// bag holds as many, and otherwise passes.
    pub fn select(&self, situation: &Situation, rack_len: usize, candidates: &[impl Candidate]) -> Selection {
        let aim = self.aim(situation);
        let best = candidates.iter().map(Candidate::score).enumerate().min_by_key(|&(_, score)| aim.miss(score));
        let (action, score) = match best {
            Some((index, score)) => (Action::Play(index), score),
            None if can_exchange(situation, rack_len) => (Action::ExchangeAll, 0),
            None => (Action::Pass, 0),
        };
        Selection { action, intent: aim.intent, margin: situation.margin_after(score) }
    }

    pub(super) fn aim(&self, situation: &Situation) -> Aim {
        let margins = &self.profile.settings().margin;
        let to_win = (self.game_intent() == Intent::Win) != self.deviates(situation);
        let (intent, band) = if to_win { (Intent::Win, margins.to_win) } else { (Intent::Lose, margins.to_lose) };
        Aim { intent, band, lead: situation.margin_after(0) }
    }
}

pub(super) fn can_exchange(situation: &Situation, rack_len: usize) -> bool {
    (1..=situation.bag_len).contains(&rack_len)
}

/// What one move is after.
pub(super) struct Aim {
    pub(super) intent: Intent,
    band: Band<i32>,
    lead: i64,
}

impl Aim {
    /// How poorly a score serves; the least is best.
    #[inline]
    pub(super) fn miss(&self, score: i32) -> (i64, i64) {
        let margin = self.lead + i64::from(score);
        let distance = (i64::from(self.band.low) - margin).max(margin - i64::from(self.band.high)).max(0);
        (distance, if self.intent == Intent::Win { margin } else { -margin })
    }
}

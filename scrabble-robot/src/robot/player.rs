//! The selector joined to this crate's generator.

use super::selection::can_exchange;
use super::{Intent, Profile, Selector};
use crate::game::{Move, View};
use crate::movegen::Generator;
use crate::rules::ScoredPlay;

/// Chooses moves. It remembers nothing of any game, so one robot serves any number of them.
#[derive(Debug)]
pub struct Robot {
    profile: Profile,
    generator: Generator,
}

/// A robot's move, and why it chose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub choice: Move,
    /// What it scores.
    pub score: i32,
    /// The robot's lead after it.
    pub margin: i64,
    /// What this move steers for.
    pub intent: Intent,
    /// Whether that goes against the game's intent.
    pub deviates: bool,
    /// How many legal plays there were.
    pub plays: usize,
}

impl Robot {
    /// A robot with this character.
    pub fn new(profile: &Profile) -> Self {
        Self { profile: profile.clone(), generator: Generator::new() }
    }

    /// Its move in the game with this seed: what [`Selector::select`] takes from [`Generator::plays`].
    pub fn decide(&mut self, seed: i64, view: &View<'_>) -> Decision {
        let selector = Selector::new(&self.profile, seed);
        let aim = selector.aim(&view.situation);
        let (mut best, mut plays): (Option<(_, ScoredPlay)>, _) = (None, 0);
        self.generator.for_each(view.position, view.rack, |play| {
            let rated = (aim.miss(play.score), play);
            if best.is_none_or(|best| rated < best) {
                best = Some(rated);
            }
            plays += 1;
        });
        let (choice, score) = match best {
            Some((_, best)) => (Move::Play(best.play), best.score),
            None if can_exchange(&view.situation, view.rack.len()) => (Move::Exchange(view.rack), 0),
            None => (Move::Pass, 0),
        };
        let (margin, deviates) = (view.situation.margin_after(score), aim.intent != selector.game_intent());
        Decision { choice, score, margin, intent: aim.intent, deviates, plays }
    }
}

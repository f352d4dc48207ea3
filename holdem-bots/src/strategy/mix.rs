//! Chances of actions: for one hand, and for a whole range.

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{Answer, Spot};
use crate::cards::Combo;
use crate::range::Range;
use crate::rng::Rng;
use crate::table::Action;

/// The chance of each action with one hand.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionMix(SmallVec<[(Action, f64); 3]>);

impl ActionMix {
    /// Adds to the chance of an action. A chance that is not above 0 is left out.
    pub fn add(&mut self, action: Action, chance: f64) {
        if chance > 0.0 {
            match self.0.iter_mut().find(|entry| entry.0 == action) {
                Some(entry) => entry.1 += chance,
                None => self.0.push((action, chance)),
            }
        }
    }

    /// The actions that have a chance, each once.
    pub fn iter(&self) -> impl Iterator<Item = (Action, f64)> + Clone {
        self.0.iter().copied()
    }

    /// The chance of exactly this action.
    pub fn chance(&self, action: Action) -> f64 {
        self.chance_where(|other| other == action)
    }

    /// The chance of a bet or raise of any size.
    pub fn raise_chance(&self) -> f64 {
        self.chance_where(|action| matches!(action, Action::RaiseTo(_)))
    }

    pub(super) fn total(&self) -> f64 {
        self.chance_where(|_| true)
    }

    /// The chance that no action is given, less what is only rounding.
    pub(super) fn silence(&self) -> f64 {
        const ROUNDING: f64 = 1e-9;
        Some(1.0 - self.total()).filter(|&rest| rest > ROUNDING).unwrap_or(0.0)
    }

    fn chance_where(&self, counts: impl Fn(Action) -> bool) -> f64 {
        self.iter().filter(|entry| counts(entry.0)).fold(0.0, |sum, entry| sum + entry.1)
    }
}

impl From<Action> for ActionMix {
    fn from(action: Action) -> Self {
        [(action, 1.0)].into_iter().collect()
    }
}

impl FromIterator<(Action, f64)> for ActionMix {
    fn from_iter<I: IntoIterator<Item = (Action, f64)>>(chances: I) -> Self {
        let mut mix = Self::default();
        chances.into_iter().for_each(|(action, chance)| mix.add(action, chance));
        mix
    }
}

impl Serialize for ActionMix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// The chance of each action, for each hand of a range.
#[derive(Clone, Debug, PartialEq)]
pub struct RangeMix(Vec<ActionMix>);

impl RangeMix {
    /// Asks `mix` about the spot with each hand of `range` that the board allows.
    pub fn hand_by_hand(spot: &Spot<'_>, range: &Range, mut mix: impl FnMut(&Spot<'_>) -> ActionMix) -> Self {
        range.iter().filter_map(|(hole, _)| Some((hole, spot.with_hole(hole, &mut mix)?))).collect()
    }

    /// The mix of one hand. It is empty for a hand that was not asked about.
    pub fn get(&self, hole: Combo) -> &ActionMix {
        &self.0[hole.index()]
    }

    /// Every hand that has a mix.
    pub fn iter(&self) -> impl Iterator<Item = (Combo, &ActionMix)> {
        Combo::all().zip(&self.0).filter(|(_, mix)| !mix.0.is_empty())
    }
}

impl FromIterator<(Combo, ActionMix)> for RangeMix {
    fn from_iter<I: IntoIterator<Item = (Combo, ActionMix)>>(mixes: I) -> Self {
        let mut all = vec![ActionMix::default(); Combo::COUNT];
        mixes.into_iter().for_each(|(hole, mix)| all[hole.index()] = mix);
        Self(all)
    }
}

/// What a shipped strategy means to do: a usual answer, and sometimes another. Its action and its probabilities both
/// come from here, so they cannot disagree.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    usual: (Action, &'static str),
    sometimes: Option<(f64, Action, &'static str)>,
    numbers: SmallVec<[(&'static str, f64); 12]>,
}

impl Plan {
    pub(super) fn new(action: Action, rule: &'static str) -> Self {
        Self { usual: (action, rule), sometimes: None, numbers: SmallVec::new() }
    }

    /// The same plan, with another answer at this chance.
    pub(super) fn or(self, chance: f64, action: Action, rule: &'static str) -> Self {
        Self { sometimes: Some((chance.min(1.0), action, rule)).filter(|_| chance > 0.0), ..self }
    }

    /// Puts numbers before those that the plan has, since a caller's are the more general.
    pub(super) fn given<const N: usize>(mut self, numbers: [(&'static str, f64); N]) -> Self {
        self.numbers.insert_from_slice(0, &numbers);
        self
    }

    pub(super) fn usual(&self) -> Action {
        self.usual.0
    }

    pub(super) fn draw(self, rng: &mut Rng) -> Answer {
        let (action, rule) = match self.sometimes {
            Some((chance, action, rule)) if rng.chance(chance) => (action, rule),
            _ => self.usual,
        };
        Answer::new(action, rule).with_all(self.numbers)
    }

    pub(super) fn mix(&self) -> ActionMix {
        match self.sometimes {
            Some((chance, action, _)) => [(self.usual.0, 1.0 - chance), (action, chance)].into_iter().collect(),
            None => self.usual.0.into(),
        }
    }
}

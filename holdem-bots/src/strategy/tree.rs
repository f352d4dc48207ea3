//! The tree of strategies. Every answer is made legal at its leaf, so groups vote on legal actions only.

use std::fmt;

use smallvec::SmallVec;

use super::voting::{self, Ballot};
use super::{ActionMix, Answer, Decision, IllegalAnswer, RangeMix, Spot, Strategy, Vote, VotingMode};
use crate::cards::Combo;
use crate::range::Range;
use crate::rng::Rng;
use crate::table::{Action, LegalActions};

pub(crate) enum Node {
    Leaf { name: &'static str, strategy: Box<dyn Strategy> },
    Group { mode: VotingMode, members: Vec<Member> },
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) node: Node,
    /// Above 0.
    pub(crate) weight: f64,
    /// Whether its fold or check counts as no answer.
    pub(crate) passes_folds: bool,
}

/// The first illegal answer met while deciding.
type Illegal = Option<IllegalAnswer>;

impl Node {
    pub(crate) fn decide(&self, spot: &Spot<'_>, rng: &mut Rng) -> Decision {
        let mut illegal = None;
        let mut decision = self.ask(spot, rng, &mut illegal).unwrap_or_else(|| {
            let action = spot.view.legal().check_or_fold();
            let answer = Answer::new(action, "no strategy answered");
            Decision { action, strategy: None, answer, votes: Vec::new(), illegal: None }
        });
        decision.illegal = illegal;
        decision
    }

    pub(crate) fn range_probabilities(&self, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
        let range = range.without(spot.view.board().set());
        let answers = self.ask_range(spot, &range, rng);
        let with_fallback = |hole| {
            let mut mix = answers.get(hole).clone();
            mix.add(spot.view.legal().check_or_fold(), mix.silence());
            (hole, mix)
        };
        holes(&range).map(with_fallback).collect()
    }

    pub(crate) fn uses_observer(&self) -> bool {
        match self {
            Self::Leaf { strategy, .. } => strategy.uses_observer(),
            Self::Group { members, .. } => members.iter().any(|member| member.node.uses_observer()),
        }
    }

    fn ask(&self, spot: &Spot<'_>, rng: &mut Rng, illegal: &mut Illegal) -> Option<Decision> {
        match self {
            Self::Leaf { name, strategy } => strategy.is_applicable(spot).then(|| {
                let (answer, legal) = (strategy.get_action(spot, rng), spot.view.legal());
                let action = playable(answer.action(), legal).unwrap_or_else(|| {
                    illegal.get_or_insert(IllegalAnswer { strategy: name, action: answer.action() });
                    legal.check_or_fold()
                });
                Decision { action, strategy: Some(name), answer, votes: Vec::new(), illegal: None }
            }),
            Self::Group { mode: VotingMode::FirstApplicable, members } => {
                members.iter().find_map(|member| member.ask(spot, rng, illegal))
            }
            Self::Group { mode: VotingMode::Democratic, members } => ask_all(members, spot, rng, illegal),
            Self::Group { mode: VotingMode::Random, members } => ask_at_random(members, spot, rng, illegal),
        }
    }

    /// Mixes that fall short of 1 by the chance of no answer.
    fn ask_range(&self, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
        match self {
            Self::Leaf { strategy, .. } => ask_leaf_range(strategy.as_ref(), spot, range, rng),
            Self::Group { mode, members } => {
                let mut open = range.clone();
                let mut answers = Vec::with_capacity(members.len());
                for member in members {
                    let answer = member.ask_range(spot, &open, rng);
                    if *mode == VotingMode::FirstApplicable {
                        open.reweigh(|hole, weight| if answer.get(hole).silence() > 0.0 { weight } else { 0.0 });
                    }
                    answers.push((answer, member.weight));
                }
                let combine = |hole| {
                    let mixes: SmallVec<[_; 8]> =
                        answers.iter().map(|(all, weight)| (all.get(hole), *weight)).collect();
                    (hole, mode.combine(&mixes, rng))
                };
                holes(range).map(combine).collect()
            }
        }
    }
}

impl Member {
    fn ask(&self, spot: &Spot<'_>, rng: &mut Rng, illegal: &mut Illegal) -> Option<Decision> {
        self.node.ask(spot, rng, illegal).filter(|decision| self.counts(decision.action))
    }

    fn ask_range(&self, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
        let answers = self.node.ask_range(spot, range, rng);
        answers.iter().map(|(hole, mix)| (hole, mix.iter().filter(|entry| self.counts(entry.0)).collect())).collect()
    }

    fn counts(&self, action: Action) -> bool {
        !(self.passes_folds && matches!(action, Action::Fold | Action::Check))
    }
}

fn ask_all(members: &[Member], spot: &Spot<'_>, rng: &mut Rng, illegal: &mut Illegal) -> Option<Decision> {
    let ask = |member: &Member| Some((member.ask(spot, rng, illegal)?, member.weight));
    let mut answers: Vec<(Decision, f64)> = members.iter().filter_map(ask).collect();
    let ballots: SmallVec<[Ballot; 8]> = answers.iter().map(|(decision, weight)| (decision.action, *weight)).collect();
    let vote = |&(ref decision, weight): &(Decision, f64)| {
        Some(Vote { strategy: decision.strategy?, action: decision.action, weight })
    };
    let votes = answers.iter().filter_map(vote).collect();
    Some(Decision { votes, ..answers.swap_remove(voting::majority(&ballots)?).0 })
}

/// Draws members until one answers, which spares the others their work.
fn ask_at_random(members: &[Member], spot: &Spot<'_>, rng: &mut Rng, illegal: &mut Illegal) -> Option<Decision> {
    let mut unasked: SmallVec<[&Member; 8]> = members.iter().collect();
    loop {
        let place = voting::draw(unasked.iter().map(|member| member.weight).enumerate(), rng)?;
        if let Some(decision) = unasked.remove(place).ask(spot, rng, illegal) {
            return Some(decision);
        }
    }
}

fn ask_leaf_range(strategy: &dyn Strategy, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
    let mut applicable = range.clone();
    let applies = |hole| spot.with_hole(hole, |spot| strategy.is_applicable(spot)) == Some(true);
    applicable.reweigh(|hole, weight| if applies(hole) { weight } else { 0.0 });
    if applicable.is_empty() {
        return std::iter::empty().collect();
    }
    let (answers, legal) = (strategy.range_probabilities(spot, &applicable, rng), spot.view.legal());
    let made_legal = |mix: &ActionMix| {
        let total = mix.total();
        let entry = |(action, chance)| (playable(action, legal).unwrap_or(legal.check_or_fold()), chance / total);
        mix.iter().map(entry).collect()
    };
    holes(&applicable).map(|hole| (hole, made_legal(answers.get(hole)))).collect()
}

fn holes(range: &Range) -> impl Iterator<Item = Combo> {
    range.iter().map(|(hole, _)| hole)
}

/// The action to play for an answer, unless it is illegal. With nothing to call, a fold or call is a check.
fn playable(action: Action, legal: LegalActions) -> Option<Action> {
    match action {
        Action::Fold | Action::Call if legal.can_check() => Some(Action::Check),
        _ => legal.allows(action).then_some(action),
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Leaf { name, .. } => f.write_str(name),
            Self::Group { mode, members } => f.debug_tuple(mode.name()).field(members).finish(),
        }
    }
}

//! Asking one strategy, which may be anybody's code: its answer is made legal, and its panic is caught.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{ActionMix, Answer, Decision, RangeMix, Spot, Strategy, StrategyFault};
use crate::cards::Combo;
use crate::range::Range;
use crate::rng::Rng;
use crate::table::{Action, LegalActions};

/// The first fault met while deciding.
pub(super) type FirstFault = Option<StrategyFault>;

#[inline]
pub(super) fn ask(
    name: &'static str,
    strategy: &dyn Strategy,
    spot: &Spot<'_>,
    rng: &mut Rng,
    fault: &mut FirstFault,
) -> Option<Decision> {
    let legal = spot.view.legal();
    let answer = catch(|| strategy.is_applicable(spot).then(|| strategy.get_action(spot, rng)));
    let answer = answer.unwrap_or_else(|message| {
        fault.get_or_insert(StrategyFault::Panic { strategy: name, message });
        Some(Answer::new(legal.check_or_fold(), "gave no answer"))
    })?;
    let action = playable(answer.action(), legal).unwrap_or_else(|| {
        fault.get_or_insert(StrategyFault::Illegal { strategy: name, action: answer.action() });
        legal.check_or_fold()
    });
    Some(Decision { action, strategy: Some(name), answer, votes: Vec::new(), fault: None })
}

/// The mix of each hand with which the strategy is applicable.
pub(super) fn ask_range(strategy: &dyn Strategy, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
    catch(|| legal_mixes(strategy, spot, range, rng)).unwrap_or_else(|_| {
        // Only the hands that it panics with are given up, as in play.
        let gives_up = || spot.view.legal().check_or_fold().into();
        let mut alone = |hole: Combo| catch(|| legal_mixes(strategy, spot, &hole.into(), rng).get(hole).clone());
        holes(range).map(|hole| (hole, alone(hole).unwrap_or_else(|_| gives_up()))).collect()
    })
}

fn legal_mixes(strategy: &dyn Strategy, spot: &Spot<'_>, range: &Range, rng: &mut Rng) -> RangeMix {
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

pub(super) fn holes(range: &Range) -> impl Iterator<Item = Combo> {
    range.iter().map(|(hole, _)| hole)
}

/// What `work` gives, or the message of its panic. Strategies keep no state, so a panic leaves none half changed.
#[inline]
fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        text.unwrap_or("no message").to_owned()
    })
}

/// The action to play for an answer, unless it is illegal. With nothing to call, a fold or call is a check.
#[inline]
fn playable(action: Action, legal: LegalActions) -> Option<Action> {
    match action {
        Action::Fold | Action::Call if legal.can_check() => Some(Action::Check),
        _ => legal.allows(action).then_some(action),
    }
}

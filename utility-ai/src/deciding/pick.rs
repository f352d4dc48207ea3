//! From candidates to a decision.

use super::tile::{Candidate, Judge};
use super::{Decision, Mind};
use crate::model::random;
use crate::profile::program::Machine;
use crate::profile::{Picker, Profile};

/// How many of the best candidates a weighted draw chooses among.
pub(super) const DRAW_PLACES: usize = 16;

/// Each lane's `PLACES` best candidates, the best first and the earlier first among equals.
pub(super) struct Leaders<const N: usize, const PLACES: usize>(pub(super) [[Candidate; PLACES]; N]);

impl<const N: usize, const PLACES: usize> Leaders<N, PLACES> {
    #[inline]
    pub(super) fn new() -> Self {
        Self([[Candidate::default(); PLACES]; N])
    }
}

impl<const N: usize, const PLACES: usize> Judge<'_, N> for Leaders<N, PLACES> {
    #[inline]
    fn offer(&mut self, lane: usize, candidate: Candidate, _: &mut Machine<N>) {
        let leaders = &mut self.0[lane];
        if PLACES == 1 {
            leaders[0] = std::hint::select_unpredictable(candidate.key > leaders[0].key, candidate, leaders[0]);
        } else if let Some(place) = leaders.iter().position(|leader| candidate.key > leader.key) {
            leaders.copy_within(place..PLACES - 1, place + 1);
            leaders[place] = candidate;
        }
    }
}

impl Profile {
    /// `leaders` are in order of preference.
    #[inline]
    pub(super) fn pick(&self, leaders: &[Candidate], mind: &Mind, now: u64) -> Option<Decision> {
        let best = leaders.first().filter(|best| best.key != 0)?;
        let chosen = match self.picker {
            Picker::Weighted { within } if best.merit() > 0.0 => {
                draw(leaders, within, random::unit([mind.seed, mind.agent.id(), now]))
            }
            _ => best,
        };
        let plan = &self.actions[usize::from(chosen.action)];
        Some(Decision {
            action: self.action_ids[usize::from(chosen.action)],
            target: plan.group.map(|_| chosen.target),
            score: chosen.score,
            continues: chosen.running,
            tier: chosen.tier,
            cooldown: plan.cooldown,
            commit: plan.commit,
            retry: plan.retry,
        })
    }
}

/// One of the near-best, with a chance in proportion to its score. If the running action is among them it goes on, or
/// an agent would change its mind on every tick.
fn draw(leaders: &[Candidate], within: f32, luck: f32) -> &Candidate {
    let best = &leaders[0];
    let is_near = |next: &&Candidate| next.rank() == best.rank() && next.merit() >= best.merit() * (1.0 - within);
    let near = leaders.iter().take(DRAW_PLACES).take_while(is_near);
    let mut left = luck * near.clone().map(|candidate| candidate.score).sum::<f32>();
    let drawn = near.clone().find(|candidate| {
        left -= candidate.score;
        left < 0.0
    });
    near.clone().find(|candidate| candidate.running).or(drawn).unwrap_or(best)
}

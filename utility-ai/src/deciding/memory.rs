//! What an agent is doing, and what it must wait for.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::model::{Action, Version};

/// What a profile would have an agent do. Nothing changes until it is passed to [`Memory::start`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The action.
    pub action: Action,
    /// Its target, if it takes one.
    pub target: Option<u64>,
    /// Its score, without inertia.
    pub score: f32,
    /// Whether this is what the agent is doing already.
    pub continues: bool,
    pub(super) tier: i8,
    pub(super) cooldown: u32,
    pub(super) commit: u32,
    pub(super) retry: Option<u32>,
}

/// How an action came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It did what it set out to.
    Finished,
    /// It could not.
    Failed,
    /// Something else took its place, or it was stopped.
    Displaced,
}

/// An action that has ended. Each one that was started is handed back exactly once, so this is the place to clean up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ended {
    /// The action.
    pub action: Action,
    /// Its target.
    pub target: Option<u64>,
    /// How it ended.
    pub ending: Ending,
}

/// One agent's running action, target, commitment and cooldowns, on the game's own ticks.
///
/// The game owns it, and may save it with any `serde` format. It knows actions by name, so it carries over to a
/// reloaded or altogether different profile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    version: Version,
    pub(super) running: Option<Running>,
    /// Each action with the first tick at which it may start again.
    pub(super) cooldowns: SmallVec<[(Action, u64); 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Running {
    pub(super) action: Action,
    pub(super) target: Option<u64>,
    pub(super) committed_until: u64,
    pub(super) tier: i8,
    retry: Option<u32>,
}

impl Memory {
    /// Doing nothing, with nothing to wait for.
    pub fn new() -> Self {
        Self::default()
    }

    /// The action under way.
    pub fn running(&self) -> Option<Action> {
        self.running.map(|running| running.action)
    }

    /// The target of the action under way.
    pub fn target(&self) -> Option<u64> {
        self.running?.target
    }

    /// The ticks from `now` until `action` may start again.
    pub fn cooldown(&self, action: Action, now: u64) -> u64 {
        self.cooldowns.iter().find(|&&(id, _)| id == action).map_or(0, |&(_, ready)| ready.saturating_sub(now))
    }

    /// Reports that the agent starts on `decision`, which begins its cooldown and its commitment, and gives the action
    /// that it displaces. If the agent is doing just that already, nothing changes.
    pub fn start(&mut self, decision: &Decision, now: u64) -> Option<Ended> {
        let Decision { action, target, tier, retry, .. } = *decision;
        if self.running() == Some(action) && self.target() == target {
            return None;
        }
        let displaced = self.stop();
        let committed_until = now.saturating_add(decision.commit.into());
        self.running = Some(Running { action, target, committed_until, tier, retry });
        self.wait(action, decision.cooldown, now);
        displaced
    }

    /// Reports that the action under way has finished.
    pub fn finish(&mut self) -> Option<Ended> {
        self.end(Ending::Finished)
    }

    /// Reports that the action under way has failed. If it has a `retry`, that takes the place of its cooldown.
    pub fn fail(&mut self, now: u64) -> Option<Ended> {
        if let Some(Running { action, retry: Some(retry), .. }) = self.running {
            self.wait(action, retry, now);
        }
        self.end(Ending::Failed)
    }

    /// Displaces the action under way with nothing: when no action is chosen, or the agent leaves the game.
    pub fn stop(&mut self) -> Option<Ended> {
        self.end(Ending::Displaced)
    }

    fn end(&mut self, ending: Ending) -> Option<Ended> {
        self.running.take().map(|Running { action, target, .. }| Ended { action, target, ending })
    }

    fn wait(&mut self, action: Action, ticks: u32, now: u64) {
        self.cooldowns.retain(|&mut (id, ready)| id != action && ready > now);
        if ticks > 0 {
            self.cooldowns.push((action, now.saturating_add(ticks.into())));
        }
    }
}

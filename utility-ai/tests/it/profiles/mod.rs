//! Agents as data.

mod arcane_mage;
mod bad_input;
mod considerations;
mod crowd;
mod extend;
mod memory;
mod targets;

use utility_ai::{Decision, Mind, Profile, Situation};

/// A profile with one category, `V`, whose weight is 1.
#[track_caller]
pub(crate) fn profile(body: &str) -> Profile {
    Profile::from_toml(&format!("version = 1\ncategories.V = 1\n{body}")).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn situation(profile: &Profile, inputs: &[(&str, f32)]) -> Situation {
    let mut situation = Situation::new();
    for &(name, value) in inputs {
        situation.set(profile.input(name).unwrap(), value);
    }
    situation
}

pub(crate) fn name(profile: &Profile, decision: Option<Decision>) -> &str {
    decision.map_or("nothing", |decision| profile.action_name(decision.action).unwrap())
}

/// What a new agent picks.
pub(crate) fn pick<'p>(profile: &'p Profile, inputs: &[(&str, f32)]) -> &'p str {
    name(profile, profile.decide(&profile.mind(1), &situation(profile, inputs), 0).unwrap())
}

/// Decides, and starts what was decided.
pub(crate) fn step<'p>(profile: &'p Profile, mind: &mut Mind, inputs: &[(&str, f32)], now: u64) -> &'p str {
    let decision = profile.decide(mind, &situation(profile, inputs), now).unwrap();
    match decision {
        Some(decision) => mind.memory.start(&decision, now),
        None => mind.memory.stop(),
    };
    name(profile, decision)
}

//! Cases for a shipped profile: situations, each with the inputs that an agent senses.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use utility_ai::{Explanation, Mind, Profile, Scored};

use crate::replay::decision::timed;
use crate::replay::{Case, Decision};

type Inputs = BTreeMap<String, f32>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    profile: String,
    situation: Vec<Situation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Situation {
    name: String,
    role: Option<String>,
    context: Option<String>,
    #[serde(default)]
    inputs: Inputs,
    /// The targets of every group, numbered from 1.
    #[serde(default)]
    targets: Vec<Inputs>,
    /// The actions that the game does not allow.
    #[serde(default)]
    withheld: Vec<String>,
    #[serde(default)]
    acceptable: Vec<String>,
}

pub(super) fn replay(case: &Case) -> Result<Vec<Decision>> {
    let record: Record = case.parse()?;
    let profile = Profile::shipped(&record.profile)?;
    record.situation.iter().map(|situation| situation.decide(&profile).context(situation.name.clone())).collect()
}

impl Situation {
    fn decide(&self, profile: &Profile) -> Result<Decision> {
        let (mind, senses) = (self.mind(profile)?, self.senses(profile)?);
        let (decision, elapsed) = timed(|| profile.decide(&mind, &senses, 0));
        let choice = match decision? {
            Some(it) => label(profile.action_name(it.action).unwrap_or_default(), it.target),
            None => "nothing".to_owned(),
        };
        let reason = reason(&profile.explain(&mind, &senses, 0)?);
        Ok(Decision::new(&self.name, choice, reason, elapsed).accepting(&self.acceptable))
    }

    fn mind(&self, profile: &Profile) -> Result<Mind> {
        let mut mind = profile.mind(0);
        if let Some(role) = &self.role {
            mind.agent.set_role(profile.matrix().role(role)?);
        }
        if let Some(context) = &self.context {
            mind.agent.set_context(profile.matrix().context(context)?);
        }
        Ok(mind)
    }

    fn senses(&self, profile: &Profile) -> Result<utility_ai::Situation> {
        let mut senses = utility_ai::Situation::new();
        for (input, &value) in &self.inputs {
            senses.set(profile.input(input)?, value);
        }
        for (target, inputs) in (1..).zip(&self.targets) {
            for (group, _) in profile.groups() {
                senses.add_target(group, target);
            }
            for (input, &value) in inputs {
                senses.set_for(target, profile.input(input)?, value);
            }
        }
        for action in &self.withheld {
            senses.withhold(profile.action(action)?, None);
        }
        Ok(senses)
    }
}

fn label(action: &str, target: Option<u64>) -> String {
    target.map_or_else(|| action.to_owned(), |target| format!("{action} on {target}"))
}

/// The winner's score by category, and its nearest rival.
fn reason(explanation: &Explanation<'_>) -> String {
    let Some(chosen) = explanation.chosen() else { return "no action on offer scores above the floor".to_owned() };
    let name = |scored: &Scored<'_>| label(scored.breakdown.action, scored.target);
    let rival = explanation.ranking.iter().find(|scored| name(scored) != name(chosen));
    if !explanation.by_score {
        return format!("the first on offer; next {}", rival.map_or("nothing".to_owned(), name));
    }
    let counted = chosen.breakdown.terms().iter().filter(|term| term.score > 0.0);
    let terms: Vec<_> = counted.map(|term| format!("{} {:.1}", term.name, term.score)).collect();
    let tier = if chosen.tier == 0 { String::new() } else { format!(", in tier {}", chosen.tier) };
    let rival = rival.map_or("nothing".to_owned(), |rival| format!("{} {:.1}", name(rival), rival.score));
    format!("{}: {:.1} = {}{tier}; next {rival}", chosen.breakdown.context, chosen.score, terms.join(" + "))
}

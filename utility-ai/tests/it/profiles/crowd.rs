//! A crowd gets what each of its agents would alone.

use utility_ai::{Action, Agent, Group, Input, Mind, Profile, Senses};

use crate::allocation::allocations;

/// Senses that make everything up from a hash, with now and then something that is no ordinary number.
#[derive(Clone, Copy)]
struct Noise<'p>(&'p Profile, u64);

impl Noise<'_> {
    fn draw(self, parts: [u64; 3]) -> u64 {
        parts.into_iter().fold(self.1, |bits, part| (bits ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29))
            >> 8
    }
}

impl Senses for Noise<'_> {
    fn input(&mut self, input: Input, agent: &Agent, target: Option<u64>) -> Option<f32> {
        let (place, info) = self.0.inputs().iter().enumerate().find(|(_, info)| info.id == input)?;
        let who = if info.owner == utility_ai::Owner::World { 0 } else { agent.id() };
        let draw = self.draw([who, place as u64, target.map_or(0, |target| target + 1)]) % 104;
        let value = info.min + (info.max - info.min) * draw as f32 / 100.0;
        match draw {
            101 => None,
            102 => Some(f32::NAN),
            103 => Some(f32::NEG_INFINITY),
            _ => Some(if info.whole { value.round() } else { value }),
        }
    }

    fn target(&mut self, _: Group, agent: &Agent, index: usize) -> Option<u64> {
        (self.draw([agent.id(), 999, 0]) % 5 > index as u64).then_some(index as u64)
    }

    fn allows(&mut self, action: Action, agent: &Agent, _: Option<u64>) -> bool {
        let place = self.0.actions().position(|(id, _)| id == action).unwrap();
        !self.draw([agent.id(), 998, place as u64]).is_multiple_of(4)
    }
}

fn minds(profile: &Profile, count: u64) -> Vec<Mind> {
    let matrix = profile.matrix();
    let mind = |id: u64| {
        let mut mind = profile.mind(id);
        mind.agent.set_context(matrix.contexts().nth(id as usize % matrix.contexts().len()).unwrap().0);
        if id.is_multiple_of(7) {
            mind.agent.set_encounter(matrix.encounter("Harvest").ok());
            mind.set_personality(matrix.categories().next().unwrap().0, 1.7).unwrap();
        }
        mind
    };
    (0..count).map(mind).collect()
}

fn profiles() -> impl Iterator<Item = Profile> {
    let varied = ["arcane_mage'\nscoring.amplify = true", "villager'\nscoring.rollout_percent = 50"];
    let varied = varied.map(|rest| Profile::from_toml(&format!("version = 1\nextend = '{rest}")));
    Profile::shipped_names().map(Profile::shipped).chain(varied).map(Result::unwrap)
}

#[test]
fn a_crowd_one_agent_and_an_explanation_agree_to_the_bit() {
    for profile in profiles() {
        let (mut minds, mut decisions) = (minds(&profile, 101), Vec::new());
        let mut picked = std::collections::HashSet::new();
        for now in 0..12 {
            let senses = Noise(&profile, now);
            profile.decide_all(&minds, senses, now, &mut decisions).unwrap();
            for (mind, &decision) in minds.iter_mut().zip(&decisions) {
                assert_eq!(profile.decide(mind, senses, now).unwrap(), decision);
                assert_eq!(profile.explain(mind, senses, now).unwrap().decision, decision);
                if let Some(decision) = decision {
                    picked.insert(decision.action);
                    mind.memory.start(&decision, now);
                }
            }
        }
        assert!(picked.len() >= 6, "{}", profile.source());
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_change_nothing() {
    let profile = Profile::shipped("villager").unwrap();
    let (minds, mut alone, mut together) = (minds(&profile, 2500), Vec::new(), Vec::new());
    profile.decide_all(&minds, Noise(&profile, 1), 1, &mut alone).unwrap();
    profile.par_decide_all(&minds, || Noise(&profile, 1), 1, &mut together).unwrap();
    assert_eq!(alone, together);
}

#[test]
fn deciding_does_not_allocate() {
    for profile in profiles() {
        let (minds, mut decisions) = (minds(&profile, 70), Vec::with_capacity(70));
        let count = allocations(|| {
            profile.decide_all(&minds, Noise(&profile, 1), 1, &mut decisions).unwrap();
            profile.decide(&minds[7], Noise(&profile, 1), 1).unwrap()
        });
        assert_eq!(count, 0);
    }
}

#[test]
fn an_agent_from_another_matrix_is_an_error() {
    let (profile, mind) = (super::profile("actions.A.V = 1"), Profile::shipped("arcane_mage").unwrap().mind(1));
    let error = profile.decide(&mind, Noise(&profile, 1), 0).unwrap_err();
    assert_eq!(error.to_string(), "there is no role 3: there are 1, numbered from 0");
}

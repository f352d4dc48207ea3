//! Targets, inputs that are asked for lazily, and the weighted draw.

use utility_ai::{Action, Agent, Group, Input, Senses, Situation};

use super::{name, profile, situation};

const HEALER: &str = "decision.inertia = 0.5
    inputs = { hurt.of = 'target', far.of = 'target', ready = true, path = {}, storm.of = 'world' }
    [actions]
    Heal = { targets = 'allies', V = 'hurt' }
    Bandage = { targets = 'allies', when = 'hurt > 0.5', V = ['hurt', 'far'] }
    Travel = { when = 'not ready and path > 0.5', V = 'path' }
    Shelter.V = ['storm', 'storm']";

fn party(hurt: &[f32]) -> Situation {
    let mut situation = Situation::new();
    for (target, &hurt) in (10..).zip(hurt) {
        situation.add_target(Group::named("allies"), target).set_for(target, Input::named("hurt"), hurt);
    }
    situation
}

#[test]
fn the_best_target_wins_the_earliest_among_equals_and_inertia_keeps_it() {
    let profile = profile(HEALER);
    let mut mind = profile.mind(1);
    let target = |mind: &_, situation: &Situation| profile.decide(mind, situation, 0).unwrap().and_then(|it| it.target);
    assert_eq!(profile.decide(&mind, &party(&[]), 0).unwrap(), None);
    assert_eq!(target(&mind, &party(&[0.2, 0.6, 0.6])), Some(11));
    assert_eq!(target(&mind, party(&[0.2, 0.6, 0.6]).withhold(Action::named("Heal"), Some(11))), Some(12));

    mind.memory.start(&profile.decide(&mind, &party(&[0.4]), 0).unwrap().unwrap(), 0);
    assert_eq!([0.55, 0.65].map(|rival| target(&mind, &party(&[0.4, rival]))), [Some(10), Some(11)]);
}

/// Two allies, one of them hurt, and a list of what was asked.
struct Spy(Vec<(Input, Option<u64>)>);

impl Senses for Spy {
    fn input(&mut self, input: Input, _: &Agent, target: Option<u64>) -> Option<f32> {
        self.0.push((input, target));
        target.map(|target| target as f32)
    }

    fn target(&mut self, _: Group, _: &Agent, index: usize) -> Option<u64> {
        (index < 2).then_some(index as u64)
    }
}

#[test]
fn an_input_is_asked_for_once_and_only_when_an_offered_action_needs_it() {
    let profile = profile(HEALER);
    let mut spy = Spy(Vec::new());
    profile.decide(&profile.mind(1), &mut spy, 0).unwrap();
    let expected = [("ready", None), ("storm", None), ("hurt", Some(0)), ("hurt", Some(1)), ("far", Some(1))];
    assert_eq!(spy.0, expected.map(|(name, target)| (Input::named(name), target)));

    let (minds, mut spy): (Vec<_>, _) = ((0..100).map(|id| profile.mind(id)).collect(), Spy(Vec::new()));
    profile.decide_all(&minds, &mut spy, 0, &mut Vec::new()).unwrap();
    let asked = |name| spy.0.iter().filter(|(input, _)| *input == Input::named(name)).count();
    assert_eq!(["storm", "ready", "path", "hurt", "far"].map(asked), [1, 100, 0, 200, 100]);
}

#[test]
fn a_weighted_draw_is_among_the_near_best_in_proportion_and_keyed_by_seed_id_and_tick() {
    let profile =
        profile("decision = { pick = 'weighted', within = 0.5 }\nactions = { A.V = 0.6, B.V = 0.9, C.V = 0.4 }");
    let draw = |seed, id, now| {
        let mut mind = profile.mind(id);
        mind.seed = seed;
        name(&profile, profile.decide(&mind, &situation(&profile, &[]), now).unwrap())
    };
    let by_key: [Vec<_>; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        .map(|[seed, id, now]| (0..4000).map(|n| draw(n * seed, n * id, n * now)).collect());
    for draws in &by_key {
        let count = |action| draws.iter().filter(|&&drawn| drawn == action).count();
        assert!(count("A").abs_diff(1600) < 100 && count("C") == 0, "{}", count("A"));
    }
    assert_eq!(by_key[2][..12].concat(), "BBABBBBAABAB", "the draws are the same in every release");

    let mut mind = profile.mind(0);
    let picks: Vec<_> = (0..50).map(|now| super::step(&profile, &mut mind, &[], now)).collect();
    assert!(picks.iter().all(|&pick| pick == picks[0]), "a running action that is near the best goes on");
}

//! Inertia, commitment, cooldowns, endings and saved state.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use utility_ai::{Action, Ending, Memory, Profile};

use super::{profile, situation, step};

#[test]
fn inertia_cuts_switches_fivefold_and_follows_a_real_change_within_5_ticks() {
    const PERIOD: u64 = 200;

    // The signal rests by turns at a tie and on either side of it, under noise of 0.1 each way.
    let run = |inertia: f32| {
        let profile = profile(&format!(
            "decision.inertia = {inertia}
             inputs.x = {{}}
             actions = {{ High.V = 'x', Low.V = {{ input = 'x', from = 1, to = 0 }} }}"
        ));
        let (mut random, mut mind) = (Xoshiro256PlusPlus::seed_from_u64(1), profile.mind(1));
        let levels = [0.5, 0.65, 0.5, 0.35].into_iter().cycle().take(100);
        let (mut picks, mut slowest) = (Vec::new(), 0);
        for (period, level) in (0..).zip(levels) {
            let noisy = |tick| {
                let noise = (random.next_u32() % 2001) as f32 / 10_000.0 - 0.1;
                step(&profile, &mut mind, &[("x", level + noise)], period * PERIOD + tick)
            };
            let these: Vec<_> = (0..PERIOD).map(noisy).collect();
            if level != 0.5 {
                let wanted = if level > 0.5 { "High" } else { "Low" };
                slowest = slowest.max(these.iter().rposition(|&pick| pick != wanted).map_or(0, |last| last + 1));
            }
            picks.extend(these);
        }
        (picks.windows(2).filter(|pair| pair[0] != pair[1]).count(), slowest)
    };
    let ((dithering, _), (steady, delay)) = (run(0.0), run(0.4));
    assert!(dithering >= 5 * steady && delay <= 5, "{dithering} against {steady} switches; {delay} ticks");
    assert_eq!((dithering, steady, delay), (5113, 839, 2), "the figures in the guide");
}

const GUARD: &str = "tiers.emergency = 1
    inputs = { hungry = false, bored = false, fire = false }
    [actions]
    Eat = { when = 'hungry', commit = 4, cooldown = 10, V = 0.5 }
    Play = { when = 'bored', cooldown = 100, retry = 3, V = 0.9 }
    Flee = { when = 'fire', tier = 'emergency', V = 0.1 }
    Stand.V = 0.2";

#[test]
fn a_commitment_outlasts_its_condition_and_yields_only_to_a_higher_tier() {
    let profile = profile(GUARD);
    let mut mind = profile.mind(1);
    assert_eq!(step(&profile, &mut mind, &[("hungry", 1.0)], 0), "Eat");
    assert_eq!(step(&profile, &mut mind.clone(), &[("fire", 1.0)], 1), "Flee");
    let mut forbidden = situation(&profile, &[]);
    forbidden.withhold(Action::named("eat"), None);
    assert_eq!(super::name(&profile, profile.decide(&mind, &forbidden, 1).unwrap()), "Stand");
    assert_eq!([1, 3, 4].map(|now| step(&profile, &mut mind, &[("bored", 1.0)], now)), ["Eat", "Eat", "Play"]);
}

#[test]
fn a_cooldown_runs_from_the_start_and_a_failure_swaps_it_for_the_retry() {
    let profile = profile(GUARD);
    let (mut mind, hungry, bored) = (profile.mind(1), [("hungry", 1.0)], [("bored", 1.0)]);
    assert_eq!([0, 6].map(|now| step(&profile, &mut mind, &hungry, now)), ["Eat", "Eat"]);
    assert_eq!(mind.memory.fail(6).map(|ended| ended.ending), Some(Ending::Failed));
    assert_eq!(mind.memory.cooldown(Action::named("Eat"), 6), 4);
    assert_eq!([9, 10].map(|now| step(&profile, &mut mind, &hungry, now)), ["Stand", "Eat"]);

    assert_eq!(step(&profile, &mut mind, &bored, 20), "Play");
    mind.memory.fail(21);
    assert_eq!([23, 24].map(|now| step(&profile, &mut mind, &bored, now)), ["Stand", "Play"]);
    mind.memory.finish();
    assert_eq!([123, 124].map(|now| step(&profile, &mut mind, &bored, now)), ["Stand", "Play"]);
}

#[test]
fn each_started_action_is_handed_back_exactly_once() {
    let profile = Profile::shipped("villager").unwrap();
    let (mut random, mut mind) = (Xoshiro256PlusPlus::seed_from_u64(2), profile.mind(1));
    let (mut started, mut ended) = (Vec::new(), Vec::new());
    for now in 0..5000 {
        let inputs =
            ["hunger", "fatigue", "loneliness", "rain"].map(|it| (it, (random.next_u32() % 100) as f32 / 99.0));
        let mut situation = situation(&profile, &inputs);
        situation.add_target(profile.group("neighbours").unwrap(), random.next_u64() % 2);
        ended.extend(match (random.next_u32() % 10, profile.decide(&mind, &situation, now).unwrap()) {
            (0, _) => mind.memory.finish(),
            (1, _) => mind.memory.fail(now),
            (2, _) | (_, None) => mind.memory.stop(),
            (_, Some(decision)) => {
                started.extend((!decision.continues).then_some((decision.action, decision.target)));
                mind.memory.start(&decision, now)
            }
        });
    }
    ended.extend(mind.memory.stop());
    assert_eq!(ended.iter().map(|ended| (ended.action, ended.target)).collect::<Vec<_>>(), started);
    for ending in [Ending::Finished, Ending::Failed, Ending::Displaced] {
        assert!(ended.iter().filter(|ended| ended.ending == ending).count() > 100, "{ending:?}");
    }
}

#[test]
fn a_saved_memory_has_a_fixed_form_and_a_version() {
    // The number is FNV-1a of "eat", cut to 53 bits.
    const SAVED: &str = r#"{"version":1,"running":{"action":1131504573749381,"target":null,"committed_until":11,"tier":0,"retry":null},"cooldowns":[[1131504573749381,17]]}"#;

    let profile = profile(GUARD);
    let mut mind = profile.mind(1);
    step(&profile, &mut mind, &[("hungry", 1.0)], 7);
    assert_eq!(serde_json::to_string(&mind.memory).unwrap(), SAVED);
    assert_eq!(serde_json::from_str::<Memory>(SAVED).unwrap(), mind.memory);
    assert_eq!(toml::from_str::<Memory>(&toml::to_string(&mind.memory).unwrap()).unwrap(), mind.memory);
    let newer = serde_json::from_str::<Memory>(&SAVED.replacen(":1,", ":2,", 1)).unwrap_err();
    assert!(newer.to_string().starts_with("format version 2 is not supported"));
}

#[test]
fn the_largest_profile_keeps_every_cooldown_and_context_apart() {
    let contexts: Vec<_> = (0..128).map(|n| format!("contexts.C{n} = {{}}")).collect();
    let actions: Vec<_> = (0..256)
        .map(|n| format!("actions.A{n} = {{ when = 'context == C{}', cooldown = 999, V = 1 }}", n % 128))
        .collect();
    let profile = profile(&[contexts, actions].concat().join("\n"));
    let mut mind = profile.mind(1);
    for n in 0..257 {
        mind.agent.set_context(profile.matrix().context(&format!("C{}", n % 128)).unwrap());
        assert_eq!(step(&profile, &mut mind, &[], n), if n < 256 { format!("A{n}") } else { "nothing".to_owned() });
    }
}

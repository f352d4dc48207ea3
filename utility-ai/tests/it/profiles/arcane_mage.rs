//! The shipped `arcane_mage` against Playerbot's table, written out plainly in `f64`.

use utility_ai::{Context, Profile, mmo};

use super::{name, situation};

#[derive(Clone, Copy, Debug)]
struct State {
    context: Context,
    c: f64,
    m: f64,
    h: f64,
    e: f64,
    proc: bool,
}

fn grid() -> Vec<State> {
    let percents = (0..10).map(|step| f64::from(5 + 10 * step));
    let mut states = Vec::new();
    for (context, _) in utility_ai::Matrix::mmo().contexts() {
        for (m, h) in percents.clone().flat_map(|m| percents.clone().map(move |h| (m, h))) {
            for (c, e) in (0..5).flat_map(|c| [1.0, 3.0, 5.0].map(|e| (f64::from(c), e))) {
                states.extend([false, true].map(|proc| State { context, c, m, h, e, proc }));
            }
        }
    }
    states
}

fn first(cases: &[(bool, f64)], otherwise: f64) -> f64 {
    cases.iter().find(|case| case.0).map_or(otherwise, |case| case.1)
}

/// Each action on offer, with its survival, damage, resource and strategic values.
#[rustfmt::skip]
fn table(state: State) -> Vec<(&'static str, [f64; 4])> {
    let State { context, c, m, h, e, proc } = state;
    let (raid, boss) = (context == mmo::RAID_NORMAL || context == mmo::RAID_HEROIC, context == mmo::DUNGEON_BOSS);
    let (full, dump, hurt) = (c == 4.0, c >= 2.0 && m < 30.0, (100.0 - h) / 100.0);
    let surge = c / 4.0 * first(&[(m >= 70.0, 1.0)], 0.3) * first(&[(raid, 1.0), (boss || e >= 3.0, 0.9)], 0.7);
    let timing = first(&[(raid || boss, 1.0), (context == mmo::DUNGEON_TRASH, 0.3), (context == mmo::GROUP, 0.6)], 0.5);
    let rows = [
        ("Arcane Blast", true, [0.0, first(&[(!full, 0.6)], 0.3), first(&[(m > 50.0 && !full, 0.6), (m < 30.0, 0.2)], 0.4), 0.5]),
        ("Arcane Barrage", true, [0.0, first(&[(full, 0.8), (dump, 0.6)], 0.2), first(&[(full, 0.8), (dump, 0.9)], 0.3), first(&[(full && m < 70.0, 0.6)], 0.3)]),
        ("Arcane Missiles", proc, [0.0, 0.7, 1.0, 0.5]),
        ("Arcane Surge", true, [0.0, surge, first(&[(m >= 70.0, 0.9), (m >= 50.0, 0.5)], 0.0), timing]),
        ("Touch of the Magi", true, [0.0, first(&[(full, 0.8), (c == 3.0, 0.5)], 0.0), 0.5, first(&[(full, 0.7)], 0.3)]),
        ("Presence of Mind", true, [0.0, first(&[(!full, 0.5)], 0.2), 0.5, 0.5]),
        ("Arcane Orb", e >= 3.0, [0.0, first(&[(!full, 0.8)], 0.5), 0.5, 0.5]),
        ("Arcane Explosion", e >= 3.0, [0.0, first(&[(e >= 5.0, 0.6)], 0.4), 0.5, 0.5]),
        ("Ice Block", h < 50.0, [first(&[(h < 20.0, 1.0), (h < 40.0, 0.6)], 0.0), 0.0, 0.5, 0.5]),
        ("Mirror Image", h < 50.0, [first(&[(h < 40.0, 0.8 * hurt)], 0.0), 0.0, 0.5, 0.5]),
        ("Shifting Power", h < 50.0, [0.5 * hurt, 0.0, 0.5, 0.5]),
        ("Evocation", m < 30.0, [first(&[(h > 70.0, 0.3)], 0.0), 0.0, first(&[(m < 20.0, 1.0)], 0.7), 0.5]),
    ];
    rows.into_iter().filter(|row| row.1).map(|(action, _, values)| (action, values)).collect()
}

fn naive_score(context: Context, values: [f64; 4], amplify: bool) -> f64 {
    const RANGED: [f64; 4] = [200.0, 150.0 * 1.5, 100.0, 80.0];
    const CONTEXTS: [[f64; 4]; 8] = [
        [1.3, 1.2, 0.9, 0.8],
        [1.1, 1.2, 1.0, 1.0],
        [1.0, 1.3, 1.0, 0.9],
        [1.1, 1.2, 1.1, 1.3],
        [1.0, 1.0, 1.2, 1.5],
        [1.2, 1.1, 1.4, 1.8],
        [1.4, 1.3, 0.8, 1.2],
        [1.1, 1.2, 0.9, 1.4],
    ];
    let raw = (0..4).map(|at| RANGED[at] * CONTEXTS[context.index()][at] * values[at]);
    raw.map(|x| if amplify { x * (1.0 + (1.0 + x / 100.0).ln()) } else { x }).sum()
}

fn without_tier(amplify: bool) -> Profile {
    let text = format!("version = 1\nextend = 'arcane_mage'\ntiers.emergency = 0\nscoring.amplify = {amplify}");
    Profile::from_toml(&text).unwrap()
}

fn explain(profile: &Profile, state: State) -> utility_ai::Explanation<'_> {
    let State { context, c, m, h, e, proc } = state;
    let inputs = [("charges", c), ("mana", m), ("health", h), ("enemies", e), ("clearcasting", proc.into())];
    let (mut mind, situation) = (profile.mind(1), situation(profile, &inputs.map(|(name, it)| (name, it as f32))));
    mind.agent.set_context(context);
    let explanation = profile.explain(&mind, &situation, 0).unwrap();
    assert_eq!(explanation.decision, profile.decide(&mind, &situation, 0).unwrap());
    explanation
}

#[test]
fn without_its_tier_it_scores_as_the_table_on_all_24000_states() {
    let states = grid();
    assert_eq!(states.len(), 24_000);
    for amplify in [false, true] {
        let profile = without_tier(amplify);
        for &state in &states {
            let (ranking, table) = (explain(&profile, state).ranking, table(state));
            assert_eq!(ranking.len(), table.len(), "{state:?}");
            assert!(ranking.is_sorted_by(|one, next| one.score >= next.score));
            for (action, values) in table {
                let score = ranking.iter().find(|scored| scored.breakdown.action == action).unwrap().score;
                let expected = naive_score(state.context, values, amplify);
                assert!(
                    (f64::from(score) - expected).abs() <= 0.001,
                    "{action}: {score}, not {expected}, in {state:?}"
                );
            }
        }
    }
}

#[test]
fn near_death_it_blocks_in_2906_states_when_amplified_and_in_all_4800_as_shipped() {
    let dying: Vec<_> = grid().into_iter().filter(|state| state.h < 20.0).collect();
    let blocks = |profile: &Profile| {
        dying.iter().filter(|&&state| name(profile, explain(profile, state).decision) == "Ice Block").count()
    };
    assert_eq!(dying.len(), 4800);
    assert_eq!(blocks(&without_tier(true)), 2906);
    assert_eq!(blocks(&Profile::shipped("arcane_mage").unwrap()), 4800);
}

#[test]
fn every_action_of_every_shipped_profile_can_win() {
    for shipped in Profile::shipped_names() {
        let profile = Profile::shipped(shipped).unwrap();
        let never: Vec<_> = profile.never_winning().into_iter().map(|action| profile.action_name(action)).collect();
        assert_eq!(never, [], "{shipped}");
    }
}

//! `enable` and the rollout.

use utility_ai::{Agent, Settings};

use crate::support::{best, identity};

fn at(percent: u8) -> Settings {
    let mut settings = Settings::default();
    settings.rollout_percent = percent;
    settings
}

#[test]
fn with_scoring_off_the_order_offered_decides() {
    let (mut matrix, agent) = identity();
    let actions = [[0.0], [0.2], [0.9]];
    assert_eq!(best(&matrix, &agent, &actions), Some(2));
    matrix.settings_mut().enable = false;
    assert_eq!(best(&matrix, &agent, &actions), Some(0));
    assert_eq!(best(&matrix, &agent, &actions[..0]), None);
    let scorer = matrix.scorer(&agent).unwrap();
    assert_eq!(scorer.best_among(&actions, |action| action > 0).unwrap().unwrap().action, 1);
    assert!(scorer.top(&actions, 2).unwrap().map(|choice| choice.action).eq([0, 1]));
}

#[test]
fn the_share_is_fair_even_for_ids_in_a_pattern() {
    for stride in [1, 100, 1 << 32] {
        let share = |percent| (0..20_000).filter(|id| at(percent).is_enabled_for(id * stride)).count();
        assert_eq!([share(0), share(100), share(255)], [0, 20_000, 20_000]);
        for percent in [1, 10, 50, 90] {
            // Four standard deviations at the widest.
            assert!(share(percent).abs_diff(200 * usize::from(percent)) < 283, "{percent}% at stride {stride}");
        }
    }
}

#[test]
fn an_id_joins_at_a_fixed_percentage_and_stays() {
    // The first output of SplitMix64 for the seeds 0 and 1234567, modulo 100.
    for (id, output) in [(0, 0xE220_A839_7B1D_CDAF_u64), (1_234_567, 6_457_827_717_110_365_317)] {
        let (mut matrix, kind) = identity();
        let agent = Agent::new(id, kind.role(), kind.context());
        for percent in 0..=100 {
            *matrix.settings_mut() = at(percent);
            let scores = u64::from(percent) > output % 100;
            assert_eq!(best(&matrix, &agent, &[[0.1], [0.9]]), Some(usize::from(scores)), "id {id} at {percent}%");
        }
    }
}

//! The yardsticks.

use holdem_bots::{Action, Bot, Range};

use super::support::{assert_near, hand, mix_of, view};

#[test]
fn the_fixed_baselines_do_as_they_are_named() {
    for (bot, script, hole, expected) in [
        ("always_fold", "", "AsAd", Action::Fold),
        ("always_fold", "c", "AsAd", Action::Check),
        ("always_call", "r10000", "7c2d", Action::Call),
        ("always_call", "c", "AsAd", Action::Check),
        ("always_raise", "", "7c2d", Action::RaiseTo(300)),
        ("always_raise", "r300 c Kc7d2h", "9s4s", Action::RaiseTo(600)),
        ("always_raise", "r10000", "7c2d", Action::Call),
        ("tight_passive", "", "AsAd", Action::Call),
        ("tight_passive", "", "Qs7d", Action::Fold),
        ("tight_passive", "c x Kc7d2h", "KsKd", Action::Check),
        ("tight_passive", "c x Kc7d2h r9900", "As2s", Action::Call),
        ("tight_passive", "c x Kc7d2h r100", "AsQs", Action::Fold),
        ("tight_passive", "c x KcKd2h r100", "AsQs", Action::Fold),
        ("tight_passive", "c x KcJdTh r100", "AsQs", Action::Call),
    ] {
        assert_eq!(mix_of(bot, &hand(2, script), hole), expected.into(), "{bot} with {hole} after {script}");
    }
}

#[test]
fn tight_passive_plays_about_the_top_fifteen_percent() {
    let mut bot = Bot::shipped("tight_passive", 1).unwrap();
    let mixes = bot.range_probabilities(&view(&hand(6, ""), "AsAd"), &Range::random());
    assert_near(mixes.iter().map(|(_, mix)| mix.chance(Action::Call)).sum::<f64>() / 1326.0, 0.15, 0.01);
    assert!(!bot.uses_observer());
}

#[test]
fn random_draws_evenly_and_never_folds_for_nothing() {
    const DRAWS: usize = 20_000;
    let (mut bot, raised) = (Bot::shipped("random", 1).unwrap(), hand(2, "r300"));
    let stated = mix_of("random", &raised, "7c2d");
    let drawn: Vec<Action> = (0..DRAWS).map(|_| bot.decide(&view(&raised, "7c2d")).action).collect();
    for (action, chance) in stated.iter() {
        assert_near(drawn.iter().filter(|&&it| it == action).count() as f64 / DRAWS as f64, chance, 0.012);
    }
    assert_near(stated.chance(Action::Fold), 1.0 / 3.0, 1e-12);
    assert_near(stated.raise_chance(), 1.0 / 3.0, 1e-12);
    assert_near(mix_of("random", &hand(2, "c"), "7c2d").chance(Action::Check), 0.5, 1e-12);
}

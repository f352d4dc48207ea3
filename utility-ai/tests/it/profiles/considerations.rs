//! Curves, cases, conditions, products and tiers, against values worked by hand.

use proptest::prelude::*;
use utility_ai::Profile;

use super::{pick, profile, situation};
use crate::support::{assert_near, logged, seeded};

/// The value of `consideration` over `x`, an input from 0 to 100.
fn value(consideration: &str, x: f32) -> f32 {
    let profile = profile(&format!("inputs.x.max = 100\nparameters.half = 0.5\n[actions.A]\nV = {consideration}"));
    profile.explain(&profile.mind(1), &situation(&profile, &[("x", x)]), 0).unwrap().ranking[0].score
}

#[test]
fn each_curve_has_its_formula() {
    let cases: [(&str, &[(f32, f32)]); 13] = [
        ("from = 20, to = 60", &[(0.0, 0.0), (30.0, 0.25), (90.0, 1.0)]),
        ("from = 100, to = 0, low = 0.2, high = 0.6", &[(100.0, 0.2), (25.0, 0.5)]),
        ("low = 1, high = 0", &[(25.0, 0.75)]),
        ("curve = 'polynomial'", &[(50.0, 0.25)]),
        ("curve = 'polynomial', exponent = 'half'", &[(25.0, 0.5), (0.0, 0.0)]),
        ("curve = 'logistic'", &[(50.0, 0.5), (60.0, 0.731_059)]),
        ("curve = 'logistic', from = 100, to = 0, midpoint = 30, steepness = 20", &[(30.0, 0.5), (20.0, 0.880_797)]),
        ("curve = 'logit'", &[(0.0, 0.0), (73.105_86, 0.6), (100.0, 1.0)]),
        ("curve = 'normal', midpoint = 40, width = 10", &[(40.0, 1.0), (30.0, 0.606_531), (60.0, 0.135_335)]),
        ("curve = 'sine'", &[(0.0, 0.0), (25.0, 0.146_447), (100.0, 1.0)]),
        ("curve = 'sine', cycles = 2", &[(25.0, 1.0), (50.0, 0.0)]),
        ("curve = 'step', at = 30", &[(29.9, 0.0), (30.0, 1.0)]),
        (
            "curve = 'piecewise', points = [[10, 0.2], [20, 1], [60, 0]]",
            &[(0.0, 0.2), (15.0, 0.6), (50.0, 0.25), (99.0, 0.0)],
        ),
    ];
    for (curve, points) in cases {
        for &(x, expected) in points {
            let actual = value(&format!("{{ input = 'x', {curve} }}"), x);
            assert!((actual - expected).abs() < 1e-5, "{curve} at {x} is {actual}");
        }
    }
}

#[test]
fn the_first_case_that_holds_gives_the_value() {
    let cases = "{ cases = [['x < 20', 1], ['x < 50', 'x'], ['x < 10', 0.9]], else = 'half' }";
    assert_eq!([5.0, 25.0, 70.0].map(|x| value(cases, x)), [1.0, 0.25, 0.5]);
    assert_eq!(value("{ cases = [['x < 20', 1]] }", 70.0), 0.0);
}

#[test]
fn considerations_are_compensated_then_multiplied_and_a_zero_vetoes() {
    // With three, each gains s * (1 - s) * 2/3.
    assert_near(value("[0.5, 'x', 1]", 80.0), (0.5 + 0.25 * 2.0 / 3.0) * (0.8 + 0.16 * 2.0 / 3.0));
    assert_near(value("[0.5, 'x']\ncompensate = false", 80.0), 0.4);
    assert_eq!(value("['x']", 50.0), 0.5);
    assert_eq!(value("[1, 'x', 1]", 0.0), 0.0);
    assert_near(value("0.8\noverall = 'x'", 25.0), 0.2);
    assert_eq!(value("0.8\noverall = ['x', 1]", 0.0), 0.0);
}

#[test]
fn a_tier_cannot_be_outvoted_but_needs_a_score() {
    let profile = profile(
        "tiers = { emergency = 1, idle = -1 }
         inputs = { fear = {}, work = {}, alarm = false }
         actions.Idle = { tier = 'idle', V = 1 }
         actions.Work.V = 'work'
         actions.Flee = { tier = 'emergency', tier_when = 'alarm', V = 'fear' }",
    );
    assert_eq!(pick(&profile, &[]), "Idle");
    assert_eq!(pick(&profile, &[("work", 1.0), ("fear", 0.1)]), "Work");
    assert_eq!(pick(&profile, &[("work", 1.0), ("fear", 0.1), ("alarm", 1.0)]), "Flee");
    assert_eq!(pick(&profile, &[("work", 0.1), ("alarm", 1.0)]), "Work");
}

#[test]
fn with_scoring_off_the_first_action_on_offer_is_taken() {
    let profile =
        profile("scoring.enable = false\ninputs.a = false\nactions = { A = { when = 'a' }, B = {}, C.V = 1 }");
    assert_eq!([pick(&profile, &[]), pick(&profile, &[("a", 1.0)])], ["B", "A"]);
}

#[test]
fn encounters_phases_and_personality_multiply_the_weights() {
    let profile = Profile::shipped("villager").unwrap();
    let (matrix, mut mind) = (profile.matrix(), profile.mind(1));
    let farming = |mind: &_| {
        let ranking = profile.explain(mind, &situation(&profile, &[]), 0).unwrap().ranking;
        let farm = ranking.iter().find(|scored| scored.breakdown.action == "Farm").unwrap();
        assert_eq!(farm.score, farm.breakdown.total);
        farm.score
    };
    let plain = farming(&mind);
    assert_near(plain, 70.0 * 1.3 * (0.6 + 0.6 * 0.4 / 2.0));
    mind.agent.set_encounter(matrix.encounter("Harvest").ok());
    mind.set_personality(matrix.category("Work").unwrap(), 2.0).unwrap();
    assert_near(farming(&mind), plain * 3.0);
    mind.agent.set_encounter(matrix.phase("Harvest", "Feast").ok());
    assert_eq!(farming(&mind), 0.0);
    assert!(mind.set_personality(matrix.category("Work").unwrap(), f32::NAN).is_err());
}

#[test]
fn a_logged_decision_names_its_actions() {
    let profile = profile("scoring = { log_scoring = true, log_top_actions = 1 }\nactions = { A.V = 0.25, B.V = 0.5 }");
    let expected = [
        r#"decision agent=1 role="Default" context="Default" by_score=true action="B""#,
        r#"candidate agent=1 rank=1 action="B" score=0.5 terms=V: 0.50 (weight 1.00 x value 0.50)"#,
    ];
    assert_eq!(logged(|| assert_eq!(pick(&profile, &[]), "B")), expected);
}

#[test]
fn only_actions_that_never_win_are_listed() {
    let profile = profile(
        "inputs = { x.max = 100, n = { max = 9, whole = true } }
         [actions]
         Plain.V = 0.5
         Outscored.V = { input = 'x', high = 0.4 }
         Tied.V = 0.5
         Contradictory = { when = 'x < 10 and x > 20', V = 1 }
         Fractional = { when = 'n > 1 and n < 2', V = 1 }
         Narrow = { when = 'x > 61.5 and x < 61.6 and n == 7', V = 1 }
         Burst = { cooldown = 5, V = 0.9 }
         Filler = { fallback = true, V = 0.1 }",
    );
    let never: Vec<_> =
        profile.never_winning().into_iter().map(|action| profile.action_name(action).unwrap()).collect();
    assert_eq!(never, ["Outscored", "Tied", "Contradictory", "Fractional"]);
}

/// A condition's text, and whether it holds at `a = 1`, `b = 2`, `off = 0` by night.
fn condition() -> impl Strategy<Value = (String, bool)> {
    let leaves = [
        ("a", true),
        ("off", false),
        ("a < b", true),
        ("b<=1", false),
        ("a == 1", true),
        ("a != 1", false),
        ("2 >= b", true),
        ("1 > b", false),
        ("-0.5 < off", true),
        ("off = false", true),
        ("b > limit", true),
        ("context == Day", false),
        ("context != day", true),
        ("context in (Day, Night)", true),
        ("context not in (Night)", false),
    ];
    let leaf = prop::sample::select(leaves.to_vec()).prop_map(|(text, holds)| (text.to_owned(), holds));
    leaf.prop_recursive(3, 24, 3, |inner| {
        let three = || (inner.clone(), inner.clone(), inner.clone());
        prop_oneof![
            inner.clone().prop_map(|it| (format!("not ({})", it.0), !it.1)),
            three().prop_map(|(x, y, z)| (format!("({}) and ({}) OR ({})", x.0, y.0, z.0), x.1 && y.1 || z.1)),
            three().prop_map(|(x, y, z)| (format!("({}) or ({}) and not ({})", x.0, y.0, z.0), x.1 || y.1 && !z.1)),
            three().prop_map(|(x, y, z)| (format!("({}) and (({}) or ({}))", x.0, y.0, z.0), x.1 && (y.1 || z.1))),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn conditions_follow_the_usual_precedence_as_gates_and_as_cases((text, holds) in condition()) {
        let profile = profile(&format!(
            "contexts = {{ Day = {{}}, Night = {{}} }}
             context = 'Night'
             parameters.limit = 1.5
             inputs = {{ a = true, b = {{ max = 5, default = 2 }}, off = false }}
             actions.Gate = {{ when = '{text}', V = 0.5 }}
             actions.Case.V = [1, {{ cases = [['{text}', 1]] }}]"
        ));
        let ranking = profile.explain(&profile.mind(1), &situation(&profile, &[]), 0).unwrap().ranking;
        let scores: Vec<_> = ranking.iter().map(|scored| scored.score).collect();
        prop_assert_eq!(scores, if holds { vec![1.0, 0.5] } else { vec![0.0] });
    }
}

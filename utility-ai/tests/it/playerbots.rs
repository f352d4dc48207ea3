//! Reading a `playerbots.conf`.

use utility_ai::{Agent, Category, Matrix, mmo};

use crate::support::{MAGE, best, everyone, logged};

/// A matrix from these lines, each put under the prefix.
fn conf(lines: &[&str]) -> Matrix {
    let lines: Vec<_> = lines.iter().map(|line| format!("Playerbot.AI.Weighting.{line}")).collect();
    Matrix::from_playerbots_conf(&lines.join("\n")).unwrap()
}

/// Asserts that setting `key` to 0 makes exactly the `affected` agents give up an action that is all `category`, and
/// leaves every other choice alone.
fn assert_steers(key: &str, category: Category, affected: impl Fn(&Agent) -> bool) {
    let (before, after) = (conf(&["Enable = 1"]), conf(&["Enable = 1", &format!("{key} = 0")]));
    for agent in everyone(&before) {
        for (probed, _) in before.categories() {
            let mut specialist = [0.0; 6];
            specialist[probed.index()] = 1.0;
            let actions = [[0.001; 6], specialist];
            assert_eq!(best(&before, &agent, &actions), Some(1));
            let gives_up = probed == category && affected(&agent);
            assert_eq!(best(&after, &agent, &actions), Some(usize::from(!gives_up)), "{key}, {agent:?}");
        }
    }
}

#[test]
fn each_of_the_75_keys_changes_behaviour() {
    let matrix = Matrix::mmo();
    let mut keys = 0;
    let mut steers = |key: String, category, affected: &dyn Fn(&Agent) -> bool| {
        assert_steers(&key, category, affected);
        keys += 1;
    };
    for (category, name) in matrix.categories() {
        steers(format!("{name}Weight"), category, &|_| true);
        steers(format!("Tank.{name}Multiplier"), category, &|agent| agent.role() == mmo::TANK);
        steers(format!("Healer.{name}Multiplier"), category, &|agent| agent.role() == mmo::HEALER);
        let is_dps = |agent: &Agent| [mmo::MELEE_DPS, mmo::RANGED_DPS].contains(&agent.role());
        steers(format!("DPS.{name}Multiplier"), category, &is_dps);
        for (context, place) in matrix.contexts() {
            steers(format!("Context.{place}.{name}Modifier"), category, &|agent| agent.context() == context);
        }
    }

    // What the mage picks, and how many events that logs.
    let behaviour = |lines: &[&str]| {
        let mut choice = None;
        let events = logged(|| choice = best(&conf(lines), &MAGE, &[[0.1; 6], [0.4; 6], [0.3; 6], [0.2; 6]]));
        (choice, events.len())
    };
    assert_eq!(behaviour(&["DamageWeight = 150"]), (Some(0), 0));
    let switches = ["Enable = 1", "LogScoring = 1", "LogTopActions = 1"];
    for (last, expected) in [(Some(1), 0), (Some(1), 4), (Some(1), 2)].into_iter().enumerate() {
        assert_eq!(behaviour(&switches[..=last]), expected, "{}", switches[last]);
        keys += 1;
    }
    assert_eq!(keys, 75);
}

#[test]
fn two_more_keys_reach_the_settings_that_playerbot_lacks() {
    let settings = *conf(&["Amplify = on", "RolloutPercent = 25"]).settings();
    assert_eq!((settings.amplify, settings.rollout_percent), (true, 25));
}

#[test]
fn values_are_read_as_people_write_them() {
    for value in
        ["175", "175.0", "+175", "\"175\"", "175 # was 150", "175#", "175 ; note", "175 points", "175 // 2", "1.75e2"]
    {
        assert_eq!(conf(&[&format!("damageweight\t=  {value} ")]).base_weight(mmo::DAMAGE), Ok(175.0), "{value}");
    }
    for (value, expected) in [("TRUE", true), ("Yes", true), ("on", true), ("1 # remark", true), ("Off", false)] {
        assert_eq!(conf(&[&format!("Enable = {value}")]).settings().enable, expected, "{value}");
    }
    assert_eq!(conf(&["DamageWeight = 1", "DamageWeight = 2"]).base_weight(mmo::DAMAGE), Ok(2.0));
}

#[test]
fn other_keys_and_comments_are_passed_over() {
    let text = "[worldserver]\r\nPlayerbot\r\nPlayerbot.MaxBots = lots\r\n# Playerbot.AI.Weighting.Nonsense\r\n\r\n  \
                Playerbot.AI.Weighting.Enable = 1\r\nPlayerbot.AI.WeightingSystem = 2";
    assert_eq!(Matrix::from_reader(text.as_bytes()).unwrap(), Matrix::mmo());
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_cause() {
    let cases = [
        ("Weighting.DamgeWeight = 1", "the nearest is `Playerbot.AI.Weighting.DamageWeight`"),
        ("Weighting.Tank.DamageModifier = 1", "the nearest is `Playerbot.AI.Weighting.Tank.DamageMultiplier`"),
        ("Weighting.DamageWeight = high", "must be a number such as 1.5, but it is `high`"),
        ("Weighting.DamageWeight = 1,5", "but it is `1,5`"),
        ("Weighting.DamageWeight = 1 000", "but it is `1 000`"),
        ("Weighting.DamageWeight = 3 / 2", "but it is `3 / 2`"),
        ("Weighting.DamageWeight = 2 x 100", "but it is `2 x 100`"),
        ("Weighting.DamageWeight = 2 k", "but it is `2 k`"),
        ("Weighting.DamageWeight =", "but it is ``"),
        ("Weighting.DamageWeight = -5", "a base weight must be from 0 to 1000000, but this one is -5"),
        ("Weighting.DPS.DamageMultiplier = nan", "but this one is NaN"),
        ("Weighting.Enable = maybe", "must be 1, true, yes, on, 0, false, no or off"),
        ("Weighting.LogTopActions = -1", "must be a whole number from 0 to 65535"),
        ("Weighting.RolloutPercent = 101", "must be a whole number from 0 to 100"),
        ("Weighting.Damage", "has no `=` and no value"),
        ("Weig", "has no `=` and no value"),
    ];
    for (line, expected) in cases {
        let error = Matrix::from_playerbots_conf(&format!("# Settings\n\nPlayerbot.AI.{line}")).unwrap_err();
        assert_eq!(error.line(), Some(3), "{error}");
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_file_with_none_of_our_keys_is_refused() {
    for text in ["", "Playerbot.Enable = 1"] {
        let error = Matrix::from_playerbots_conf(text).unwrap_err();
        assert_eq!(error.to_string(), "no key begins with `Playerbot.AI.Weighting.`");
    }
}

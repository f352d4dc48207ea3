//! Reading a sweep's plan.

use holdem_bots::{BotConfig, ConfigError, Registry, SweepPlan};

const START: &str = "bot = 'cash_nl_g48_live'\nopponents = ['always_call']\n";

fn read(rest: &str) -> Result<SweepPlan, ConfigError> {
    SweepPlan::from_bytes(format!("{START}{rest}").as_bytes(), BotConfig::shipped)
}

fn tried(plan: &SweepPlan, key: &str) -> Vec<f64> {
    (1..plan.candidate_count()).map(|number| plan.config_of(number).unwrap().get(key).unwrap()).collect()
}

#[test]
fn a_grid_tries_each_combination_once() {
    let plan =
        read("[keys]\nsizing_base = { from = 0.6, to = 0.4, steps = 3 }\nmc_samples = [9000, 9000, 12000]").unwrap();
    assert_eq!(tried(&plan, "sizing_base"), [0.4, 0.4, 0.5, 0.5, 0.6, 0.6]);
    assert_eq!(tried(&plan, "mc_samples"), [9e3, 12e3, 9e3, 12e3, 9e3, 12e3]);
    assert_eq!(plan.config_of(0), BotConfig::shipped("cash_nl_g48_live").ok());
    assert_eq!(plan.config_of(7), None);
    // The bot as it stands is not tried twice.
    assert_eq!(tried(&read("keys.sizing_base = [0.33, 1]").unwrap(), "sizing_base"), [1.0]);
}

#[test]
fn a_random_search_fills_its_spans_by_its_seed() {
    let plan = |seed| {
        let keys = "keys.call_base = { from = 0.3, to = 0.5 }\nkeys.trust_from_hands = { from = 1, to = 3 }";
        read(&format!("search = 'random'\ncandidates = 60\nseed = {seed}\n{keys}")).unwrap()
    };
    let (bases, hands) = (tried(&plan(1), "call_base"), tried(&plan(1), "trust_from_hands"));
    assert!(bases.iter().all(|base| (0.3..=0.5).contains(base) && base.to_string().len() <= 6));
    assert!(bases.iter().any(|&base| base < 0.32) && bases.iter().any(|&base| base > 0.48));
    assert!([1.0, 2.0, 3.0].iter().all(|value| hands.contains(value)));
    assert_eq!(bases, tried(&plan(1), "call_base"));
    assert_ne!(bases, tried(&plan(2), "call_base"));
}

#[test]
fn a_key_can_be_varied_in_one_type_of_strategy() {
    let plan = read("keys.g48_formula_postflop.call_base = 0.5").unwrap();
    assert_eq!(plan.keys().collect::<Vec<_>>(), ["g48_formula_postflop.call_base"]);
    assert_eq!(tried(&plan, "call_base"), [0.5]);
    assert!(
        read("keys.g47_equity_preflop.call_base = 0.5").unwrap_err().to_string().contains("unknown key `call_base`")
    );
}

#[test]
fn a_bad_plan_names_its_line_and_its_fault() {
    let grid = "{ from = 0.1, to = 0.9, steps = 1000 }";
    for (rest, expected) in [
        ("hand = 5", "line 3: unknown key `hand`; the nearest is `hands`"),
        ("[keys]\nsizing_bse = [1]", "line 4: unknown key `sizing_bse`; the nearest is `sizing_base`"),
        ("[keys]\ncall_base = [\n0.4,\n7]", "line 6: `call_base` must be a number from"),
        ("keys.call_base = []", "line 3: a value to try is missing"),
        ("keys.call_base = { from = 0.1 }", "line 3: `to` is missing"),
        ("keys.call_base = { from = 0.1, to = 0.2, step = 3 }", "line 3: unknown key `step`; the nearest is `steps`"),
        ("search = 'rando'", "line 3: unknown search `rando`; the nearest is `random`"),
        ("candidates = 5\nkeys.call_base = 0.4", "line 3: `candidates` is for `search = \"random\"`"),
        ("seats = 3", "2 bots cannot share 3 seats evenly"),
        ("version = 2\nnovelty = 1", "line 3: the config is of version 2"),
        ("", "a `[keys]` table with a key to vary is missing"),
        (&format!("keys.call_base = {grid}\nkeys.sizing_base = {grid}"), "a config may have at most 10000 candidates"),
    ] {
        let error = read(rest).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn bots_are_found_beside_the_plan_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let plan = folder.path().join("plan.toml");
    let read = |text: &str| {
        std::fs::write(&plan, format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .unwrap();
        SweepPlan::from_file(&plan, &Registry::new())
    };
    std::fs::write(folder.path().join("mine.toml"), "[[strategies]]\ntype = 'g47_equity_preflop'").unwrap();
    let found = read("Bot = 'mine.toml'\r\nOPPONENTS = 'Random'\r\n[Keys]\r\nRaise_Base_BB = 2\r\n").unwrap();
    assert_eq!(found.config_of(1).unwrap().name(), "mine");
    let error = read("bot = 'mine.toml'\nopponents = ['randm']").unwrap_err().to_string();
    assert!(error.ends_with("plan.toml: line 2: unknown bot `randm`; the nearest is `random`"), "{error}");
    assert!(read("bot = 'gone.toml'").unwrap_err().path().unwrap().ends_with("gone.toml"));
}

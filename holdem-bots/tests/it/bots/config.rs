//! Reading, changing and writing configs.

use std::path::Path;

use holdem_bots::{Bot, BotConfig, Range, RangeMix, Registry};

use super::support::{LIVE, hand, view};

const PREFLOP: &str = "[[strategies]]\ntype = 'g47_equity_preflop'\n";
const POSTFLOP: &str = "[[strategies]]\ntype = 'g48_formula_postflop'\n";

fn refusal(text: &str) -> String {
    text.parse::<BotConfig>().unwrap_err().to_string()
}

fn values(config: &BotConfig, key: &str) -> Vec<f64> {
    let all = config.strategies().into_iter().flat_map(|(_, settings)| settings.iter());
    all.filter(|entry| entry.0.name == key).map(|entry| entry.1).collect()
}

#[test]
fn the_shipped_bot_and_the_defaults_have_the_published_numbers() {
    let published = [
        ("raise_base_bb", 3.0),
        ("raise_strong_bb", 4.0),
        ("raise_strong_freq", 0.35),
        ("raise_speculative_bb", 2.0),
        ("raise_jitter", 0.0),
        ("sizing_base", 0.33),
        ("bet_base", 0.08),
        ("ppot_weight", 0.75),
        ("npot_weight", 0.10),
        ("mc_samples", 40_000.0),
        ("behind_penalty_weight", 0.15),
        ("narrow_board_hit_boost", 3.0),
        ("call_base", 0.42),
        ("call_bs_weight", 0.12),
    ];
    for config in [BotConfig::shipped(LIVE).unwrap(), format!("{PREFLOP}{POSTFLOP}").parse().unwrap()] {
        for (key, value) in published {
            assert_eq!(config.get(key), Some(value), "{key}");
        }
    }
}

#[test]
fn every_config_file_is_shipped_under_its_own_name() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("configs/bots");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), BotConfig::shipped_names().count());
    for path in paths {
        let config = BotConfig::load(&path, &Registry::new()).unwrap();
        assert_eq!(path.file_stem().unwrap(), config.name());
        assert_eq!(BotConfig::load(config.name(), &Registry::new()).unwrap(), config);
        assert_eq!(config.to_string().parse::<BotConfig>().unwrap(), config);
    }
}

#[test]
fn a_key_that_its_strategy_lacks_goes_to_those_that_do_not_set_it() {
    let text = format!(
        "{PREFLOP}{PREFLOP}config.raise_base_bb = 2.5\n{POSTFLOP}{POSTFLOP}\
         [strategies.config]\nraise_base_bb = 5\nsizing_base = 0.7\nhalf_life = 50"
    );
    let config: BotConfig = text.parse().unwrap();
    assert_eq!(values(&config, "raise_base_bb"), [5.0, 2.5]);
    assert_eq!(values(&config, "sizing_base"), [0.33, 0.7]);
    assert_eq!(config.get("half_life"), Some(50.0));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let with = |line: &str| format!("{PREFLOP}{POSTFLOP}[strategies.config]\n{line}");
    let twice = format!("{PREFLOP}{POSTFLOP}config.raise_base_bb = 4\n{POSTFLOP}config.raise_base_bb = 5");
    for (text, expected) in [
        (with("sizing_bse = 1"), "line 6: unknown key `sizing_bse`; the nearest is `sizing_base`"),
        (with("raise_base = 3"), "line 6: unknown key `raise_base`; the nearest is `raise_base_bb`"),
        (with("weight = 3"), "line 6: unknown key `weight`; the nearest is `strategies.weight`"),
        (with("call_base = 1.5"), "line 6: `call_base` must be a number from 0 to 1, not 1.5"),
        (with("call_base = nan"), "line 6: `call_base` must be a number from 0 to 1, not nan"),
        (with("call_base = '0.4'"), "line 6: `call_base` must be a number from 0 to 1, not the text '0.4'"),
        (with("raise_base_bb = 1"), "line 6: `raise_base_bb` must be a number from 2 to 20, not 1"),
        (with("mc_samples = 9.5"), "line 6: `mc_samples` must be a whole number from 1 to"),
        (with("call_base = 0.4\nCall_Base = 0.5"), "line 7: `call_base` is also set on line 6"),
        (with("call_base = "), "line 6: this is not valid TOML"),
        (twice, "line 8: `raise_base_bb` is also set on line 5"),
        (format!("{PREFLOP}config.call_base = 0.4"), "line 3: `call_base` is a key of `g48_formula_postflop`, and"),
        (
            format!("{POSTFLOP}bet_base = 1"),
            "line 3: unknown key `bet_base`; the nearest is `strategies.config.bet_base`",
        ),
        (format!("{PREFLOP}weight = -1"), "line 3: `weight` must be a number from 0 to"),
        (format!("version = 2\nnovelty = 1\n{PREFLOP}"), "line 1: the config is of version 2, and this library reads"),
        (
            format!("[bot]\nvoting_mode = 'first'\n{PREFLOP}"),
            "line 2: unknown voting mode `first`; the nearest is `first_",
        ),
        (format!("[bott]\n{PREFLOP}"), "line 1: unknown key `bott`; the nearest is `bot`"),
        (PREFLOP.replace("47", "74"), "line 2: unknown strategy type `g74_equity_preflop`; the nearest is `g47_"),
        (format!("{PREFLOP}\n[[strategies]]\nweight = 1"), "line 4: the strategy's `type` is missing"),
        ("[strategies]\ntype = 'group'".to_owned(), "line 1: `strategies` must be a list of tables"),
        (String::new(), "line 1: a list of `[[strategies]]` is missing"),
        (PREFLOP.repeat(257), "line 513: a config may have at most 256 strategies"),
        (
            format!("strategies = [{}{}]", "{ strategies = [".repeat(16), "] }".repeat(16)),
            "line 1: a config may have at most 16",
        ),
        ("#".repeat(2 << 20), "a config may have at most 1048576 bytes"),
    ] {
        let refusal = refusal(&text);
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_pasted_no_break_space_is_named() {
    let refusal = refusal(&format!("{PREFLOP}weight =\u{a0}2"));
    assert!(refusal.starts_with("line 3: ") && refusal.ends_with("a no-break space)"), "{refusal}");
}

#[test]
fn a_blank_name_is_no_name() {
    assert_eq!(format!("[bot]\nname = ' '\n{PREFLOP}").parse::<BotConfig>().unwrap().name(), "unnamed");
}

#[test]
fn a_missing_bot_or_file_is_named() {
    let load = |name| BotConfig::load(name, &Registry::new()).unwrap_err().to_string();
    assert_eq!(load("cash_g48_live"), "unknown bot `cash_g48_live`; the nearest is `cash_nl_g48_live`");
    assert!(load("absent.toml").starts_with("absent.toml: cannot be read"));
    assert!(BotConfig::shipped("configs/bots/cash_nl_g48_live.toml").is_err());
}

#[test]
fn files_are_read_as_people_save_them() {
    let text = format!("[bot]\nname = 'Zoë'\nvoting_mode = 'random'\n{POSTFLOP}config.call_base = 0.5\n");
    let expected: BotConfig = text.parse().unwrap();
    let marked = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    let shouted = text.to_uppercase().replace("ZOË", "Zoë");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [marked.clone().into_bytes(), shouted.into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(BotConfig::from_bytes(&bytes, &Registry::new()).unwrap(), expected);
    }
    let latin = BotConfig::from_bytes(b"[bot]\nname = 'Zo\xeb'", &Registry::new()).unwrap_err();
    assert!(latin.to_string().starts_with("line 2: this is not text in UTF-8"));
}

#[test]
fn no_cut_of_a_config_panics() {
    let text = include_bytes!("../../../configs/bots/cash_nl_g48_live.toml");
    let refused = (0..text.len()).filter(|&end| BotConfig::from_bytes(&text[..end], &Registry::new()).is_err()).count();
    assert!(refused > text.len() / 2);
}

#[test]
fn a_sweep_can_set_every_key_to_its_bounds_and_no_further() {
    let mut config: BotConfig = format!("{PREFLOP}{POSTFLOP}{POSTFLOP}").parse().unwrap();
    for key in config.keys() {
        assert!(key.meaning.ends_with('.'), "{}", key.name);
        config.set(key.name, key.max).unwrap();
        assert!(config.set(key.name, key.max + 1.0).is_err() && config.set(key.name, key.min - 1.0).is_err());
        assert_eq!(config.get(key.name), Some(key.max));
    }
    config.set_in(2, "call_base", 0.5).unwrap();
    assert_eq!(values(&config, "call_base"), [1.0, 0.5]);
    assert!(config.set_in(0, "call_base", 0.5).is_err() && config.set_in(3, "call_base", 0.5).is_err());
}

/// Everything that the bot says in a few spots.
fn behaviour(text: &str) -> (RangeMix, Vec<String>) {
    let mut bot = Bot::new(&text.parse().unwrap(), 1);
    let grid = bot.range_probabilities(&view(&hand(2, ""), "AsAd"), &Range::random());
    let spots = [(2, "r300 c Kc7d2h x", "KhQh"), (2, "r300 c Kc7d2h r300", "8h7h"), (3, "r300 c c Kc7d2h x x", "8h7h")];
    let decide = |(seats, script, hole)| format!("{:?}", bot.decide(&view(&hand(seats, script), hole)));
    (grid, spots.map(decide).to_vec())
}

/// Changes each number of a config whose one table comes last, and returns how many there were.
fn assert_each_key_takes_effect(text: &str) -> usize {
    let (_, table) = text.split_once("[strategies.config]").unwrap();
    let lines: Vec<_> = table.lines().filter_map(|line| Some((line, line.split_once(" = ")?))).collect();
    for &(line, (key, value)) in &lines {
        let changed = text.replace(line, &format!("{key} = {}", 2.0 * value.parse::<f64>().unwrap()));
        assert!(behaviour(&changed) != behaviour(text), "{key} changes nothing");
    }
    lines.len()
}

#[test]
fn keys_in_one_last_table_take_effect_before_and_after_the_flop() {
    let table = "raise_strong_freq = 0.2\nraise_base_bb = 2.5\nnarrow_board_hit_boost = 2\nbet_base = 2\n\
                 behind_penalty_weight = 0.2\nsizing_strength = 2.5\nmc_samples = 20000";
    assert_eq!(assert_each_key_takes_effect(&format!("{PREFLOP}{POSTFLOP}[strategies.config]\n{table}")), 7);
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn a_users_own_file_loads_unchanged_and_each_key_takes_effect() {
    let path = Path::new(&std::env::var("REFERENCE_DATA").unwrap()).join("holdem/g48-as-users-write-it.toml");
    let config = BotConfig::load(&path, &Registry::new()).unwrap();
    assert_eq!(config.name(), LIVE);
    assert_eq!(config.strategies(), BotConfig::shipped(LIVE).unwrap().strategies());
    assert_eq!(assert_each_key_takes_effect(&std::fs::read_to_string(path).unwrap()), 6);
}

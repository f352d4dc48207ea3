use gomoku_engine::{Game, Settings, Weights};

use crate::{played, position, random_positions};

fn set_up_game() -> Game {
    let mut game = position("3,3", "4,4 5,5", [1, 2]);
    game.play_moves("6,6 0,18").unwrap();
    game
}

#[test]
fn version_one_of_the_game_file_is_fixed() {
    let text = r#"version = 1
rules = "ninuki"
size = 19
setup = { black = ["3,3"], white = ["4,4", "5,5"], to_move = "black", captures = { black = 1, white = 2 } }
actions = ["6,6", "0,18"]
"#;
    assert_eq!(set_up_game().to_toml(), text);
    assert_eq!(Game::from_toml(text).unwrap().captures().black, 2);
}

#[test]
fn a_game_survives_toml_and_any_other_serde_format() {
    for game in random_positions(11, 1).into_iter().chain([set_up_game(), Game::default()]) {
        assert_eq!(Game::from_toml(&game.to_toml()).unwrap(), game);
        assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let game = set_up_game().to_toml();
    assert!((0..game.trim_end().len()).all(|end| Game::from_toml(&game[..end]).is_err()));
    let weights = Weights::CLASSIC_TOML;
    assert!((0..weights.trim_end().len()).all(|end| Weights::from_toml(&weights[..end]).is_err()));
}

#[test]
fn a_stored_game_is_checked_against_the_rules() {
    let error = Game::from_toml(&set_up_game().to_toml().replace("0,18", "3,3")).unwrap_err();
    assert_eq!(error.to_string(), "move 2 (white at 3,3) is illegal: the point is occupied");
}

#[test]
fn a_newer_version_is_refused_before_its_keys_are_judged() {
    let text = "version = 2\nnovelty = true";
    let errors = [
        Game::from_toml(text).unwrap_err().to_string(),
        Weights::from_toml(text).unwrap_err().to_string(),
        Settings::from_toml(text).unwrap_err().to_string(),
    ];
    assert_eq!(errors, ["this is version 2 of the format, and only version 1 can be read"; 3]);
}

#[test]
fn a_misspelt_key_is_named_with_its_line_and_the_nearest_key() {
    let error = Settings::from_toml("[techniques]\nkillers = true\nnul_move = false").unwrap_err();
    assert_eq!(error.to_string(), "line 3: unknown key `nul_move`; the nearest known key is `null_move`");
    let error = Weights::from_toml(&Weights::CLASSIC_TOML.replace("open_three =", "open_tree =")).unwrap_err();
    assert!(error.to_string().ends_with("unknown key `open_tree`; the nearest known key is `open_three`"), "{error}");
}

#[test]
fn values_out_of_range_are_refused_by_key() {
    for (from, to, key) in [
        ("on_offer = 8_000", "on_offer = 9_000_000", "`on_offer`"),
        ("position = 1.5", "position = nan", "`position`"),
        ("from = 11", "from = 50", "`phases`"),
    ] {
        let error = Weights::from_toml(&Weights::CLASSIC_TOML.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
    assert!(Settings::from_toml("widths.root = 0").unwrap_err().to_string().contains("`widths`"));
}

#[test]
fn moves_are_read_as_people_write_them() {
    for list in
        ["K10 k9 A1", "9,9;9,10;0,18", "\u{feff}9, 9\r\n9 , 10\r\n\r\n0,18\r\n", "K10, K9, A1,", "9,9, 9,10, 0,18"]
    {
        assert_eq!(played(list), played("9,9 9,10 0,18"), "{list}");
    }
}

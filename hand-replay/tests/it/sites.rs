//! PokerStars text and Open Hand History, with the faults that other tools have in reading them.

use hand_replay::{CheckRow, HandError};
use holdem_bots::Unit;
use serde_json::{Value, json};

use crate::support::{CASH, KITCHEN, entries, records, rows, utf16_with_crlf};

fn column(text: &str, field: &str) -> Value {
    rows(text).iter().map(|row| row[field].clone()).collect()
}

/// The line and the cause of the one hand that fails.
fn only_failure(text: &str) -> (u64, String) {
    let failed: Vec<_> = rows(text).into_iter().filter(|row| row["ok"] == false).collect();
    assert_eq!(failed.len(), 1, "{failed:?}");
    (failed[0]["error_line"].as_u64().unwrap(), failed[0]["error"].as_str().unwrap().to_owned())
}

fn line_of(text: &str, words: &str) -> u64 {
    text.lines().position(|line| line.contains(words)).unwrap() as u64 + 1
}

#[test]
fn every_kind_of_hand_gives_the_net_worked_by_hand() {
    assert_eq!(
        column(CASH, "net"),
        json!([
            {"Ann": -0.25, "Zoë": -0.5, "Away": 0, "Late": -2.25, "Cy": 2.75},
            {"Ann": 19, "Zoë": -30, "Cy": 8.5},
            {"Ann": -20, "Cy": 18},
            {"Ann": -0.63, "Cy": -0.62},
            {"Zoë": -0.5, "Late": 0.5, "Cy": 0},
            {"Ann": -310, "Zoë": -70, "Late": -10, "Cy": 390, "New": 0},
        ])
    );
    assert_eq!(rows(CASH)[0]["finishing_stacks"], json!([49.75, 60.9, 22.15, 17.75, 57.8]));
    assert_eq!(
        column(KITCHEN, "net"),
        json!([{"Ann": -0.1, "Zoë {\"ohh\": }": 2.2, "Cy": -2.3}, {"Ann": -0.3, "Away": 0, "Cy": 0.3}])
    );
}

#[test]
fn the_occasion_and_the_mucked_cards_are_kept() {
    let hands = records(CASH);
    assert_eq!((hands[0].time.to_string(), hands[0].hero), ("2024-03-02 19:10:12 ET".into(), Some(3)));
    assert_eq!((&hands[0].unit, &hands[5].unit), (&Unit::Currency("USD".into()), &Unit::TournamentChips));
    assert_eq!(hands[5].replay().unwrap().hole_cards(0), Some("AdQd".parse().unwrap()));
}

#[test]
fn what_only_a_site_allows_is_a_stated_house_rule() {
    assert_eq!(column(CASH, "house_rules"), json!([null, null, null, null, null, ["folds_out_of_turn"]]));
    assert_eq!(column(KITCHEN, "house_rules"), json!([["short_covering_raises", "raises_may_call"], null]));
    let mut hand = records(KITCHEN).remove(0);
    hand.setup.rules.raises_may_call = false;
    assert!(hand_replay::check(&hand).unwrap_err().to_string().contains("not above the current bet"));
}

#[test]
fn any_encoding_and_layout_reads_the_same() {
    for text in [CASH, KITCHEN] {
        let windows: Vec<u8> = text.chars().map(|symbol| symbol as u8).collect();
        for saved in
            [utf16_with_crlf(text), windows, text.replace('\n', "\r").into(), text.replace('\n', " \n ").into()]
        {
            assert_eq!(entries(saved), entries(text));
        }
    }
    assert_eq!(records(CASH.replace("\n\n", "")), records(CASH));
    assert_eq!(records(format!("[{}]", KITCHEN.replace("}\n\n{", "},{").replace('\n', ""))), records(KITCHEN));
}

#[test]
fn a_cash_out_is_not_counted_on_top_of_the_pot() {
    let deal = json!({"paid": 30.5, "fee": 0.31, "pot_share_given_up": 38, "net_after_cash_out": 10.5});
    assert_eq!((&rows(CASH)[2]["net"]["Cy"], &rows(CASH)[2]["cash_out"]["Cy"]), (&json!(18), &deal));
}

#[test]
fn an_uncalled_bet_goes_back_whether_or_not_the_site_says_so() {
    let unstated: Vec<_> = CASH.lines().filter(|line| !line.starts_with("Uncalled")).collect();
    assert_eq!(column(&unstated.join("\n"), "net"), column(CASH, "net"));
    let (line, cause) = only_failure(&CASH.replace("bet ($3)", "bet ($2)"));
    assert!(line == line_of(CASH, "bet ($3)") && cause.contains("the uncalled bet is 3"), "{line}: {cause}");
}

#[test]
fn a_side_pot_is_paid_once() {
    let line = "Cy collected $38.50 from side pot\n";
    assert!(only_failure(&CASH.replace(line, &line.repeat(2))).1.contains("but the pot is 70"));
    assert!(
        only_failure(&CASH.replace("Cy collected $38.50", "Zoë collected $38.50")).1.contains("but the play gives")
    );
}

#[test]
fn a_missing_small_blind_drops_no_hand() {
    let hand = &records(CASH)[4];
    assert_eq!((hand.setup.posts.len(), hand.stakes().0), (1, Some("0.25".parse().unwrap())));
    assert_eq!(rows(CASH)[4]["ok"], true);
}

#[test]
fn any_name_is_only_a_name() {
    let names = [
        "$5.00",
        "a.b.",
        "Cy:",
        "Cy: folds",
        "Cy: calls $9",
        "(x) [As Ks]",
        "a ($1 in chips)",
        "raises 5 to 10",
        "Seat 1",
        "Cy said, \"",
        "Cy collected $1 from pot",
        "*** FLOP ***",
        "Dealt to Cy",
        "Total pot",
        "PokerStars Hand #1",
        "Uncalled bet ($1)",
        "C",
    ];
    for name in names {
        let renamed = column(&CASH.replace("Ann", name), "finishing_stacks");
        assert_eq!(renamed, column(CASH, "finishing_stacks"), "{name}");
    }
}

#[test]
fn chat_that_looks_like_an_action_is_chat() {
    let header = CASH.lines().next().unwrap();
    for words in ["Cy: folds", "Cy: raises $1 to $2", "Ann collected $9 from pot", "*** SUMMARY ***", header] {
        for speaker in ["Ann", "Cy: folds [observer]", "Total pot 1 |"] {
            let chatty = CASH.replace("*** FLOP", &format!("{speaker} said, \"{words}\"\n*** FLOP"));
            assert_eq!(records(chatty), records(CASH), "{speaker}: {words}");
        }
    }
}

#[test]
fn damage_is_reported_with_its_line_and_the_rest_are_read() {
    for (text, from, to, cause) in [
        (CASH, "Late: calls $1.50", "Late: calls $1.25", "a call costs 1.5"),
        (CASH, "Late: calls $1.50", "Late: cal", "`Late: cal` is damaged"),
        (CASH, "Cy: bets $3", "Cy: bets $0.10", "below the minimum"),
        (CASH, "Total pot $5 ", "Total pot $6 ", "the bets come to 5"),
        (CASH, "PokerStars Hand #1002", "PokerStars Ha", "header is damaged"),
        (KITCHEN, "\"Fold\"},\n", "\"Flod\"},\n", "\"Flod\" is not an action"),
        (KITCHEN, "\"amount\": 1.6", "\"amount\": 0.3", "below the minimum"),
        (KITCHEN, "\"amount\": 1.6", "\"amount\" 1.6", "expected `:`"),
    ] {
        let spoilt = text.replace(from, to);
        let (line, error) = only_failure(&spoilt);
        assert!(error.contains(cause), "{to}: {error}");
        // A header that is beyond knowing is missed at the table's line.
        assert!(line - line_of(text, from.trim_end()) <= u64::from(cause.contains("header")), "{to}: line {line}");
        assert_eq!(rows(&spoilt).len(), rows(text).len(), "{to}");
    }
}

#[test]
fn a_file_cut_anywhere_gives_a_right_result_or_an_error() {
    for (text, first) in [(CASH, 20), (KITCHEN, 12)] {
        let whole = rows(text);
        for end in (first..text.len()).step_by(7) {
            let found = rows(&text.as_bytes()[..end]);
            let (last, before) = found.split_last().unwrap();
            assert_eq!(before, &whole[..before.len()], "at byte {end}");
            assert!(last["ok"] == false || *last == whole[before.len()], "at byte {end}: {last}");
        }
    }
    let joined = format!("{}\n{KITCHEN}", &KITCHEN[..300]);
    assert_eq!(column(&joined, "ok"), json!([false, true, true]));
}

#[test]
fn another_game_or_a_cancelled_hand_is_refused_by_name() {
    for (text, words) in [
        (CASH.replace("Hold'em No Limit", "Omaha Pot Limit"), "Omaha Pot Limit` (Omaha)"),
        (CASH.replace("Hold'em No Limit", "6+ Hold'em No Limit"), "short-deck"),
        (CASH.replace("*** HOLE CARDS ***", "Hand cancelled"), "cancelled"),
        (KITCHEN.replace("\"NL\"", "\"PL\""), "pot-limit"),
    ] {
        for entry in entries(text) {
            assert!(entry.hand.as_ref().is_err_and(HandError::is_out_of_scope));
            assert!(CheckRow::new("file", &entry).to_string().contains(words), "{:?}", entry.hand);
        }
    }
}

#[test]
fn a_hand_of_a_mixed_game_goes_by_its_own_game() {
    let mixed = |game: &str| CASH.replace("Hold'em No Limit (", &format!("8-Game ({game}, "));
    assert_eq!(records(mixed("Hold'em No Limit")), records(CASH));
    let razz = &entries(mixed("Razz Limit"))[0];
    assert!(CheckRow::new("file", razz).to_string().contains("`Razz Limit` (razz)"), "{:?}", razz.hand);
}

#[test]
fn a_second_board_must_come_from_the_same_deck() {
    assert!(only_failure(&CASH.replace("2c 4s] [8d]", "2c 4s] [Ah]")).1.contains("dealt twice"));
    assert!(only_failure(&CASH.replace("[Qh 7h 2c 4s]", "[Qh 7h 5c 4s]")).1.contains("bet on"));
}

//! Real site histories against their expected results, and Pluribus through every format.

use std::fs;

use hand_replay::{Format, check};
use holdem_bots::HandRecord;
use serde_json::Value;

use crate::converting::{play, through};
use crate::support::{entries, records, reference, rows, utf16_with_crlf};

/// The list gives this hand a result, but its winner shows a card that is on the board.
const IMPOSSIBLE_HAND: &str = "109687480274";

/// `value` with every number, and every string that is one, as a float.
fn numeric(value: &Value) -> Value {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), numeric(value))).collect(),
        _ => value.as_f64().or_else(|| value.as_str()?.parse().ok()).into(),
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn every_site_hand_gives_its_net_or_its_refusal_in_any_encoding_and_format() {
    for (folder, count) in [("pokerstars", 372), ("ohh", 212)] {
        let list = fs::read_to_string(reference(folder).join("expected.jsonl")).unwrap();
        let cases: Vec<Value> = list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(cases.len(), count);
        for cases in cases.chunk_by(|a, b| a["file"] == b["file"]) {
            let bytes = fs::read(reference(folder).join(cases[0]["file"].as_str().unwrap())).unwrap();
            let text =
                String::from_utf8(bytes.clone()).unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(&bytes).0.into());
            let found = rows(&bytes);
            assert_eq!((found.len(), &found), (cases.len(), &rows(utf16_with_crlf(&text))));
            for (case, row) in cases.iter().zip(found) {
                assert_eq!(case["hand_id"], row["hand"]);
                if case["hand_id"] == IMPOSSIBLE_HAND {
                    assert!(row["error"].as_str().unwrap().contains("5d is dealt twice"), "{row}");
                    continue;
                }
                if let Some(reason) = case["refuse"].as_str() {
                    let words = if reason == "truncated" { "cut off" } else { "is not supported" };
                    assert!(row["error"].as_str().unwrap().contains(words), "{row}");
                }
                for field in ["net", "rake", "total_pot", "cash_out"] {
                    assert_eq!(numeric(&row[field]), numeric(&case[field]), "{field} of {case}: {row}");
                }
            }
            for hand in
                entries(&bytes).into_iter().filter_map(|entry| entry.hand.ok()).filter(|hand| check(hand).is_ok())
            {
                for format in [Format::Phh, Format::PokerStars, Format::Ohh] {
                    assert_eq!(play(&through(&hand, format)), play(&hand));
                }
            }
        }
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn pluribus_keeps_every_action_and_result_through_every_format() {
    let hands = records(fs::read(reference("phh/pluribus.phhs")).unwrap());
    assert_eq!(hands.len(), 10_000);
    let actions =
        |hand: &HandRecord| hand.steps.iter().map(|step| hand.phh_action(step).to_string()).collect::<Vec<_>>();
    for hand in hands {
        let copy = through(&through(&through(&hand, Format::PokerStars), Format::Ohh), Format::Phh);
        assert_eq!((actions(&copy), &copy.results, &copy.setup.id), (actions(&hand), &hand.results, &hand.setup.id));
        assert_eq!(check(&copy), check(&hand));
    }
}

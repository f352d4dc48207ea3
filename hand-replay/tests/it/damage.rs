//! Files cut short or scrambled: nothing panics, and the hands before the damage are untouched.

use hand_replay::{
    AllInOdds, CheckRow, Entry, Filter, Format, HandFacts, HandReader, Walkthrough, check, choices, convert,
};
use holdem_bots::Rng;

use crate::support::{CASH, EVENING, KITCHEN, entries, stacks_of};

const PIECES: &str = "0|9|-|.|e9|99999999999999999|0.00000001|inf|'|'''|\"|,|[|]|\n|\n[4]\n|\r|#|=|\0|ë|p1|p9|??|As|\
    'p1 f', |'p2 sm', |'p3 cc', |'d db 2c', |\n_house_cap = 1\n|\n_house_rake = 500\n|\nwinnings = [1e17, 0, 3]\n|\
    \n_house_chip_unit = 0.25\n|\n_house_rules = ['folds_out_of_turn']\n|\nante_trimming_status = true\n";

/// Uses a hand in every way, and says whether it passed its check.
fn exercise(entry: &Entry) -> bool {
    let row = CheckRow::new("file", entry);
    let mut json = String::new();
    row.write_json(&mut json);
    let is_ok = row.verdict().is_ok();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["ok"], is_ok);
    assert_eq!(row.to_string().contains("REFUSED"), !is_ok);
    if let Ok(hand) = &entry.hand {
        let story = Walkthrough::new(hand);
        assert!(story.to_string().starts_with("No-limit hold'em"));
        assert_eq!(story.error(), row.verdict().err());
        assert_eq!(choices(hand).err().as_ref(), row.verdict().err());
    }
    is_ok
}

#[test]
fn a_file_cut_anywhere_gives_a_right_result_or_an_error() {
    let whole = entries(EVENING);
    let mut refused = 0;
    for end in EVENING.find("[1]").unwrap() + 1..EVENING.len() {
        let found = entries(&EVENING.as_bytes()[..end]);
        let (last, before) = found.split_last().unwrap();
        assert_eq!(before, &whole[..before.len()]);
        match last.hand.as_ref().map_err(Clone::clone).and_then(|hand| check(hand).map(|_| hand)) {
            Ok(hand) => assert_eq!(stacks_of(hand), stacks_of(whole[before.len()].hand.as_ref().unwrap())),
            Err(error) => {
                assert!(error.to_string().contains("cut off"), "at byte {end}: {error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn seeded_mutations_find_no_panic() {
    let pieces: Vec<&str> = PIECES.split('|').chain([""; 4]).collect();
    let mut rng = Rng::new(5);
    let (mut passed, mut refused) = (0, 0);
    for _ in 0..8000 {
        let mut bytes = EVENING.as_bytes().to_vec();
        for _ in 0..=rng.below(5) {
            let start = rng.below(bytes.len() as u64) as usize;
            let end = bytes.len().min(start + rng.below(3) as usize);
            let piece = pieces[rng.below(pieces.len() as u64) as usize];
            // A new line or action goes where it fits, so that it reaches the rules.
            let fits = |&at: &usize| match piece.as_bytes() {
                [b'\n', _, ..] => bytes[at] == b'\n',
                [b'\'', b'p' | b'd', ..] => bytes[at..].starts_with(b"'p"),
                _ => false,
            };
            let place = (start..bytes.len()).find(fits).map_or(start..end, |at| at..at);
            bytes.splice(place, piece.bytes());
        }
        for entry in HandReader::new(&bytes[..]).flatten() {
            *(if exercise(&entry) { &mut passed } else { &mut refused }) += 1;
        }
    }
    assert!(passed > 8000 && refused > 8000, "{passed} passed and {refused} were refused");
}

#[test]
fn seeded_mutations_of_site_files_find_no_panic() {
    let pieces: Vec<&str> =
        "0|9|-|.|,|99999999999999999|0.00000001|1e400|$|\"|\\|[|]|{|}|(|)|:| |\n|\r|\0|ë|As|Cy|null|"
            .split('|')
            .collect();
    let (mut rng, odds) = (Rng::new(6), AllInOdds::default());
    for (text, rounds) in [(CASH, 1000), (KITCHEN, 3000)] {
        let (mut passed, mut refused) = (0, 0);
        for _ in 0..rounds {
            let mut lines: Vec<Vec<u8>> = text.split_inclusive('\n').map(Vec::from).collect();
            for _ in 0..=rng.below(lines.len() as u64 / 12) {
                let [at, other] = [(); 2].map(|()| rng.below(lines.len() as u64) as usize);
                let start = rng.below(lines[at].len() as u64 + 1) as usize;
                let end = lines[at].len().min(start + rng.below(3) as usize);
                match rng.below(6) {
                    0 => lines.swap(at, at.saturating_sub(1)),
                    1 => lines[at].truncate(start),
                    2 => lines.insert(at, lines[other].clone()),
                    _ => drop(lines[at].splice(start..end, pieces[rng.below(pieces.len() as u64) as usize].bytes())),
                }
            }
            for entry in HandReader::new(&lines.concat()[..]).flatten() {
                let is_ok = exercise(&entry);
                *(if is_ok { &mut passed } else { &mut refused }) += 1;
                if let Some(hand) = entry.hand.as_ref().ok().filter(|_| is_ok && passed % 8 == 0) {
                    assert!(HandFacts::new(hand, "", &Filter::default(), &odds).is_ok());
                    let converted = [Format::Phh, Format::PokerStars, Format::Ohh].map(|format| convert(hand, format));
                    assert!(converted.iter().all(|it| !matches!(it, Err(hand_replay::ConvertError::Refused(_)))));
                }
            }
        }
        assert!(passed > 1000 && refused > 1000, "{passed} passed and {refused} were refused");
    }
}

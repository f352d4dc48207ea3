//! Ranges and their notation.

use holdem_bots::{Combo, HandClass, Range, RangeError, Rng};

use crate::naive;

fn range(text: &str) -> Range {
    text.parse().unwrap()
}

#[test]
fn terms_mean_what_they_spell_out() {
    for (short, long) in [
        ("QQ+", "QQ,KK,AA"),
        ("T9s+", "T9s"),
        ("KTo+", "KTo,KJo,KQo"),
        ("22-44", "44,33,22"),
        ("A5s-A3s", "A5s,A4s,A3s"),
        ("J9-97", "J9s,J9o,T8s,T8o,97s,97o"),
        ("KAs", "AcKc,AdKd,AhKh,AsKs"),
        ("\u{feff} qq+ \r\n a10S,", "QQ+,ATs"),
        ("AKs:25%", "AKs:0.25"),
        ("22 - 44 QQ + AKs : 25 % Ah Qd", "22-44,QQ+,AKs:0.25,AhQd"),
        ("JJ+,QQ:0,KK:0.5", "JJ,KK:0.5,AA"),
    ] {
        assert_eq!(range(short), range(long), "{short}");
    }
    assert_eq!(
        ["AA", "AKs", "AKo", "22+,A2s+", "random", "none"].map(|text| range(text).len()),
        [6, 4, 12, 126, 1326, 0]
    );
}

#[test]
fn a_bad_term_is_named_wherever_it_stands() {
    for bad in "A AKx AAs AhAh AhKhQh AKs-QJo AKs-Q9s QQ-AKs QQ++ QQ- AKs: AKs:2 AKs:nan AKs:-1 :1 é AA;KK".split(' ')
    {
        for text in [bad.to_owned(), format!("QQ+,{bad}"), format!("{bad},QQ+")] {
            assert!(matches!(text.parse::<Range>(), Err(RangeError::Term { term, .. }) if term == bad), "{text}");
        }
    }
    assert_eq!(" , ".parse::<Range>(), Err(RangeError::Blank));
    assert!(matches!("AA,".repeat(400_000).parse::<Range>(), Err(RangeError::TooLong(_))));
}

#[test]
fn text_is_short_and_reads_back_exactly() {
    for text in ["random", "random:0.5", "none", "TT+,77-55,A9s+,A5s-A2s:0.25,KhQh,AJo+"] {
        assert_eq!(range(text).to_string(), text);
    }
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let by_class: Vec<f64> = HandClass::all().map(|_| rng.below(3) as f64 / 2.0).collect();
        let ragged =
            Range::from_fn(|combo| if rng.chance(0.02) { rng.unit() } else { by_class[combo.class().index()] });
        assert_eq!(range(&ragged.to_string()), ragged);
    }
}

#[test]
fn mangled_text_never_panics() {
    let alphabet: Vec<char> = "AKT2910shdo+-:,.% ♥".chars().collect();
    let mut rng = Rng::new(3);
    let mut accepted = 0;
    for _ in 0..50_000 {
        let text: String = (0..rng.below(8)).map(|_| alphabet[rng.below(alphabet.len() as u64) as usize]).collect();
        accepted += usize::from(text.parse::<Range>().is_ok());
    }
    assert!((100..10_000).contains(&accepted), "{accepted}");
}

#[test]
fn removing_cards_removes_their_combos() {
    assert_eq!(Range::random().without("AhKd2c".parse().unwrap()).len(), 49 * 48 / 2);
    assert_eq!(range("AA").without("AhAd".parse().unwrap()), range("AsAc"));
}

#[test]
fn weights_stay_between_zero_and_one() {
    let mut boosted = range("AA,KK");
    boosted.reweigh(|combo, weight| if combo.class().to_string() == "AA" { weight * 4.0 } else { weight });
    assert_eq!(boosted, range("AA,KK:0.25"));
    let aces: Combo = "AhAd".parse().unwrap();
    for bad in [f64::NAN, f64::INFINITY, -1.0] {
        boosted.set(aces, bad);
        assert!(!boosted.contains(aces));
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn reference_ranges_agree() {
    for case in naive::reference_cases("ranges.jsonl", 67) {
        match case["range"].as_str().unwrap().parse::<Range>() {
            Ok(range) => {
                assert_eq!(case["combos"], range.len(), "{case}");
                assert!((range.total_weight() - case["weight"].as_f64().unwrap()).abs() < 1e-8, "{case}");
            }
            Err(_) => assert_eq!(case["invalid"], true, "{case}"),
        }
    }
}

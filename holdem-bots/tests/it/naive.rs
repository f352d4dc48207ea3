//! A slow, plain evaluator and the helpers that other tests hold the library against.

use std::path::Path;

use holdem_bots::{Card, Rng};

/// A category from 0 to 8, and the ranks from 2 to 14 that break ties.
pub(crate) type Score = (usize, [usize; 5]);

fn score_five(cards: [Card; 5]) -> Score {
    let mut ranks = cards.map(|card| card.rank().index() + 2);
    let held = ranks;
    let copies = |rank: usize| held.iter().filter(|&&other| other == rank).count();
    ranks.sort_by_key(|&rank| std::cmp::Reverse((copies(rank), rank)));
    if ranks == [14, 5, 4, 3, 2] {
        ranks = [5, 4, 3, 2, 1];
    }
    let straight = ranks.windows(2).all(|pair| pair[0] == pair[1] + 1);
    let flush = cards.iter().all(|card| card.suit() == cards[0].suit());
    let category = match ranks.map(copies) {
        _ if straight && flush => 8,
        [4, ..] => 7,
        [3, _, _, 2, _] => 6,
        _ if flush => 5,
        _ if straight => 4,
        [3, ..] => 3,
        [2, _, 2, ..] => 2,
        [2, ..] => 1,
        _ => 0,
    };
    (category, ranks)
}

/// The best score of any five of the cards.
pub(crate) fn score(cards: &[Card]) -> Score {
    choose(cards, 5).into_iter().map(|five| score_five(five.try_into().unwrap())).max().unwrap()
}

/// Every way to choose `count` of the cards.
pub(crate) fn choose(cards: &[Card], count: usize) -> Vec<Vec<Card>> {
    let mut choices = Vec::new();
    if count == 0 {
        return vec![Vec::with_capacity(5)];
    }
    for (place, &last) in cards.iter().enumerate() {
        for mut choice in choose(&cards[..place], count - 1) {
            choice.push(last);
            choices.push(choice);
        }
    }
    choices
}

/// Random cards, often from a deck cut down to few suits or few ranks, so that rare hands are common.
pub(crate) fn lively_cards(rng: &mut Rng, count: usize) -> Vec<Card> {
    let keep: fn(&Card) -> bool = match rng.below(4) {
        0 => |card| card.suit().index() < 2,
        1 => |card| (card.rank().index() + 1) % 13 < 6,
        2 => |card| card.suit().index() == 3 || card.rank().index() > 10,
        _ => |_| true,
    };
    let mut deck: Vec<Card> = Card::ALL.into_iter().filter(keep).collect();
    rng.partial_shuffle(&mut deck, count).to_vec()
}

/// A file of the hold'em reference data.
pub(crate) fn reference_text(name: &str) -> String {
    let folder = std::env::var_os("REFERENCE_DATA").expect("REFERENCE_DATA names the reference data's folder");
    std::fs::read_to_string(Path::new(&folder).join("holdem").join(name)).unwrap()
}

/// The cases of a reference file, which must number `count`.
pub(crate) fn reference_cases(name: &str, count: usize) -> Vec<serde_json::Value> {
    let cases: Vec<_> = reference_text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), count);
    cases
}

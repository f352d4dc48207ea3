//! A slow, plain evaluator and the helpers that other tests hold the library against.

use std::path::Path;

use holdem_bots::{Board, Card, CardSet, Combo, Hand, HandValue, Range, Rng};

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

/// The library's value of a hand, which `evaluator.rs` holds against [`score`].
pub(crate) fn value(hole: Combo, board: CardSet) -> HandValue {
    Hand::from(board | hole.set()).value()
}

pub(crate) fn ranges(texts: &[&str]) -> Vec<Range> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

/// Calls `visit` with the hands, the finished board and the weight of every showdown.
pub(crate) fn each_showdown(
    players: &[Range],
    board: Board,
    dead: CardSet,
    mut visit: impl FnMut(&[Combo], CardSet, f64),
) {
    let mut deals = vec![(Vec::new(), board.set() | dead, 1.0)];
    for range in players {
        let extend = |(holes, used, weight): (Vec<Combo>, CardSet, f64)| {
            let fitting = range.iter().filter(move |(combo, _)| combo.set().is_disjoint(used));
            fitting.map(move |(combo, own)| ([&holes[..], &[combo]].concat(), used | combo.set(), weight * own))
        };
        deals = deals.into_iter().flat_map(extend).collect();
    }
    let deck: Vec<Card> = (!(board.set() | dead)).iter().collect();
    let runouts: Vec<CardSet> = choose(&deck, board.to_come()).into_iter().map(CardSet::from_iter).collect();
    for (holes, used, weight) in deals {
        for &runout in runouts.iter().filter(|runout| runout.is_disjoint(used)) {
            visit(&holes, board.set() | runout, weight);
        }
    }
}

/// A board, and ranges that are off it.
pub(crate) struct Spot {
    pub(crate) board: Board,
    pub(crate) ranges: Vec<Range>,
}

impl Spot {
    /// Each range has up to its size in combos, with uneven weights.
    pub(crate) fn random(rng: &mut Rng, board_len: usize, sizes: &[usize]) -> Self {
        let board = Board::new(&lively_cards(rng, board_len)).unwrap();
        let mut range = |&size: &usize| {
            let mut range = Range::empty();
            for _ in 0..size {
                let cards = lively_cards(rng, 2 + board_len);
                let off_board: Vec<Card> = cards.into_iter().filter(|&card| !board.set().contains(card)).collect();
                range.set(Combo::new(off_board[0], off_board[1]).unwrap(), (0.1 + 2.0 * rng.unit()).min(1.0));
            }
            range
        };
        Self { board, ranges: sizes.iter().map(&mut range).collect() }
    }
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

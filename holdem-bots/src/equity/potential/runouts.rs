//! The ways to finish a flop or a turn, grouped by their ranks, with what each pair of hole ranks makes on them.

use crate::cards::{Board, Card, CardSet, Combo, Rank, Suit};
use crate::eval::{Hand, HandValue};

pub(super) const RANKS: usize = Rank::ALL.len();

/// A value for each pair of ranks, either way round. Rows are padded to a width that vector instructions like.
pub(super) type ByRanks<T> = [[T; 16]; RANKS];

/// The three or more cards of one suit on a finished board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FlushBoard {
    pub(super) suit: Suit,
    pub(super) ranks: u16,
    /// Whether one hole card is enough for a flush.
    pub(super) one_card_plays: bool,
}

impl FlushBoard {
    /// The flush of these hole cards, which are of the board's suit, if they make one.
    #[inline]
    pub(super) fn with(self, cards: &[Card]) -> HandValue {
        HandValue::of_flush(cards.iter().fold(self.ranks, |ranks, card| ranks | 1 << card.rank().index()))
    }
}

/// One way to finish the board.
#[derive(Clone, Debug)]
pub(super) struct Runout {
    cards: [Card; 2],
    len: u8,
    pub(super) set: CardSet,
    /// All five cards.
    pub(super) board: Hand,
    pub(super) flush: Option<FlushBoard>,
}

impl Runout {
    fn new(board: Hand, added: &[Card]) -> Self {
        let mut cards = [Card::ALL[0]; 2];
        cards[..added.len()].copy_from_slice(added);
        let board = added.iter().fold(board, |board, &card| board + card);
        let flush = Suit::ALL.into_iter().find_map(|suit| {
            let ranks = board.ranks_in(suit);
            (ranks.count_ones() >= 3).then(|| FlushBoard { suit, ranks, one_card_plays: ranks.count_ones() >= 4 })
        });
        Self { cards, len: added.len() as u8, set: added.iter().copied().collect(), board, flush }
    }

    /// The cards that it adds.
    #[inline]
    pub(super) fn cards(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }
}

/// A number below [`Combo::COUNT`] that tells apart the runouts of one board.
#[inline]
pub(super) fn runout_key(cards: &[Card]) -> usize {
    match *cards {
        [first, second] => Combo::of(first, second).index(),
        [card] => card.index(),
        _ => 0,
    }
}

/// The runouts that add the same ranks, in the same order.
#[derive(Clone, Debug)]
pub(super) struct RankGroup {
    /// What hole cards make, flushes aside. Ranks that the deck cannot supply have values that mean nothing.
    pub(super) values: ByRanks<HandValue>,
    pub(super) runouts: Vec<Runout>,
}

impl RankGroup {
    fn new(runouts: Vec<Runout>) -> Option<Self> {
        let board = runouts.first()?.board;
        let card = |rank: usize| Card::new(Rank::ALL[rank], Suit::Clubs);
        let mut values = [[HandValue::MIN; 16]; RANKS];
        for (high, low) in rank_pairs() {
            values[high][low] = (board + card(high) + card(low)).unsuited_value();
            values[low][high] = values[high][low];
        }
        Some(Self { values, runouts })
    }
}

/// The 91 pairs of rank indices, the higher first.
#[inline]
pub(super) fn rank_pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..RANKS).rev().flat_map(|high| (0..=high).map(move |low| (high, low)))
}

/// What is worked out once for a board of three to five cards, and serves every hand and range on it.
#[derive(Clone, Debug)]
pub(in crate::equity) struct Runouts {
    pub(super) board: Board,
    /// The cards that a player may hold or the board may bring.
    pub(super) free: CardSet,
    pub(super) groups: Vec<RankGroup>,
}

impl Runouts {
    pub(in crate::equity) fn new(board: Board, free: CardSet) -> Self {
        let hand = Hand::from(board);
        let of_rank = |rank: usize| (free & CardSet::of_rank(Rank::ALL[rank])).iter();
        let two_cards = |(high, low)| {
            let mut runouts = Vec::with_capacity(Suit::ALL.len().pow(2));
            for first in of_rank(high) {
                runouts.extend(
                    of_rank(low).filter(|&second| second < first).map(|second| Runout::new(hand, &[first, second])),
                );
            }
            runouts
        };
        let groups: Vec<Vec<Runout>> = match board.to_come() {
            0 => vec![vec![Runout::new(hand, &[])]],
            1 => (0..RANKS).map(|rank| of_rank(rank).map(|card| Runout::new(hand, &[card])).collect()).collect(),
            _ => rank_pairs().map(two_cards).collect(),
        };
        Self { board, free, groups: groups.into_iter().filter_map(RankGroup::new).collect() }
    }

    /// The runouts that these hole cards leave possible. Every list that has an entry for each is in this order.
    pub(super) fn beside(&self, hole: Combo) -> impl Iterator<Item = &Runout> {
        self.groups.iter().flat_map(move |group| group.beside(hole))
    }
}

impl RankGroup {
    #[inline]
    pub(super) fn beside(&self, hole: Combo) -> impl Iterator<Item = &Runout> {
        self.runouts.iter().filter(move |runout| runout.set.is_disjoint(hole.set()))
    }
}

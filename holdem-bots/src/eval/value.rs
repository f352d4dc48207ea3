//! What a hand is worth at showdown.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::layout::VALUE_COUNT;
use super::{Hand, tables};
use crate::cards::{Board, CardSet, Combo, Rank, debug_as_display};

/// The kinds of hand, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum HandCategory {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

impl HandCategory {
    /// Every category, weakest first.
    pub const ALL: [Self; 9] = [
        Self::HighCard,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
    ];

    /// How many ranks it takes to tell two hands of this category apart.
    const fn deciding_ranks(self) -> usize {
        match self {
            Self::Straight | Self::StraightFlush => 1,
            Self::FullHouse | Self::FourOfAKind => 2,
            Self::TwoPair | Self::ThreeOfAKind => 3,
            Self::Pair => 4,
            Self::HighCard | Self::Flush => 5,
        }
    }
}

impl fmt::Display for HandCategory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HighCard => "high card",
            Self::Pair => "pair",
            Self::TwoPair => "two pair",
            Self::ThreeOfAKind => "three of a kind",
            Self::Straight => "straight",
            Self::Flush => "flush",
            Self::FullHouse => "full house",
            Self::FourOfAKind => "four of a kind",
            Self::StraightFlush => "straight flush",
        })
    }
}

/// The worth of a hand's best five cards. The greater value wins, and equal values split the pot.
///
/// ```
/// use holdem_bots::{HandCategory, HandValue};
/// let value = HandValue::of("Kh Kd 7c 7s 7d 2h".parse()?).unwrap();
/// assert_eq!(value.category(), HandCategory::FullHouse);
/// assert_eq!(value.to_string(), "full house, sevens full of kings");
/// # Ok::<(), holdem_bots::CardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandValue(u16);

impl HandValue {
    /// How many different values there are.
    pub const COUNT: usize = VALUE_COUNT;
    /// The worst hand: 7-5-4-3-2 of mixed suits.
    pub const MIN: Self = Self(0);
    /// The best hand: a royal flush.
    pub const MAX: Self = Self(VALUE_COUNT as u16 - 1);

    #[inline]
    pub(super) const fn new(value: u16) -> Self {
        Self(value)
    }

    /// The value of cards of one suit, given as a bit for each rank; [`MIN`](Self::MIN) for fewer than five.
    #[inline]
    pub(crate) fn of_flush(ranks: u16) -> Self {
        Self(tables::flush(ranks))
    }

    /// The value of five to seven cards, or `None` for any other number.
    #[inline]
    pub fn of(cards: CardSet) -> Option<Self> {
        (5..=7).contains(&cards.len()).then(|| Hand::from(cards).value())
    }

    /// The value of hole cards on a board, or `None` before the flop or if they share a card with it.
    #[inline]
    pub fn on_board(hole: Combo, board: Board) -> Option<Self> {
        (!board.is_empty() && hole.set().is_disjoint(board.set())).then(|| (Hand::from(board) + hole).value())
    }

    /// How many values are worse than this one: 0 up to 7,461.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The kind of hand.
    pub fn category(self) -> HandCategory {
        HandCategory::ALL[tables::shape(self.0).0]
    }

    /// The ranks that decide within the category, weightiest first: the pair and then three kickers, say, or a
    /// straight's top card.
    pub fn ranks(self) -> impl ExactSizeIterator<Item = Rank> {
        tables::shape(self.0).1.into_iter().take(self.category().deciding_ranks()).map(|rank| Rank::ALL[rank])
    }
}

/// Says all that decides a showdown: `two pair, aces and nines (K)`, `flush, A-J-9-4-2`.
impl fmt::Display for HandValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks: Vec<Rank> = self.ranks().collect();
        let plural = |place: usize| match ranks[place] {
            Rank::Six => "sixes".to_owned(),
            rank => format!("{}s", rank.name()),
        };
        let from = |place: usize| ranks[place..].iter().map(Rank::to_string).collect::<Vec<_>>().join("-");
        let category = self.category();
        let detail = match category {
            HandCategory::HighCard | HandCategory::Flush => from(0),
            HandCategory::Pair | HandCategory::ThreeOfAKind | HandCategory::FourOfAKind => {
                format!("{} ({})", plural(0), from(1))
            }
            HandCategory::TwoPair => format!("{} and {} ({})", plural(0), plural(1), from(2)),
            HandCategory::Straight | HandCategory::StraightFlush => format!("{} high", ranks[0].name()),
            HandCategory::FullHouse => format!("{} full of {}", plural(0), plural(1)),
        };
        f.pad(&format!("{category}, {detail}"))
    }
}

debug_as_display!(HandValue);

//! A player's two cards.

use std::fmt;
use std::str::FromStr;

use super::{Card, CardError, CardSet, HandClass, debug_as_display, parse_cards, serde_as_text};

/// Two hole cards, in no order: one of 1,326.
///
/// ```
/// use holdem_bots::Combo;
/// let hole: Combo = "KhAh".parse()?;
/// assert_eq!(hole.to_string(), "AhKh");
/// assert_eq!(hole.class().to_string(), "AKs");
/// # Ok::<(), holdem_bots::CardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Combo {
    high: Card,
    low: Card,
}

static ALL: [Combo; Combo::COUNT] = {
    let mut combos = [Combo::of(Card::at(1), Card::at(0)); Combo::COUNT];
    let mut high = 1;
    while high < Card::COUNT {
        let mut low = 0;
        while low < high {
            let combo = Combo::of(Card::at(high), Card::at(low));
            combos[combo.index()] = combo;
            low += 1;
        }
        high += 1;
    }
    combos
};

impl Combo {
    /// How many combos there are.
    pub const COUNT: usize = 1326;

    /// The combo of two cards, or `None` if they are the same card.
    #[inline]
    pub const fn new(first: Card, second: Card) -> Option<Self> {
        if first.index() == second.index() { None } else { Some(Self::of(first, second)) }
    }

    /// For two cards that are known to differ.
    #[inline]
    pub(crate) const fn of(first: Card, second: Card) -> Self {
        debug_assert!(first.index() != second.index());
        if first.index() > second.index() {
            Self { high: first, low: second }
        } else {
            Self { high: second, low: first }
        }
    }

    /// Every combo, in order of [`index`](Self::index).
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        ALL.iter().copied()
    }

    /// A number below 1,326, for tables.
    #[inline]
    pub const fn index(self) -> usize {
        let high = self.high.index();
        high * (high - 1) / 2 + self.low.index()
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        ALL.get(index).copied()
    }

    /// The higher card.
    #[inline]
    pub const fn high(self) -> Card {
        self.high
    }

    /// The lower card.
    #[inline]
    pub const fn low(self) -> Card {
        self.low
    }

    /// Both cards, the higher first.
    #[inline]
    pub const fn cards(self) -> [Card; 2] {
        [self.high, self.low]
    }

    /// Both cards as a set.
    #[inline]
    pub const fn set(self) -> CardSet {
        CardSet::single(self.high).with(self.low)
    }

    /// Whether the cards share a rank.
    #[inline]
    pub const fn is_pair(self) -> bool {
        self.high.rank().index() == self.low.rank().index()
    }

    /// Whether the cards share a suit.
    #[inline]
    pub const fn is_suited(self) -> bool {
        self.high.suit().index() == self.low.suit().index()
    }

    /// The starting hand that this combo is an instance of.
    #[inline]
    pub const fn class(self) -> HandClass {
        HandClass::new(self.high.rank(), self.low.rank(), self.is_suited())
    }
}

impl From<Combo> for CardSet {
    #[inline]
    fn from(combo: Combo) -> Self {
        combo.set()
    }
}

impl TryFrom<&[Card]> for Combo {
    type Error = CardError;

    fn try_from(cards: &[Card]) -> Result<Self, CardError> {
        match *cards {
            [first, second] => Self::new(first, second).ok_or(CardError::Repeated(first)),
            _ => Err(CardError::Count { expected: "2 hole cards", found: cards.len() }),
        }
    }
}

impl fmt::Display for Combo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.set().fmt(f)
    }
}

impl FromStr for Combo {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        parse_cards(text)?.as_slice().try_into()
    }
}

debug_as_display!(Combo);
serde_as_text!(Combo);

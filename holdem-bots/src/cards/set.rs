//! A set of cards in one word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};
use std::str::FromStr;

use super::{Card, CardError, Rank, Suit, debug_as_display, parse_cards, serde_as_text};

/// A set of cards. `|`, `&`, `-` and `!` give the union, the intersection, the difference and the rest of the deck.
///
/// ```
/// use holdem_bots::CardSet;
/// let seen: CardSet = "Ah Kd 2c".parse()?;
/// assert_eq!((!seen).len(), 49);
/// # Ok::<(), holdem_bots::CardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    /// No card.
    pub const EMPTY: Self = Self(0);
    /// The whole deck.
    pub const FULL: Self = Self((1 << Card::COUNT) - 1);

    /// The set of one card.
    #[inline]
    pub const fn single(card: Card) -> Self {
        Self(1 << card.index())
    }

    /// The thirteen cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(0x0001_1111_1111_1111 << suit.index())
    }

    /// The four cards of a rank.
    #[inline]
    pub const fn of_rank(rank: Rank) -> Self {
        Self(0b1111 << (4 * rank.index()))
    }

    /// The set of these cards.
    ///
    /// # Errors
    /// If a card comes twice.
    pub fn distinct(cards: impl IntoIterator<Item = Card>) -> Result<Self, CardError> {
        let mut set = Self::EMPTY;
        match cards.into_iter().find(|&card| !set.insert(card)) {
            Some(card) => Err(CardError::Repeated(card)),
            None => Ok(set),
        }
    }

    /// One bit for each card, at its [`Card::index`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many cards the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds this card.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        !self.is_disjoint(Self::single(card))
    }

    /// Whether the two sets share no card.
    #[inline]
    pub const fn is_disjoint(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }

    /// This set and one more card.
    #[inline]
    #[must_use]
    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | Self::single(card).0)
    }

    /// Adds a card, and says whether it was new.
    #[inline]
    pub const fn insert(&mut self, card: Card) -> bool {
        let is_new = !self.contains(card);
        *self = self.with(card);
        is_new
    }

    /// Takes a card out, and says whether it was there.
    #[inline]
    pub const fn remove(&mut self, card: Card) -> bool {
        let was_there = self.contains(card);
        self.0 &= !Self::single(card).0;
        was_there
    }

    /// The cards, lowest first.
    #[inline]
    pub const fn iter(self) -> CardSetIter {
        CardSetIter(self)
    }
}

/// The cards of a [`CardSet`], lowest first.
#[derive(Clone, Debug)]
pub struct CardSetIter(CardSet);

impl Iterator for CardSetIter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let bits = self.0.0;
        self.0.0 &= bits.wrapping_sub(1);
        (bits != 0).then(|| Card::at(bits.trailing_zeros() as usize))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for CardSetIter {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        let card = Card::at(self.0.0.checked_ilog2()? as usize);
        self.0.remove(card);
        Some(card)
    }
}

impl ExactSizeIterator for CardSetIter {}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = CardSetIter;

    #[inline]
    fn into_iter(self) -> CardSetIter {
        self.iter()
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Extend<Card> for CardSet {
    fn extend<I: IntoIterator<Item = Card>>(&mut self, cards: I) {
        *self |= cards.into_iter().collect();
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        Self::single(card)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for CardSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::FULL - self
    }
}

/// Highest card first, with no separator.
impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().rev().map(|card| card.to_string()).collect::<String>())
    }
}

impl FromStr for CardSet {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        Ok(parse_cards(text)?.into_iter().collect())
    }
}

debug_as_display!(CardSet);
serde_as_text!(CardSet);

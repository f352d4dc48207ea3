//! The community cards.

use std::fmt;
use std::str::FromStr;

use super::{Card, CardError, CardSet, debug_as_display, parse_cards, serde_as_text};

/// The community cards in the order dealt: none, or 3, 4 or 5 distinct cards.
///
/// ```
/// use holdem_bots::Board;
/// let flop: Board = "Qh 7h 2c".parse()?;
/// let turn = flop.with(&["5d".parse()?])?;
/// assert_eq!(turn.to_string(), "Qh7h2c5d");
/// assert!("Qh7h".parse::<Board>().is_err());
/// # Ok::<(), holdem_bots::CardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Places past `len` hold one fixed card, so that equal boards compare equal.
    cards: [Card; Self::FULL_LEN],
    len: u8,
}

impl Board {
    /// How many cards the board has at the river.
    pub const FULL_LEN: usize = 5;
    /// The board before the flop.
    pub const EMPTY: Self = Self { cards: [Card::at(0); Self::FULL_LEN], len: 0 };

    /// The board of these cards.
    ///
    /// # Errors
    /// If a card comes twice, or there are not 0, 3, 4 or 5 of them.
    pub fn new(cards: &[Card]) -> Result<Self, CardError> {
        Self::EMPTY.with(cards)
    }

    /// This board after more cards are dealt.
    ///
    /// # Errors
    /// If a card comes twice, or there would not be 0, 3, 4 or 5 in all.
    pub fn with(mut self, cards: &[Card]) -> Result<Self, CardError> {
        let (start, end) = (self.len(), self.len() + cards.len());
        if !matches!(end, 0 | 3..=Self::FULL_LEN) {
            return Err(CardError::Count { expected: "a board of 0, 3, 4 or 5 cards", found: end });
        }
        self.cards[start..end].copy_from_slice(cards);
        self.len = end as u8;
        CardSet::distinct(self.cards().iter().copied())?;
        Ok(self)
    }

    /// The board as it was when it had at most `len` cards.
    #[must_use]
    pub fn truncated(self, len: usize) -> Self {
        Self::new(&self.cards[..len.min(self.len())]).unwrap_or(Self::EMPTY)
    }

    /// The cards in the order dealt.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len()]
    }

    /// The cards as a set.
    #[inline]
    pub fn set(self) -> CardSet {
        self.cards().iter().copied().collect()
    }

    /// 0, 3, 4 or 5.
    #[inline]
    pub const fn len(self) -> usize {
        self.len as usize
    }

    /// Whether the flop is still to come.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// How many cards are still to come.
    #[inline]
    pub const fn to_come(self) -> usize {
        Self::FULL_LEN - self.len()
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Board> for CardSet {
    #[inline]
    fn from(board: Board) -> Self {
        board.set()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cards().iter().map(Card::to_string).collect::<String>())
    }
}

impl FromStr for Board {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        Self::new(&parse_cards(text)?)
    }
}

debug_as_display!(Board);
serde_as_text!(Board);

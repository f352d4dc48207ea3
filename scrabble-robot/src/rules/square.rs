//! Places and directions on a board.

use std::fmt;
use std::str::FromStr;

use super::NotationError;
use crate::text::excerpt;

/// A square, written as its column's letter and its row's number: `A1` is the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    row: u8,
    column: u8,
}

/// The way a word reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Left to right.
    Across,
    /// Top to bottom.
    Down,
}

impl Direction {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The direction at right angles to this one.
    #[inline]
    #[must_use]
    pub const fn crossing(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }
}

impl Square {
    /// The most rows or columns that a board can have.
    pub const MAX_SIDE: u8 = 26;

    /// The square at a row and a column, both counted from 0.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < Self::MAX_SIDE && column < Self::MAX_SIDE { Some(Self { row, column }) } else { None }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The square `offset` steps along a lane: a row when going across, a column when going down.
    #[inline]
    pub(crate) const fn in_lane(direction: Direction, lane: u8, offset: u8) -> Self {
        match direction {
            Direction::Across => Self { row: lane, column: offset },
            Direction::Down => Self { row: offset, column: lane },
        }
    }

    #[inline]
    pub(crate) const fn lane(self, direction: Direction) -> u8 {
        self.offset(direction.crossing())
    }

    #[inline]
    pub(crate) const fn offset(self, direction: Direction) -> u8 {
        match direction {
            Direction::Across => self.column,
            Direction::Down => self.row,
        }
    }

    pub(crate) fn before(self, direction: Direction) -> Option<Self> {
        Some(Self::in_lane(direction, self.lane(direction), self.offset(direction).checked_sub(1)?))
    }

    pub(crate) fn after(self, direction: Direction) -> Option<Self> {
        let next = Self::in_lane(direction, self.lane(direction), self.offset(direction) + 1);
        Self::new(next.row, next.column)
    }

    /// `8D` for a word going across, `D8` for one going down.
    pub(crate) fn coordinates(self, direction: Direction) -> String {
        let (row, column) = (self.row + 1, char::from(b'A' + self.column));
        match direction {
            Direction::Across => format!("{row}{column}"),
            Direction::Down => format!("{column}{row}"),
        }
    }

    pub(crate) fn parse_coordinates(text: &str) -> Result<(Self, Direction), NotationError> {
        let parse = || {
            let (column, row, direction) = match *text.as_bytes() {
                [first, ..] if first.is_ascii_alphabetic() => (first, &text[1..], Direction::Down),
                [.., last] if last.is_ascii_alphabetic() => (last, &text[..text.len() - 1], Direction::Across),
                _ => return None,
            };
            let row = row.parse::<u8>().ok().filter(|_| !row.starts_with('+'))?;
            let square = Self::new(row.checked_sub(1)?, column.to_ascii_uppercase() - b'A')?;
            Some((square, direction))
        };
        parse().ok_or_else(|| NotationError::BadSquare(excerpt(text)))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.coordinates(Direction::Down))
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::parse_coordinates(text.trim())?.0)
    }
}

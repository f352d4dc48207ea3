//! Places on the padded grid that every board size shares.

use crate::types::{Colour, Point};

/// The side of the grid: the largest board, and a wall that is as thick as the longest reach.
pub(crate) const SIDE: usize = 32;
pub(crate) const SQUARES: usize = SIDE * SIDE;
const WALL: u16 = 5;

/// One of the four lines through a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    Column,
    Falling,
    Rising,
}

impl Axis {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// What one step forward adds to a square's number.
    #[inline]
    pub(crate) const fn step(self) -> i16 {
        const SIDE_STEP: i16 = SIDE as i16;
        [1, SIDE_STEP, SIDE_STEP + 1, 1 - SIDE_STEP][self as usize]
    }
}

/// What a square holds, as its two bits in a line word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Black,
    White,
    Wall,
}

impl Content {
    #[inline]
    pub(super) const fn from_bits(bits: u64) -> Self {
        match bits & 3 {
            0 => Self::Empty,
            1 => Self::Black,
            2 => Self::White,
            _ => Self::Wall,
        }
    }

    #[inline]
    pub(super) const fn stone(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Black,
            Colour::White => Self::White,
        }
    }

    pub(crate) const fn colour(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Empty | Self::Wall => None,
        }
    }
}

/// A square of the grid. Steps of up to five from a point of the board need no check: they end in the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(u16);

impl Square {
    /// A square in the wall, which stands for "no move" where an `Option` would not pack.
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % SQUARES) as u16)
    }

    /// The square of a point that is known to be on the board.
    pub(crate) const fn of(point: Point) -> Self {
        Self((point.y() as u16 + WALL) * SIDE as u16 + point.x() as u16 + WALL)
    }

    #[inline]
    pub(crate) const fn point(self) -> Point {
        Point::new((self.column() as u16 - WALL) as u8, (self.row() as u16 - WALL) as u8)
    }

    /// Always below [`SQUARES`], so that indexing by it needs no bounds check.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % SQUARES
    }

    #[inline]
    const fn row(self) -> usize {
        self.index() / SIDE
    }

    #[inline]
    const fn column(self) -> usize {
        self.index() % SIDE
    }

    #[inline]
    pub(crate) const fn offset(self, by: i16) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// Which of the axis's lines this square is on, and how far along it.
    #[inline]
    pub(super) const fn place_on(self, axis: Axis) -> (usize, u32) {
        let (row, column) = (self.row(), self.column());
        match axis {
            Axis::Row => (row, column as u32),
            Axis::Column => (column, row as u32),
            Axis::Falling => (column + SIDE - 1 - row, column as u32),
            Axis::Rising => (column + row, column as u32),
        }
    }

    /// Whether `other` is on a line with this square, close enough to share a five.
    #[inline]
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        let (across, down) = (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(down) < 5 && (across == 0 || down == 0 || across == down)
    }
}

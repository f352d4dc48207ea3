//! The tiles on a board, and where more may go.

use std::iter::successors;

use super::{Direction, IllegalPlay, Play, Rack, Rules, Square, Tile};

/// The tiles on a board. It judges where a play lies and what it scores; a [`Position`](crate::Position) also judges
/// the words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    squares: Box<[Option<Tile>]>,
    tile_count: usize,
}

impl Board {
    /// An empty board.
    pub fn new(rules: &Rules) -> Self {
        let area = usize::from(rules.layout().rows()) * usize::from(rules.layout().columns());
        Self { rules: rules.clone(), squares: vec![None; area].into(), tile_count: 0 }
    }

    /// The rules that it was made for.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The tile on `square`, if it is on the board and has one.
    #[inline]
    pub fn get(&self, square: Square) -> Option<Tile> {
        self.squares[self.rules.layout().index(square)?]
    }

    /// How many tiles it holds.
    #[inline]
    pub fn tile_count(&self) -> usize {
        self.tile_count
    }

    /// Every tile with its square, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Square, Tile)> {
        self.rules.layout().squares().zip(&self.squares).filter_map(|(square, &tile)| Some((square, tile?)))
    }

    /// Puts one tile anywhere, to set up a position.
    ///
    /// # Errors
    /// If the square is taken or off the board, or the tile is of another alphabet.
    pub fn put(&mut self, square: Square, tile: Tile) -> Result<(), IllegalPlay> {
        let index = self.vacancy(square, tile)?;
        self.squares[index] = Some(tile);
        self.tile_count += 1;
        Ok(())
    }

    /// Makes a play without looking its words up, and gives its score.
    ///
    /// # Errors
    /// As [`score`](Self::score). The board is then unchanged.
    pub fn place(&mut self, play: Play) -> Result<i32, IllegalPlay> {
        let score = self.score(play)?;
        play.placements().try_for_each(|(square, tile)| self.put(square, tile))?;
        Ok(score)
    }

    /// The play that puts these tiles on these squares, given in any order.
    ///
    /// # Errors
    /// If they are not one unbroken line on free squares that joins the tiles on the board or covers the start square.
    pub fn play_of(&self, placements: impl IntoIterator<Item = (Square, Tile)>) -> Result<Play, IllegalPlay> {
        let mut placements: smallvec::SmallVec<[_; Rack::CAPACITY]> = placements.into_iter().collect();
        if placements.len() > self.rules.rack_size() {
            return Err(IllegalPlay::TooManyTiles(placements.len()));
        }
        placements.sort_unstable();
        let (first, direction) = match *placements {
            [] => return Err(IllegalPlay::NoTiles),
            [(only, _)] if self.has_neighbour(only, Direction::Across) => (only, Direction::Across),
            [(first, _), (second, _), ..] if first.row() == second.row() => (first, Direction::Across),
            [(first, _), ..] => (first, Direction::Down),
        };
        let mut play = Play { tiles: 0, offsets: 0, start: self.run_start(first, direction), direction };
        for (&(square, tile), shift) in placements.iter().zip((0..).step_by(8)) {
            self.vacancy(square, tile)?;
            let bit = 1 << square.offset(direction);
            if square.lane(direction) != first.lane(direction) {
                return Err(IllegalPlay::NotInLine(square));
            } else if play.offsets & bit != 0 {
                return Err(IllegalPlay::Occupied(square));
            }
            play.offsets |= bit;
            play.tiles |= u64::from(tile.code()) << shift;
        }
        self.check_unbroken(play)?;
        self.check_joined(play)?;
        Ok(play)
    }

    fn vacancy(&self, square: Square, tile: Tile) -> Result<usize, IllegalPlay> {
        let index = self.rules.layout().index(square).ok_or(IllegalPlay::OffBoard(square))?;
        match self.squares[index] {
            Some(_) => Err(IllegalPlay::Occupied(square)),
            None if !self.rules.tiles().has(tile.letter()) => Err(IllegalPlay::ForeignTile(square)),
            None => Ok(index),
        }
    }

    fn check_unbroken(&self, play: Play) -> Result<(), IllegalPlay> {
        let Play { start, direction, offsets, .. } = play;
        let skipped = (start.offset(direction)..offsets.ilog2() as u8).filter(|offset| offsets >> offset & 1 == 0);
        let mut squares = skipped.map(|offset| Square::in_lane(direction, start.lane(direction), offset));
        squares.find(|&square| self.get(square).is_none()).map_or(Ok(()), |square| Err(IllegalPlay::Gap(square)))
    }

    fn check_joined(&self, play: Play) -> Result<(), IllegalPlay> {
        let mut squares = play.placements().map(|(square, _)| square);
        let start = self.rules.layout().start();
        if self.tile_count > 0 {
            let touches = |square| Direction::BOTH.into_iter().any(|way| self.has_neighbour(square, way));
            if squares.any(touches) { Ok(()) } else { Err(IllegalPlay::Disconnected(play.start)) }
        } else if !squares.any(|square| square == start) {
            Err(IllegalPlay::MissesStart(start))
        } else if play.tile_count() == 1 {
            Err(IllegalPlay::SingleLetter(start))
        } else {
            Ok(())
        }
    }

    pub(crate) fn has_neighbour(&self, square: Square, direction: Direction) -> bool {
        self.run_before(square, direction).next().is_some() || self.run_after(square, direction).next().is_some()
    }

    /// The first square of the word that a tile on `square` would be part of.
    pub(crate) fn run_start(&self, square: Square, direction: Direction) -> Square {
        self.run_before(square, direction).last().map_or(square, |(square, _)| square)
    }

    /// The unbroken tiles that lead up to `square`, nearest first.
    pub(crate) fn run_before(
        &self,
        square: Square,
        direction: Direction,
    ) -> impl Iterator<Item = (Square, Tile)> + Clone {
        successors(square.before(direction), move |at| at.before(direction)).map_while(|at| Some((at, self.get(at)?)))
    }

    /// The unbroken tiles that follow `square`, nearest first.
    pub(crate) fn run_after(
        &self,
        square: Square,
        direction: Direction,
    ) -> impl Iterator<Item = (Square, Tile)> + Clone {
        successors(square.after(direction), move |at| at.after(direction)).map_while(|at| Some((at, self.get(at)?)))
    }
}

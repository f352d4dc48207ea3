//! A row or a column, with all that the generator needs to know of each square.

use smallvec::SmallVec;

use crate::lexicon::graph::{Graph, Node, TURN};
use crate::rules::{Board, Direction, Square, Tile, set_bits};

/// Room for the longest lane and a closed square beyond it.
const CELLS: usize = Square::MAX_SIDE as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    /// The letters that a word may have here, by code: the cross-check if the square is empty, its tile's letter if it
    /// is not, and none beyond the edge.
    pub(super) letters: u64,
    /// The value of the tile here, or else of the tiles that cross here.
    pub(super) points: i32,
    pub(super) letter_factor: u8,
    pub(super) word_factor: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lane {
    pub(super) direction: Direction,
    pub(super) index: u8,
    /// A bit for each square that holds a tile.
    pub(super) occupied: u32,
    /// A bit for each empty square where a tile would also make a cross word.
    pub(super) crossed: u32,
    pub(super) cells: [Cell; CELLS],
}

impl Lane {
    pub(super) fn new(direction: Direction, index: u8, length: u8, board: &Board, graph: Graph<'_>) -> Self {
        let mut lane = Self { direction, index, occupied: 0, crossed: 0, cells: [Cell::default(); CELLS] };
        for offset in 0..length {
            lane.refresh(offset, board, graph);
        }
        lane
    }

    #[inline]
    pub(super) fn is_occupied(&self, offset: u8) -> bool {
        self.occupied >> offset & 1 != 0
    }

    #[inline]
    pub(super) fn cell(&self, offset: u8) -> &Cell {
        &self.cells[usize::from(offset)]
    }

    /// Works one square out afresh from the board.
    pub(super) fn refresh(&mut self, offset: u8, board: &Board, graph: Graph<'_>) {
        let (square, crossing) = (Square::in_lane(self.direction, self.index, offset), self.direction.crossing());
        let (set, bit) = (board.rules().tiles(), 1 << offset);
        self.crossed &= !bit;
        let (letters, points) = if let Some(tile) = board.get(square) {
            self.occupied |= bit;
            (1 << tile.letter().code(), set.points(tile))
        } else if board.has_neighbour(square, crossing) {
            self.crossed |= bit;
            let before: Run = board.run_before(square, crossing).map(|(_, tile)| tile).collect();
            let after: Run = board.run_after(square, crossing).map(|(_, tile)| tile).collect();
            let points = before.iter().chain(&after).map(|&tile| set.points(tile)).sum();
            (cross_check(graph, set.alphabet().mask(), &before, &after), points)
        } else {
            (set.alphabet().mask(), 0)
        };
        let premium = board.rules().layout().premium(square);
        self.cells[usize::from(offset)] =
            Cell { letters, points, letter_factor: premium.letter, word_factor: premium.word };
    }
}

type Run = SmallVec<[Tile; CELLS]>;

/// The letters that make a word of the tiles on either side, each run given nearest first.
fn cross_check(graph: Graph<'_>, alphabet: u64, before: &[Tile], after: &[Tile]) -> u64 {
    let code = |tile: &Tile| tile.letter().code();
    // Walk the known letters first, so that only the few arcs left need trying.
    let (gap, beyond) = if after.is_empty() {
        (graph.walk(graph.root(), before.iter().map(code).chain([TURN])), &[][..])
    } else {
        (graph.walk(graph.root(), after.iter().rev().map(code)), before)
    };
    let Some(gap) = gap else { return 0 };
    let completes =
        |&arc: &u64| graph.walk(graph.follow(gap, arc), beyond.iter().map(code)).is_some_and(Node::ends_word);
    set_bits(gap.bits & alphabet).map(|letter| 1 << letter).filter(completes).sum()
}

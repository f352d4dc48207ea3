//! The walk over the word graph.
//!
//! Each play is found from one anchor: the first of the tiles and hooks that it touches in its lane. Words grow
//! leftwards from the anchor, turn, and grow rightwards. All the words of an anchor advance together, a square at a
//! time, and each step is stored whether it lives or not and kept by moving a counter. So the inner loop has no branch
//! to mispredict, and the graph's cache misses overlap.
//!
//! The walk is over letters. It spends a blank only where it must; the scorer deals out the other ways to use them.

#![expect(clippy::inline_always, reason = "the walk must be compiled within each of its callers' instruction sets")]

use std::mem::swap;

use super::lane::Lane;
use super::rack_slots::RackSlots;
use crate::lexicon::graph::{Graph, Node, TURN_BIT, WORD_BIT};
use crate::rules::{Tile, set_bits};

/// A word in the making.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path {
    bits: u64,
    /// The letters that it can go on with on the next square.
    next: u64,
    /// The codes of the tiles put down, a byte each, the latest lowest. After the turn, that is the rightmost.
    pub(super) tiles: u64,
    link: u32,
    /// The tiles still on the rack.
    pub(super) held: u8,
    /// The offset of the word's first square.
    pub(super) start: u8,
}

impl Path {
    #[inline(always)]
    fn node(&self) -> Node {
        Node { bits: self.bits, link: self.link }
    }
}

/// A list that is written without branching: its buffer only grows, and `len` says how much of it counts.
#[derive(Debug, Default)]
struct Pile {
    buffer: Vec<Path>,
    len: usize,
}

impl Pile {
    #[inline(always)]
    fn paths(&self) -> &[Path] {
        &self.buffer[..self.len]
    }

    #[inline(always)]
    fn room_for(&mut self, more: usize) -> &mut [Path] {
        if self.buffer.len() < self.len + more {
            self.grow(self.len + more);
        }
        &mut self.buffer[self.len..][..more]
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        self.buffer.resize(size.next_power_of_two(), Path::default());
    }
}

/// The paths that go on to the next square.
#[derive(Debug, Default)]
struct Frontier {
    pile: Pile,
    /// The letters that they go on with, counted together.
    steps: usize,
}

/// The walk's memory, kept from one position to the next.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    frontier: Frontier,
    spare: Pile,
    /// Left parts that are words or can turn.
    stems: Pile,
    words: Pile,
}

impl Buffers {
    /// The words of the lane that was searched last.
    #[inline(always)]
    pub(super) fn words(&self) -> &[Path] {
        self.words.paths()
    }
}

/// What lies beyond the square that a step fills.
#[derive(Clone, Copy)]
struct Ahead {
    letters: u64,
    /// Every letter if a tile lies there, so that none is needed from the rack.
    given: u64,
    /// The node bits for which a path may stop short of it.
    stops: u64,
}

pub(super) struct Search<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) rack: &'a RackSlots,
    pub(super) buffers: &'a mut Buffers,
}

impl Search<'_> {
    /// Finds the words that can be made in `lane` through one of its tiles or over one of the empty squares `hooks`.
    #[inline(always)]
    pub(super) fn find_words(&mut self, lane: &Lane, hooks: u32) {
        self.buffers.words.len = 0;
        let run_ends = lane.occupied & !(lane.occupied >> 1);
        // A play over a hook beside a tile takes in that tile, and is found from it.
        let lone_hooks = hooks & !(lane.occupied << 1 | lane.occupied >> 1);
        let mut floor = 0;
        for anchor in set_bits((run_ends | lone_hooks).into()) {
            self.grow_left(lane, anchor, floor);
            self.turn(lane.cell(anchor + 1).letters);
            self.grow_right(lane, anchor + 1);
            floor = anchor + 1 + u8::from(lane.is_occupied(anchor));
        }
    }

    /// Collects the stems that end on `anchor` and start no earlier than `floor`.
    #[inline(always)]
    fn grow_left(&mut self, lane: &Lane, anchor: u8, floor: u8) {
        self.buffers.stems.len = 0;
        let (mut node, mut start) = (self.graph.root(), anchor + 1);
        while start > 0 && lane.is_occupied(start - 1) {
            start -= 1;
            let Some(child) = self.graph.child(node, lane.cell(start).letters.trailing_zeros() as u8) else { return };
            node = child;
        }
        let letters_before = |start: u8| if start > floor { lane.cell(start - 1).letters } else { 0 };
        let next = node.bits & letters_before(start) & self.rack.playable(self.rack.all);
        // The tiles on the board may be a word, but they are not a play.
        let path = Path { bits: node.bits & !WORD_BIT, link: node.link, next, tiles: 0, held: self.rack.all, start };

        let Buffers { frontier, spare, stems, .. } = &mut *self.buffers;
        stems.room_for(1)[0] = path;
        stems.len = 1;
        frontier.pile.len = 0;
        frontier.pile.room_for(1)[0] = path;
        (frontier.pile.len, frontier.steps) = (1, next.count_ones() as usize);
        while frontier.steps > 0 {
            start -= 1;
            let ahead = Ahead { letters: letters_before(start), given: 0, stops: WORD_BIT | TURN_BIT };
            step::<true, true>(self.graph, self.rack, ahead, frontier, spare, stems);
        }
    }

    /// Keeps the stems that are words, and sends on those that can go on with one of `letters`.
    #[inline(always)]
    fn turn(&mut self, letters: u64) {
        let Buffers { frontier, stems, words, .. } = &mut *self.buffers;
        frontier.pile.len = 0;
        let (onward, complete) = (frontier.pile.room_for(stems.len), words.room_for(stems.len));
        let (mut going, mut found, mut steps) = (0, 0, 0);
        for stem in stems.paths() {
            let tiles = stem.tiles.swap_bytes() >> (stem.tiles.leading_zeros() & 0b11_1000);
            let node = self.graph.follow(stem.node(), TURN_BIT);
            let if_it_turns = (stem.bits & TURN_BIT).wrapping_neg();
            let next = node.bits & letters & self.rack.playable(stem.held) & if_it_turns;
            let path = Path { bits: node.bits, link: node.link, next, tiles, ..*stem };
            self.graph.prefetch(node);
            (onward[going], complete[found]) = (path, path);
            going += usize::from(next != 0);
            found += usize::from(stem.node().ends_word());
            steps += next.count_ones() as usize;
        }
        (frontier.pile.len, frontier.steps) = (going, steps);
        words.len += found;
    }

    #[inline(always)]
    fn grow_right(&mut self, lane: &Lane, mut offset: u8) {
        let Buffers { frontier, spare, words, .. } = &mut *self.buffers;
        while frontier.steps > 0 {
            let (given, stops) = if lane.is_occupied(offset + 1) { (u64::MAX, 0) } else { (0, WORD_BIT) };
            let ahead = Ahead { letters: lane.cell(offset + 1).letters, given, stops };
            if lane.is_occupied(offset) {
                step::<false, false>(self.graph, self.rack, ahead, frontier, spare, words);
            } else {
                step::<true, false>(self.graph, self.rack, ahead, frontier, spare, words);
            }
            offset += 1;
        }
    }
}

/// Moves the frontier over one square, and adds the paths that may stop there to `stopped`.
#[inline(always)]
fn step<const FROM_RACK: bool, const LEFTWARDS: bool>(
    graph: Graph<'_>,
    rack: &RackSlots,
    ahead: Ahead,
    frontier: &mut Frontier,
    spare: &mut Pile,
    stopped: &mut Pile,
) {
    spare.len = 0;
    let parents = frontier.pile.paths();
    let (onward, resting) = (spare.room_for(frontier.steps), stopped.room_for(frontier.steps));
    let (mut going, mut rested, mut steps) = (0, 0, 0);
    // One loop serves all the parents, as a loop for each would end unpredictably.
    let (mut index, mut tried) = (0, 0);
    while let Some(parent) = parents.get(index) {
        let untried = parent.next & !tried;
        let arc = untried & untried.wrapping_neg();
        let is_last = untried == arc;
        index += usize::from(is_last);
        tried = std::hint::select_unpredictable(is_last, 0, tried | arc);

        let node = graph.follow(parent.node(), arc);
        let mut path = Path { bits: node.bits, link: node.link, ..*parent };
        if FROM_RACK {
            let code = arc.trailing_zeros();
            let slot = rack.pick(path.held, code);
            let blank_bit = u8::from(slot & rack.blanks != 0) * Tile::BLANK_BIT;
            path.held ^= slot;
            path.tiles = path.tiles << 8 | u64::from(code) | u64::from(blank_bit);
        }
        path.start -= u8::from(LEFTWARDS);
        path.next = node.bits & ahead.letters & (rack.playable(path.held) | ahead.given);

        graph.prefetch(node);
        (onward[going], resting[rested]) = (path, path);
        going += usize::from(path.next != 0);
        rested += usize::from(node.bits & ahead.stops != 0);
        steps += path.next.count_ones() as usize;
    }
    stopped.len += rested;
    spare.len = going;
    swap(&mut frontier.pile, spare);
    frontier.steps = steps;
}

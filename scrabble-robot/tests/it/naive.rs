//! A second generator and scorer: try every word in every place. It has no graph, anchors or cross-checks.

use std::collections::{BTreeMap, BTreeSet};

use scrabble_robot::{Board, Letter, Rack, RackTile, Square, Tile};

pub(crate) type Placement = Vec<(Square, Tile)>;
type Step = (i32, i32);

pub(crate) struct Naive {
    pub(crate) words: BTreeSet<Vec<Letter>>,
    pub(crate) bonus: i32,
}

impl Naive {
    /// Every legal placement with its score, in both directions even on the empty board.
    pub(crate) fn plays(&self, board: &Board, rack: Rack) -> BTreeMap<Placement, i32> {
        let mut plays = BTreeMap::new();
        let rack: Vec<_> = rack.iter().collect();
        for start in board.rules().layout().squares() {
            for step in [(0, 1), (1, 0)] {
                for word in &self.words {
                    let Some(needed) = lay(board, start, step, word, &rack).filter(|needed| needed.len() <= rack.len())
                    else {
                        continue;
                    };
                    if joins(board, &needed) {
                        let ways = ways_to_pay(&needed, &rack).into_iter();
                        plays.extend(ways.filter_map(|way| Some((way.clone(), self.score(board, &way)?))));
                    }
                }
            }
        }
        plays
    }

    /// Reads every run of tiles through a new one; `None` if one is not a word.
    fn score(&self, board: &Board, placement: &Placement) -> Option<i32> {
        let rules = board.rules();
        let new = |square| placement.iter().find(|(at, _)| *at == square).map(|&(_, tile)| tile);
        let tile = |square| new(square).or(board.get(square));
        let mut runs = BTreeSet::new();
        for &(square, _) in placement {
            for step in [(0, 1), (1, 0)] {
                let reach = |sign: i32| {
                    (0..).map_while(move |n| moved(board, square, step, sign * n).filter(|&at| tile(at).is_some()))
                };
                runs.insert(reach(-1).chain(reach(1)).collect::<BTreeSet<_>>());
            }
        }
        let mut total = if placement.len() == rules.rack_size() { self.bonus } else { 0 };
        for run in runs.iter().filter(|run| run.len() > 1) {
            self.words.get(&run.iter().map(|&at| tile(at).unwrap().letter()).collect::<Vec<_>>())?;
            let (mut sum, mut factor) = (0, 1);
            for &at in run {
                let premium = rules.layout().premium(at);
                let (letter, word) = if new(at).is_some() { (premium.letter, premium.word) } else { (1, 1) };
                sum += rules.tiles().points(tile(at).unwrap()) * i32::from(letter);
                factor *= i32::from(word);
            }
            total += sum * factor;
        }
        Some(total)
    }
}

fn moved(board: &Board, from: Square, (down, across): Step, times: i32) -> Option<Square> {
    let row = u8::try_from(i32::from(from.row()) + down * times).ok()?;
    let column = u8::try_from(i32::from(from.column()) + across * times).ok()?;
    Square::new(row, column).filter(|&square| board.rules().layout().contains(square))
}

/// The letters that must be put down for `word` to lie here, if the rack might have them.
fn lay(board: &Board, start: Square, step: Step, word: &[Letter], rack: &[RackTile]) -> Option<Vec<(Square, Letter)>> {
    let mut needed = Vec::new();
    for (&letter, index) in word.iter().zip(0..) {
        let square = moved(board, start, step, index)?;
        match board.get(square) {
            None if rack.contains(&RackTile::Letter(letter)) || rack.contains(&RackTile::Blank) => {
                needed.push((square, letter));
            }
            Some(tile) if tile.letter() == letter => {}
            _ => return None,
        }
    }
    Some(needed)
}

fn joins(board: &Board, needed: &[(Square, Letter)]) -> bool {
    needed.iter().any(|&(square, _)| {
        let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| moved(board, square, step, 1));
        beside.into_iter().flatten().any(|at| board.get(at).is_some())
            || (board.tile_count() == 0 && square == board.rules().layout().start())
    })
}

fn ways_to_pay(needed: &[(Square, Letter)], rack: &[RackTile]) -> Vec<Placement> {
    let Some((&(square, letter), rest)) = needed.split_first() else { return vec![Vec::new()] };
    let mut ways = Vec::new();
    for (held, tile) in [(RackTile::Letter(letter), Tile::natural(letter)), (RackTile::Blank, Tile::blank(letter))] {
        if let Some(place) = rack.iter().position(|&other| other == held) {
            let left = [&rack[..place], &rack[place + 1..]].concat();
            ways.extend(ways_to_pay(rest, &left).into_iter().map(|way| [vec![(square, tile)], way].concat()));
        }
    }
    ways
}

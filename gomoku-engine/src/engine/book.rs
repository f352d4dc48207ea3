//! Known openings, matched by position under the board's eight symmetries.

use super::offsets::{self, Offset};
use crate::board::{Board, RuleSet, Square};
use crate::types::{Colour, Rules};

/// On smaller boards the edge changes the openings, so only the first move is taken from the book.
const MIN_SIZE: u8 = 13;

fn lines(rules: Rules) -> impl Iterator<Item = Vec<Offset>> {
    offsets::lines(text(rules))
}

fn text(rules: Rules) -> &'static str {
    match rules {
        Rules::Ninuki => include_str!("../../data/book-ninuki.txt"),
        Rules::Pente => include_str!("../../data/book-pente.txt"),
        Rules::Freestyle => include_str!("../../data/book-freestyle.txt"),
        Rules::Standard => include_str!("../../data/book-standard.txt"),
        Rules::Renju => include_str!("../../data/book-renju.txt"),
    }
}

fn transform((x, y): Offset, symmetry: u8) -> Offset {
    let (x, y) = if symmetry & 1 == 0 { (x, y) } else { (y, x) };
    (if symmetry & 2 == 0 { x } else { -x }, if symmetry & 4 == 0 { y } else { -y })
}

/// The book's move, if the position is the one before some line's last move. The seed picks among mirror images.
pub(super) fn reply<R: RuleSet>(board: &Board<R>, seed: u64) -> Option<Square> {
    const MOST_STONES: usize = 4;
    let square = |offset| Square::of(offsets::point(board.size(), offset));
    let tallies = Colour::BOTH.map(|colour| board.tally(colour));
    let stones = usize::from(tallies[0].stones + tallies[1].stones);
    if stones == 0 {
        return Some(square((0, 0)));
    }
    let has_captures = tallies.iter().any(|tally| tally.pairs > 0);
    if stones > MOST_STONES || has_captures || board.size() < MIN_SIZE || board.to_move() != Colour::BOTH[stones % 2] {
        return None;
    }
    lines(R::RULES).filter(|line| line.len() == stones + 1).find_map(|line| {
        (0..8).map(|symmetry| symmetry ^ (seed % 8) as u8).find_map(|symmetry| {
            let place = |at: usize| square(transform(line[at], symmetry));
            let matches = (0..stones).all(|at| board.stone(place(at)) == Some(Colour::BOTH[at % 2]));
            matches.then(|| place(stones)).filter(|&reply| board.is_legal(reply))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::with_rule_set;

    #[test]
    fn every_line_is_answered_under_every_symmetry() {
        for &rules in Rules::ALL {
            with_rule_set!(rules, R => check_lines::<R>());
        }
    }

    fn check_lines<R: RuleSet>() {
        let square = |offset| Square::of(offsets::point(MIN_SIZE, offset));
        let mut checked = 0;
        for line in lines(R::RULES) {
            let (&answer, moves) = line.split_last().unwrap();
            for symmetry in 0..8 {
                let mut board = Board::<R>::new(MIN_SIZE);
                for &offset in moves {
                    board.make(square(transform(offset, symmetry)));
                }
                // A position that is its own mirror image has more than one right answer.
                let same_position = |other: &u8| {
                    let holds = |at: usize| board.stone(square(transform(moves[at], *other)));
                    (0..moves.len()).all(|at| holds(at) == Some(Colour::BOTH[at % 2]))
                };
                let mut answers = (0..8).filter(same_position).map(|other| square(transform(answer, other)));
                let found = reply(&board, checked);
                assert!(answers.any(|answer| found == Some(answer)), "{line:?} under symmetry {symmetry}");
                checked += 1;
            }
        }
        assert_eq!(checked as usize, 8 * text(R::RULES).lines().filter(|line| line.starts_with("0,0 ")).count());
    }
}

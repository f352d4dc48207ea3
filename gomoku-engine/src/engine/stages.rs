//! The stages that need no search to recognise: break-five, win and block.

use super::Stage;
use crate::board::{Board, RuleSet, Situation, Square, Squares};
use crate::search::score::{Score, loss_in, win_in};
use crate::types::{Colour, Point};

/// What a first look at the position settles.
pub(super) enum Triage {
    /// The game ends by force with the last move of this line.
    Decided {
        stage: Stage,
        line: Squares,
        score: Score,
    },
    /// Only these moves will do, and the search picks among them.
    Forced(Stage, Squares),
    Open,
}

pub(super) fn triage<R: RuleSet>(board: &mut Board<R>) -> Triage {
    match board.situation() {
        Situation::Wins(square) => {
            let stage = if board.has_five(!board.to_move()) { Stage::BreakFive } else { Stage::Win };
            Triage::Decided { stage, line: Squares::from_slice(&[square]), score: win_in(1) }
        }
        Situation::FiveToBreak => Triage::Forced(Stage::BreakFive, board.answers()),
        Situation::MustStop(threat) => block(board, threat),
        // An empty board has no candidates, and the search would pick among points that all look alike.
        Situation::Free if Colour::BOTH.iter().all(|&colour| board.tally(colour).stones == 0) => {
            Triage::Forced(Stage::Search, Squares::from_slice(&[Square::of(Point::centre(board.size()))]))
        }
        Situation::Free => Triage::Open,
    }
}

fn block<R: RuleSet>(board: &mut Board<R>, threat: Square) -> Triage {
    let defences = board.defences(threat);
    let holding: Squares = defences.iter().filter(|&square| winning_reply(board, square).is_none()).collect();
    if !holding.is_empty() {
        return Triage::Forced(Stage::Block, holding);
    }
    // Every move loses, so play the one that at least makes the opponent find another way.
    let attempt = [threat].into_iter().chain(defences.iter()).find(|&square| board.is_legal(square));
    // Where even the block is forbidden, a stone beside it at least shows that the threat was seen.
    let legal = board.empties().iter().filter(|&square| board.is_legal(square));
    let attempt = attempt.or_else(|| legal.min_by_key(|square| square.point().distance(threat.point())));
    let mut line: Squares = attempt.into_iter().collect();
    line.extend(attempt.and_then(|square| winning_reply(board, square)));
    Triage::Decided { stage: Stage::Block, line, score: loss_in(2) }
}

fn winning_reply<R: RuleSet>(board: &mut Board<R>, square: Square) -> Option<Square> {
    board.make(square);
    let situation = board.situation();
    board.unmake();
    if let Situation::Wins(reply) = situation { Some(reply) } else { None }
}

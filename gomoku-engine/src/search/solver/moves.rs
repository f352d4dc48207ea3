//! The solver's moves, and its first guess at the work behind each.

use std::sync::LazyLock;

use super::standing::Standing;
use super::{Child, Look, Solver};
use crate::board::{CODES, RuleSet, Shape, Square, SquareSet, Threat, every_code};
use crate::search::Vcf;

/// The cost of an open two, which threatens only where a four can build on it.
const OPEN_TWO: u8 = 12;
const CAPTURE: u8 = 4;
const PAIR_ATTACK: u8 = 8;
const NO_THREAT: u8 = u8::MAX;
const REPLY: u16 = 3;

/// By code, how much work a win that starts with such a move is likely to take.
static COSTS: LazyLock<[u8; CODES]> = LazyLock::new(|| {
    let mut costs = [NO_THREAT; CODES];
    for (code, shapes @ [.., second, best]) in every_code().enumerate() {
        let builds = second >= Shape::OpenTwo;
        costs[code] = match best {
            _ if Threat::of(shapes) > Threat::Four || second == Shape::OpenThree => 1,
            _ if best >= Shape::OpenThree && builds => 3,
            _ if best >= Shape::OpenThree => 6,
            Shape::ClosedThree if builds => 7,
            Shape::ClosedThree => 10,
            Shape::OpenTwo => OPEN_TWO,
            _ => NO_THREAT,
        };
    }
    costs
});

impl<R: RuleSet> Solver<'_, R> {
    /// Lists a move that the table may know of. Each ply adds to the cost of a win, so short ones are found first.
    fn list(&mut self, square: Square, cost: u16, ply: u16) {
        let to_win = cost + ply;
        let guess = if self.is_attacking() { Standing::open(1, to_win) } else { Standing::open(to_win, 1) };
        let captures = R::CAPTURES && self.board.effect(self.board.to_move(), square).captures();
        let known = if captures { None } else { self.recall(self.board.likely_key_after(square)) };
        self.children.push(Child { square, standing: known.unwrap_or(guess) });
    }

    pub(super) fn list_replies(&mut self, squares: impl Iterator<Item = Square>, ply: u16) {
        for square in squares {
            if self.board.is_legal(square) {
                self.list(square, REPLY, ply);
            }
        }
    }

    /// The attacker's moves that make a four or a three, or may threaten a win by fours.
    pub(super) fn list_threats(&mut self, ply: u16) -> Look {
        let (attacker, costs) = (self.attacker, &*COSTS);
        let blocks = self.board.blocks_of_two_fours();
        let squares = blocks.map_or_else(|| self.board.candidates(), |blocks| self.with_counters(blocks));
        for square in squares.iter() {
            let mut cost = costs[self.board.code(attacker, square).index()];
            if cost == OPEN_TWO && !self.board.fours(attacker).iter().any(|four| four.is_in_line_with(square)) {
                cost = NO_THREAT;
            }
            let effect = self.board.effect(attacker, square);
            if blocks.is_some() || effect.captures() {
                cost = cost.min(CAPTURE);
            } else if effect.attacks_pair() {
                cost = cost.min(PAIR_ATTACK);
            }
            if cost != NO_THREAT && !self.board.is_forbidden(attacker, square) {
                self.list(square, cost.into(), ply);
            }
        }
        Look::Listed { has_others: false, least_plies: 0 }
    }

    /// The defender's moves against a threat that is not yet a four. With no threat to meet, it has succeeded.
    pub(super) fn list_likely_defences(&mut self, ply: u16) -> Look {
        let blocks = self.board.blocks_of_two_fours();
        // The root is asked whether every move loses, threat or no threat.
        let likely = blocks.or_else(|| self.points_of_threatened_fours()).or((ply == 0).then(SquareSet::default));
        let Some(likely) = likely.filter(|_| self.board.can_move()) else {
            return Look::Settled(Standing::success(0, Square::NONE));
        };
        self.list_replies(self.with_counters(likely).iter(), ply);
        // Without captures and forbidden points, nothing but a block or a four can stop two fours.
        let is_exact = blocks.is_some() && !R::CAPTURES && !R::RESTRICTS_BLACK;
        Look::Listed { has_others: !is_exact, least_plies: if is_exact { 4 } else { 0 } }
    }

    /// The points of the win by fours that the attacker would have if it could move again.
    fn points_of_threatened_fours(&mut self) -> Option<SquareSet> {
        self.board.pass();
        let win = Vcf::quick(self.board, self.budget);
        self.board.unmake();
        let mut points = SquareSet::default();
        win?.moves.into_iter().for_each(|square| points.set(square, true));
        Some(points)
    }

    /// These squares, and the mover's fours and captures.
    fn with_counters(&self, mut squares: SquareSet) -> SquareSet {
        let mover = self.board.to_move();
        self.board.fours(mover).iter().chain(self.board.captures(mover)).for_each(|square| squares.set(square, true));
        squares
    }

    /// Lists every legal move that is not yet listed, and takes a first look at each, which refutes nearly all.
    pub(super) fn list_other_defences(&mut self, first: usize, ply: u16) {
        let (mut others, listed) = (*self.board.empties(), self.children.len());
        self.children[first..].iter().for_each(|child| others.set(child.square, false));
        self.list_replies(others.iter(), ply);
        for at in listed..self.children.len() {
            if !self.children[at].standing.is_settled() {
                self.children[at].standing = self.search_child(self.children[at], ply, (1, 1));
            }
        }
    }
}

//! Victory by continuous threats, found by depth-first proof-number search.
//!
//! The attacker plays only threats. The defender tries the likely defences, and once those have all lost, every other
//! legal move, so a win is a proof under any rule set. Numbers add up weakly, as the greatest and a count of the rest,
//! because threats transpose so often that plain sums would count the same work many times.

mod moves;
mod standing;

use standing::{Standing, UNREACHABLE};

use super::{Budget, Finding, Table, Vcf, Win};
use crate::board::{Board, RuleSet, Situation, Square, Squares};
use crate::types::Colour;

/// By attacker, to keep these entries apart from the table's others.
const SALTS: [u64; 2] = [0xa54f_f53a_5f1d_36f1, 0x510e_527f_ade6_82d1];
/// An attack that is longer than this is given up.
const MAX_PLIES: u16 = 120;

#[derive(Clone, Copy)]
struct Child {
    square: Square,
    /// For the side that moves next.
    standing: Standing,
}

/// What a look at a position comes to.
enum Look {
    Settled(Standing),
    /// Its moves are on the stack. If the mover has others, it tries them once these have failed.
    Listed {
        has_others: bool,
        /// If the mover fails, the game lasts at least this long.
        least_plies: u16,
    },
}

pub(crate) struct Solver<'a, R> {
    board: &'a mut Board<R>,
    budget: &'a mut Budget,
    table: &'a Table,
    attacker: Colour,
    pause_at: u64,
    /// The moves of every node on the current line.
    children: Vec<Child>,
}

impl<'a, R: RuleSet> Solver<'a, R> {
    pub(crate) fn new(board: &'a mut Board<R>, budget: &'a mut Budget, table: &'a Table, attacker: Colour) -> Self {
        Self { board, budget, table, attacker, pause_at: 0, children: Vec::new() }
    }

    /// Works for about `nodes` on proving that the attacker wins, whoever is to move. The table keeps the progress.
    pub(crate) fn run(&mut self, nodes: u64) -> Finding {
        self.pause_at = self.budget.nodes().saturating_add(nodes);
        let standing = self.search(0, UNREACHABLE, UNREACHABLE);
        let (won, lost) = if self.is_attacking() {
            (standing.has_succeeded(), standing.has_failed())
        } else {
            (standing.has_failed(), standing.has_succeeded())
        };
        if won {
            Finding::Win(Win { plies: standing.plies.into(), moves: self.line(standing.best) })
        } else if lost {
            Finding::Nothing
        } else {
            Finding::TooShort
        }
    }

    fn is_attacking(&self) -> bool {
        self.board.to_move() == self.attacker
    }

    fn recall(&self, key: u64) -> Option<Standing> {
        self.table.probe(key ^ SALTS[self.attacker.index()]).map(Standing::from)
    }

    /// Works on the position until it is settled, or the mover's cost to succeed or to fail reaches its limit.
    fn search(&mut self, ply: u16, success_limit: u16, failure_limit: u16) -> Standing {
        // The root is given more chances than it would have had as an inner node, so nothing is taken as known of it.
        let known = self.recall(self.board.key()).filter(|_| ply > 0);
        if let Some(standing) = known.filter(|known| known.is_settled()) {
            return standing;
        }
        let (first, nodes_before) = (self.children.len(), self.budget.nodes());
        let standing = match self.look(ply, known.is_none()) {
            Look::Settled(standing) => standing,
            Look::Listed { mut has_others, least_plies } => loop {
                let (standing, next) = Standing::of(&self.children[first..], least_plies);
                if standing.has_failed() && std::mem::take(&mut has_others) {
                    self.list_other_defences(first, ply);
                    continue;
                }
                let is_over = self.budget.is_halted() || self.budget.nodes() >= self.pause_at;
                if is_over || standing.to_succeed >= success_limit || standing.to_fail >= failure_limit {
                    break standing;
                }
                // Going a little past the runner-up saves switching back and forth between two moves.
                let rival = next.runner_up.saturating_add(1 + next.runner_up / 4);
                let child = self.children[first + next.at];
                let limits = (failure_limit - next.other_moves, success_limit.min(rival));
                self.children[first + next.at].standing = self.search_child(child, ply, limits);
            },
        };
        self.children.truncate(first);
        // A halted search for fours finds nothing, which must not be remembered as a failure.
        if !self.budget.is_halted() {
            let key = self.board.key() ^ SALTS[self.attacker.index()];
            self.table.store(key, standing.entry(self.budget.nodes() - nodes_before));
        }
        standing
    }

    fn search_child(&mut self, child: Child, ply: u16, (success_limit, failure_limit): (u16, u16)) -> Standing {
        if !self.budget.spend() {
            return child.standing;
        }
        self.board.make(child.square);
        let standing = self.search(ply + 1, success_limit, failure_limit);
        self.board.unmake();
        standing
    }

    fn look(&mut self, ply: u16, is_new: bool) -> Look {
        if ply >= MAX_PLIES {
            return Look::Settled(if self.is_attacking() {
                Standing::FAILURE
            } else {
                Standing::success(0, Square::NONE)
            });
        }
        match self.board.situation() {
            Situation::Wins(square) => Look::Settled(Standing::success(1, square)),
            Situation::FiveToBreak => {
                let answers = self.board.answers();
                self.list_replies(answers.into_iter(), ply);
                Look::Listed { has_others: false, least_plies: 0 }
            }
            Situation::MustStop(threat) => {
                self.list_replies(self.board.defences(threat).iter(), ply);
                Look::Listed { has_others: false, least_plies: 2 }
            }
            Situation::Free => match is_new.then(|| Vcf::quick(self.board, self.budget)).flatten() {
                Some(win) => Look::Settled(Standing::success(win.plies as u16, win.moves[0])),
                None if self.is_attacking() => self.list_threats(ply),
                None => self.list_likely_defences(ply),
            },
        }
    }

    /// The proof's longest line, as far as the table still holds it.
    fn line(&mut self, first: Square) -> Squares {
        const NODES: u64 = 10_000;
        let (mut line, mut next, mut budget) = (Squares::new(), first, Budget::new(Some(NODES), None, None));
        let start = self.board.history_len();
        loop {
            let ending = match self.board.situation() {
                _ if !self.is_attacking() => None,
                Situation::Wins(square) => Some(Squares::from_slice(&[square])),
                Situation::Free => Vcf::quick(self.board, &mut budget).map(|win| win.moves),
                Situation::FiveToBreak | Situation::MustStop(_) => None,
            };
            if let Some(ending) = ending {
                line.extend(ending);
                break;
            }
            if !self.board.is_legal(next) {
                break;
            }
            self.board.make(next);
            line.push(next);
            next = self
                .recall(self.board.key())
                .filter(|known| known.is_settled())
                .map_or(Square::NONE, |known| known.best);
        }
        while self.board.history_len() > start {
            self.board.unmake();
        }
        line
    }
}

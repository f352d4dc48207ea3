//! Victory by continuous fours: each attacking move threatens to win on the spot, by five or by the fifth pair.
//!
//! The attacker may overlook moves, but the defender gets every reply that could help, so a win found is a proof.

use std::cmp::Reverse;

use super::budget::Budget;
use super::table::{Bound, Entry, Table};
use crate::board::{Board, RuleSet, Situation, Square, Squares, Threat};
use crate::types::Captures;

/// Room for the longest line, and for trying a five and its answer at the end of it.
pub(super) const MAX_PLIES: usize = 2 * Vcf::<()>::MAX_FOURS as usize + 4;
/// Keeps failures apart from the table's other entries.
const SALT: u64 = 0x3c6e_f372_fe94_f82b;
const QUICK_FOURS: u8 = 8;
const QUICK_NODES: u32 = 48;
const THOROUGH_NODES: u32 = 2_000;

/// A forced win.
#[derive(Clone, Debug, Default)]
pub(crate) struct Win {
    /// Both sides' moves up to and including the winning one, against the longest defence.
    pub(crate) plies: usize,
    /// That line, as far as the defender has a move that matters.
    pub(crate) moves: Squares,
}

impl Win {
    fn after(mut self, square: Square) -> Self {
        self.plies += 1;
        self.moves.insert(0, square);
        self
    }
}

/// What a thorough search came to.
pub(crate) enum Finding {
    Win(Win),
    /// Some line was cut short, so a longer search may win.
    TooShort,
    Nothing,
}

pub(crate) struct Vcf<'a, R> {
    board: &'a mut Board<R>,
    budget: &'a mut Budget,
    /// Remembers failures. A search that has one is thorough: it tries every four.
    table: Option<&'a Table>,
    nodes_left: u32,
    lines_cut: u32,
}

impl<R> Vcf<'_, R> {
    pub(crate) const MAX_FOURS: u8 = 15;
}

impl<'a, R: RuleSet> Vcf<'a, R> {
    /// A short look, cheap enough for every leaf, that tries only the fours that lead somewhere.
    #[inline]
    pub(super) fn quick(board: &'a mut Board<R>, budget: &'a mut Budget) -> Option<Win> {
        let mut vcf = Self { board, budget, table: None, nodes_left: QUICK_NODES, lines_cut: 0 };
        let moves = vcf.forcing_moves(Square::NONE);
        vcf.try_attacks(&moves, QUICK_FOURS)
    }

    /// Looks for a win that takes at most `fours` threats.
    pub(crate) fn thorough(board: &'a mut Board<R>, budget: &'a mut Budget, table: &'a Table, fours: u8) -> Finding {
        let mut vcf = Self { board, budget, table: Some(table), nodes_left: THOROUGH_NODES, lines_cut: 0 };
        match vcf.attack(fours, Square::NONE) {
            Some(win) => Finding::Win(win),
            None if vcf.lines_cut > 0 && vcf.nodes_left > 0 => Finding::TooShort,
            None => Finding::Nothing,
        }
    }

    fn attack(&mut self, fours: u8, last_four: Square) -> Option<Win> {
        let moves = match self.board.situation() {
            Situation::Wins(square) => return Some(Win::default().after(square)),
            Situation::FiveToBreak => self.board.answers(),
            Situation::MustStop(threat) => {
                self.board.defences(threat).iter().filter(|&square| self.may_force(square)).collect()
            }
            Situation::Free => self.forcing_moves(last_four),
        };
        if moves.is_empty() {
            return None;
        }
        let key = self.board.key() ^ SALT;
        let failed_with = self.table.and_then(|table| table.probe(key)).map_or(0, |entry| entry.depth);
        if fours <= failed_with {
            self.lines_cut += u32::from(failed_with < Self::MAX_FOURS);
            return None;
        }
        let lines_cut = self.lines_cut;
        let win = self.try_attacks(&moves, fours);
        if let Some(table) = self.table.filter(|_| win.is_none() && self.nodes_left > 0) {
            let depth = if self.lines_cut == lines_cut { Self::MAX_FOURS } else { fours };
            table.store(key, Entry { score: 0, bound: Bound::Upper, depth, best: Square::NONE });
        }
        win
    }

    #[inline]
    fn try_attacks(&mut self, moves: &[Square], fours: u8) -> Option<Win> {
        moves.iter().find_map(|&square| self.play(square, |vcf| vcf.defend(fours - 1, square)))
    }

    fn defend(&mut self, fours: u8, last_four: Square) -> Option<Win> {
        let mut longest = Win::default();
        let mut reply = |vcf: &mut Self, square| {
            let win = vcf.play(square, |vcf| vcf.attack(fours, last_four))?;
            if win.plies > longest.plies {
                longest = win;
            }
            Some(())
        };
        match self.board.situation() {
            Situation::Wins(_) | Situation::Free => return None,
            Situation::FiveToBreak => self.board.answers().into_iter().try_for_each(|square| reply(self, square))?,
            Situation::MustStop(threat) => {
                // The block nearly always holds, so the other defences are seldom even listed.
                if self.board.is_legal(threat) {
                    reply(self, threat)?;
                }
                let others = self.board.defences(threat);
                others.iter().filter(|&square| square != threat).try_for_each(|square| reply(self, square))?;
                longest.plies = longest.plies.max(2);
            }
        }
        Some(longest)
    }

    /// Makes a move, sees whether the attacker still wins, and takes the move back.
    #[inline]
    fn play(&mut self, square: Square, then: impl FnOnce(&mut Self) -> Option<Win>) -> Option<Win> {
        if self.nodes_left == 0 || !self.budget.spend() {
            self.nodes_left = 0;
            return None;
        }
        self.nodes_left -= 1;
        self.board.make(square);
        let win = then(self);
        self.board.unmake();
        win.map(|win| win.after(square))
    }

    /// Whether the attacker could be threatening to win after this move.
    fn may_force(&self, square: Square) -> bool {
        let attacker = self.board.to_move();
        let (tally, effect) = (self.board.tally(attacker), self.board.effect(attacker, square));
        self.board.fours(attacker).contains(square)
            || tally.can_make(Threat::Five)
            || (effect.captures() && self.board.capture_may_force(square))
            || (effect.attacks_pair() && tally.pairs + 1 == Captures::TO_WIN)
    }

    /// The attacker's moves when it is free to choose, the strongest first.
    #[inline]
    fn forcing_moves(&self, last_four: Square) -> Squares {
        let (board, attacker) = (&*self.board, self.board.to_move());
        let mut moves = Squares::new();
        let mut add = |square: Square| {
            if moves.len() < moves.inline_size() && !moves.contains(&square) && !board.is_forbidden(attacker, square) {
                moves.push(square);
            }
        };
        board.fours(attacker).iter().filter(|&square| self.is_promising(square, last_four)).for_each(&mut add);
        let tally = board.tally(attacker);
        if R::CAPTURES && tally.offers != 0 {
            board.captures(attacker).filter(|&square| board.capture_may_force(square)).for_each(&mut add);
        }
        if R::CAPTURES && tally.pairs + 1 == Captures::TO_WIN {
            board.pair_attacks(attacker).for_each(&mut add);
        }
        if R::BREAKABLE_FIVES && tally.can_make(Threat::Five) {
            // The five would be broken as things stand, and saving the pair makes it a threat again.
            board.captures(!attacker).for_each(&mut add);
        }
        if moves.len() > 1 {
            moves.sort_unstable_by_key(|&square| (Reverse(board.code(attacker, square).threat()), square.index()));
        }
        moves
    }

    /// Whether a four is worth trying: a quick search wants it to build on another line and follow the last one.
    #[inline]
    fn is_promising(&self, four: Square, last_four: Square) -> bool {
        let attacker = self.board.to_move();
        self.table.is_some()
            || self.board.code(attacker, four).threat() > Threat::Four
            || (self.board.effect(attacker, four).strong_lines() > 1
                && (last_four == Square::NONE || four.is_in_line_with(last_four)))
            || self.board.four_may_trap(four)
    }
}

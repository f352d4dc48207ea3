//! One decision on one thread: the stages in order, iterative deepening, and the proof of what it finds.

use std::sync::Arc;

use super::stages::{Triage, triage};
use super::{Choice, Limits, Stage};
use crate::board::{Board, RuleSet, Square, Squares};
use crate::eval::Evaluator;
use crate::search::score::{self, INFINITE, Score, WON};
use crate::search::{Finding, Margins, Searcher, Status, StopHandle, Task, Vcf};
use crate::types::Colour;

const ASPIRATION_DEPTH: u8 = 4;
/// A proof must also outlast the delaying moves that the search left out.
const PROOF_EXTRA_DEPTH: i32 = 6;
/// The depth that is worth some extra effort, and past which a forced move is not searched.
const USUAL_DEPTH: u8 = 12;
/// With no limit given, an iteration up to the usual depth may start until this multiple of the effort is spent.
const EXTRA_EFFORT: u64 = 3;
/// With no limit given, an iteration past the default depth is dropped at this multiple of the effort.
const EFFORT_OVERRUN: u64 = 5;

/// A decision in progress, with the types of its rules and evaluation hidden.
pub(super) trait Think: Send {
    /// Thinks for about `nodes` more. Returns whether the decision is made.
    fn advance(&mut self, nodes: u64, report: &mut dyn FnMut(&Choice)) -> bool;
    fn choice(&self) -> Choice;
    /// Whether the earlier stages are over and alpha-beta has begun.
    fn is_deepening(&self) -> bool;
    /// A thinker that only fills the shared table, with its own pattern of depths.
    fn helper(&self, number: u8, stop: StopHandle) -> Box<dyn Think>;
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Vcf { fours: u8 },
    Deepening { task: Task, margin: Score },
    Proving { until: u64 },
    Done,
}

pub(super) struct Thinker<R, E> {
    searcher: Searcher<R, E>,
    /// The position asked about, while the searcher's board is deep in the tree.
    root: Board<R>,
    limits: Limits,
    /// 0 for the thread whose answer counts.
    helper_number: u8,
    phase: Phase,
    stage: Stage,
    /// The moves that the stage allows, or none for all.
    allowed: Squares,
    /// Never empty.
    line: Squares,
    score: Score,
    depth: u8,
    proven: bool,
    proof_nodes_left: u64,
}

impl<R: RuleSet, E: Evaluator> Thinker<R, E> {
    /// The game must not be over.
    pub(super) fn new(mut searcher: Searcher<R, E>, limits: Limits) -> Self {
        let triage = triage(&mut searcher.board, searcher.settings.techniques.book);
        let mut thinker = Self::undecided(searcher, limits, 0);
        match triage {
            Triage::Book(square) => (thinker.stage, thinker.line) = (Stage::Book, Squares::from_slice(&[square])),
            Triage::Decided { stage, line, score } => thinker.conclude(stage, line, score),
            Triage::Forced(stage, allowed) => {
                (thinker.stage, thinker.allowed) = (stage, allowed);
                thinker.guess();
                thinker.begin_iteration(1);
            }
            Triage::Open => {
                thinker.guess();
                thinker.phase = Phase::Vcf { fours: 1 };
            }
        }
        thinker
    }

    fn undecided(searcher: Searcher<R, E>, limits: Limits, helper_number: u8) -> Self {
        Self {
            root: searcher.board.clone(),
            score: searcher.evaluator.value(&searcher.board),
            proof_nodes_left: if helper_number == 0 { searcher.settings.proof_nodes } else { 0 },
            searcher,
            limits,
            helper_number,
            phase: Phase::Done,
            stage: Stage::Search,
            allowed: Squares::new(),
            line: Squares::new(),
            depth: 0,
            proven: false,
        }
    }

    /// Puts a move in hand before any search.
    fn guess(&mut self) {
        let searcher = &self.searcher;
        let guess = searcher.likeliest(self.allowed.iter().copied());
        let guess = guess.or_else(|| searcher.likeliest(self.root.candidates().iter()));
        self.line = guess.or_else(|| searcher.likeliest(self.root.empties().iter())).into_iter().collect();
    }

    fn conclude(&mut self, stage: Stage, line: Squares, score: Score) {
        (self.stage, self.line, self.score, self.proven, self.phase) = (stage, line, score, true, Phase::Done);
    }

    /// Tries ever longer wins, so that the one found is the shortest and playing it makes progress.
    fn look_for_fours(&mut self, fours: u8) {
        let Searcher { board, budget, table, settings, .. } = &mut self.searcher;
        match settings.techniques.vcf.then(|| Vcf::thorough(board, budget, table, fours)) {
            Some(Finding::Win(win)) => self.conclude(Stage::Vcf, win.moves, score::win_in(win.plies)),
            Some(Finding::TooShort) if fours < Vcf::<R>::MAX_FOURS => self.phase = Phase::Vcf { fours: fours + 1 },
            _ => self.begin_iteration(1),
        }
    }

    fn begin_iteration(&mut self, depth: u8) {
        let settings = &self.searcher.settings;
        let margin = Margins::scaled(settings.margins.aspiration, 1).max(1);
        let aspires = settings.techniques.aspiration && depth >= ASPIRATION_DEPTH && !score::is_decided(self.score);
        let (alpha, beta) = if aspires { (self.score - margin, self.score + margin) } else { (-INFINITE, INFINITE) };
        self.deepen(Task { depth: depth.into(), alpha, beta, first: Square::NONE, prover: None }, margin);
    }

    fn deepen(&mut self, task: Task, margin: Score) {
        self.searcher.root_moves = self.allowed.clone();
        self.searcher.begin(Task { first: self.line[0], ..task });
        self.phase = Phase::Deepening { task, margin };
    }

    /// Takes a root move that has beaten the last iteration's choice, even if this iteration never ends.
    fn adopt_improvement(&mut self) {
        if let Some((score, line)) = self.searcher.improvement.take() {
            self.score = score;
            // A move that fails high comes with no line, and the last one for that move is better than none.
            if !self.line.starts_with(&line) || line.len() > 1 {
                self.line = line;
            }
        }
    }

    fn end_iteration(&mut self, task: Task, margin: Score, score: Score, report: &mut dyn FnMut(&Choice)) {
        let margin = margin.saturating_mul(3).min(INFINITE);
        let beyond = |bound: Score| if score::is_decided(bound) { bound.signum() * INFINITE } else { bound };
        if score <= task.alpha {
            return self.deepen(Task { alpha: beyond(score - margin), ..task }, margin);
        }
        if score >= task.beta {
            return self.deepen(Task { beta: beyond(score + margin), ..task }, margin);
        }
        self.depth = task.depth as u8;
        report(&self.choice());
        if score::is_decided(score) && self.proof_nodes_left > 0 { self.begin_proof() } else { self.go_deeper() }
    }

    fn begin_proof(&mut self) {
        let mover: Colour = self.root.to_move();
        let (prover, alpha) = if self.score > 0 { (mover, WON - 1) } else { (!mover, -WON) };
        if prover == mover {
            self.searcher.root_moves = Squares::from_slice(&self.line[..1]);
        }
        let depth = i32::from(self.depth) + PROOF_EXTRA_DEPTH;
        self.searcher.begin(Task { depth, alpha, beta: alpha + 1, first: self.line[0], prover: Some(prover) });
        // Half is kept for another attempt, which a deeper search will guide better.
        let share = if self.is_deep_enough() { self.proof_nodes_left } else { self.proof_nodes_left.div_ceil(2) };
        self.proof_nodes_left -= share;
        self.phase = Phase::Proving { until: self.searcher.budget.nodes().saturating_add(share) };
    }

    fn end_proof(&mut self, until: u64, score: Option<Score>) {
        self.proof_nodes_left += until.saturating_sub(self.searcher.budget.nodes());
        match score.filter(|&score| score::is_decided(score) && score.signum() == self.score.signum()) {
            Some(score) => self.conclude(self.stage, self.line.clone(), score),
            None => self.go_deeper(),
        }
    }

    fn is_deep_enough(&self) -> bool {
        if self.depth >= self.limits.depth.unwrap_or(Limits::MAX_DEPTH) {
            return true;
        }
        if self.helper_number > 0 || self.limits.depth.is_some() || self.depth < Limits::DEFAULT_DEPTH {
            return false;
        }
        let is_shallow = self.depth < USUAL_DEPTH;
        let effort = self.searcher.settings.effort_nodes.saturating_mul(if is_shallow { EXTRA_EFFORT } else { 1 });
        let is_effort_spent = self.limits.is_unset() && self.searcher.budget.nodes() >= effort;
        let sees_the_end = i32::from(self.depth) > score::WIN - self.score.abs();
        is_effort_spent || (!is_shallow && (sees_the_end || self.allowed.len() == 1))
    }

    fn go_deeper(&mut self) {
        if self.is_deep_enough() {
            self.phase = Phase::Done;
            return;
        }
        if self.limits.is_unset() && self.helper_number == 0 && self.depth >= Limits::DEFAULT_DEPTH {
            let cap = self.searcher.settings.effort_nodes.saturating_mul(EFFORT_OVERRUN);
            self.searcher.budget.lower_max_nodes(cap);
        }
        // Helpers skip every other depth, the odd ones and the even ones in turn, so that some are always ahead.
        let skips = self.helper_number > 0 && (self.depth ^ self.helper_number) & 1 == 0;
        self.begin_iteration((self.depth + 1 + u8::from(skips)).min(Limits::MAX_DEPTH));
    }
}

impl<R: RuleSet, E: Evaluator> Think for Thinker<R, E> {
    fn advance(&mut self, nodes: u64, report: &mut dyn FnMut(&Choice)) -> bool {
        let pause_at = self.searcher.budget.nodes().saturating_add(nodes);
        loop {
            match self.phase {
                Phase::Done => return true,
                _ if self.searcher.budget.nodes() >= pause_at => return false,
                Phase::Vcf { fours } => self.look_for_fours(fours),
                Phase::Deepening { task, margin } => {
                    let status = self.searcher.run(pause_at);
                    self.adopt_improvement();
                    match status {
                        Status::Finished(score) => self.end_iteration(task, margin, score, report),
                        Status::Halted => self.phase = Phase::Done,
                        Status::Paused => {}
                    }
                }
                Phase::Proving { until } => match self.searcher.run(pause_at.min(until)) {
                    Status::Finished(score) => self.end_proof(until, Some(score)),
                    Status::Halted => self.phase = Phase::Done,
                    Status::Paused if self.searcher.budget.nodes() >= until => self.end_proof(until, None),
                    Status::Paused => {}
                },
            }
        }
    }

    fn choice(&self) -> Choice {
        let mut statistics = self.searcher.statistics;
        statistics.table_permille = self.searcher.table.permille_used();
        Choice {
            action: self.line[0].point().into(),
            stage: self.stage,
            depth: self.depth,
            nodes: self.searcher.budget.nodes(),
            score: self.score,
            proven: self.proven,
            pv: self.line.iter().map(|square| square.point()).collect(),
            statistics,
        }
    }

    fn is_deepening(&self) -> bool {
        matches!(self.phase, Phase::Deepening { .. })
    }

    fn helper(&self, number: u8, stop: StopHandle) -> Box<dyn Think> {
        let Searcher { evaluator, settings, table, budget, .. } = &self.searcher;
        let budget = budget.for_helper(stop);
        let searcher = Searcher::new(self.root.clone(), evaluator.clone(), settings.clone(), Arc::clone(table), budget);
        let mut helper = Self::undecided(searcher, self.limits.clone(), number);
        (helper.allowed, helper.line) = (self.allowed.clone(), self.line.clone());
        helper.go_deeper();
        Box::new(helper)
    }
}

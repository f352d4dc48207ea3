//! Exact equity, by whichever of three routes is the shortest.

use super::boards::{Unfinished, each_choice, tally_boards};
use super::tally::{Tally, for_players};
use super::workers::Workers;
use crate::cards::{Board, Card, CardSet};
use crate::equity::choose;
use crate::equity::deal::Field;
use crate::equity::potential::{Duel, Runouts};
use crate::equity::sweep::{Sweep, dealable_share};
use crate::equity::symmetry::Symmetry;
use crate::eval::Hand;

// Costs are in steps: about the work of valuing one hand on one board.
/// For each player in a deal, by the number of board cards to come. No board lacks three or four.
const STEPS_PER_HAND: [f64; 6] = [2.0, 30.0, 250.0, 0.0, 0.0, 80_000.0];
const STEPS_PER_SWEPT_COMBO: f64 = 12.0;
const STEPS_PER_SWEEP: f64 = 30.0;
const STEPS_PER_DUEL: f64 = 50_000.0;

/// A sweep finds the weight that can be dealt as a difference, which rounding swamps below this share of the whole.
const LEAST_SWEPT_SHARE: f64 = 1e-6;

#[derive(Clone, Copy)]
enum Route {
    /// For each deal of the hands, every class of boards.
    Deals,
    /// Heads-up: for each board, one sorted pass over both ranges.
    Sweeps,
    /// Heads-up after the flop, when this seat's hand is known.
    Duel(usize),
}

pub(super) struct Enumeration<'a> {
    field: &'a Field,
    board: Board,
    symmetry: Symmetry,
    route: Route,
    pub(super) steps: f64,
}

impl<'a> Enumeration<'a> {
    pub(super) fn plan(field: &'a Field, board: Board) -> Self {
        let ranges: Vec<_> = field.seats.iter().map(|seat| &seat.range).collect();
        let symmetry = Symmetry::keeping(&[board.set(), field.free], &ranges);
        let copies = f64::from(symmetry.size());
        let deals = (field.deal_bound() / copies).max(1.0);
        let mut routes = vec![(Route::Deals, deals * field.seats.len() as f64 * STEPS_PER_HAND[board.to_come()])];
        if let [first, second] = &field.seats[..] {
            let sweep = (first.combos.len() + second.combos.len()) as f64 * STEPS_PER_SWEPT_COMBO + STEPS_PER_SWEEP;
            if dealable_share(&first.range, &second.range) >= LEAST_SWEPT_SHARE {
                routes.push((Route::Sweeps, choose(field.free.len(), board.to_come()) / copies * sweep));
            }
            let known = field.seats.iter().position(|seat| seat.combos.len() == 1);
            routes.extend(known.filter(|_| !board.is_empty()).map(|seat| (Route::Duel(seat), STEPS_PER_DUEL)));
        }
        let (route, steps) = routes.iter().fold(routes[0], |best, &next| if next.1 < best.1 { next } else { best });
        Self { field, board, symmetry, route, steps }
    }

    pub(super) fn run(&self, workers: &mut Workers) -> Tally {
        match self.route {
            Route::Deals => workers.run(self.field.part_count(), |part, tally| self.deals(part, tally)),
            Route::Sweeps => {
                let parts = if self.board.to_come() == 0 { 1 } else { self.field.free.len() };
                workers.run(parts, |part, tally| self.sweeps(part, tally))
            }
            Route::Duel(seat) => workers.run(1, |_, tally| self.duel(seat, tally)),
        }
    }

    fn deals(&self, part: usize, tally: &mut Tally) {
        let (board, to_come) = (Hand::from(self.board), self.board.to_come());
        self.field.each_deal(part, self.symmetry, |hands, held, weight| {
            let rest = Unfinished { board, deck: self.field.free - held, to_come };
            for_players!(hands.len(), tally_boards(hands, rest, weight, tally));
        });
    }

    /// A part is the boards whose highest new card is the deck's `part`th.
    fn sweeps(&self, part: usize, tally: &mut Tally) {
        let (first, second) = (&self.field.seats[0].range, &self.field.seats[1].range);
        let mut sweep = Sweep::new(first, second);
        let mut visit = |board: CardSet| {
            let Some((copies, _)) = self.symmetry.reduce(board) else { return };
            let (mut won, mut played) = (0.0, 0.0);
            sweep.run(board, |combo, beaten, met| {
                won += first.weight(combo) * beaten;
                played += first.weight(combo) * met;
            });
            add_heads_up(tally, 0, copies * won, copies * played);
        };
        let deck: Vec<Card> = self.field.free.iter().collect();
        match self.board.to_come().checked_sub(1) {
            Some(others) => {
                let lower = deck[..part].iter().copied().collect();
                each_choice(lower, others, self.board.set().with(deck[part]), CardSet::with, &mut visit);
            }
            None => visit(self.board.set()),
        }
    }

    fn duel(&self, seat: usize, tally: &mut Tally) {
        let hole = self.field.seats[seat].combos[0].0;
        let duel = Duel::play(&Runouts::new(self.board, self.field.free), hole, &self.field.seats[1 - seat].range);
        for river in &duel.rivers {
            add_heads_up(tally, seat, river.beaten, river.met);
        }
    }
}

/// Half of a split pot is worth the same as winning half the time.
fn add_heads_up(tally: &mut Tally, seat: usize, won: f64, played: f64) {
    tally.add(1 << seat, won);
    tally.add(1 << (1 - seat), played - won);
}

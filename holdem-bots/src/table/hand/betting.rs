//! A betting round: what may be done, doing it, and whose turn is next.

use super::{Phase, PublicHand};
use crate::table::{Action, ActionKind, Chips, LegalActions, PlayedAction, RaiseBounds, SeatSet, TableError};

impl PublicHand {
    /// The choices of the player to act, if anyone is.
    #[inline]
    pub fn legal_actions(&self) -> Option<LegalActions> {
        self.to_act().map(|seat| self.choices_of(seat))
    }

    /// Plays the action of `seat`, and returns it as the history holds it.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn act(&mut self, seat: usize, action: Action) -> Result<PlayedAction, TableError> {
        let to_act = self.check_turn(seat, action)?;
        let to_call = self.to_call(seat);
        let (kind, added) = match action {
            Action::Fold => (ActionKind::Fold, 0),
            Action::Check | Action::Call if to_call == 0 => (ActionKind::Check, 0),
            Action::Check => return Err(TableError::CheckFacingBet { to_call }),
            Action::Call => (ActionKind::Call, to_call),
            Action::RaiseTo(total)
                if self.setup.rules.raises_may_call && to_call > 0 && total == self.seats[seat].bet + to_call =>
            {
                (ActionKind::Call, to_call)
            }
            Action::RaiseTo(total) => {
                self.check_raise(seat, total)?;
                (if self.bet == 0 { ActionKind::Bet } else { ActionKind::Raise }, total - self.seats[seat].bet)
            }
        };
        let played = PlayedAction {
            seat,
            street: self.street(),
            kind,
            added,
            total: self.seats[seat].bet + added,
            to_call,
            pot_before: self.pot,
            could_raise: kind.is_aggressive() || self.is_raise_offered(seat),
            all_in: added > 0 && added == self.seats[seat].stack,
        };
        self.play(played);
        match to_act {
            Some(to_act) => self.pass_turn(to_act),
            None => self.phase = self.phase_after_betting(),
        }
        Ok(played)
    }

    fn play(&mut self, played: PlayedAction) {
        let seat = played.seat;
        self.put_in(seat, played.added);
        if played.kind == ActionKind::Fold {
            self.unfolded = self.unfolded.without(seat);
        } else if played.kind.is_aggressive() {
            self.full_raise = self.full_raise.max(played.total - self.bet);
            self.bet = played.total;
            self.waiting = self.unfolded;
        }
        self.seats[seat].acted_at = Some(self.bet);
        self.waiting = self.waiting.without(seat);
        self.actions.push(played);
    }

    /// Whose turn it is, provided that `seat` may play `action` now.
    fn check_turn(&self, seat: usize, action: Action) -> Result<Option<usize>, TableError> {
        let to_act = self.to_act();
        if to_act == Some(seat) {
            return Ok(to_act);
        }
        self.check_seat(seat)?;
        let may_leave = action == Action::Fold && self.setup.rules.folds_out_of_turn;
        match to_act {
            _ if self.is_over() => Err(TableError::HandOver),
            _ if !self.unfolded.contains(seat) => Err(TableError::NotInHand { seat }),
            // Once cards are up, the way to give up is to muck.
            _ if may_leave && self.reveals.is_empty() => Ok(to_act),
            _ if self.is_all_in(seat) => Err(TableError::AllIn { seat }),
            Some(to_act) => Err(TableError::OutOfTurn { seat, to_act }),
            None => Err(TableError::NoBetting),
        }
    }

    fn check_raise(&self, seat: usize, total: Chips) -> Result<(), TableError> {
        let RaiseBounds { min, max, step } = self.raise_bounds(seat);
        if total > max {
            Err(TableError::AboveStack { total, max })
        } else if self.bet > 0 && total <= self.bet {
            Err(TableError::RaiseNotAboveBet { total, bet: self.bet })
        } else if let Some(grown) = self.growth_short_of_reopening(seat) {
            Err(TableError::NotReopened { seat, grown, full_raise: self.full_raise })
        } else if total < min {
            Err(TableError::BelowMinimum { total, min })
        } else if self.setup.rules.is_whole(total) {
            Ok(())
        } else {
            Err(TableError::NotWholeChips { total, unit: step })
        }
    }

    pub(in crate::table) fn choices_of(&self, seat: usize) -> LegalActions {
        let raise = self.is_raise_offered(seat).then(|| self.raise_bounds(seat));
        LegalActions { to_call: self.to_call(seat), raise }
    }

    fn to_call(&self, seat: usize) -> Chips {
        // Against nothing but all-ins, a short blind's full price would only be handed back.
        let price = if self.can_bet().only() == Some(seat) { self.highest_bet_against(seat) } else { self.bet };
        price.saturating_sub(self.seats[seat].bet).min(self.seats[seat].stack)
    }

    fn is_raise_offered(&self, seat: usize) -> bool {
        self.reach(seat) > self.bet
            && self.growth_short_of_reopening(seat).is_none()
            && self.can_bet().without(seat).iter().any(|other| self.reach(other) > self.bet)
    }

    fn raise_bounds(&self, seat: usize) -> RaiseBounds {
        let max = self.reach(seat);
        let mut min = max.min(self.bet + self.full_raise);
        if self.setup.rules.short_covering_raises {
            let covering = self.unfolded.without(seat).iter().map(|other| self.reach(other)).max();
            min = covering.filter(|&total| total > self.bet).map_or(min, |total| total.min(min));
        }
        RaiseBounds { min, max, step: self.setup.rules.chip_unit }
    }

    /// How far the bet has grown since `seat` acted, if that is too little to let it raise again.
    fn growth_short_of_reopening(&self, seat: usize) -> Option<Chips> {
        self.seats[seat].acted_at.map(|bet| self.bet - bet).filter(|&grown| grown < self.full_raise)
    }

    /// The round's total that puts `seat` all-in.
    fn reach(&self, seat: usize) -> Chips {
        self.seats[seat].bet + self.seats[seat].stack
    }

    fn highest_bet_against(&self, seat: usize) -> Chips {
        self.unfolded.without(seat).iter().map(|other| self.seats[other].bet).max().unwrap_or(0)
    }

    pub(super) fn put_in(&mut self, seat: usize, amount: Chips) {
        let state = &mut self.seats[seat];
        state.stack -= amount;
        state.bet += amount;
        state.committed += amount;
        self.pot += amount;
        if state.stack == 0 {
            self.with_chips = self.with_chips.without(seat);
        }
    }

    /// Gives the turn to the first player from `seat` on who must act, or closes the round.
    pub(super) fn pass_turn(&mut self, seat: usize) {
        self.waiting = self.waiting.and(self.can_bet());
        let nothing_to_decide = self.can_bet().only().is_some_and(|last| self.to_call(last) == 0);
        if nothing_to_decide || self.unfolded.len() == 1 {
            self.waiting = SeatSet::EMPTY;
        }
        if let Some(next) = self.waiting.next_from(seat) {
            self.phase = Phase::Betting(next);
        } else {
            self.collect_bets();
            self.phase = self.phase_after_betting();
        }
    }

    /// Hands back the part of the highest bet that nobody matched, and clears the round.
    pub(super) fn collect_bets(&mut self) {
        let (mut leader, mut highest, mut second) = (0, 0, 0);
        for (seat, state) in self.seats[..self.setup.players.len()].iter_mut().enumerate() {
            let bet = std::mem::take(&mut state.bet);
            state.acted_at = None;
            second = second.max(bet.min(highest));
            if bet > highest {
                (leader, highest) = (seat, bet);
            }
        }
        let uncalled = highest - second;
        if uncalled > 0 {
            let state = &mut self.seats[leader];
            state.stack += uncalled;
            state.committed -= uncalled;
            state.returned += uncalled;
            self.pot -= uncalled;
            self.with_chips = self.with_chips.with(leader);
        }
        self.bet = 0;
        self.full_raise = self.setup.min_bet;
    }

    pub(super) fn phase_after_betting(&self) -> Phase {
        let has_spoken = |seat| self.shown.contains(seat) || self.mucked.contains(seat);
        match self.street().next() {
            _ if self.unfolded.len() == 1 => Phase::Over,
            Some(street) => Phase::Dealing(street),
            None if self.unfolded.iter().all(has_spoken) || self.mucked.len() + 1 == self.unfolded.len() => Phase::Over,
            None => Phase::Showdown,
        }
    }
}

//! Side pots, and who is paid what from them.

use smallvec::SmallVec;

use super::{Chips, HoleCards, MAX_SEATS, Phase, PublicHand, SeatSet, SeatState, Undecided};
use crate::cards::Board;
use crate::eval::HandValue;

/// The main pot or a side pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pot {
    /// Its chips, rake included.
    pub amount: Chips,
    /// The seats that paid their way into it and did not fold.
    pub contenders: SeatSet,
    /// What the house takes from it.
    pub rake: Chips,
    /// The seats that share the rest. Empty until the hand is settled.
    pub winners: SeatSet,
    /// Which board decides it, from 0. A pot that is run twice is listed as two halves.
    pub run: u8,
}

/// The result of a hand. Finishing stacks and rake add up to the starting stacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pots: SmallVec<[Pot; 3]>,
    players: usize,
    won: [Chips; MAX_SEATS],
    net: [i64; MAX_SEATS],
    finishing_stacks: [Chips; MAX_SEATS],
}

impl Settlement {
    /// The pots, main pot first.
    pub fn pots(&self) -> &[Pot] {
        &self.pots
    }

    /// What each seat is paid from the pots, after rake. A returned bet is no part of it.
    pub fn won(&self) -> &[Chips] {
        &self.won[..self.players]
    }

    /// Each seat's gain or loss.
    pub fn net(&self) -> &[i64] {
        &self.net[..self.players]
    }

    /// Each seat's chips after the hand.
    pub fn finishing_stacks(&self) -> &[Chips] {
        &self.finishing_stacks[..self.players]
    }

    /// What the house takes.
    pub fn rake(&self) -> Chips {
        self.pots.iter().map(|pot| pot.rake).sum()
    }
}

impl PublicHand {
    /// The pots as they stand, main pot first: one for each amount that a player is in for. During a betting round,
    /// a bet that is not yet called shows as a pot of its own.
    pub fn pots(&self) -> impl Iterator<Item = Pot> {
        let (seats, rules) = (self.seats(), &self.setup().rules);
        let mut contenders = self.unfolded();
        let (mut collected, mut raked) = (0, 0);
        let layers = std::iter::from_fn(move || {
            let level = contenders.iter().map(|seat| seats[seat].live()).min()?;
            let deeper = contenders.filter(|seat| seats[seat].live() > level);
            // The last pot also takes what folded players put in above its level.
            let up_to_level = |seat: &SeatState| seat.dead + seat.live().min(level);
            let total = if deeper.is_empty() { self.pot() } else { seats.iter().map(up_to_level).sum() };
            let amount = total - std::mem::replace(&mut collected, total);
            let due = rules.rake.due(amount, raked, !self.board().is_empty());
            let rake = if due == 0 { 0 } else { due - due % rules.chip_unit };
            raked += rake;
            let contenders = std::mem::replace(&mut contenders, deeper);
            Some(Pot { amount, contenders, rake, winners: SeatSet::EMPTY, run: 0 })
        });
        layers.filter(|pot| pot.amount > 0)
    }

    /// The hand's result, from the cards that were shown.
    ///
    /// # Errors
    /// What the result is waiting for.
    pub fn settle(&self) -> Result<Settlement, Undecided> {
        self.settle_with(|seat| self.shown(seat).unwrap_or(HoleCards::UNKNOWN))
    }

    pub(super) fn settle_with(&self, cards_of: impl Fn(usize) -> HoleCards) -> Result<Settlement, Undecided> {
        let claimants = self.unfolded().filter(|seat| !self.mucked().contains(seat));
        let mut ranks = [None; MAX_SEATS];
        match self.phase() {
            Phase::Betting(seat) => return Err(Undecided::ToAct { seat }),
            _ if claimants.len() < 2 => {}
            Phase::Dealing(street) => return Err(Undecided::ToDeal(street)),
            Phase::Showdown | Phase::Over => {
                for seat in claimants.iter() {
                    ranks[seat] = cards_of(seat).combo().and_then(|combo| HandValue::on_board(combo, self.board()));
                }
            }
        }
        let mut result = Settlement {
            pots: SmallVec::new(),
            players: self.players().len(),
            won: [0; MAX_SEATS],
            net: [0; MAX_SEATS],
            finishing_stacks: [0; MAX_SEATS],
        };
        for mut pot in self.pots() {
            pot.winners = self.winners(pot.contenders, claimants, &ranks)?;
            share_out(&pot, self.setup().rules.chip_unit, &mut result.won);
            result.pots.push(pot);
        }
        self.close_accounts(&mut result);
        Ok(result)
    }

    /// As [`settle_with`](Self::settle_with), with the rake of each pot given by `rakes` if that is not empty, and
    /// each pot shared evenly between the board and `reruns`. An odd chip goes to the earlier board.
    pub(super) fn settle_on(
        &self,
        cards_of: impl Fn(usize) -> HoleCards,
        reruns: &[Board],
        rakes: &[Chips],
    ) -> Result<Settlement, Undecided> {
        let mut result = self.settle_with(&cards_of)?;
        if reruns.is_empty() && rakes.is_empty() {
            return Ok(result);
        }
        let claimants = self.unfolded().filter(|seat| !self.mucked().contains(seat));
        let (unit, runs) = (self.setup().rules.chip_unit, 1 + reruns.len() as Chips);
        result.won = [0; MAX_SEATS];
        let pots = std::mem::take(&mut result.pots);
        for (run, &board) in (0..=u8::MAX).zip([self.board()].iter().chain(reruns)) {
            let ranks: [_; MAX_SEATS] = std::array::from_fn(|seat| HandValue::on_board(cards_of(seat).combo()?, board));
            let part =
                |chips: Chips| (chips / unit / runs + Chips::from(Chips::from(run) < chips / unit % runs)) * unit;
            for (index, pot) in pots.iter().enumerate() {
                let stated = rakes.get(index).map_or(0, |rake| (rake - rake % unit).min(pot.amount));
                let rake = if rakes.is_empty() { pot.rake } else { stated };
                let winners = self.winners(pot.contenders, claimants, &ranks)?;
                let pot = Pot { amount: part(pot.amount - rake) + part(rake), rake: part(rake), winners, run, ..*pot };
                share_out(&pot, unit, &mut result.won);
                result.pots.push(pot);
            }
        }
        self.close_accounts(&mut result);
        Ok(result)
    }

    #[inline]
    fn close_accounts(&self, result: &mut Settlement) {
        for (seat, (player, state)) in self.players().iter().zip(self.seats()).enumerate() {
            result.net[seat] = result.won[seat] as i64 - state.committed as i64;
            result.finishing_stacks[seat] = player.stack - state.committed + result.won[seat];
        }
    }

    fn winners(
        &self,
        contenders: SeatSet,
        claimants: SeatSet,
        ranks: &[Option<HandValue>],
    ) -> Result<SeatSet, Undecided> {
        let claimants = contenders.and(claimants);
        if claimants.is_empty() {
            // The last of them to muck had already won this pot.
            let last = self.mucks().rfind(|&seat| contenders.contains(seat));
            return Ok(contenders.filter(|seat| Some(seat) == last));
        }
        if claimants.len() == 1 {
            return Ok(claimants);
        }
        let best = claimants.iter().filter_map(|seat| ranks[seat]).max();
        // A hand that went to the showdown face down loses to any that is known. One yet to speak may still win.
        let may_win = |seat: usize| ranks[seat].is_none() && (best.is_none() || self.shown(seat).is_none());
        match claimants.filter(may_win).lowest() {
            Some(seat) => Err(Undecided::UnknownCards { seat }),
            None => Ok(claimants.filter(|seat| ranks[seat] == best)),
        }
    }
}

/// Splits `pot` evenly. Odd chips go one each, from the button's left.
fn share_out(pot: &Pot, unit: Chips, won: &mut [Chips]) {
    let prize = pot.amount - pot.rake;
    if let Some(seat) = pot.winners.only() {
        won[seat] += prize;
        return;
    }
    let (chips, winners) = (prize / unit, pot.winners.len() as Chips);
    for (place, seat) in (0..).zip(pot.winners.iter()) {
        won[seat] += (chips / winners + Chips::from(place < chips % winners)) * unit;
    }
}

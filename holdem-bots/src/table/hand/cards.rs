//! The cards that everyone sees: the board, and hands turned up.

use super::{Phase, PublicHand, Reveal};
use crate::cards::{Card, CardSet};
use crate::table::{HoleCards, Street, TableError};

impl PublicHand {
    /// Deals the flop, the turn or the river.
    ///
    /// # Errors
    /// If no cards are due, or these are too many, too few or already seen.
    pub fn deal_board(&mut self, cards: &[Card]) -> Result<(), TableError> {
        self.deal_board_apart_from(cards, CardSet::EMPTY)
    }

    /// Turns up the cards of `seat`: once no betting is to come, even with board cards still due.
    ///
    /// # Errors
    /// If it is too early, the seat is out of a hand that goes on, or the cards clash with those already seen.
    pub fn show(&mut self, seat: usize, cards: HoleCards) -> Result<(), TableError> {
        self.check_reveal(seat)?;
        let held = self.shown(seat).unwrap_or(HoleCards::UNKNOWN);
        let (cards, exposed) = identify(seat, held, cards, self.exposed)?;
        self.exposed = exposed;
        self.shown = self.shown.with(seat);
        self.reveal(seat, Some(cards));
        Ok(())
    }

    /// Gives up the claim of `seat` to every pot that somebody else still claims.
    ///
    /// # Errors
    /// If it is too early, or the seat is out of a hand that goes on.
    pub fn muck(&mut self, seat: usize) -> Result<(), TableError> {
        self.check_reveal(seat)?;
        if self.unfolded.contains(seat) && !self.mucked.contains(seat) {
            self.mucked = self.mucked.with(seat);
            self.reveal(seat, None);
        }
        Ok(())
    }

    pub(in crate::table) fn deal_board_apart_from(
        &mut self,
        cards: &[Card],
        hidden: CardSet,
    ) -> Result<(), TableError> {
        let street = match self.phase {
            Phase::Dealing(street) => street,
            Phase::Betting(to_act) => return Err(TableError::BettingNotOver { to_act }),
            _ if self.street() == Street::River => return Err(TableError::BoardComplete),
            _ => return Err(TableError::HandOver),
        };
        let needed = street.board_len() - self.board.len();
        if cards.len() != needed {
            return Err(TableError::WrongCardCount { street, needed, dealt: cards.len() });
        }
        add_new(self.exposed | hidden, cards.iter().copied())?;
        self.board = self.board.with(cards).expect("the cards are new, and complete a street");
        self.exposed |= self.board.set();
        self.waiting = self.unfolded;
        self.pass_turn(0);
        Ok(())
    }

    pub(in crate::table) fn check_reveal(&self, seat: usize) -> Result<(), TableError> {
        self.check_seat(seat)?;
        match self.phase {
            Phase::Over => Ok(()),
            Phase::Betting(to_act) => Err(TableError::BettingNotOver { to_act }),
            _ if !self.is_betting_finished() => Err(TableError::ShowTooEarly),
            _ if !self.unfolded.contains(seat) || self.mucked.contains(seat) => Err(TableError::NotInHand { seat }),
            _ => Ok(()),
        }
    }

    /// The board and every card shown.
    pub(in crate::table) fn exposed(&self) -> CardSet {
        self.exposed
    }

    fn reveal(&mut self, seat: usize, cards: Option<HoleCards>) {
        self.reveals.push(Reveal { seat, street: self.street(), cards });
        self.phase = self.phase_after_betting();
    }
}

/// `seen` with `cards`, none of which it may hold.
pub(in crate::table) fn add_new(
    mut seen: CardSet,
    cards: impl IntoIterator<Item = Card>,
) -> Result<CardSet, TableError> {
    for card in cards {
        if seen.contains(card) {
            return Err(TableError::RepeatedCard(card));
        }
        seen.insert(card);
    }
    Ok(seen)
}

/// What is known of a seat's cards when it `held` some and has `shown` some, and `seen` with those that are news.
pub(in crate::table) fn identify(
    seat: usize,
    held: HoleCards,
    shown: HoleCards,
    seen: CardSet,
) -> Result<(HoleCards, CardSet), TableError> {
    add_new(CardSet::EMPTY, shown.known())?;
    let cards = shown.merged_with(held).ok_or(TableError::ShownCardsDiffer { seat, held, shown })?;
    let seen = add_new(seen, shown.known().filter(|&card| !held.0.contains(&Some(card))))?;
    Ok((cards, seen))
}

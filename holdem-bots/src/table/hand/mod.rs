//! The public state of a hand, and the questions that it answers.

mod betting;
mod cards;
mod history;
mod posting;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Chips, Event, HandId, HandSetup, HoleCards, MAX_SEATS, PlayedAction, Player, Position, SeatSet, Street, TableError,
};
use crate::cards::{Board, CardSet};

pub(super) use cards::{add_new, identify};

/// What a hand is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The action of this seat.
    Betting(usize),
    /// The board cards of this street.
    Dealing(Street),
    /// The players who are left, to show or muck.
    Showdown,
    /// Nothing: the hand has ended.
    Over,
}

/// One seat's chips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SeatState {
    /// Chips left to bet. Under a cap, only those within it.
    pub stack: Chips,
    /// Chips bet in this round.
    pub bet: Chips,
    /// Chips in the pot from the whole hand, antes and this round's bet included.
    pub committed: Chips,
    /// Chips handed back because nobody called them.
    pub returned: Chips,
    /// The part of `committed` that went straight to the main pot.
    #[serde(skip)]
    pub(super) dead: Chips,
    /// The bet that stood after the player last acted in this round.
    #[serde(skip)]
    acted_at: Option<Chips>,
}

impl SeatState {
    /// The chips that decide which side pots the seat plays for.
    pub(super) fn live(&self) -> Chips {
        self.committed - self.dead
    }
}

/// A show, or a muck when it has no cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reveal {
    seat: usize,
    street: Street,
    cards: Option<HoleCards>,
}

/// A hand as a spectator sees it, in progress or finished: players, chips, board, actions and shown cards.
///
/// It enforces the betting rules, so a host with a table of its own can mirror a hand here, step by step, to get a
/// [`SeatView`](super::SeatView) for a bot or a history for an observer. It serialises as its setup and its events,
/// and deserialising plays them again, so an impossible hand cannot be read in.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "history::History")]
pub struct PublicHand {
    setup: HandSetup,
    seats: [SeatState; MAX_SEATS],
    phase: Phase,
    board: Board,
    /// The board and every card shown.
    exposed: CardSet,
    pot: Chips,
    /// The total to match in this round. A short blind does not lower it.
    bet: Chips,
    full_raise: Chips,
    unfolded: SeatSet,
    with_chips: SeatSet,
    /// Who must act before the round can close.
    waiting: SeatSet,
    shown: SeatSet,
    mucked: SeatSet,
    actions: Vec<PlayedAction>,
    reveals: SmallVec<[Reveal; 4]>,
}

impl PublicHand {
    /// Plays one public event.
    ///
    /// # Errors
    /// The rule that it breaks. Dealing hole cards is not public.
    pub fn apply(&mut self, event: &Event) -> Result<(), TableError> {
        match *event {
            Event::DealHole { .. } => Err(TableError::HiddenCards),
            Event::DealBoard(ref cards) => self.deal_board(cards),
            Event::Act { seat, action } => self.act(seat, action).map(drop),
            Event::Show { seat, cards } => self.show(seat, cards),
            Event::Muck { seat } => self.muck(seat),
        }
    }

    /// How the hand began.
    #[inline]
    pub fn setup(&self) -> &HandSetup {
        &self.setup
    }

    /// The hand's id, if it has one.
    #[inline]
    pub fn id(&self) -> Option<&HandId> {
        self.setup.id.as_ref()
    }

    /// The players and their starting stacks, by seat.
    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.setup.players
    }

    /// Each seat's chips now. Winnings are not added: see [`settle`](Self::settle).
    #[inline]
    pub fn seats(&self) -> &[SeatState] {
        &self.seats[..self.setup.players.len()]
    }

    /// The position of `seat`.
    ///
    /// # Panics
    /// If nobody sits there.
    pub fn position(&self, seat: usize) -> Position {
        assert!(seat < self.players().len(), "there is no seat {seat} in this hand");
        Position::of(seat, &self.setup)
    }

    /// The big blind of the stakes, which is the least bet.
    #[inline]
    pub fn big_blind(&self) -> Chips {
        self.setup.min_bet
    }

    /// What the hand is waiting for.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_act(&self) -> Option<usize> {
        if let Phase::Betting(seat) = self.phase { Some(seat) } else { None }
    }

    /// Whether the hand has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The last street dealt.
    #[inline]
    pub fn street(&self) -> Street {
        Street::of(self.board)
    }

    /// The board so far.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// Every chip put in so far, this round's bets included and returned bets left out.
    #[inline]
    pub fn pot(&self) -> Chips {
        self.pot
    }

    /// The total that a call matches in this round; 0 until somebody bets.
    #[inline]
    pub fn current_bet(&self) -> Chips {
        self.bet
    }

    /// The seats that have not folded. Those that mucked at the showdown are among them.
    #[inline]
    pub fn unfolded(&self) -> SeatSet {
        self.unfolded
    }

    /// Whether `seat` has not folded, and has no chips left to bet.
    #[inline]
    pub fn is_all_in(&self, seat: usize) -> bool {
        self.unfolded.contains(seat) && !self.with_chips.contains(seat)
    }

    /// Every action so far, in order. Forced bets are not actions.
    #[inline]
    pub fn actions(&self) -> &[PlayedAction] {
        &self.actions
    }

    /// The actions of one betting round.
    pub fn actions_on(&self, street: Street) -> &[PlayedAction] {
        let start = self.actions.partition_point(|action| action.street < street);
        let end = self.actions.partition_point(|action| action.street <= street);
        &self.actions[start..end]
    }

    /// The seats that reached a showdown: none if all but one folded, or while there is betting to come.
    pub fn showdown(&self) -> SeatSet {
        if self.unfolded.len() > 1 && self.is_betting_finished() { self.unfolded } else { SeatSet::EMPTY }
    }

    /// The cards that `seat` has turned up.
    pub fn shown(&self, seat: usize) -> Option<HoleCards> {
        self.reveals.iter().rev().filter(|reveal| reveal.seat == seat).find_map(|reveal| reveal.cards)
    }

    /// The seats that gave up at the showdown.
    pub fn mucked(&self) -> SeatSet {
        self.mucked
    }

    /// The seats that mucked, in the order that they did.
    pub(super) fn mucks(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.reveals.iter().filter(|reveal| reveal.cards.is_none()).map(|reveal| reveal.seat)
    }

    /// The seats that could still put chips in.
    fn can_bet(&self) -> SeatSet {
        self.unfolded.and(self.with_chips)
    }

    /// Whether no betting is open or still to come.
    pub(super) fn is_betting_finished(&self) -> bool {
        match self.phase {
            Phase::Betting(_) => false,
            Phase::Dealing(_) => self.can_bet().len() < 2,
            Phase::Showdown | Phase::Over => true,
        }
    }

    pub(super) fn check_seat(&self, seat: usize) -> Result<(), TableError> {
        if seat < self.players().len() { Ok(()) } else { Err(TableError::NoSuchSeat { seat }) }
    }
}

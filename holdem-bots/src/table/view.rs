//! What a bot is shown when it must act.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::hand::add_new;
use super::{
    Chips, LegalActions, Phase, PlayedAction, PlayerId, Position, PublicHand, SeatSet, SeatState, Street, TableError,
};
use crate::cards::{Board, Combo};

/// A hand as the seat to act sees it: the [`PublicHand`] and its own two cards.
///
/// It cannot hold another seat's cards, since a public hand has none until the betting is over.
///
/// ```
/// use holdem_bots::{Action, HandSetup, Player, Position, PublicHand, SeatView, Stakes};
///
/// // A host with its own table mirrors what everyone can see, and adds the bot's cards.
/// let players = ["ann", "bot", "cy"].map(|name| Player::new(name, 200));
/// let mut hand = PublicHand::new(HandSetup::new(Stakes::blinds(1, 2), players))?;
/// hand.act(2, Action::RaiseTo(6))?;
/// hand.act(0, Action::Fold)?;
///
/// let view = SeatView::new(&hand, 1, "AhKh".parse()?)?;
/// assert_eq!((view.position(), view.pot(), view.to_call()), (Position::BigBlind, 9, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Parts")]
pub struct SeatView<'a> {
    hand: Held<'a>,
    seat: usize,
    hole: Combo,
    legal: LegalActions,
}

/// A `Cow` would make every borrowed view as large as a whole hand.
#[derive(Clone, Debug)]
enum Held<'a> {
    Borrowed(&'a PublicHand),
    Owned(Box<PublicHand>),
}

impl<'a> SeatView<'a> {
    /// The view of `seat`, which holds `hole`.
    ///
    /// # Errors
    /// If it is not that seat's turn, or one of its cards is on the board.
    #[inline]
    pub fn new(hand: &'a PublicHand, seat: usize, hole: Combo) -> Result<Self, TableError> {
        match hand.phase() {
            Phase::Betting(to_act) if to_act == seat => {}
            Phase::Betting(to_act) => return Err(TableError::OutOfTurn { seat, to_act }),
            Phase::Over => return Err(TableError::HandOver),
            Phase::Dealing(_) | Phase::Showdown => return Err(TableError::NoBetting),
        }
        add_new(hand.exposed(), hole.cards())?;
        Ok(Self { hand: Held::Borrowed(hand), seat, hole, legal: hand.choices_of(seat) })
    }

    /// The same spot with other cards, unless one of them is on the board.
    #[inline]
    pub fn with_hole(&self, hole: Combo) -> Option<SeatView<'_>> {
        add_new(self.hand().exposed(), hole.cards()).ok()?;
        Some(SeatView { hand: Held::Borrowed(self.hand()), seat: self.seat, hole, legal: self.legal })
    }

    /// A view that borrows nothing, to keep or to send to another thread.
    pub fn into_owned(self) -> SeatView<'static> {
        let hand = match self.hand {
            Held::Borrowed(hand) => Box::new(hand.clone()),
            Held::Owned(hand) => hand,
        };
        SeatView { hand: Held::Owned(hand), seat: self.seat, hole: self.hole, legal: self.legal }
    }

    /// All that is public: the players, every seat's chips and the history.
    #[inline]
    pub fn hand(&self) -> &PublicHand {
        match &self.hand {
            Held::Borrowed(hand) => hand,
            Held::Owned(hand) => hand,
        }
    }

    /// The seat to act.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Who sits there.
    #[inline]
    pub fn player(&self) -> &PlayerId {
        &self.hand().players()[self.seat].id
    }

    /// The seat's own cards.
    #[inline]
    pub fn hole(&self) -> Combo {
        self.hole
    }

    /// The board so far.
    #[inline]
    pub fn board(&self) -> Board {
        self.hand().board()
    }

    /// The betting round.
    #[inline]
    pub fn street(&self) -> Street {
        self.hand().street()
    }

    /// The seat's position.
    #[inline]
    pub fn position(&self) -> Position {
        self.hand().position(self.seat)
    }

    /// What the seat may do.
    #[inline]
    pub fn legal(&self) -> LegalActions {
        self.legal
    }

    /// What a call costs; 0 when a check is free.
    #[inline]
    pub fn to_call(&self) -> Chips {
        self.legal.to_call
    }

    /// Every chip put in so far, this round's bets included.
    #[inline]
    pub fn pot(&self) -> Chips {
        self.hand().pot()
    }

    /// The part of the pot that the seat can win by calling: a short stack cannot win all of a larger bet.
    pub fn pot_to_win(&self) -> Chips {
        let level = self.state().live() + self.to_call();
        self.hand().seats().iter().map(|seat| seat.dead + seat.live().min(level)).sum()
    }

    /// The equity at which a call breaks even; 0 when a check is free.
    pub fn pot_odds(&self) -> f64 {
        let to_call = self.to_call();
        if to_call == 0 { 0.0 } else { to_call as f64 / (self.pot_to_win() + to_call) as f64 }
    }

    /// The big blind of the stakes.
    #[inline]
    pub fn big_blind(&self) -> Chips {
        self.hand().big_blind()
    }

    /// The seat's chips: behind, in this round, and in the pot.
    #[inline]
    pub fn state(&self) -> &SeatState {
        &self.hand().seats()[self.seat]
    }

    /// The chips that the seat has left to bet.
    #[inline]
    pub fn stack(&self) -> Chips {
        self.state().stack
    }

    /// The most that the seat can still lose: its stack, or what the deepest opponent can make it put in.
    pub fn effective_stack(&self) -> Chips {
        let seats = self.hand().seats();
        let deepest = self.opponents().iter().map(|seat| seats[seat].bet + seats[seat].stack).max().unwrap_or(0);
        self.stack().min(deepest.saturating_sub(self.state().bet))
    }

    /// The other seats that have not folded, those all-in included.
    #[inline]
    pub fn opponents(&self) -> SeatSet {
        self.hand().unfolded().without(self.seat)
    }

    /// Every action of the hand so far.
    #[inline]
    pub fn actions(&self) -> &[PlayedAction] {
        self.hand().actions()
    }
}

impl PartialEq for SeatView<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.hole == other.hole && self.hand() == other.hand()
    }
}

impl Eq for SeatView<'_> {}

impl Serialize for SeatView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut parts = serializer.serialize_struct("Parts", 3)?;
        parts.serialize_field("seat", &self.seat)?;
        parts.serialize_field("hole", &self.hole)?;
        parts.serialize_field("hand", self.hand())?;
        parts.end()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Parts {
    seat: usize,
    hole: Combo,
    hand: PublicHand,
}

impl TryFrom<Parts> for SeatView<'_> {
    type Error = TableError;

    fn try_from(Parts { seat, hole, hand }: Parts) -> Result<Self, TableError> {
        let legal = SeatView::new(&hand, seat, hole)?.legal;
        Ok(Self { hand: Held::Owned(Box::new(hand)), seat, hole, legal })
    }
}

//! The rules of no-limit hold'em, in whole chips.
//!
//! A [`PublicHand`] is all that a spectator sees of a hand, and it enforces every betting rule. A [`Table`] adds the
//! hidden cards, and a [`SeatView`] adds only one seat's own.

mod action;
mod dealer;
mod deck;
mod error;
mod event;
mod hand;
mod ids;
mod position;
mod rules;
mod seats;
mod settlement;
mod setup;
mod street;
mod view;

pub use action::{Action, ActionKind, LegalActions, PlayedAction, RaiseBounds};
pub use dealer::Table;
pub use deck::Deck;
pub use error::{SetupError, TableError, Undecided};
pub use event::{DealtCards, Event, HoleCards, ParseHoleCardsError};
pub use hand::{Phase, PublicHand, SeatState};
pub use ids::{HandId, PlayerId};
pub use position::Position;
pub use rules::{AnteRule, HouseRules, Rake};
pub use seats::{MAX_SEATS, MIN_SEATS, SeatSet};
pub use settlement::{Pot, Settlement};
pub use setup::{Ante, HandSetup, MAX_CHIPS, Player, Post, PostKind, Stakes};
pub use street::Street;
pub use view::SeatView;

/// A whole number of chips. A hand holds at most [`MAX_CHIPS`], so no sum within it overflows.
pub type Chips = u64;

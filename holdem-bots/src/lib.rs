//! No-limit hold'em: cards, equity, table rules and configurable bots.

mod cards;
mod equity;
mod eval;
mod range;
mod rng;
mod table;

pub use cards::{Board, Card, CardError, CardSet, CardSetIter, Combo, HandClass, Rank, Suit, parse_cards};
pub use equity::{EquityError, EquityQuery, EquityResult, HandStrengths, PotentialQuery, PotentialResult};
pub use eval::{Hand, HandCategory, HandValue};
pub use range::{Range, RangeError};
pub use rng::Rng;
pub use table::{
    Action, ActionKind, Ante, AnteRule, Chips, DealtCards, Deck, Event, HandId, HandSetup, HoleCards, HouseRules,
    LegalActions, MAX_CHIPS, MAX_SEATS, MIN_SEATS, ParseHoleCardsError, Phase, PlayedAction, Player, PlayerId,
    Position, Post, PostKind, PublicHand, RaiseBounds, Rake, SeatSet, SeatState, SeatView, SetupError, Stakes, Street,
    Table, TableError, Undecided,
};

#![doc = include_str!("../README.md")]

mod cards;
mod equity;
mod eval;
mod range;
mod record;
mod rng;
mod table;

pub use cards::{Board, Card, CardError, CardSet, CardSetIter, Combo, HandClass, Rank, Suit, parse_cards};
pub use equity::{
    EquityError, EquityQuery, EquityResult, HandStrengths, Pem2Error, PotentialQuery, PotentialResult, PreflopMatrix,
    PreflopPotential,
};
pub use eval::{Hand, HandCategory, HandValue};
pub use range::{Range, RangeError};
pub use record::{
    Amount, HandRecord, HandTime, Money, MoneyError, ParseAmountError, PhhError, PhhWriter, RecordedResults,
    ReplayError, Step, Unit,
};
pub use rng::Rng;
pub use table::{
    Action, ActionKind, Ante, AnteRule, Chips, DealtCards, Deck, Event, HandId, HandSetup, HoleCards, HouseRules,
    LegalActions, MAX_CHIPS, MAX_SEATS, MIN_SEATS, ParseHoleCardsError, Phase, PlayedAction, Player, PlayerId,
    Position, Post, PostKind, Pot, PublicHand, RaiseBounds, Rake, SeatSet, SeatState, SeatView, Settlement, SetupError,
    Stakes, Street, Table, TableError, Undecided,
};

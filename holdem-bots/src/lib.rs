//! No-limit hold'em: cards, equity, table rules and configurable bots.

mod cards;
mod equity;
mod eval;
mod range;
mod rng;

pub use cards::{Board, Card, CardError, CardSet, CardSetIter, Combo, HandClass, Rank, Suit, parse_cards};
pub use equity::{EquityError, EquityQuery, EquityResult, HandStrengths, PotentialQuery, PotentialResult};
pub use eval::{Hand, HandCategory, HandValue};
pub use range::{Range, RangeError};
pub use rng::Rng;

//! No-limit hold'em: cards, equity, table rules and configurable bots.

mod cards;
mod rng;

pub use cards::{Board, Card, CardError, CardSet, CardSetIter, Combo, HandClass, Rank, Suit, parse_cards};
pub use rng::Rng;

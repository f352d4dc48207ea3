//! Cards, and the small collections of them that hold'em speaks of.

mod board;
mod card;
mod class;
mod combo;
mod set;
mod text;

pub use board::Board;
pub use card::{Card, Rank, Suit};
pub use class::HandClass;
pub use combo::Combo;
pub use set::{CardSet, CardSetIter};
pub use text::{CardError, parse_cards};
pub(crate) use text::{excerpt, split_card, split_rank};

/// Gives a type serde support through its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Makes `{:?}` print a type as `{}` does, since its packed form tells a reader nothing.
macro_rules! debug_as_display {
    ($name:ty) => {
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

pub(crate) use {debug_as_display, serde_as_text};

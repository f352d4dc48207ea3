//! Amounts and units as the formats write them.

use holdem_bots::Amount;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The currencies that PokerStars marks with a sign. The first with each sign is the one that it means alone.
pub(crate) const CURRENCY_SIGNS: [(&str, char); 5] =
    [("USD", '$'), ("EUR", '€'), ("GBP", '£'), ("INR", '₹'), ("CAD", '$')];

/// The `currency` of an Open Hand History in plain chips.
pub(crate) const OHH_CHIPS: &str = "CHIPS";
/// The `currency` of an Open Hand History in play money.
pub(crate) const OHH_PLAY_MONEY: &str = "PLAY";

/// An amount that is written to JSON as a number with exactly its digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(pub(crate) Amount);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.in_steps(0) {
            Some(whole) => serializer.serialize_i64(whole),
            None => RawValue::from_string(self.0.to_string()).map_err(serde::ser::Error::custom)?.serialize(serializer),
        }
    }
}

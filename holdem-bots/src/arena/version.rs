//! The version that a stored form carries.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// It is written as `NEWEST`, and refuses to be read from anything newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version<const NEWEST: u64>;

impl<const NEWEST: u64> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(NEWEST)
    }
}

impl<'de, const NEWEST: u64> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            found if (1..=NEWEST).contains(&found) => Ok(Self),
            found => Err(de::Error::custom(format!("it is of version {found}, and this library reads up to {NEWEST}"))),
        }
    }
}

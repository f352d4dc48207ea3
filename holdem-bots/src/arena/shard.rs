//! One of several parts of a run, for a batch scheduler to spread.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::MergeError;
use crate::cards::{excerpt, serde_as_text};

/// Part `I` of `N`, counting from 1. As text: `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole run, in one part.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number` of `count`, if it is from 1 to `count`.
    pub const fn new(number: u32, count: u32) -> Option<Self> {
        if number >= 1 && number <= count { Some(Self { number, count }) } else { None }
    }

    /// Which part it is, from 1.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub const fn count(self) -> u32 {
        self.count
    }

    /// Its stretch of `items` things in a row.
    pub(crate) fn stretch(self, items: u64) -> Range<u64> {
        let edge = |parts: u32| (u128::from(items) * u128::from(parts) / u128::from(self.count)) as u64;
        edge(self.number - 1)..edge(self.number)
    }

    /// Whether it gets the item at `place` when items are dealt to the shards in turn.
    pub(crate) fn is_dealt(self, place: usize) -> bool {
        place as u64 % u64::from(self.count) == u64::from(self.number - 1)
    }
}

/// Sorts the parts of one run, and checks that each is there once. `difference` says how a part is of another run
/// than the first, if it is.
pub(crate) fn in_shard_order<T>(
    mut parts: Vec<T>,
    shard_of: impl Fn(&T) -> Shard,
    difference: impl Fn(&T, &T) -> Option<&'static str>,
) -> Result<Vec<T>, MergeError> {
    let first = parts.first().ok_or(MergeError::Nothing)?;
    let count = shard_of(first).count;
    for (index, part) in parts.iter().enumerate() {
        if let Some(what) =
            difference(first, part).or((shard_of(part).count != count).then_some("the number of shards"))
        {
            return Err(MergeError::OtherRun { index, what });
        }
    }
    parts.sort_by_key(&shard_of);
    if let Some([repeated, _]) = parts.array_windows().find(|[one, next]| shard_of(one) == shard_of(next)) {
        return Err(MergeError::Repeated(shard_of(repeated)));
    }
    let mut due = (1..=count).map(|number| Shard { number, count }).enumerate();
    match due.find(|&(place, shard)| parts.get(place).map(&shard_of) != Some(shard)) {
        Some((_, missing)) => Err(MergeError::Missing(missing)),
        None => Ok(parts),
    }
}

/// Text that is not a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a shard: write I/N with I from 1 to N, as in 3/8")]
pub struct ParseShardError(String);

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, ParseShardError> {
        text.split_once('/')
            .and_then(|(number, count)| Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?))
            .ok_or_else(|| ParseShardError(excerpt(text)))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

serde_as_text!(Shard);

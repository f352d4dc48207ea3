//! When a hand was played.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A local date and time, as far as the source gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HandTime {
    /// The year.
    pub year: Option<u16>,
    /// The month, from 1.
    pub month: Option<u8>,
    /// The day of the month, from 1.
    pub day: Option<u8>,
    /// The hour, minute and second.
    pub clock: Option<[u8; 3]>,
    /// The time zone as the source names it: `America/Toronto`, or `ET`.
    pub zone: Option<String>,
}

impl fmt::Display for HandTime {
    /// As much of `2009-07-01 00:00:09 ET` as is known.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.year.map(|year| match (self.month, self.day) {
            (Some(month), Some(day)) => format!("{year}-{month:02}-{day:02}"),
            (Some(month), None) => format!("{year}-{month:02}"),
            (None, _) => year.to_string(),
        });
        let clock = self.clock.map(|[hour, minute, second]| format!("{hour:02}:{minute:02}:{second:02}"));
        f.pad(&[date, clock, self.zone.clone()].into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

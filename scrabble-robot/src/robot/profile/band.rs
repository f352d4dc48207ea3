//! A range of numbers in a profile.

use serde::Deserialize;

/// `[low, high]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de> + Copy + PartialOrd")]
pub(crate) struct Band<T> {
    pub(crate) low: T,
    pub(crate) high: T,
}

impl<T: Copy + PartialOrd> TryFrom<Vec<T>> for Band<T> {
    type Error = &'static str;

    fn try_from(ends: Vec<T>) -> Result<Self, Self::Error> {
        match *ends {
            [low, high] if low <= high => Ok(Self { low, high }),
            _ => Err("a band is two numbers, the lower first"),
        }
    }
}

impl Band<f64> {
    /// The value that lies `share` of the way from the low end to the high end.
    pub(crate) fn at(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    pub(crate) fn clamp(self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }
}

//! The robot's constants.

use std::sync::Arc;

use serde::Deserialize;

use crate::text::ConfigError;
use crate::text::config::{self, within};

/// Keeps every duration far from overflow: as minutes, it is nearly two years.
const MAX_AMOUNT: f64 = 1e6;

/// A robot's character: every number behind its timing and its choice of play. Clones share their data.
#[derive(Clone, Debug)]
pub struct Profile(Arc<(Settings, String)>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    pub(super) intent: IntentSettings,
    pub(super) margin: Margins,
    pub(super) move_delay: MoveDelay,
    pub(super) pass_delay: PassDelay,
    pub(super) nudge_reply: NudgeReply,
    pub(super) nudge_gap: NudgeGap,
    pub(super) sleep: Sleep,
}

/// `[low, high]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de> + Copy + PartialOrd")]
pub(super) struct Band<T> {
    pub(super) low: T,
    pub(super) high: T,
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
    pub(super) fn at(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    pub(super) fn clamp(self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct IntentSettings {
    pub(super) win_percent: u64,
    pub(super) deviation_chance: f64,
    pub(super) deviation_full_bag: usize,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Margins {
    pub(super) to_win: Band<i32>,
    pub(super) to_lose: Band<i32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveDelay {
    pub(super) opening_minutes: Band<f64>,
    pub(super) late_minutes: Band<f64>,
    pub(super) ramp_moves: u32,
    pub(super) skew: u32,
    pub(super) limit_minutes: Band<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PassDelay {
    pub(super) think_time_factor: Band<f64>,
    pub(super) limit_seconds: Band<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NudgeReply {
    pub(super) spread_minutes: f64,
    pub(super) limit_minutes: Band<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NudgeGap {
    pub(super) least_minutes: f64,
    pub(super) top_minutes: Band<f64>,
    pub(super) ramp_hours: f64,
    pub(super) draw_every_minutes: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sleep {
    pub(super) from_hour: i8,
    pub(super) until_hour: i8,
    pub(super) drift_hours: u8,
}

impl Profile {
    /// The default: it plays to win 40% of its games, keeps within 30 points, and sleeps at night.
    #[expect(clippy::missing_panics_doc, reason = "the embedded file is valid")]
    pub fn classic() -> Self {
        Self::from_toml(include_str!("../../data/classic.toml")).expect("the embedded profile is valid")
    }

    /// Reads a profile. Every key must be there, so that the text alone settles how a game is played.
    ///
    /// # Errors
    /// If a key is unknown or missing, or a value is out of its range.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        let settings: Settings = config::parse(text)?;
        settings.check()?;
        Ok(Self(Arc::new((settings, text.to_owned()))))
    }

    /// The text that it was read from: what to store with a game, or to edit into a new profile.
    pub fn as_toml(&self) -> &str {
        &self.0.1
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.settings().name
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.0.0
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::classic()
    }
}

impl Settings {
    fn check(&self) -> Result<(), ConfigError> {
        let Self { intent, move_delay, pass_delay, nudge_reply, nudge_gap, sleep, .. } = self;
        within("intent.win_percent", intent.win_percent, 0..=100)?;
        within("intent.deviation_chance", intent.deviation_chance, 0.0..=1.0)?;
        within("intent.deviation_full_bag", intent.deviation_full_bag, 1..=10_000)?;
        within("move_delay.ramp_moves", move_delay.ramp_moves, 1..=10_000)?;
        within("move_delay.skew", move_delay.skew, 1..=64)?;
        within("nudge_reply.spread_minutes", nudge_reply.spread_minutes, 0.0..=MAX_AMOUNT)?;
        within("nudge_gap.least_minutes", nudge_gap.least_minutes, 1.0..=nudge_gap.top_minutes.low)?;
        within("nudge_gap.ramp_hours", nudge_gap.ramp_hours, 0.01..=10_000.0)?;
        within("nudge_gap.draw_every_minutes", nudge_gap.draw_every_minutes, 1..=10_000)?;
        within("sleep.from_hour", sleep.from_hour, 0..=23)?;
        within("sleep.until_hour", sleep.until_hour, 0..=23)?;
        within("sleep.drift_hours", sleep.drift_hours, 0..=12)?;
        for (key, band) in [
            ("move_delay.opening_minutes", move_delay.opening_minutes),
            ("move_delay.late_minutes", move_delay.late_minutes),
            ("move_delay.limit_minutes", move_delay.limit_minutes),
            ("pass_delay.think_time_factor", pass_delay.think_time_factor),
            ("pass_delay.limit_seconds", pass_delay.limit_seconds),
            ("nudge_reply.limit_minutes", nudge_reply.limit_minutes),
            ("nudge_gap.top_minutes", nudge_gap.top_minutes),
        ] {
            within(key, band.low, 0.0..=MAX_AMOUNT)?;
            within(key, band.high, 0.0..=MAX_AMOUNT)?;
        }
        Ok(())
    }
}

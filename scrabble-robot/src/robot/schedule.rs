//! When the robot acts.
//!
//! The order of the floating-point operations here is part of the `classic` profile: results are exact to the nanosecond.

use jiff::{SignedDuration, Timestamp};

use super::profile::Band;
use super::{Draws, Profile, Zone};

const SECOND: f64 = 1e9;
const MINUTE: f64 = 60.0 * SECOND;
const HOUR: f64 = 60.0 * MINUTE;

/// The robot's timetable for one game. It reads no clock, and needs no board: a host can use it with any engine.
///
/// `move_count` is always the number of moves that both players have made so far.
#[derive(Clone, Debug)]
pub struct Schedule {
    profile: Profile,
    draws: Draws,
    zone: Zone,
}

/// Something that can bring the robot's move forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// The last two moves were passes, and the person took this long over theirs.
    TwoPasses(SignedDuration),
    /// The person nudged the robot at this instant.
    Nudge(Timestamp),
}

impl Schedule {
    /// The timetable of the game with this seed, against a person who lives in `zone`.
    pub fn new(profile: &Profile, seed: i64, zone: Zone) -> Self {
        Self { profile: profile.clone(), draws: Draws::new(seed), zone }
    }

    /// When it moves on a turn that began at `turn_started`: after the move delay or as soon as one of `prompts` has
    /// it, and never in its sleep. A nudge from before the turn, or while it slept, does nothing.
    pub fn next_move_at(&self, move_count: u32, turn_started: Timestamp, prompts: &[Prompt]) -> Timestamp {
        let prompted = prompts.iter().filter_map(|&prompt| match prompt {
            Prompt::TwoPasses(think_time) => Some(add(turn_started, self.pass_delay(move_count, think_time))),
            Prompt::Nudge(at) if at < turn_started || self.is_asleep(at) => None,
            Prompt::Nudge(at) => Some(add(at, self.nudge_reply_delay(move_count))),
        });
        self.awake_from(prompted.fold(add(turn_started, self.move_delay(move_count)), Timestamp::min))
    }

    /// When it next nudges a person whose turn began at `turn_started`, given its last nudge of that turn.
    pub fn next_nudge_at(&self, turn_started: Timestamp, last_nudge: Option<Timestamp>) -> Timestamp {
        let since = last_nudge.map_or(turn_started, |nudge| nudge.max(turn_started));
        self.awake_from(add(since, self.nudge_gap(since.duration_since(turn_started))))
    }

    /// How long it thinks about a move.
    pub fn move_delay(&self, move_count: u32) -> SignedDuration {
        let settings = &self.profile.settings().move_delay;
        let share = power(self.draws.unit("delay", &[move_count.into()]), settings.skew);
        minutes(settings.limit_minutes.clamp(self.delay_band(move_count).at(share)))
    }

    /// How long it takes after two passes in a row, when the person took `think_time` over theirs.
    pub fn pass_delay(&self, move_count: u32, think_time: SignedDuration) -> SignedDuration {
        let settings = &self.profile.settings().pass_delay;
        let limits = Band { low: settings.limit_seconds.low * SECOND, high: settings.limit_seconds.high * SECOND };
        let end = |factor: f64| limits.clamp(think_time.as_nanos() as f64 * factor) as i64;
        let (low, high) = (end(settings.think_time_factor.low), end(settings.think_time_factor.high));
        let share = self.draws.unit("endgame", &[move_count.into()]);
        SignedDuration::from_nanos(low + ((high - low) as f64 * share) as i64)
    }

    /// How long after a daytime nudge it moves.
    pub fn nudge_reply_delay(&self, move_count: u32) -> SignedDuration {
        let settings = &self.profile.settings().nudge_reply;
        let spread = settings.spread_minutes * self.draws.unit("nudge", &[move_count.into()]);
        minutes(settings.limit_minutes.clamp(self.delay_band(move_count).low + spread))
    }

    /// The gap before its own next nudge. `idle` is how long the person had been idle at the last one: 0 for the first.
    pub fn nudge_gap(&self, idle: SignedDuration) -> SignedDuration {
        let settings = &self.profile.settings().nudge_gap;
        // No floor at 0: under `classic` a negative idle time, as from a clock set back, narrows the band.
        let progress = (idle.as_nanos() as f64 / (settings.ramp_hours * HOUR)).min(1.0);
        let band = Band { low: settings.least_minutes, high: settings.top_minutes.at(progress) };
        let spans = idle.as_mins() / i64::from(settings.draw_every_minutes);
        minutes(band.at(self.draws.unit("pnudge", &[spans])))
    }

    /// How far its clock is ahead of the person's: a whole number of hours.
    pub fn sleep_drift(&self) -> SignedDuration {
        let most = self.profile.settings().sleep.drift_hours;
        let hours = self.draws.mix("tz", &[]) % (2 * u64::from(most) + 1);
        SignedDuration::from_hours(hours.cast_signed() - i64::from(most))
    }

    /// Whether it is asleep at `instant`. Asleep, it neither moves nor nudges.
    pub fn is_asleep(&self, instant: Timestamp) -> bool {
        let sleep = &self.profile.settings().sleep;
        let hour = self.zone.0.to_datetime(add(instant, self.sleep_drift())).hour();
        (hour - sleep.from_hour).rem_euclid(24) < (sleep.until_hour - sleep.from_hour).rem_euclid(24)
    }

    /// `instant` if it is awake then, and otherwise the time when it gets up.
    pub fn awake_from(&self, instant: Timestamp) -> Timestamp {
        if self.is_asleep(instant) { self.morning_after(instant).unwrap_or(Timestamp::MAX) } else { instant }
    }

    /// `None` at the end of time.
    fn morning_after(&self, instant: Timestamp) -> Option<Timestamp> {
        let (hour, drift) = (self.profile.settings().sleep.until_hour, self.sleep_drift());
        let now = add(instant, drift);
        let clock = self.zone.0.to_datetime(now);
        let day = if clock.hour() < hour { clock.date() } else { clock.date().tomorrow().ok()? };
        // Where clocks go back, the hour comes twice, and the first may be past.
        let morning = self.zone.0.to_ambiguous_timestamp(day.at(hour, 0, 0, 0));
        let morning = morning.compatible().ok().filter(|&first| first > now).or_else(|| morning.later().ok())?;
        Some(add(morning, -drift))
    }

    fn delay_band(&self, move_count: u32) -> Band<f64> {
        let settings = &self.profile.settings().move_delay;
        let progress = (f64::from(move_count) / f64::from(settings.ramp_moves)).min(1.0);
        let slide = |low, high| Band { low, high }.at(progress);
        let (opening, late) = (settings.opening_minutes, settings.late_minutes);
        Band { low: slide(opening.low, late.low), high: slide(opening.high, late.high) }
    }
}

fn minutes(count: f64) -> SignedDuration {
    SignedDuration::from_nanos((count * MINUTE) as i64)
}

fn add(instant: Timestamp, duration: SignedDuration) -> Timestamp {
    instant.checked_add(duration).unwrap_or(if duration.is_negative() { Timestamp::MIN } else { Timestamp::MAX })
}

/// By squaring, which unlike `powi` rounds the same everywhere.
fn power(base: f64, exponent: u32) -> f64 {
    match exponent {
        0 => 1.0,
        _ if exponent.is_multiple_of(2) => power(base * base, exponent / 2),
        _ => base * power(base, exponent - 1),
    }
}

//! The timetable, against values worked from the rules by separate arithmetic.

use scrabble_robot::jiff::{SignedDuration, Timestamp};
use scrabble_robot::{Draws, Profile, Prompt, Schedule, Zone};

use crate::support::{classic_with, seed_with_drift};

fn schedule(seed: i64, zone: &str) -> Schedule {
    Schedule::new(&Profile::classic(), seed, zone.parse().unwrap())
}

fn at(text: &str) -> Timestamp {
    text.parse().unwrap()
}

#[track_caller]
fn assert_minutes(duration: SignedDuration, minutes: f64) {
    assert!((duration.as_secs_f64() / 60.0 - minutes).abs() < 1e-6, "{duration:#} is not {minutes} minutes");
}

#[test]
fn each_delay_follows_its_formula() {
    assert_eq!(Draws::new(7).mix("delay", &[14]), 7_147_689_370_886_636_827);
    let schedule = schedule(7, "UTC");
    // The band is 3 to 10 minutes at the start, 6.5 to 50 half way up the ramp, and 10 to 90 after it.
    assert_minutes(schedule.move_delay(0), 3.0 + 7.0 * 0.661_392_653_f64.powi(4));
    assert_minutes(schedule.move_delay(14), 6.5 + 43.5 * 0.387_477_017_f64.powi(4));
    assert_minutes(schedule.move_delay(40), 10.0 + 80.0 * 0.757_055_196_f64.powi(4));
    assert_minutes(schedule.nudge_reply_delay(14), 6.5 + 5.0 * 0.819_196_553);

    let pass_after = |seconds| schedule.pass_delay(14, SignedDuration::from_secs(seconds));
    assert_minutes(pass_after(120), 1.6 + 1.4 * 0.177_173_083);
    assert_minutes(pass_after(450), 6.0 + 2.0 * 0.177_173_083);
    assert_eq!([pass_after(-5), pass_after(3600)], [30, 480].map(SignedDuration::from_secs));

    let gap_after = |hours| schedule.nudge_gap(0, SignedDuration::from_hours(hours));
    assert_minutes(gap_after(0), 60.0 + 30.0 * 0.126_977_082);
    assert_minutes(gap_after(6), 60.0 + 165.0 * 0.674_808_354);
    assert_minutes(gap_after(24), 60.0 + 300.0 * 0.190_752_111);
    // 45 minutes is a sixteenth of the ramp, and one whole half hour.
    let top = 90.0 - 270.0 / 16.0;
    let gap = schedule.nudge_gap(0, SignedDuration::from_mins(-45));
    assert_minutes(gap, 60.0 + (top - 60.0) * Draws::new(7).unit("pnudge", &[-1]));
}

#[test]
fn it_sleeps_from_midnight_to_seven_on_its_drifted_clock() {
    // Two hours ahead, at +05:45, its night is 16:15 to 23:15 UTC.
    let schedule = schedule(7, "+05:45");
    assert_eq!(schedule.sleep_drift(), SignedDuration::from_hours(2));
    let asleep = ["16:14:59", "16:15:00", "23:14:59", "23:15:00"]
        .map(|time| schedule.is_asleep(at(&format!("2025-01-10T{time}Z"))));
    assert_eq!(asleep, [false, true, true, false]);
    assert_eq!(schedule.next_move_at(14, at("2025-01-10T16:10:00Z"), &[]), at("2025-01-10T23:15:00Z"));
}

#[test]
fn it_wakes_at_seven_whichever_way_the_clocks_change() {
    let berlin = schedule(seed_with_drift(0), "Europe/Berlin");
    assert_eq!(berlin.awake_from(at("2025-03-29T23:30:00Z")), at("2025-03-30T05:00:00Z"));
    assert_eq!(berlin.awake_from(at("2025-10-25T22:30:00Z")), at("2025-10-26T06:00:00Z"));
}

#[test]
fn a_night_may_span_midnight_and_end_in_a_skipped_or_repeated_hour() {
    let profile = classic_with(&[
        ("from_hour = 0", "from_hour = 22"),
        ("until_hour = 7", "until_hour = 2"),
        ("drift_hours = 3", "drift_hours = 0"),
    ]);
    let berlin = Schedule::new(&profile, 1, Zone::or_utc("europe/berlin"));
    assert_eq!(berlin.awake_from(at("2025-01-10T21:00:00Z")), at("2025-01-11T01:00:00Z"));
    assert_eq!(berlin.awake_from(at("2025-03-29T23:30:00Z")), at("2025-03-30T01:00:00Z"));
    assert_eq!(berlin.awake_from(at("2025-10-25T22:30:00Z")), at("2025-10-26T00:00:00Z"));
}

#[test]
fn it_never_moves_or_nudges_asleep_or_in_the_past() {
    for zone in ["America/Santiago", "Australia/Lord_Howe", "Africa/Cairo", "-12:00"] {
        for step in 0..2000 {
            let schedule = schedule(step, zone);
            let start = at("2024-01-01T00:00:00Z") + SignedDuration::from_mins(263 * step);
            for due in
                [schedule.next_move_at(step as u32 % 40, start, &[]), schedule.next_nudge_at(0, start, &[]).unwrap()]
            {
                assert!(due > start && due < start + SignedDuration::from_hours(10) && !schedule.is_asleep(due));
            }
        }
    }
}

#[test]
fn prompts_only_bring_a_move_forward() {
    let (schedule, noon) = (schedule(7, "UTC"), at("2025-01-10T12:00:00Z"));
    let due = |prompt| schedule.next_move_at(40, noon, &[prompt]).duration_since(noon);
    let nudge = |minutes| Prompt::Nudge(noon + SignedDuration::from_mins(minutes));
    assert_eq!(due(nudge(1)), SignedDuration::from_mins(1) + schedule.nudge_reply_delay(40));
    assert_eq!([due(nudge(30)), due(nudge(-1))], [schedule.move_delay(40); 2]);

    let passes = Prompt::TwoPasses(SignedDuration::from_hours(1));
    assert_eq!(due(passes), SignedDuration::from_mins(8));
    assert_eq!(schedule.next_move_at(0, noon, &[passes]), noon + schedule.move_delay(0));

    // It gets up at 05:00, so it does not hear a nudge at 04:59.
    let night = at("2025-01-10T04:59:00Z");
    assert_eq!(schedule.next_move_at(40, night, &[Prompt::Nudge(night)]), night + schedule.move_delay(40));
}

#[test]
fn its_nudges_are_spaced_by_the_idle_time_at_the_last_one() {
    let (schedule, start, idle) = (schedule(7, "UTC"), at("2025-01-10T06:00:00Z"), SignedDuration::from_hours(6));
    assert_eq!(schedule.next_nudge_at(0, start, &[]).unwrap(), start + schedule.nudge_gap(0, SignedDuration::ZERO));
    assert_eq!(schedule.next_nudge_at(0, start, &[start + idle]).unwrap(), start + idle + schedule.nudge_gap(0, idle));
}

#[test]
fn a_bad_zone_is_named_or_taken_for_utc() {
    for name in ["Mars/Olympus_Mons", "+5:30", "+24:00", "+05:60", "+-1:00", "é"] {
        assert!(name.parse::<Zone>().unwrap_err().to_string().contains(name));
        assert_eq!(Zone::or_utc(name), Zone::UTC);
    }
}

#[test]
fn the_ends_of_time_do_not_overflow() {
    for seed in 0..20 {
        let schedule = schedule(seed, "+14:00");
        assert_eq!(
            schedule.next_move_at(u32::MAX, Timestamp::MAX, &[Prompt::TwoPasses(SignedDuration::MAX)]),
            Timestamp::MAX
        );
        assert!(schedule.next_nudge_at(0, Timestamp::MIN, &[Timestamp::MIN]).unwrap() > Timestamp::MIN);
    }
}

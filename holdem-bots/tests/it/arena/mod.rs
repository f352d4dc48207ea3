//! The arena, the sweep and the decision log.

mod all_in;
#[cfg(feature = "cli")]
mod cli;
mod faults;
mod formats;
mod log;
mod plans;
mod statistics;
mod sweep;

use std::convert::Infallible;

use holdem_bots::{Arena, ArenaHand, ArenaResults, ArenaSettings, BotConfig};

fn settings(hands: u64, change: impl FnOnce(&mut ArenaSettings)) -> ArenaSettings {
    let mut settings = ArenaSettings::default();
    settings.hands = hands;
    change(&mut settings);
    settings
}

fn shipped(names: &str) -> impl Iterator<Item = BotConfig> {
    names.split(' ').map(|name| BotConfig::shipped(name).unwrap())
}

fn arena(names: &str, hands: u64, change: impl FnOnce(&mut ArenaSettings)) -> Arena {
    Arena::new(shipped(names), settings(hands, change)).unwrap()
}

/// What `look` makes of each hand, in order, and the results.
fn watch<T: Send>(arena: &Arena, look: impl Fn(&ArenaHand<'_>) -> T + Sync) -> (Vec<T>, ArenaResults) {
    let mut seen = Vec::new();
    let take = |log: Vec<T>, _: &ArenaResults| {
        seen.extend(log);
        Ok::<(), Infallible>(())
    };
    let Ok(results) = arena.run_with(|hand, log: &mut Vec<T>| log.push(look(hand)), take);
    (seen, results)
}

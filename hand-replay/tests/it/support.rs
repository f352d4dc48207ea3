//! Hands to start from, and short ways to read and check them.

use hand_replay::{Entry, HandError, HandReader, check, parse_phh};
use holdem_bots::HandRecord;

pub(crate) const EVENING: &str = include_str!("../hands/evening.phhs");

/// Three stacks of 100 at blinds of 1 and 2, with no actions yet.
pub(crate) const GAME: &str = "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n\
    starting_stacks = [100, 100, 100]\n";

pub(crate) const DEAL: &str = "d dh p1 AsAd, d dh p2 KsKc, d dh p3 7h2d";

/// [`GAME`] with `actions`, which commas divide, and then `more` lines.
pub(crate) fn phh(actions: &str, more: &str) -> String {
    format!("{GAME}actions = {:?}\n{more}", actions.split(", ").collect::<Vec<_>>())
}

pub(crate) fn entries(bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    HandReader::new(bytes.as_ref()).map(Result::unwrap).collect()
}

pub(crate) fn evening() -> Vec<HandRecord> {
    entries(EVENING).into_iter().map(|entry| entry.hand.unwrap()).collect()
}

/// The computed finishing stacks, in the record's units.
pub(crate) fn stacks_of(hand: &HandRecord) -> Result<Vec<String>, HandError> {
    let result = check(hand)?.result.unwrap();
    Ok(result.finishing_stacks().iter().map(|&stack| hand.amount(stack).to_string()).collect())
}

pub(crate) fn stacks(text: &str) -> Vec<String> {
    stacks_of(&parse_phh(text).unwrap()).unwrap()
}

pub(crate) fn refusal(text: &str) -> HandError {
    parse_phh(text).and_then(|hand| check(&hand)).unwrap_err()
}

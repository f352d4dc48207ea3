//! The lines that open a hand: its header, its table and its seats.

use holdem_bots::{HandTime, Unit};

use super::words::amount;
use crate::clock;
use crate::error::{HandError, excerpt};
use crate::money::CURRENCY_SIGNS;
use crate::read::transcript::{Chair, Transcript};

const GAME: &str = "Hold'em No Limit";
const OTHER_GAMES: [(&str, &str); 8] = [
    ("6+ Hold'em", "short-deck hold'em"),
    ("Hold'em Pot Limit", "pot-limit Texas hold'em"),
    ("Hold'em Limit", "fixed-limit Texas hold'em"),
    ("Omaha", "Omaha"),
    ("Stud", "seven card stud"),
    ("Razz", "razz"),
    ("Draw", "draw poker"),
    ("Badugi", "badugi"),
];
/// Words before "Hold'em No Limit" that change its rules.
const OTHER_HOLDEMS: [&str; 5] = ["6+", "Split", "Showtime", "Swap", "Fusion"];

/// Reads `PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2021/03/21 11:21:25 ET`.
pub(super) fn header<'a>(text: &'a str, key: &mut String, hand: &mut Transcript<'a>) -> Result<(), HandError> {
    let line = hand.line;
    let damaged = |what: &str| HandError::syntax(line, format!("the hand's header is damaged or cut off: {what}"));
    let (title, rest) =
        text.split_once(" #").filter(|_| !text.starts_with("Table '")).ok_or_else(|| damaged("it has no id"))?;
    let (id, rest) = rest.split_once(':').ok_or_else(|| damaged("it has no id"))?;
    *key = excerpt(id);
    hand.id = Some(id.into());
    let kinds = [" Hand", " Game", " Home", " Zoom", " Rush"];
    hand.site = Some(kinds.iter().fold(title, |title, kind| title.strip_suffix(kind).unwrap_or(title)));

    // A home game begins with its club's name, which may be anything.
    let rest = rest.trim_start();
    let rest =
        rest.strip_prefix('{').and_then(|club| club.rsplit_once('}')).map_or(rest, |(_, rest)| rest.trim_start());
    let stakes_at = rest.rmatch_indices('(').map(|(at, _)| at).find(|&at| rest[at..].contains('/'));
    let (game, rest) = stakes_at.map(|at| (&rest[..at], &rest[at + 1..])).ok_or_else(|| damaged("it has no stakes"))?;
    let (stakes, time) = rest.split_once(')').ok_or_else(|| damaged("it has no stakes"))?;
    // A mixed game names this hand's game beside the stakes: `8-Game (Hold'em No Limit, $1/$2 USD)`.
    let (game, stakes) = stakes.split_once(", ").filter(|(game, _)| game.ends_with("Limit")).unwrap_or((game, stakes));
    let (before, after) = check_game(game)?;
    let blinds = stakes.split(' ').next().and_then(|blinds| blinds.split_once('/'));
    let blinds = blinds.and_then(|(small, big)| amount(small).zip(amount(big)));
    (hand.small_blind, hand.big_blind) =
        blinds.ok_or_else(|| damaged(&format!("`{}` is not two blinds", excerpt(stakes))))?;
    if let Some((before, _)) = stakes.split_once(" Cap") {
        hand.cap = Some(before.rsplit(' ').next().and_then(amount).ok_or_else(|| damaged("its cap is no amount"))?);
    }
    if before.contains("Tournament #") {
        hand.unit = Unit::TournamentChips;
        let level = after.trim_start_matches(')').trim_end();
        hand.event = Some(format!("{}{level}", before.trim_end_matches([' ', ','])));
    } else {
        hand.unit = unit(stakes);
    }
    hand.time = read_time(time).ok_or_else(|| damaged(&format!("`{}` is no date and time", excerpt(time.trim()))))?;
    Ok(())
}

/// What stands before and after the name of the game, if it is ours.
fn check_game(text: &str) -> Result<(&str, &str), HandError> {
    let ours = text.split_once(GAME);
    if let Some(parts) = ours.filter(|(before, _)| !OTHER_HOLDEMS.iter().any(|word| before.trim_end().ends_with(word)))
    {
        return Ok(parts);
    }
    let name = OTHER_GAMES.iter().find(|(words, _)| text.contains(words)).map_or("an unknown game", |game| game.1);
    let without_tournament = text.split_once(", ").map_or(text, |(_, rest)| rest);
    let code = without_tournament.split(" - ").next().unwrap_or_default().trim();
    Err(HandError::OtherVariant { code: excerpt(code), name })
}

fn unit(stakes: &str) -> Unit {
    let is_code = |word: &&str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let by_sign = || CURRENCY_SIGNS.iter().find(|(_, sign)| stakes.starts_with(*sign)).map(|&(code, _)| code);
    stakes
        .rsplit(' ')
        .next()
        .filter(is_code)
        .or_else(by_sign)
        .map_or(Unit::PlayMoney, |code| Unit::Currency(code.into()))
}

/// The site's own time, in brackets, if the player's local time stands before it.
fn read_time(text: &str) -> Option<HandTime> {
    let text = text.split_once('[').map_or(text, |(_, eastern)| eastern.trim_end_matches(']'));
    // The oldest files have `2008/01/07 - 22:59:37 (ET)`.
    let mut words = text.split_ascii_whitespace().filter(|&word| word != "-");
    let (date, time, zone) = (words.next()?, words.next()?, words.next());
    clock::parse(date, time, zone.map(|zone| zone.trim_matches(['(', ')'])))
}

/// Reads `Table 'Vega II' 6-max (Play Money) Seat #2 is the button`.
pub(super) fn table<'a>(text: &'a str, hand: &mut Transcript<'a>) -> Option<()> {
    let (name, rest) = text.strip_prefix("Table '")?.rsplit_once('\'')?;
    let (details, button) = rest.strip_suffix(" is the button")?.split_once("Seat #")?;
    hand.button = button.parse().ok()?;
    hand.table_name = Some(name).filter(|name| !name.is_empty());
    hand.seat_count = details.trim_start().split_once("-max").and_then(|(count, _)| count.parse().ok());
    Some(())
}

/// Reads `Seat 3: any (name) ($20 in chips, $5 bounty) is sitting out`.
pub(super) fn chair(text: &str, is_tournament: bool) -> Option<Chair<'_>> {
    let (number, rest) = text.strip_prefix("Seat ")?.split_once(": ")?;
    let (before, after) = rest.rsplit_once(" in chips")?;
    let (name, stack) = before.rsplit_once(" (")?;
    let (_, remark) = after.split_once(')')?;
    let (name, stack) = (name.trim(), amount(stack)?);
    // In a tournament, those who sit out are still dealt in.
    let may_be_out = remark.contains("out of hand") || (remark.contains("sitting out") && !is_tournament);
    let may_be_out = may_be_out || stack == holdem_bots::Amount::ZERO;
    (!name.is_empty()).then_some(Chair { number: number.parse().ok()?, name, stack, may_be_out, ..Chair::default() })
}

//! What a line that begins with a player's name says.

use holdem_bots::{Amount, HoleCards};

use super::words::{amount, hole_cards};
use crate::read::transcript::Deed;

#[derive(Clone, Copy, Debug)]
pub(super) enum Posted {
    Ante,
    SmallBlind,
    BigBlind,
    BothBlinds,
    Straddle,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Said {
    Posts(Posted, Amount),
    Does(Deed),
    FoldsShowing(HoleCards),
    Collects(Amount),
    CashesOut {
        paid: Amount,
        fee: Amount,
    },
    SitsOut,
    /// Chat, comings and goings, prizes: nothing that touches the hand.
    Nothing,
}

const POSTS: [(&str, Posted); 5] = [
    ("small blind ", Posted::SmallBlind),
    ("big blind ", Posted::BigBlind),
    ("the ante ", Posted::Ante),
    ("small & big blinds ", Posted::BothBlinds),
    ("straddle ", Posted::Straddle),
];

/// What `rest` says, if a name before it makes a whole line of a known form. Every form is matched to its end, so
/// that a longer name or a line of chat is never taken for an action.
pub(super) fn after_name(rest: &str) -> Option<Said> {
    if let Some(words) = rest.strip_prefix(": ") {
        return action(words);
    }
    let words = rest.strip_prefix(' ')?;
    if let Some(words) = words.strip_prefix("collected ") {
        let (sum, pot) = words.split_once(" from ")?;
        let pot = pot.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '-');
        return amount(sum).filter(|_| matches!(pot, "pot" | "main pot" | "side pot")).map(Said::Collects);
    }
    if let Some(words) = words.strip_prefix("cashed out the hand for ") {
        let (paid, fee) = words.split_once(" | Cash Out Fee ").unwrap_or((words, "0"));
        return Some(Said::CashesOut { paid: amount(paid)?, fee: amount(fee)? });
    }
    if words == "will be allowed to play after the button" {
        return Some(Said::SitsOut);
    }
    words.starts_with("said, \"").then_some(Said::Nothing)
}

fn action(words: &str) -> Option<Said> {
    let capped = || words.strip_suffix(" cap")?.rsplit_once(" and has reached the ").map(|(words, _)| words);
    let words = words.strip_suffix(" and is all-in").or_else(capped).unwrap_or(words);
    let (verb, object) = words.split_once(' ').unwrap_or((words, ""));
    let deed = match (verb, object) {
        ("folds", "") => Deed::Fold,
        ("folds", _) => return hole_cards(object).map(Said::FoldsShowing),
        ("checks", "") => Deed::Check,
        ("calls", _) => Deed::Call(amount(object)?),
        ("bets", _) => Deed::Add(amount(object)?),
        ("raises", _) => {
            // The first figure is measured from what a short blind really posted, so only the total is used.
            let (by, total) = object.split_once(" to ")?;
            Deed::RaiseTo(amount(by).and(amount(total))?)
        }
        ("shows", _) => Deed::Show(hole_cards(object)?),
        ("mucks", "hand") => Deed::Muck,
        ("posts", _) => {
            let (sum, posted) =
                POSTS.iter().find_map(|&(words, posted)| Some((object.strip_prefix(words)?, posted)))?;
            return Some(Said::Posts(posted, amount(sum)?));
        }
        ("sits", "out") | ("is", "sitting out") => return Some(Said::SitsOut),
        ("doesn't", "show hand") => return Some(Said::Nothing),
        _ => return None,
    };
    Some(Said::Does(deed))
}

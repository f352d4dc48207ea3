//! Amounts and cards as PokerStars writes them.

use holdem_bots::{Amount, Card, HoleCards};
use smallvec::SmallVec;

use crate::money::CURRENCY_SIGNS;

/// `$1,250.50`, `€2` or `300`, and nothing else.
pub(super) fn amount(text: &str) -> Option<Amount> {
    let number = text.trim_start_matches(|symbol| CURRENCY_SIGNS.iter().any(|&(_, sign)| sign == symbol));
    if !number.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return None;
    }
    if !number.contains(',') {
        return number.parse().ok();
    }
    // A comma that does not mark thousands would be a guess.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3) && !fraction.contains(',');
    number.replace(',', "").parse().ok().filter(|_| is_grouped)
}

/// The cards of `[Ah Kd] [2c]`, and what follows them.
pub(super) fn cards(mut text: &str) -> Option<(SmallVec<[Card; 5]>, &str)> {
    let mut cards = SmallVec::new();
    while let Some(inside) = text.strip_prefix('[') {
        let (list, rest) = inside.split_once(']')?;
        for word in list.split_ascii_whitespace() {
            cards.push(word.parse().ok()?);
        }
        text = rest.trim_start();
    }
    (!cards.is_empty()).then_some((cards, text))
}

/// One or two cards in brackets, with nothing after them but the name of the hand.
pub(super) fn hole_cards(text: &str) -> Option<HoleCards> {
    let (cards, rest) = cards(text)?;
    let is_whole = rest.is_empty() || (rest.starts_with('(') && rest.ends_with(')'));
    (is_whole && cards.len() <= 2).then(|| HoleCards([cards.first().copied(), cards.get(1).copied()]))
}

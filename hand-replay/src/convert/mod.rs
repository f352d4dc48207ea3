//! Writing a hand in another format.

mod anonymise;
mod loss;
mod ohh;
mod phh;
mod script;
mod stars;

use holdem_bots::{Amount, HandRecord, PhhError, Table};

pub use self::anonymise::Anonymiser;
pub use self::loss::Loss;
use self::script::Script;
use crate::check::{Checked, check_results};
use crate::error::HandError;
use crate::format::Format;

/// One hand in another format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted {
    /// The hand, ending in a line feed. Hands are joined with blank lines, and in a `.phhs` under `[1]`, `[2]`, ...
    pub text: String,
    /// What the format could not hold as it was.
    pub losses: Vec<Loss>,
}

/// Why a hand was not converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// It fails its check.
    #[error(transparent)]
    Refused(#[from] HandError),
    /// In this format it would be another hand.
    #[error("{format} cannot hold {what}")]
    CannotHold {
        /// The format asked for.
        format: Format,
        /// What is in the way.
        what: &'static str,
    },
}

/// `hand` in `format`. The text is read back before it is returned, so it has the same players, actions, cards and
/// payouts, or there is an error.
///
/// # Errors
/// If the hand fails its check, or the format cannot tell its play and result.
pub fn convert(hand: &HandRecord, format: Format) -> Result<Converted, ConvertError> {
    let original = Replayed::new(hand)?;
    let cannot_hold = |what| ConvertError::CannotHold { format, what };
    let mut losses = Vec::new();
    let text = match format {
        Format::Phh => phh::write(&original, &mut losses).map_err(|error| match error {
            PhhError::CannotHold(what) => cannot_hold(what),
            _ => cannot_hold("this hand's setup"),
        })?,
        Format::PokerStars => stars::write(&Script::new(&original, &mut losses).map_err(cannot_hold)?, &mut losses),
        Format::Ohh => ohh::write(&Script::new(&original, &mut losses).map_err(cannot_hold)?, &mut losses),
    };
    if hand.setup.rules.raises_may_call {
        losses.push(Loss::CallsNamedRaises);
    }
    let copy = crate::read::parse(format, &text).ok();
    match copy.as_ref().and_then(|copy| Replayed::new(copy).ok()) {
        Some(copy) if copy.names().eq(original.names()) && copy.plays_as(&original) => Ok(Converted { text, losses }),
        _ if original.names().any(|name| name.contains(char::is_control) || name != name.trim()) => {
            Err(cannot_hold("a name with a line break in it, or a space at an end"))
        }
        _ => Err(cannot_hold("this hand's forced bets or house rules")),
    }
}

/// A hand that has passed its check.
struct Replayed<'a> {
    hand: &'a HandRecord,
    table: Table,
    checked: Checked,
}

impl<'a> Replayed<'a> {
    fn new(hand: &'a HandRecord) -> Result<Self, HandError> {
        let table = hand.replay().map_err(|error| HandError::from_replay(hand, error))?;
        Ok(Self { hand, checked: check_results(hand, &table)?, table })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.hand.setup.players.iter().map(|player| player.id.as_str())
    }

    fn plays_as(&self, other: &Replayed<'_>) -> bool {
        self.actions().eq(other.actions())
            && self.stakes().eq(other.stakes())
            && self.cards().eq(other.cards())
            && self.table.public().board() == other.table.public().board()
            && self.hand.reruns == other.hand.reruns
            && self.checked.payouts(self.hand) == other.checked.payouts(other.hand)
    }

    fn actions(&self) -> impl Iterator<Item = (usize, holdem_bots::ActionKind, Amount)> {
        self.table.public().actions().iter().map(|action| (action.seat, action.kind, self.hand.amount(action.total)))
    }

    /// What each seat put in.
    fn stakes(&self) -> impl Iterator<Item = Amount> {
        self.table.public().seats().iter().map(|seat| self.hand.amount(seat.committed))
    }

    fn cards(&self) -> impl Iterator<Item = holdem_bots::CardSet> {
        let known = |seat| self.table.hole_cards(seat).into_iter().flat_map(holdem_bots::HoleCards::known).collect();
        (0..self.hand.setup.players.len()).map(known)
    }
}

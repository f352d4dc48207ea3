//! What the player types.

use holdem_bots::{Action, Chips, SeatView};

pub(super) const HELP: &str = "  f          fold
  c          check or call; Enter alone only checks
  r 300      bet, or raise to 300 for this round; also r 2.5bb, r 75%, r half, r pot, or r alone for the least
  a          all-in
  hint       what cash_nl_g48_live would do, and why
  why        the bots' cards and reasons in the last finished hand
  stats      everybody's results and habits
  q          leave; a hand in play is given up";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Play(Move),
    /// An empty line.
    Enter,
    Hint,
    Why,
    Stats,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Fold,
    Check,
    Call,
    Raise(Size),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Least,
    Total(Chips),
    BigBlinds(f64),
    OfPot(f64),
    AllIn,
}

impl Command {
    pub(super) fn parse(line: &str) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        let (word, rest) =
            line.split_at(line.find(|it: char| it.is_whitespace() || it.is_ascii_digit()).unwrap_or(line.len()));
        let rest = rest.trim();
        Ok(match (word, rest) {
            ("", "") => Self::Enter,
            ("f" | "fold", "") => Self::Play(Move::Fold),
            ("k" | "x" | "check", "") => Self::Play(Move::Check),
            ("c" | "call", "") => Self::Play(Move::Call),
            ("a" | "allin" | "all-in" | "shove", "") | ("all", "in") => Self::Play(Move::Raise(Size::AllIn)),
            ("r" | "raise" | "b" | "bet" | "", _) => Self::Play(Move::Raise(Size::parse(rest)?)),
            ("hint", "") => Self::Hint,
            ("why" | "w", "") => Self::Why,
            ("stats" | "s", "") => Self::Stats,
            ("help" | "h" | "?", "") => Self::Help,
            ("q" | "quit" | "exit", "") => Self::Quit,
            _ => return Err("That is not a command. Type ? for the list.".to_owned()),
        })
    }
}

impl Size {
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.strip_prefix("to").unwrap_or(text).trim();
        let before = |unit| text.strip_suffix(unit)?.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
        let size = match text {
            "" | "min" => Some(Self::Least),
            "half" => Some(Self::OfPot(0.5)),
            "pot" => Some(Self::OfPot(1.0)),
            _ => (text.parse().ok().map(Self::Total))
                .or(before("bb").map(Self::BigBlinds))
                .or(before("%").map(|percent| Self::OfPot(percent / 100.0))),
        };
        size.ok_or_else(|| "A size is whole chips (300), big blinds (2.5bb) or a share of the pot (75%).".to_owned())
    }
}

impl Move {
    /// The legal action that it means here, or why there is none. A slip must never cost chips.
    pub(super) fn action(self, view: &SeatView<'_>) -> Result<Action, String> {
        let legal = view.legal();
        let size = match self {
            Self::Fold if legal.can_check() => return Err("Checking is free: c.".to_owned()),
            Self::Fold => return Ok(Action::Fold),
            Self::Check if !legal.can_check() => {
                return Err(format!("It is {} to call: c, or f to fold.", legal.to_call));
            }
            Self::Check | Self::Call => return Ok(legal.check_or_call()),
            Self::Raise(size) => size,
        };
        let Some(bounds) = legal.raise else {
            return if size == Size::AllIn {
                Ok(legal.check_or_call())
            } else {
                Err("You cannot raise here.".to_owned())
            };
        };
        let total = match size {
            Size::Least => bounds.min,
            Size::AllIn => bounds.max,
            Size::Total(total) => total,
            Size::BigBlinds(count) => (count * view.big_blind() as f64).round() as Chips,
            Size::OfPot(share) => {
                let raise = (share * (view.pot() + legal.to_call) as f64).round() as Chips;
                view.hand().current_bet().saturating_add(raise).max(bounds.min)
            }
        };
        if bounds.contains(total) {
            Ok(Action::RaiseTo(total))
        } else {
            Err(format!("That is {total}, and the total must be from {} to {}. a is all-in.", bounds.min, bounds.max))
        }
    }
}

#[cfg(test)]
mod tests {
    use holdem_bots::{HandSetup, Player, PublicHand, Stakes};

    use super::*;

    #[test]
    fn what_is_typed_is_played_or_refused_and_never_guessed() {
        let players = ["a", "b"].map(|name| Player::new(name, 1_000));
        let hand = PublicHand::new(HandSetup::new(Stakes::blinds(5, 10), players)).unwrap();
        let view = SeatView::new(&hand, 1, "AsKd".parse().unwrap()).unwrap();
        let action = |line| match Command::parse(line) {
            Ok(Command::Play(choice)) => choice.action(&view).ok(),
            _ => None,
        };
        for (lines, expected) in [
            (&["f", " FOLD\r"][..], Some(Action::Fold)),
            (&["c", "call"], Some(Action::Call)),
            (&["r30", "raise to 30", "30", "b 3bb", "r pot", "r 100 %"], Some(Action::RaiseTo(30))),
            (&["r", "r min", "r half", "r 1%"], Some(Action::RaiseTo(20))),
            (&["a", "all in", "r 1000"], Some(Action::RaiseTo(1_000))),
            (&["", "check", "r 19", "r 1001", "r -5", "r 2.5", "r 1e30%", "r nanbb", "fold 3", "\u{e9}"], None),
        ] {
            for line in lines {
                assert_eq!(action(line), expected, "{line}");
            }
        }
    }
}

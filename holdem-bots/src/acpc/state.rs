//! One `MATCHSTATE` line, played out under the table's rules. ACPC's positions are the table's seats.

use std::error::Error;

use super::AcpcGame;
use crate::cards::{Combo, parse_cards};
use crate::table::{Action, Chips, HandSetup, Phase, Player, PublicHand, SeatView};

type Cause = Box<dyn Error>;

pub(super) struct MatchState {
    pub(super) number: u64,
    pub(super) seat: usize,
    pub(super) hole: Combo,
    pub(super) hand: PublicHand,
}

impl MatchState {
    pub(super) fn parse(line: &str, game: &AcpcGame) -> Result<Self, Cause> {
        let ["MATCHSTATE", seat, number, betting, cards] = line.split(':').collect::<Vec<_>>()[..] else {
            return Err("it is not `MATCHSTATE:position:hand number:betting:cards`".into());
        };
        let mut deals = cards.split('/');
        let holes: Vec<&str> = deals.next().unwrap_or_default().split('|').collect();
        let seat = seat.parse::<usize>().ok().filter(|&seat| seat < holes.len()).ok_or("there is no such position")?;
        let number = number.parse().map_err(|_| "the hand number is not a number")?;
        let hole = holes[seat].parse()?;

        let mut hand = deal_in(game, holes.len(), seat)?;
        for (round, actions) in betting.split('/').enumerate() {
            if round > 0 {
                hand.deal_board(&parse_cards(deals.next().ok_or("a round has no board cards")?)?)?;
            }
            play_round(&mut hand, actions)
                .map_err(|cause| format!("{cause} (are the stacks and blinds the dealer's?)"))?;
        }
        if deals.next().is_some() || matches!(hand.phase(), Phase::Dealing(_)) {
            return Err("the board does not fit the betting (are the stacks and blinds the dealer's?)".into());
        }
        for seat in hand.showdown().iter() {
            hand.show(seat, holes[seat].parse::<Combo>().map_err(|_| "a hand at the showdown is not shown")?.into())?;
        }
        if hand.to_act() == Some(seat) {
            SeatView::new(&hand, seat, hole)?;
        }
        Ok(Self { number, seat, hole, hand })
    }
}

/// Positions rotate from hand to hand, but each player stays as far to the bot's left.
fn deal_in(game: &AcpcGame, seats: usize, own: usize) -> Result<PublicHand, Cause> {
    if let Some(expected) = game.seats().filter(|&expected| expected != seats) {
        return Err(format!("it has {seats} players, and the game has {expected}").into());
    }
    let name =
        |seat: usize| if seat == own { "self".to_owned() } else { format!("left{}", (seat + seats - own) % seats) };
    let players = (0..seats).map(|seat| Player::new(name(seat), game.stack()));
    Ok(PublicHand::new(HandSetup::new(game.stakes(), players))?)
}

fn play_round(hand: &mut PublicHand, mut actions: &str) -> Result<(), Cause> {
    while let Some(letter) = actions.chars().next() {
        let seat = hand.to_act().ok_or("there is an action after the round's end")?;
        let rest = &actions[letter.len_utf8()..];
        let (digits, rest) = rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(rest.len()));
        let action = match (letter, digits.parse::<Chips>()) {
            ('f', _) if digits.is_empty() => Action::Fold,
            ('c', _) if digits.is_empty() => Action::Call,
            ('r', Ok(total)) => Action::RaiseTo(total.saturating_sub(earlier_chips(hand, seat))),
            _ => return Err("an action is not `f`, `c` or `r` with a total, as in no-limit".into()),
        };
        hand.act(seat, action)?;
        actions = rest;
    }
    Ok(())
}

/// What a seat put in before this round. The protocol's totals include it, and the table's do not.
pub(super) fn earlier_chips(hand: &PublicHand, seat: usize) -> Chips {
    let state = &hand.seats()[seat];
    state.committed - state.bet
}

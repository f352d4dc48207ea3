//! How the game looks.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use holdem_bots::{
    Action, ActionKind, Card, HandValue, PlayedAction, Position, PublicHand, SeatView, Settlement, Street, Suit, Table,
};

const BOLD: &str = "1";
const DIM: &str = "2";
const RED: &str = "31";

pub(super) struct Screen {
    out: Box<dyn Write>,
    is_coloured: bool,
    is_ascii: bool,
    pace: Duration,
}

impl Screen {
    /// Colour and pauses are for terminals only.
    pub(super) fn new(out: impl Write + IsTerminal + 'static, is_ascii: bool, pace: Duration) -> Self {
        let is_terminal = out.is_terminal();
        let is_coloured = is_terminal && !is_ascii && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
        Self { out: Box::new(out), is_coloured, is_ascii, pace: if is_terminal { pace } else { Duration::ZERO } }
    }

    pub(super) fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    pub(super) fn prompt(&mut self, choices: &str) -> io::Result<()> {
        write!(self.out, "{} > ", self.styled(DIM, choices))?;
        self.out.flush()
    }

    pub(super) fn pause(&self) {
        std::thread::sleep(self.pace);
    }

    pub(super) fn cards(&self, cards: &[Card]) -> String {
        let card = |card: &Card| match card.suit() {
            _ if self.is_ascii => card.to_string(),
            Suit::Clubs => format!("{}\u{2663}", card.rank()),
            Suit::Spades => format!("{}\u{2660}", card.rank()),
            Suit::Hearts => self.styled(RED, &format!("{}\u{2665}", card.rank())),
            Suit::Diamonds => self.styled(RED, &format!("{}\u{2666}", card.rank())),
        };
        cards.iter().map(card).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn new_hand(&mut self, number: u64, table: &Table, own: usize) -> io::Result<()> {
        let hand = table.public();
        self.say(&format!("\n{}", self.styled(BOLD, &format!("Hand {number}"))))?;
        for (seat, player) in hand.players().iter().enumerate() {
            let role = match (hand.position(seat), hand.seats()[seat].bet) {
                (position, blind @ 1..) => format!("{position}, posts {blind}"),
                (Position::Button, _) => "button".to_owned(),
                _ => String::new(),
            };
            let cards = if seat == own { self.hole(table, seat) } else { String::new() };
            self.say(format!("  {} {:>7}  {role:24}{cards}", name(hand, seat), player.stack).trim_end())?;
        }
        self.say("")
    }

    pub(super) fn action(&mut self, hand: &PublicHand, played: &PlayedAction) -> io::Result<()> {
        let line = format!("  {} {}", name(hand, played.seat), deed(played));
        self.say(&if played.kind == ActionKind::Fold { self.styled(DIM, &line) } else { line })
    }

    pub(super) fn street(&mut self, hand: &PublicHand, street: Street) -> io::Result<()> {
        let (title, board) = (format!("{:5}", street.to_string().to_uppercase()), &hand.board());
        let cards = self.cards(&board.cards()[..street.board_len()]);
        self.say(&format!("{}  {cards}   pot {}", self.styled(BOLD, &title), hand.pot()))
    }

    pub(super) fn turn(&mut self, view: &SeatView<'_>) -> io::Result<()> {
        let made = HandValue::on_board(view.hole(), view.board()).filter(|_| view.street() > Street::Preflop);
        let made = made.map_or(String::new(), |value| format!(" ({})", value.category()));
        let price = match view.to_call() {
            0 => String::new(),
            chips => format!(", {chips} to call ({:.0}% to break even)", 100.0 * view.pot_odds()),
        };
        let cards = self.cards(&view.hole().cards());
        self.say(&format!("You hold {cards}{made}. Stack {}, pot {}{price}.", view.stack(), view.pot()))
    }

    pub(super) fn showdown(&mut self, table: &Table) -> io::Result<()> {
        let hand = table.public();
        for seat in hand.showdown().iter() {
            self.say(&format!("  {} shows {}", name(hand, seat), self.hole(table, seat)))?;
        }
        Ok(())
    }

    pub(super) fn result(&mut self, hand: &PublicHand, settlement: &Settlement) -> io::Result<()> {
        for (seat, won) in settlement.won().iter().enumerate().filter(|(_, won)| **won > 0) {
            let value = hand.shown(seat).and_then(|cards| HandValue::on_board(cards.combo()?, hand.board()));
            let with = value.map_or(String::new(), |value| format!(" with {value}"));
            self.say(&self.styled(BOLD, &format!("  {} wins {won}{with}", name(hand, seat))))?;
        }
        Ok(())
    }

    pub(super) fn hole(&self, table: &Table, seat: usize) -> String {
        let combo = table.hole_cards(seat).and_then(holdem_bots::HoleCards::combo);
        combo.map_or(String::new(), |combo| self.cards(&combo.cards()))
    }

    fn styled(&self, code: &str, text: &str) -> String {
        if self.is_coloured { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// A seat's name, padded to the longest at the table.
pub(super) fn name(hand: &PublicHand, seat: usize) -> String {
    let width = hand.players().iter().map(|player| player.id.as_str().chars().count()).max().unwrap_or(0);
    format!("{:width$}", hand.players()[seat].id)
}

pub(super) fn deed(played: &PlayedAction) -> String {
    let deed = match played.kind {
        ActionKind::Fold => "folds".to_owned(),
        ActionKind::Check => "checks".to_owned(),
        ActionKind::Call => format!("calls {}", played.added),
        ActionKind::Bet => format!("bets {}", played.total),
        ActionKind::Raise => format!("raises to {}", played.total),
    };
    if played.all_in { format!("{deed}, all-in") } else { deed }
}

/// The moves that are open, as the prompt lists them.
pub(super) fn choices(view: &SeatView<'_>) -> String {
    let legal = view.legal();
    let stay = match legal.check_or_call() {
        Action::Check => "[c]heck".to_owned(),
        _ => format!("[f]old  [c]all {}", legal.to_call),
    };
    let verb = if view.hand().current_bet() == 0 { "[b]et" } else { "[r]aise to" };
    let raise = match legal.raise {
        Some(bounds) if bounds.min < bounds.max => format!("  {verb} {}-{}  [a]ll-in", bounds.min, bounds.max),
        Some(bounds) => format!("  [a]ll-in {}", bounds.max),
        None => String::new(),
    };
    format!("{stay}{raise}  hint  ?")
}

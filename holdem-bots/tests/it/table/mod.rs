//! The table's rules: cases worked by hand, and seeded hands held against plain second implementations.

mod betting;
mod forced_bets;
mod host;
mod pots;
mod properties;
mod views;

use holdem_bots::{Action, Chips, Deck, HandSetup, HouseRules, Player, PublicHand, Stakes, Table, parse_cards};

pub(crate) fn setup(stakes: Stakes, stacks: &[Chips]) -> HandSetup {
    HandSetup::new(stakes, stacks.iter().enumerate().map(|(seat, &stack)| Player::new(format!("n{seat}"), stack)))
}

/// A hand with blinds of 50 and 100.
pub(crate) fn blinds(stacks: &[Chips]) -> HandSetup {
    setup(Stakes::blinds(50, 100), stacks)
}

pub(crate) fn rules(change: impl FnOnce(&mut HouseRules)) -> HouseRules {
    let mut rules = HouseRules::default();
    change(&mut rules);
    rules
}

/// Plays a script such as `2r300 0f 1c 1x`: a seat, then fold, check (`x`), call or raise to.
pub(crate) fn play(table: &mut Table, script: &str) {
    for word in script.split_whitespace() {
        let action = match &word[1..2] {
            "f" => Action::Fold,
            "x" => Action::Check,
            "c" => Action::Call,
            _ => Action::RaiseTo(word[2..].parse().unwrap()),
        };
        table.act(word[..1].parse().unwrap(), action).unwrap_or_else(|error| panic!("{word}: {error}"));
    }
}

/// The table after `script`, where the cards do not matter.
pub(crate) fn after(setup: HandSetup, script: &str) -> Table {
    let mut table = Table::new(setup, Deck::from_seed(1)).unwrap();
    play(&mut table, script);
    table
}

/// The table after `script`, dealt each seat's cards and then the board.
pub(crate) fn dealt(setup: HandSetup, cards: &str, script: &str) -> Table {
    let mut table = Table::new(setup, Deck::from_cards(&parse_cards(cards).unwrap()).unwrap()).unwrap();
    play(&mut table, script);
    table
}

fn stacks(table: &Table) -> Vec<Chips> {
    table.settle().unwrap().finishing_stacks().to_vec()
}

/// The least and the most that the player to act may raise to.
fn bounds(hand: &PublicHand) -> Option<(Chips, Chips)> {
    hand.legal_actions().unwrap().raise.map(|bounds| (bounds.min, bounds.max))
}

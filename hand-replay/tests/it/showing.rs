//! A hand told step by step.

use hand_replay::{Walkthrough, parse_phh};

use crate::support::{DEAL, evening, phh};

#[test]
fn a_hand_is_told_from_its_blinds_to_its_side_pots() {
    let hand = &evening()[1];
    let story = Walkthrough::new(hand);
    let told: Vec<_> = story.frames().iter().map(|frame| format!("{} | {}", frame.text, frame.pot)).collect();
    assert_eq!(told[0], "Zoë posts the small blind of 0.50\nCy posts the big blind of 1.00 | 1.5");
    assert_eq!(
        told[4..9],
        [
            "Ann raises to 3.00 | 4.5",
            "Zoë raises to 20.00, all-in | 24",
            "Cy raises to 123.50, all-in | 146.5",
            "Ann calls 96.50, all-in | 219",
            "Cy takes back 24.00 uncalled | 219",
        ]
    );
    let last = story.frames().last().unwrap();
    assert!(last.text.starts_with("Zoë wins the main pot of 60.00: pair, aces"), "{}", last.text);
    assert!(last.text.contains("\nCy wins side pot 1 of 159.00: pair, kings"), "{}", last.text);
    assert_eq!(last.stacks, [60, 183, 0].map(|stack| Some(stack.into())));
    assert_eq!(story.error(), None);
}

#[test]
fn an_illegal_hand_is_told_up_to_its_fault() {
    let hand = parse_phh(&phh(&format!("{DEAL}, p3 cc # a limp, p2 f"), "")).unwrap();
    let story = Walkthrough::new(&hand);
    assert_eq!(story.frames().last().unwrap().text, "p3 calls 2 (a limp)");
    assert_eq!(story.error().unwrap().action_index(), Some(4));
}

#[test]
fn a_name_with_a_semicolon_stays_on_its_line() {
    let hand = parse_phh(&phh(&format!("{DEAL}, p3 f, p1 f"), "players = ['a', 'b; c', 'd']")).unwrap();
    let page = Walkthrough::new(&hand).to_string();
    assert!(page.contains("b; c posts the big blind") && page.contains("b; c wins"), "{page}");
}

use std::collections::BTreeMap;

use gomoku_engine::{Colour, Game, GameError, Outcome, Point, Rules, Setup, SetupError, Violation, WinReason};

use crate::naive::{Naive, random_game};
use crate::{played, point, points, position};

fn assert_agrees(game: &Game, naive: &Naive) {
    let colour = |side: usize| Colour::BOTH[side];
    assert!(naive.spots().all(|spot| game.stone(point(spot)) == naive.stone(spot).map(colour)), "{game:?}");
    assert_eq!([game.captures().black, game.captures().white], naive.pairs);
    assert_eq!(game.to_move(), colour(naive.to_move));
    let win = game.outcome().and_then(|outcome| match outcome {
        Outcome::Win(winner, reason) => Some((winner, reason.name())),
        Outcome::Draw => None,
    });
    assert_eq!(win, naive.winner().map(|(side, reason)| (colour(side), reason)), "{game:?}");
    assert_eq!(game.outcome().is_some(), naive.is_over());
    if !naive.is_over() {
        assert!(game.legal_points().eq(naive.legal().into_iter().map(point)), "{game:?}");
        assert!(
            game.forbidden_points().eq(naive.spots().filter(|&at| naive.is_forbidden(naive.to_move, at)).map(point))
        );
        assert_eq!(game.answers(), naive.answers().into_iter().map(point).collect::<Vec<_>>(), "{game:?}");
    }
}

#[test]
fn games_of_every_size_agree_with_a_naive_referee() {
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    for seed in 0..360 {
        let size = 5 + (seed % 18) as u8;
        let (history, mut game) = (random_game(size, seed), Game::with_size(Rules::Ninuki, size).unwrap());
        for (spot, naive) in &history {
            game.play(point(*spot)).unwrap();
            assert_agrees(&game, naive);
            *seen.entry("pending").or_default() += u32::from(!game.answers().is_empty());
            *seen.entry("forbidden").or_default() += u32::from(game.forbidden_points().next().is_some());
        }
        *seen.entry(history.last().unwrap().1.winner().map_or("draw", |(_, reason)| reason)).or_default() += 1;
        for (_, naive) in history.iter().rev().skip(1).take(6) {
            game.undo();
            assert_agrees(&game, naive);
        }
    }
    for kind in ["pending", "forbidden", "captures", "five", "five-unbroken", "draw"] {
        assert!(seen.get(kind).is_some_and(|&count| count >= 3), "too few of {kind} in {seen:?}");
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn the_reference_positions_agree() {
    let path = std::env::var("REFERENCE_DATA").unwrap() + "/gomoku/ninuki-rules.jsonl";
    let text = std::fs::read_to_string(path).unwrap();
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let game = played(case["moves"].as_str().unwrap());
        let (result, reason) = match game.outcome() {
            None => ("ongoing".to_owned(), None),
            Some(Outcome::Win(colour, reason)) => (colour.to_string(), Some(reason.name())),
            Some(Outcome::Draw) => ("draw".to_owned(), Some("no-move")),
        };
        let sorted = |key: &str| {
            let mut list: Vec<Point> = serde_json::from_value(case[key].clone()).unwrap();
            list.sort();
            list
        };
        let to_move = game.outcome().is_none().then(|| game.to_move());
        let found = serde_json::json!([to_move, game.captures(), result, reason, !game.answers().is_empty()]);
        let expected = ["to_move", "captures", "result", "reason", "pending_five"].map(|key| case[key].clone());
        assert_eq!(found, serde_json::json!(expected), "{}", case["id"]);
        assert_eq!(game.answers(), sorted("answers"), "{}", case["id"]);
        assert_eq!(game.forbidden_points().collect::<Vec<_>>(), sorted("forbidden"), "{}", case["id"]);
    }
    assert_eq!(text.lines().count(), 300);
}

#[test]
fn one_stone_captures_in_several_directions_and_a_bracket_is_safe_to_enter() {
    let mut game = position("6,9 9,6 12,12", "7,9 8,9 9,7 9,8 10,10 11,11", [2, 0]);
    game.play(Point::new(9, 9)).unwrap();
    assert_eq!(game.last_captured().len(), 6);
    assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Black, WinReason::Captures)));

    let game = played("5,5 6,5 8,5 7,5");
    assert_eq!((game.captures().black, game.stone(Point::new(7, 5))), (0, Some(Colour::White)));
}

#[test]
fn a_double_three_is_forbidden_unless_it_captures() {
    let crossing = Point::new(9, 9);
    assert_eq!(position("7,9 8,9 9,7 9,8", "", [0, 0]).violation(crossing), Some(Violation::DoubleThree));
    assert_eq!(position("7,9 8,9 9,7 9,8 12,12", "10,10 11,11", [0, 0]).violation(crossing), None);
}

#[test]
fn a_breakable_five_wins_only_if_it_is_left_standing() {
    let mut game = position("5,5 6,5 7,5 8,5 6,6", "6,4", [0, 0]);
    game.play(Point::new(9, 5)).unwrap();
    assert_eq!((game.outcome(), game.answers()), (None, &points("6,7")[..]));
    assert!(game.five_points().eq(points("5,5 6,5 7,5 8,5 9,5")));
    game.play(Point::new(0, 0)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Colour::Black, WinReason::FiveUnbroken)));
    game.undo();
    game.play(Point::new(6, 7)).unwrap();
    assert_eq!((game.outcome(), game.five_points().count()), (None, 0));
}

#[test]
fn a_refused_list_of_moves_names_the_move_and_changes_nothing() {
    let mut game = played("9,9");
    for (moves, message) in [
        ("1,1 9,9", "move 3 (black at 9,9) is illegal: the point is occupied"),
        ("19,0", "move 2 (white at 19,0) is illegal: the point is off the board"),
        ("1,1 I5", "move 3: `I5` is not a point: this board runs from A1 to T19, with no column I"),
        ("1,1 2,", "move 3: `2,` is not a point: write x,y, counted from 0 at the top left"),
    ] {
        let error: GameError = game.play_moves(moves).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert_eq!(game, played("9,9"));
    }
}

#[test]
fn impossible_set_ups_are_refused() {
    let refusal = |size, black| {
        Game::with_setup(Rules::Ninuki, size, Setup::new(points(black), points("0,1"), Colour::Black)).unwrap_err()
    };
    assert_eq!(refusal(4, ""), SetupError::Size(4));
    assert_eq!(refusal(23, ""), SetupError::Size(23));
    assert_eq!(refusal(5, "5,0"), SetupError::OffBoard(Point::new(5, 0)));
    assert_eq!(refusal(5, "0,1"), SetupError::Repeated(Point::new(0, 1)));
    assert_eq!(refusal(5, "0,0 1,0 2,0 3,0 4,0"), SetupError::WonByFive(Colour::Black));
}

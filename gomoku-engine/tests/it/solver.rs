use std::time::Duration;

use gomoku_engine::{Colour, Engine, Game, Limits, Point, Rules, Solution, Verdict};

use crate::proofs::PlayOut;
use crate::{engine, played_under, position_under, random_positions_under, reference_lines};

fn solve(game: &Game) -> Solution {
    engine().solve(game, &Limits::default().nodes(50_000)).unwrap()
}

/// Checks the line, then plays the claim out against every legal defence.
fn assert_holds(game: &Game, solution: &Solution, engine: &mut Engine) {
    let mut ahead = game.clone();
    assert!(solution.line.iter().all(|&point| ahead.play(point).is_ok()), "{solution:?} in {game:?}");
    let winner = if solution.verdict == Verdict::Win { game.to_move() } else { !game.to_move() };
    assert!(ahead.outcome().is_none_or(|outcome| outcome.winner() == Some(winner)), "{solution:?} in {game:?}");

    let mut game = game.clone();
    if solution.verdict == Verdict::Win {
        game.play(solution.line[0]).unwrap();
    }
    let suggest = |game: &Game| {
        let solution = engine.solve(game, &Limits::default()).unwrap();
        assert_eq!(solution.verdict, Verdict::Win, "{game:?}");
        solution.line[0]
    };
    assert!(PlayOut::new(winner, suggest).wins(&mut game), "{solution:?} in {game:?}");
}

#[test]
fn every_verdict_holds_against_every_defence() {
    let mut engine = engine();
    for &rules in Rules::ALL {
        let (mut by_threes, mut losses) = (0, 0);
        for game in (100..116).flat_map(|seed| random_positions_under(rules, 7 + seed as u8 % 2, seed)) {
            let solution = engine.solve(&game, &Limits::default().nodes(2_000)).unwrap();
            assert!(solution.nodes <= 2_000);
            if solution.moves_to_end.is_some_and(|moves| (3..=9).contains(&moves)) {
                assert_holds(&game, &solution, &mut engine);
                let by_fours = engine.choose(&game, &Limits::default().depth(1)).unwrap().depth == 0;
                by_threes += u32::from(solution.verdict == Verdict::Win && !by_fours);
                losses += u32::from(solution.verdict == Verdict::Loss);
            }
        }
        assert!(by_threes >= 4 && losses >= 4, "{rules}: {by_threes}, {losses}");
    }
}

#[test]
fn a_double_three_wins_where_it_is_allowed_and_a_capture_delays_it() {
    let wins_at_the_crossing_in = |rules| {
        let solution = solve(&position_under(rules, "5,7 6,7 7,5 7,6", "", Colour::Black));
        solution.moves_to_end.filter(|_| solution.verdict == Verdict::Win && solution.line[0] == Point::new(7, 7))
    };
    let rule_sets = [Rules::Freestyle, Rules::Standard, Rules::Pente, Rules::Ninuki, Rules::Renju];
    assert_eq!(rule_sets.map(wins_at_the_crossing_in), [Some(5), Some(5), Some(7), None, None]);
}

#[test]
fn white_wins_at_renju_by_a_four_that_black_may_not_block() {
    let position = |rules| position_under(rules, "5,7 6,7 7,5 7,6 2,2", "3,3 4,4 5,5", Colour::White);
    let solution = solve(&position(Rules::Renju));
    assert_eq!((solution.verdict, solution.moves_to_end), (Verdict::Win, Some(3)));
    assert_ne!(solve(&position(Rules::Freestyle)).verdict, Verdict::Win);
}

#[test]
fn a_limit_or_a_quiet_position_gives_unknown() {
    let won = played_under(Rules::Freestyle, "h8 a1 i8 a15 j9 o1 j10 o15");
    let out_of_time = engine().solve(&won, &Limits::default().time(Duration::ZERO)).unwrap();
    for solution in [out_of_time, solve(&Game::default()), solve(&played_under(Rules::Renju, "h8 h9"))] {
        assert_eq!((solution.verdict, solution.line, solution.moves_to_end), (Verdict::Unknown, vec![], None));
    }
}

#[test]
fn a_search_that_was_cut_short_does_not_spoil_the_next() {
    let (game, mut engine) = (played_under(Rules::Renju, "h8 a1 i8 a15 i9 o1 g10 o15"), engine());
    let needed = solve(&game).nodes;
    for nodes in 0..needed.min(300) {
        engine.solve(&game, &Limits::default().nodes(nodes)).unwrap();
    }
    assert_eq!(engine.solve(&game, &Limits::default()).unwrap().verdict, Verdict::Win);
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn the_reference_wins_are_proved_and_hold() {
    let (lines, mut engine) = (reference_lines("forced-wins.jsonl"), Engine::default());
    for line in &lines {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let game = played_under(Rules::Freestyle, case["moves"].as_str().unwrap());
        engine.clear();
        let solution = engine.solve(&game, &Limits::default().nodes(200_000)).unwrap();
        assert_eq!(solution.verdict, Verdict::Win, "{}", case["id"]);
        assert_holds(&game, &solution, &mut engine);
    }
    assert_eq!(lines.len(), 60);
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn no_reference_opening_is_called_decided() {
    let (lines, mut engine) = (reference_lines("openings-freestyle15.txt"), Engine::default());
    for moves in &lines {
        let solution = engine.solve(&played_under(Rules::Freestyle, moves), &Limits::default()).unwrap();
        assert_eq!(solution.verdict, Verdict::Unknown, "{moves}");
    }
    assert_eq!(lines.len(), 50);
}

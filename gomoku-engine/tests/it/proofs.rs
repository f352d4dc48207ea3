//! A proven result is played out against every legal defence.

use gomoku_engine::{Colour, Engine, Game, Limits, Stage};

use crate::{engine, random_positions};

/// The engine only suggests the winner's moves: the referee alone says who has won.
fn wins_against_everything(game: &mut Game, winner: Colour, engine: &mut Engine) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(winner);
    }
    let moves: Vec<_> = if game.to_move() == winner {
        engine.choose(game, &Limits::default().nodes(200_000)).unwrap().action.point().into_iter().collect()
    } else {
        game.legal_points().collect()
    };
    moves.into_iter().all(|point| {
        game.play(point).unwrap();
        let wins = wins_against_everything(game, winner, engine);
        game.undo();
        wins
    })
}

#[test]
fn proven_results_hold_against_every_defence() {
    let (mut by_fours, mut by_search, mut losses) = (0, 0, 0);
    let mut engine = engine();
    for mut game in (0..60).flat_map(|seed| random_positions(7 + seed as u8 % 2, seed)) {
        let choice = engine.choose(&game, &Limits::default().nodes(3_000)).unwrap();
        if !choice.proven || !(2..=7).contains(&choice.moves_to_end().unwrap()) {
            continue;
        }
        let winner = if choice.score > 0 { game.to_move() } else { !game.to_move() };
        if choice.score > 0 {
            game.play(choice.action).unwrap();
            *if choice.stage == Stage::Vcf { &mut by_fours } else { &mut by_search } += 1;
        } else {
            losses += 1;
        }
        assert!(wins_against_everything(&mut game, winner, &mut engine), "{choice:?} in {game:?}");
    }
    assert!(by_fours >= 30 && by_search >= 30 && losses >= 30, "{by_fours}, {by_search}, {losses}");
}

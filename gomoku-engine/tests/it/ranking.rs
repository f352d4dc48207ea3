//! The best few moves.

use std::collections::BTreeSet;

use gomoku_engine::{Choice, Engine, Game, Limits, Rules, Settings, Stage};

use crate::{engine, played_under, position, random_positions_under, small_options};

#[track_caller]
fn assert_sound(choice: &Choice, game: &Game) {
    let variations = &choice.variations;
    assert_eq!((variations[0].score, &variations[0].pv), (choice.score, &choice.pv));
    assert!(variations.is_sorted_by_key(|variation| -variation.score), "{choice:?}");
    assert_eq!(variations.iter().map(|variation| variation.pv[0]).collect::<BTreeSet<_>>().len(), variations.len());
    for variation in variations {
        let mut ahead = game.clone();
        assert!(variation.pv.iter().all(|&point| ahead.play(point).is_ok()), "{choice:?} in {game:?}");
    }
}

#[test]
fn each_depth_reports_as_many_moves_as_were_asked_for() {
    // The book knows this position, and has only one move for it.
    let (game, mut depths) = (played_under(Rules::Renju, "h8 i9 j10"), Vec::new());
    let choice = engine().choose_with_progress(&game, &Limits::default().depth(6).best_moves(5), |so_far| {
        assert_sound(so_far, &game);
        depths.push((so_far.depth, so_far.variations.len()));
    });
    assert_eq!(depths, (1..=6).map(|depth| (depth, 5)).collect::<Vec<_>>());
    assert_eq!(choice.unwrap().variations.len(), 5);
}

#[test]
fn without_pruning_the_scores_are_those_of_searching_each_move() {
    let off = "null_move late_move_reduction late_move_pruning futility reverse_futility razoring widths table \
               vcf vcf_quiescence three_quiescence book";
    let lines: Vec<_> = off.split_whitespace().map(|switch| format!("techniques.{switch} = false")).collect();
    let mut engine = Engine::new(small_options().settings(Settings::from_toml(&lines.join("\n")).unwrap()));
    let mut game = Game::with_size(Rules::Freestyle, 7).unwrap();
    game.play_moves("2,2 4,4 4,2 2,4").unwrap();
    let ranked = engine.choose(&game, &Limits::default().depth(3).best_moves(6)).unwrap().variations;
    let score_of = |point| {
        let mut next = game.clone();
        next.play(point).unwrap();
        -engine.choose(&next, &Limits::default().depth(2)).unwrap().score
    };
    let mut expected: Vec<i32> = game.legal_points().map(score_of).collect();
    expected.sort_by_key(|score| -score);
    assert_eq!(ranked.iter().map(|variation| variation.score).collect::<Vec<_>>(), expected[..6]);
}

#[test]
fn a_proven_win_is_ranked_first_and_a_forced_move_alone() {
    let limits = Limits::default().depth(4).best_moves(3);
    let won = engine().choose(&position("5,5 6,5 7,5 8,6 8,7", "4,5", [0, 0]), &limits).unwrap();
    assert_eq!((won.stage, won.proven, won.variations.len()), (Stage::Vcf, true, 3));
    let forced = engine().choose(&position("4,5", "5,5 6,5 7,5 8,5", [0, 0]), &limits).unwrap();
    assert_eq!((forced.stage, forced.variations.len()), (Stage::Block, 1));
}

#[test]
fn a_ranking_is_sound_wherever_it_is_cut_off() {
    let mut engine = engine();
    for (&rules, size) in Rules::ALL.iter().flat_map(|rules| [(rules, 5), (rules, 9)]) {
        for (nodes, game) in (0..).step_by(70).zip(random_positions_under(rules, size, 7)) {
            assert_sound(&engine.choose(&game, &Limits::default().nodes(nodes).best_moves(4)).unwrap(), &game);
        }
    }
}

//! Positions in which engines are known to go wrong.

use gomoku_engine::{Choice, Colour, Game, Limits, Outcome, Point, Rules, Setup, Stage, Verdict, WinReason};

use crate::{engine, points, position_under, random_positions_under};

fn choose(game: &Game) -> Choice {
    let choice = engine().choose(game, &Limits::default().nodes(5_000)).unwrap();
    assert_eq!(game.violation(choice.action), None, "{choice:?} in {game:?}");
    choice
}

/// A board from its rows, with black to move.
fn drawn(rules: Rules, rows: &[&str]) -> Game {
    let stones = |symbol| {
        let row = move |(y, row): (u8, &&str)| {
            (0..)
                .zip(row.chars())
                .filter(|&(_, found)| found == symbol)
                .map(|(x, _)| Point::new(x, y))
                .collect::<Vec<_>>()
        };
        (0..).zip(rows).flat_map(row)
    };
    Game::with_setup(rules, rows.len() as u8, Setup::new(stones('X'), stones('O'), Colour::Black)).unwrap()
}

#[test]
fn the_only_block_of_a_four_is_forbidden() {
    let white = "3,3 4,4 5,5 6,6";
    for (rules, black) in [
        (Rules::Ninuki, "2,2 5,7 6,7 7,8 7,9"),
        (Rules::Renju, "2,2 5,7 6,7 7,8 7,9"),
        (Rules::Renju, "2,2 4,7 6,7 8,7 10,7"),
        (Rules::Renju, "2,2 4,7 5,7 6,7 8,7 9,7"),
    ] {
        let game = position_under(rules, black, white, Colour::Black);
        let choice = choose(&game);
        assert_eq!((choice.stage, choice.proven, choice.score), (Stage::Block, true, 2 - Choice::WIN), "{black}");
        assert!(choice.pv[0].x().abs_diff(7) <= 1 && choice.pv[0].y().abs_diff(7) <= 1, "{choice:?} is far away");
        assert_eq!(engine().solve(&game, &Limits::default()).unwrap().verdict, Verdict::Loss);
    }
}

#[test]
fn the_last_point_is_played_and_a_full_board_is_a_draw() {
    for &rules in Rules::ALL {
        let mut game = drawn(rules, &["XXOOX", "OOXXO", "XXOOO", "OOXXX", "XXOX."]);
        assert_eq!(engine().solve(&game, &Limits::default()).unwrap().verdict, Verdict::Unknown);
        game.play(choose(&game).action).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Draw), "{rules}");
        assert_eq!(engine().choose(&game, &Limits::default()).unwrap_err().outcome, Outcome::Draw);
        assert!(engine().solve(&game, &Limits::default()).is_err());
    }
}

#[test]
fn a_four_wins_nothing_if_black_is_left_with_no_legal_point() {
    let mut game = drawn(Rules::Renju, &["XX.XXX", "OX.XOO", "XOOOXX", "OXOXOO", "XOOXXO", ".XXOOX"]);
    game.play_moves("0,5").unwrap();
    assert_ne!(engine().solve(&game, &Limits::default()).unwrap().verdict, Verdict::Win);
    assert!(!choose(&game).proven);
    game.play_moves("2,1").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

#[test]
fn the_engine_fills_small_boards_to_the_end() {
    for (&rules, size) in Rules::ALL.iter().flat_map(|rules| [(rules, 5), (rules, 6)]) {
        let (mut game, mut engine) = (Game::with_size(rules, size).unwrap(), engine());
        while let Ok(choice) = engine.choose(&game, &Limits::default().nodes(1_000)) {
            game.play(choice.action).unwrap();
        }
        assert!(rules.has_captures() || game.actions().len() == usize::from(size).pow(2), "{game:?}");
    }
}

#[test]
fn six_in_a_row_is_a_win_only_where_the_rules_say() {
    let row = "4,7 5,7 6,7 8,7 9,7";
    for (rules, colour, wins) in [
        (Rules::Standard, Colour::Black, false),
        (Rules::Standard, Colour::White, false),
        (Rules::Renju, Colour::White, true),
        (Rules::Freestyle, Colour::Black, true),
    ] {
        let (black, white) = if colour == Colour::Black { (row, "") } else { ("", row) };
        let mut game = position_under(rules, black, white, colour);
        assert_eq!(choose(&game).stage == Stage::Win, wins);
        assert_eq!(choose(&position_under(rules, black, white, !colour)).stage == Stage::Block, wins);
        game.play(Point::new(7, 7)).unwrap();
        assert_eq!(game.outcome(), wins.then_some(Outcome::Win(colour, WinReason::Five)));
    }
}

#[test]
fn a_four_along_any_edge_is_completed_or_blocked() {
    for (&rules, size) in Rules::ALL.iter().flat_map(|rules| [5, 15, 22].map(|size| (rules, size))) {
        for symmetry in 0..8 {
            let flip = |at: u8, bit: u8| if symmetry & bit == 0 { at } else { size - 1 - at };
            let place = |n| {
                if symmetry & 4 == 0 { Point::new(flip(n, 1), flip(0, 2)) } else { Point::new(flip(0, 1), flip(n, 2)) }
            };
            for (to_move, stage) in [(Colour::Black, Stage::Win), (Colour::White, Stage::Block)] {
                let game = Game::with_setup(rules, size, Setup::new((0..4).map(place), [], to_move)).unwrap();
                let choice = engine().choose(&game, &Limits::default().nodes(50)).unwrap();
                assert_eq!((choice.stage, choice.action), (stage, place(4).into()), "{game:?}");
            }
        }
    }
}

#[test]
fn a_set_up_may_leave_a_five_open_to_the_side_not_on_move() {
    for &rules in Rules::ALL {
        let closed = choose(&position_under(rules, "4,5", "5,5 6,5 7,5 8,5", Colour::Black));
        assert_eq!((closed.stage, closed.pv[0]), (Stage::Block, Point::new(9, 5)));
        let open = choose(&position_under(rules, "", "5,5 6,5 7,5 8,5", Colour::Black));
        assert!(open.proven && open.score < 0 && points("4,5 9,5").contains(&open.pv[0]), "{open:?}");
        let made = position_under(rules, "", "5,5 6,5 7,5 8,5 9,5", Colour::Black);
        assert_eq!(made.outcome(), Some(Outcome::Win(Colour::White, WinReason::Five)));
    }
}

#[test]
fn every_rule_set_and_size_gets_a_legal_move_and_a_legal_line() {
    let mut engine = engine();
    for (&rules, size) in Rules::ALL.iter().flat_map(|rules| (5..=22).map(move |size| (rules, size))) {
        for (number, game) in random_positions_under(rules, size, size.into()).into_iter().enumerate() {
            let nodes = [0, 1, 30, 400, 2_000][number % 5];
            let choice = engine.choose(&game, &Limits::default().nodes(nodes)).unwrap();
            assert!(choice.nodes <= nodes);
            assert_eq!(choice.action.point(), choice.pv.first().copied());
            let mut ahead = game.clone();
            assert!(choice.pv.iter().all(|&point| ahead.play(point).is_ok()), "{choice:?} in {game:?}");
        }
    }
}

use gomoku_engine::{Choice, Game, Limits, Point, Rules, Stage};

use crate::{engine, played, points, position};

#[track_caller]
fn expect(game: &Game, stage: Stage, acceptable: &str) -> Choice {
    let choice = engine().choose(game, &Limits::default().nodes(30_000)).unwrap();
    assert_eq!(choice.stage, stage, "{choice:?}");
    assert!(points(acceptable).contains(&choice.action.point().unwrap()), "{choice:?}");
    choice
}

#[test]
fn the_book_opens_in_the_centre_and_follows_a_mirror_image() {
    expect(&Game::default(), Stage::Book, "9,9");
    expect(&Game::with_size(Rules::Ninuki, 6).unwrap(), Stage::Book, "3,3");
    let reply = |moves| {
        let choice = engine().choose(&played(moves), &Limits::default()).unwrap();
        assert_eq!((choice.stage, choice.proven), (Stage::Book, false));
        choice.action.point().unwrap()
    };
    let answer = reply("9,9 10,9 11,10");
    assert_eq!(reply("9,9 9,8 10,7"), Point::new(answer.y(), 18 - answer.x()));
}

#[test]
fn a_five_is_broken_even_when_a_five_could_be_made() {
    let game = position("6,4 1,12 2,12 3,12 4,12", "5,5 6,5 7,5 8,5 9,5 6,6", [0, 0]);
    expect(&game, Stage::BreakFive, "6,7");
}

#[test]
fn the_fifth_pair_answers_a_five_from_anywhere() {
    let choice = expect(&position("0,0", "5,5 6,5 7,5 8,5 9,5 1,0 2,0", [4, 0]), Stage::BreakFive, "3,0");
    assert_eq!((choice.proven, choice.moves_to_end()), (true, Some(1)));
}

#[test]
fn a_win_comes_before_a_block() {
    let white_four = "1,12 2,12 3,12 4,12";
    assert!(expect(&position("5,5 6,5 7,5 8,5", white_four, [0, 0]), Stage::Win, "4,5 9,5").proven);
    expect(&position("0,0", &format!("1,0 2,0 {white_four}"), [4, 0]), Stage::Win, "3,0");
}

#[test]
fn a_five_that_can_be_broken_is_not_called_a_win() {
    let choice = engine().choose(&position("5,5 6,5 7,5 8,5 6,6", "6,4", [0, 0]), &Limits::default().depth(2)).unwrap();
    assert_ne!(choice.stage, Stage::Win);
}

#[test]
fn a_block_is_a_stone_a_capture_or_a_threat_to_capture() {
    expect(&position("4,5", "5,5 6,5 7,5 8,5", [0, 0]), Stage::Block, "9,5");
    expect(&position("1,0 2,0", "0,0", [0, 4]), Stage::Block, "3,0");
    // Saving the pair at 11,9 would be a double three, so the stone that attacks it has to go.
    expect(&position("9,9 10,9 8,11 11,7 11,8 12,10 13,11", "8,9 8,10", [0, 4]), Stage::Block, "8,8");
    // An open four has no block, but an attack on any of its three pairs makes the five breakable.
    expect(&position("", "5,5 6,5 7,5 8,5 6,6", [0, 0]), Stage::Block, "6,4 6,7 4,4 7,7 8,4 5,7");
}

#[test]
fn a_forbidden_block_is_not_played() {
    let game = position("4,5 9,6 9,7 10,6 11,7", "5,5 6,5 7,5 8,5", [0, 0]);
    let choice = engine().choose(&game, &Limits::default()).unwrap();
    assert_eq!(game.violation(choice.action.point().unwrap()), None);
    assert_eq!((choice.stage, choice.proven, choice.score), (Stage::Block, true, 2 - Choice::WIN));
}

#[test]
fn continuous_fours_win_unless_something_gets_in_the_way() {
    let black = "5,5 6,5 7,5 8,6 8,7";
    assert!(expect(&position(black, "4,5", [0, 0]), Stage::Vcf, "8,5").proven);

    for (obstacle, more_black, white) in
        [("a counter-four", "", "4,5 9,2 9,3 9,4"), ("a capture", "", "4,5 6,4"), ("a double three", "9,4 10,3", "4,5")]
    {
        let game = position(&format!("{black} {more_black}"), white, [0, 0]);
        assert_eq!(engine().choose(&game, &Limits::default().depth(1)).unwrap().stage, Stage::Search, "{obstacle}");
    }
}

#[test]
fn a_lost_position_gets_the_longest_defence() {
    // Two open threes cannot both be stopped, but black's one four puts off the end by two moves.
    let game = position("0,0 1,0 2,0", "5,5 6,5 7,5 12,12 12,13 12,14", [0, 0]);
    let choice = engine().choose(&game, &Limits::default()).unwrap();
    assert!(points("3,0 4,0").contains(&choice.action.point().unwrap()), "{choice:?}");
    assert_eq!((choice.score, choice.proven), (6 - Choice::WIN, true));
}

#[test]
fn a_finished_game_has_no_move() {
    let game = played("0,0 0,9 1,0 1,9 2,0 2,9 3,0 3,9 4,0");
    let error = engine().choose(&game, &Limits::default()).unwrap_err();
    assert_eq!(error.to_string(), "the game is over: black wins by five in a row");
}

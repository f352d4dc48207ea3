//! G48's play.

use holdem_bots::{Action, Board, Card, Combo, HandValue, Rng};

use super::support::{assert_near, bot_with, decide, hand, mix, play, setup, view, watch};

#[test]
fn its_reasons_hold_the_numbers_of_the_formula() {
    let answer = bot_with(&[("nutredraw_weight", 0.5)]).decide(&view(&hand(2, "r300 c Qh7h2c r300"), "Ah5h")).answer;
    let [hs, ppot, npot, nutpot] = ["hs", "ppot", "npot", "nutpot"].map(|name| answer.number(name).unwrap());
    let value = hs * (1.0 - 0.10 * npot) + 0.5 * nutpot * (1.0 - hs) - 0.15 * (1.0 - hs) * (1.0 - ppot);
    assert_near(answer.number("score").unwrap(), value + 0.75 * ppot * (1.0 - hs), 1e-12);
    assert_near(answer.number("required").unwrap(), 0.25, 1e-12);
    assert_near(answer.number("call_threshold").unwrap(), 0.32, 1e-12);
}

#[test]
fn the_thresholds_to_bet_and_raise_are_as_worked_by_hand() {
    for (seats, script, name, expected) in [
        (2, "r300 c Kc7d2h", "bet_threshold", 0.52),
        (4, "r300 c c c Kc7d2h", "bet_threshold", 0.52 - 2.0 * 0.03),
        (2, "r300 c Kc7d2h x x 9s x x 3s", "bet_threshold", 0.52 + 0.2 * 0.48),
        (2, "r300 c Kc7d2h r300", "raise_threshold", 0.9),
        (2, "r300 c Kc7d2h r300 r900", "raise_threshold", 0.9 + 0.35 * 0.1),
    ] {
        assert_near(decide(&hand(seats, script), "KhTd").answer.number(name).unwrap(), expected, 1e-12);
    }
}

#[test]
fn a_plain_size_is_a_share_of_the_pot_after_calling() {
    let mut bot = bot_with(&[("sizing_strength", 0.0), ("slowplay_freq", 0.0)]);
    let mut action = |script| bot.decide(&view(&hand(2, script), "KhKd")).action;
    assert_eq!(action("r500 c Kc7d2h"), Action::RaiseTo(330));
    assert_eq!(action("r500 c Kc7d2h r200"), Action::RaiseTo(200 + 462));
}

#[test]
fn it_never_folds_the_nuts() {
    let mut rng = Rng::new(6);
    for round in 0..90 {
        let mut deck = Card::ALL;
        let cards = &*rng.partial_shuffle(&mut deck, 3 + round % 3);
        let board = Board::new(cards).unwrap();
        let nuts = Combo::all().max_by_key(|&hole| HandValue::on_board(hole, board)).unwrap();
        let later: Vec<_> = cards[3..].iter().map(|card| format!("x x {card}")).collect();
        let bet = [100, 1_500, 9_700][rng.below(3) as usize];
        let hand = hand(2, &format!("r300 c {} {} r{bet}", board.truncated(3), later.join(" ")));
        assert!(mix(&hand, &nuts.to_string()).iter().all(|entry| entry.0 != Action::Fold), "{nuts} on {board}");
    }
    let board_plays = hand(2, "c x AhKhQh x x Jh x x Th r9900");
    assert_eq!(decide(&board_plays, "3c2d").action, Action::Call);
}

#[test]
fn it_plays_plain_spots_plainly() {
    for (script, hole, folds, raises) in [
        // Top pair bets and calls; nothing folds.
        ("r300 c Kc7d2h x", "Kh9d", 0.0, 1.0),
        ("r300 c Kc7d2h r400", "KhTd", 0.0, 0.0),
        ("r300 c Kc7d2h r400", "9s4s", 1.0, 0.0),
        // A set raises on a board of draws.
        ("r300 c 9h8h4c r400", "9s9d", 0.0, 1.0),
        // An open draw lacks the odds for three times the pot, and a missed one has none.
        ("r300 c Kc7d6h x x 2s r1800", "9s8s", 1.0, 0.0),
        ("r300 c Kc7d6h x x 2s x x 2d r300", "9s8s", 1.0, 0.0),
        // A middling pair takes its showdown.
        ("r300 c Kc7d2h x r300 c Qs x x As x", "Qh8h", 0.0, 0.0),
    ] {
        let mix = mix(&hand(2, script), hole);
        assert_eq!((mix.chance(Action::Fold), mix.raise_chance()), (folds, raises), "{hole} after {script}");
    }
}

#[test]
fn a_flush_draw_calls_with_the_odds_and_folds_without() {
    for (script, expected) in [
        ("r300 c Kh7h2c r300", Action::Call),
        ("r300 c Kh7h2c r2000", Action::Fold),
        ("r300 c Kh7h2c x x 3s r100", Action::Call),
        ("r300 c Kh7h2c x x 3s r900", Action::Fold),
    ] {
        let decision = bot_with(&[("semibluff_raise_freq", 0.0)]).decide(&view(&hand(2, script), "9h8h"));
        assert_eq!(decision.action, expected, "{script}: {decision}");
    }
}

#[test]
fn it_does_not_call_off_a_deep_stack_with_little() {
    for hole in ["9s4s", "AsQd", "7s6s", "5h4h"] {
        for script in ["r300 c Kh7h2c r9700", "r300 c Kh7h2c x r400 r9700", "r300 c Kh7h2c x x Jd x x Tc r9700"] {
            let decision = decide(&hand(2, script), hole);
            assert!(decision.action == Action::Fold || decision.answer.number("hs") > Some(0.9), "{hole}: {decision}");
        }
    }
}

#[test]
fn the_guard_holds_only_while_stacks_are_deep() {
    let shove = hand(2, "r300 c Kh7h2c r9700");
    let call = |changes: &[_]| bot_with(changes).decide(&view(&shove, "AsKd"));
    assert_eq!(call(&[("guard_call_margin", 0.5)]).answer.rule(), "the all-in guard folds");
    assert_eq!(call(&[("guard_call_margin", 0.5), ("guard_depth_bb", 98.0)]).action, Action::Call);
    assert_eq!(call(&[("guard_call_margin", 0.5), ("guard_stack_to_pot", 17.0)]).action, Action::Call);

    let overbet = hand(2, "r300 c Kh7h2c r4000");
    let raise = |equity| {
        let keys = [("raise_score", 0.3), ("guard_raise_equity", equity), ("slowplay_freq", 0.0)];
        bot_with(&keys).decide(&view(&overbet, "AsKd")).action
    };
    assert_eq!((raise(0.99), raise(0.3)), (Action::Call, Action::RaiseTo(9_700)));
}

#[test]
fn the_guard_sees_that_the_least_raise_is_as_good_as_all_in() {
    // A third of the pot would be 6,174, under the guard's share of 9,700, but the least raise is to 7,200.
    let keys = [("raise_score", 0.1), ("guard_raise_equity", 0.99), ("sizing_strength", 0.0), ("slowplay_freq", 0.0)];
    let decision = bot_with(&keys).decide(&view(&hand(2, "r300 c Kc7d2h r3600"), "AsKd"));
    assert_eq!(decision.answer.rule(), "the all-in guard keeps a raise to a call");
}

#[test]
fn the_boards_measures_are_keys() {
    let threshold = |strength| {
        let keys = [("board_pair", strength), ("call_base", 0.3), ("call_margin", 1.0)];
        bot_with(&keys).decide(&view(&hand(2, "r300 c KcKd2h r600"), "As9d")).answer.number("call_threshold").unwrap()
    };
    assert_near(threshold(0.5), 0.3 + 0.12 * 0.5, 1e-12);
    assert_near(threshold(1.0), 0.3 + 0.12, 1e-12);
    let two_hearts = hand(2, "r300 c Kh7h2c x");
    let checks = |wet| bot_with(&[("wet_two_flush", wet)]).action_probabilities(&view(&two_hearts, "KsKd"));
    assert!(checks(0.0).chance(Action::Check) > 0.0 && checks(0.4).chance(Action::Check) <= 0.0);
}

#[test]
fn a_committed_stack_calls_on_the_pot_odds_alone() {
    let hand = play(setup(2, 30), "r1400 c Kh7h2c r1000");
    let decide = |share| bot_with(&[("commit_share", share)]).decide(&view(&hand, "9h8h")).answer;
    assert_eq!(decide(0.45).rule(), "is committed and has the odds");
    assert_near(decide(0.45).number("committed").unwrap(), 14.0 / 30.0, 1e-12);
    assert!(decide(0.5).number("call_threshold").is_some());
}

#[test]
fn it_slow_plays_dry_boards_only() {
    assert_near(mix(&hand(2, "r300 c Kc7d2h x"), "KhKd").chance(Action::Check), 0.25, 1e-12);
    assert_near(mix(&hand(2, "r300 c KcTc9d x"), "QhJd").raise_chance(), 1.0, 0.0);
}

#[test]
fn it_bluffs_those_who_fold_and_bets_bigger_against_those_who_do_not() {
    let after_watching = |habit, hole| {
        let mut bot = bot_with(&[]);
        watch(bot.observer_mut(), &hand(2, habit), 200);
        bot.action_probabilities(&view(&hand(2, "r300 c Kc7d2h x x 9s x x 3s x"), hole))
    };
    let (folder, caller) = ("r300 c Kc7d2h x r400 f", "r300 c Kc7d2h x r400 c 9s x x 3s x x");
    assert!(after_watching(folder, "5h4h").raise_chance() > 0.25);
    assert_eq!(after_watching(caller, "5h4h"), Action::Check.into());
    let bets = [folder, caller].map(|habit| after_watching(habit, "KhKd").iter().next().unwrap().0);
    assert!(matches!(bets, [Action::RaiseTo(small), Action::RaiseTo(large)] if small < large), "{bets:?}");
}

#[test]
fn it_calls_down_a_maniac_and_folds_to_a_rock() {
    let after_watching = |habit| {
        let mut bot = bot_with(&[]);
        watch(bot.observer_mut(), &hand(2, habit), 200);
        bot.decide(&view(&hand(2, "r300 c Kc7d2h r400 c 9s r1000 c 3s r2500"), "8h7h")).action
    };
    assert_eq!(after_watching("r300 c Kc7d2h r400 f"), Action::Call);
    assert_eq!(after_watching("r300 c Kc7d2h x r400 c 9s x x 3s x x"), Action::Fold);
}

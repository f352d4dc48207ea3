//! The decision log.

use holdem_bots::{Action, DecisionRecord, Features, HandSetup, Player, PublicHand, SeatView, Stakes, parse_cards};
use serde_json::json;

use super::{arena, watch};

#[test]
fn each_action_has_a_record_of_what_its_seat_saw() {
    let (counts, _) = watch(&arena("random always_call tight_passive", 60, |_| {}), |hand| {
        let (records, actions) = (DecisionRecord::of_hand(hand, |_| true), hand.table.public().actions());
        assert_eq!(records.len(), actions.len());
        for (step, (record, played)) in records.iter().zip(actions).enumerate() {
            assert_eq!((record.step, record.view.seat(), record.decision.action), (step, played.seat, played.action()));
            assert_eq!((record.view.pot(), record.view.street()), (played.pot_before, played.street));
            assert_eq!(record.result.net, hand.settlement.net()[played.seat]);

            let line = serde_json::to_value(record).unwrap();
            assert_eq!(serde_json::from_value::<SeatView<'_>>(line["view"].clone()).unwrap(), record.view);
            let others = (0..3).filter(|&seat| seat != played.seat);
            for card in others.flat_map(|seat| hand.table.hole_cards(seat).unwrap().known()) {
                assert!(!line["view"].to_string().contains(&card.to_string()), "{card} is in {line}");
            }
        }
        let second: Vec<_> = records.iter().filter(|record| record.player.as_str() == "always_call").cloned().collect();
        assert_eq!(DecisionRecord::of_hand(hand, |bot| bot == 1), second);
        records.len()
    });
    assert!(counts.iter().sum::<usize>() > 200);
}

#[test]
fn features_worked_by_hand() {
    let players = [Player::new("ann", 1_100), Player::new("bo", 5_000)];
    let mut hand = PublicHand::new(HandSetup::new(Stakes::blinds(50, 100), players)).unwrap();
    hand.act(1, Action::Call).unwrap();
    hand.act(0, Action::Check).unwrap();
    hand.deal_board(&parse_cards("3h4cJh").unwrap()).unwrap();
    hand.act(0, Action::RaiseTo(200)).unwrap();
    let features = Features::of(&SeatView::new(&hand, 1, "AdQc".parse().unwrap()).unwrap());

    let expected = json!({
        "street": "flop", "position": "button", "players": 2, "opponents": 1, "raises": 1, "pot_bb": 4.0,
        "to_call_bb": 2.0, "stack_bb": 49.0, "effective_stack_bb": 10.0, "min_raise_bb": 4.0, "max_raise_bb": 49.0,
        "pot_odds": 1.0 / 3.0, "class": "AQo", "made_hand": "high_card",
    });
    let written = serde_json::to_value(features).unwrap();
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&written[name], value, "{name}"));
    // Billings and Papp's worked example.
    assert_eq!(format!("{:.3} {:.3} {:.3}", features.hs.unwrap(), features.ppot, features.npot), "0.585 0.208 0.274");
}

//! All-ins counted at their equity, against the equity calculator and a plain replay of every river.

use holdem_bots::{ArenaHand, Card, CardSet, Combo, Deck, EquityQuery, Event, Rake, Range, Street, Table};

use super::{arena, watch};

fn holes(hand: &ArenaHand<'_>) -> Vec<Combo> {
    (0..hand.bots.len()).map(|seat| hand.table.hole_cards(seat).unwrap().combo().unwrap()).collect()
}

fn last_street(hand: &ArenaHand<'_>) -> Street {
    hand.table.public().actions().last().map_or(Street::Preflop, |action| action.street)
}

#[test]
fn two_players_get_their_equity_with_folded_cards_out_of_the_deck() {
    let (checked, _) = watch(&arena("random random random", 600, |_| {}), |hand| {
        let (public, holes, street) = (hand.table.public(), holes(hand), last_street(hand));
        let live: Vec<usize> = public.showdown().iter().collect();
        if live.is_empty() || street == Street::River {
            assert!(
                hand.counted
                    .iter()
                    .zip(hand.settlement.net())
                    .all(|(&counted, &net)| (counted - net as f64).abs() < 1e-9)
            );
        }
        if live.len() != 2 || street == Street::River {
            return None;
        }
        let ranges: Vec<Range> = live.iter().map(|&seat| holes[seat].into()).collect();
        let dead: CardSet = (0..3).filter(|seat| !live.contains(seat)).flat_map(|seat| holes[seat].cards()).collect();
        let query = EquityQuery::new(&ranges).board(public.board().truncated(street.board_len())).dead(dead);
        let share = (hand.counted[live[0]] + public.seats()[live[0]].committed as f64) / public.pot() as f64;
        // Four and a half standard errors of 1,000 samples.
        let allowed = if street == Street::Preflop { 0.072 } else { 1e-9 };
        assert!((share - query.run().unwrap().equity[0]).abs() < allowed, "hand {}", hand.number);
        Some(street)
    });
    assert!([Street::Preflop, Street::Flop, Street::Turn].iter().all(|&street| checked.contains(&Some(street))));
}

#[test]
fn side_pots_and_rake_get_the_mean_over_every_river() {
    let run = arena("random always_call", 3_000, |it| {
        (it.seats, it.min_stack) = (Some(4), 500);
        it.rake = Rake::Share { basis_points: 500, cap: Some(300), no_flop_no_drop: true };
    });
    let (side_pots, _) = watch(&run, |hand| {
        let public = hand.table.public();
        if last_street(hand) != Street::Turn || public.showdown().is_empty() {
            return false;
        }
        let mut known: Vec<Card> = holes(hand).into_iter().flat_map(Combo::cards).collect();
        known.extend(&public.board().cards()[..4]);
        let mut means = [0.0; 4];
        for river in Card::ALL.into_iter().filter(|card| !known.contains(card)) {
            let deck = Deck::from_cards(&[&known[..], &[river]].concat()).unwrap();
            let mut table = Table::new(public.setup().clone(), deck).unwrap();
            public.events().iter().filter(|it| matches!(it, Event::Act { .. })).for_each(|it| table.apply(it).unwrap());
            means.iter_mut().zip(table.settle().unwrap().net()).for_each(|(mean, &net)| *mean += net as f64 / 40.0);
        }
        // A real table gives out odd chips whole.
        assert!(
            means.iter().zip(hand.counted).all(|(mean, counted)| (mean - counted).abs() < 1.5),
            "hand {}",
            hand.number
        );
        hand.settlement.pots().len() > 1
    });
    assert!(side_pots.into_iter().filter(|&has_one| has_one).count() > 20);
}

#[test]
fn switched_off_it_counts_the_chips() {
    let standing =
        |is_on| arena("random always_call", 1_000, |it| it.all_in_equity = is_on).run().standings().remove(0);
    let (on, off) = (standing(true), standing(false));
    assert_eq!((off.bb_per_100, off.as_dealt), (on.as_dealt, on.as_dealt));
    assert_ne!(on.bb_per_100, on.as_dealt);
}

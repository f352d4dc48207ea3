//! Every way to finish the board for known hands, a class of like boards at a time.
//!
//! Without flushes only ranks matter, so each multiset of ranks is judged once, for all the boards that share it. The
//! boards on which somebody has a flush are then put right, a suit at a time; no board has three cards of two suits.

use super::tally::{Tally, winners};
use crate::cards::{Card, CardSet, Rank, Suit};
use crate::eval::{Hand, HandValue};

const FLUSH_LEN: usize = 5;

/// The ways to choose among up to four cards.
const CHOOSE: [[f64; 5]; 5] =
    [[1., 0., 0., 0., 0.], [1., 1., 0., 0., 0.], [1., 2., 1., 0., 0.], [1., 3., 3., 1., 0.], [1., 4., 6., 4., 1.]];

/// How many cards a set has of each rank.
type RankCounts = [u8; Rank::ALL.len()];

fn rank_counts(cards: CardSet) -> RankCounts {
    // Each rank is four adjacent bits, which two rounds of adding neighbours turn into their count.
    let pairs = cards.bits() - (cards.bits() >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    std::array::from_fn(|rank| (fours >> (4 * rank) & 0xF) as u8)
}

/// Calls `visit` with `hand` plus each multiset of `missing` ranks from `counts`, and `ways` times the ways to deal it.
/// The suits of the added cards mean nothing.
fn each_multiset(counts: &[u8], missing: usize, hand: Hand, ways: f64, visit: &mut impl FnMut(Hand, f64)) {
    if missing == 0 {
        return visit(hand, ways);
    }
    for (rank, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let card = Card::new(Rank::ALL[rank], Suit::Clubs);
        if missing == 1 {
            visit(hand + card, ways * f64::from(count));
            continue;
        }
        let (mut hand, choices) = (hand, &CHOOSE[usize::from(count)]);
        for (taken, choices) in choices.iter().enumerate().skip(1).take(missing.min(count.into())) {
            hand += card;
            each_multiset(&counts[..rank], missing - taken, hand, ways * choices, visit);
        }
    }
}

/// Calls `visit` with `start` plus each choice of `count` of the cards.
pub(super) fn each_choice<T: Copy>(
    cards: CardSet,
    count: usize,
    start: T,
    add: fn(T, Card) -> T,
    visit: &mut impl FnMut(T),
) {
    if count == 0 {
        return visit(start);
    }
    let mut rest = cards;
    for card in cards {
        rest.remove(card);
        each_choice(rest, count - 1, add(start, card), add, visit);
    }
}

/// The board so far, and the cards that can finish it.
#[derive(Clone, Copy)]
pub(super) struct Unfinished {
    pub(super) board: Hand,
    pub(super) deck: CardSet,
    pub(super) to_come: usize,
}

/// Adds every showdown between these hands to the tally, each with this weight.
pub(super) fn tally_boards<const PLAYERS: usize>(hands: &[Hand], rest: Unfinished, weight: f64, tally: &mut Tally) {
    let Unfinished { board, deck, to_come } = rest;
    let hands: [Hand; PLAYERS] = std::array::from_fn(|player| hands[player]);
    if to_come == 0 {
        return tally.add(winners(hands.map(|hand| (board + hand).value())), weight);
    }
    let unsuited = |board: Hand| hands.map(|hand| (board + hand).unsuited_value());
    each_multiset(&rank_counts(deck), to_come, board, weight, &mut |board, ways| {
        tally.add(winners(unsuited(board)), ways);
    });

    for suit in Suit::ALL {
        let longest = hands.iter().map(|&hand| (board + hand).ranks_in(suit).count_ones()).fold(0, u32::max);
        for suited_count in FLUSH_LEN.saturating_sub(longest as usize)..=to_come {
            let other_suits = rank_counts(deck - CardSet::of_suit(suit));
            each_choice(deck & CardSet::of_suit(suit), suited_count, board, |hand, card| hand + card, &mut |board| {
                let flushes = hands.map(|hand| HandValue::of_flush((board + hand).ranks_in(suit)));
                each_multiset(&other_suits, to_come - suited_count, board, weight, &mut |board, ways| {
                    let plain = unsuited(board);
                    let counted = winners(plain);
                    let real = winners::<PLAYERS>(std::array::from_fn(|player| plain[player].max(flushes[player])));
                    tally.add(counted, -ways);
                    tally.add(real, ways);
                });
            });
        }
    }
}

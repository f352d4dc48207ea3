//! What an all-in was worth before the last cards came.

use smallvec::SmallVec;

use crate::cards::{Board, Card, CardSet};
use crate::eval::{Hand, HandValue};
use crate::rng::Rng;
use crate::table::{MAX_SEATS, Pot, Settlement, Table};

/// Boards drawn for an all-in before the flop. They leave a thousandth of the variance of the one that was dealt.
const SAMPLES: usize = 1_000;

/// Each seat's expected gain in chips, if the betting ended before the river with a showdown to come.
///
/// Every hole card is out of the deck, folded or not, so the figure is the true mean over the boards that could have
/// come. After the flop they are all counted.
pub(super) fn expected_net(table: &Table, settlement: &Settlement, seed: u64) -> Option<[f64; MAX_SEATS]> {
    let hand = table.public();
    let known = hand.actions().last().map_or(0, |action| action.street.board_len());
    if known == Board::FULL_LEN || hand.showdown().is_empty() {
        return None;
    }
    let board = hand.board().truncated(known);
    let mut showdowns = Showdowns { pots: settlement.pots(), hands: SmallVec::new(), paid: [0.0; MAX_SEATS], count: 0 };
    let mut unseen = !board.set();
    for seat in 0..hand.players().len() {
        let hole = table.hole_cards(seat)?.combo()?;
        unseen = unseen - hole.set();
        if hand.showdown().contains(seat) {
            showdowns.hands.push((seat, Hand::from(board) + hole));
        }
    }
    showdowns.run_out(unseen, board.to_come(), seed);

    let mut net = [0.0; MAX_SEATS];
    for ((net, paid), seat) in net.iter_mut().zip(showdowns.paid).zip(hand.seats()) {
        *net = paid / f64::from(showdowns.count) - seat.committed as f64;
    }
    Some(net)
}

struct Showdowns<'a> {
    pots: &'a [Pot],
    /// Each live seat, with its cards and the board so far.
    hands: SmallVec<[(usize, Hand); MAX_SEATS]>,
    paid: [f64; MAX_SEATS],
    count: u32,
}

impl Showdowns<'_> {
    fn run_out(&mut self, unseen: CardSet, to_come: usize, seed: u64) {
        let mut deck: SmallVec<[Card; Card::COUNT]> = unseen.iter().collect();
        match to_come {
            1 => deck.iter().for_each(|&river| self.pay(river.into())),
            2 => {
                for (place, &turn) in deck.iter().enumerate() {
                    deck[..place].iter().for_each(|&river| self.pay(Hand::from(turn) + river));
                }
            }
            _ => {
                let mut rng = Rng::new(seed);
                for _ in 0..SAMPLES {
                    self.pay(rng.partial_shuffle(&mut deck, to_come).iter().copied().collect());
                }
            }
        }
    }

    fn pay(&mut self, runout: Hand) {
        let mut values = [HandValue::MIN; MAX_SEATS];
        for &(seat, hand) in &self.hands {
            values[seat] = (hand + runout).value();
        }
        for pot in self.pots {
            let best = pot.contenders.iter().map(|seat| values[seat]).max();
            let winners = pot.contenders.iter().filter(|&seat| Some(values[seat]) == best);
            let share = (pot.amount - pot.rake) as f64 / winners.clone().count() as f64;
            winners.for_each(|seat| self.paid[seat] += share);
        }
        self.count += 1;
    }
}

//! One line of the decision log.

use serde::Serialize;

use super::Features;
use crate::arena::{ArenaHand, Version};
use crate::strategy::Decision;
use crate::table::{Event, PlayerId, PublicHand, SeatView};

/// What a hand came to for the seat that decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandResult {
    /// Its gain in chips over the whole hand.
    pub net: i64,
    /// The same in big blinds.
    pub net_bb: f64,
    /// Its gain in big blinds as the arena counts it: an all-in at its equity, unless that is switched off.
    pub counted_bb: f64,
    /// Whether it reached a showdown.
    pub showdown: bool,
}

/// A decision with all that a learner needs of it. Serialised as JSON, it is one line of the decision log.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DecisionRecord<'a> {
    version: Version<1>,
    /// The hand's number in the run.
    pub hand: u64,
    /// Its block.
    pub block: u64,
    /// Its deal. Hands of one deal have the same cards.
    pub deal: u64,
    /// Its rotation.
    pub rotation: usize,
    /// The decision's place among the hand's actions, from 0.
    pub step: usize,
    /// The bot's place among those given, from 0.
    pub bot: usize,
    /// Its name at the table.
    pub player: PlayerId,
    /// What it saw.
    pub view: SeatView<'static>,
    /// What follows from that.
    pub features: Features,
    /// What it did, and why.
    pub decision: &'a Decision,
    /// What came of the hand.
    pub result: HandResult,
}

impl<'a> DecisionRecord<'a> {
    /// The decisions of a hand in order, for the bots that `is_wanted` accepts by their place among those given.
    pub fn of_hand(hand: &ArenaHand<'a>, is_wanted: impl Fn(usize) -> bool) -> Vec<Self> {
        let finished = hand.table.public();
        let Ok(mut so_far) = PublicHand::new(finished.setup().clone()) else { return Vec::new() };
        let mut records = Vec::new();
        for event in finished.events() {
            if let Event::Act { seat, .. } = event
                && is_wanted(hand.bots[seat])
            {
                records.extend(Self::new(hand, &so_far, seat));
            }
            if so_far.apply(&event).is_err() {
                break;
            }
        }
        records
    }

    fn new(hand: &ArenaHand<'a>, so_far: &PublicHand, seat: usize) -> Option<Self> {
        let view = SeatView::new(so_far, seat, hand.table.hole_cards(seat)?.combo()?).ok()?;
        let (step, net, big_blind) = (so_far.actions().len(), hand.settlement.net()[seat], view.big_blind() as f64);
        Some(Self {
            version: Version,
            hand: hand.number,
            block: hand.block,
            deal: hand.deal,
            rotation: hand.rotation,
            step,
            bot: hand.bots[seat],
            player: view.player().clone(),
            features: Features::of(&view),
            view: view.into_owned(),
            decision: hand.decisions.get(step)?,
            result: HandResult {
                net,
                net_bb: net as f64 / big_blind,
                counted_bb: hand.counted[seat] / big_blind,
                showdown: hand.table.public().showdown().contains(seat),
            },
        })
    }
}

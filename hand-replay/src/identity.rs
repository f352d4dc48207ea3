//! Telling a hand that is recorded twice from two hands that look alike.

use std::collections::HashSet;

use holdem_bots::{Amount, HandId, HandRecord, PublicHand, Table};

/// What tells one hand from every other, in any format and on any platform.
///
/// An id alone does not, since many sources number each session from the start. So it also covers the players, their
/// stacks, the actions and the board. A hand with both an id and a time of day comes from a site, where each player's
/// file knows other cards. For any other hand, the hole cards count too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// The fingerprint of `hand`, which has been replayed to `table`. `key` stands in for an id that it lacks.
    pub fn new(hand: &HandRecord, table: &Table, key: &str) -> Self {
        let public = table.public();
        let mut print = Self(0);
        print.add_text(&public.id().map_or_else(|| key.to_owned(), ToString::to_string));
        let is_from_site = public.id().is_some() && hand.time.clock.is_some();
        for (seat, player) in public.players().iter().enumerate() {
            print.add_text(player.id.as_str());
            print.add_amount(hand.amount(player.stack));
            let cards = table.hole_cards(seat).filter(|_| !is_from_site);
            print.add(cards.into_iter().flat_map(holdem_bots::HoleCards::known).map(|card| 1 << card.index()).sum());
        }
        for action in public.actions() {
            print.add((action.seat as u64) << 8 | action.kind as u64);
            print.add_amount(hand.amount(action.total));
        }
        print.add(public.board().set().bits());
        print
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// `hand` with this for its id, so that an observer counts it once and counts no other hand as the same.
    pub(crate) fn as_id_of(self, hand: &PublicHand) -> PublicHand {
        let setup = hand.setup().clone().with_id(HandId::from(self.0));
        let mut renamed = PublicHand::new(setup).expect("the same setup began a hand before");
        for event in hand.events() {
            renamed.apply(&event).expect("the same events were legal before");
        }
        renamed
    }

    /// One round of `SplitMix64`.
    fn add(&mut self, word: u64) {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    fn add_amount(&mut self, amount: Amount) {
        self.add(amount.in_steps(amount.decimals()).unwrap_or_default() as u64);
        self.add(amount.decimals().into());
    }

    fn add_text(&mut self, text: &str) {
        self.add(text.len() as u64);
        for chunk in text.as_bytes().chunks(size_of::<u64>()) {
            self.add(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}

/// The hands met so far, in about 20 bytes each.
#[derive(Clone, Debug, Default)]
pub struct SeenHands {
    seen: HashSet<Fingerprint>,
    duplicates: u64,
}

impl SeenHands {
    /// Notes a hand, and says whether it is new.
    pub fn insert(&mut self, hand: Fingerprint) -> bool {
        let is_new = self.seen.insert(hand);
        self.duplicates += u64::from(!is_new);
        is_new
    }

    /// How many were not new.
    pub fn duplicates(&self) -> u64 {
        self.duplicates
    }
}

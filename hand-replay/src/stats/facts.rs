//! What one hand adds to its players' statistics.

use holdem_bots::{CashOut, HandCounts, HandRecord, PlayerId, Position, PublicHand, Unit};

use super::total::Total;
use super::{AllInOdds, Filter};
use crate::check::check_results;
use crate::clock;
use crate::error::HandError;
use crate::identity::Fingerprint;

/// An expected value is kept to a hundredth of a chip.
const EXPECTED_PLACES: u8 = 2;

/// One hand, checked and reduced to what [`Statistics`](super::Statistics) and [`Graph`](super::Graph) add up.
/// Making it is the costly part, and needs no other hand.
#[derive(Clone, Debug)]
pub struct HandFacts {
    fingerprint: Fingerprint,
    public: PublicHand,
    pub(super) unit: Unit,
    pub(super) big_blind: f64,
    /// Seconds since 1970.
    pub(super) time: Option<i64>,
    pub(super) counts: HandCounts,
    /// Only those whom the filter admits.
    pub(super) seats: Vec<SeatFacts>,
}

#[derive(Clone, Debug)]
pub(super) struct SeatFacts {
    pub(super) seat: usize,
    pub(super) player: PlayerId,
    pub(super) position: Position,
    pub(super) is_hero: bool,
    pub(super) net_at_table: Total,
    pub(super) net: Total,
    pub(super) adjusted_net: Total,
    pub(super) is_adjusted: bool,
    pub(super) cash_out: Option<CashOut>,
}

impl HandFacts {
    /// The facts of `hand` for the players that `filter` admits, or `None` if it has no result. `key` is what its
    /// file calls it.
    ///
    /// # Errors
    /// Why the hand fails its [`check`](crate::check).
    pub fn new(hand: &HandRecord, key: &str, filter: &Filter, odds: &AllInOdds) -> Result<Option<Self>, HandError> {
        let table = hand.replay().map_err(|error| HandError::from_replay(hand, error))?;
        let checked = check_results(hand, &table)?;
        let (Ok(result), Some(paid)) = (&checked.result, checked.payouts(hand)) else { return Ok(None) };
        let public = table.public();
        let wanted = || (0..paid.len()).filter(|&seat| filter.admits_player(&public.players()[seat].id));
        let expected =
            wanted().any(|seat| public.showdown().contains(seat)).then(|| odds.expected(&table, result)).flatten();
        // A rake that the record only implies comes off every expectation alike.
        let prize = hand.amount(result.won().iter().sum()).to_f64();
        let after_rake = checked.unstated_rake.map_or(1.0, |rake| 1.0 - rake.to_f64() / prize);

        let seat_facts = |seat: usize| {
            let put_in = Total::from(hand.amount(public.seats()[seat].committed));
            let cash_out = hand.results.cash_outs.iter().find(|deal| deal.seat == seat).copied();
            let net = Total::from(cash_out.map_or(paid[seat], |deal| deal.paid)) - put_in;
            // A cash-out leaves nothing to luck.
            let expected = expected.as_ref().filter(|_| cash_out.is_none() && public.showdown().contains(seat));
            let adjusted_net = expected.map_or(net, |expected| {
                let steps = expected[seat] * after_rake * f64::from(10_u32.pow(EXPECTED_PLACES.into()));
                Total::new(
                    steps.round() as i128,
                    hand.decimals.min(holdem_bots::Amount::MAX_DECIMALS) + EXPECTED_PLACES,
                ) - put_in
            });
            SeatFacts {
                seat,
                player: public.players()[seat].id.clone(),
                position: public.position(seat),
                is_hero: hand.hero == Some(seat),
                net_at_table: Total::from(paid[seat]) - put_in,
                net,
                adjusted_net,
                is_adjusted: expected.is_some(),
                cash_out,
            }
        };
        Ok(Some(Self {
            fingerprint: Fingerprint::new(hand, &table, key),
            unit: hand.unit.clone(),
            big_blind: hand.amount(public.big_blind()).to_f64(),
            time: clock::seconds(&hand.time),
            counts: HandCounts::of(public),
            seats: wanted().map(seat_facts).collect(),
            public: public.clone(),
        }))
    }

    /// What tells the hand from every other.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The hand for an observer, with its fingerprint for an id.
    pub fn for_observer(&self) -> PublicHand {
        self.fingerprint.as_id_of(&self.public)
    }
}

//! Holding a site's totals to the play, and putting its rake and payouts in the record.

use holdem_bots::{Amount, CashOut, Chips, HandRecord, Rake, Table};

use super::seating::Seating;
use super::{Scale, Transcript, add};
use crate::check::{check, check_results, rake_by_pot};
use crate::error::HandError;

/// The smallest chips that sites have split pots in, besides 1: old PokerStars tables had none under five cents.
const CHIP_UNITS: [Chips; 9] = [5, 10, 25, 50, 100, 500, 1000, 2500, 10_000];

pub(super) fn state(
    source: &Transcript<'_>,
    seating: &Seating,
    scale: Scale,
    table: &Table,
    overpaid: &[Chips],
    hand: &mut HandRecord,
) -> Result<(), HandError> {
    let Some((total, line)) = source.total_pot else { return Ok(()) };
    let chairs = || seating.chairs().iter().map(|&chair| &source.chairs[chair]).enumerate();
    hand.results.winnings = Some(chairs().map(|(_, chair)| chair.collected).collect());
    let deals = chairs().filter_map(|(seat, chair)| chair.cash_out.map(|(paid, fee)| CashOut::new(seat, paid, fee)));
    hand.results.cash_outs = deals.collect();
    let rake = scale.chips(source.rake, line)?;
    if rake > 0 {
        hand.setup.rules.rake = Rake::Fixed(rake);
    }
    let Ok(unraked) = hand.settle(table) else { return Ok(()) };

    let public = table.public();
    for (seat, chair) in chairs() {
        let back = hand.amount(public.seats()[seat].returned + overpaid[seat]);
        if let Some((stated, line)) = chair.returned.filter(|&(stated, _)| stated != back) {
            let cause = format!("{stated} is returned to {}, but the uncalled bet is {back}", chair.name);
            return Err(HandError::syntax(line, cause));
        }
    }
    let pot = hand.amount(public.pot());
    if total != pot {
        return Err(HandError::syntax(line, format!("the pot is given as {total}, but the bets come to {pot}")));
    }
    let paid = chairs().try_fold(source.rake, |sum, (_, chair)| add(sum, chair.collected, line))?;
    if source.rake > pot || (hand.results.cash_outs.is_empty() && !is_about(paid, pot)) {
        return Err(HandError::syntax(line, format!("payouts and rake come to {paid}, but the pot is {pot}")));
    }

    let pots: Vec<Chips> = public.pots().map(|pot| pot.amount).collect();
    if rake > 0 && pots.len() > 1 {
        let by_winnings = || rake_by_pot(hand, &unraked, hand.results.winnings.as_deref().unwrap_or_default(), rake);
        hand.pot_rakes = stated_rakes(&pots, &source.prizes, rake, scale).unwrap_or_else(by_winnings);
    }
    if unraked.pots().iter().any(|pot| pot.winners.len() > 1 || pot.run > 0) {
        find_chip_unit(hand);
    }
    Ok(())
}

/// Thirds of a chip, written as decimals, add up to a hair less than the whole.
fn is_about(paid: Amount, pot: Amount) -> bool {
    let hair = Amount::new(1, 5);
    paid == pot || [pot.checked_sub(paid), paid.checked_sub(pot)].iter().all(|gap| gap.is_some_and(|gap| gap <= hair))
}

/// The rake of each pot, if the source's pots are the table's.
fn stated_rakes(pots: &[Chips], prizes: &[Amount], rake: Chips, scale: Scale) -> Option<Vec<Chips>> {
    let taken = |(pot, &prize): (&Chips, &Amount)| pot.checked_sub(scale.chips(prize, 0).ok()?);
    let rakes: Vec<Chips> = pots.iter().zip(prizes).map(taken).collect::<Option<_>>()?;
    (prizes.len() == pots.len() && rakes.iter().sum::<Chips>() == rake).then_some(rakes)
}

/// No format names the table's smallest chip, which shows only in how a pot is split.
fn find_chip_unit(hand: &mut HandRecord) {
    let is_paid_so = |hand: &HandRecord| {
        let checked = hand.replay().ok().and_then(|table| check_results(hand, &table).ok());
        checked.is_some_and(|checked| checked.paid.is_none())
    };
    if check(hand).is_ok() {
        return;
    }
    for unit in CHIP_UNITS {
        hand.setup.rules.chip_unit = unit;
        if is_paid_so(hand) {
            return;
        }
    }
    hand.setup.rules.chip_unit = 1;
}

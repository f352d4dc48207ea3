//! From what the players did to a record's steps.

use holdem_bots::{Action, Amount, Chips, Event, HandRecord, HoleCards, MAX_SEATS, Phase, Table};

use super::seating::Seating;
use super::{Deed, Scale, Told, Transcript};
use crate::error::HandError;

pub(super) struct Played {
    /// The table at the end, unless a step is illegal. That step is the record's last, for its check to refuse.
    pub(super) table: Option<Table>,
    /// The line of each step.
    pub(super) lines: Vec<u64>,
    /// What each seat called above the table's price, to have it handed back.
    pub(super) overpaid: [Chips; MAX_SEATS],
}

/// Why the play stops early.
enum Stop {
    Illegal,
    Damaged(HandError),
}

impl From<HandError> for Stop {
    fn from(error: HandError) -> Self {
        Self::Damaged(error)
    }
}

struct Dealer<'a> {
    hand: &'a mut HandRecord,
    table: Table,
    scale: Scale,
    lines: Vec<u64>,
    overpaid: [Chips; MAX_SEATS],
    /// Cards turned up before the rules allow, as by a player who folds face up. They are shown at the end.
    shown_early: Vec<(usize, HoleCards, u64)>,
}

pub(super) fn play(
    source: &Transcript<'_>,
    seating: &Seating,
    scale: Scale,
    hand: &mut HandRecord,
) -> Result<Played, HandError> {
    // The table allows all that the site does. The record then states only the rules that this hand needs.
    let mut setup = hand.setup.clone();
    setup.rules.folds_out_of_turn = true;
    setup.rules.short_covering_raises = true;
    setup.rules.raises_may_call = source.raises_may_call;
    let table = Table::dealt_by_host(setup)?;
    let mut dealer =
        Dealer { hand, table, scale, lines: Vec::new(), overpaid: [0; MAX_SEATS], shown_early: Vec::new() };
    let table = match dealer.run(source, seating) {
        Ok(()) => Some(dealer.table),
        Err(Stop::Illegal) => None,
        Err(Stop::Damaged(error)) => return Err(error),
    };
    Ok(Played { table, lines: dealer.lines, overpaid: dealer.overpaid })
}

impl Dealer<'_> {
    fn run(&mut self, source: &Transcript<'_>, seating: &Seating) -> Result<(), Stop> {
        self.hand.steps.reserve(seating.chairs().len() + source.told.len());
        for (seat, &chair) in seating.chairs().iter().enumerate() {
            let cards = source.chairs[chair].cards.unwrap_or(HoleCards::UNKNOWN);
            self.apply(Event::DealHole { seat, cards }, source.line)?;
        }
        let ever_shows = |chair: usize| {
            let is_show =
                |told: &Told| matches!(*told, Told::By(by, Deed::Show(it)) if by == chair && it.combo().is_some());
            source.told.iter().any(|(told, _)| is_show(told))
        };
        for &(told, line) in &source.told {
            match told {
                Told::Board(board) => {
                    let new = board.cards().iter().skip(self.table.public().board().len());
                    self.apply(Event::DealBoard(new.copied().collect()), line)?;
                }
                // In a hand that is run twice, a player may muck at one showdown and win the other.
                Told::By(chair, Deed::Muck) if ever_shows(chair) => {}
                Told::By(chair, deed) => self.play(seating.seat_of(chair), deed, line)?,
            }
        }
        // Sites leave out the muck of a player who neither shows nor is paid.
        if let Some((_, line)) = source.total_pot {
            for (seat, &chair) in seating.chairs().iter().enumerate() {
                let chair = &source.chairs[chair];
                let is_paid = chair.collected != Amount::ZERO || chair.cash_out.is_some();
                let public = self.table.public();
                if public.phase() == Phase::Showdown && !is_paid && public.shown(seat).is_none() {
                    self.play(seat, Deed::Muck, line)?;
                }
            }
        }
        for (seat, cards, line) in std::mem::take(&mut self.shown_early) {
            self.play(seat, Deed::Show(cards), line)?;
        }
        Ok(())
    }

    fn play(&mut self, seat: usize, deed: Deed, line: u64) -> Result<(), Stop> {
        let public = self.table.public();
        let has_claim = public.showdown().contains(seat) && !public.mucked().contains(seat);
        let action = match deed {
            Deed::Show(cards)
                if public.shown(seat).is_some_and(|up| cards.known().all(|it| up.0.contains(&Some(it)))) =>
            {
                return Ok(());
            }
            Deed::Show(cards) if has_claim || public.is_over() => return self.apply(Event::Show { seat, cards }, line),
            Deed::Show(cards) => {
                self.shown_early.push((seat, cards, line));
                return Ok(());
            }
            Deed::Muck if has_claim && !public.is_over() => return self.apply(Event::Muck { seat }, line),
            Deed::Post { .. } | Deed::Muck => return Ok(()),
            // Some sites ask the last player with chips, though there is nobody to bet against.
            Deed::Check if has_claim && !public.is_all_in(seat) && public.board().to_come() > 0 => return Ok(()),
            Deed::Fold => Action::Fold,
            Deed::Check => Action::Check,
            Deed::Call(amount) => self.call(seat, amount, line)?,
            Deed::Add(amount) => Action::RaiseTo(public.seats()[seat].bet + self.scale.chips(amount, line)?),
            Deed::RaiseTo(total) => Action::RaiseTo(self.scale.chips(total, line)?),
        };
        self.act(seat, action, line)
    }

    fn call(&mut self, seat: usize, amount: Amount, line: u64) -> Result<Action, HandError> {
        let public = self.table.public();
        let Some(legal) = public.legal_actions().filter(|_| public.to_act() == Some(seat)) else {
            return Ok(Action::Call);
        };
        let (chips, state) = (self.scale.chips(amount, line)?, public.seats()[seat]);
        // Against a short blind, a site may take the full price and hand the rest back.
        let full_price = public.current_bet().saturating_sub(state.bet).min(state.stack);
        if chips != legal.to_call && chips != full_price {
            let (name, price) = (&public.players()[seat].id, self.hand.amount(legal.to_call));
            return Err(HandError::syntax(line, format!("{name} calls {amount}, but a call costs {price}")));
        }
        self.overpaid[seat] += chips.saturating_sub(legal.to_call);
        Ok(Action::Call)
    }

    /// Plays `action`, and puts in the record any house rule that it takes.
    fn act(&mut self, seat: usize, action: Action, line: u64) -> Result<(), Stop> {
        let public = self.table.public();
        let (is_in_turn, bet, least_raise) = (public.to_act() == Some(seat), public.current_bet(), self.least_raise());
        self.apply(Event::Act { seat, action }, line)?;
        let played = *self.table.public().actions().last().expect("an action was just played");
        let rules = &mut self.hand.setup.rules;
        rules.folds_out_of_turn |= !is_in_turn;
        rules.raises_may_call |= matches!(action, Action::RaiseTo(_)) && !played.kind.is_aggressive();
        rules.short_covering_raises |=
            played.kind.is_aggressive() && !played.all_in && played.total - bet < least_raise;
        Ok(())
    }

    /// What a raise must add in a card room.
    fn least_raise(&self) -> Chips {
        let public = self.table.public();
        let blinds = public.setup().posts.iter().filter(|post| post.kind.is_live() && public.board().is_empty());
        let mut bet = blinds.map(|post| post.amount).max().unwrap_or(0);
        let raises = public.actions_on(public.street()).iter().filter(|action| action.kind.is_aggressive());
        let opening = bet.max(public.big_blind());
        raises.map(|raise| raise.total - std::mem::replace(&mut bet, raise.total)).fold(opening, Chips::max)
    }

    fn apply(&mut self, event: Event, line: u64) -> Result<(), Stop> {
        let outcome = self.table.apply(&event);
        self.hand.steps.push(event.into());
        self.lines.push(line);
        outcome.map_err(|_| Stop::Illegal)
    }
}

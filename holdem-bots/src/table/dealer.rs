//! A hand with its hidden cards.

use super::hand::{add_new, identify};
use super::{
    Action, Chips, Deck, Event, HandSetup, HoleCards, MAX_SEATS, Phase, PlayedAction, PublicHand, SeatSet, SeatView,
    Settlement, SetupError, Street, TableError, Undecided,
};
use crate::cards::{Board, Card, CardSet};

/// One hand of no-limit hold'em, from the forced bets to the payout.
///
/// With a [`Deck`] the table deals for itself and turns every hand up at a showdown, so all that it asks for is
/// actions. Without one, the host deals, and may leave cards unknown.
///
/// ```
/// use holdem_bots::{Deck, HandSetup, Player, Stakes, Table};
///
/// let players = ["ann", "bo", "cy"].map(|name| Player::new(name, 200));
/// let mut table = Table::new(HandSetup::new(Stakes::blinds(1, 2), players), Deck::from_seed(7))?;
/// while let Some(view) = table.next_view() {
///     let (seat, action) = (view.seat(), view.legal().check_or_call());
///     table.act(seat, action)?;
/// }
/// assert_eq!(table.settle()?.finishing_stacks().iter().sum::<u64>(), 600);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    public: PublicHand,
    holes: [HoleCards; MAX_SEATS],
    undealt: SeatSet,
    /// Every hole card that is known.
    held: CardSet,
    deck: Option<Deck>,
}

impl Table {
    /// Begins a hand that is dealt from `deck`: two cards to each seat in turn, then the board, with no burn cards.
    ///
    /// # Errors
    /// What is wrong with `setup`, or that the deck is too short.
    pub fn new(setup: HandSetup, deck: Deck) -> Result<Self, SetupError> {
        let mut table = Self::dealt_by_host(setup)?;
        let players = table.public.players().len();
        let needed = 2 * players + Street::River.board_len();
        if deck.cards().len() < needed {
            return Err(SetupError::ShortDeck { needed, held: deck.cards().len() });
        }
        for (hole, &cards) in table.holes[..players].iter_mut().zip(deck.cards().as_chunks::<2>().0) {
            *hole = cards.into();
        }
        table.held = deck.cards()[..2 * players].iter().copied().collect();
        table.undealt = SeatSet::EMPTY;
        table.deck = Some(deck);
        table.deal_on();
        Ok(table)
    }

    /// Begins a hand for live play, shuffled from the system's entropy.
    ///
    /// # Errors
    /// What is wrong with `setup`, or that the system gave no entropy.
    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    pub fn live(setup: HandSetup) -> Result<Self, SetupError> {
        Self::new(setup, Deck::from_entropy()?)
    }

    /// Begins a hand in which the host deals every card and says who shows.
    ///
    /// # Errors
    /// What is wrong with `setup`.
    pub fn dealt_by_host(setup: HandSetup) -> Result<Self, SetupError> {
        let public = PublicHand::new(setup)?;
        let undealt = public.unfolded();
        Ok(Self { public, holes: [HoleCards::UNKNOWN; MAX_SEATS], undealt, held: CardSet::EMPTY, deck: None })
    }

    /// All that a spectator sees: the state of the hand, and its history.
    #[inline]
    pub fn public(&self) -> &PublicHand {
        &self.public
    }

    /// The cards of `seat`, as far as the table knows them, once it has been dealt any.
    pub fn hole_cards(&self, seat: usize) -> Option<HoleCards> {
        (seat < self.public.players().len() && !self.undealt.contains(seat)).then(|| self.holes[seat])
    }

    /// What `seat` sees on its turn.
    ///
    /// # Errors
    /// If it is not that seat's turn, or its cards are not known.
    #[inline]
    pub fn view(&self, seat: usize) -> Result<SeatView<'_>, TableError> {
        self.check_dealt()?;
        self.public.check_seat(seat)?;
        let hole = self.holes[seat].combo().ok_or(TableError::UnknownCards { seat })?;
        SeatView::new(&self.public, seat, hole)
    }

    /// The view of the seat to act, if there is one and its cards are known.
    #[inline]
    pub fn next_view(&self) -> Option<SeatView<'_>> {
        self.view(self.public.to_act()?).ok()
    }

    /// Plays any event.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn apply(&mut self, event: &Event) -> Result<(), TableError> {
        match *event {
            Event::DealHole { seat, cards } => self.deal_hole(seat, cards),
            Event::DealBoard(ref cards) => self.deal_board(cards),
            Event::Act { seat, action } => self.act(seat, action).map(drop),
            Event::Show { seat, cards } => self.show(seat, cards),
            Event::Muck { seat } => self.muck(seat),
        }
    }

    /// Plays the action of `seat`, and returns it as the history holds it.
    ///
    /// # Errors
    /// The rule that it breaks.
    pub fn act(&mut self, seat: usize, action: Action) -> Result<PlayedAction, TableError> {
        self.check_dealt()?;
        let played = self.public.act(seat, action)?;
        self.deal_on();
        Ok(played)
    }

    /// Deals `seat` its cards. Every seat needs them, known or not, before anything else happens.
    ///
    /// # Errors
    /// If the seat has cards, or one of these is dealt already.
    pub fn deal_hole(&mut self, seat: usize, cards: HoleCards) -> Result<(), TableError> {
        self.public.check_seat(seat)?;
        if !self.undealt.contains(seat) {
            return Err(TableError::DealtTwice { seat });
        }
        self.held = add_new(self.held, cards.known())?;
        self.holes[seat] = cards;
        self.undealt = self.undealt.without(seat);
        Ok(())
    }

    /// Deals the flop, the turn or the river.
    ///
    /// # Errors
    /// If no cards are due, or these are too many, too few or dealt already.
    pub fn deal_board(&mut self, cards: &[Card]) -> Result<(), TableError> {
        self.check_dealt()?;
        self.public.deal_board_apart_from(cards, self.held)
    }

    /// Turns up the cards of `seat`. Any that `cards` leaves unknown are those that the seat was dealt.
    ///
    /// # Errors
    /// If it is too early, the seat is out of a hand that goes on, or these cannot be its cards.
    pub fn show(&mut self, seat: usize, cards: HoleCards) -> Result<(), TableError> {
        self.check_dealt()?;
        self.public.check_reveal(seat)?;
        let (cards, _) = identify(seat, self.holes[seat], cards, self.held | self.public.exposed())?;
        self.public.show(seat, cards)?;
        self.held |= cards.known().collect();
        if self.holes[seat].combo().is_none() {
            self.holes[seat] = cards;
        }
        Ok(())
    }

    /// Gives up the claim of `seat` to every pot that somebody else still claims.
    ///
    /// # Errors
    /// If it is too early, or the seat is out of a hand that goes on.
    pub fn muck(&mut self, seat: usize) -> Result<(), TableError> {
        self.check_dealt()?;
        self.public.muck(seat)
    }

    /// The hand's result. Cards that the table knows count, shown or not, unless they were mucked.
    ///
    /// # Errors
    /// What the result is waiting for.
    pub fn settle(&self) -> Result<Settlement, Undecided> {
        self.public.settle_with(|seat| self.holes[seat])
    }

    /// The result under what a record adds to the play: more boards, and the rake of each pot.
    pub(crate) fn settle_on(&self, reruns: &[Board], rakes: &[Chips]) -> Result<Settlement, Undecided> {
        self.public.settle_on(|seat| self.holes[seat], reruns, rakes)
    }

    #[inline]
    fn check_dealt(&self) -> Result<(), TableError> {
        self.undealt.lowest().map_or(Ok(()), |seat| Err(TableError::NotDealt { seat }))
    }

    /// With a deck, deals and shows until a player must act or the hand is over.
    fn deal_on(&mut self) {
        let Some(deck) = &self.deck else { return };
        let hand = &mut self.public;
        let board = &deck.cards()[2 * hand.players().len()..];
        while !matches!(hand.phase(), Phase::Betting(_) | Phase::Over) {
            let face_down = hand.showdown().iter().find(|&seat| hand.shown(seat).is_none());
            let step = match (face_down, hand.street().next()) {
                (Some(seat), _) => hand.show(seat, self.holes[seat]),
                (None, Some(street)) => hand.deal_board(&board[hand.board().len()..street.board_len()]),
                (None, None) => break,
            };
            step.expect("a deck holds no card twice, and the step is the one that is due");
        }
    }
}

//! Opening a hand: the forced bets, and who acts first.

use smallvec::SmallVec;

use super::{Phase, PublicHand, SeatState};
use crate::cards::{Board, CardSet};
use crate::table::{AnteRule, Chips, HandSetup, MAX_SEATS, Post, PostKind, SeatSet, SetupError};

/// Room in the history for each player's actions. Only a long raising war outgrows it.
const ACTIONS_A_PLAYER: usize = 8;

impl PublicHand {
    /// Begins a hand, and takes the forced bets.
    ///
    /// # Errors
    /// What is wrong with `setup`.
    pub fn new(setup: HandSetup) -> Result<Self, SetupError> {
        setup.validate()?;
        let mut seats = [SeatState::default(); MAX_SEATS];
        for (seat, player) in seats.iter_mut().zip(&setup.players) {
            seat.stack = player.stack.min(setup.rules.cap.unwrap_or(Chips::MAX));
        }
        let everyone = SeatSet::first(setup.players.len());
        let mut hand = Self {
            seats,
            phase: Phase::Over,
            board: Board::EMPTY,
            exposed: CardSet::EMPTY,
            pot: 0,
            bet: 0,
            full_raise: setup.min_bet,
            unfolded: everyone,
            with_chips: everyone,
            waiting: everyone,
            shown: SeatSet::EMPTY,
            mucked: SeatSet::EMPTY,
            actions: Vec::with_capacity(ACTIONS_A_PLAYER * everyone.len()),
            reveals: SmallVec::new(),
            setup,
        };
        hand.take_forced_bets();
        hand.pass_turn(hand.first_to_act());
        Ok(hand)
    }

    fn take_forced_bets(&mut self) {
        match self.setup.rules.antes {
            AnteRule::MainPot => self.for_each_post(|kind| kind == PostKind::Ante, Self::post_dead),
            AnteRule::LikeBets => {
                self.for_each_post(|kind| kind == PostKind::Ante, Self::post_bet);
                self.collect_bets();
            }
        }
        self.for_each_post(|kind| kind == PostKind::DeadBlind, Self::post_dead);
        self.for_each_post(PostKind::is_live, Self::post_blind);
    }

    fn for_each_post(&mut self, wanted: impl Fn(PostKind) -> bool, take: impl Fn(&mut Self, Post)) {
        for index in 0..self.setup.posts.len() {
            let post = self.setup.posts[index];
            if wanted(post.kind) {
                take(self, post);
            }
        }
    }

    fn post_bet(&mut self, post: Post) {
        self.put_in(post.seat, post.amount.min(self.seats[post.seat].stack));
    }

    fn post_dead(&mut self, post: Post) {
        self.post_bet(post);
        let seat = &mut self.seats[post.seat];
        seat.dead += std::mem::take(&mut seat.bet);
    }

    fn post_blind(&mut self, post: Post) {
        self.post_bet(post);
        self.bet = self.bet.max(post.amount);
        self.full_raise = self.full_raise.max(post.amount);
    }

    /// The seat after the largest blind or straddle. Of equal blinds, the big blind counts as the larger.
    fn first_to_act(&self) -> usize {
        let blinds = self.setup.posts.iter().filter(|post| post.kind.is_live() && post.kind != PostKind::ExtraBlind);
        let largest = blinds.max_by_key(|post| {
            (post.amount, post.kind == PostKind::Straddle, post.kind == PostKind::BigBlind, post.seat)
        });
        largest.map_or(0, |post| post.seat + 1)
    }
}

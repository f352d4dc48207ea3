//! How wide an opponent's range is before the flop.

use super::{Band, Stat, Stats, scale_odds};
use crate::keys::settings;
use crate::table::{ActionKind, PlayedAction, Position, PublicHand, Street};

settings! {
    pub(crate) struct WidthSettings {
        /// Factor on the odds that an opponent plays a hand from early position.
        width_early: number = 0.9 in 0.1..=10.0,
        /// The same factor in middle position.
        width_middle: number = 1.2 in 0.1..=10.0,
        /// The same factor in the cutoff.
        width_cutoff: number = 1.7 in 0.1..=10.0,
        /// The same factor on the button and in the small blind.
        width_button: number = 2.8 in 0.1..=10.0,
        /// Factor on the odds that the big blind calls a raise.
        width_big_blind: number = 3.5 in 0.1..=10.0,
        /// Factor on the odds that a stranger plays a hand heads-up. It fades as they are observed.
        width_heads_up: number = 3.0 in 0.1..=10.0,
        /// Factor on the odds of a hand's staying in a range, for each re-raise that it makes or calls after the first.
        width_reraise: number = 0.55 in 0.05..=1.0,
        /// A raise to this multiple of the bet before it says nothing by its size.
        width_usual_raise: number = 4.0 in 2.0..=20.0,
        /// How fast a range shrinks as a raise grows past that; 0 ignores the size.
        width_size_power: number = 0.45 in 0.0..=2.0,
        /// Big blinds up to which an all-in is read as a short stack's ordinary raise, whatever its size.
        width_shove_bb: number = 20.0 in 0.0..=100.0,
        /// Factor on the odds that a short stack moves all-in with a hand.
        width_shove: number = 1.6 in 0.1..=10.0,
        /// Weight left on the hands that an opponent would have raised, after a check or call.
        width_trap_weight: number = 0.45 in 0.01..=1.0,
        /// Hands from outside a range that are played all the same, as a share of its width.
        width_stray_share: number = 0.2 in 0.0..=1.0,
        /// No action is read as fewer hands than this share. Queens or better are about 0.015.
        width_least: number = 0.015 in 0.005..=1.0,
        /// How blurred the edge of a range is, as a share of its smaller side.
        width_softness: number = 0.9 in 0.01..=1.0,
    }
}

impl WidthSettings {
    /// The hands that `seat` is likely to hold, after what it has done before the flop.
    pub(crate) fn band(&self, hand: &PublicHand, seat: usize, stats: &Stats) -> Band {
        let stranger = if hand.players().len() == 2 { 1.0 - stats.confidence() } else { 0.0 };
        let table_factor = 1.0 + (self.width_heads_up - 1.0) * stranger;
        let share = |share: f64, factor: f64| scale_odds(share.min(1.0), factor * table_factor);
        let position = hand.position(seat);
        let opening = share(stats[Stat::Pfr], self.opening_factor(position));
        let reraising = share(stats[Stat::Threebet], 1.0);

        let (mut raised, mut width, mut level) = (0.0, 1.0_f64, 0);
        for action in hand.actions_on(Street::Preflop) {
            if action.seat == seat {
                let again = |width| scale_odds(width, self.width_reraise);
                (raised, width) = match (action.kind, level) {
                    (ActionKind::Check | ActionKind::Fold, _) => (opening, width),
                    (ActionKind::Call, 0) => (opening, share(stats[Stat::Vpip], self.opening_factor(position))),
                    (ActionKind::Call, _) => {
                        let factor = if position == Position::BigBlind { self.width_big_blind } else { 1.0 };
                        let staying = share(stats[Stat::CallRaiseFreq] + stats[Stat::Threebet], factor).min(width);
                        if level == 1 { (reraising, staying) } else { (0.0, again(staying)) }
                    }
                    (_, 0) => (0.0, self.sized(opening, action, hand)),
                    (_, 1) => (0.0, self.sized(reraising, action, hand).min(width)),
                    (_, _) => (0.0, again(reraising.min(width))),
                };
            }
            level += usize::from(action.kind.is_aggressive());
        }
        let width = width.max(self.width_least);
        Band {
            width,
            raised: raised.min(width),
            raised_weight: self.width_trap_weight,
            stray: self.width_stray_share,
            softness: self.width_softness,
        }
    }

    /// The best `width` of all hands.
    pub(crate) fn top(&self, width: f64) -> Band {
        Band { width, raised: 0.0, raised_weight: 1.0, stray: 0.0, softness: self.width_softness }
    }

    fn opening_factor(&self, position: Position) -> f64 {
        match position {
            Position::Early => self.width_early,
            Position::Middle => self.width_middle,
            Position::Cutoff => self.width_cutoff,
            Position::Button | Position::SmallBlind => self.width_button,
            Position::BigBlind => 1.0,
        }
    }

    /// The width of a raise of this size, where one of the usual size has `width`.
    fn sized(&self, width: f64, raise: &PlayedAction, hand: &PublicHand) -> f64 {
        if raise.total as f64 <= self.width_shove_bb * hand.big_blind() as f64 && is_shove(raise, hand) {
            return scale_odds(width, self.width_shove);
        }
        let bet_before = (raise.total - raise.added + raise.to_call).max(hand.big_blind());
        let excess = (raise.total as f64 / bet_before as f64 / self.width_usual_raise).max(1.0);
        scale_odds(width, libm::pow(excess, -self.width_size_power))
    }
}

/// Whether a raise is for all of the raiser's chips, or all of everyone else's.
fn is_shove(raise: &PlayedAction, hand: &PublicHand) -> bool {
    let mut others = hand.players().iter().enumerate().filter(|&(seat, _)| seat != raise.seat);
    raise.all_in || others.all(|(_, player)| player.stack <= raise.total)
}

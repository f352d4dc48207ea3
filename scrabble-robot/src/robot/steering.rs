//! Steering a game to a close finish, in steps that look like ordinary turns.
//!
//! The robot matches the person's pace, and closes a part of the gap to the lead that it wants with each move. That
//! lead has a cushion against the person's luck, which it gives up as the bag runs out.

use super::aim::Offer;
use super::leaves::TENTHS;
use super::profile::{Band, Steering};
use super::{Draws, Intent};
use crate::game::Situation;

/// The cushion shrinks over this many of the bag's last tiles, down to [`LAST_CUSHION`] of itself.
const CUSHION_BAG: f64 = 40.0;
const LAST_CUSHION: f64 = 0.3;
/// With this many tiles in the bag, a move closes half of a gap that is on the safe side of its result.
const HALF_GAIN_BAG: f64 = 30.0;
/// The share of their pace that a person scores once the bag is empty.
const ENDGAME_PACE: f64 = 0.6;
/// With this many tiles or fewer, a person is likely to go out.
const ABOUT_TO_GO_OUT: usize = 2;

// Costs, in tenths of a point. The first two are for each point that a play misses its aim by.
const RISKY_MISS: i64 = 10;
const SAFE_MISS: i64 = 5;
const EACH_POINT_TOO_FEW: i64 = 60;
const EXCHANGE: i64 = 60;
const SURE_RESULT: i64 = 150;
const WRONG_RESULT: i64 = 2000;

/// What one move should score.
pub(super) struct Course {
    intent: Intent,
    situation: Situation,
    /// With tiles in the bag, the score that it aims for.
    wanted: i64,
    /// With none: the margin to end on, and what the person is about to score.
    finish: i64,
    reply: i64,
    least_score: i64,
    /// Below this, a play looks like a collapse.
    least_aim: i64,
    endgame_nodes: u32,
    pub(super) rare_cost: i64,
}

impl Steering {
    /// The share of games that it must try to win against this person, so that it wins as many as it should.
    pub(super) fn share_to_try(&self, situation: &Situation) -> f64 {
        let Self { slow, fast, .. } = self;
        let speed = ((self.pace(situation) - slow.pace) / (fast.pace - slow.pace)).clamp(0.0, 1.0);
        let trying = Band { low: slow.wins_when_trying, high: fast.wins_when_trying }.at(speed);
        let by_accident = Band { low: slow.wins_by_accident, high: fast.wins_by_accident }.at(speed);
        ((100 - self.person_win_percent) as f64 / 100.0 - by_accident) / (trying - by_accident)
    }

    pub(super) fn course(&self, draws: Draws, situation: &Situation, intent: Intent, deviates: bool) -> Course {
        let (pace, bag) = (self.pace(situation), situation.bag_len as f64);
        let (side, cushion) =
            if intent == Intent::Win { (1.0, self.cushion_to_win) } else { (-1.0, self.cushion_to_lose) };
        let finish = side * self.final_margin.at(draws.unit("margin", &[]));
        let cushion = side * cushion * pace * Band { low: LAST_CUSHION, high: 1.0 }.at((bag / CUSHION_BAG).min(1.0));
        // The lead swings by a turn's score with every move, so it is measured halfway.
        let gap = finish + cushion - (situation.margin_after(0) as f64 + pace / 2.0);
        let must_catch_up = intent == Intent::Win && gap > 0.0;
        let gain = HALF_GAIN_BAG / (HALF_GAIN_BAG + if must_catch_up { bag / 4.0 } else { bag });
        let lean = if deviates { -side * self.deviation_size * pace } else { 0.0 };

        let own_average = f64::from(situation.own_score) / f64::from((situation.move_count / 2).max(1));
        let least_aim = (self.least_share * own_average).max(self.least_score.into());
        let wanted = (pace + gain * gap + lean).max(least_aim);
        // It grows less fussy about its words as the score that it needs gets out of reach.
        let fussiness = (2.0 * pace / wanted).min(1.0);
        Course {
            intent,
            situation: *situation,
            wanted: wanted as i64,
            finish: finish as i64,
            reply: (ENDGAME_PACE * pace * situation.unseen_tiles.min(3) as f64 / 3.0) as i64,
            least_score: self.least_score.into(),
            least_aim: least_aim as i64,
            endgame_nodes: self.endgame_nodes,
            rare_cost: (self.rare_word_points * fussiness * fussiness * TENTHS as f64) as i64,
        }
    }

    /// The person's points a turn.
    fn pace(&self, situation: &Situation) -> f64 {
        let points = f64::from(situation.opponent_score.max(0)) + self.usual_pace * self.usual_pace_turns;
        points / (f64::from(situation.move_count.div_ceil(2)) + self.usual_pace_turns)
    }
}

impl Course {
    #[inline]
    pub(super) fn cost(&self, offer: Offer) -> i64 {
        let score = i64::from(offer.score);
        let feeble = EACH_POINT_TOO_FEW * (self.least_score - score).max(0);
        if self.situation.bag_len > 0 {
            return feeble + self.miss(score - self.wanted) + self.slump(score) - self.leave_worth(offer.leave);
        }
        let margin = self.final_margin(offer);
        let result = match offer.points_left {
            Some(_) => 0,
            None if margin.signum() == self.finish.signum() => -SURE_RESULT,
            None => WRONG_RESULT,
        };
        feeble + self.miss(margin - self.finish) + self.slump(score) + result
    }

    pub(super) fn exchange_cost(&self, leave: i32) -> i64 {
        EXCHANGE + self.miss(-self.wanted) - self.leave_worth(leave)
    }

    /// It searches only for a win that is still in doubt.
    pub(super) fn endgame_nodes(&self, cheapest: Offer) -> u32 {
        let safe = if cheapest.points_left.is_some() { self.finish + self.reply } else { 1 };
        if self.intent == Intent::Win && self.final_margin(cheapest) < safe { self.endgame_nodes } else { 0 }
    }

    /// Exact for a play that goes out, and otherwise a guess.
    #[inline]
    fn final_margin(&self, offer: Offer) -> i64 {
        let margin = self.situation.margin_after(offer.score);
        match offer.points_left {
            None => margin + 2 * i64::from(self.situation.unseen_points),
            Some(left) if self.situation.unseen_tiles <= ABOUT_TO_GO_OUT => margin - self.reply - 2 * i64::from(left),
            Some(_) => margin - self.reply,
        }
    }

    #[inline]
    fn miss(&self, excess: i64) -> i64 {
        excess.abs() * if (excess > 0) == (self.intent == Intent::Win) { SAFE_MISS } else { RISKY_MISS }
    }

    #[inline]
    fn slump(&self, score: i64) -> i64 {
        RISKY_MISS * (self.least_aim - score).max(0)
    }

    /// Good tiles are what it catches up with. To lose, it only needs a rack that it can play from.
    #[inline]
    fn leave_worth(&self, leave: i32) -> i64 {
        i64::from(if self.intent == Intent::Win { leave } else { leave / 4 })
    }
}

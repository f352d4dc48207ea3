//! Steering a game to a close finish, in steps that look like ordinary turns.
//!
//! The robot matches the person's pace, and closes a part of the gap to the lead that it wants with each move. That
//! lead has a cushion against the person's luck, which it gives up as the bag runs out.

use super::aim::{Left, Offer};
use super::leaves::TENTHS;
use super::profile::{Band, Record, Steering};
use super::{Draws, Intent};
use crate::game::Situation;

/// The cushion shrinks over this many of the bag's last tiles, down to [`LAST_CUSHION`] of itself.
const CUSHION_BAG: f64 = 40.0;
const LAST_CUSHION: f64 = 0.3;
/// With this many tiles in the bag, a move gives up half of a lead that is too large. Catching up is quicker.
const HALF_GAIN_BAG: f64 = 30.0;
/// The share of their pace that a person scores once the bag is empty.
const ENDGAME_PACE: f64 = 0.6;
/// Once the bag is empty, a person sheds a tile a turn for each so many points of their pace.
const PACE_PER_TILE: f64 = 9.0;

// Costs, in tenths of a point. The first two are for each point that a play misses its aim by.
const RISKY_MISS: i64 = 10;
const SAFE_MISS: i64 = 5;
const EACH_POINT_TOO_FEW: i64 = 60;
/// Holding back a Q or a Z ends in a turn that it cannot play, or one that scores too much.
const EACH_HEAVY_POINT: i64 = 15;
/// To lose, no leave is worth more, or it would hoard the blanks.
const MOST_LEAVE_TO_LOSE: i32 = 80;
const EXCHANGE: i64 = 60;
const SURE_RESULT: i64 = 150;
const WRONG_RESULT: i64 = 2000;

/// What one move should score.
pub(super) struct Course {
    intent: Intent,
    situation: Situation,
    /// With tiles in the bag, the score that it aims for.
    wanted: i64,
    /// With none: the margin to end on, and the person's points and tiles a turn.
    finish: i64,
    reply: f64,
    shed: f64,
    least_score: i64,
    /// Below this, a play looks like a collapse.
    least_aim: i64,
    endgame_nodes: u32,
    pub(super) rare_cost: i64,
}

impl Steering {
    /// The share of games that it must try to win against this person, so that it wins as many as it should.
    pub(super) fn share_to_try(&self, situation: &Situation) -> f64 {
        // Each kind of failure belongs to one end of the range, and fades quickly away from it.
        let speed = self.speed(self.pace(situation));
        let trying = self.at(speed * speed, |record| record.wins_when_trying);
        let by_accident = self.at(speed * (2.0 - speed), |record| record.wins_by_accident);
        ((100 - self.person_win_percent) as f64 / 100.0 - by_accident) / (trying - by_accident).max(0.01)
    }

    pub(super) fn course(&self, draws: Draws, situation: &Situation, intent: Intent, deviates: bool) -> Course {
        let (pace, bag) = (self.pace(situation), situation.bag_len as f64);
        let speed = self.speed(pace);
        let (side, cushion) = match intent {
            Intent::Win => (1.0, self.at(speed, |record| record.cushion_to_win)),
            Intent::Lose => (-1.0, self.at(speed, |record| record.cushion_to_lose)),
        };
        let finish = side * self.final_margin.at(draws.unit("margin", &[]));
        let cushion = side * cushion * Band { low: LAST_CUSHION, high: 1.0 }.at((bag / CUSHION_BAG).min(1.0));
        // The lead swings by a turn's score with every move, so it is measured halfway.
        let lead = situation.margin_after(0) as f64 + pace / 2.0;
        let gap = finish + cushion - self.at(speed, |record| record.finish_gain) - lead;
        let gain = HALF_GAIN_BAG / (HALF_GAIN_BAG + if gap > 0.0 { bag / 4.0 } else { bag });
        let swerve = if deviates { -side * self.deviation_size * pace } else { 0.0 };

        let own_average = f64::from(situation.own_score) / f64::from((situation.move_count / 2).max(1));
        let least_aim = (self.least_share * own_average).max(self.least_score.into());
        let wanted = (pace + gain * gap + swerve).max(least_aim);
        // It grows less fussy about its words as the score that it needs gets out of reach.
        let fussiness = (2.0 * pace / wanted).min(1.0);
        Course {
            intent,
            situation: *situation,
            wanted: wanted as i64,
            finish: finish as i64,
            reply: ENDGAME_PACE * pace,
            shed: (pace / PACE_PER_TILE).max(1.0),
            least_score: self.least_score.into(),
            least_aim: least_aim as i64,
            endgame_nodes: self.endgame_nodes,
            rare_cost: (self.rare_word_points * fussiness * fussiness * TENTHS as f64) as i64,
        }
    }

    /// Where a pace lies between the slow, at 0, and the fast, at 1.
    fn speed(&self, pace: f64) -> f64 {
        ((pace - self.slow.pace) / (self.fast.pace - self.slow.pace)).clamp(0.0, 1.0)
    }

    fn at(&self, speed: f64, figure: fn(&Record) -> f64) -> f64 {
        Band { low: figure(&self.slow), high: figure(&self.fast) }.at(speed)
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
        let heaviness = offer.left.filter(|_| self.intent == Intent::Lose).map_or(0, Left::heaviness);
        let looks = EACH_POINT_TOO_FEW * (self.least_score - score).max(0)
            + RISKY_MISS * (self.least_aim - score).max(0)
            + EACH_HEAVY_POINT * heaviness;
        if self.situation.bag_len > 0 {
            return looks + self.miss(score - self.wanted) - self.leave_worth(offer.leave);
        }
        let margin = self.final_margin(offer);
        let result = match offer.left {
            Some(_) => 0,
            None if margin.signum() == self.finish.signum() => -SURE_RESULT,
            None => WRONG_RESULT,
        };
        looks + self.miss(margin - self.finish) + result
    }

    pub(super) fn exchange_cost(&self, leave: i32) -> i64 {
        EXCHANGE + self.miss(-self.wanted) - self.leave_worth(leave)
    }

    /// It searches only for a win that is still in doubt.
    pub(super) fn endgame_nodes(&self, cheapest: Offer) -> u32 {
        let safe = if cheapest.left.is_some() { self.reply as i64 } else { 1 };
        if self.intent == Intent::Win && self.final_margin(cheapest) < safe { self.endgame_nodes } else { 0 }
    }

    /// Exact for a play that goes out, and otherwise a guess.
    #[inline]
    fn final_margin(&self, offer: Offer) -> i64 {
        let margin = self.situation.margin_after(offer.score);
        let unseen_points = self.situation.unseen_points;
        let Some(Left { tiles, points }) = offer.left else { return margin + 2 * i64::from(unseen_points) };
        // If it plays a tile a turn for the least that it would, who goes out first?
        let (own_turns, persons_turns) =
            (tiles.max(1) as f64, (self.situation.unseen_tiles as f64 / self.shed).max(1.0));
        let (turns, own) = (own_turns.min(persons_turns), self.least_aim as f64);
        let points = f64::from(points).min(f64::from(Left::USUAL_POINTS) * own_turns);
        let rest = if own_turns < persons_turns {
            turns * (own - self.reply) + 2.0 * f64::from(unseen_points) * (1.0 - turns / persons_turns)
        } else {
            turns * (own - self.reply) - own - 2.0 * points * (1.0 - (turns - 1.0) / own_turns)
        };
        margin + rest as i64
    }

    #[inline]
    fn miss(&self, excess: i64) -> i64 {
        excess.abs() * if (excess > 0) == (self.intent == Intent::Win) { SAFE_MISS } else { RISKY_MISS }
    }

    /// Good tiles are what it catches up with. To lose, it needs them less.
    #[inline]
    fn leave_worth(&self, leave: i32) -> i64 {
        i64::from(if self.intent == Intent::Win { leave } else { leave.min(MOST_LEAVE_TO_LOSE) / 2 })
    }
}

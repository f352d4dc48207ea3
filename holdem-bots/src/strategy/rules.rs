//! G1: a chart of starting hands, and made-hand rules after the flop.

use super::mix::Plan;
use super::postflop::MadeHands;
use super::stake::{all_in, call_share, most_total, raise_to};
use super::{ActionMix, Answer, Spot, Strategy, StrategyType};
use crate::cards::HandClass;
use crate::keys::{Settings, settings};
use crate::range::Range;
use crate::rng::Rng;
use crate::table::{Action, ActionKind, Position, SeatView, Street};

/// Tiers 1 to 8, each with the hands that it adds. Every other hand is of tier 9.
const CHART: [&str; 8] = [
    "QQ+,AKs,AKo",
    "TT+,AQs,AQo",
    "77+,ATs+,KJs+,QJs,AJo,KQo",
    "55+,A8s+,A5s,KTs,QTs,JTs,T9s,ATo,KJo",
    "22+,A2s+,K9s,Q9s,J9s,98s,87s,76s,KTo,QJo,QTo,JTo",
    "K5s+,Q8s,J8s,T8s,97s,86s,65s,54s,A5o+,K9o,T9o",
    "K2s+,Q4s+,J6s+,T6s+,96s,75s,64s,A2o+,K7o+,Q9o,J9o,98o",
    "Q2s+,J2s+,T2s+,95s,85s,74s,53s,43s,K2o+,Q5o+,J7o+,T7o+,97o,87o,76o",
];

settings! {
    struct Chart {
        /// The worst tier of the chart, from 1 to 9, that opens from early position.
        tier_early: whole = 4.0 in 0.0..=9.0,
        /// The worst tier that opens from middle position, or raises from the big blind.
        tier_middle: whole = 4.0 in 0.0..=9.0,
        /// The worst tier that opens from the cutoff.
        tier_cutoff: whole = 5.0 in 0.0..=9.0,
        /// The worst tier that opens from the button or the small blind.
        tier_button: whole = 7.0 in 0.0..=9.0,
        /// The worst tier that calls a raise.
        tier_call: whole = 3.0 in 0.0..=9.0,
        /// The worst tier that calls a raise in the big blind.
        tier_defend: whole = 6.0 in 0.0..=9.0,
        /// The worst tier that re-raises, or calls a re-raise or a large raise.
        tier_reraise: whole = 2.0 in 0.0..=9.0,
        /// The worst tier that plays for a deep stack.
        tier_all_in: whole = 1.0 in 0.0..=9.0,
        /// Tiers added to all but that one heads-up.
        tier_heads_up: whole = 1.0 in 0.0..=9.0,
        /// It calls with any hand where the pot odds ask for no more equity than this.
        any_hand_odds: number = 0.15 in 0.0..=0.5,
        /// A call of more than this many big blinds is of a large raise.
        large_raise_bb: number = 5.0 in 0.0..=1000.0,
        /// An opening raise, in big blinds. Each limper adds one.
        raise_base_bb: number = 3.0 in 2.0..=20.0,
        /// A re-raise, as a multiple of the raise.
        reraise_size: number = 3.0 in 2.0..=10.0,
        /// A raise or call for this share of the effective stack plays for all of it.
        preflop_commit_share: number = 0.38 in 0.05..=1.0,
        /// The effective stack, in big blinds, up to which it moves all-in with any hand that it plays.
        shove_bb: number = 12.0 in 0.0..=50.0,
    }
}

pub(super) struct G1 {
    chart: Chart,
    tiers: [u8; HandClass::COUNT],
    made_hands: MadeHands,
}

impl G1 {
    pub(super) fn strategy_type() -> StrategyType {
        let keys = [Chart::KEYS, &MadeHands::keys()].concat();
        StrategyType::new(
            "g1_rules",
            "A chart of starting hands, and made-hand rules after the flop.",
            &keys,
            Self::new,
        )
    }

    fn new(settings: &Settings) -> Self {
        let ranges = CHART.map(|tier| tier.parse::<Range>().expect("the chart is in range notation"));
        let mut tiers = [0; HandClass::COUNT];
        for class in HandClass::all() {
            tiers[class.index()] = 1 + ranges.iter().take_while(|it| it.class_weight(class) <= 0.0).count() as u8;
        }
        Self { chart: Chart::read(settings), tiers, made_hands: MadeHands::new(settings) }
    }

    fn plan(&self, view: &SeatView<'_>) -> Plan {
        if view.street() != Street::Preflop {
            return self.made_hands.plan(view);
        }
        let tier = f64::from(self.tiers[view.hole().class().index()]);
        let (to_raise, to_play) = self.chart.worst_tiers(view);
        let plan = if tier <= to_raise {
            Plan::new(self.chart.raise(view), "the chart raises")
        } else if tier <= to_play {
            Plan::new(view.legal().check_or_call(), "the chart calls")
        } else if view.to_call() > 0 && view.pot_odds() <= self.chart.any_hand_odds {
            Plan::new(Action::Call, "the price suits any hand").given([("required", view.pot_odds())])
        } else {
            Plan::new(view.legal().check_or_fold(), "not on the chart")
        };
        plan.given([("tier", tier), ("raise_tier", to_raise), ("play_tier", to_play)])
    }
}

impl Chart {
    /// The worst tier that raises here, and the worst that plays on.
    fn worst_tiers(&self, view: &SeatView<'_>) -> (f64, f64) {
        let wider = if view.hand().players().len() == 2 { self.tier_heads_up } else { 0.0 };
        let raises = view.actions().iter().filter(|action| action.kind.is_aggressive()).count();
        let is_large = view.to_call() as f64 > self.large_raise_bb * view.big_blind() as f64;
        let both = |tier| (tier, tier);
        match (raises, view.position()) {
            (0, Position::Early) => both(self.tier_early),
            (0, Position::Middle | Position::BigBlind) => both(self.tier_middle + wider),
            (0, Position::Cutoff) => both(self.tier_cutoff),
            (0, Position::Button | Position::SmallBlind) => both(self.tier_button + wider),
            _ if self.is_short(view) => both(self.tier_call + wider),
            _ if call_share(view) >= self.preflop_commit_share || raises > 2 => both(self.tier_all_in),
            _ if raises == 2 || is_large => (self.tier_all_in, self.tier_reraise + wider),
            (_, Position::BigBlind) => (self.tier_reraise + wider, self.tier_defend + wider),
            _ => (self.tier_reraise + wider, self.tier_call + wider),
        }
    }

    fn raise(&self, view: &SeatView<'_>) -> Action {
        let is_raised = view.actions().iter().any(|action| action.kind.is_aggressive());
        let callers = view.actions().iter().filter(|action| action.kind == ActionKind::Call).count() as f64;
        let multiple = if is_raised { self.reraise_size } else { self.raise_base_bb + callers };
        let total = multiple * view.hand().current_bet() as f64;
        let commits = self.is_short(view) || total >= self.preflop_commit_share * most_total(view);
        if commits { all_in(view) } else { raise_to(view, total) }
    }

    fn is_short(&self, view: &SeatView<'_>) -> bool {
        most_total(view) <= self.shove_bb * view.big_blind() as f64
    }
}

impl Strategy for G1 {
    fn is_applicable(&self, _: &Spot<'_>) -> bool {
        true
    }

    fn get_action(&self, spot: &Spot<'_>, rng: &mut Rng) -> Answer {
        self.plan(spot.view).draw(rng)
    }

    fn action_probabilities(&self, spot: &Spot<'_>, _: &mut Rng) -> ActionMix {
        self.plan(spot.view).mix()
    }

    fn uses_observer(&self) -> bool {
        false
    }
}

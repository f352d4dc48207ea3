//! Playing one block: every table, in every rotation, on the block's own deals.

use smallvec::SmallVec;

use super::session::{Chair, Deal, Occasion, Session};
use super::tally::{Block, Step, Tally};
use super::{ArenaFormat, ArenaHand, ArenaSettings, Layout, sit_and_go};
use crate::bot::Bot;
use crate::rng::Rng;
use crate::table::{Deck, HouseRules, MAX_SEATS, PlayerId};

/// About how many steps the graph of a whole run has, if it has fewer blocks than this.
const GRAPH_STEPS: u64 = 400;

/// Bots that have seen nothing, and what they are to play.
pub(crate) struct Contest<'a> {
    pub(crate) settings: &'a ArenaSettings,
    pub(crate) layout: &'a Layout,
    pub(crate) bots: &'a [Bot],
    /// All different, and none with a slash.
    pub(crate) names: &'a [String],
}

impl Contest<'_> {
    pub(crate) fn play_block(&self, block: u64, watch: &mut dyn FnMut(&ArenaHand<'_>)) -> Block {
        let (layout, deals) = (self.layout, self.layout.deals_in(block));
        let seed = Rng::stream(self.settings.seed, "block", block).next_u64();
        let step_count = (GRAPH_STEPS / layout.blocks()).clamp(1, deals);
        let mut result = Block {
            hands: 0,
            tallies: layout.tables.iter().map(|bots| vec![Tally::default(); bots.len()]).collect(),
            steps: vec![Step { plays: 0, won: vec![0; layout.bots] }; step_count as usize],
        };
        // Rotation alone would leave each bot with the same neighbours for the whole run.
        let mut order: Vec<usize> = (0..layout.tables[0].len()).collect();
        Rng::stream(seed, "seating", 0).shuffle(&mut order);

        let mut number = layout.plays_before(block);
        for (bots, tallies) in layout.tables.iter().zip(&mut result.tallies) {
            for rotation in 0..bots.len() {
                let is_tournament = matches!(self.settings.format, ArenaFormat::SitAndGo(_));
                let mut session = Session {
                    chairs: self.chairs(bots, &order, rotation),
                    occasion: Occasion { block, deal: 0, rotation, is_tournament },
                    rules: HouseRules { rake: self.settings.rake, ..HouseRules::default() },
                    all_in_equity: self.settings.all_in_equity,
                    draws: Rng::stream(seed, "draws", rotation as u64),
                    tallies,
                    hands: &mut result.hands,
                    watch,
                    decisions: Vec::new(),
                };
                let mut cards = Rng::stream(seed, "cards", 0);
                for deal in 0..deals {
                    number += 1;
                    session.occasion.deal = layout.deals_before(block) + deal;
                    let step = &mut result.steps[(deal * step_count / deals) as usize];
                    step.plays += 1;
                    self.play_deal(&mut session, number, &mut cards, &mut step.won);
                }
            }
        }
        result
    }

    fn chairs(&self, bots: &[usize], order: &[usize], rotation: usize) -> Vec<Chair> {
        let chair = |place: usize| {
            let (tally, copy) = (order[(place + rotation) % bots.len()], place / bots.len());
            let (entrant, name) = (bots[tally], &self.names[bots[tally]]);
            let id: PlayerId = if self.layout.seats == bots.len() {
                name.as_str().into()
            } else {
                format!("{name}/{}", copy + 1).into()
            };
            let bot = self.bots[entrant].clone();
            Chair { observes: bot.uses_observer(), bot, id, entrant, tally }
        };
        (0..self.layout.seats).map(chair).collect()
    }

    /// Plays a hand or a game, and adds what each bot made of it to `won`.
    fn play_deal(&self, session: &mut Session<'_>, number: u64, cards: &mut Rng, won: &mut [i64]) {
        let ArenaSettings { stakes, min_stack, max_stack, .. } = *self.settings;
        if let ArenaFormat::SitAndGo(structure) = &self.settings.format {
            let game = sit_and_go::Game { structure, stakes, stack: min_stack, number };
            return game.play(session, &mut Rng::new(cards.next_u64()), won);
        }
        let (deck, equity_seed, count) = (Deck::shuffled(cards), cards.next_u64(), self.layout.seats);
        let first = (session.occasion.deal % count as u64) as usize;
        let chairs = (first..count).chain(0..first);
        let seats: SmallVec<[_; MAX_SEATS]> =
            chairs.map(|chair| (chair, min_stack + cards.below(max_stack - min_stack + 1))).collect();
        let (_, by_seat) = session.play(&Deal { number, stakes, deck, seats: &seats, equity_seed });
        for (&(chair, _), gain) in seats.iter().zip(by_seat) {
            let total = &mut won[session.chairs[chair].entrant];
            *total = total.saturating_add(gain);
        }
    }
}

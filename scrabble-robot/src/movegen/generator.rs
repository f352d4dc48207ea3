//! The generator's public face, and the choice of instruction set.

use super::Position;
use super::rack_slots::RackSlots;
use super::scorer::Scorer;
use super::search::{Buffers, Search};
use crate::lexicon::graph::Graph;
use crate::rules::{Direction, Rack, ScoredPlay};

/// Lists legal plays. Keep one for each thread: once its buffers have grown, it allocates nothing.
///
/// Each placement of tiles is listed once, and each letter and square for a blank is a placement of its own. On an empty
/// board that is the same flipped over its diagonal, as the standard one is, only the plays across are listed. Tiles
/// beyond the rules' rack size, counted in the rack's order, are left out.
#[derive(Debug, Default)]
pub struct Generator {
    buffers: Buffers,
    ranked: Vec<ScoredPlay>,
}

impl Generator {
    /// A generator with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every legal play, in the ranking order that [`ScoredPlay`] describes.
    pub fn plays(&mut self, position: &Position, rack: Rack) -> &[ScoredPlay] {
        self.ranked.clear();
        dispatch(&mut self.buffers, position, rack, |play| self.ranked.push(play));
        self.ranked.sort_unstable();
        &self.ranked
    }

    /// The first of [`plays`](Self::plays), without the cost of ranking the rest.
    pub fn best(&mut self, position: &Position, rack: Rack) -> Option<ScoredPlay> {
        let mut best: Option<ScoredPlay> = None;
        self.for_each(position, rack, |play| {
            if best.is_none_or(|best| play.score >= best.score && play < best) {
                best = Some(play);
            }
        });
        best
    }

    /// Calls `visit` with every legal play, in no promised order. This is the fastest form.
    pub fn for_each(&mut self, position: &Position, rack: Rack, visit: impl FnMut(ScoredPlay)) {
        dispatch(&mut self.buffers, position, rack, visit);
    }
}

fn dispatch(buffers: &mut Buffers, position: &Position, rack: Rack, visit: impl FnMut(ScoredPlay)) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn accelerated(buffers: &mut Buffers, position: &Position, rack: Rack, visit: impl FnMut(ScoredPlay)) {
            generate(buffers, position, rack, visit);
        }

        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            #[expect(unsafe_code, reason = "each step of the walk counts bits, which plain x86-64 does slowly")]
            // SAFETY: the processor has every feature that `accelerated` is compiled for.
            return unsafe { accelerated(buffers, position, rack, visit) };
        }
    }
    generate(buffers, position, rack, visit);
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "it must be compiled within each of its callers' instruction sets")]
fn generate(buffers: &mut Buffers, position: &Position, rack: Rack, visit: impl FnMut(ScoredPlay)) {
    let rules = position.rules();
    let rack = &RackSlots::new(rack.iter().take(rules.rack_size()), rules.alphabet().mask());
    let mut scorer = Scorer { rules, rack, visit };
    let graph = position.lexicon().graph();
    let (opening, start) = (position.board().tile_count() == 0, rules.layout().start());
    let across_only = opening && rules.layout().is_symmetric();
    for lane in position.lanes().iter().take_while(|lane| !across_only || lane.direction == Direction::Across) {
        let opens_here = opening && lane.index == start.lane(lane.direction);
        let hooks = lane.crossed | u32::from(opens_here) << start.offset(lane.direction);
        // With the width a constant in each arm, the walk is compiled once for each.
        if graph.wide {
            Search { graph: Graph { wide: true, ..graph }, rack, buffers }.find_words(lane, hooks);
        } else {
            Search { graph: Graph { wide: false, ..graph }, rack, buffers }.find_words(lane, hooks);
        }
        scorer.score(lane, buffers.words());
    }
}

#[cfg(all(test, feature = "default-lexicon"))]
mod tests {
    use super::*;
    use crate::{Game, Lexicon, Move, Rules};

    #[test]
    fn the_portable_and_the_accelerated_walk_agree() {
        let mut generator = Generator::new();
        let mut compared = 0;
        for seed in 0..4 {
            let mut game = Game::new(&Rules::english(), &Lexicon::english(), seed).unwrap();
            while game.outcome().is_none() {
                let (rack, mut portable) = (game.rack(game.to_move()), Vec::new());
                generate(&mut Buffers::default(), game.position(), rack, |play| portable.push(play));
                portable.sort();
                assert_eq!(generator.plays(game.position(), rack), portable);
                compared += portable.len();
                game.apply(portable.first().map_or(Move::Pass, |best| Move::Play(best.play))).unwrap();
            }
        }
        assert!(compared > 50_000, "only {compared} plays were compared");
    }
}

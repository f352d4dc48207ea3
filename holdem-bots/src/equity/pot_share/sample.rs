//! Equity by Monte Carlo.

use super::tally::{Tally, for_players, winners};
use super::workers::Workers;
use crate::cards::Board;
use crate::equity::deal::{Dealer, Field};
use crate::eval::Hand;
use crate::rng::Rng;

/// Each part has a random stream of its own. Changing its size changes every seeded result.
const SAMPLES_PER_PART: u64 = 1 << 14;

pub(super) fn sample(field: &Field, board: Board, samples: u64, seed: u64, workers: &mut Workers) -> Tally {
    let dealer = Dealer::new(field, board.to_come());
    workers.run(samples.div_ceil(SAMPLES_PER_PART) as usize, |part, tally| {
        let samples = SAMPLES_PER_PART.min(samples - part as u64 * SAMPLES_PER_PART);
        let rng = Rng::stream(seed, "equity", part as u64);
        for_players!(field.seats.len(), sample_part(&dealer, board.into(), samples, rng, tally));
    })
}

fn sample_part<const PLAYERS: usize>(dealer: &Dealer, board: Hand, samples: u64, rng: Rng, tally: &mut Tally) {
    dealer.each_sample(samples, rng, |hands, runout, weight| {
        let board = runout.iter().fold(board, |board, &card| board + card);
        tally.add_sample(winners::<PLAYERS>(std::array::from_fn(|player| (board + hands[player]).value())), weight);
    });
}

//! Each class's potential against a random hand, averaged over every flop.

use anyhow::Result;
use holdem_bots::{Board, CardSet, HandClass, PotentialQuery, Range};

use super::in_parallel;
use super::suits::canonical_boards;

/// The flops that can follow one hand.
pub(super) const FLOPS: f64 = 19_600.0;

/// `ppot`, `npot` and `nutpot`.
type Figures = [f64; 3];

pub(super) fn mean_over_flops() -> Result<Vec<Figures>> {
    let mut means = vec![Figures::default(); HandClass::COUNT];
    for part in in_parallel(&canonical_boards(3), |&(flop, copies)| part_of_means(flop, copies)) {
        means.as_flattened_mut().iter_mut().zip(part?.as_flattened()).for_each(|(mean, part)| *mean += part);
    }
    Ok(means)
}

fn part_of_means(flop: CardSet, copies: u32) -> Result<Vec<Figures>> {
    let (flop, random) = (Board::new(&flop.iter().collect::<Vec<_>>())?, Range::random());
    let mut part = vec![Figures::default(); HandClass::COUNT];
    for (combo, potential) in PotentialQuery::new(flop, [&random])?.of_range(&random)? {
        let share = f64::from(copies) / (FLOPS * combo.class().combo_count() as f64);
        for (sum, figure) in
            part[combo.class().index()].iter_mut().zip([potential.ppot, potential.npot, potential.nutpot])
        {
            *sum += share * figure;
        }
    }
    Ok(part)
}

//! Recomputes a sample of the file by other routes than the ones that filled it.

use anyhow::{Result, ensure};
use holdem_bots::{Board, Card, CardSet, Combo, EquityQuery, HandClass, PotentialQuery, PreflopMatrix, Range, Rng};

use super::in_parallel;
use super::potential::FLOPS;
use super::suits::each_subset;

const SEED: u64 = 1;
/// The matchups checked in each class's row.
const MATCHUPS_PER_CLASS: usize = 2;
const MULTIWAY_CELLS: usize = 16;
const MULTIWAY_SAMPLES: u64 = 1_000_000;
/// A bound on the standard error of the file's sampled columns.
const FILE_ERROR: f64 = 0.0002;
const ALLOWED_ERRORS: f64 = 4.5;
const POTENTIAL_HANDS: [&str; 2] = ["Ts9s", "AhKd"];

pub(super) fn check(matrix: &PreflopMatrix) -> Result<()> {
    let mut rng = Rng::new(SEED);
    let classes: Vec<HandClass> = HandClass::all().collect();
    let mut any_class = || classes[rng.below(classes.len() as u64) as usize];
    let matchups: Vec<_> = classes.repeat(MATCHUPS_PER_CLASS).into_iter().map(|class| (class, any_class())).collect();
    let cells: Vec<_> = (2..=9).cycle().take(MULTIWAY_CELLS).map(|opponents| (any_class(), opponents)).collect();

    let matchups = in_parallel(&matchups, |&(class, opponent)| check_matchup(matrix, class, opponent));
    let cells = in_parallel(&cells, |&(class, opponents)| check_multiway(matrix, class, opponents));
    let potentials = in_parallel(&POTENTIAL_HANDS, |hole| check_potential(matrix, hole.parse()?));
    matchups.into_iter().chain(cells).chain(potentials).collect()
}

/// Deal by deal, where the file was filled board by board.
fn check_matchup(matrix: &PreflopMatrix, class: HandClass, opponent: HandClass) -> Result<()> {
    let players = [Range::from(class), Range::from(opponent)];
    let (stored, fresh) = (matrix.equity(class, opponent), EquityQuery::new(&players).exact().run()?.equity[0]);
    ensure!((stored - fresh).abs() < 1e-12, "PEM2 gives {class} {stored} against {opponent}, and enumeration {fresh}");
    let deals: usize = class.combos().map(|combo| players[1].without(combo.set()).len()).sum();
    ensure!(matrix.compatible_combos(class, opponent) == deals, "PEM2 miscounts the deals of {class} and {opponent}");
    Ok(())
}

fn check_multiway(matrix: &PreflopMatrix, class: HandClass, opponents: usize) -> Result<()> {
    let (own, random) = (Range::from(class), Range::random());
    let players = std::iter::once(&own).chain(std::iter::repeat_n(&random, opponents));
    let result = EquityQuery::new(players).samples(MULTIWAY_SAMPLES).seed(SEED).run()?;
    let (stored, fresh) = (matrix.equity_vs_random(class, opponents), result.equity[0]);
    let allowed = ALLOWED_ERRORS * result.std_error.hypot(FILE_ERROR);
    ensure!(
        (stored - fresh).abs() < allowed,
        "PEM2 gives {class} {stored} against {opponents} hands, and sampling {fresh}"
    );
    Ok(())
}

/// One combo on each of its flops, where the file was filled from families of flops.
fn check_potential(matrix: &PreflopMatrix, hole: Combo) -> Result<()> {
    let mut flops = Vec::new();
    each_subset(&(!hole.set()).iter().collect::<Vec<Card>>(), 3, CardSet::EMPTY, &mut |flop| flops.push(flop));
    let random = Range::random();
    let stored = matrix.potential(hole.class());
    let mut gaps = [stored.ppot, stored.npot, stored.nutpot];
    for flop in flops {
        let fresh = PotentialQuery::new(Board::new(&flop.iter().collect::<Vec<_>>())?, [&random])?.of(hole)?;
        gaps.iter_mut().zip([fresh.ppot, fresh.npot, fresh.nutpot]).for_each(|(gap, figure)| *gap -= figure / FLOPS);
    }
    ensure!(gaps.iter().all(|gap| gap.abs() < 1e-7), "PEM2's potential of {} is out by {gaps:?}", hole.class());
    Ok(())
}

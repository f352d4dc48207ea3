//! `cargo xtask selfplay`: what the Gomoku engine does with no limit given, measured over whole games.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gomoku_engine::{Game, Limits, Stage};
use indicatif::ProgressBar;

use crate::matches::entrant::{Allowance, Entrant};
use crate::matches::referee::{self, Terms};
use crate::matches::{Match, cores, openings};

const MEDIAN_DEPTH: u8 = 12;
const MEAN_TIME: Duration = Duration::from_millis(500);
const OPPONENT_DEPTH: u8 = 4;
const SCORE_PERCENT: f64 = 85.0;

/// What to measure.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only this part
    part: Option<Part>,
    /// The number of openings [default: 10 for depth, 50 for strength]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=5_000))]
    openings: Option<u16>,
    /// Picks the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Depth and time, in games against itself, one at a time
    Depth,
    /// The score against its own depth-4 search, with both colours of each opening
    Strength,
}

/// Plays the games, and fails if a target is missed.
pub fn run(args: &Args) -> Result<()> {
    let out = &mut io::stdout();
    let openings = |usual| {
        openings::balanced(&Game::default(), args.openings.unwrap_or(usual).into(), openings::USUAL_STONES, args.seed)
    };
    let deep = args.part == Some(Part::Strength) || measure_depth(&openings(10)?, out)?;
    let strong = args.part == Some(Part::Depth) || measure_strength(&openings(50)?, out)?;
    ensure!(deep && strong, "a target was missed");
    Ok(())
}

/// Our engine with no limit, and with `allowance`.
fn entrants(allowance: Allowance) -> Result<[Entrant; 2]> {
    Ok([Entrant::parse("ours", Allowance::default())?, Entrant::parse("ours", allowance)?])
}

fn measure_depth(openings: &[Game], out: &mut impl Write) -> Result<bool> {
    let (entrants, mut choices) = (entrants(Allowance::default())?, Vec::new());
    for opening in ProgressBar::new(openings.len() as u64).wrap_iter(openings.iter()) {
        let played = referee::play(&entrants, 1, opening, &Terms::default());
        if let Some((_, fault)) = played.fault {
            bail!("{fault}");
        }
        choices.extend(played.turns.into_iter().filter_map(|turn| Some((turn.choice?, turn.elapsed))));
    }
    let moves = choices.len();
    // The instant answers are left out of the time as well, where they would only flatter it.
    choices.retain(|(choice, _)| !choice.proven && choice.stage != Stage::Book);
    ensure!(!choices.is_empty(), "no move needed a search");
    choices.sort_by_key(|(choice, _)| choice.depth);
    let searches = choices.len();
    let [least, median, most] = [0, (searches - 1) / 2, searches - 1].map(|at| choices[at].0.depth);
    let times = || choices.iter().map(|&(_, elapsed)| elapsed);
    let (mean, longest) = (times().sum::<Duration>() / searches as u32, times().max().unwrap_or_default());
    let nodes = choices.iter().map(|(choice, _)| choice.nodes).sum::<u64>() / searches as u64;

    writeln!(
        out,
        "{} games against itself: {moves} moves, of which {searches} were unproven searches",
        openings.len()
    )?;
    writeln!(out, "  least depth   {least} (target {})", Limits::DEFAULT_DEPTH)?;
    writeln!(out, "  median depth  {median} (target {MEDIAN_DEPTH}); greatest {most}")?;
    let deep = choices.iter().filter(|(choice, _)| choice.depth >= MEDIAN_DEPTH).count();
    writeln!(out, "  {MEDIAN_DEPTH} or deeper  {}%", 100 * deep / searches)?;
    writeln!(out, "  mean time     {mean:.0?} (target under {MEAN_TIME:?}); longest {longest:.0?}")?;
    writeln!(out, "  mean nodes    {nodes}")?;
    Ok(least >= Limits::DEFAULT_DEPTH && median >= MEDIAN_DEPTH && mean < MEAN_TIME)
}

fn measure_strength(openings: &[Game], out: &mut impl Write) -> Result<bool> {
    let entrants = entrants(Allowance { depth: Some(OPPONENT_DEPTH), ..Allowance::default() })?;
    let contest = Match { entrants, terms: Terms::default(), concurrency: cores(), sprt: None };
    let standings = contest.play(openings, |_| Ok(()))?;
    ensure!(standings.faults.is_empty(), "a game was lost to a fault");
    let (won, drawn, lost, percent) = (standings.won, standings.drawn, standings.lost, 100.0 * standings.pairs.score());

    writeln!(out, "{} games against depth {OPPONENT_DEPTH}: {won} won, {drawn} drawn, {lost} lost", standings.games())?;
    writeln!(out, "  score         {percent:.1}% (target {SCORE_PERCENT}%)")?;
    Ok(percent >= SCORE_PERCENT)
}

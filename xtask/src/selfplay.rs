//! `cargo xtask selfplay`: what the Gomoku engine does with no limit given, measured over whole games.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use gomoku_engine::{Choice, Colour, Engine, Game, Limits, Options, Outcome, Point, Stage};
use indicatif::ProgressBar;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::replay::timed;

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
    let openings = |usual| openings(args.openings.unwrap_or(usual).into(), args.seed);
    let deep = args.part == Some(Part::Strength) || measure_depth(&openings(10)?, out)?;
    let strong = args.part == Some(Part::Depth) || measure_strength(&openings(50)?, out)?;
    ensure!(deep && strong, "a target was missed");
    Ok(())
}

/// Different positions of four stones near the centre, which a short search finds about level.
fn openings(count: usize, seed: u64) -> Result<Vec<Game>> {
    const LEVEL: i32 = 3_000;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Engine::new(Options::default().table_bytes(1 << 20));
    let mut openings = Vec::new();
    while openings.len() < count {
        let mut game = Game::default();
        let mut near_centre = || 6 + (rng.next_u32() % 7) as u8;
        while game.actions().len() < 4 {
            // An occupied point is drawn again.
            let _ = game.play(Point::new(near_centre(), near_centre()));
        }
        engine.clear();
        if !openings.contains(&game) && engine.choose(&game, &Limits::default().depth(8))?.score.abs() <= LEVEL {
            openings.push(game);
        }
    }
    Ok(openings)
}

/// Plays to the end, with an engine for each colour, and returns the game and each choice with its time.
fn play_out(opening: &Game, limits: impl Fn(Colour) -> Limits) -> Result<(Game, Vec<(Choice, Duration)>)> {
    let (mut game, mut choices) = (opening.clone(), Vec::new());
    let mut engines = [Engine::default(), Engine::default()];
    while game.outcome().is_none() {
        let (choice, elapsed) = timed(|| engines[game.to_move() as usize].choose(&game, &limits(game.to_move())));
        let choice = choice?;
        game.play(choice.action)?;
        choices.push((choice, elapsed));
    }
    Ok((game, choices))
}

fn measure_depth(openings: &[Game], out: &mut impl Write) -> Result<bool> {
    let mut choices = Vec::new();
    for opening in ProgressBar::new(openings.len() as u64).wrap_iter(openings.iter()) {
        choices.extend(play_out(opening, |_| Limits::default())?.1);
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
    let pairings: Vec<_> = openings.iter().flat_map(|opening| Colour::BOTH.map(|ours| (opening, ours))).collect();
    let progress = ProgressBar::new(pairings.len() as u64);
    let play = |&(opening, ours): &(&Game, Colour)| {
        let limits = |colour| if colour == ours { Limits::default() } else { Limits::default().depth(OPPONENT_DEPTH) };
        let (game, _) = play_out(opening, limits)?;
        progress.inc(1);
        Ok(game.outcome().and_then(Outcome::winner).map(|winner| winner == ours))
    };
    let results: Vec<Option<bool>> = pairings.par_iter().map(play).collect::<Result<_>>()?;
    progress.finish_and_clear();
    let [won, drawn, lost] = [Some(true), None, Some(false)].map(|kind| results.iter().filter(|&&r| r == kind).count());
    let percent = 50.0 * (2 * won + drawn) as f64 / results.len() as f64;

    writeln!(out, "{} games against depth {OPPONENT_DEPTH}: {won} won, {drawn} drawn, {lost} lost", results.len())?;
    writeln!(out, "  score         {percent:.1}% (target {SCORE_PERCENT}%)")?;
    Ok(percent >= SCORE_PERCENT)
}

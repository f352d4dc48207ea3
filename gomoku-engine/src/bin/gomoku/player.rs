//! The flags that set up an engine, and its choices in words.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use gomoku_engine::{Choice, Engine, Game, Limits, Options, Settings, Weights};

use crate::input::read_file;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineArgs {
    /// Answer within this many milliseconds
    #[arg(long, value_name = "N")]
    time_ms: Option<u64>,
    /// Search at most this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Stop after this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: Option<u8>,
    /// Threads that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: u16,
    /// The transposition table's memory
    #[arg(long, value_name = "MIB", default_value_t = 16, value_parser = value_parser!(u16).range(1..=16_384))]
    table_mib: u16,
    /// Evaluation weights, in place of the classic ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Search settings, in place of the defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

/// An engine, and how long it may think.
pub(crate) struct Player {
    pub(crate) weights: Weights,
    engine: Engine,
    limits: Limits,
}

impl Player {
    pub(crate) fn new(args: &EngineArgs) -> Result<Self> {
        let weights = args.weights.as_ref().map(|path| read_file(path, |text| Ok(Weights::from_toml(text)?)));
        let settings = args.settings.as_ref().map(|path| read_file(path, |text| Ok(Settings::from_toml(text)?)));
        let (weights, settings) = (weights.transpose()?.unwrap_or_default(), settings.transpose()?.unwrap_or_default());
        let table_bytes = usize::from(args.table_mib).saturating_mul(1 << 20);
        let options = Options::default().threads(args.threads.into()).table_bytes(table_bytes);
        let engine = Engine::new(options.weights(weights.clone()).settings(settings));
        if engine.table_bytes() < table_bytes {
            writeln!(io::stderr(), "note: there is memory for a table of only {} MiB", engine.table_bytes() >> 20)?;
        }

        let mut limits = Limits::default();
        if let Some(time_ms) = args.time_ms {
            limits = limits.time(Duration::from_millis(time_ms));
        }
        if let Some(nodes) = args.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(depth) = args.depth {
            limits = limits.depth(depth);
        }
        Ok(Self { weights, engine, limits })
    }

    pub(crate) fn choose(&mut self, game: &Game, progress: impl FnMut(&Choice)) -> Result<(Choice, Duration)> {
        let start = Instant::now();
        let choice = self.engine.choose_with_progress(game, &self.limits, progress)?;
        Ok((choice, start.elapsed()))
    }
}

/// The move in both forms, such as `K10 (9,9)`.
pub(crate) fn name_move(game: &Game, choice: &Choice) -> String {
    match choice.action.point() {
        Some(point) => format!("{} ({point})", game.notation().label(point)),
        None => choice.action.to_string(),
    }
}

/// The score in words.
pub(crate) fn outlook(choice: &Choice) -> String {
    let Some(moves) = choice.moves_to_end() else { return format!("{:+}", choice.score) };
    let result = if choice.score > 0 { "win" } else { "loss" };
    format!("{result} in {moves}, {}", if choice.proven { "proven" } else { "not proven" })
}

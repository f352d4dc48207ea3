//! One module an engine: the shape of its case files, and how its public API decides them.

mod gomoku;
mod poker;
mod scrabble;
mod utility;

use anyhow::{Result, bail};

use super::{Case, Decision};

/// Replays `case` with the engine that its folder names.
pub(super) fn replay(engine: &str, case: &Case) -> Result<Vec<Decision>> {
    match engine {
        "gomoku" => gomoku::replay(case),
        "poker" => poker::replay(case),
        "scrabble" => scrabble::replay(case),
        "utility" => utility::replay(case),
        _ => bail!("no engine is called `{engine}`"),
    }
}

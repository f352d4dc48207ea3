//! One module an engine: the shape of its case files, and how its public API decides them.

use anyhow::{Result, bail};

use super::{Case, Decision};

/// Replays `case` with the engine that its folder names.
pub(super) fn replay(engine: &str, _case: &Case) -> Result<Vec<Decision>> {
    bail!("no engine is called `{engine}`")
}

//! Utility cases. One that names a `profile` gives inputs, and any other gives each action's values.

mod profile;
mod values;

use anyhow::Result;

use crate::replay::{Case, Decision};

pub(super) fn replay(case: &Case) -> Result<Vec<Decision>> {
    if case.parse::<toml::Table>()?.contains_key("profile") { profile::replay(case) } else { values::replay(case) }
}

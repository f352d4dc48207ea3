//! The TOML format of a matrix.

use super::document::{self, Entry};
use super::{ConfigError, ConfigProblem, FORMAT_VERSION, load};
use crate::matrix::{Matrix, PHASES_KEY};
use crate::model::{Category, Encounter, MatrixError, Settings, names};

/// The one role of a config that lists none, and likewise the one context.
const DEFAULT_NAME: &str = "Default";

impl Matrix {
    /// Reads a TOML config: either changes to a preset, or a game's own categories, roles and contexts.
    ///
    /// ```
    /// use utility_ai::{Matrix, mmo};
    ///
    /// let matrix = Matrix::from_toml("version = 1\npreset = 'mmo'\nroles.Tank.Damage = 1.25")?;
    /// assert_eq!(matrix.role_multiplier(mmo::TANK, mmo::DAMAGE), Ok(1.25));
    /// # Ok::<(), utility_ai::ConfigError>(())
    /// ```
    ///
    /// # Errors
    /// When the config is not valid. The error has the line and, for an unknown key, the nearest known one.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        let text = load::normalised(text)?;
        let root = document::parse(&text)?;
        let entries = document::entries(&root, &text)?;
        // The version comes first, since a newer format may have keys that this one lacks.
        let has_version = check_version(&entries)?;
        let [_, preset, scoring, categories, roles, contexts, encounters] = document::fields(
            &entries,
            ["version", "preset", "scoring", "categories", "roles", "contexts", "encounters"],
        )?;
        if !has_version {
            return Err(ConfigError::new(ConfigProblem::MissingVersion));
        }
        let (categories, roles, contexts) = (table(categories)?, table(roles)?, table(contexts)?);

        let mut matrix = match preset {
            Some(preset) => named_preset(preset)?,
            None => own_matrix(&categories, &roles, &contexts)?,
        };
        *matrix.settings_mut() = read_settings(&table(scoring)?)?;
        read_row(&mut matrix, &categories, Self::set_base_weight)?;
        for entry in roles {
            let role = entry.blame(matrix.role(entry.key))?;
            read_row(&mut matrix, &entry.table()?, |matrix, category, x| {
                matrix.set_role_multiplier(role, category, x)
            })?;
        }
        for entry in contexts {
            let context = entry.blame(matrix.context(entry.key))?;
            read_row(&mut matrix, &entry.table()?, |matrix, category, x| {
                matrix.set_context_modifier(context, category, x)
            })?;
        }
        for entry in table(encounters)? {
            read_encounter(&mut matrix, entry)?;
        }
        Ok(matrix)
    }
}

/// Whether there is a version; an error if it is not ours.
fn check_version(entries: &[Entry<'_>]) -> Result<bool, ConfigError> {
    let Some(entry) = entries.iter().find(|entry| names::same(entry.key, "version")) else {
        return Ok(false);
    };
    match entry.count(u16::MAX)? {
        FORMAT_VERSION => Ok(true),
        other => Err(entry.error(ConfigProblem::UnsupportedVersion(other))),
    }
}

/// A table that was left out is empty.
fn table(entry: Option<Entry<'_>>) -> Result<Vec<Entry<'_>>, ConfigError> {
    entry.map_or(Ok(Vec::new()), |entry| entry.table())
}

fn named_preset(entry: Entry<'_>) -> Result<Matrix, ConfigError> {
    entry.blame(names::find("preset", entry.string()?, ["mmo"].into_iter()))?;
    Ok(Matrix::mmo())
}

fn own_matrix(categories: &[Entry<'_>], roles: &[Entry<'_>], contexts: &[Entry<'_>]) -> Result<Matrix, ConfigError> {
    if categories.is_empty() {
        let advice = "there are no categories: list your own under `[categories]`, or write `preset = \"mmo\"`";
        return Err(ConfigError::new(ConfigProblem::Syntax(advice.into())));
    }
    let mut axes = [
        axis(categories, "category", Matrix::MAX_CATEGORIES)?,
        axis(roles, "role", Matrix::MAX_ROLES)?,
        axis(contexts, "context", Matrix::MAX_CONTEXTS)?,
    ];
    keep_preset_ids(&mut axes);
    let [category_names, role_names, context_names] = axes;
    // All that `axis` lets through to fail here is a category with the reserved name.
    let suspect = categories.iter().find(|entry| names::same(entry.key, PHASES_KEY)).unwrap_or(&categories[0]);
    suspect.blame(Matrix::new(&category_names, &role_names, &context_names))
}

/// Puts the preset's names first in a file that has them all, so that the constants in `mmo` hold for it.
fn keep_preset_ids(axes: &mut [Vec<&str>; 3]) {
    let preset = Matrix::mmo();
    let preset = [&preset.categories, &preset.roles, &preset.contexts];
    let has = |axis: &[&str], name| axis.iter().any(|own| names::same(own, name));
    if axes.iter().zip(preset).all(|(axis, known)| known.iter().all(|name| has(axis, name))) {
        for (axis, known) in axes.iter_mut().zip(preset) {
            axis.sort_by_key(|name| known.find(name).unwrap_or(usize::MAX));
        }
    }
}

/// The names along one axis, checked here so that a bad one is reported on its own line.
fn axis<'a>(entries: &[Entry<'a>], kind: &'static str, limit: usize) -> Result<Vec<&'a str>, ConfigError> {
    if let Some(extra) = entries.get(limit) {
        return Err(extra.error(MatrixError::TooMany { kind, limit }));
    }
    if entries.is_empty() {
        return Ok(vec![DEFAULT_NAME]);
    }
    entries.iter().map(|entry| entry.blame(names::validate(kind, entry.key)).map(|()| entry.key)).collect()
}

fn read_settings(entries: &[Entry<'_>]) -> Result<Settings, ConfigError> {
    let [enable, rollout, amplify, log_scoring, log_top_actions] =
        document::fields(entries, ["enable", "rollout_percent", "amplify", "log_scoring", "log_top_actions"])?;
    let flag = |entry: Option<Entry<'_>>, default| entry.map_or(Ok(default), |entry| entry.flag());
    let count = |entry: Option<Entry<'_>>, default, most| entry.map_or(Ok(default), |entry| entry.count(most));
    let default = Settings::default();
    Ok(Settings {
        enable: flag(enable, default.enable)?,
        rollout_percent: count(rollout, default.rollout_percent.into(), Settings::FULL_ROLLOUT.into())? as u8,
        amplify: flag(amplify, default.amplify)?,
        log_scoring: flag(log_scoring, default.log_scoring)?,
        log_top_actions: count(log_top_actions, default.log_top_actions, u16::MAX)?,
    })
}

/// Hands each `Category = number` to `set`.
fn read_row(
    matrix: &mut Matrix,
    entries: &[Entry<'_>],
    set: impl Fn(&mut Matrix, Category, f32) -> Result<(), MatrixError>,
) -> Result<(), ConfigError> {
    for entry in entries {
        let category = entry.blame(matrix.category(entry.key))?;
        entry.blame(set(matrix, category, entry.number()?))?;
    }
    Ok(())
}

fn read_encounter(matrix: &mut Matrix, entry: Entry<'_>) -> Result<(), ConfigError> {
    let encounter = entry.blame(matrix.add_encounter(entry.key))?;
    let entries = entry.table()?;
    for field in &entries {
        field.blame(names::find("key", field.key, matrix.categories.iter().chain([PHASES_KEY])))?;
    }
    let (phases, multipliers): (Vec<_>, Vec<_>) = entries.iter().partition(|field| names::same(field.key, PHASES_KEY));
    read_multipliers(matrix, encounter, &multipliers)?;
    for phase in table(phases.first().copied())? {
        let id = phase.blame(matrix.add_phase(entry.key, phase.key))?;
        read_multipliers(matrix, id, &phase.table()?)?;
    }
    Ok(())
}

fn read_multipliers(matrix: &mut Matrix, encounter: Encounter, entries: &[Entry<'_>]) -> Result<(), ConfigError> {
    read_row(matrix, entries, |matrix, category, x| matrix.set_encounter_multiplier(encounter, category, x))
}

//! The TOML format of a matrix.

use super::document::{Document, Entry, Fields, at_most};
use super::{ConfigError, ConfigProblem, load};
use crate::matrix::{Matrix, PHASES_KEY};
use crate::model::{Category, Encounter, MatrixError, Settings, names};

pub(super) const MATRIX_KEYS: [&str; 6] = ["preset", "scoring", "categories", "roles", "contexts", "encounters"];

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
        let document = Document::of(&text, None);
        read_matrix(&document.root(&document.parse(&text)?, &MATRIX_KEYS)?)
    }
}

/// The matrix in the top level of a config or a profile.
pub(super) fn read_matrix(root: &Fields<'_>) -> Result<Matrix, ConfigError> {
    let (categories, roles, contexts) = (root.table("categories")?, root.table("roles")?, root.table("contexts")?);
    let mut matrix = match root.get("preset") {
        Some(preset) => named_preset(preset)?,
        None => own_matrix(&categories, &roles, &contexts)?,
    };
    *matrix.settings_mut() = read_settings(root)?;
    read_row(&mut matrix, &categories, Matrix::set_base_weight)?;
    for entry in roles {
        let role = entry.blame(matrix.role(entry.key))?;
        read_row(&mut matrix, &entry.table()?, |matrix, category, x| matrix.set_role_multiplier(role, category, x))?;
    }
    for entry in contexts {
        let context = entry.blame(matrix.context(entry.key))?;
        read_row(&mut matrix, &entry.table()?, |matrix, category, x| {
            matrix.set_context_modifier(context, category, x)
        })?;
    }
    for entry in root.table("encounters")? {
        read_encounter(&mut matrix, entry)?;
    }
    Ok(matrix)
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
    at_most(entries, kind, limit)?;
    if entries.is_empty() {
        return Ok(vec![DEFAULT_NAME]);
    }
    entries.iter().map(|entry| entry.blame(names::validate(kind, entry.key)).map(|()| entry.key)).collect()
}

fn read_settings(root: &Fields<'_>) -> Result<Settings, ConfigError> {
    let fields = root.fields("scoring", &["enable", "rollout_percent", "amplify", "log_scoring", "log_top_actions"])?;
    let default = Settings::default();
    Ok(Settings {
        enable: fields.flag("enable", default.enable)?,
        rollout_percent: fields
            .or("rollout_percent", default.rollout_percent, |it| it.count(Settings::FULL_ROLLOUT))?,
        amplify: fields.flag("amplify", default.amplify)?,
        log_scoring: fields.flag("log_scoring", default.log_scoring)?,
        log_top_actions: fields.or("log_top_actions", default.log_top_actions, |it| it.count(u16::MAX))?,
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
    let fields = Fields::new(entry.table()?, matrix.categories.iter().chain([PHASES_KEY]))?;
    let mut multipliers = entry.table()?;
    multipliers.retain(|field| !names::same(field.key, PHASES_KEY));
    read_multipliers(matrix, encounter, &multipliers)?;
    for phase in fields.table(PHASES_KEY)? {
        let id = phase.blame(matrix.add_phase(entry.key, phase.key))?;
        read_multipliers(matrix, id, &phase.table()?)?;
    }
    Ok(())
}

fn read_multipliers(matrix: &mut Matrix, encounter: Encounter, entries: &[Entry<'_>]) -> Result<(), ConfigError> {
    read_row(matrix, entries, |matrix, category, x| matrix.set_encounter_multiplier(encounter, category, x))
}

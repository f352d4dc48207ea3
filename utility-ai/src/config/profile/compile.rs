//! From a profile's files to its flat form.

use toml::de::DeTable;

use super::action::{ACTION_KEYS, Defaults, INERTIA};
use super::layers;
use super::scope::{Scope, UNIT, place_of};
use crate::config::document::{Document, Entry, Fields, at_most};
use crate::config::{ConfigError, ConfigProblem, toml_read};
use crate::matrix::Matrix;
use crate::model::{Action, Context, Group, MatrixError, Role, names};
use crate::profile::{ActionPlan, GroupPlan, Knob, KnobKind, Picker, Places, Profile, Source};

/// How many times smaller or larger a tuner may make a weight.
const WEIGHT_REACH: f32 = 20.0;

/// Compiles `sources`, the profile's own first. With `like`, its ids are those of that matrix.
pub(super) fn compile(sources: Vec<Source>, like: Option<&Matrix>) -> Result<Profile, Vec<ConfigError>> {
    let mut errors = Vec::new();
    match compile_layers(&sources, like, &mut errors) {
        Ok(profile) if errors.is_empty() => return Ok(Profile { sources, ..profile }),
        Ok(_) => {}
        Err(error) => errors.push(error),
    }
    Err(errors.into_iter().map(|error| error.in_file(sources[0].file.as_deref())).collect())
}

/// A faulty action is left out, and its error goes to `errors`.
fn compile_layers(
    sources: &[Source],
    like: Option<&Matrix>,
    errors: &mut Vec<ConfigError>,
) -> Result<Profile, ConfigError> {
    let mut document = Document::default();
    let texts: Vec<_> =
        sources.iter().rev().map(|source| document.append(&source.text, source.file.as_deref())).collect();
    let mut table = DeTable::new();
    for text in &texts {
        layers::merge(&mut table, document.parse(text)?);
    }
    let root = document.root(&table, &layers::root_keys())?;

    let (matrix, role, context) = read_matrix(&root, like)?;
    let mut scope = Scope::new(matrix, &root)?;
    let decision = root.fields("decision", &["compensate", "inertia", "pick", "within"])?;
    let defaults = Defaults {
        inertia: decision.or("inertia", 0.0, |inertia| scope.number(inertia, INERTIA))?,
        compensate: decision.flag("compensate", true)?,
    };
    let weighted = Picker::Weighted { within: decision.or("within", 0.1, |within| scope.number(within, UNIT))? };
    let pickers = [("best", Picker::Best), ("weighted", weighted)];
    let picker = decision.or("pick", Picker::Best, |pick| pick.choice("picker", &pickers))?;

    let (actions, groups) = read_actions(&mut scope, &root, defaults, errors)?;
    let mut knobs = weight_knobs(&scope.matrix, &root.table("categories")?, &actions);
    knobs.append(&mut scope.knobs);
    let Scope { matrix, inputs, program, .. } = scope;
    let action_ids: Vec<_> = actions.iter().map(|action| Action::named(&action.name)).collect();
    Ok(Profile {
        matrix,
        role,
        context,
        picker,
        inputs,
        actions,
        action_places: Places::new(&action_ids),
        action_ids,
        groups,
        program,
        knobs,
        sources: Vec::new(),
    })
}

/// The weights, with the role and the context that an agent starts in.
fn read_matrix(root: &Fields<'_>, like: Option<&Matrix>) -> Result<(Matrix, Role, Context), ConfigError> {
    if let Some(entry) =
        root.table("categories")?.iter().find(|it| ACTION_KEYS.iter().any(|key| names::same(key, it.key)))
    {
        let reason = "actions use that key for something else";
        return Err(entry.error(MatrixError::BadName { kind: "category", name: entry.key.to_owned(), reason }));
    }
    let written = toml_read::read_matrix(root)?;
    let matrix = match like {
        Some(old) => written.renumbered_like(old).map_err(ConfigError::new)?,
        None => written.clone(),
    };
    let role = match root.get("role") {
        Some(entry) => entry.blame(matrix.role(entry.string()?))?,
        None => matrix.role(written.roles.name(0)).map_err(ConfigError::new)?,
    };
    let context = match root.get("context") {
        Some(entry) => entry.blame(matrix.context(entry.string()?))?,
        None => matrix.context(written.contexts.name(0)).map_err(ConfigError::new)?,
    };
    Ok((matrix, role, context))
}

fn read_actions(
    scope: &mut Scope<'_>,
    root: &Fields<'_>,
    defaults: Defaults,
    errors: &mut Vec<ConfigError>,
) -> Result<(Vec<ActionPlan>, Vec<GroupPlan>), ConfigError> {
    let entries = root.table("actions")?;
    at_most(&entries, "action", Profile::MAX_ACTIONS)?;
    let (mut actions, mut groups) = (Vec::new(), Vec::<GroupPlan>::new());
    for entry in entries {
        let Some((action, group)) = scope.action(entry, defaults).map_err(|error| errors.push(error)).ok().flatten()
        else {
            continue;
        };
        if let Some(name) = group {
            let id = Group::named(name);
            match groups.iter_mut().find(|group| group.id == id) {
                Some(group) => group.actions.push(actions.len()),
                None => groups.push(GroupPlan { id, name: name.to_owned(), actions: vec![actions.len()] }),
            }
        }
        actions.push(action);
    }
    if actions.is_empty() && errors.is_empty() {
        let problem = ConfigProblem::NoActions;
        return Err(match root.get("actions") {
            Some(entry) => entry.error(problem),
            None => ConfigError::new(problem),
        });
    }
    Ok((actions, groups))
}

/// The base weights that some action depends on.
fn weight_knobs(matrix: &Matrix, written: &[Entry<'_>], actions: &[ActionPlan]) -> Vec<Knob> {
    let is_used = |column| actions.iter().flat_map(|action| &action.terms).any(|(category, _)| *category == column);
    let used = matrix
        .categories
        .iter()
        .zip(matrix.base)
        .enumerate()
        .filter(|&(column, (_, base))| base > 0.0 && is_used(column));
    let knob = |(_, (name, value)): (usize, (&str, f32))| Knob {
        name: name.to_owned(),
        kind: KnobKind::Weight,
        value,
        min: value / WEIGHT_REACH,
        max: (value * WEIGHT_REACH).min(Matrix::MAX_BASE_WEIGHT),
        logarithmic: true,
        place: place_of(written.iter().find(|entry| names::same(entry.key, name)).copied()),
    };
    used.map(knob).collect()
}

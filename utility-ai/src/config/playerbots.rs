//! The weighting keys of a `playerbots.conf`.

use super::{ConfigError, ConfigProblem, load};
use crate::matrix::Matrix;
use crate::mmo;
use crate::model::{Category, Context, Role, Settings, names};

pub(super) const PREFIX: &str = "Playerbot.AI.Weighting.";
/// How the keys of every Playerbot subsystem begin.
const FAMILY: &str = "Playerbot.";

const ROLE_GROUPS: [(&str, &[Role]); 3] =
    [("Tank", &[mmo::TANK]), ("Healer", &[mmo::HEALER]), ("DPS", &[mmo::MELEE_DPS, mmo::RANGED_DPS])];

/// What a key sets.
#[derive(Clone, Copy)]
enum Target {
    Enable,
    LogScoring,
    LogTopActions,
    Amplify,
    RolloutPercent,
    Base(Category),
    Roles(&'static [Role], Category),
    Context(Context, Category),
}

impl Matrix {
    /// Reads the keys under `Playerbot.AI.Weighting.` over the [`mmo`](Self::mmo) preset, and passes over all others.
    /// As in Playerbot, scoring is off unless `Enable` turns it on, and the last of two duplicates wins.
    ///
    /// ```
    /// use utility_ai::{Matrix, mmo};
    ///
    /// let matrix = Matrix::from_playerbots_conf("Playerbot.AI.Weighting.DamageWeight = 175")?;
    /// assert_eq!(matrix.base_weight(mmo::DAMAGE), Ok(175.0));
    /// assert!(!matrix.settings().enable);
    /// # Ok::<(), utility_ai::ConfigError>(())
    /// ```
    ///
    /// # Errors
    /// When a key under that prefix is unknown or has an unusable value, or there is no such key at all.
    pub fn from_playerbots_conf(text: &str) -> Result<Self, ConfigError> {
        let text = load::normalised(text)?;
        let mut matrix = Self::mmo();
        matrix.settings_mut().enable = false;
        let keys = known_keys(&matrix);
        let last = text.trim_end().lines().count();
        let lines = (1..).zip(text.lines().map(str::trim));
        let mut ours = lines.filter(|&(number, line)| is_ours(line, number == last)).peekable();
        if ours.peek().is_none() {
            return Err(ConfigError::new(ConfigProblem::NoWeightingKeys));
        }
        for (number, line) in ours {
            read_line(&mut matrix, &keys, line).map_err(|problem| ConfigError::on_line(number, problem))?;
        }
        Ok(matrix)
    }
}

/// Whether `text` looks like a `playerbots.conf`.
pub(super) fn recognises(text: &str) -> bool {
    text.split(['\n', '\r']).any(|line| begins_with(line.trim_start(), FAMILY))
}

/// A last line that stops partway through the prefix is ours too: it shows that the file was cut off.
fn is_ours(line: &str, is_last: bool) -> bool {
    begins_with(line, PREFIX) || (is_last && begins_with(PREFIX, line))
}

fn begins_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Playerbot's 75 keys, and two for settings that it lacks.
fn known_keys(matrix: &Matrix) -> Vec<(String, Target)> {
    let switches = [
        ("Enable", Target::Enable),
        ("LogScoring", Target::LogScoring),
        ("LogTopActions", Target::LogTopActions),
        ("Amplify", Target::Amplify),
        ("RolloutPercent", Target::RolloutPercent),
    ];
    let mut keys = Vec::from(switches.map(|(key, target)| (format!("{PREFIX}{key}"), target)));
    for (category, name) in matrix.categories() {
        keys.push((format!("{PREFIX}{name}Weight"), Target::Base(category)));
        for (group, roles) in ROLE_GROUPS {
            keys.push((format!("{PREFIX}{group}.{name}Multiplier"), Target::Roles(roles, category)));
        }
        for (context, context_name) in matrix.contexts() {
            keys.push((format!("{PREFIX}Context.{context_name}.{name}Modifier"), Target::Context(context, category)));
        }
    }
    keys
}

fn read_line(matrix: &mut Matrix, keys: &[(String, Target)], line: &str) -> Result<(), ConfigProblem> {
    let Some((key, value)) = line.split_once('=') else {
        return Err(ConfigProblem::Syntax(format!("`{}` has no `=` and no value", names::excerpt(line))));
    };
    let key = key.trim_end();
    let Some((key, target)) = keys.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)) else {
        return Err(names::unknown("key", key, keys.iter().map(|(known, _)| known.as_str())).into());
    };
    let value = Value::new(key, value);
    match *target {
        Target::Enable => matrix.settings_mut().enable = value.flag()?,
        Target::LogScoring => matrix.settings_mut().log_scoring = value.flag()?,
        Target::LogTopActions => matrix.settings_mut().log_top_actions = value.count(u16::MAX)?,
        Target::Amplify => matrix.settings_mut().amplify = value.flag()?,
        Target::RolloutPercent => {
            matrix.settings_mut().rollout_percent = value.count(Settings::FULL_ROLLOUT.into())? as u8;
        }
        Target::Base(category) => matrix.set_base_weight(category, value.number()?)?,
        Target::Roles(roles, category) => {
            for &role in roles {
                matrix.set_role_multiplier(role, category, value.number()?)?;
            }
        }
        Target::Context(context, category) => matrix.set_context_modifier(context, category, value.number()?)?,
    }
    Ok(())
}

/// A remark in words needs no `#`. More of a number, as in `1 000`, `3 / 2` or `2 x 100`, is no remark, and makes the
/// value unreadable.
fn is_remark(text: &str) -> bool {
    let is_word = text.chars().take_while(|c| c.is_alphabetic()).count() > 1;
    is_word || ["(", "//", "/*"].iter().any(|opening| text.starts_with(opening))
}

/// What follows a key's `=`, without its quotes or its remark.
struct Value<'a> {
    key: &'a str,
    text: &'a str,
}

impl<'a> Value<'a> {
    fn new(key: &'a str, written: &'a str) -> Self {
        let text = written.split(['#', ';']).next().unwrap_or_default().trim();
        let text = match text.split_once(char::is_whitespace) {
            Some((first, rest)) if is_remark(rest.trim_start()) => first,
            _ => text,
        };
        Self { key, text: text.trim_matches('"').trim() }
    }

    fn flag(&self) -> Result<bool, ConfigProblem> {
        match self.text.to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" | "on" => Ok(true),
            "0" | "false" | "no" | "off" => Ok(false),
            _ => Err(self.expected("1, true, yes, on, 0, false, no or off")),
        }
    }

    fn number(&self) -> Result<f32, ConfigProblem> {
        self.text.parse().map_err(|_| self.expected("a number such as 1.5"))
    }

    fn count(&self, most: u16) -> Result<u16, ConfigProblem> {
        let count = self.text.parse().ok().filter(|&count| count <= most);
        count.ok_or_else(|| self.expected(format!("a whole number from 0 to {most}")))
    }

    fn expected(&self, expected: impl Into<String>) -> ConfigProblem {
        ConfigProblem::bad_value(self.key, expected, self.text)
    }
}

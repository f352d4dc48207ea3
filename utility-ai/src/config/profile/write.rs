//! Changing a profile's numbers in its own text, so that comments and layout stay.

use std::io::Write;
use std::path::{self, Path};

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::compile::compile;
use super::layers;
use super::load::first_error;
use crate::config::{ConfigError, ConfigProblem};
use crate::model::{ScoreError, names};
use crate::profile::{Knob, KnobKind, Place, Profile};

impl Profile {
    /// This profile with each of its [`knobs`](Self::knobs) at the value given for it. The new numbers are in its
    /// [`source`](Self::source), which keeps its comments.
    ///
    /// # Errors
    /// When there is not one value for each knob, or the values make the profile invalid.
    pub fn with_knobs(&self, values: &[f32]) -> Result<Self, ConfigError> {
        ScoreError::check_length("knob", self.knobs.len(), values.len())
            .map_err(|error| ConfigError::new(ConfigProblem::Invalid(error.to_string())))?;
        let (mut written, mut inherited) = (Vec::new(), Vec::new());
        for (knob, &value) in self.knobs.iter().zip(values).filter(|(knob, value)| knob.value.total_cmp(value).is_ne())
        {
            match &knob.place {
                Place::Written(span) => written.push((span.clone(), value)),
                Place::Inherited => inherited.push((knob, value)),
            }
        }
        let mut sources = self.sources.clone();
        let text = &mut sources[0].text;
        written.sort_by_key(|(span, _)| span.start);
        for (span, value) in written.into_iter().rev() {
            text.replace_range(span, &number(value).to_string());
        }
        if !inherited.is_empty() {
            let mut document = parse(text)?;
            for (knob, value) in inherited {
                add_key(&mut document, knob, value);
            }
            *text = document.to_string();
        }
        first_error(compile(sources, Some(&self.matrix)))
    }

    /// Writes the [`source`](Self::source) to `path`, whole or not at all. If it extends a file and goes to another
    /// folder, `extend` becomes that file's full path.
    ///
    /// # Errors
    /// When the file cannot be written, or is one that this profile extends.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ConfigError> {
        let path = path.as_ref();
        let failed = |problem| ConfigError::new(problem).in_file(Some(path));
        let is_path =
            |file: &Path| file.canonicalize().is_ok_and(|file| path.canonicalize().is_ok_and(|path| path == file));
        if self.sources[1..].iter().filter_map(|source| source.file.as_deref()).any(is_path) {
            return Err(failed(ConfigProblem::Invalid("cannot be written over: the profile extends it".into())));
        }
        let folder = path::absolute(path).map_err(|error| failed(ConfigProblem::Unwritable(error)))?.with_file_name("");
        let text = self.source_for(&folder)?;
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(text.as_bytes())?;
            // A temporary file is its owner's alone, which a profile should not become by being saved.
            #[cfg(unix)]
            file.as_file().set_permissions(match path.metadata() {
                Ok(old) => old.permissions(),
                Err(_) => std::os::unix::fs::PermissionsExt::from_mode(0o644),
            })?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| failed(ConfigProblem::Unwritable(error)))
    }

    /// The source as it must read in `folder` to extend the same profile.
    fn source_for(&self, folder: &Path) -> Result<String, ConfigError> {
        let mut document = parse(self.source())?;
        let extend = document.iter_mut().find(|(key, _)| names::same(key, "extend")).map(|(_, value)| value);
        if let Some(parent) = self.sources.get(1).and_then(|source| source.file.as_ref()?.canonicalize().ok())
            && let Some(extend) = extend
            && let Some(name) = extend.as_str().filter(|name| layers::is_path(name))
            && !folder.join(name).canonicalize().is_ok_and(|found| found == parent)
        {
            *extend = toml_edit::value(parent.to_string_lossy().as_ref());
            return Ok(document.to_string());
        }
        Ok(self.source().to_owned())
    }
}

fn parse(text: &str) -> Result<DocumentMut, ConfigError> {
    text.parse().map_err(|error: toml_edit::TomlError| ConfigError::new(ConfigProblem::Syntax(error.message().into())))
}

/// By way of the shortest decimal, so that 1.3 is not written as 1.2999999523162842.
fn number(value: f32) -> Value {
    let text = value.to_string();
    text.parse::<i64>().map_or_else(|_| text.parse().unwrap_or(f64::from(value)).into(), Value::from)
}

fn add_key(document: &mut DocumentMut, knob: &Knob, value: f32) {
    let root = document.as_table_mut();
    let (table, key) = if knob.kind == KnobKind::Weight {
        (subtable(root, "categories", Table::new().into()), knob.name.as_str())
    } else {
        let parameters = subtable(root, "parameters", Table::new().into());
        (parameters.and_then(|parameters| subtable(parameters, &knob.name, InlineTable::new().into())), "value")
    };
    if let Some(table) = table {
        table.insert(key, Item::Value(number(value)));
    }
}

/// The table under any spelling of `key`, which is `empty` if there was none.
fn subtable<'t>(table: &'t mut dyn TableLike, key: &str, empty: Item) -> Option<&'t mut dyn TableLike> {
    let key = table.iter().map(|(known, _)| known).find(|known| names::same(known, key)).unwrap_or(key).to_owned();
    table.entry(&key).or_insert(empty).as_table_like_mut()
}

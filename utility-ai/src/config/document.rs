//! Walking a TOML document so that every error knows its line.

use std::collections::BTreeSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{ConfigError, ConfigProblem};
use crate::model::{MatrixError, names};

/// A key with its value.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) key: &'a str,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
    text: &'a str,
}

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, ConfigError> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let problem = ConfigProblem::Syntax(format!("not valid TOML: {}", error.message()));
        match error.span() {
            Some(span) => ConfigError::on_line(line_at(text, span.start), problem),
            None => ConfigError::new(problem),
        }
    })
}

/// A table's entries in the order written. Two spellings of one key are an error.
pub(super) fn entries<'a>(table: &'a DeTable<'a>, text: &'a str) -> Result<Vec<Entry<'a>>, ConfigError> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| Entry { key: key.get_ref(), offset: key.span().start, value, text }).collect();
    entries.sort_by_key(|entry| entry.offset);
    let mut seen = BTreeSet::new();
    match entries.iter().find(|entry| !seen.insert(names::fold(entry.key))) {
        Some(again) => Err(again.error(MatrixError::DuplicateName { kind: "key", name: names::excerpt(again.key) })),
        None => Ok(entries),
    }
}

/// The entry for each of `keys`, where there is one. Any other key is an error.
pub(super) fn fields<'a, const N: usize>(
    entries: &[Entry<'a>],
    keys: [&str; N],
) -> Result<[Option<Entry<'a>>; N], ConfigError> {
    let mut fields = [None; N];
    for entry in entries {
        fields[entry.blame(names::find("key", entry.key, keys.into_iter()))?] = Some(*entry);
    }
    Ok(fields)
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

impl<'a> Entry<'a> {
    pub(super) fn error(&self, problem: impl Into<ConfigProblem>) -> ConfigError {
        ConfigError::on_line(line_at(self.text, self.offset), problem)
    }

    /// Puts a failure on this entry's line.
    pub(super) fn blame<T>(&self, result: Result<T, MatrixError>) -> Result<T, ConfigError> {
        result.map_err(|error| self.error(error))
    }

    pub(super) fn table(&self) -> Result<Vec<Self>, ConfigError> {
        entries(self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?, self.text)
    }

    pub(super) fn string(&self) -> Result<&'a str, ConfigError> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("a name in quotes"))
    }

    pub(super) fn flag(&self) -> Result<bool, ConfigError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub(super) fn number(&self) -> Result<f32, ConfigError> {
        let number = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.integer().map(|integer| integer as f32),
        };
        number.ok_or_else(|| self.expected("a number"))
    }

    pub(super) fn count(&self, most: u16) -> Result<u16, ConfigError> {
        let count = self.integer().and_then(|integer| u16::try_from(integer).ok()).filter(|&count| count <= most);
        count.ok_or_else(|| self.expected(format!("a whole number from 0 to {most}")))
    }

    fn integer(&self) -> Option<i64> {
        let integer = self.value.get_ref().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn expected(&self, expected: impl Into<String>) -> ConfigError {
        let written = self.text.get(self.value.span()).and_then(|written| written.lines().next());
        self.error(ConfigProblem::bad_value(self.key, expected, written.unwrap_or_default()))
    }
}

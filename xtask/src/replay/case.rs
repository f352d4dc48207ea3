//! Finding and reading case files: `cases/ENGINE/NAME.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;

use super::decision::Decision;
use super::engines;

/// A recorded position or game for one engine.
#[derive(Clone, Debug)]
pub struct Case {
    /// `ENGINE/NAME`.
    pub id: String,
    /// What the case shows: the comment that opens its file.
    pub about: String,
    engine: String,
    text: String,
}

impl Case {
    /// Every case under `folder`, in order of id.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        two_levels_of(folder)?.into_iter().map(|(id, path)| Self::read(&id, &path)).collect()
    }

    fn read(file: &str, path: &Path) -> Result<Self> {
        let (Some(id), Some((engine, _))) = (file.strip_suffix(".toml"), file.split_once('/')) else {
            bail!("{} is not a case: a case is ENGINE/NAME.toml", path.display());
        };
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let comment = text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix('#'));
        let about = comment.map(str::trim).collect::<Vec<_>>().join(" ");
        Ok(Self { id: id.to_owned(), about, engine: engine.to_owned(), text })
    }

    /// The file's contents, in the shape that its engine's replay takes.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(toml::from_str(&self.text)?)
    }

    /// Has the case's engine make every decision in it.
    pub fn replay(&self) -> Result<Vec<Decision>> {
        let decisions = engines::replay(&self.engine, self).with_context(|| format!("case {}", self.id))?;
        ensure!(!decisions.is_empty(), "case {} holds no decision", self.id);
        Ok(decisions)
    }
}

/// The files in `folder` and its subfolders, as `SUBFOLDER/FILE` with their paths, sorted. Dot-files are passed over.
pub(super) fn two_levels_of(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for (name, path) in entries_of(folder)? {
        if path.is_dir() {
            files.extend(entries_of(&path)?.into_iter().map(|(file, path)| (format!("{name}/{file}"), path)));
        } else {
            files.push((name, path));
        }
    }
    files.sort();
    Ok(files)
}

fn entries_of(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            entries.push((name, entry.path()));
        }
    }
    Ok(entries)
}

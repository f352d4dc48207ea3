//! Writing records to files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gomoku_engine::{Record, RecordFormat};
use tempfile::NamedTempFile;

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Write the record to this file, in the format that its extension names
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

impl OutputArgs {
    /// The file that is asked for, if writing it loses nothing.
    pub(crate) fn path(&self) -> Result<Option<&Path>> {
        let Some(path) = self.output.as_deref().filter(|path| *path != "-") else { return Ok(None) };
        ensure!(self.force || !path.exists(), "{} exists: add --force to replace it", path.display());
        Ok(Some(path))
    }
}

/// The format that a file's extension names.
pub(crate) fn format_of(path: &Path) -> Option<RecordFormat> {
    path.extension()?.to_str()?.parse().ok()
}

/// Writes the whole record or none of it.
pub(crate) fn write_record(record: &Record, format: RecordFormat, path: &Path) -> Result<()> {
    let text = record.write(format)?;
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

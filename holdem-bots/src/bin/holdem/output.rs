//! Files that appear whole or not at all, and tables for people.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

/// Whether a path on the command line stands for a standard stream.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Somewhere to write. Opening it before the work finds a bad path in time.
pub(crate) struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write>),
    /// A file with no name, so that a killed run leaves nothing behind.
    Draft(File),
}

impl Output {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // A link stays a link, and the file that it leads to is replaced.
        let resolved = fs::canonicalize(path).ok().filter(|real| real.is_file() && !is_standard(path));
        let path = resolved.as_deref().unwrap_or(path);
        let sink = if is_standard(path) {
            Ok(Sink::Stream(Box::new(io::stdout())))
        } else if path.exists() && !path.is_file() {
            File::options().write(true).open(path).map(|file| Sink::Stream(Box::new(file)))
        } else {
            tempfile::tempfile_in(folder_of(path)).map(Sink::Draft)
        };
        Ok(Self { sink: sink.with_context(|| cannot_write(path))?, path: path.to_owned() })
    }

    pub(crate) fn open_if(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::open).transpose()
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes),
            Sink::Draft(draft) => draft.write_all(bytes),
        }
        .with_context(|| cannot_write(&self.path))
    }

    /// Writes the last bytes, and puts the file in its place.
    pub(crate) fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Draft(draft) => publish(draft, &self.path),
        }
        .with_context(|| cannot_write(&self.path))
    }
}

fn publish(mut draft: File, path: &Path) -> io::Result<()> {
    // The usual permissions of a new file, which a temporary one would not get.
    let mut named = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(&mut draft, named.as_file_mut())?;
    named.as_file().sync_all()?;
    Ok(named.persist(path).map(drop)?)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses outputs that would replace each other, or an input.
pub(crate) fn check_apart(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    for (place, &output) in outputs.iter().enumerate() {
        let files = inputs.iter().filter(|input| input.is_file());
        if files.chain(&outputs[..place]).any(|other| real(other) == real(output)) {
            bail!("{} is named for two things, and one would replace the other", output.display());
        }
    }
    Ok(())
}

/// Where a command's own report goes: standard output, unless one of its files is there.
pub(crate) fn report_stream(outputs: &[&Path]) -> Box<dyn Write> {
    if outputs.iter().any(|path| is_standard(path)) { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
}

pub(crate) fn write_json_line(out: &mut dyn Write, row: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(row)?)?)
}

/// Writes rows in columns, the first to the left and the others to the right.
pub(crate) fn write_columns(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in rows {
        let padded = |(column, (cell, &width)): (usize, (&String, &usize))| {
            if column == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") }
        };
        writeln!(out, "{}", row.iter().zip(&widths).enumerate().map(padded).collect::<String>().trim_end())?;
    }
    Ok(())
}

//! Writing files.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Writes the whole file or none of it.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(!path.exists() || path.is_file(), "it is not an ordinary file");
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Unlike a plain temporary file, this gets the permissions that any new file would.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

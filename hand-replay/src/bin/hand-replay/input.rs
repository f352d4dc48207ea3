//! The hands of the files that the user names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hand_replay::{Entry, HandReader};

use crate::Status;
use crate::output::Output;

const STANDARD_INPUT: &str = "-";

/// What to call `path` in messages and rows.
pub(crate) fn name_of(path: &Path) -> String {
    path.display().to_string()
}

pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == STANDARD_INPUT {
        Ok(Box::new(io::stdin().lock()))
    } else if path.is_dir() {
        Err(io::Error::other("it is a folder: name the files in it"))
    } else {
        Ok(Box::new(File::open(path)?))
    }
}

/// Gives `visit` every hand of every file. A file that cannot be read is reported, and the others are still read.
pub(crate) fn each_hand(
    files: &[PathBuf],
    out: &mut Output,
    mut visit: impl FnMut(&str, &Entry, &mut Output) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let sizes = files.iter().map(|path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len()));
    let progress = out.start_progress(sizes.sum());
    let mut status = Status::Fine;
    for path in files {
        let name = name_of(path);
        let mut failure = None;
        match open(path) {
            Err(error) => failure = Some(error.into()),
            Ok(source) => {
                for entry in HandReader::new(progress.wrap_read(source)) {
                    match entry {
                        Ok(entry) => visit(&name, &entry, out)?,
                        Err(error) => failure = Some(error),
                    }
                }
            }
        }
        if let Some(error) = failure {
            out.warn(format_args!("cannot read {name}: {error}"))?;
            status = Status::Unreadable;
        }
    }
    out.end_progress();
    Ok(status)
}

//! `cargo xtask replay --check`: what has changed since the snapshots were taken.

use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::case::Case;
use super::snapshot::{Snapshot, orphans};

/// The outcome of holding replays against their snapshots.
#[derive(Debug, Default)]
pub struct Report {
    decisions: usize,
    changed_decisions: usize,
    changed_diagnostics: usize,
    unacceptable: usize,
    missing: usize,
    orphaned: usize,
    findings: Vec<String>,
}

impl Report {
    /// Replays `selected`, which are some or all of `cases`, against the snapshots in `folder`.
    pub fn new(folder: &Path, cases: &[Case], selected: &[Case]) -> Result<Self> {
        let mut report = Self::default();
        for case in selected {
            report.add(folder, case)?;
        }
        for file in orphans(folder, cases)? {
            report.orphaned += 1;
            report.findings.push(format!("{file}: no case has this snapshot"));
        }
        Ok(report)
    }

    /// Whether there was nothing to report.
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }

    fn add(&mut self, folder: &Path, case: &Case) -> Result<()> {
        let decisions = case.replay()?;
        self.decisions += decisions.len();
        for decision in &decisions {
            if let Some(objection) = &decision.objection {
                self.unacceptable += 1;
                self.findings.push(format!("{}, {}: chose {}, but {objection}", case.id, decision.at, decision.choice));
            }
        }
        for snapshot in Snapshot::BOTH {
            let id = snapshot.id(case);
            let Some(changes) = snapshot.changes(folder, case, &decisions)? else {
                self.missing += 1;
                self.findings.push(format!("{id}.snap is missing"));
                continue;
            };
            match snapshot {
                Snapshot::Decisions => self.changed_decisions += changes.len(),
                Snapshot::Diagnostics => self.changed_diagnostics += changes.len(),
            }
            for change in changes {
                let [was, now] = [change.was, change.now].map(|line| line.unwrap_or_else(|| "(no line)".into()));
                self.findings.push(format!("{id}, {}:\n  - {was}\n  + {now}", change.at));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}")?;
        }
        write!(
            f,
            "{} of {} decisions changed, {} unacceptable; {} diagnostics changed; snapshots: {} missing, {} orphaned",
            self.changed_decisions,
            self.decisions,
            self.unacceptable,
            self.changed_diagnostics,
            self.missing,
            self.orphaned
        )
    }
}

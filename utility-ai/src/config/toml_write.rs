//! A matrix as TOML.

use toml::{Table, Value};

use crate::matrix::{Matrix, PHASES_KEY, Row};
use crate::model::names::Names;
use crate::model::{Encounter, FORMAT_VERSION, Settings};

impl Matrix {
    /// The whole matrix as a TOML config that needs no preset. [`from_toml`](Self::from_toml) reads the same weights
    /// and settings back.
    pub fn to_toml(&self) -> String {
        let mut root = Table::new();
        root.insert("version".into(), i64::from(FORMAT_VERSION).into());
        root.insert("scoring".into(), settings_table(*self.settings()).into());
        root.insert("categories".into(), self.row_table(self.base.map(Some)).into());
        root.insert("roles".into(), self.axis_table(&self.roles, &self.by_role).into());
        root.insert("contexts".into(), self.axis_table(&self.contexts, &self.by_context).into());
        if !self.overrides.is_empty() {
            root.insert("encounters".into(), self.overrides_table(None).into());
        }
        root.to_string()
    }

    fn row_table(&self, row: [Option<f32>; Self::MAX_CATEGORIES]) -> Table {
        self.categories.iter().zip(row).filter_map(|(name, cell)| Some((name.to_owned(), decimal(cell?)))).collect()
    }

    fn axis_table(&self, names: &Names, rows: &[Row]) -> Table {
        names.iter().zip(rows).map(|(name, row)| (name.to_owned(), self.row_table(row.map(Some)).into())).collect()
    }

    /// The encounters, or with a `parent` its phases.
    fn overrides_table(&self, parent: Option<Encounter>) -> Table {
        let mut overrides = Table::new();
        for (id, entry) in self.overrides_under(parent) {
            let mut table = self.row_table(entry.own);
            let phases = self.overrides_table(Some(id));
            if !phases.is_empty() {
                table.insert(PHASES_KEY.into(), phases.into());
            }
            overrides.insert(entry.name.clone(), table.into());
        }
        overrides
    }
}

fn settings_table(settings: Settings) -> Table {
    let entries: [(&str, Value); 5] = [
        ("enable", settings.enable.into()),
        ("rollout_percent", settings.rollout_percent.min(Settings::FULL_ROLLOUT).into()),
        ("amplify", settings.amplify.into()),
        ("log_scoring", settings.log_scoring.into()),
        ("log_top_actions", i64::from(settings.log_top_actions).into()),
    ];
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Widens by way of the shortest decimal, so that 1.3 is written as 1.3 and not as 1.2999999523162842.
fn decimal(number: f32) -> Value {
    Value::Float(number.to_string().parse().unwrap_or(number.into()))
}

//! A store as JSON, to back up, to move or to read.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::schema::{VERSION, check_version};
use super::{ProfileStore, SavedProfile, StoreError, claim_hand, write_profile};
use crate::table::HandId;

const FORMAT: &str = "holdem-profiles";

/// Read first and alone, since a newer version may differ in everything else.
#[derive(Deserialize)]
#[serde(expecting = "an object with `format` and `version`")]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Export {
    format: String,
    version: u64,
    namespaces: Vec<Namespace>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Namespace {
    name: String,
    profiles: Vec<SavedProfile>,
    #[serde(default)]
    hand_ids: Vec<HandId>,
}

impl ProfileStore {
    /// The most bytes that [`import`](Self::import) takes: 1 GiB.
    pub const MAX_IMPORT_LEN: usize = 1 << 30;

    /// The profiles and counted hand ids of one namespace, or of all, as one line of JSON.
    ///
    /// # Errors
    /// If the file cannot be read, or a profile is damaged.
    pub fn export(&self, namespace: Option<&str>) -> Result<String, StoreError> {
        let whole = |name: String| {
            Ok(Namespace { profiles: self.profiles(&name)?, hand_ids: self.hand_ids(&name, usize::MAX)?, name })
        };
        let is_wanted = |name: &String| namespace.is_none_or(|wanted| wanted == name);
        let namespaces = self.read(|| self.namespaces()?.into_iter().filter(is_wanted).map(whole).collect())?;
        let export = Export { format: FORMAT.to_owned(), version: VERSION, namespaces };
        serde_json::to_string(&export).map_err(|error| StoreError::Storage(error.to_string()))
    }

    /// Takes in an export, in UTF-8 or in UTF-16 with a byte-order mark, and returns how many profiles it held. Each
    /// replaces the stored one with the same key, so importing twice changes nothing.
    ///
    /// # Errors
    /// What is wrong with the export, or that the file cannot be written. Nothing is imported then.
    pub fn import(&mut self, json: &[u8]) -> Result<usize, StoreError> {
        let namespaces = parse(json)?;
        self.write(|connection| {
            for Namespace { name, profiles, hand_ids } in &namespaces {
                for saved in profiles {
                    write_profile(connection, name, &saved.player, saved.table_size, &saved.profile)?;
                }
                hand_ids.iter().try_for_each(|id| claim_hand(connection, name, id).map(drop))?;
            }
            Ok(namespaces.iter().map(|namespace| namespace.profiles.len()).sum())
        })
    }
}

fn parse(json: &[u8]) -> Result<Vec<Namespace>, StoreError> {
    if json.len() > ProfileStore::MAX_IMPORT_LEN {
        return Err(StoreError::BadExport(format!("it is over {} bytes long", ProfileStore::MAX_IMPORT_LEN)));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(json);
    if is_malformed {
        return Err(StoreError::BadExport(format!("it is not {} text", encoding.name())));
    }
    let refuse = |error: serde_json::Error| StoreError::BadExport(error.to_string());
    let header: Header = serde_json::from_str(&text).map_err(refuse)?;
    if header.format != FORMAT {
        return Err(StoreError::BadExport(format!("its `format` is not `{FORMAT}`")));
    }
    check_version(header.version)?;
    let Export { namespaces, .. } = serde_json::from_str(&text).map_err(refuse)?;

    let mut seen = BTreeSet::new();
    for Namespace { name, profiles, .. } in &namespaces {
        if let Some(saved) = profiles.iter().find(|saved| !seen.insert((name, &saved.player, saved.table_size))) {
            let (player, size) = (&saved.player, saved.table_size.name());
            return Err(StoreError::BadExport(format!("it has two `{size}` profiles of `{player}` in `{name}`")));
        }
    }
    Ok(namespaces)
}

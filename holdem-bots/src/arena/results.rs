//! The results of a run or of a shard, in the form that is stored and merged.

use serde::{Deserialize, Serialize};

use super::tally::Block;
use super::{ArenaSettings, Layout, MergeError, Shard, Version, in_shard_order};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) label: String,
    pub(super) name: String,
    pub(super) config_crc32: u32,
}

/// All that decides the results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Run {
    library: String,
    pub(super) settings: ArenaSettings,
    pub(super) bots: Vec<Entry>,
}

impl Run {
    pub(super) fn new(settings: ArenaSettings, bots: Vec<Entry>) -> Self {
        Self { library: env!("CARGO_PKG_VERSION").to_owned(), settings, bots }
    }

    /// Labels may differ, since one file has different paths on different machines.
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let configs = |run: &Self| run.bots.iter().map(|entry| entry.config_crc32).collect::<Vec<_>>();
        [
            (self.library != other.library, "the version of the library"),
            (configs(self) != configs(other), "the bots"),
            (self.settings.seed != other.settings.seed, "the seed"),
            (self.settings != other.settings, "the settings"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }
}

/// What an [`Arena`](super::Arena) found, block by block. It serialises with a version and without rounding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct ArenaResults {
    version: Version<1>,
    pub(super) run: Run,
    shard: Shard,
    pub(super) blocks: Vec<Block>,
    #[serde(skip)]
    pub(super) layout: Layout,
}

impl ArenaResults {
    pub(super) fn empty(run: Run, layout: Layout, shard: Shard) -> Self {
        Self { version: Version, run, shard, blocks: Vec::new(), layout }
    }

    /// Joins the shards of one run, in any order, to the very results that it gives unsplit.
    ///
    /// # Errors
    /// If one is missing, is there twice, or is of another run.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, MergeError> {
        let shards = shards.into_iter().collect();
        let shards = in_shard_order(shards, Self::shard, |first, other| first.run.difference(&other.run))?;
        if let Some(unfinished) = shards.iter().find(|part| !part.is_finished()) {
            return Err(MergeError::Missing(unfinished.shard));
        }
        let join = |mut whole: Self, part: Self| {
            whole.blocks.extend(part.blocks);
            Self { shard: Shard::WHOLE, ..whole }
        };
        shards.into_iter().reduce(join).ok_or(MergeError::Nothing)
    }

    fn is_finished(&self) -> bool {
        let due = self.shard.stretch(self.layout.blocks());
        self.blocks.len() as u64 == due.end - due.start
    }

    /// What was played.
    pub fn settings(&self) -> &ArenaSettings {
        &self.run.settings
    }

    /// Which part of the run this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The seats at each table.
    pub fn seats(&self) -> usize {
        self.layout.seats
    }

    /// How many blocks were played.
    pub fn block_count(&self) -> u64 {
        self.blocks.len() as u64
    }

    /// How many hands were played, over all tables and rotations.
    pub fn hands(&self) -> u64 {
        self.blocks.iter().fold(0, |hands, block| hands.saturating_add(block.hands))
    }
}

#[derive(Deserialize)]
struct Stored {
    version: Version<1>,
    run: Run,
    shard: Shard,
    blocks: Vec<Block>,
}

impl TryFrom<Stored> for ArenaResults {
    type Error = String;

    fn try_from(Stored { version, run, shard, blocks }: Stored) -> Result<Self, String> {
        let layout = Layout::new(&run.settings, run.bots.len()).map_err(|error| error.to_string())?;
        let fits = |block: &Block| {
            block.tallies.iter().map(Vec::len).eq(layout.tables.iter().map(Vec::len))
                && block.tallies.iter().flatten().all(|tally| [0, layout.seats].contains(&tally.places.len()))
                && block.steps.iter().all(|step| step.won.len() == layout.bots)
        };
        match blocks.iter().position(|block| !fits(block)) {
            Some(place) => Err(format!("block {place} does not fit the run's tables")),
            None => Ok(Self { version, run, shard, blocks, layout }),
        }
    }
}

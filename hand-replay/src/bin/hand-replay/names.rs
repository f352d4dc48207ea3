//! Help with a `--player` who is in no hand.

use std::collections::BTreeSet;

use holdem_bots::PlayerId;

/// How many names are kept to choose a suggestion from.
const MOST_NAMES: usize = 10_000;

/// Looks out for the players that were asked for.
pub(crate) struct Lookout {
    missing: Vec<PlayerId>,
    others: BTreeSet<PlayerId>,
}

impl Lookout {
    pub(crate) fn new(wanted: impl IntoIterator<Item = PlayerId>) -> Self {
        Self { missing: wanted.into_iter().collect(), others: BTreeSet::new() }
    }

    pub(crate) fn see<'a>(&mut self, players: impl IntoIterator<Item = &'a PlayerId>) {
        for player in players {
            self.missing.retain(|wanted| wanted != player);
            if !self.missing.is_empty() && self.others.len() < MOST_NAMES {
                self.others.insert(player.clone());
            }
        }
    }

    /// Fails if a player was never seen, though others were.
    pub(crate) fn finish(&self) -> anyhow::Result<()> {
        let Some(name) = self.missing.first() else { return Ok(()) };
        let distance =
            |seen: &&PlayerId| strsim::levenshtein(&name.as_str().to_lowercase(), &seen.as_str().to_lowercase());
        let Some(nearest) = self.others.iter().min_by_key(distance) else { return Ok(()) };
        anyhow::bail!("--player: nobody called `{name}` is in these hands; the nearest is `{nearest}`")
    }
}

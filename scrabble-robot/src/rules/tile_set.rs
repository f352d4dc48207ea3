//! Which tiles a game has, and what they are worth.

use serde::Deserialize;

use super::alphabet::Spelling;
use super::{Alphabet, Letter, Rack, RackTile, Tile};
use crate::text::ConfigError;
use crate::text::config::within;

const MAX_POINTS: u8 = 100;

/// An alphabet, with each letter's count and value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    alphabet: Alphabet,
    counts: Vec<u8>,
    blanks: u8,
    /// By tile code, so 0 for a blank and for no tile.
    points: [u8; 256],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TilesTable {
    blanks: u8,
    letters: Vec<LetterEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LetterEntry {
    letter: String,
    count: u8,
    points: u8,
    lower: Option<String>,
    #[serde(default)]
    aliases: Vec<String>,
}

impl TileSet {
    pub(super) fn from_table(table: TilesTable) -> Result<Self, ConfigError> {
        let mut points = [0; 256];
        for (entry, points) in table.letters.iter().zip(&mut points[1..]) {
            within("tiles.letters.points", entry.points, 0..=MAX_POINTS)?;
            *points = entry.points;
        }
        let counts = table.letters.iter().map(|entry| entry.count).collect();
        let spell = |entry: LetterEntry| Spelling {
            lower: entry.lower.unwrap_or_else(|| entry.letter.chars().flat_map(char::to_lowercase).collect()),
            upper: entry.letter,
            aliases: entry.aliases,
        };
        let alphabet = Alphabet::new(table.letters.into_iter().map(spell).collect())
            .map_err(|problem| ConfigError::invalid("tiles.letters", problem))?;
        Ok(Self { alphabet, counts, blanks: table.blanks, points })
    }

    /// The letters.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// What a tile on the board is worth. A blank is worth nothing.
    #[inline]
    pub fn points(&self, tile: Tile) -> i32 {
        self.points[usize::from(tile.code())].into()
    }

    /// What the tiles of a rack are worth together.
    pub fn rack_points(&self, rack: Rack) -> i32 {
        let points = |tile| match tile {
            RackTile::Letter(letter) => self.points(Tile::natural(letter)),
            RackTile::Blank => 0,
        };
        rack.iter().map(points).sum()
    }

    /// Every tile of the set, in order, blanks last.
    pub fn iter(&self) -> impl Iterator<Item = RackTile> {
        let kinds = self.alphabet.letters().map(RackTile::Letter).zip(&self.counts);
        kinds
            .chain([(RackTile::Blank, &self.blanks)])
            .flat_map(|(tile, &count)| std::iter::repeat_n(tile, count.into()))
    }

    /// How many tiles the set has.
    pub fn total(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum::<usize>() + usize::from(self.blanks)
    }

    pub(crate) fn has(&self, letter: Letter) -> bool {
        letter.index() < self.counts.len()
    }

    pub(crate) fn points_by_code(&self) -> &[u8; 256] {
        &self.points
    }
}

//! How letters are written.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Letter, NotationError, Rack, RackTile, Tile};
use crate::text::excerpt;

const MAX_SPELLING_BYTES: usize = 16;
/// Characters that notation and word lists give another meaning.
const RESERVED: &str = "?.[]()/#,;\"";

/// The letters of a language, in order.
///
/// In racks, boards and plays a letter of several characters stands in brackets, as in `[CH]`. A blank on the board is
/// its letter in lower case, or `?` and the letter in a script that has no case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    letters: Vec<Spelling>,
    /// Every way to write a tile, by first character, longest first.
    readings: BTreeMap<char, Vec<(String, Tile)>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spelling {
    pub(super) upper: String,
    pub(super) lower: String,
    pub(super) aliases: Vec<String>,
}

impl Spelling {
    fn readings(&self, letter: Letter) -> Vec<(String, Tile)> {
        let (natural, blank) = (Tile::natural(letter), Tile::blank(letter));
        let mut readings = Vec::new();
        let aliases = self.aliases.iter().map(|alias| (alias.clone(), alias.to_lowercase()));
        for (upper, lower) in aliases.chain([(self.upper.clone(), self.lower.clone())]) {
            if lower != upper {
                let capitalised: String = upper.chars().take(1).chain(lower.chars().skip(1)).collect();
                if capitalised != upper && capitalised != lower {
                    readings.push((capitalised, natural));
                }
                readings.push((lower, blank));
            }
            readings.push((upper, natural));
        }
        readings
    }
}

impl Alphabet {
    /// The most letters that an alphabet can have.
    pub const MAX_LETTERS: usize = 62;

    pub(super) fn new(letters: Vec<Spelling>) -> Result<Self, String> {
        if !(1..=Self::MAX_LETTERS).contains(&letters.len()) {
            return Err(format!("an alphabet has 1 to {} letters, not {}", Self::MAX_LETTERS, letters.len()));
        }
        let mut readings: BTreeMap<char, Vec<(String, Tile)>> = BTreeMap::new();
        for (spelling, code) in letters.iter().zip(1..) {
            for (text, tile) in spelling.readings(Letter::from_code(code)) {
                let similar = readings.entry(first_character(&text)?).or_default();
                if similar.iter().any(|(known, _)| *known == text) {
                    return Err(format!("`{}` is listed twice", spelling.upper));
                }
                similar.push((text, tile));
                similar.sort_by_key(|(text, _)| Reverse(text.len()));
            }
        }
        Ok(Self { letters, readings })
    }

    /// Every letter, in order.
    pub fn letters(&self) -> impl ExactSizeIterator<Item = Letter> + use<> {
        (0..self.letters.len() as u8).map(|index| Letter::from_code(index + 1))
    }

    /// How `letter` is printed on its tile; `?` for a letter of a longer alphabet.
    pub fn name(&self, letter: Letter) -> &str {
        self.letters.get(letter.index()).map_or("?", |spelling| &spelling.upper)
    }

    /// Splits a word in any case into letters, taking the longest that fits at each place. `[C][H]` keeps two apart.
    ///
    /// # Errors
    /// If the word holds anything but letters of this alphabet.
    pub fn parse_word(&self, mut text: &str) -> Result<Vec<Letter>, NotationError> {
        let mut word = Vec::with_capacity(text.len().min(32));
        while let Some(first) = text.chars().next() {
            let mut readings = self.readings.get(&first).into_iter().flatten();
            let longest = readings.find_map(|(reading, tile)| Some((*tile, text.strip_prefix(reading.as_str())?)));
            let (tile, rest) = longest.map_or_else(|| self.take_spelled(text), Ok)?;
            word.push(tile.letter());
            text = rest;
        }
        Ok(word)
    }

    /// Reads a rack in any case, with `?` for a blank.
    ///
    /// # Errors
    /// If a tile is not of this alphabet, or there are more than [`Rack::CAPACITY`].
    pub fn parse_rack(&self, text: &str) -> Result<Rack, NotationError> {
        let mut rack = Rack::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let tile;
            (tile, rest) = match rest.strip_prefix('?') {
                Some(rest) => (RackTile::Blank, rest),
                None => self.take_spelled(rest).map(|(tile, rest)| (RackTile::Letter(tile.letter()), rest))?,
            };
            rack = rack.with(tile).ok_or_else(|| NotationError::RackTooLong(excerpt(text)))?;
        }
        Ok(rack)
    }

    /// Writes a rack as [`parse_rack`](Self::parse_rack) reads it.
    pub fn format_rack(&self, rack: Rack) -> String {
        rack.iter().map(|tile| bracketed(self.rack_name(tile))).collect()
    }

    /// Writes a tile as it appears in a play or on a board.
    pub fn format_tile(&self, tile: Tile) -> String {
        match self.letters.get(tile.letter().index()) {
            Some(Spelling { upper, .. }) if !tile.is_blank() => bracketed(upper),
            Some(Spelling { upper, lower, .. }) if upper == lower => format!("?{}", bracketed(upper)),
            Some(Spelling { lower, .. }) => bracketed(lower),
            None => "?".to_owned(),
        }
    }

    /// The board tile that `text` opens with, and the rest of the text.
    pub(crate) fn take_tile<'t>(&self, text: &'t str) -> Result<(Tile, &'t str), NotationError> {
        match text.strip_prefix('?').filter(|rest| !rest.is_empty()) {
            Some(rest) => self.take_spelled(rest).map(|(tile, rest)| (Tile::blank(tile.letter()), rest)),
            None => self.take_spelled(text),
        }
    }

    fn take_spelled<'t>(&self, text: &'t str) -> Result<(Tile, &'t str), NotationError> {
        let in_brackets = text.strip_prefix('[').and_then(|text| text.split_once(']'));
        let (spelled, rest) = in_brackets.unwrap_or_else(|| text.split_at(text.ceil_char_boundary(1)));
        let similar = spelled.chars().next().and_then(|first| self.readings.get(&first));
        let found = similar.into_iter().flatten().find(|(reading, _)| reading == spelled);
        found.map(|&(_, tile)| (tile, rest)).ok_or_else(|| NotationError::UnknownLetter(excerpt(spelled)))
    }

    /// Whether the letters are A to Z.
    pub(crate) fn is_english(&self) -> bool {
        self.letters.iter().map(|spelling| spelling.upper.as_bytes()).eq((b'A'..=b'Z').collect::<Vec<_>>().chunks(1))
    }

    /// How a rack tile is printed, without brackets: `?` for a blank.
    pub(crate) fn rack_name(&self, tile: RackTile) -> &str {
        match tile {
            RackTile::Letter(letter) => self.name(letter),
            RackTile::Blank => "?",
        }
    }

    /// The letters' names, a line each: what a word graph must agree on.
    pub(crate) fn signature(&self) -> String {
        self.letters().map(|letter| self.name(letter)).collect::<Vec<_>>().join("\n")
    }

    /// A bit for each letter, at its code.
    pub(crate) fn mask(&self) -> u64 {
        ((1 << self.letters.len()) - 1) << 1
    }
}

fn first_character(spelling: &str) -> Result<char, String> {
    let unfit = |c: char| c.is_whitespace() || c.is_control() || c.is_ascii_digit() || RESERVED.contains(c);
    let usable = spelling.len() <= MAX_SPELLING_BYTES && !spelling.contains(unfit);
    spelling.chars().next().filter(|_| usable).ok_or_else(|| {
        let spelling = excerpt(spelling);
        format!("`{spelling}` must be 1 to {MAX_SPELLING_BYTES} bytes with no space, digit or any of {RESERVED}")
    })
}

pub(crate) fn bracketed(spelling: &str) -> String {
    if spelling.chars().count() == 1 { spelling.to_owned() } else { format!("[{spelling}]") }
}

//! What the tiles kept after a move are worth on later turns. Values are in tenths of a point.

use std::collections::BTreeMap;

use serde::Deserialize;
use smallvec::SmallVec;

use crate::rules::Alphabet;
use crate::text::excerpt;

pub(super) const TENTHS: i64 = 10;
const BLANK: &str = "?";
const MAX_POINTS: f64 = 1000.0;
/// A host's rack may be larger than ours. Past this, its subsets are too many to list.
const MAX_RACK: usize = 12;
/// The estimate for tiles that a profile has no table for.
const PLAIN_BLANK: i32 = 200;
const PLAIN_REPEAT: i32 = -40;

/// A profile's `[leaves]`: a value for each copy of a tile, each pair of tiles, and the balance of vowels and consonants.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Table")]
pub(super) struct Leaves {
    tiles: Vec<Kind>,
    /// By vowels, then consonants.
    balance: Vec<Vec<i32>>,
}

#[derive(Debug)]
struct Kind {
    name: String,
    vowel: bool,
    /// The first copy, the second, and so on. The last stands for all further ones.
    copies: Vec<i32>,
    /// By the other tile's index.
    with: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    balance: Vec<Vec<f64>>,
    tiles: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    tile: String,
    #[serde(default)]
    vowel: bool,
    copies: Vec<f64>,
    #[serde(default)]
    with: BTreeMap<String, f64>,
}

impl TryFrom<Table> for Leaves {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        if table.tiles.len() > Alphabet::MAX_LETTERS + 1 {
            return Err(format!("`leaves.tiles` lists more than {} letters and the blank", Alphabet::MAX_LETTERS));
        }
        let place = |name: &str| table.tiles.iter().position(|row| row.tile.to_uppercase() == name.to_uppercase());
        let all = |points: &Vec<f64>| points.iter().copied().map(tenths).collect::<Result<Vec<_>, _>>();
        let mut tiles = Vec::new();
        for row in &table.tiles {
            if place(&row.tile) != Some(tiles.len()) {
                return Err(format!("`leaves.tiles` lists `{}` twice", excerpt(&row.tile)));
            }
            let mut with = vec![0; table.tiles.len()];
            for (other, &points) in &row.with {
                with[place(other).ok_or_else(|| format!("`leaves.tiles` has no `{}`", excerpt(other)))?] =
                    tenths(points)?;
            }
            tiles.push(Kind { name: row.tile.to_uppercase(), vowel: row.vowel, copies: all(&row.copies)?, with });
        }
        Ok(Self { tiles, balance: table.balance.iter().map(all).collect::<Result<_, _>>()? })
    }
}

fn tenths(points: f64) -> Result<i32, String> {
    let fits = points.abs() <= MAX_POINTS;
    fits.then(|| (points * TENTHS as f64).round() as i32).ok_or_else(|| format!("{points} is too large a leave value"))
}

impl Leaves {
    /// Whether it has a value for every letter: values for one language mislead in another.
    pub(super) fn fits(&self, alphabet: &Alphabet) -> bool {
        alphabet.letters().all(|letter| self.index(alphabet.name(letter)).is_some())
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.tiles.iter().position(|kind| kind.name == name)
    }

    /// The value of so many copies of each of these tiles.
    fn value(&self, held: &[(usize, usize)]) -> i32 {
        let (mut value, mut vowels, mut consonants) = (0, 0, 0);
        for &(index, count) in held {
            let kind = &self.tiles[index];
            value += kind.copies.iter().chain(kind.copies.last().into_iter().cycle()).take(count).sum::<i32>();
            value += held.iter().map(|&(other, _)| kind.with[other]).sum::<i32>();
            if kind.vowel {
                vowels += count;
            } else if kind.name != BLANK {
                consonants += count;
            }
        }
        value + self.balance.get(vowels).and_then(|row| row.get(consonants)).unwrap_or(&0)
    }
}

/// The value of everything that could be kept from one rack.
///
/// A leave is a number with a digit for each distinct tile, so playing a tile is a subtraction.
pub(super) struct Keeps<'a> {
    kinds: SmallVec<[Digit<'a>; 8]>,
    values: SmallVec<[i32; 128]>,
}

struct Digit<'a> {
    name: &'a str,
    count: usize,
    unit: usize,
}

impl<'a> Keeps<'a> {
    /// `rack` names each tile, with `?` for a blank.
    pub(super) fn new(leaves: Option<&Leaves>, rack: impl Iterator<Item = &'a str>) -> Self {
        let mut names: SmallVec<[&str; 8]> = rack.take(MAX_RACK).collect();
        names.sort_unstable();
        let (mut kinds, mut total) = (SmallVec::<[Digit<'a>; 8]>::new(), 1);
        for same in names.chunk_by(|one, other| one == other) {
            kinds.push(Digit { name: same[0], count: same.len(), unit: total });
            total *= same.len() + 1;
        }
        let known = leaves.and_then(|leaves| {
            Some((leaves, kinds.iter().map(|kind| leaves.index(kind.name)).collect::<Option<SmallVec<[_; 8]>>>()?))
        });
        let mut counts: SmallVec<[usize; 8]> = kinds.iter().map(|_| 0).collect();
        let value = |_| {
            let value = if let Some((leaves, indices)) = &known {
                let held = indices.iter().copied().zip(counts.iter().copied()).filter(|&(_, count)| count > 0);
                leaves.value(&held.collect::<SmallVec<[_; 8]>>())
            } else {
                kinds.iter().zip(&counts).map(|(kind, &count)| plain_value(kind.name, count as i32)).sum()
            };
            for (count, kind) in counts.iter_mut().zip(&kinds) {
                *count = if *count < kind.count { *count + 1 } else { 0 };
                if *count > 0 {
                    break;
                }
            }
            value
        };
        let values = (0..total).map(value).collect();
        Self { kinds, values }
    }

    /// The leave that is the whole rack.
    #[inline]
    pub(super) fn whole(&self) -> usize {
        self.values.len() - 1
    }

    /// What one tile adds to a leave's number.
    pub(super) fn unit(&self, name: &str) -> usize {
        self.kinds.iter().find(|kind| kind.name == name).map_or(0, |kind| kind.unit)
    }

    #[inline]
    pub(super) fn value(&self, leave: usize) -> i32 {
        self.values.get(leave).copied().unwrap_or(0)
    }

    /// The best leave that an exchange can have. Among equals, the one with the lowest number.
    pub(super) fn best_exchange(&self) -> usize {
        (0..self.whole()).min_by_key(|&leave| -self.values[leave]).unwrap_or(0)
    }

    /// The tiles that are not in `leave`.
    pub(super) fn others(&self, leave: usize) -> impl Iterator<Item = &'a str> {
        let given_up = move |kind: &Digit<'a>| kind.count - leave / kind.unit % (kind.count + 1);
        self.kinds.iter().flat_map(move |kind| std::iter::repeat_n(kind.name, given_up(kind)))
    }
}

fn plain_value(name: &str, count: i32) -> i32 {
    if name == BLANK { PLAIN_BLANK * count } else { PLAIN_REPEAT * (count - 1).max(0) }
}

//! The words that a play makes, and their scores.

use std::iter::successors;

use smallvec::SmallVec;

use super::{Alphabet, Board, Direction, IllegalPlay, Play, Square, Tile};

/// A word that a play makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    start: Square,
    direction: Direction,
    tiles: SmallVec<[Tile; 16]>,
    score: i32,
}

impl Word {
    /// Its first square.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The way it reads.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Its tiles, old and new.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// What it scores, premiums included.
    pub fn score(&self) -> i32 {
        self.score
    }

    /// The word in capitals, blanks unmarked.
    pub fn text(&self, alphabet: &Alphabet) -> String {
        self.tiles.iter().map(|tile| alphabet.name(tile.letter())).collect()
    }
}

impl Board {
    /// The words that `play` would make: the main word, then the cross words in order.
    ///
    /// # Errors
    /// As [`play_of`](Self::play_of): the play may have been made for another board.
    pub fn words(&self, play: Play) -> Result<impl Iterator<Item = Word>, IllegalPlay> {
        let play = self.play_of(play.placements())?;
        let crossing = play.direction.crossing();
        let crossed = play.placements().filter(move |&(square, _)| self.has_neighbour(square, crossing));
        let cross_words =
            crossed.map(move |(square, _)| self.word_from(self.run_start(square, crossing), crossing, play));
        Ok(std::iter::once(self.word_from(play.start, play.direction, play)).chain(cross_words))
    }

    /// What `play` would score, whether or not its words exist.
    ///
    /// # Errors
    /// As [`words`](Self::words).
    pub fn score(&self, play: Play) -> Result<i32, IllegalPlay> {
        let words: i32 = self.words(play)?.map(|word| word.score).sum();
        Ok(words + self.rules().bonus_for(play.tile_count()))
    }

    fn word_from(&self, start: Square, direction: Direction, play: Play) -> Word {
        let (layout, set) = (self.rules().layout(), self.rules().tiles());
        let mut tiles = SmallVec::new();
        let (mut points, mut factor) = (0, 1);
        for square in successors(Some(start), |square| square.after(direction)) {
            if let Some(old) = self.get(square) {
                points += set.points(old);
                tiles.push(old);
            } else if let Some((_, new)) = play.placements().find(|&(at, _)| at == square) {
                let premium = layout.premium(square);
                points += set.points(new) * i32::from(premium.letter);
                factor *= i32::from(premium.word);
                tiles.push(new);
            } else {
                break;
            }
        }
        Word { start, direction, tiles, score: points * factor }
    }
}

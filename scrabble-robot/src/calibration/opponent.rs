//! Simulated people. They share no judgement with the robot: each takes the best that they happen to see and know.

use crate::fnv::{fnv1a, scramble};
use crate::game::{Move, View};
use crate::lexicon::WordSet;
use crate::movegen::Generator;
use crate::robot::Draws;
use crate::rules::{Board, Play, Rack, ScoredPlay, Word};

/// Someone for a robot to be measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// Knows most everyday words, and sees short plays in a few places. About 220 points a game.
    Beginner,
    /// Knows everyday words and some short odd ones, and now and then finds a bingo. About 300.
    Casual,
    /// Knows the short words and a fair share of the rest, and saves a blank. About 380.
    Club,
    /// Knows long words and few short odd ones, and would rather lay many tiles than hit a premium square.
    Bookworm,
    /// Knows and sees everything, and always takes the top score.
    TopScore,
}

/// Shares and chances are from 0 to 1.
struct Habits {
    knows_everyday: f64,
    /// The share of other words that they know: those of two letters, of three, and longer ones.
    knows_rare: [f64; 3],
    /// The chance of looking at a place on the board.
    sees_place: f64,
    /// The chance of thinking of a word, by the tiles that it takes from the rack.
    sees_tiles: [f64; Rack::CAPACITY],
    /// The extra points that it takes to part them from a blank.
    blank_price: i32,
    /// The points that they would give up to lay one more tile.
    tile_price: i32,
}

impl Opponent {
    /// Every opponent.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Casual, Self::Club, Self::Bookworm, Self::TopScore];

    /// Its name, as `calibrate` takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Casual => "casual",
            Self::Club => "club",
            Self::Bookworm => "bookworm",
            Self::TopScore => "top-score",
        }
    }

    fn habits(self) -> Option<Habits> {
        Some(match self {
            Self::Beginner => Habits {
                knows_everyday: 0.8,
                knows_rare: [0.05, 0.02, 0.0],
                sees_place: 0.2,
                sees_tiles: [0.6, 0.5, 0.4, 0.2, 0.08, 0.02, 0.01, 0.01],
                blank_price: 0,
                tile_price: 0,
            },
            Self::Casual => Habits {
                knows_everyday: 0.95,
                knows_rare: [0.3, 0.1, 0.02],
                sees_place: 0.65,
                sees_tiles: [0.9, 0.85, 0.75, 0.55, 0.35, 0.2, 0.15, 0.1],
                blank_price: 5,
                tile_price: 0,
            },
            Self::Club => Habits {
                knows_everyday: 1.0,
                knows_rare: [0.95, 0.7, 0.25],
                sees_place: 0.88,
                sees_tiles: [1.0, 0.95, 0.9, 0.85, 0.75, 0.65, 0.7, 0.6],
                blank_price: 20,
                tile_price: 0,
            },
            Self::Bookworm => Habits {
                knows_everyday: 1.0,
                knows_rare: [0.1, 0.2, 0.5],
                sees_place: 0.6,
                sees_tiles: [0.3, 0.4, 0.5, 0.5, 0.45, 0.35, 0.3, 0.2],
                blank_price: 0,
                tile_price: 6,
            },
            Self::TopScore => return None,
        })
    }

    /// Their move in the game with this seed. Which words they know is fixed for a game, and what they see for a turn.
    pub(super) fn choose(self, seed: i64, view: &View<'_>, everyday: &WordSet, generator: &mut Generator) -> Move {
        let found = match self.habits() {
            Some(habits) => {
                let draws = Draws::independent(seed);
                let (memory, glance) =
                    (draws.mix("knows", &[]), draws.mix("sees", &[view.situation.move_count.into()]));
                Mind { habits, everyday, memory, glance }.find(view, generator)
            }
            None => generator.best(view.position, view.rack),
        };
        match found {
            Some(found) => Move::Play(found.play),
            None if view.situation.bag_len >= view.position.rules().rack_size() => Move::Exchange(view.rack),
            None => Move::Pass,
        }
    }
}

struct Mind<'a> {
    habits: Habits,
    everyday: &'a WordSet,
    memory: u64,
    glance: u64,
}

impl Mind<'_> {
    fn find(&self, view: &View<'_>, generator: &mut Generator) -> Option<ScoredPlay> {
        let blank_price = if view.situation.bag_len > 0 { self.habits.blank_price } else { 0 };
        let mut look = |sees: &dyn Fn(Play) -> bool| {
            let mut best: Option<(i32, ScoredPlay)> = None;
            generator.for_each(view.position, view.rack, |found| {
                let blanks = (found.play.tiles & Play::BLANK_BITS).count_ones() as i32;
                let appeal = found.score + self.habits.tile_price * found.play.tile_count() as i32;
                let rated = (blank_price * blanks - appeal, found);
                if best.is_none_or(|best| rated.0 <= best.0 && rated < best)
                    && sees(found.play)
                    && self.knows_all(view.position.board(), found.play)
                {
                    best = Some(rated);
                }
            });
            best.map(|(_, found)| found)
        };
        // Before giving up a turn, anyone goes over the whole board for a place for one tile.
        look(&|play| self.sees(play)).or_else(|| look(&|play| play.tile_count() == 1))
    }

    fn sees(&self, play: Play) -> bool {
        let place = u64::from_le_bytes([play.start.row(), play.start.column(), play.direction as u8, 0, 0, 0, 0, 0xff]);
        happens(self.glance ^ scramble(place), self.habits.sees_place)
            && happens(
                self.glance ^ scramble(play.tiles & !Play::BLANK_BITS),
                self.habits.sees_tiles[play.tile_count() - 1],
            )
    }

    fn knows_all(&self, board: &Board, play: Play) -> bool {
        let knows = |word: Word| {
            let share = if self.everyday.has(&word, board.rules().alphabet()) {
                self.habits.knows_everyday
            } else {
                self.habits.knows_rare[word.tiles().len().clamp(2, 4) - 2]
            };
            happens(self.memory ^ fnv1a(word.tiles().iter().map(|tile| tile.letter().code())), share)
        };
        board.words(play).is_ok_and(|mut words| words.all(knows))
    }
}

fn happens(key: u64, chance: f64) -> bool {
    ((scramble(key) >> 32) as f64) < chance * (1_u64 << 32) as f64
}

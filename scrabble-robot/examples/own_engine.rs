//! A host that has its own game and its own storage, and takes only the robot's timing and judgement.
//!
//! The game is a stand-in: each side plays four words from a list, and a word scores three points a letter.

use std::collections::BTreeMap;

use scrabble_robot::jiff::{SignedDuration, Timestamp};
use scrabble_robot::{
    Action, Candidate, Driver, Engine, Entry, GameLog, LogError, LoggedMove, MoveKind, Profile, Report, Selector,
    Setup, Side, Situation, Store, Stored,
};

const WORDS: [&str; 10] = ["at", "cat", "zax", "tram", "qoph", "table", "garden", "lantern", "mountain", "newspaper"];
const MOVES: u32 = 8;

struct Word(&'static str);

impl Candidate for Word {
    fn score(&self) -> i32 {
        3 * self.0.len() as i32
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.0)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("that word is not free")]
struct NotFree;

struct WordGame;

fn free_words(game: &GameLog) -> Vec<Word> {
    WORDS.into_iter().filter(|word| game.moves().all(|(_, made)| made.text != *word)).map(Word).collect()
}

impl Engine for WordGame {
    type Error = NotFree;

    fn choose(&mut self, game: &GameLog) -> Result<LoggedMove, NotFree> {
        let total = |side| game.moves().filter(|(entry, _)| entry.by == side).map(|(_, made)| made.score).sum();
        let situation = Situation::new(game.move_count()).with_scores(total(Side::Robot), total(Side::Person));
        let (selector, words) = (Selector::new(&game.setup().profile, game.setup().seed), free_words(game));
        match selector.select(&situation, "", &words).action {
            Action::Play(index) => self.judge(game, words[index].0),
            _ => Ok(LoggedMove::new(MoveKind::Pass, "pass", 0)),
        }
    }

    fn judge(&mut self, game: &GameLog, text: &str) -> Result<LoggedMove, NotFree> {
        let word = free_words(game).into_iter().find(|word| word.0 == text).ok_or(NotFree)?;
        Ok(LoggedMove::new(MoveKind::Play, text, word.score()).ending_game(game.move_count() + 1 == MOVES))
    }
}

/// In a database this is a table with an index on `wake`, and `commit` is an `UPDATE ... WHERE revision = ?`.
#[derive(Default)]
struct Table(BTreeMap<String, Row>);

struct Row {
    log: GameLog,
    wake: Option<Timestamp>,
    trouble: Option<String>,
}

impl Store for Table {
    type Error = LogError;

    fn insert(&mut self, id: &str, setup: &Setup, wake: Option<Timestamp>) -> Result<bool, LogError> {
        let is_new = !self.0.contains_key(id);
        self.0.entry(id.to_owned()).or_insert_with(|| Row { log: GameLog::new(setup.clone()), wake, trouble: None });
        Ok(is_new)
    }

    fn load(&mut self, id: &str) -> Result<Stored, LogError> {
        let stored = |row: &Row| row.trouble.clone().map_or_else(|| Stored::Game(row.log.clone()), Stored::Unusable);
        Ok(self.0.get(id).map_or(Stored::Missing, stored))
    }

    fn commit(
        &mut self,
        id: &str,
        revision: u64,
        entry: Option<&Entry>,
        wake: Option<Timestamp>,
    ) -> Result<bool, LogError> {
        let Some(row) = self.0.get_mut(id).filter(|row| row.trouble.is_none() && row.log.revision() == revision) else {
            return Ok(false);
        };
        entry.cloned().map_or(Ok(()), |entry| row.log.push(entry))?;
        row.wake = wake;
        Ok(true)
    }

    fn due(&mut self, now: Timestamp, limit: usize) -> Result<Vec<String>, LogError> {
        let due = self.0.iter().filter(|(_, row)| row.wake.is_some_and(|wake| wake <= now));
        Ok(due.map(|(id, _)| id.clone()).take(limit).collect())
    }

    fn next_wake(&mut self) -> Result<Option<Timestamp>, LogError> {
        Ok(self.0.values().filter_map(|row| row.wake).min())
    }

    fn set_aside(&mut self, id: &str, reason: &str) -> Result<bool, LogError> {
        let row = self.0.get_mut(id).filter(|row| row.trouble.is_none());
        Ok(row.map(|row| (row.trouble, row.wake) = (Some(reason.to_owned()), None)).is_some())
    }

    fn reinstate(&mut self, id: &str, wake: Timestamp) -> Result<bool, LogError> {
        let row = self.0.get_mut(id).filter(|row| row.trouble.is_some());
        Ok(row.map(|row| (row.trouble, row.wake) = (None, Some(wake))).is_some())
    }
}

#[expect(clippy::print_stdout, reason = "the example shows the game")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let show = |entry: &Entry| println!("{:.0}  {}: {}", entry.at, entry.by, entry.event);
    let (mut driver, mut now) = (Driver::new(Table::default(), WordGame), "2025-06-01T12:00:00Z".parse()?);
    let mut game = driver.start("demo", Setup::new(7, now, &Profile::steered()).in_zone("Europe/Berlin"))?;
    while let Some(side) = game.to_move() {
        if side == Side::Person {
            now += SignedDuration::from_mins(90);
            let words = free_words(&game);
            game = driver.submit("demo", words[words.len() / 2].0, now)?;
            show(&game.entries()[game.entries().len() - 1]);
        } else {
            // A real host sleeps until then.
            now = driver.store_mut().next_wake()?.ok_or("the game was set aside")?;
            driver.tick(now, |_, report| {
                if let Report::Entry(entry) = report {
                    show(entry);
                }
            })?;
        }
        game = driver.game("demo")?;
    }
    Ok(())
}

//! The loop of load, step and commit.

use std::collections::HashSet;

use jiff::Timestamp;

use super::{Engine, Entry, Event, GameLog, LogError, Setup, Side, Store, Stored, due, step};

const BATCH: usize = 256;
const MAX_ID_BYTES: usize = 256;

/// Runs the robot over the games of a store. It holds no state of its own, and takes the time from its caller.
#[derive(Debug)]
pub struct Driver<S, E> {
    store: S,
    engine: E,
}

/// What a tick did to one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report<'a> {
    /// The robot moved or nudged, and this is now in the log.
    Entry(&'a Entry),
    /// The game could not go on, for this reason. It stays in the store until it is reinstated.
    SetAside(&'a str),
}

/// Why a driver did not do as it was asked. Nothing was changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DriverError<S, E> {
    /// The store failed.
    #[error(transparent)]
    Store(S),
    /// The engine refused the move.
    #[error(transparent)]
    Engine(E),
    /// It is not the time for this.
    #[error(transparent)]
    Log(#[from] LogError),
    /// The id is empty or far too long.
    #[error("a game's id has 1 to {MAX_ID_BYTES} bytes")]
    BadId,
    /// A game has this id already.
    #[error("there is already a game `{0}`")]
    Taken(String),
    /// No game has this id.
    #[error("there is no game `{0}`")]
    Missing(String),
    /// The game cannot be read, or was set aside.
    #[error("game `{id}` is out of use: {reason}")]
    Unusable {
        /// The game.
        id: String,
        /// What is wrong with it.
        reason: String,
    },
}

type Outcome<T, S, E> = Result<T, DriverError<<S as Store>::Error, <E as Engine>::Error>>;

#[expect(clippy::missing_errors_doc, reason = "`DriverError` describes them, and they are the same for every method")]
impl<S: Store, E: Engine> Driver<S, E> {
    /// A driver over this store.
    pub const fn new(store: S, engine: E) -> Self {
        Self { store, engine }
    }

    /// The store.
    pub const fn store_mut(&mut self) -> &mut S {
        &mut self.store
    }

    /// The engine.
    pub const fn engine_mut(&mut self) -> &mut E {
        &mut self.engine
    }

    /// Adds a game.
    pub fn start(&mut self, id: &str, setup: Setup) -> Outcome<GameLog, S, E> {
        if !(1..=MAX_ID_BYTES).contains(&id.len()) {
            return Err(DriverError::BadId);
        }
        let game = GameLog::new(setup);
        let is_new =
            self.store.insert(id, game.setup(), due(&game, game.latest()).wake()).map_err(DriverError::Store)?;
        if is_new { Ok(game) } else { Err(DriverError::Taken(id.to_owned())) }
    }

    /// Reads a game.
    pub fn game(&mut self, id: &str) -> Outcome<GameLog, S, E> {
        match self.store.load(id).map_err(DriverError::Store)? {
            Stored::Game(game) => Ok(game),
            Stored::Unusable(reason) => Err(DriverError::Unusable { id: id.to_owned(), reason }),
            Stored::Missing => Err(DriverError::Missing(id.to_owned())),
        }
    }

    /// Makes the person's move, if the engine accepts it. This and the next three give the game with the new entry.
    pub fn submit(&mut self, id: &str, text: &str, now: Timestamp) -> Outcome<GameLog, S, E> {
        self.append(id, now, |engine, game| match game.to_move().ok_or(LogError::GameOver)? {
            Side::Person => Ok((Side::Person, Event::Move(engine.judge(game, text).map_err(DriverError::Engine)?))),
            Side::Robot => Err(LogError::OutOfTurn(Side::Person).into()),
        })
    }

    /// Logs that the person nudged the robot.
    pub fn nudge(&mut self, id: &str, now: Timestamp) -> Outcome<GameLog, S, E> {
        self.append(id, now, |_, _| Ok((Side::Person, Event::Nudge)))
    }

    /// Ends the game, with `side` giving up.
    pub fn resign(&mut self, id: &str, side: Side, now: Timestamp) -> Outcome<GameLog, S, E> {
        self.append(id, now, |_, _| Ok((side, Event::Resign)))
    }

    /// Ends the game because `side`, whose turn it must be, has run out of time. When that is, is for the host to say.
    pub fn time_out(&mut self, id: &str, side: Side, now: Timestamp) -> Outcome<GameLog, S, E> {
        self.append(id, now, |_, _| Ok((side, Event::TimeOut)))
    }

    /// Does all that is due at `now`, and tells `report` of each change, with the game's id, once it is committed.
    /// Gives the time of the next tick that will have work, unless a person acts first.
    pub fn tick(
        &mut self,
        now: Timestamp,
        mut report: impl FnMut(&str, Report<'_>),
    ) -> Outcome<Option<Timestamp>, S, E> {
        // A game that this tick could not change stays due. Another driver has it, or the next tick will try again.
        let mut passed_over = HashSet::new();
        loop {
            let mut ids = self.store.due(now, BATCH + passed_over.len()).map_err(DriverError::Store)?;
            ids.retain(|id| !passed_over.contains(id));
            if ids.is_empty() {
                return self.store.next_wake().map_err(DriverError::Store);
            }
            let mut unchanged = HashSet::new();
            for id in &ids {
                if !self.serve(id, now, &mut report).map_err(DriverError::Store)? {
                    unchanged.insert(id.clone());
                }
            }
            // Races that were lost in a batch that made headway are over, and need not be remembered.
            if unchanged.len() == ids.len() {
                passed_over.extend(unchanged);
            }
        }
    }

    /// Gives whether it moved the game on.
    fn serve(&mut self, id: &str, now: Timestamp, report: &mut impl FnMut(&str, Report<'_>)) -> Result<bool, S::Error> {
        let stepped = match self.store.load(id)? {
            Stored::Game(game) => self.advance(game, now),
            Stored::Unusable(reason) => Err(reason),
            Stored::Missing => return Ok(false),
        };
        match stepped {
            Ok((game, revision)) => {
                let (entry, wake) = (game.entries().get(revision as usize), due(&game, now).wake());
                let is_committed = self.store.commit(id, revision, entry, wake)?;
                if is_committed && let Some(entry) = entry {
                    report(id, Report::Entry(entry));
                }
                Ok(is_committed)
            }
            Err(reason) => {
                let is_news = self.store.set_aside(id, &reason)?;
                if is_news {
                    report(id, Report::SetAside(&reason));
                }
                Ok(is_news)
            }
        }
    }

    /// The game with whatever is due added, and its revision before that.
    fn advance(&mut self, mut game: GameLog, now: Timestamp) -> Result<(GameLog, u64), String> {
        let revision = game.revision();
        if let Some(entry) = step(&game, now, &mut self.engine).map_err(|error| error.to_string())? {
            game.push(entry).map_err(|error| error.to_string())?;
        }
        Ok((game, revision))
    }

    fn append(
        &mut self,
        id: &str,
        now: Timestamp,
        make: impl Fn(&mut E, &GameLog) -> Outcome<(Side, Event), S, E>,
    ) -> Outcome<GameLog, S, E> {
        loop {
            let mut game = self.game(id)?;
            let (revision, (by, event)) = (game.revision(), make(&mut self.engine, &game)?);
            // The clocks of a host's machines differ a little, and that is no reason to refuse a move.
            game.push(Entry::new(now.max(game.latest()), by, event))?;
            if self
                .store
                .commit(id, revision, game.entries().last(), due(&game, now).wake())
                .map_err(DriverError::Store)?
            {
                return Ok(game);
            }
        }
    }
}

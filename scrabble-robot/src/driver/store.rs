//! Where games are kept.

use jiff::Timestamp;

use super::{Entry, GameLog, Setup};

/// What a store has under an id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stored {
    /// A game.
    Game(GameLog),
    /// A game that cannot be read or was set aside, and why.
    Unusable(String),
    /// Nothing.
    Missing,
}

/// Games by id, each with the instant at which to look at it next.
///
/// Each method must be atomic. Then any number of drivers can share a store, and any of them can die at any moment.
pub trait Store {
    /// A fault of the store as a whole, which stops a tick. One bad game is [`Stored::Unusable`] instead.
    type Error: std::error::Error;

    /// Adds a game with an empty log. Gives `false`, and changes nothing, if the id is taken.
    ///
    /// # Errors
    /// If the store fails, as for every method.
    fn insert(&mut self, id: &str, setup: &Setup, wake: Option<Timestamp>) -> Result<bool, Self::Error>;

    /// Reads a game.
    ///
    /// # Errors
    /// If the store fails.
    fn load(&mut self, id: &str) -> Result<Stored, Self::Error>;

    /// Adds `entry`, if there is one, and sets the wake time. Gives `false`, and changes nothing, unless the game is in
    /// use and its log still has exactly `revision` entries.
    ///
    /// # Errors
    /// If the store fails.
    fn commit(
        &mut self,
        id: &str,
        revision: u64,
        entry: Option<&Entry>,
        wake: Option<Timestamp>,
    ) -> Result<bool, Self::Error>;

    /// Up to `limit` games whose wake time is `now` or earlier, soonest first. It should use an index, not a scan.
    ///
    /// # Errors
    /// If the store fails.
    fn due(&mut self, now: Timestamp, limit: usize) -> Result<Vec<String>, Self::Error>;

    /// The soonest wake time of any game.
    ///
    /// # Errors
    /// If the store fails.
    fn next_wake(&mut self) -> Result<Option<Timestamp>, Self::Error>;

    /// Takes a game out of use and clears its wake time, but keeps its data. Gives `false` if it was out already.
    ///
    /// # Errors
    /// If the store fails.
    fn set_aside(&mut self, id: &str, reason: &str) -> Result<bool, Self::Error>;

    /// Puts a game that was set aside back in use, with this wake time. Gives `false` if there is no such game.
    ///
    /// # Errors
    /// If the store fails.
    fn reinstate(&mut self, id: &str, wake: Timestamp) -> Result<bool, Self::Error>;
}

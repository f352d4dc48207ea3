//! What a player does with a turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::types::Point;

/// One turn of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Action {
    /// Put a stone on this point.
    Place(Point),
}

impl Action {
    /// The point, if the action places a stone.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(point) => point.fmt(f),
        }
    }
}

impl From<Point> for Action {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl From<Action> for String {
    fn from(action: Action) -> Self {
        action.to_string()
    }
}

impl TryFrom<String> for Action {
    type Error = crate::types::ParsePointError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self::Place)
    }
}

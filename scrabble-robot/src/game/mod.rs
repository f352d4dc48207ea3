//! A game for two, from the first draw to the final score.

mod bag;
mod record;
mod referee;
mod view;

pub use record::{Ending, IllegalMove, Move, Outcome, Player, Turn};
pub use referee::Game;
pub use view::{Situation, View};

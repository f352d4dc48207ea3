//! How good every holding is on a board as it stands.

use super::sweep::Sweep;
use super::{EquityError, ROUNDING, chance};
use crate::cards::{Board, Combo};
use crate::range::Range;

/// Every combo's made-hand strength on a board: its chance of being best now against one range, ties half.
///
/// This is the `hs` of [`PotentialResult`](crate::PotentialResult), for all combos at the cost of one sort.
///
/// ```
/// use holdem_bots::{HandStrengths, Range};
/// let strengths = HandStrengths::new("Kd7c2h".parse()?, &Range::random())?;
/// assert_eq!(strengths.get("KhKs".parse()?), Some(1.0));
/// assert_eq!(strengths.get("KdQd".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HandStrengths(Vec<Option<f64>>);

impl HandStrengths {
    /// The strengths on this board against this range.
    ///
    /// # Errors
    /// Before the flop, or if the board leaves nothing of the range.
    pub fn new(board: Board, opponent: &Range) -> Result<Self, EquityError> {
        if board.is_empty() {
            return Err(EquityError::NoFlop);
        }
        let opponent = opponent.without(board.set());
        if opponent.is_empty() {
            return Err(EquityError::EmptyRange { index: 0 });
        }
        let nothing = opponent.total_weight() * ROUNDING;
        let mut strengths = vec![None; Combo::COUNT];
        Sweep::new(&Range::random(), &opponent).run(board.set(), |combo, beaten, met| {
            strengths[combo.index()] = (met > nothing).then(|| chance(beaten, met));
        });
        Ok(Self(strengths))
    }

    /// A combo's strength; `None` if it shares a card with the board, or with every combo of the range.
    #[inline]
    pub fn get(&self, combo: Combo) -> Option<f64> {
        self.0[combo.index()]
    }

    /// Each combo that has a strength, with it.
    pub fn iter(&self) -> impl Iterator<Item = (Combo, f64)> + Clone {
        Combo::all().filter_map(|combo| Some((combo, self.get(combo)?)))
    }
}

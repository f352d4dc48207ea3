//! The seam between the rule sets and everything else.
//!
//! The board and the search are generic over [`RuleSet`], so each rule set gets its own copy of them, with the
//! other rule sets' branches compiled away. [`with_rule_set`] is the one place that turns a name into a type.

use std::fmt::Debug;
use std::sync::OnceLock;

use super::shape::Shape;
use super::tables::Tables;
use super::{Board, Square};
use crate::types::{Colour, Rules};

pub(crate) trait RuleSet: Clone + Debug + Send + Sync + 'static {
    const RULES: Rules;
    /// How many neighbours on each side decide a point's shape: 4, or 5 where a row can be too long.
    const REACH: usize;
    /// Whether a stone captures the pairs that it brackets.
    const CAPTURES: bool;
    /// Whether a five must survive the opponent's captures before it wins.
    const BREAKABLE_FIVES: bool;

    /// Whether an unbroken row of this length counts as a five.
    fn is_five(colour: Colour, run: u32) -> bool;

    /// Whether a move that makes these shapes might be forbidden. The answer is kept in the tables.
    fn is_suspect(shapes: [Shape; 4]) -> bool;

    /// The last word on an empty square whose shapes are suspect.
    fn forbids(board: &Board<Self>, colour: Colour, square: Square) -> bool;

    /// The tables, built on first use.
    fn tables() -> &'static Tables;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ninuki;

impl RuleSet for Ninuki {
    const RULES: Rules = Rules::Ninuki;
    const REACH: usize = 4;
    const CAPTURES: bool = true;
    const BREAKABLE_FIVES: bool = true;

    fn is_five(_: Colour, run: u32) -> bool {
        run >= 5
    }

    fn is_suspect(shapes: [Shape; 4]) -> bool {
        shapes.iter().filter(|shape| shape.has_free_three()).count() >= 2
    }

    #[inline]
    fn forbids(board: &Board<Self>, colour: Colour, square: Square) -> bool {
        !board.effect(colour, square).captures()
    }

    fn tables() -> &'static Tables {
        static TABLES: OnceLock<Tables> = OnceLock::new();
        TABLES.get_or_init(Tables::build::<Self>)
    }
}

/// Evaluates `$body` with `$set` as the [`RuleSet`] type that `$rules` names.
macro_rules! with_rule_set {
    ($rules:expr, $set:ident => $body:expr) => {
        match $rules {
            $crate::types::Rules::Ninuki => {
                type $set = $crate::board::Ninuki;
                $body
            }
        }
    };
}
pub(crate) use with_rule_set;

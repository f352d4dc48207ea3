//! The seam between the rule sets and everything else.
//!
//! The board and the search are generic over [`RuleSet`], so each rule set gets its own copy of them, with the
//! other rule sets' branches compiled away. [`with_rule_set`] is the one place that turns a name into a type.

use std::fmt::Debug;
use std::sync::OnceLock;

use super::shape::Shape;
use super::tables::Tables;
use super::{Board, Square, renju};
use crate::types::{Colour, Rules};

/// Why an empty square may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    DoubleThree,
    DoubleFour,
    Overline,
}

pub(crate) trait RuleSet: Clone + Debug + Send + Sync + 'static {
    const RULES: Rules;
    /// By colour, whether only a row of exactly five wins.
    const EXACT: [bool; 2] = [false; 2];
    /// How many neighbours on each side decide a point's shape: 4, or 5 where a row can be too long.
    const REACH: usize = if Self::EXACT[0] || Self::EXACT[1] { 5 } else { 4 };
    /// Whether a stone captures the pairs that it brackets.
    const CAPTURES: bool = Self::RULES.has_captures();
    /// Whether a five must survive the opponent's captures before it wins.
    const BREAKABLE_FIVES: bool = false;
    /// Whether black alone has forbidden points, an overline among them.
    const RESTRICTS_BLACK: bool = false;

    /// Whether a move that makes these shapes might be forbidden. The answer is kept in the tables.
    fn is_suspect(_shapes: [Shape; 4]) -> bool {
        false
    }

    /// What forbids an empty square to `colour`, if anything does.
    #[inline]
    fn foul(_board: &Board<Self>, _colour: Colour, _square: Square) -> Option<Foul> {
        None
    }

    /// The tables, built on first use.
    #[inline]
    fn tables() -> &'static Tables {
        static TABLES: [OnceLock<Tables>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[Self::RULES as usize].get_or_init(Tables::build::<Self>)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ninuki;

impl RuleSet for Ninuki {
    const RULES: Rules = Rules::Ninuki;
    const BREAKABLE_FIVES: bool = true;

    fn is_suspect(shapes: [Shape; 4]) -> bool {
        shapes.iter().filter(|shape| shape.has_free_three()).count() >= 2
    }

    #[inline]
    fn foul(board: &Board<Self>, colour: Colour, square: Square) -> Option<Foul> {
        let is_foul = board.code(colour, square).is_suspect() && !board.effect(colour, square).captures();
        is_foul.then_some(Foul::DoubleThree)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pente;

impl RuleSet for Pente {
    const RULES: Rules = Rules::Pente;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Freestyle;

impl RuleSet for Freestyle {
    const RULES: Rules = Rules::Freestyle;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard;

impl RuleSet for Standard {
    const RULES: Rules = Rules::Standard;
    const EXACT: [bool; 2] = [true; 2];
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Renju;

impl RuleSet for Renju {
    const RULES: Rules = Rules::Renju;
    const EXACT: [bool; 2] = [true, false];
    const RESTRICTS_BLACK: bool = true;

    fn is_suspect(shapes: [Shape; 4]) -> bool {
        renju::is_suspect(shapes)
    }

    #[inline]
    fn foul(board: &Board<Self>, colour: Colour, square: Square) -> Option<Foul> {
        if colour == Colour::Black && board.may_be_foul_for_black(square) { renju::foul(board, square) } else { None }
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
            $crate::types::Rules::Pente => {
                type $set = $crate::board::Pente;
                $body
            }
            $crate::types::Rules::Freestyle => {
                type $set = $crate::board::Freestyle;
                $body
            }
            $crate::types::Rules::Standard => {
                type $set = $crate::board::Standard;
                $body
            }
            $crate::types::Rules::Renju => {
                type $set = $crate::board::Renju;
                $body
            }
        }
    };
}
pub(crate) use with_rule_set;

//! A rule set's look-up tables: from a window of a line to its patterns, and from four shapes to one code.

use std::fmt;

use super::pattern::{ATTACKS_PAIR, CAPTURES_BACKWARD, CAPTURES_FORWARD, EXPOSES_PAIR, Effect, Line, OVERLINE};
use super::rule_set::RuleSet;
use super::shape::{Classifier, Shape, Stretch, Threat};
use super::square::Content;
use crate::types::Colour;

/// Room for every code: four of the eleven shapes can be chosen in 1,001 ways.
pub(crate) const CODES: usize = 1 << 10;

/// A square's four shapes for one colour, whatever their order, with what follows from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code(u16);

impl Code {
    const THREAT_SHIFT: u32 = 12;
    const SUSPECT: u16 = 1 << 15;

    fn new(index: usize, threat: Threat, suspect: bool) -> Self {
        Self(index as u16 | (threat as u16) << Self::THREAT_SHIFT | if suspect { Self::SUSPECT } else { 0 })
    }

    /// The code's place in [`every_code`], and so in any table that has a value for each code.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % CODES
    }

    #[inline]
    pub(super) fn threat_number(self) -> usize {
        usize::from(self.0 >> Self::THREAT_SHIFT & 7)
    }

    #[inline]
    pub(crate) fn threat(self) -> Threat {
        match self.threat_number().min(Threat::Five as usize) {
            0 => Threat::None,
            1 => Threat::Four,
            2 => Threat::FourThree,
            3 => Threat::TwoFours,
            _ => Threat::Five,
        }
    }

    /// Whether the rules may forbid the move. No other move needs a closer look.
    #[inline]
    pub(crate) fn is_suspect(self) -> bool {
        self.0 & Self::SUSPECT != 0
    }
}

/// The shapes of each code, weakest first, in the order of [`Code::index`].
pub(crate) fn every_code() -> impl Iterator<Item = [Shape; 4]> {
    let from = |least: Shape| Shape::ALL.into_iter().filter(move |&shape| shape >= least);
    let pairs = move |least| from(least).flat_map(move |first| from(first).map(move |second| [first, second]));
    pairs(Shape::Dead).flat_map(move |[a, b]| pairs(b).map(move |[c, d]| [a, b, c, d]))
}

pub(crate) struct Tables {
    /// By the contents of a square's neighbours along a line, two bits each, in line order.
    pub(super) lines: Box<[Line]>,
    /// By [`Effect::shapes`].
    codes: Box<[Code; 1 << 16]>,
}

impl Tables {
    pub(super) fn build<R: RuleSet>() -> Self {
        Self { lines: line_table(R::REACH, R::EXACT, R::CAPTURES), codes: code_table(R::is_suspect) }
    }

    #[inline]
    pub(crate) fn code(&self, effect: Effect) -> Code {
        self.codes[usize::from(effect.shapes())]
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").finish_non_exhaustive()
    }
}

fn code_table(is_suspect: fn([Shape; 4]) -> bool) -> Box<[Code; 1 << 16]> {
    let place = |shapes: [Shape; 4]| shapes.iter().fold(0, |number, &shape| number << 4 | shape as usize);
    let mut codes = vec![Code::default(); 1 << 16];
    let orderings = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
    let orderings: Vec<[usize; 4]> = orderings.filter(|order| (0..4).all(|at| order.contains(&at))).collect();
    for (index, shapes) in every_code().enumerate() {
        let code = Code::new(index, Threat::of(shapes), is_suspect(shapes));
        for order in &orderings {
            codes[place(order.map(|at| shapes[at]))] = code;
        }
    }
    codes.try_into().expect("the table was made this long")
}

fn line_table(reach: usize, exact: [bool; 2], captures: bool) -> Box<[Line]> {
    let arms = Arm::all(reach);
    let mut classifiers = exact.map(Classifier::new);
    let mut lines = vec![Line::default(); 1 << (4 * reach)];
    for behind in &arms {
        for ahead in &arms {
            let bytes = Colour::BOTH.map(|colour| {
                let stretch = stretch(behind, ahead, colour);
                let overline = if exact[colour.index()] && stretch.run() > 5 { OVERLINE } else { 0 };
                let flags = if captures { capture_flags(behind, ahead, colour) } else { overline };
                classifiers[colour.index()].shape(stretch) as u8 | flags
            });
            lines[behind.bits_inward | ahead.bits_outward << (2 * reach)] = Line::new(bytes);
        }
    }
    lines.into()
}

/// A square's neighbours on one side.
struct Arm {
    /// Nearest first.
    contents: Vec<Content>,
    bits_outward: usize,
    bits_inward: usize,
    /// For each colour, how many points come before the first enemy stone or wall.
    room: [usize; 2],
}

impl Arm {
    /// Every arm that a board can have: beyond a wall there is only wall.
    fn all(reach: usize) -> Vec<Self> {
        let arms = (0..1 << (2 * reach)).map(|bits| Self::new(bits, reach));
        arms.filter(|arm| arm.contents.is_sorted_by_key(|&content| content == Content::Wall)).collect()
    }

    fn new(bits: usize, reach: usize) -> Self {
        let contents: Vec<Content> = (0..reach).map(|at| Content::from_bits(bits as u64 >> (2 * at))).collect();
        let bits_inward = contents.iter().fold(0, |bits, &content| bits << 2 | content as usize);
        let room = Colour::BOTH.map(|colour| {
            contents
                .iter()
                .take_while(|&&content| content == Content::Empty || content.colour() == Some(colour))
                .count()
        });
        Self { contents, bits_outward: bits, bits_inward, room }
    }

    fn open_part(&self, colour: Colour) -> &[Content] {
        &self.contents[..self.room[colour.index()]]
    }
}

fn stretch(behind: &Arm, ahead: &Arm, colour: Colour) -> Stretch {
    let (behind, ahead) = (behind.open_part(colour), ahead.open_part(colour));
    let centre = [Content::stone(colour)];
    let far_to_near = ahead.iter().rev().chain(&centre).chain(behind);
    let own = far_to_near.fold(0, |own, &content| own << 1 | u16::from(content != Content::Empty));
    Stretch { own, len: (behind.len() + 1 + ahead.len()) as u32, centre: behind.len() as u32 }
}

fn capture_flags(behind: &Arm, ahead: &Arm, colour: Colour) -> u8 {
    let (own, enemy, empty) = (Content::stone(colour), Content::stone(!colour), Content::Empty);
    let mut flags = 0;
    for (arm, opposite, captures) in [(ahead, behind, CAPTURES_FORWARD), (behind, ahead, CAPTURES_BACKWARD)] {
        let near = [arm.contents[0], arm.contents[1], arm.contents[2]];
        let ends = [near[1], opposite.contents[0]];
        if near == [enemy, enemy, own] {
            flags |= captures;
        } else if near == [enemy, enemy, empty] {
            flags |= ATTACKS_PAIR;
        } else if near[0] == own && (ends == [enemy, empty] || ends == [empty, enemy]) {
            flags |= EXPOSES_PAIR;
        }
    }
    flags
}

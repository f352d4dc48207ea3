//! Conditions and considerations as one list of instructions, run for `N` agents side by side.
//!
//! One agent is `N = 1` and a crowd a larger `N`, so both do the same arithmetic. Truth is 1 and falsehood 0.

use std::ops::Range;

use super::Profile;
use super::curve::Curve;

pub(crate) const REGISTERS: usize = 16;

/// One bit for each input.
pub(crate) type InputSet = u128;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

/// What happens to a register. "The next" is the register after it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Constant(f32),
    Curve {
        input: u8,
        curve: u32,
    },
    Compare {
        input: u8,
        test: Test,
        with: f32,
    },
    CompareInputs {
        input: u8,
        test: Test,
        with: u8,
    },
    /// The place of a set of contexts in the program.
    InContexts(u32),
    Not,
    AndNext,
    OrNext,
    /// Takes the number where the next is true.
    ConstantIfNext(f32),
    /// Takes the one after the next where the next is true.
    SecondIfNext,
    /// `s + s * (1 - s) * share`.
    Compensate {
        share: f32,
    },
    MultiplyByNext,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(crate) ops: Vec<(u8, Op)>,
    pub(crate) curves: Vec<Curve>,
    pub(crate) context_sets: Vec<u128>,
}

/// A stretch of a program that works out one number.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    ops: Range<usize>,
    result: usize,
    pub(crate) needs: InputSet,
}

impl Program {
    pub(crate) fn push(&mut self, register: usize, op: Op) {
        self.ops.push((register as u8, op));
    }

    /// What has been pushed since there were `start` instructions.
    pub(crate) fn code_since(&self, start: usize, result: usize) -> Code {
        let needs = self.ops[start..].iter().fold(0, |needs, (_, op)| match *op {
            Op::Curve { input, .. } | Op::Compare { input, .. } => needs | 1 << input,
            Op::CompareInputs { input, with, .. } => needs | 1 << input | 1 << with,
            _ => needs,
        });
        Code { ops: start..self.ops.len(), result, needs }
    }
}

/// The numbers that a program works on. It lives on the stack.
pub(crate) struct Machine<const N: usize> {
    pub(crate) inputs: [[f32; N]; Profile::MAX_INPUTS],
    pub(crate) contexts: [u8; N],
    /// Two spare, so that every register has a next and a second.
    registers: [[f32; N]; REGISTERS + 2],
}

impl<const N: usize> Machine<N> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { inputs: [[0.0; N]; _], contexts: [0; N], registers: [[0.0; N]; _] }
    }

    pub(crate) fn run(&mut self, program: &Program, code: &Code) -> &[f32; N] {
        let lanes_of = |input: u8| &self.inputs[usize::from(input) % Profile::MAX_INPUTS];
        for &(register, op) in &program.ops[code.ops.clone()] {
            let [here, next, second, ..] = &mut self.registers[usize::from(register) % REGISTERS..] else { continue };
            match op {
                Op::Constant(value) => *here = [value; N],
                Op::Curve { input, curve } => program.curves[curve as usize].apply(lanes_of(input), here),
                Op::Compare { input, test, with } => test.apply(here, lanes_of(input), |_| with),
                Op::CompareInputs { input, test, with } => test.apply(here, lanes_of(input), |at| lanes_of(with)[at]),
                Op::InContexts(set) => {
                    let set = program.context_sets[set as usize];
                    update(here, |_, lane| f32::from(set >> self.contexts[lane] & 1 != 0));
                }
                Op::Not => update(here, |truth, _| 1.0 - truth),
                Op::AndNext | Op::MultiplyByNext => update(here, |value, lane| value * next[lane]),
                Op::OrNext => update(here, |truth, lane| if next[lane] > truth { next[lane] } else { truth }),
                Op::ConstantIfNext(then) => update(here, |value, lane| if next[lane] > 0.0 { then } else { value }),
                Op::SecondIfNext => update(here, |value, lane| if next[lane] > 0.0 { second[lane] } else { value }),
                Op::Compensate { share } => update(here, |value, _| value + value * (1.0 - value) * share),
            }
        }
        &self.registers[code.result]
    }
}

#[inline]
fn update<const N: usize>(lanes: &mut [f32; N], change: impl Fn(f32, usize) -> f32) {
    *lanes = std::array::from_fn(|lane| change(lanes[lane], lane));
}

impl Test {
    /// The same test with its two sides exchanged.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            Self::Equal | Self::Unequal => self,
        }
    }

    #[inline]
    #[expect(clippy::float_cmp, reason = "profiles compare counts and flags for equality")]
    fn apply<const N: usize>(self, truths: &mut [f32; N], left: &[f32; N], right: impl Fn(usize) -> f32) {
        match self {
            Self::Below => update(truths, |_, lane| f32::from(left[lane] < right(lane))),
            Self::AtMost => update(truths, |_, lane| f32::from(left[lane] <= right(lane))),
            Self::Equal => update(truths, |_, lane| f32::from(left[lane] == right(lane))),
            Self::Unequal => update(truths, |_, lane| f32::from(left[lane] != right(lane))),
            Self::AtLeast => update(truths, |_, lane| f32::from(left[lane] >= right(lane))),
            Self::Above => update(truths, |_, lane| f32::from(left[lane] > right(lane))),
        }
    }
}

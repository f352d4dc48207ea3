//! Conditions and considerations as one list of instructions, run for `N` agents side by side.
//!
//! One agent is `N = 1` and a crowd a larger `N`, so both do the same arithmetic. Truth is a number with
//! every bit set and falsehood one with none, so that choosing is bit arithmetic, which always compiles to vector
//! instructions.

use std::ops::Range;

use super::Profile;
use super::curve::Curve;
use crate::matrix::Matrix;
use crate::model::Context;

pub(crate) const REGISTERS: usize = 16;

const CONTEXT_WORDS: usize = Matrix::MAX_CONTEXTS / u32::BITS as usize;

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
    /// Each lane's context as one bit of a set, by word.
    contexts: [[u32; N]; CONTEXT_WORDS],
    /// Two spare, so that every register has a next and a second.
    registers: [[f32; N]; REGISTERS + 2],
}

impl<const N: usize> Machine<N> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { inputs: [[0.0; N]; _], contexts: [[0; N]; _], registers: [[0.0; N]; _] }
    }

    #[inline]
    pub(crate) fn set_context(&mut self, lane: usize, context: Context) {
        let (word, bit) = (context.index() / u32::BITS as usize, context.index() % u32::BITS as usize);
        for (index, lanes) in self.contexts.iter_mut().enumerate() {
            lanes[lane] = u32::from(index == word) << bit;
        }
    }

    /// A bit for each lane in which `condition` holds.
    #[inline]
    pub(crate) fn test(&mut self, program: &Program, condition: &Code) -> u32 {
        let truths = self.run(program, condition).iter().enumerate();
        truths.fold(0, |lanes, (lane, truth)| lanes | truth.to_bits() & 1 << lane)
    }

    pub(crate) fn run(&mut self, program: &Program, code: &Code) -> &[f32; N] {
        let lanes_of = |input: u8| &self.inputs[usize::from(input) % Profile::MAX_INPUTS];
        for &(register, op) in &program.ops[code.ops.clone()] {
            let [here, next, second, ..] = &mut self.registers[usize::from(register) % REGISTERS..] else { continue };
            match op {
                Op::Constant(value) => *here = [value; N],
                Op::Curve { input, curve } => program.curves[curve as usize].apply(lanes_of(input), here),
                Op::Compare { input, test, with } => test.apply(here, lanes_of(input), &[with; N]),
                Op::CompareInputs { input, test, with } => test.apply(here, lanes_of(input), lanes_of(with)),
                Op::InContexts(set) => {
                    let set = program.context_sets[set as usize];
                    let within = |word: usize, lane: usize| {
                        self.contexts[word][lane] & (set >> (word as u32 * u32::BITS)) as u32
                    };
                    update(here, |_, lane| {
                        truth((0..CONTEXT_WORDS).fold(0, |bits, word| bits | within(word, lane)) != 0)
                    });
                }
                Op::Not => update(here, |holds, _| f32::from_bits(!holds.to_bits())),
                Op::AndNext => update(here, |holds, lane| choose(next[lane], holds, next[lane])),
                Op::OrNext => update(here, |holds, lane| choose(next[lane], next[lane], holds)),
                Op::ConstantIfNext(then) => update(here, |value, lane| choose(next[lane], then, value)),
                Op::SecondIfNext => update(here, |value, lane| choose(next[lane], second[lane], value)),
                Op::MultiplyByNext => update(here, |value, lane| value * next[lane]),
                Op::Compensate { share } => update(here, |value, _| value + value * (1.0 - value) * share),
            }
        }
        &self.registers[code.result]
    }
}

#[inline]
fn truth(holds: bool) -> f32 {
    f32::from_bits(u32::from(holds).wrapping_neg())
}

#[inline]
fn choose(truth: f32, then: f32, otherwise: f32) -> f32 {
    f32::from_bits(then.to_bits() & truth.to_bits() | otherwise.to_bits() & !truth.to_bits())
}

#[inline]
fn update<const N: usize>(lanes: &mut [f32; N], change: impl Fn(f32, usize) -> f32) {
    for (lane, value) in lanes.iter_mut().enumerate() {
        *value = change(*value, lane);
    }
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
    fn apply<const N: usize>(self, truths: &mut [f32; N], left: &[f32; N], right: &[f32; N]) {
        match self {
            Self::Below => update(truths, |_, lane| truth(left[lane] < right[lane])),
            Self::AtMost => update(truths, |_, lane| truth(left[lane] <= right[lane])),
            Self::Equal => update(truths, |_, lane| truth(left[lane] == right[lane])),
            Self::Unequal => update(truths, |_, lane| truth(left[lane] != right[lane])),
            Self::AtLeast => update(truths, |_, lane| truth(left[lane] >= right[lane])),
            Self::Above => update(truths, |_, lane| truth(left[lane] > right[lane])),
        }
    }
}

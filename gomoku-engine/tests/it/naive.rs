//! A slow, plain referee for each rule set that shares no code with the crate, and seeded games from it.
//! The board's unit tests use it too.

#![allow(dead_code, reason = "the unit tests and the integration tests each use a part")]

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// `(x, y)`.
pub(crate) type Spot = (i32, i32);
/// 0 for black and 1 for white.
pub(crate) type Side = usize;

pub(crate) const AXES: [Spot; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const FREE_THREES: [&str; 4] = [".XXX..", "..XXX.", ".XX.X.", ".X.XX."];
/// The place of the point itself in [`Naive::line`].
pub(crate) const MIDDLE: usize = 5;

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

pub(crate) fn directions() -> impl Iterator<Item = Spot> {
    AXES.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)])
}

fn step((x, y): Spot, (dx, dy): Spot, times: i32) -> Spot {
    (x + dx * times, y + dy * times)
}

/// Whether `pattern` lies in `line` with one of its stones on the middle point.
pub(crate) fn shows(line: [u8; 11], pattern: &str) -> bool {
    let pattern = pattern.as_bytes();
    (0..pattern.len()).any(|at| pattern[at] == b'X' && line[MIDDLE - at..].starts_with(pattern))
}

pub(crate) fn shows_free_three(line: [u8; 11]) -> bool {
    FREE_THREES.iter().any(|pattern| shows(line, pattern))
}

#[derive(Clone, Debug)]
pub(crate) struct Naive {
    /// The rule set's name.
    rules: &'static str,
    pub(crate) size: i32,
    grid: Vec<Option<Side>>,
    pub(crate) pairs: [u8; 2],
    pub(crate) to_move: Side,
}

impl Naive {
    pub(crate) fn new(rules: &'static str, size: u8) -> Self {
        Self { rules, size: size.into(), grid: vec![None; usize::from(size).pow(2)], pairs: [0; 2], to_move: 0 }
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| (x, y)))
    }

    fn index(&self, (x, y): Spot) -> Option<usize> {
        (x.min(y) >= 0 && x.max(y) < self.size).then_some((y * self.size + x) as usize)
    }

    pub(crate) fn stone(&self, spot: Spot) -> Option<Side> {
        self.grid[self.index(spot)?]
    }

    pub(crate) fn is_empty(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|at| self.grid[at].is_none())
    }

    fn set(&mut self, spot: Spot, content: Option<Side>) {
        let at = self.index(spot).unwrap();
        self.grid[at] = content;
    }

    /// Eleven points with a stone of `side` in the middle: `X` own, `O` enemy, `.` empty, `#` off the board.
    pub(crate) fn line(&self, side: Side, spot: Spot, direction: Spot) -> [u8; 11] {
        std::array::from_fn(|at| {
            let here = step(spot, direction, at as i32 - MIDDLE as i32);
            match self.stone(here) {
                _ if here == spot => b'X',
                Some(owner) if owner == side => b'X',
                Some(_) => b'O',
                None if self.is_empty(here) => b'.',
                None => b'#',
            }
        })
    }

    pub(crate) fn captives(&self, side: Side, spot: Spot) -> Vec<Spot> {
        let brackets =
            |&way: &Spot| [1, 2, 3].map(|n| self.stone(step(spot, way, n))) == [1 - side, 1 - side, side].map(Some);
        let ways = directions().take(if matches!(self.rules, "ninuki" | "pente") { 8 } else { 0 });
        ways.filter(brackets).flat_map(|way| [step(spot, way, 1), step(spot, way, 2)]).collect()
    }

    /// The length of the row that a stone of `side` on `spot` is, or would be, part of.
    fn run(&self, side: Side, spot: Spot, axis: Spot) -> i32 {
        let arm =
            |sign: i32| (1..self.size).take_while(|n| self.stone(step(spot, axis, sign * n)) == Some(side)).count();
        1 + (arm(1) + arm(-1)) as i32
    }

    fn is_five(&self, side: Side, run: i32) -> bool {
        run == 5 || (run > 5 && !matches!((self.rules, side), ("standard", _) | ("renju", 0)))
    }

    pub(crate) fn makes_five(&self, side: Side, spot: Spot) -> bool {
        AXES.iter().any(|&axis| self.is_five(side, self.run(side, spot, axis)))
    }

    pub(crate) fn with_stone(&self, side: Side, spot: Spot) -> Self {
        let mut next = self.clone();
        next.set(spot, Some(side));
        next
    }

    /// The steps from the stone on `spot` to each empty point that makes a five with it.
    pub(crate) fn five_steps(&self, side: Side, spot: Spot, axis: Spot) -> Vec<i32> {
        let joins = |n: i32| (1..n.abs()).all(|k| self.stone(step(spot, axis, k * n.signum())) == Some(side));
        let completes = |gap| self.is_empty(gap) && self.is_five(side, self.run(side, gap, axis));
        (-4..=4).filter(|&n| joins(n) && completes(step(spot, axis, n))).collect()
    }

    fn is_straight_four(&self, spot: Spot, axis: Spot) -> bool {
        matches!(self.five_steps(0, spot, axis)[..], [behind, ahead] if ahead - behind == 5)
    }

    fn renju_foul(&self, spot: Spot) -> Option<&'static str> {
        let stones_near = |axis| (-4..=4).filter(|&n| self.stone(step(spot, axis, n)) == Some(0)).count();
        if AXES.into_iter().map(stones_near).sum::<usize>() < 4 || self.makes_five(0, spot) {
            return None;
        }
        let next = self.with_stone(0, spot);
        let fours = |axis| next.five_steps(0, spot, axis).len() - usize::from(next.is_straight_four(spot, axis));
        let is_three = |&axis: &Spot| {
            let mut gaps = (-3..=3).map(|n| step(spot, axis, n)).filter(|&gap| next.is_empty(gap));
            stones_near(axis) >= 2
                && fours(axis) == 0
                && gaps.any(|gap| {
                    next.with_stone(0, gap).is_straight_four(spot, axis)
                        && !next.makes_five(0, gap)
                        && next.renju_foul(gap).is_none()
                })
        };
        if AXES.iter().any(|&axis| self.run(0, spot, axis) > 5) {
            Some("overline")
        } else if AXES.into_iter().map(fours).sum::<usize>() >= 2 {
            Some("double-four")
        } else {
            (AXES.into_iter().filter(is_three).count() >= 2).then_some("double-three")
        }
    }

    /// Why an empty point is forbidden to `side`, if it is.
    pub(crate) fn foul(&self, side: Side, spot: Spot) -> Option<&'static str> {
        match (self.rules, side) {
            _ if !self.is_empty(spot) => None,
            ("ninuki", _) => {
                let threes = AXES.iter().filter(|&&axis| shows_free_three(self.line(side, spot, axis))).count();
                (threes >= 2 && self.captives(side, spot).is_empty()).then_some("double-three")
            }
            ("renju", 0) => self.renju_foul(spot),
            _ => None,
        }
    }

    pub(crate) fn is_forbidden(&self, side: Side, spot: Spot) -> bool {
        self.foul(side, spot).is_some()
    }

    pub(crate) fn is_legal(&self, spot: Spot) -> bool {
        self.is_empty(spot) && !self.is_forbidden(self.to_move, spot)
    }

    pub(crate) fn legal(&self) -> Vec<Spot> {
        self.spots().filter(|&spot| self.is_legal(spot)).collect()
    }

    pub(crate) fn after(&self, spot: Spot) -> Self {
        let (mut next, captives) = (self.clone(), self.captives(self.to_move, spot));
        next.set(spot, Some(self.to_move));
        next.pairs[self.to_move] += captives.len() as u8 / 2;
        for captive in captives {
            next.set(captive, None);
        }
        next.to_move = 1 - self.to_move;
        next
    }

    pub(crate) fn has_five(&self, side: Side) -> bool {
        self.spots().any(|spot| self.stone(spot) == Some(side) && self.makes_five(side, spot))
    }

    /// The captures that answer the last mover's five.
    pub(crate) fn answers(&self) -> Vec<Spot> {
        let (mover, owner) = (self.to_move, 1 - self.to_move);
        if self.rules != "ninuki" || !self.has_five(owner) {
            return Vec::new();
        }
        let captures = self.spots().filter(|&spot| self.is_empty(spot) && !self.captives(mover, spot).is_empty());
        let answers = |next: Self| next.pairs[mover] >= 5 || !next.has_five(owner);
        captures.filter(|&spot| answers(self.after(spot))).collect()
    }

    pub(crate) fn winner(&self) -> Option<(Side, &'static str)> {
        let (next, last) = (self.to_move, 1 - self.to_move);
        if self.pairs[last] >= 5 {
            Some((last, "captures"))
        } else if self.has_five(next) {
            Some((next, "five-unbroken"))
        } else {
            (self.has_five(last) && self.answers().is_empty()).then_some((last, "five"))
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.winner().is_some() || !self.spots().any(|spot| self.is_legal(spot))
    }

    /// Whether the side to move wins by this legal move.
    pub(crate) fn wins_by(&self, spot: Spot) -> bool {
        let side = self.to_move;
        let may_win = !self.captives(side, spot).is_empty() || self.makes_five(side, spot);
        may_win && self.is_legal(spot) && self.after(spot).winner().is_some_and(|(winner, _)| winner == side)
    }

    pub(crate) fn can_win_at_once(&self) -> bool {
        self.spots().any(|spot| self.is_empty(spot) && self.wins_by(spot))
    }

    /// A legal move that tends to build rows and to put off the end, so that games are rich in threats.
    fn random_move(&self, dice: &mut Dice) -> Spot {
        let answers = self.answers();
        if !answers.is_empty() && dice.below(4) > 0 {
            return dice.pick(&answers);
        }
        let own: Vec<Spot> = self.spots().filter(|&spot| self.stone(spot) == Some(self.to_move)).collect();
        let ways: Vec<Spot> = directions().collect();
        for _ in 0..if own.is_empty() { 0 } else { 20 } {
            let (from, way) = (dice.pick(&own), dice.pick(&ways));
            let extends_row = self.stone(step(from, way, -1)) == Some(self.to_move);
            let spot = step(from, way, dice.pick(&[1, 1, 2]));
            if (extends_row || dice.below(3) == 0)
                && self.is_legal(spot)
                && (!self.wins_by(spot) || dice.below(12) == 0)
            {
                return spot;
            }
        }
        let legal = self.legal();
        let touches_stone = |&spot: &Spot| directions().any(|way| self.stone(step(spot, way, 1)).is_some());
        let near: Vec<Spot> = legal.iter().copied().filter(touches_stone).collect();
        dice.pick(if near.is_empty() { &legal } else { &near })
    }
}

/// A whole game: each move, with the position that it leads to.
pub(crate) fn random_game(rules: &'static str, size: u8, seed: u64) -> Vec<(Spot, Naive)> {
    let (mut dice, mut position, mut game) = (Dice::new(seed), Naive::new(rules, size), Vec::new());
    while !position.is_over() {
        let spot = position.random_move(&mut dice);
        position = position.after(spot);
        game.push((spot, position.clone()));
    }
    game
}

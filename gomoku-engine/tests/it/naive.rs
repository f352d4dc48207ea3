//! A slow, plain referee for ninuki that shares no code with the crate, and seeded games from it.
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
    pub(crate) size: i32,
    grid: Vec<Option<Side>>,
    pub(crate) pairs: [u8; 2],
    pub(crate) to_move: Side,
}

impl Naive {
    pub(crate) fn new(size: u8) -> Self {
        Self { size: size.into(), grid: vec![None; usize::from(size).pow(2)], pairs: [0; 2], to_move: 0 }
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
        directions().filter(brackets).flat_map(|way| [step(spot, way, 1), step(spot, way, 2)]).collect()
    }

    pub(crate) fn is_forbidden(&self, side: Side, spot: Spot) -> bool {
        self.is_empty(spot)
            && AXES.iter().filter(|&&axis| shows_free_three(self.line(side, spot, axis))).count() >= 2
            && self.captives(side, spot).is_empty()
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
        let starts_five = |spot| AXES.iter().any(|&axis| (0..5).all(|n| self.stone(step(spot, axis, n)) == Some(side)));
        self.spots().any(starts_five)
    }

    /// The captures that answer the last mover's five.
    pub(crate) fn answers(&self) -> Vec<Spot> {
        let (mover, owner) = (self.to_move, 1 - self.to_move);
        let captures = self.spots().filter(|&spot| self.is_empty(spot) && !self.captives(mover, spot).is_empty());
        let answers = |next: Self| next.pairs[mover] >= 5 || !next.has_five(owner);
        captures.filter(|&spot| self.has_five(owner) && answers(self.after(spot))).collect()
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
        let may_win = !self.captives(side, spot).is_empty()
            || AXES.iter().any(|&axis| shows(self.line(side, spot, axis), "XXXXX"));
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
pub(crate) fn random_game(size: u8, seed: u64) -> Vec<(Spot, Naive)> {
    let (mut dice, mut position, mut game) = (Dice::new(seed), Naive::new(size), Vec::new());
    while !position.is_over() {
        let spot = position.random_move(&mut dice);
        position = position.after(spot);
        game.push((spot, position.clone()));
    }
    game
}

//! An evolution strategy in the unit cube that learns the shape of its steps: matrix adaptation, a form of CMA-ES with
//! no decomposition. It needs only the order of its samples, so a goal may be noisy or flat in places, and it follows
//! slanted ridges, such as the one along which all weights grow together.

use std::f64::consts::TAU;

use crate::model::random;

pub(super) const POPULATION: usize = 16;
const PARENTS: usize = POPULATION / 2;
const FIRST_STEP: f64 = 0.15;
const MAX_STEP: f64 = 0.3;

pub(super) struct Strategy {
    pub(super) mean: Vec<f64>,
    step: f64,
    /// By row. It turns a standard normal draw into a move.
    shape: Vec<Vec<f64>>,
    /// The recent draws of the better samples, added up.
    path: Vec<f64>,
    seed: u64,
    generation: u64,
}

pub(super) struct Sample {
    pub(super) point: Vec<f64>,
    draw: Vec<f64>,
    shift: Vec<f64>,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add(sum: &mut [f64], times: f64, part: &[f64]) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += times * part;
    }
}

impl Strategy {
    pub(super) fn new(mean: Vec<f64>, seed: u64) -> Self {
        let size = mean.len();
        let shape = (0..size).map(|row| (0..size).map(|column| f64::from(row == column)).collect()).collect();
        Self { mean, step: FIRST_STEP, shape, path: vec![0.0; size], seed, generation: 0 }
    }

    pub(super) fn sample(&self) -> Vec<Sample> {
        let sample = |member| {
            let normal = |axis| {
                let uniform = |part| f64::from(random::unit([self.seed, self.generation, member, axis, part]));
                (-2.0 * libm::log(1.0 - uniform(0))).sqrt() * libm::cos(TAU * uniform(1))
            };
            let draw: Vec<_> = (0..self.mean.len() as u64).map(normal).collect();
            let shift: Vec<_> = self.shape.iter().map(|row| dot(row, &draw)).collect();
            let point = self.mean.iter().zip(&shift).map(|(mean, shift)| (mean + self.step * shift).clamp(0.0, 1.0));
            Sample { point: point.collect(), draw, shift }
        };
        (0..POPULATION as u64).map(sample).collect()
    }

    /// Moves towards the better half of a generation, given the best first.
    pub(super) fn learn(&mut self, ranked: &[&Sample]) {
        let raw = (1..=PARENTS).map(|place| libm::log((PARENTS as f64 + 0.5) / place as f64));
        let weights: Vec<_> = raw.clone().map(|weight| weight / raw.clone().sum::<f64>()).collect();
        let (mass, size) = (1.0 / dot(&weights, &weights), self.mean.len() as f64);
        let path_rate = (mass + 2.0) / (size + mass + 5.0);
        let from_path = 2.0 / ((size + 1.3) * (size + 1.3) + mass);
        let from_parents =
            (2.0 * (mass - 2.0 + 1.0 / mass) / ((size + 2.0) * (size + 2.0) + mass)).min(1.0 - from_path);

        self.path.iter_mut().for_each(|part| *part *= 1.0 - path_rate);
        for (parent, weight) in ranked.iter().zip(&weights) {
            add(&mut self.mean, self.step * weight, &parent.shift);
            add(&mut self.path, (path_rate * (2.0 - path_rate) * mass).sqrt() * weight, &parent.draw);
        }
        self.mean.iter_mut().for_each(|mean| *mean = mean.clamp(0.0, 1.0));
        for (axis, row) in self.shape.iter_mut().enumerate() {
            let along_path = dot(row, &self.path);
            for cell in row.iter_mut() {
                *cell *= 1.0 - from_path.midpoint(from_parents);
            }
            add(row, from_path / 2.0 * along_path, &self.path);
            for (parent, weight) in ranked.iter().zip(&weights) {
                add(row, from_parents / 2.0 * weight * parent.shift[axis], &parent.draw);
            }
        }
        // A path longer than a random walk's means that the steps are too short.
        let excess = dot(&self.path, &self.path).sqrt() / (size.sqrt() * (1.0 - 1.0 / (4.0 * size))) - 1.0;
        self.step = (self.step * libm::exp(path_rate / (1.0 + path_rate) * excess)).min(MAX_STEP);
        self.generation += 1;
    }
}

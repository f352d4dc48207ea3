//! An evolution strategy in the unit cube, with a step size and a spread for each axis: separable CMA-ES. It needs
//! only the order of its samples, so a goal may be noisy or flat in places.

use std::f64::consts::TAU;

use crate::model::random;

pub(super) const POPULATION: usize = 16;
const PARENTS: usize = POPULATION / 2;
const FIRST_STEP: f64 = 0.15;
const MAX_STEP: f64 = 0.5;

pub(super) struct Strategy {
    axes: Vec<Axis>,
    step: f64,
    seed: u64,
    generation: u64,
}

struct Axis {
    mean: f64,
    variance: f64,
    /// The mean's recent moves, in units of this axis's spread.
    path: f64,
}

impl Strategy {
    pub(super) fn new(start: &[f64], seed: u64) -> Self {
        let axes = start.iter().map(|&mean| Axis { mean, variance: 1.0, path: 0.0 }).collect();
        Self { axes, step: FIRST_STEP, seed, generation: 0 }
    }

    pub(super) fn mean(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.mean).collect()
    }

    /// Points in mirrored pairs, which keeps noise from dragging the mean.
    pub(super) fn sample(&self) -> Vec<Vec<f64>> {
        let point = |member: u64| {
            let sign = if member.is_multiple_of(2) { 1.0 } else { -1.0 };
            let coordinate = |(index, axis): (u64, &Axis)| {
                let draw = |part| f64::from(random::unit([self.seed, self.generation, member / 2, index, part]));
                let normal = (-2.0 * libm::log(1.0 - draw(0))).sqrt() * libm::cos(TAU * draw(1));
                (axis.mean + sign * normal * self.step * axis.variance.sqrt()).clamp(0.0, 1.0)
            };
            (0..).zip(&self.axes).map(coordinate).collect()
        };
        (0..POPULATION as u64).map(point).collect()
    }

    /// Moves towards the better half of a sample, given the best first.
    pub(super) fn learn(&mut self, ranked: &[&[f64]]) {
        let raw = (1..=PARENTS).map(|place| libm::log((PARENTS as f64 + 0.5) / place as f64));
        let weights: Vec<_> = raw.clone().map(|weight| weight / raw.clone().sum::<f64>()).collect();
        let mass = 1.0 / weights.iter().map(|weight| weight * weight).sum::<f64>();
        let size = self.axes.len() as f64;
        let path_rate = (mass + 2.0) / (size + mass + 5.0);
        let variance_rate =
            (2.0 * (mass - 2.0 + 1.0 / mass) / ((size + 2.0) * (size + 2.0) + mass) * (size + 2.0) / 3.0).min(0.5);

        for (index, axis) in self.axes.iter_mut().enumerate() {
            let moves = ranked.iter().map(|point| (point[index] - axis.mean) / self.step).zip(&weights);
            let (shift, spread) = moves
                .fold((0.0, 0.0), |(shift, spread), (by, weight)| (shift + weight * by, spread + weight * by * by));
            axis.mean += self.step * shift;
            axis.path =
                (1.0 - path_rate) * axis.path + (path_rate * (2.0 - path_rate) * mass / axis.variance).sqrt() * shift;
            axis.variance = ((1.0 - variance_rate) * axis.variance + variance_rate * spread).max(1e-12);
        }
        // A path longer than a random walk's means that the steps are too short.
        let length = self.axes.iter().map(|axis| axis.path * axis.path).sum::<f64>().sqrt();
        let random_length = size.sqrt() * (1.0 - 1.0 / (4.0 * size));
        let change = libm::exp(path_rate / (1.0 + path_rate) * (length / random_length - 1.0));
        self.step = (self.step * change).clamp(1e-6, MAX_STEP);
        self.generation += 1;
    }
}

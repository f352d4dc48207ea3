//! A rate and its interval, from independent blocks.

use std::fmt;

use serde::Serialize;

/// A measured rate, with Student's 95% interval over the blocks of the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The rate over the whole run.
    pub mean: f64,
    /// Half the width of its interval; `None` from fewer than two blocks.
    pub ci95: Option<f64>,
}

impl Estimate {
    /// The ratio of the sums, from each block's amount and its count. Blocks may differ in size.
    pub(crate) fn of_ratio(blocks: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let add = |(amount, count, seen), block: (f64, f64)| (amount + block.0, count + block.1, seen + 1);
        let (amount, count, seen): (f64, f64, u64) = blocks.clone().fold((0.0, 0.0, 0), add);
        if count <= 0.0 {
            return Self { mean: 0.0, ci95: None };
        }
        let mean = amount / count;
        let squares: f64 = blocks.map(|(amount, count)| amount - mean * count).map(|miss| miss * miss).sum();
        let std_error = || (squares * seen as f64 / (seen - 1) as f64).sqrt() / count;
        Self { mean, ci95: (seen > 1).then(|| student_975(seen - 1) * std_error()) }
    }

    pub(crate) fn divided_by(self, divisor: f64) -> Self {
        Self { mean: self.mean / divisor, ci95: self.ci95.map(|half| half / divisor) }
    }

    /// Whether the interval lies wholly to one side of 0.
    pub fn is_clear(&self) -> bool {
        self.ci95.is_some_and(|half| self.mean.abs() > half)
    }
}

/// As `+12.3 ± 4.5`, to one decimal place unless the format gives a precision.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(1);
        write!(f, "{:+.places$}", self.mean)?;
        self.ci95.map_or(Ok(()), |half| write!(f, " ± {half:.places$}"))
    }
}

/// The point of Student's distribution that leaves 2.5% above it.
fn student_975(freedom: u64) -> f64 {
    const NORMAL: f64 = 1.959_963_984_540_054;
    /// Fisher's series in 1 / freedom: each term's odd powers of the normal point, highest first, and its divisor.
    const SERIES: [(&[f64], f64); 4] = [
        (&[1.0, 1.0], 4.0),
        (&[5.0, 16.0, 3.0], 96.0),
        (&[3.0, 19.0, 17.0, -15.0], 384.0),
        (&[79.0, 776.0, 1482.0, -1920.0, -945.0], 92_160.0),
    ];
    /// Where the series is too coarse.
    const FEWEST: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];

    FEWEST.get(freedom as usize - 1).copied().unwrap_or_else(|| {
        let term = |&(factors, divisor): &(&[f64], f64)| {
            NORMAL * factors.iter().fold(0.0, |sum, factor| sum * NORMAL * NORMAL + factor) / divisor
        };
        NORMAL + SERIES.iter().rev().fold(0.0, |higher, entry| (higher + term(entry)) / freedom as f64)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_points_match_the_printed_table() {
        for (freedom, printed) in [(1, 12.706), (4, 2.776), (5, 2.571), (9, 2.262), (19, 2.093), (120, 1.980)] {
            assert!((student_975(freedom) - printed).abs() < 1e-3, "{freedom}: {}", student_975(freedom));
        }
    }

    #[test]
    fn an_interval_worked_by_hand() {
        // Rates of 1, 2 and 6 have a mean of 3 and a standard deviation of the root of 7.
        let estimate = Estimate::of_ratio([(10.0, 10.0), (20.0, 10.0), (60.0, 10.0)].into_iter());
        assert!((estimate.ci95.unwrap() - 4.302_653 * (7.0_f64 / 3.0).sqrt()).abs() < 1e-9);
        assert_eq!(estimate.to_string(), "+3.0 ± 6.6");
        assert!(!estimate.is_clear());
        assert_eq!(Estimate::of_ratio([(5.0, 2.0)].into_iter()), Estimate { mean: 2.5, ci95: None });
    }
}

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

/// A mean with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Half the interval's width, by Student's t. It is infinite for a single sample.
    pub margin: f64,
}

impl Estimate {
    pub(crate) fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
        let margin = match samples.len() {
            0 | 1 => f64::INFINITY,
            n => student(n - 1) * (squares / (count - 1.0) / count).sqrt(),
        };
        Self { mean, margin }
    }

    /// Whether the interval leaves out 0: for a difference, whether it is more than noise.
    pub fn is_clear(&self) -> bool {
        self.mean.abs() > self.margin
    }
}

/// The 97.5th percentile of Student's t: from a table where the Cornish-Fisher series is poor.
fn student(freedom: usize) -> f64 {
    const FEW: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    FEW.get(freedom - 1).copied().unwrap_or_else(|| {
        let (n, z2) = (freedom as f64, Z * Z);
        Z * (1.0 + (z2 + 1.0) / (4.0 * n) + (5.0 * z2 * z2 + 16.0 * z2 + 3.0) / (96.0 * n * n))
    })
}

/// Two profiles on the same trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first profile, or the one before tuning.
    pub first: Estimate,
    /// The second profile, or the one after tuning.
    pub second: Estimate,
    /// The second less the first, trial by trial, which takes out the luck that they share.
    pub difference: Estimate,
}

impl Comparison {
    pub(crate) fn of(first: &[f64], second: &[f64]) -> Self {
        let differences: Vec<_> = first.iter().zip(second).map(|(first, second)| second - first).collect();
        Self { first: Estimate::of(first), second: Estimate::of(second), difference: Estimate::of(&differences) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        let estimate = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert!((estimate.mean - 3.0).abs() < 1e-9 && (estimate.margin - 1.963).abs() < 0.001);
        for (freedom, t) in [(9, 2.262), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - t).abs() < 0.005, "{freedom}");
        }
        assert!(!Estimate::of(&[7.0]).is_clear());
    }
}

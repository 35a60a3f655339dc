//! Timed samples of an engine's work, for estimates.

use std::time::Duration;

use crate::{Error, Run};

/// With fewer samples than this, their spread says nothing.
const TELLING_SAMPLES: usize = 4;
const ERROR_OF_FEW_SAMPLES: f64 = 2.0;

/// A likely value, and about two standard errors either way.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Interval {
    pub low: f64,
    pub likely: f64,
    pub high: f64,
}

impl Interval {
    /// Timings of the same work differ by about this share, however large the sample.
    pub(crate) const MACHINE_NOISE: f64 = 0.15;

    pub(crate) fn within_factor(likely: f64, factor: f64) -> Self {
        Self { low: likely / factor, likely, high: likely * factor }
    }

    /// The total for `whole_weight`, from samples that each have a value and a weight.
    pub(crate) fn of_ratio(samples: &[(f64, f64)], whole_weight: f64, noise: f64) -> Option<Self> {
        let values: f64 = samples.iter().map(|(value, _)| value).sum();
        let weights: f64 = samples.iter().map(|(_, weight)| weight).sum();
        let squares: f64 = samples.iter().map(|(value, weight)| (value / values - weight / weights).powi(2)).sum();
        let error = if samples.len() < TELLING_SAMPLES { ERROR_OF_FEW_SAMPLES } else { 2.0 * squares.sqrt() };
        (values > 0.0 && weights > 0.0)
            .then(|| Self::within_factor(values / weights * whole_weight, 1.0 + error.hypot(noise)))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, likely: self.likely + other.likely, high: self.high + other.high }
    }

    pub(crate) fn divided_by(self, divisor: f64) -> Self {
        Self { low: self.low / divisor, likely: self.likely / divisor, high: self.high / divisor }
    }
}

/// What a sample says of a whole count.
pub(crate) struct Sample {
    /// On one core.
    pub seconds: Option<Interval>,
    /// Not known if the sample met no solution, or does not look for them.
    pub solutions: Option<Interval>,
}

pub(crate) trait Sampler {
    /// Works for about this long.
    fn sample(&self, time: Duration, run: &Run) -> Result<Sample, Error>;

    /// The memory that the whole count needs on the run's threads.
    fn bytes(&self, run: &Run) -> usize;
}

//! The order of a job's shards, and the time that those left will take.
//!
//! The largest go first, so that the workers end together. But a cut's costs are rough, and wrong by a different factor
//! for large shards than for small ones. So a job opens with a sample of all sizes, and each shard that is left is
//! priced by the finished ones of about its size.

use std::cmp::Reverse;

use crate::run::scattered;

/// One shard in so many is in the opening sample.
const SAMPLE_ONE_IN: usize = 16;
/// The shards, in order of cost, are priced in bands of this many, so that each band has a few of the sample.
const BAND: usize = 3 * SAMPLE_ONE_IN;
/// The smallest shards take far longer than their cost says, so each is charged this share of the mean cost as well.
const OVERHEAD: f64 = 0.06;

/// All the shards, the largest first. Slices are dealt from this order, so stored jobs depend on it.
pub(super) fn by_size(shards: u64, cost: impl Fn(u64) -> f64) -> Vec<u64> {
    let mut order: Vec<u64> = (0..shards).map(|index| scattered(index, shards)).collect();
    order.sort_by_cached_key(|&shard| Reverse(cost(shard) as u64));
    order
}

/// The same shards with the sample first, itself in a scattered order.
pub(super) fn sample_first(by_size: &[u64]) -> Vec<u64> {
    let sample: Vec<u64> = by_size.iter().copied().step_by(SAMPLE_ONE_IN).collect();
    let len = sample.len() as u64;
    let rest = by_size.iter().enumerate().filter(|(place, _)| place % SAMPLE_ONE_IN != 0);
    (0..len).map(|index| sample[scattered(index, len) as usize]).chain(rest.map(|(_, &shard)| shard)).collect()
}

/// What is known of some shards.
#[derive(Clone, Copy, Default)]
struct Band {
    seconds: f64,
    cost_done: f64,
    cost_left: f64,
}

impl Band {
    fn of(shards: &[u64], cost: &impl Fn(u64) -> f64, seconds: &impl Fn(u64) -> Option<f64>) -> Self {
        let mut band = Self::default();
        for &shard in shards {
            match seconds(shard) {
                Some(seconds) => {
                    band.seconds += seconds;
                    band.cost_done += cost(shard);
                }
                None => band.cost_left += cost(shard),
            }
        }
        band
    }

    fn seconds_a_cost(self) -> Option<f64> {
        (self.cost_done > 0.0).then(|| self.seconds / self.cost_done)
    }
}

/// The core-seconds that the unfinished shards should take, once any is finished. `seconds` has those of each that is.
pub(super) fn seconds_left(
    by_size: &[u64],
    cost: impl Fn(u64) -> f64,
    seconds: impl Fn(u64) -> Option<f64>,
) -> Option<f64> {
    let mean_cost = by_size.iter().map(|&shard| cost(shard)).sum::<f64>() / by_size.len() as f64;
    let cost = |shard: u64| cost(shard) + OVERHEAD * mean_cost;
    let overall = Band::of(by_size, &cost, &seconds).seconds_a_cost()?;
    let bands = by_size.chunks(BAND).map(|shards| Band::of(shards, &cost, &seconds));
    Some(bands.map(|band| band.cost_left * band.seconds_a_cost().unwrap_or(overall)).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Here small shards take ten times as long for their cost as large ones, and each varies by half either way.
    #[test]
    fn the_time_left_is_fair_from_a_tenth_of_the_way() {
        let cost = |shard: u64| (1 + shard * shard) as f64;
        let mut random = fastrand::Rng::with_seed(1);
        let times: Vec<f64> = (0..1000).map(|shard| (cost(shard) + 2e5) * (0.5 + random.f64())).collect();
        let total: f64 = times.iter().sum();
        let by_size = by_size(1000, cost);
        let mut done = vec![None; 1000];
        let mut spent = 0.0;
        let mut judged = 0;
        for shard in sample_first(&by_size) {
            if spent > total / 10.0 && spent < total * 0.99 {
                let left = seconds_left(&by_size, cost, |shard| done[shard as usize]).unwrap();
                assert!((left / (total - spent) - 1.0).abs() < 1.0 / 3.0, "{left} at {spent} of {total}");
                judged += 1;
            }
            assert_eq!(done[shard as usize].replace(times[shard as usize]), None);
            spent += times[shard as usize];
        }
        assert!(judged > 800 && done.iter().all(Option::is_some));
    }
}

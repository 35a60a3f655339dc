//! Takes all the states of a sweep through one step.
//!
//! States are dealt into buckets by their hash. Each bucket then merges its own in a table that fits the cache, and
//! threads need no locks.

use super::fold::{Fold, Shape};
use super::masks::{Key, Masks};
use crate::{Error, Run};

/// So many states, with their table, fit the cache.
const BUCKET_STATES: usize = 1 << 13;
const MAX_BUCKETS: usize = 1 << 10;
/// The top bits of a hash choose the bucket, and bits below them the slot in its table.
const BUCKET_SHIFT: u32 = u64::BITS - MAX_BUCKETS.ilog2();
const SLOT_SHIFT: u32 = BUCKET_SHIFT - u32::BITS;
const EMPTY_SLOT: u32 = u32::MAX;

#[derive(Default)]
struct Bucket<const W: usize> {
    keys: Vec<Key<W>>,
    values: Vec<u64>,
}

pub(super) struct Layer<const W: usize> {
    buckets: Vec<Bucket<W>>,
    pub shape: Shape,
}

/// A state on its way to the next layer.
#[derive(Clone, Copy)]
pub(super) struct Arrival<const W: usize> {
    key: Key<W>,
    source: u32,
    choice: u32,
}

/// The arrivals from one bucket, by the bucket that they go to.
pub(super) type Deal<const W: usize> = Vec<Vec<Arrival<W>>>;

#[inline(always)]
fn hash<const W: usize>(key: &Key<W>) -> u64 {
    key.iter().fold(0, |hash: u64, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    })
}

impl<const W: usize> Layer<W> {
    pub fn start(shape: Shape) -> Self {
        Self { buckets: vec![Bucket { keys: vec![[0; W]], values: shape.unit() }], shape }
    }

    pub fn states(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.keys.len()).sum()
    }

    /// After the last step there is one state, or none.
    pub fn last_value(&self) -> Option<&[u64]> {
        self.buckets.iter().find(|bucket| !bucket.keys.is_empty()).map(|bucket| &bucket.values[..])
    }

    /// Follows every choice from every state. `afford` is shown the number of arrivals that this is heading for.
    pub fn deal(
        &self,
        masks: &Masks<W>,
        run: &Run,
        afford: impl Fn(usize) -> Result<(), Error> + Sync,
    ) -> Result<Vec<Deal<W>>, Error> {
        let shape = self.shape;
        let targets = (self.states() / BUCKET_STATES).next_power_of_two().min(MAX_BUCKETS);
        run.map(self.buckets.len(), |bucket| {
            let Bucket { keys, values } = &self.buckets[bucket];
            // Most lists then never have to grow.
            let capacity = keys.len() * 3 / 2 / targets + 4;
            let mut deal: Deal<W> = (0..targets).map(|_| Vec::with_capacity(capacity)).collect();
            for ((key, value), source) in keys.iter().zip(values.chunks_exact(shape.words())).zip(0..) {
                let room =
                    if let Fold::BySize(most) = shape.fold { most - shape.fewest_pieces(value) } else { usize::MAX };
                for (choice, number) in masks.choices.iter().zip(0..) {
                    let Some(next) = masks.follow(key, choice) else { continue };
                    if choice.effect.pieces <= room
                        && !(shape.has_cost() && choice.cost_after(key, value[0]) > masks.budget)
                    {
                        let target = (hash(&next) >> BUCKET_SHIFT) as usize & (targets - 1);
                        deal[target].push(Arrival { key: next, source, choice: number });
                    }
                }
            }
            afford(deal.iter().map(Vec::len).sum::<usize>() * self.buckets.len())?;
            Ok(deal)
        })
    }

    /// Merges the arrivals into the next layer, or returns `None` if a count overflows its shape.
    pub fn merge(&self, deals: &[Deal<W>], masks: &Masks<W>, shape: Shape, run: &Run) -> Result<Option<Self>, Error> {
        let buckets = run.map(deals[0].len(), |target| {
            let (keys, places) = distinct_keys(deals, target);
            let words = shape.words();
            let old_words = self.shape.words();
            let mut values = vec![if shape.has_cost() { u64::MAX } else { 0 }; keys.len() * words];
            let mut places = places.into_iter();
            let mut overflowed = false;
            for (from, deal) in self.buckets.iter().zip(deals) {
                for (arrival, place) in deal[target].iter().zip(&mut places) {
                    let choice = &masks.choices[arrival.choice as usize];
                    let source = arrival.source as usize;
                    let value = &from.values[source * old_words..][..old_words];
                    let cost = if shape.has_cost() { choice.cost_after(&from.keys[source], value[0]) } else { 0 };
                    let sum = &mut values[place as usize * words..][..words];
                    overflowed |= shape.add(sum, value, self.shape, choice.effect, cost);
                }
            }
            Ok((!overflowed).then_some(Bucket { keys, values }))
        })?;
        Ok(buckets.into_iter().collect::<Option<_>>().map(|buckets| Self { buckets, shape }))
    }
}

/// The states that arrive in one bucket, and each arrival's place among them.
fn distinct_keys<const W: usize>(deals: &[Deal<W>], target: usize) -> (Vec<Key<W>>, Vec<u32>) {
    let arrivals: usize = deals.iter().map(|deal| deal[target].len()).sum();
    let mut table = vec![EMPTY_SLOT; (2 * arrivals).next_power_of_two()];
    let mut keys = Vec::with_capacity(arrivals);
    let mut places = Vec::with_capacity(arrivals);
    for arrival in deals.iter().flat_map(|deal| &deal[target]) {
        let mut slot = (hash(&arrival.key) >> SLOT_SHIFT) as usize & (table.len() - 1);
        while keys.get(table[slot] as usize).is_some_and(|key| *key != arrival.key) {
            slot = (slot + 1) & (table.len() - 1);
        }
        if table[slot] == EMPTY_SLOT {
            table[slot] = keys.len() as u32;
            keys.push(arrival.key);
        }
        places.push(table[slot]);
    }
    keys.shrink_to_fit();
    (keys, places)
}

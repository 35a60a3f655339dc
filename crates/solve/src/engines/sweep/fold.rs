//! What a sweep carries along with each state. Counting, counting by size and optimising differ only here.
//!
//! A value is a run of words. Counts have as many words (limbs) as they need: a sum that overflows is reported, and the
//! step is done again with one limb more.

use num_bigint::BigUint;

use crate::counts::{self, Counts};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    /// A count.
    Total,
    /// A count for each number of pieces up to this one.
    BySize(usize),
    /// The least cost, and how many ways reach it.
    Cheapest,
    /// The least cost, and a bit for each vertex of one way that reaches it.
    Witness,
}

/// How the values of one layer lie in memory.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub fold: Fold,
    pub sizes: usize,
    pub limbs: usize,
}

/// What one choice does to a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub pieces: usize,
    pub vertex: Option<usize>,
}

impl Shape {
    pub fn has_cost(self) -> bool {
        matches!(self.fold, Fold::Cheapest | Fold::Witness)
    }

    pub fn words(self) -> usize {
        usize::from(self.has_cost()) + self.sizes * self.limbs
    }

    /// The value of the empty placement.
    pub fn unit(self) -> Vec<u64> {
        let mut value = vec![0; self.words()];
        value[usize::from(self.has_cost())] = u64::from(self.fold != Fold::Witness);
        value
    }

    /// The fewest pieces that a value has a count for.
    #[inline]
    pub fn fewest_pieces(self, value: &[u64]) -> usize {
        value.iter().position(|&word| word != 0).unwrap_or(0) / self.limbs
    }

    /// Adds `source`, a value of shape `from` that has now reached `cost`, to `target`. Returns whether it overflowed.
    #[inline(always)]
    pub fn add(self, target: &mut [u64], source: &[u64], from: Shape, effect: Effect, cost: u64) -> bool {
        match self.fold {
            Fold::Total => add_limbs(target, source),
            Fold::BySize(_) if self.limbs == 1 => {
                let mut overflowed = false;
                for (target, &source) in target.iter_mut().skip(effect.pieces).zip(source) {
                    *target = target.wrapping_add(source);
                    overflowed |= *target < source;
                }
                overflowed
            }
            Fold::BySize(_) => {
                let targets = target.chunks_exact_mut(self.limbs).skip(effect.pieces);
                let mut overflowed = false;
                for (target, source) in targets.zip(source.chunks_exact(from.limbs)) {
                    overflowed |= add_limbs(target, source);
                }
                overflowed
            }
            Fold::Cheapest | Fold::Witness if cost < target[0] => {
                target[0] = cost;
                target[1..source.len()].copy_from_slice(&source[1..]);
                target[source.len()..].fill(0);
                if let (Fold::Witness, Some(vertex)) = (self.fold, effect.vertex) {
                    target[1 + vertex / 64] |= 1 << (vertex % 64);
                }
                false
            }
            Fold::Cheapest if cost == target[0] => add_limbs(&mut target[1..], &source[1..]),
            Fold::Cheapest | Fold::Witness => false,
        }
    }

    pub fn counts(self, value: &[u64]) -> Counts {
        let mut counts = Counts::new();
        for (size, limbs) in value[usize::from(self.has_cost())..].chunks(self.limbs).enumerate() {
            let bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
            counts::add_at(&mut counts, size, BigUint::from_bytes_le(&bytes));
        }
        counts
    }
}

/// The vertices in a value of [`Fold::Witness`].
pub(super) fn witness(value: &[u64]) -> Vec<u32> {
    let bits = &value[1..];
    (0..64 * bits.len() as u32).filter(|&vertex| bits[vertex as usize / 64] >> (vertex % 64) & 1 == 1).collect()
}

/// `target` is at least as long as `source`.
#[inline(always)]
fn add_limbs(target: &mut [u64], source: &[u64]) -> bool {
    let mut carry = false;
    for (i, limb) in target.iter_mut().enumerate() {
        (*limb, carry) = limb.carrying_add(source.get(i).copied().unwrap_or(0), carry);
    }
    carry
}

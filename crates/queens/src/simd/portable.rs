//! The fallback for any processor: plain bytes, which the compiler vectorises for SSE2 or NEON.

use std::array::from_fn;

use super::{Bits, Pattern, Simd};
use crate::lattice::Key;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Simd for Portable {
    type Vector = [u8; 64];

    #[inline(never)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, bits: &Bits) -> [u8; 64] {
        bits.0
    }

    #[inline(always)]
    fn store(self, vector: [u8; 64]) -> Bits {
        Bits(vector)
    }

    #[inline(always)]
    fn and(self, a: [u8; 64], b: [u8; 64]) -> [u8; 64] {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn add_bit_counts(self, sums: [u8; 64], bits: [u8; 64]) -> [u8; 64] {
        from_fn(|i| sums[i].saturating_add(bits[i].count_ones() as u8))
    }

    #[inline(always)]
    fn any_full_byte(self, vector: [u8; 64]) -> bool {
        vector.into_iter().fold(0, u8::max) == u8::MAX
    }

    #[inline(always)]
    fn transpose(self, rows: &mut [Bits; 16]) {
        *rows = from_fn(|row| Bits(from_fn(|byte| rows[byte % 16].0[byte / 16 * 16 + row])));
    }

    #[inline(always)]
    fn nonzero_words(self, vectors: [[u8; 64]; 4]) -> u32 {
        let words = vectors.as_flattened().as_chunks::<8>().0;
        words.iter().rev().fold(0, |mask, &word| 2 * mask + u32::from(word != [0; 8]))
    }

    #[inline(always)]
    fn keep_misses(self, pattern: Pattern, keys: &[Key], out: &mut [Key]) -> usize {
        pattern.keep_misses(keys, out)
    }
}

//! The fallback for any processor: eight plain words, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use super::{Bits, Pattern, Simd};
use crate::lattice::Key;

const EACH_BYTE: u64 = u64::MAX / 255;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Simd for Portable {
    type Vector = [u64; 8];

    #[inline(never)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, bits: &Bits) -> [u64; 8] {
        let (words, _) = bits.0.as_chunks::<8>();
        from_fn(|i| u64::from_le_bytes(words[i]))
    }

    #[inline(always)]
    fn store(self, vector: [u64; 8]) -> Bits {
        let mut bits = Bits::ZERO;
        for (bytes, word) in bits.0.as_chunks_mut::<8>().0.iter_mut().zip(vector) {
            *bytes = word.to_le_bytes();
        }
        bits
    }

    #[inline(always)]
    fn and(self, a: [u64; 8], b: [u64; 8]) -> [u64; 8] {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn add_bit_counts(self, sums: [u64; 8], bits: [u64; 8]) -> [u64; 8] {
        from_fn(|i| {
            let twos = bits[i] - (bits[i] >> 1 & (0x55 * EACH_BYTE));
            let fours = (twos & (0x33 * EACH_BYTE)) + (twos >> 2 & (0x33 * EACH_BYTE));
            sums[i] + ((fours + (fours >> 4)) & (0x0f * EACH_BYTE))
        })
    }

    #[inline(always)]
    fn nonzero_bytes(self, vector: [u64; 8]) -> u64 {
        const LOW_SEVEN: u64 = 0x7f * EACH_BYTE;
        // The multiplication gathers the eight top bits into one byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let top_bits = vector.map(|word| (((word & LOW_SEVEN) + LOW_SEVEN) | word) & !LOW_SEVEN);
        u64::from_le_bytes(top_bits.map(|bits| (bits.wrapping_mul(GATHER) >> 56) as u8))
    }

    #[inline(always)]
    fn nonzero_words(self, words: &[u64; 64]) -> u64 {
        words.iter().rev().fold(0, |mask, &word| 2 * mask + u64::from(word != 0))
    }

    #[inline(always)]
    fn keep_misses(self, pattern: Pattern, keys: &[Key], out: &mut [Key]) -> usize {
        pattern.keep_misses(keys, out)
    }
}

//! AVX2: two 256-bit registers to a vector.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bits, Pattern, Simd};
use crate::lattice::Key;

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// For each choice among four keys, the shuffle that packs the chosen ones to the front.
static PACK: [[u32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut choice = 0;
    while choice < 16 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            if choice >> (lane / 2) & 1 == 1 {
                table[choice][packed] = lane;
                packed += 1;
            }
            lane += 1;
        }
        choice += 1;
    }
    table
};

impl Simd for Avx2 {
    type Vector = [__m256i; 2];

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, bits: &Bits) -> Self::Vector {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(*bits) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Bits {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `detect` found AVX2.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn add_bit_counts(self, mut sums: Self::Vector, bits: Self::Vector) -> Self::Vector {
        // SAFETY: `detect` found AVX2.
        unsafe {
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm256_set1_epi8(15);
            for half in 0..2 {
                let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(bits[half], nibble));
                let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16::<4>(bits[half]), nibble));
                sums[half] = _mm256_adds_epu8(sums[half], _mm256_add_epi8(low, high));
            }
        }
        sums
    }

    #[inline(always)]
    fn any_full_byte(self, vector: Self::Vector) -> bool {
        // SAFETY: `detect` found AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(vector[0], vector[1]), _mm256_set1_epi8(-1))) != 0
        }
    }

    #[inline(always)]
    fn transpose(self, rows: &mut [Bits; 16]) {
        for half in 0..2 {
            // SAFETY: `detect` found AVX2, and a row is two aligned registers of plain data.
            unsafe {
                let rows = &mut *(&raw mut *rows).cast::<[Self::Vector; 16]>();
                let halves: [__m256i; 16] = std::array::from_fn(|i| rows[i][half]);
                let square = transposed!(halves, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
                for i in 0..16 {
                    rows[i][half] = square[i];
                }
            }
        }
    }

    #[inline(always)]
    fn nonzero_words(self, [a, b, c, d]: [Self::Vector; 4]) -> u32 {
        // SAFETY: `detect` found AVX2.
        unsafe {
            // Packing saturates, so what is not zero stays so. Three rounds leave a byte for each word.
            let ab = _mm256_packs_epi16(_mm256_packs_epi16(a[0], a[1]), _mm256_packs_epi16(b[0], b[1]));
            let cd = _mm256_packs_epi16(_mm256_packs_epi16(c[0], c[1]), _mm256_packs_epi16(d[0], d[1]));
            // It works on each half of a register apart, and this puts the bytes back in order.
            let order =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
            let bytes =
                _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(ab, cd)), order);
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn keep_misses(self, pattern: Pattern, keys: &[Key], out: &mut [Key]) -> usize {
        assert!(out.len() >= keys.len());
        let (runs, rest) = keys.as_chunks::<32>();
        let mut kept = 0;
        // SAFETY: `detect` found AVX2. A run and its registers are the same plain data. `kept` never passes the number of keys read
        // before this four, so the store ends within `keys.len()`, which `out` holds.
        unsafe {
            let columns = _mm256_set1_epi64x(pattern.columns as i64);
            let rows = _mm256_set1_epi64x(pattern.rows as i64);
            let top_bits = _mm256_slli_epi64::<3>(rows);
            // A whole run is loaded first, so that no load waits for the address of a store.
            for run in runs {
                for four in transmute::<[Key; 32], [__m256i; 8]>(*run) {
                    let difference = _mm256_xor_si256(four, columns);
                    let zeros = _mm256_andnot_si256(difference, _mm256_sub_epi64(difference, rows));
                    let misses = _mm256_cmpeq_epi64(_mm256_and_si256(zeros, top_bits), _mm256_setzero_si256());
                    let choice = _mm256_movemask_pd(_mm256_castsi256_pd(misses)) as usize & 15;
                    let packed = _mm256_permutevar8x32_epi32(four, _mm256_loadu_si256(PACK[choice].as_ptr().cast()));
                    _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), packed);
                    kept += choice.count_ones() as usize;
                }
            }
        }
        kept + pattern.keep_misses(rest, &mut out[kept..])
    }
}

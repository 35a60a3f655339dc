//! AVX-512. The compiler merges chains of ANDs into `vpternlog`.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use super::{Bits, Pattern, Simd};
use crate::lattice::Key;

/// `BITALG` adds `vpopcntb`, which Ice Lake and Zen 4 have and Skylake lacks.
#[derive(Clone, Copy)]
pub(super) struct Avx512<const BITALG: bool>(());

impl<const BITALG: bool> Avx512<BITALG> {
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && (!BITALG || is_x86_feature_detected!("avx512bitalg"));
        present.then_some(Self(()))
    }
}

impl<const BITALG: bool> Simd for Avx512<BITALG> {
    type Vector = __m512i;
    const COUNTS_BITS: bool = BITALG;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_bitalg<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn without_bitalg<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { if BITALG { with_bitalg(work) } else { without_bitalg(work) } }
    }

    #[inline(always)]
    fn load(self, bits: &Bits) -> __m512i {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(*bits) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Bits {
        // SAFETY: both types are 64 bytes of plain data.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `detect` found AVX-512 F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn add_bit_counts(self, sums: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `detect` found AVX-512 BW, and BITALG where it is used.
        unsafe {
            if BITALG {
                return _mm512_adds_epu8(sums, _mm512_popcnt_epi8(bits));
            }
            let counts = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm512_set1_epi8(15);
            let low = _mm512_shuffle_epi8(counts, _mm512_and_si512(bits, nibble));
            let high = _mm512_shuffle_epi8(counts, _mm512_and_si512(_mm512_srli_epi16::<4>(bits), nibble));
            _mm512_adds_epu8(sums, _mm512_add_epi8(low, high))
        }
    }

    #[inline(always)]
    fn any_full_byte(self, vector: __m512i) -> bool {
        // SAFETY: `detect` found AVX-512 BW.
        unsafe { _mm512_cmpeq_epi8_mask(vector, _mm512_set1_epi8(-1)) != 0 }
    }

    #[inline(always)]
    fn transpose(self, rows: &mut [Bits; 16]) {
        // SAFETY: `detect` found AVX-512 BW, and a row is one aligned register of plain data.
        unsafe {
            let rows = &mut *(&raw mut *rows).cast::<[__m512i; 16]>();
            *rows = transposed!(rows, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
        }
    }

    #[inline(always)]
    fn nonzero_words(self, vectors: [__m512i; 4]) -> u32 {
        let mut masks = [0; 4];
        for (mask, vector) in masks.iter_mut().zip(vectors) {
            // SAFETY: `detect` found AVX-512 F.
            *mask = unsafe { _mm512_test_epi64_mask(vector, vector) };
        }
        u32::from_le_bytes(masks)
    }

    #[inline(always)]
    fn keep_misses(self, pattern: Pattern, keys: &[Key], out: &mut [Key]) -> usize {
        assert!(out.len() >= keys.len());
        let (runs, rest) = keys.as_chunks::<32>();
        let mut kept = 0;
        // SAFETY: `detect` found AVX-512 F. A run and its registers are the same plain data. `kept` never passes the number of keys
        // read before this eight, so the store ends within `keys.len()`, which `out` holds.
        unsafe {
            let columns = _mm512_set1_epi64(pattern.columns as i64);
            let rows = _mm512_set1_epi64(pattern.rows as i64);
            let top_bits = _mm512_slli_epi64::<3>(rows);
            // A whole run is loaded first, so that no load waits for the address of a store.
            for run in runs {
                for eight in transmute::<[Key; 32], [__m512i; 4]>(*run) {
                    let difference = _mm512_xor_si512(eight, columns);
                    let zeros = _mm512_andnot_si512(difference, _mm512_sub_epi64(difference, rows));
                    let misses = _mm512_testn_epi64_mask(zeros, top_bits);
                    // Compressing straight to memory is microcoded on Zen 4. Merging into `eight` spares that
                    // processor a false dependency too.
                    let packed = _mm512_mask_compress_epi64(eight, misses, eight);
                    _mm512_storeu_si512(out.as_mut_ptr().add(kept).cast(), packed);
                    kept += misses.count_ones() as usize;
                }
            }
        }
        kept + pattern.keep_misses(rest, &mut out[kept..])
    }
}

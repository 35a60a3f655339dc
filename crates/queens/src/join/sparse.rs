//! The sparse join: visit the partners one by one, and add up their cells of a table.
//!
//! A loop over one query's few partners would be mispredicted. So a batch of queries goes through three plain loops:
//! find the partners, list the words that hold any, and look those up.

use std::array::from_fn;

use super::Queries;
use super::descent::{Descent, Matcher, PairTables};
use crate::lattice::{GROUP_SHIFT, Key};
use crate::simd::{Bits, Simd};
use crate::{Monitor, Stopped, bits};

/// A placement may lie anywhere in the index.
pub(crate) const BUNDLE: usize = 1;
pub(crate) type Index = super::Index<BUNDLE>;

/// Queries matched at a time. They have at most 2¹⁶ partners, so their cells add up to less than 2⁴⁸.
const BATCH: usize = 128;
const WORDS: usize = BATCH * Bits::WORDS;

/// The positions of the set bits of each byte.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut place) = (byte, 0);
        while rest != 0 {
            table[byte][place] = rest.trailing_zeros() as u16;
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        byte += 1;
    }
    table
};

pub(crate) struct Join {
    descent: Descent,
    batch: Box<Batch>,
}

struct Batch {
    partners: [Bits; BATCH],
    /// A bit for each word of `partners` that is not zero.
    nonzero: [u64; WORDS / 64],
    /// The numbers of those words, with room to write eight past the last.
    words: [u16; WORDS + 8],
}

impl Default for Join {
    fn default() -> Self {
        let batch = Batch { partners: [Bits::ZERO; BATCH], nonzero: [0; WORDS / 64], words: [0; WORDS + 8] };
        Self { descent: Descent::new(), batch: Box::new(batch) }
    }
}

impl Join {
    /// The sum, over compatible pairs, of their cell of `table`. It has a row for each group of queries, `stride` cells
    /// apart, and a column for each group of the index.
    pub fn sum_cells<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        queries: &Queries,
        table: &[u32],
        stride: usize,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        let table = Table { cells: table, stride, first_row: queries.groups.start };
        let mut sum = Sum { batch: &mut self.batch, table, total: 0 };
        self.descent.run(simd, index, queries, &mut sum, monitor)?;
        Ok(sum.total)
    }
}

#[derive(Clone, Copy)]
struct Table<'a> {
    cells: &'a [u32],
    stride: usize,
    first_row: usize,
}

struct Sum<'a> {
    batch: &'a mut Batch,
    table: Table<'a>,
    total: u128,
}

impl Matcher for Sum<'_> {
    fn match_block<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        tables: &PairTables,
        groups: &[u16],
        queries: &[Key],
    ) {
        let groups = groups.try_into().expect("each bit is a bundle");
        let (batch, table) = (&mut *self.batch, self.table);
        for queries in queries.chunks(BATCH) {
            simd.enable(
                #[inline(always)]
                || batch.find_partners::<S, LOOKUPS>(simd, tables, queries),
            );
            self.total += u128::from(simd.enable(
                #[inline(always)]
                || {
                    let words = batch.list_words(queries.len());
                    batch.sum_cells(words, queries, groups, table)
                },
            ));
        }
    }
}

impl Batch {
    #[inline(always)]
    fn find_partners<S: Simd, const LOOKUPS: usize>(&mut self, simd: S, tables: &PairTables, queries: &[Key]) {
        let (eights, rest) = queries.as_chunks::<8>();
        let last = rest.first().map(|&any| from_fn(|i| rest.get(i).copied().unwrap_or(any)));
        let outputs = self.partners.as_chunks_mut::<8>().0.iter_mut().zip(&mut self.nonzero);
        for (eight, (partners, nonzero)) in eights.iter().chain(&last).zip(outputs) {
            // All eight are read first. Where speculative store bypass is off, a load waits for the stores before it.
            let (eight, mut halves): ([Key; 8], _) = (*eight, [0; 2]);
            for half in 0..2 {
                let mut found = [simd.load(&Bits::ZERO); 4];
                for i in 0..4 {
                    found[i] = tables.partners::<S, LOOKUPS>(simd, &eight[4 * half + i]);
                    partners[4 * half + i] = simd.store(found[i]);
                }
                halves[half] = u64::from(simd.nonzero_words(found));
            }
            *nonzero = halves[0] | halves[1] << 32;
        }
        if !rest.is_empty() {
            self.nonzero[eights.len()] &= (1 << (rest.len() * Bits::WORDS)) - 1;
        }
    }

    /// Lists the words that hold a partner, and counts them.
    #[inline(always)]
    fn list_words(&mut self, queries: usize) -> usize {
        let mut count = 0;
        for (eight, &nonzero) in self.nonzero[..queries.div_ceil(8)].iter().enumerate() {
            if nonzero == 0 {
                continue;
            }
            for (query, byte) in nonzero.to_le_bytes().into_iter().enumerate() {
                let (first, places) = (((8 * eight + query) * Bits::WORDS) as u16, &SET_BITS[usize::from(byte)]);
                self.words[count % WORDS..][..8].copy_from_slice(&from_fn::<u16, 8, _>(|i| first + places[i]));
                count += byte.count_ones() as usize;
            }
        }
        count
    }

    #[inline(always)]
    fn sum_cells(&self, count: usize, queries: &[Key], groups: &[u16; Bits::LEN], table: Table) -> u64 {
        let partners = |word: usize| self.partners[word / Bits::WORDS % BATCH].word(word % Bits::WORDS);
        let cell = |word: usize, partners: u64| {
            let row = (queries[word / Bits::WORDS] >> GROUP_SHIFT) as usize - table.first_row;
            let column = groups[(64 * word + partners.trailing_zeros() as usize) % Bits::LEN];
            u64::from(table.cells[row * table.stride + usize::from(column)])
        };
        let mut sum = 0;
        for words in self.words[..count].chunks(64) {
            // Most words hold one partner. The others get a second turn.
            let mut crowded = 0u64;
            for &word in words.iter().rev() {
                let partners = partners(word.into());
                sum += cell(word.into(), partners);
                crowded = 2 * crowded + u64::from(partners & partners.wrapping_sub(1) != 0);
            }
            for word in bits(crowded).map(|place| usize::from(words[place])) {
                let mut partners = partners(word);
                partners &= partners.wrapping_sub(1);
                while partners != 0 {
                    sum += cell(word, partners);
                    partners &= partners - 1;
                }
            }
        }
        sum
    }
}

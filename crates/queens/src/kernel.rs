//! Computes the value of a shard.
//!
//! The odd rows are fixed within a shard, so each colour indexes them once and streams the even rows past. The colour
//! with fewer queens (light) fills a table with a cell for each set of columns; the other (heavy) multiplies into it.
//!
//! A light lattice holds at most 8 queens, so a cell is at most 8! × 8!, and 32 bits have room for its weight of 2.
//! On an odd board the weight reaches 4, but one lattice of the colour then holds at most 7 queens.

use std::ops::Range;
use std::slice::ChunksExactMut;

use crate::colour::{Cache, Colour, Index, Slab};
use crate::join::{Queries, dense, sparse};
use crate::lattice::Set;
use crate::simd::{Generic, InstructionSet, Simd};
use crate::split::{Shard, Split};
use crate::{Monitor, Stopped, carry_on};

/// One of `count` equal shares of a shard, for when there are more threads than shards.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Which share, from 0.
    pub number: usize,
    /// How many shares there are.
    pub count: usize,
}

impl Part {
    /// The whole shard.
    pub const WHOLE: Self = Self { number: 0, count: 1 };
}

/// Counts the shards of one board. Threads share it, each with its own [`Workspace`].
pub struct Kernel {
    split: Split,
    instructions: InstructionSet,
    cache: Cache,
}

/// One thread's scratch memory.
pub struct Workspace {
    joins: Joins,
    /// The light colour's table.
    light: Vec<u32>,
    /// One band of it, weighted and turned to match the heavy colour's table.
    factors: Vec<u32>,
    /// That band of the heavy colour's table. The sparse join does without it.
    heavy: Vec<u32>,
}

struct Joins {
    dense: dense::Join,
    sparse: sparse::Join,
}

impl Default for Workspace {
    fn default() -> Self {
        let joins = Joins { dense: dense::Join::new(), sparse: sparse::Join::new() };
        Self { joins, light: Vec::new(), factors: Vec::new(), heavy: Vec::new() }
    }
}

impl Kernel {
    /// Prepares to count. Lists are built as shards need them, and up to `cache_bytes` of them are kept for others.
    pub fn new(split: Split, instructions: InstructionSet, cache_bytes: usize) -> Self {
        Self { split, instructions, cache: Cache::new(cache_bytes) }
    }

    /// The shards that make up the count.
    pub fn split(&self) -> &Split {
        &self.split
    }

    /// The value of part of a shard. All shards add up to the number of solutions, which is at most 32! < 2¹²⁸.
    pub fn count(&self, shard: u64, part: Part, space: &mut Workspace, monitor: &dyn Monitor) -> Result<u128, Stopped> {
        self.count_terms(&self.split.shard(shard), self.split.cost(shard), part, space, monitor)
    }

    /// Does the work of one of a shard's sets of rows, to time it. Returns that work's share of the shard.
    pub fn sample(
        &self,
        shard: u64,
        choice: usize,
        part: Part,
        space: &mut Workspace,
        monitor: &dyn Monitor,
    ) -> Result<f64, Stopped> {
        let whole = self.split.shard(shard);
        let even_rows = &whole.even_rows[choice % whole.even_rows.len()..][..1];
        self.count_terms(&Shard { even_rows, ..whole }, 0.0, part, space, monitor)?;
        Ok(1.0 / (whole.even_rows.len() * part.count) as f64)
    }

    fn count_terms(
        &self,
        shard: &Shard,
        cost: f64,
        part: Part,
        space: &mut Workspace,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        let split = &self.split;
        let white_queens = shard.class.white_queens[0] + shard.class.white_queens[1];
        let heavy = usize::from(2 * white_queens < split.board.size());
        let [heavy, light] =
            [heavy, 1 - heavy].map(|colour| Colour { split, shard, cache: &self.cache, monitor, colour });
        self.instructions.run(Task { heavy, light, cost: cost / part.count as f64, part, space })
    }
}

struct Task<'a> {
    heavy: Colour<'a>,
    light: Colour<'a>,
    cost: f64,
    part: Part,
    space: &'a mut Workspace,
}

impl Generic for Task<'_> {
    type Output = Result<u128, Stopped>;

    fn run<S: Simd>(mut self, simd: S) -> Self::Output {
        let Colour { split, shard, monitor, .. } = self.heavy;
        let row_sets = shard.even_rows.iter().map(|&even_rows| [even_rows, shard.odd_rows]);
        let mut row_sets: Vec<[Set; 2]> = row_sets.filter(|&rows| split.rows_can_hold(rows)).collect();
        let [heavy_sets, mut light_sets] = [&self.heavy, &self.light].map(|colour| {
            0..row_sets.last().map_or(0, |&rows| split.column_sets_needed(shard.class, rows, colour.index_parity()))
        });
        let Part { number, count } = self.part;
        if row_sets.len() >= 4 * count {
            row_sets = row_sets.into_iter().skip(number).step_by(count).collect();
        } else {
            light_sets = light_sets.end * number / count..light_sets.end * (number + 1) / count;
        }
        let cells = row_sets.len() * heavy_sets.len() * light_sets.len();
        if cells == 0 {
            monitor.advance(self.cost);
            return Ok(0);
        }

        let mut total = 0;
        while !light_sets.is_empty() {
            let light = self.light.slab(light_sets.clone())?;
            let mut heavy_sets = heavy_sets.clone();
            while !heavy_sets.is_empty() {
                let heavy = self.heavy.slab(heavy_sets.clone())?;
                let cost = self.cost * (heavy.column_sets.len() * light.column_sets.len()) as f64 / cells as f64;
                for &rows in &row_sets {
                    total += u128::from(split.rows_weight(rows)) * self.count_rows(simd, rows, &heavy, &light, cost)?;
                }
                heavy_sets.start = heavy.column_sets.end;
            }
            light_sets.start = light.column_sets.end;
        }
        Ok(total)
    }
}

impl Task<'_> {
    /// The weighted solutions on one set of rows, with columns from two slabs. Each colour's queries run over the
    /// column sets of the other colour's slab.
    fn count_rows<S: Simd>(
        &mut self,
        simd: S,
        rows: [Set; 2],
        heavy: &Slab,
        light: &Slab,
        cost: f64,
    ) -> Result<u128, Stopped> {
        let Colour { split, shard, monitor, .. } = self.heavy;
        let needed = |slab: &Slab, colour: &Colour| {
            let end = split.column_sets_needed(shard.class, rows, colour.index_parity());
            slab.column_sets.start..end.min(slab.column_sets.end)
        };
        let (heavy_sets, light_sets) = (needed(heavy, &self.heavy), needed(light, &self.light));
        if heavy_sets.is_empty() || light_sets.is_empty() {
            monitor.advance(cost);
            return Ok(0);
        }
        let Workspace { joins, light: light_table, factors, heavy: heavy_table } = &mut *self.space;

        zero(light_table, heavy_sets.len() * light.stride());
        let lattice = self.light.lattice(rows[0], 0);
        for band in self.light.bands(&lattice, rows[0], heavy_sets.clone()) {
            let (covered, queries) = band?;
            let table = &mut light_table[(covered.start - heavy_sets.start) * light.stride()..];
            joins.tabulate(simd, light, &queries, table, monitor)?;
            monitor.advance(cost / 2.0 * covered.len() as f64 / heavy_sets.len() as f64);
        }

        let turner = Turner::new(&self.heavy, rows, heavy, heavy_sets, light.stride());
        let lattice = self.heavy.lattice(rows[0], 0);
        let mut total = 0;
        for band in self.heavy.bands(&lattice, rows[0], light_sets.clone()) {
            let (covered, queries) = band?;
            factors.resize(covered.len() * heavy.stride(), 0);
            let columns = covered.clone().map(|set| (light.lane(set), column_weights(&self.light, rows, set)));
            simd.enable(
                #[inline(always)]
                || turner.turn(light_table, columns, factors.chunks_exact_mut(heavy.stride())),
            );
            total += joins.multiply(simd, heavy, &queries, factors, heavy_table, monitor)?;
            monitor.advance(cost / 2.0 * covered.len() as f64 / light_sets.len() as f64);
        }
        Ok(total)
    }
}

fn zero(table: &mut Vec<u32>, len: usize) {
    table.clear();
    table.resize(len, 0);
}

/// The transpose weight and the mirror weight of one of the column sets that a colour indexes.
fn column_weights(colour: &Colour, rows: [Set; 2], column_set: usize) -> (u32, u32) {
    let (symmetry, parity) = (&colour.split.symmetry, colour.index_parity());
    let set = colour.shard.class.columns[parity][column_set];
    (symmetry.transpose_weight(rows, set, parity), if parity == 0 { symmetry.mirror_weight(set) } else { 1 })
}

/// Turns a column of the light table into a weighted row in the heavy table's lanes.
struct Turner {
    /// For each lane, where its row of the light table begins.
    sources: Vec<u32>,
    /// For each lane, its weight beside a column whose transpose weight is 1, and beside one where it is 2.
    weights: [Vec<u32>; 2],
}

impl Turner {
    fn new(heavy: &Colour, rows: [Set; 2], slab: &Slab, column_sets: Range<usize>, light_stride: usize) -> Self {
        let zeros = vec![0; slab.column_sets.len()];
        let mut turner = Self { sources: zeros.clone(), weights: [zeros.clone(), zeros] };
        for (row, set) in column_sets.enumerate() {
            let (lane, (transpose, mirror)) = (slab.lane(set), column_weights(heavy, rows, set));
            turner.sources[lane] = (row * light_stride) as u32;
            turner.weights[0][lane] = mirror;
            turner.weights[1][lane] = transpose * mirror;
        }
        turner
    }

    /// Takes each column as its lane and its weights.
    #[inline(always)]
    fn turn(&self, table: &[u32], columns: impl Iterator<Item = (usize, (u32, u32))>, rows: ChunksExactMut<u32>) {
        for ((lane, (transpose, mirror)), row) in columns.zip(rows) {
            let column = &table[lane..];
            row.iter_mut().zip(&self.sources).for_each(|(cell, &source)| *cell = column[source as usize]);
            let weights = &self.weights[transpose as usize - 1];
            row.iter_mut().zip(weights).for_each(|(cell, &weight)| *cell *= weight * mirror);
        }
    }
}

impl Joins {
    /// Adds the number of compatible pairs to each cell of `table`.
    fn tabulate<S: Simd>(
        &mut self,
        simd: S,
        slab: &Slab,
        queries: &Queries,
        table: &mut [u32],
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        match &slab.index {
            Index::Dense(index) => {
                self.dense.tabulate(simd, index, queries, table, slab.stride());
                carry_on(monitor)
            }
            Index::Sparse(index) => self.sparse.visit_pairs(
                simd,
                index,
                queries,
                slab.stride(),
                &mut |cells: &[u32]| tally(table, cells),
                monitor,
            ),
        }
    }

    /// The sum, over compatible pairs, of their cell of `factors`.
    fn multiply<S: Simd>(
        &mut self,
        simd: S,
        slab: &Slab,
        queries: &Queries,
        factors: &[u32],
        table: &mut Vec<u32>,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        if let Index::Sparse(index) = &slab.index {
            let mut total = 0;
            let mut sum = |cells: &[u32]| {
                total += u128::from(cells.iter().map(|&cell| u64::from(factors[cell as usize])).sum::<u64>());
            };
            self.sparse.visit_pairs(simd, index, queries, slab.stride(), &mut sum, monitor)?;
            return Ok(total);
        }
        zero(table, factors.len());
        self.tabulate(simd, slab, queries, table, monitor)?;
        // With the dense join both cells are below 4 × 6! × 5! < 2¹⁹, and a band has fewer than 2²⁶ of them.
        let products = table.iter().zip(factors).map(|(&a, &b)| u64::from(a) * u64::from(b));
        Ok(simd.enable(|| products.sum::<u64>()).into())
    }
}

#[inline(always)]
fn tally(table: &mut [u32], cells: &[u32]) {
    // Eight cells are read before any is stored to, so that no read waits for a store's address.
    let (eights, rest) = cells.as_chunks::<8>();
    eights.iter().for_each(|&eight| eight.into_iter().for_each(|cell| table[cell as usize] += 1));
    rest.iter().for_each(|&cell| table[cell as usize] += 1);
}

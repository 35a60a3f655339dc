//! Computes the value of a shard.
//!
//! The odd rows are fixed within a shard, so each colour indexes them once and streams the even rows past. The colour
//! with fewer queens (light) fills a table with a cell for each set of columns; the other (heavy) multiplies into it.
//!
//! A light lattice holds at most 8 queens, so a cell is at most 8! × 8!, and 32 bits have room for its weight of 2.
//! On an odd board the weight reaches 4, but one lattice of the colour then holds at most 7 queens.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::colour::{Cache, Colour, Slab};
use crate::join::{Index, Joins, Multiply, dense, sparse};
use crate::lattice::Set;
use crate::simd::{Generic, InstructionSet, Simd};
use crate::split::{Shard, Split};
use crate::{Monitor, Stopped};

/// With more queens of one colour, a cell of its table could pass 8! × 8!.
const MOST_DENSE_QUEENS: usize = 16;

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
#[derive(Default)]
pub struct Workspace {
    joins: Joins,
    /// The light colour's table: a row for each of its index's column sets, and a column for each of the heavy one's.
    light: Vec<u32>,
    /// The time spent on indexes, which all of a shard's sets of rows share.
    indexing: Duration,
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

    /// The likely seconds for a whole shard, from timing part of one of its sets of rows.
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
        let (started, indexing) = (Instant::now(), space.indexing);
        self.count_terms(&Shard { even_rows, ..whole }, 0.0, part, space, monitor)?;
        let (all, indexing) = (started.elapsed().as_secs_f64(), (space.indexing - indexing).as_secs_f64());
        Ok(indexing + (all - indexing) * (whole.even_rows.len() * part.count) as f64)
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

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        // Partners thin out as queens are added. This is where the two joins were measured to draw level.
        let is_dense = self.heavy.queens() <= ((self.heavy.split.size() + 3) / 2).min(MOST_DENSE_QUEENS);
        if is_dense { self.count::<S, { dense::BUNDLE }>(simd) } else { self.count::<S, { sparse::BUNDLE }>(simd) }
    }
}

impl Task<'_> {
    fn count<S: Simd, const BUNDLE: usize>(mut self, simd: S) -> Result<u128, Stopped>
    where
        Index<BUNDLE>: Multiply,
    {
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
            let light = timed(&mut self.space.indexing, || self.light.slab(light_sets.clone()))?;
            let mut heavy_sets = heavy_sets.clone();
            while !heavy_sets.is_empty() {
                let heavy = timed(&mut self.space.indexing, || self.heavy.slab::<BUNDLE>(heavy_sets.clone()))?;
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

    /// The weighted solutions on one set of rows, with columns from two slabs. Each colour's queries run over the
    /// column sets of the other colour's slab.
    fn count_rows<S: Simd, const BUNDLE: usize>(
        &mut self,
        simd: S,
        rows: [Set; 2],
        heavy: &Slab<BUNDLE>,
        light: &Slab<{ dense::BUNDLE }>,
        cost: f64,
    ) -> Result<u128, Stopped>
    where
        Index<BUNDLE>: Multiply,
    {
        let Colour { split, shard, monitor, .. } = self.heavy;
        let needed = |slab: &Range<usize>, colour: &Colour| {
            slab.start..slab.end.min(split.column_sets_needed(shard.class, rows, colour.index_parity()))
        };
        let (heavy_sets, light_sets) =
            (needed(&heavy.column_sets, &self.heavy), needed(&light.column_sets, &self.light));
        if heavy_sets.is_empty() || light_sets.is_empty() {
            monitor.advance(cost);
            return Ok(0);
        }
        let Workspace { joins, light: table, .. } = &mut *self.space;

        let stride = dense::clear_table(table, light.column_sets.len(), heavy.column_sets.len());
        let lattice = self.light.lattice(rows[0], 0);
        for band in self.light.bands(&lattice, rows[0], heavy_sets.clone()) {
            let (covered, queries) = band?;
            let cells = &mut table[covered.start - heavy_sets.start..];
            joins.dense.tabulate(simd, &light.index, &queries, cells, stride, monitor)?;
            monitor.advance(cost / 2.0 * covered.len() as f64 / heavy_sets.len() as f64);
        }

        // A cell takes the lesser transpose weight of its two column sets, and both mirror weights.
        let weights = [1, 2].map(|most| -> Vec<u32> {
            let weights = heavy_sets.clone().map(|set| column_weights(&self.heavy, rows, set));
            weights.map(|(transpose, mirror)| transpose.min(most) * mirror).collect()
        });
        let lattice = self.heavy.lattice(rows[0], 0);
        let mut total = 0;
        for band in self.heavy.bands(&lattice, rows[0], light_sets.clone()) {
            let (covered, queries) = band?;
            let factors = &mut table[(covered.start - light_sets.start) * stride..][..covered.len() * stride];
            for (set, row) in covered.clone().zip(factors.chunks_exact_mut(stride)) {
                let (transpose, mirror) = column_weights(&self.light, rows, set);
                let cells = row.iter_mut().zip(&weights[transpose as usize - 1]);
                simd.enable(|| cells.for_each(|(cell, weight)| *cell *= weight * mirror));
            }
            total += heavy.index.multiply(simd, joins, &queries, factors, stride, monitor)?;
            monitor.advance(cost / 2.0 * covered.len() as f64 / light_sets.len() as f64);
        }
        Ok(total)
    }
}

/// The transpose weight and the mirror weight of one of the column sets that a colour indexes.
fn column_weights(colour: &Colour, rows: [Set; 2], column_set: usize) -> (u32, u32) {
    let (symmetry, parity) = (&colour.split.symmetry, colour.index_parity());
    let set = colour.shard.class.columns[parity][column_set];
    (symmetry.transpose_weight(rows, set, parity), if parity == 0 { symmetry.mirror_weight(set) } else { 1 })
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), work());
    *total += started.elapsed();
    result
}

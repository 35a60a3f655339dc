//! Computes the value of a shard.
//!
//! A shard has few sets of odd rows, so each colour indexes them once and streams the even rows past. The colour with
//! fewer queens (light) fills a table with a cell for each set of columns; the other (heavy) multiplies into it.
//!
//! A cell has 32 bits. With families, a light lattice holds at most 7 queens, a family has at most 16 members and a
//! weight is at most 4: 7! × 7! × 16 × 4 < 2³¹. Without, the most is 8! × 8! × 2, or 8! × 7! × 4 on an odd board.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::colour::{Cache, Colour, Slab};
use crate::join::{Index, Joins, Multiply, dense, sparse};
use crate::lattice::Set;
use crate::simd::{Generic, InstructionSet, Simd};
use crate::split::family::Family;
use crate::split::{Shard, Split};
use crate::symmetry::ColumnWeights;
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
    /// The time spent on indexes, which a shard's families share.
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
        self.count_terms(self.split.shard(shard), self.split.cost(shard), part, space, monitor)
    }

    /// The likely seconds for a whole shard, from timing part of one of its families.
    pub fn sample(
        &self,
        shard: u64,
        choice: usize,
        part: Part,
        space: &mut Workspace,
        monitor: &dyn Monitor,
    ) -> Result<f64, Stopped> {
        let Shard { class, families } = self.split.shard(shard);
        let Some(family) = families.get(choice % families.len().max(1)) else { return Ok(0.0) };
        let (started, indexing) = (Instant::now(), space.indexing);
        self.count_terms(Shard { class, families: vec![family.clone()] }, 0.0, part, space, monitor)?;
        let (all, indexing) = (started.elapsed().as_secs_f64(), (space.indexing - indexing).as_secs_f64());
        Ok(indexing + (all - indexing) * (families.len() * part.count) as f64)
    }

    fn count_terms(
        &self,
        Shard { class, families }: Shard,
        cost: f64,
        part: Part,
        space: &mut Workspace,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        let (split, cache) = (&self.split, &self.cache);
        let heavy = families.first().map_or(0, |family| split.symmetry.heavy_colour(family.head[1], 1));
        let [heavy, light] = [heavy, 1 - heavy].map(|colour| Colour { split, class, cache, monitor, colour });
        self.instructions.run(Task { heavy, light, families, cost: cost / part.count as f64, part, space })
    }
}

struct Task<'a> {
    heavy: Colour<'a>,
    light: Colour<'a>,
    families: Vec<Family>,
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
        let (Colour { split, class, monitor, .. }, mut families) = (self.heavy, std::mem::take(&mut self.families));
        let [heavy_sets, mut light_sets] = [&self.heavy, &self.light].map(|colour| {
            0..families.last().map_or(0, |family| split.column_sets_needed(class, family.head, colour.index_parity()))
        });
        let Part { number, count } = self.part;
        if families.len() >= 4 * count {
            families = families.into_iter().skip(number).step_by(count).collect();
        } else {
            light_sets = light_sets.end * number / count..light_sets.end * (number + 1) / count;
        }
        let members = || families.iter().flat_map(|family| &family.members);
        let cells = (families.len() + members().count()) * heavy_sets.len() * light_sets.len();
        if cells == 0 {
            monitor.advance(self.cost);
            return Ok(0);
        }
        let heavy_rows = BTreeSet::from([families[0].head[1]]);
        let light_rows: BTreeSet<Set> = members().map(|rows| rows[1]).collect();

        let mut total = 0;
        while !light_sets.is_empty() {
            let light = timed(&mut self.space.indexing, || self.light.slab(&light_rows, light_sets.clone()))?;
            let mut heavy_sets = heavy_sets.clone();
            while !heavy_sets.is_empty() {
                let heavy = timed(&mut self.space.indexing, || self.heavy.slab(&heavy_rows, heavy_sets.clone()))?;
                let cost = self.cost * (heavy.column_sets.len() * light.column_sets.len()) as f64 / cells as f64;
                for family in &families {
                    let count = self.count_family::<S, BUNDLE>(simd, family, &heavy, &light, cost)?;
                    total += u128::from(split.rows_weight(family.head)) * count;
                }
                heavy_sets.start = heavy.column_sets.end;
            }
            light_sets.start = light.column_sets.end;
        }
        Ok(total)
    }

    /// A family's weighted solutions, with columns from two slabs. Each colour's queries run over the column sets of
    /// the other colour's slab. `cost` is that of one table.
    fn count_family<S: Simd, const BUNDLE: usize>(
        &mut self,
        simd: S,
        Family { head, members }: &Family,
        heavy: &Slab<BUNDLE>,
        light: &Slab<{ dense::BUNDLE }>,
        cost: f64,
    ) -> Result<u128, Stopped>
    where
        Index<BUNDLE>: Multiply,
    {
        let Colour { split, class, monitor, .. } = self.heavy;
        let needed = |slab: &Range<usize>, colour: &Colour| {
            slab.start..slab.end.min(split.column_sets_needed(class, *head, colour.index_parity()))
        };
        let (heavy_sets, light_sets) =
            (needed(&heavy.column_sets, &self.heavy), needed(&light.column_sets, &self.light));
        if heavy_sets.is_empty() || light_sets.is_empty() {
            monitor.advance(cost * (1 + members.len()) as f64);
            return Ok(0);
        }
        let Workspace { joins, light: table, .. } = &mut *self.space;

        let stride = dense::clear_table(table, light.column_sets.len(), heavy.column_sets.len());
        for &[even_rows, odd_rows] in members {
            let lattice = self.light.lattice(even_rows, 0);
            for band in self.light.bands(&lattice, even_rows, heavy_sets.clone()) {
                let (covered, queries) = band?;
                let cells = &mut table[covered.start - heavy_sets.start..];
                joins.dense.tabulate(simd, &light.indexes[&odd_rows], &queries, cells, stride, monitor)?;
                monitor.advance(cost * covered.len() as f64 / heavy_sets.len() as f64);
            }
        }

        let weights_of = |colour: &Colour, set: usize| {
            let parity = colour.index_parity();
            split.symmetry.column_weights(*head, class.columns[parity][set], parity)
        };
        let across: Vec<ColumnWeights> = heavy_sets.map(|set| weights_of(&self.heavy, set)).collect();
        let (lattice, mut total) = (self.heavy.lattice(head[0], 0), 0);
        for band in self.heavy.bands(&lattice, head[0], light_sets.clone()) {
            let (covered, queries) = band?;
            let factors = &mut table[(covered.start - light_sets.start) * stride..][..covered.len() * stride];
            for (set, row) in covered.clone().zip(factors.chunks_exact_mut(stride)) {
                let (own, cells) = (weights_of(&self.light, set), row.iter_mut().zip(&across));
                simd.enable(|| cells.for_each(|(cell, &other)| *cell *= own.with(other)));
            }
            total += heavy.indexes[&head[1]].multiply(simd, joins, &queries, factors, stride, monitor)?;
            monitor.advance(cost * covered.len() as f64 / light_sets.len() as f64);
        }
        Ok(total)
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), work());
    *total += started.elapsed();
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Unwatched, plain};

    /// Slabs and bands are tiny in this build.
    #[test]
    fn many_slabs_and_bands_add_up_to_the_shard() {
        let marked = Board::new(14, |row, column| (row * row + 3 * column) % 11 != 0);
        for (board, count) in [(Board::empty(14), 1), (Board::empty(15), 3), (Board::empty(12), 7), (marked, 2)] {
            let (kernel, mut space) =
                (Kernel::new(Split::new(board), InstructionSet::best(), 1 << 16), Workspace::default());
            for shard in 0..kernel.split.shards() {
                let parts =
                    (0..count).map(|number| kernel.count(shard, Part { number, count }, &mut space, &Unwatched));
                assert_eq!(parts.sum::<Result<u128, _>>(), plain::shard(&kernel.split, shard, &Unwatched), "{shard}");
            }
        }
    }
}

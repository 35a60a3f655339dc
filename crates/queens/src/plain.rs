//! The slow, obvious twins of the kernel. Tests, benchmarks and audits hold the two together.

use crate::board::Board;
use crate::lattice::Set;
use crate::{Monitor, Split, Stopped, bits, carry_on};

/// Counts the solutions by backtracking, a row at a time.
pub fn count(board: &Board) -> u128 {
    let rows: Vec<(usize, u32)> = (0..board.size()).map(|row| (row, board.open_columns(row))).collect();
    let mut total = 0;
    let _ = place(&rows, Taken::default(), &crate::Unwatched, &mut |_| total += 1);
    total
}

/// The memory that [`shard`] takes.
pub fn table_bytes(split: &Split, shard: u64) -> usize {
    split.shard(shard).class.columns.iter().map(Vec::len).product::<usize>() * size_of::<u64>()
}

/// The value of a shard, by listing each colour's placements one by one.
pub fn shard(split: &Split, shard: u64, monitor: &dyn Monitor) -> Result<u128, Stopped> {
    let Split { board, symmetry, .. } = split;
    let shard = split.shard(shard);
    let halves = |columns: u32| {
        [0, 1].map(|parity| (0..16).map(|line| (columns >> (2 * line + parity) & 1) << line).sum::<Set>())
    };
    let places = shard.class.columns.each_ref().map(|sets| {
        let mut places = vec![None; 1 << 16];
        sets.iter().enumerate().for_each(|(place, &set)| places[set as usize] = Some(place));
        places
    });
    let (height, width) = (shard.class.columns[0].len(), shard.class.columns[1].len());
    let cell = |[even, odd]: [Set; 2]| Some(places[0][even as usize]? * width + places[1][odd as usize]?);
    let mut total = 0;
    let members = shard.families.iter().flat_map(|family| family.members.iter().map(|&rows| (rows, family.weight)));
    for (rows, rows_weight) in members {
        let rows_of = |colour: usize| -> Vec<(usize, u32)> {
            let own = (0..board.size()).filter(|row| (rows[row % 2] >> (row / 2) & 1) as usize != colour);
            own.map(|row| (row, board.open_columns(row) & 0x5555_5555 << ((row + colour) % 2))).collect()
        };
        // One at a time, a 64-bit count would last for centuries.
        let mut white = vec![0u64; height * width];
        place(&rows_of(0), Taken::default(), monitor, &mut |columns| {
            cell(halves(columns)).into_iter().for_each(|cell| white[cell] += 1)
        })?;
        place(&rows_of(1), Taken::default(), monitor, &mut |black| {
            let [even, odd] = halves(!black & u32::MAX >> (32 - board.size()));
            let columns = symmetry.column_weights(rows, even, 0).with(symmetry.column_weights(rows, odd, 1));
            let weight = rows_weight * columns;
            total += u128::from(weight) * u128::from(cell([even, odd]).map_or(0, |cell| white[cell]));
        })?;
    }
    Ok(total)
}

/// The columns and diagonals that hold a queen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub columns: u32,
    up: u64,
    down: u64,
}

impl Taken {
    /// The columns of a row that no queen attacks.
    pub fn safe(self, row: usize) -> u32 {
        !(self.columns | (self.up >> row) as u32 | (self.down >> (31 - row)) as u32)
    }

    pub fn with(self, row: usize, column: usize) -> Self {
        let queen = 1u64 << column;
        Self { columns: self.columns | queen as u32, up: self.up | queen << row, down: self.down | queen << (31 - row) }
    }
}

/// Calls `found` with the columns of each placement of one queen in each of `rows`, given with its open columns.
fn place(
    rows: &[(usize, u32)],
    taken: Taken,
    monitor: &dyn Monitor,
    found: &mut impl FnMut(u32),
) -> Result<(), Stopped> {
    let Some((&(row, open), below)) = rows.split_first() else {
        found(taken.columns);
        return Ok(());
    };
    if below.len() >= 7 {
        carry_on(monitor)?;
    }
    bits(open & taken.safe(row)).try_for_each(|column| place(below, taken.with(row, column), monitor, found))
}

//! Counts by number of pieces: the coefficients of a polynomial.

use ferz_model::Goal;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::{Error, Run};

/// The count for each number of pieces. Missing entries are zero.
pub(crate) type Counts = Vec<BigUint>;

/// Which entries of [`Counts`] an engine must get right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sizes {
    /// Those from the first size to the second, both included.
    Between(usize, usize),
    /// Only their sum.
    Any,
    /// The one for this size, where no placement is nearer the goal.
    Optimal(Goal, usize),
}

impl Sizes {
    pub fn window(self) -> (usize, usize) {
        match self {
            Self::Between(least, most) => (least, most),
            Self::Any => (0, usize::MAX),
            Self::Optimal(_, size) => (size, size),
        }
    }

    pub fn least(self) -> usize {
        self.window().0
    }

    pub fn most(self) -> usize {
        self.window().1
    }

    /// Zeroes the entries that need not be right.
    pub fn keep(self, mut counts: Counts) -> Counts {
        let (least, most) = self.window();
        counts.truncate(most.saturating_add(1));
        counts.iter_mut().take(least).for_each(Zero::set_zero);
        while counts.last().is_some_and(Zero::is_zero) {
            counts.pop();
        }
        counts
    }
}

pub(crate) fn only(size: usize, count: BigUint) -> Counts {
    let mut counts = vec![BigUint::zero(); size];
    counts.push(count);
    counts
}

pub(crate) fn add_at(counts: &mut Counts, size: usize, count: BigUint) {
    if counts.len() <= size {
        counts.resize(size + 1, BigUint::zero());
    }
    counts[size] += count;
}

/// Adds counts that start at size 0.
pub(crate) fn add(sum: &mut Counts, more: impl IntoIterator<Item = BigUint>) {
    for (size, count) in more.into_iter().enumerate() {
        add_at(sum, size, count);
    }
}

/// The counts of two unrelated parts taken together, up to `most` pieces.
pub(crate) fn product(a: &Counts, b: &Counts, most: usize, run: &Run) -> Result<Counts, Error> {
    let mut product = Counts::new();
    for (i, x) in nonzero(a) {
        for (j, y) in nonzero(b).take_while(|(j, _)| i + j <= most) {
            run.check()?;
            add_at(&mut product, i + j, x * y);
        }
    }
    Ok(product)
}

/// Each size that has a count, with that count.
fn nonzero(counts: &Counts) -> impl Iterator<Item = (usize, &BigUint)> {
    counts.iter().enumerate().filter(|(_, count)| !count.is_zero())
}

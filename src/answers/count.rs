//! How many placements there are.

use crate::{Aim, BigUint, Control, Engine, Error, Problem};

/// The answer to a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The number of placements, or of classes.
    pub total: BigUint,
    /// For [`crate::Pieces::Each`], the count for each number of pieces from 0 to the largest that has a placement.
    pub each: Option<Vec<BigUint>>,
    /// The number of pieces in each placement, where they all have the same.
    pub pieces: Option<u64>,
    /// The engine that counted.
    pub engine: Engine,
}

impl From<ferz_solve::Count> for Count {
    fn from(count: ferz_solve::Count) -> Self {
        Self { total: count.total, each: count.each, pieces: count.pieces, engine: count.engine }
    }
}

impl Problem {
    /// Counts the placements.
    pub fn count(&self, control: &Control) -> Result<Count, Error> {
        self.require_aim(Aim::Count)?;
        ferz_solve::count(&self.0, &control.run()?).map(Count::from)
    }
}

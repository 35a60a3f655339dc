//! What the rooks engine offers.

use ferz_model::{Message, Problem, Symmetry};

use super::Polynomial;
use crate::counts::{Counts, Sizes};
use crate::engines::{Method, NoOffer, Offer, Rank, Reply, Solver, Work, require_plain_independent};
use crate::reduce::Instance;
use crate::{Engine, Error, Run};

/// With more states than this, the general engines are likely to do better.
const MAX_STATES: f64 = 3e7;
/// With more than this, the length of the numbers matters as much as the states do.
const MAX_FORESEEN_STATES: f64 = 1e5;
const SECONDS_A_STATE: f64 = 3e-7;

pub(crate) struct Rooks;

impl Solver for Rooks {
    fn scope(&self) -> &'static str {
        "counts independent rooks or bishops"
    }

    fn excuse(&self, work: Work, _: &Problem) -> Message {
        work.counters_excuse()
    }

    fn count_problem<'a>(
        &self,
        instance: &'a Instance,
        symmetry: Symmetry,
        run: &Run,
    ) -> Reply<Offer<Box<dyn Method<Counts> + 'a>>> {
        require_plain_independent(Engine::Rooks, instance.problem)?;
        let tables = instance.tables(run)?.ok_or(NoOffer::NotItsWork)?;
        let polynomial = Polynomial::plan(&tables.grid, symmetry, run)??;
        let reason =
            "The piece only sweeps two families of lines, so the counts are the coefficients of a rook polynomial.";
        let way = Box::new(Coefficients { polynomial, sizes: instance.sizes });
        Ok(Offer { engine: Engine::Rooks, reason: reason.into(), way })
    }
}

struct Coefficients {
    polynomial: Polynomial,
    sizes: Sizes,
}

impl Method<Counts> for Coefficients {
    fn rank(&self) -> Rank {
        if self.polynomial.states < MAX_STATES { Rank::Preferred } else { Rank::Fallback }
    }

    fn run(&self, run: &Run) -> Result<Counts, Error> {
        Ok(self.sizes.keep(self.polynomial.count(self.sizes.most(), run)?))
    }

    fn forecast(&self) -> Option<f64> {
        let states = self.polynomial.states;
        (states <= MAX_FORESEEN_STATES).then_some(states * SECONDS_A_STATE)
    }
}

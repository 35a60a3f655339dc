//! What answering would take, without the answer.

use ferz_model::reject;

use crate::{Aim, Control, Engine, Error, Goal, Interval, Problem};

/// Which engine would answer, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The engine that would do most of the work.
    pub engine: Engine,
    /// Whole sentences.
    pub reasons: Vec<String>,
    /// The likely time on one core, where the plan can tell.
    pub seconds: Option<f64>,
}

impl From<ferz_solve::Plan> for Plan {
    fn from(plan: ferz_solve::Plan) -> Self {
        Self { engine: plan.engine, reasons: plan.reasons, seconds: plan.seconds }
    }
}

/// The price of a count, and its likely answer, from a timed sample of the work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The engine that would do the work.
    pub engine: Engine,
    /// On one core.
    pub seconds: Interval,
    /// On the control's threads. Not known for a sweep.
    pub bytes: Option<Interval>,
    /// Not known if the sample met no placement.
    pub count: Option<Interval>,
}

impl Problem {
    /// Says how the problem would be answered. It must have been read for `aim`, or for one with the same defaults.
    pub fn plan(&self, aim: Aim, control: &Control) -> Result<Plan, Error> {
        self.require_aim(aim)?;
        let run = control.run()?;
        let plan = match aim {
            Aim::Count => ferz_solve::plan_count(&self.0, &run)?,
            Aim::List => ferz_solve::plan_list(&self.0, &run)?,
            Aim::Find => ferz_solve::plan_find(&self.0, &run)?,
            Aim::Max => ferz_solve::plan_optimum(&self.0, Goal::Max, &run)?,
            Aim::Min => ferz_solve::plan_optimum(&self.0, Goal::Min, &run)?,
            Aim::Check => reject!("check-has-no-plan"),
        };
        Ok(plan.into())
    }

    /// The same for [`Problem::find_two`].
    pub fn plan_find_two(&self, control: &Control) -> Result<Plan, Error> {
        self.require_aim(Aim::Find)?;
        ferz_solve::plan_find_two(&self.0, &control.run()?).map(Plan::from)
    }

    /// Samples the work of a count for at most about half a minute, or within the time limit.
    pub fn estimate(&self, control: &Control) -> Result<Estimate, Error> {
        self.require_aim(Aim::Count)?;
        let sample = ferz_solve::estimate(&self.0, &control.run()?)?;
        Ok(Estimate { engine: sample.engine, seconds: sample.seconds, bytes: sample.bytes, count: sample.count })
    }
}

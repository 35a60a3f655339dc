//! The name under which an answer is reported when a simple bound has settled it. It makes no offers.

use ferz_model::{Message, Problem, message};

use super::{Solver, Work};

pub(super) struct Bounds;

impl Solver for Bounds {
    fn scope(&self) -> &'static str {
        "answers where a placement meets a simple bound"
    }

    fn excuse(&self, work: Work, _: &Problem) -> Message {
        match work {
            Work::Count => message!("bounds-settle-no-count"),
            Work::Find => message!("bounds-rule-nothing-out"),
            Work::Optimum => message!("engine-closes-no-gap"),
            Work::List => work.usual_excuse(),
        }
    }
}

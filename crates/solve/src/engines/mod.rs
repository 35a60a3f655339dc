//! The engines. None calls another: the planner chooses among them.

pub(crate) mod backtrack;
mod declined;
pub(crate) mod local;
pub(crate) mod lp;
pub(crate) mod queens;
pub(crate) mod rooks;
pub(crate) mod sat;
pub(crate) mod sweep;
pub(crate) mod tree;

pub(crate) use declined::{Declined, Offer, Work};

ferz_model::words! {
    /// A method of solving.
    #[non_exhaustive]
    Engine, "engine" {
        /// The N-Queens kernel: colour split and bitmap join.
        Queens = "queens",
        /// A row-by-row bitmask search.
        Rows = "rows",
        /// A frontier sweep.
        Sweep = "sweep",
        /// Rook polynomials.
        Rooks = "rooks",
        /// A maximum matching.
        Matching = "matching",
        /// A bitset search with bounds.
        Search = "search",
        /// Branch and bound with a linear program at every node.
        Lp = "lp",
        /// Backtracking with propagation.
        Backtrack = "backtrack",
        /// The CaDiCaL SAT solver.
        Sat = "sat",
        /// Greedy placement and local search, which find placements but cannot rule them out.
        Local = "local",
        /// A bound that settles the question at once.
        Bounds = "bounds",
    }
}

impl Engine {
    /// The problems that it takes.
    pub fn scope(self) -> &'static str {
        match self {
            Self::Queens => "counts n queens on a flat n×n board without walls, up to n = 32",
            Self::Rows => "takes a set number of pieces that sweep rows, on boards up to 32×32",
            Self::Sweep => "counts and optimises where few squares link one part of the board to the next",
            Self::Rooks => "counts independent rooks or bishops",
            Self::Matching => {
                "finds and counts the maxima where the squares pair off, and the maxima of rooks and bishops"
            }
            Self::Search => "takes boards of up to 16,384 squares",
            Self::Lp => "finds and counts the minima of the dominating rules, on boards of up to 1,024 squares",
            Self::Backtrack => "takes any problem, slowly",
            Self::Sat => "finds one placement, or an optimum",
            Self::Local => "finds a placement where there is room to spare",
            Self::Bounds => "answers where a placement meets a simple bound",
        }
    }
}

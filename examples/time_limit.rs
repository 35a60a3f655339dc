//! Gives a hard question two seconds, and prints what is known by then.

use std::time::Duration;

use ferz::{Control, Goal, Outcome, Question};

fn main() -> Result<(), ferz::Error> {
    let control = Control::new().time_limit(Duration::from_secs(2));
    match Question::new("queens", "20").best(Goal::Min, &control)? {
        Outcome::Optimal(optimum) => println!("{} queens are the fewest:\n{}", optimum.answer(), optimum.placement()),
        Outcome::BestSoFar { placement, bound, .. } => {
            println!("At least {} queens are needed, and these {} will do:", bound.pieces, placement.len());
            println!("{placement}");
        }
        Outcome::Impossible { .. } => println!("No queens dominate this board."),
        Outcome::Unknown { stopped, .. } => println!("No placement was found before {stopped}."),
    }
    Ok(())
}

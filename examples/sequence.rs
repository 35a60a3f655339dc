//! Counts the ways to place n queens on an n×n board, for a range that is read once.

use ferz::{Aim, Control, Question};

fn main() -> Result<(), ferz::Error> {
    let control = Control::new();
    let reading = Question::new("queens", "1..12").read(Aim::Count)?;
    for note in reading.notes() {
        eprintln!("note: {note}");
    }
    for problem in reading.problems() {
        let count = problem.count(&control)?;
        println!("{:>2} {:>6} ({})", problem.rows(), count.total, count.engine);
    }
    Ok(())
}

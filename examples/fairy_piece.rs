//! Builds a piece and a board in code, and finds the most of that piece that stand in peace.

use ferz::{Board, Control, Language, Piece, Question};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gnu = Piece::knight() + Piece::leaper(1, 3)?;
    let mut board = Board::new(6, 6)?;
    for corner in ["a1", "a6", "f1", "f6"] {
        board = board.wall(corner.parse()?)?;
    }

    let control = Control::new();
    let most = Question::of(gnu, board).max(&control)?.expect("an empty board obeys the rule");
    let squares: Vec<String> = most.placement().pieces().map(|(square, _)| square.to_string()).collect();
    println!("{} pieces: {}\n", most.answer(), squares.join(" "));
    println!("{}", most.reason(Language::English));

    const REFUTATION_BYTES: u64 = 1 << 20;
    println!("{}", ferz::verify(&most.certificate(REFUTATION_BYTES, &control)?)?.statement);
    Ok(())
}

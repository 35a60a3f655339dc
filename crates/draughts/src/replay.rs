//! Plays an answer's move on the board, by the rules as they are written. It shares no code with the solvers.

use ferz_model::Square;

use crate::{Capture, Position, Rules, Side};

/// The pieces that the move captures, in order; or why it is illegal or leaves an enemy piece standing.
pub fn replay(position: &Position, capture: &Capture) -> Result<Vec<Square>, String> {
    let (mut pieces, mut captured) = (position.pieces.clone(), Vec::new());
    let name = |square: Square| square.name(position.rows);
    for &square in &capture.removed {
        pieces.remove(&square).ok_or_else(|| format!("there is nothing to remove on {}", name(square)))?;
    }
    if let Some(start) = capture.path.first() {
        let mover = pieces
            .remove(start)
            .filter(|man| man.side == position.side && capture.path.len() > 1)
            .ok_or("the move has no mover or no jump")?;
        let mut is_king = mover.is_king;
        for jump in capture.path.windows(2) {
            let (from, to) = (jump[0], jump[1]);
            let (down, right) = (to.row as i32 - from.row as i32, to.column as i32 - from.column as i32);
            let between = (1..down.abs()).map(|i| {
                Square::new(
                    (from.row as i32 + i * down.signum()) as u32,
                    (from.column as i32 + i * right.signum()) as u32,
                )
            });
            let in_the_way: Vec<Square> = between.filter(|square| pieces.contains_key(square)).collect();
            let is_forward = (down < 0) == (position.side == Side::White);
            let is_legal = to.row < position.rows
                && to.column < position.columns
                && !pieces.contains_key(&to)
                && down.abs() == right.abs()
                && (down.abs() == 2 || is_king && position.rules != Rules::English)
                && (is_forward || is_king || position.rules != Rules::English);
            match in_the_way[..] {
                [victim] if is_legal && pieces[&victim].side != position.side && !captured.contains(&victim) => {
                    captured.push(victim)
                }
                _ => return Err(format!("the jump from {} to {} is illegal", name(from), name(to))),
            }
            if position.rules == Rules::Timus {
                pieces.remove(&in_the_way[0]);
            }
            is_king |= position.rules == Rules::Russian
                && to.row == if position.side == Side::White { 0 } else { position.rows - 1 };
        }
    }
    match pieces.iter().find(|(square, man)| man.side != position.side && !captured.contains(square)) {
        Some((&square, _)) => Err(format!("the piece on {} survives", name(square))),
        None => Ok(captured),
    }
}

//! Plays an answer's move on the board, by the rules as they are written. It shares no code with the solvers.

use std::collections::BTreeMap;

use ferz_model::Square;

use crate::{Capture, Man, Position, Rules, Side};

/// The pieces that the move captures, in order; or why it is illegal or leaves an enemy piece standing.
pub fn replay(position: &Position, capture: &Capture) -> Result<Vec<Square>, String> {
    let mut pieces = position.pieces.clone();
    let mut captured = Vec::new();
    let name = |square: Square| square.name(position.rows);
    for &square in &capture.removed {
        pieces.remove(&square).ok_or_else(|| format!("there is nothing to remove on {}", name(square)))?;
    }
    if let Some(start) = capture.path.first() {
        let mut mover = match pieces.remove(start) {
            Some(man) if man.side == position.side && capture.path.len() > 1 => man,
            _ => return Err("the move has no mover or no jump".into()),
        };
        let last_row = if position.side == Side::White { 0 } else { position.rows - 1 };
        for jump in capture.path.windows(2) {
            let (from, to) = (jump[0], jump[1]);
            match victim(position, &pieces, mover, from, to) {
                Some(victim) if !captured.contains(&victim) => {
                    captured.push(victim);
                    if position.rules == Rules::Timus {
                        pieces.remove(&victim);
                    }
                }
                _ => return Err(format!("the jump from {} to {} is illegal", name(from), name(to))),
            }
            if position.rules == Rules::Russian && to.row == last_row {
                mover.is_king = true;
            }
        }
    }
    match pieces.iter().find(|(square, man)| man.side != position.side && !captured.contains(square)) {
        Some((&square, _)) => Err(format!("the piece on {} survives", name(square))),
        None => Ok(captured),
    }
}

/// The one enemy piece that a jump passes over, if the mover may make it among these pieces.
fn victim(position: &Position, pieces: &BTreeMap<Square, Man>, mover: Man, from: Square, to: Square) -> Option<Square> {
    let down = to.row as i32 - from.row as i32;
    let right = to.column as i32 - from.column as i32;
    let is_english = position.rules == Rules::English;
    let is_forward = (down < 0) == (mover.side == Side::White);

    let can_land = to.row < position.rows && to.column < position.columns && !pieces.contains_key(&to);
    let is_diagonal = down.abs() == right.abs();
    let is_in_range = down.abs() == 2 || mover.is_king && !is_english;
    let may_go_that_way = is_forward || mover.is_king || !is_english;
    if !(can_land && is_diagonal && is_in_range && may_go_that_way) {
        return None;
    }
    let along = |start: u32, change: i32, steps: i32| (start as i32 + steps * change.signum()) as u32;
    let between =
        (1..down.abs()).map(|steps| Square::new(along(from.row, down, steps), along(from.column, right, steps)));
    let in_the_way: Vec<Square> = between.filter(|square| pieces.contains_key(square)).collect();
    match in_the_way[..] {
        [victim] if pieces[&victim].side != mover.side => Some(victim),
        _ => None,
    }
}

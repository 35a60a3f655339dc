//! Checks an LRAT proof whose steps all follow by unit propagation.

use crate::formula::Formula;
use crate::rejection::{Rejection, Watch};

/// A step's number, its clause and its hints.
fn parse(line: &str) -> Option<(usize, Vec<i32>, Vec<i32>)> {
    let numbers: Vec<i32> = line.split_ascii_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (&number, rest) = numbers.split_first()?;
    match rest.split(|&number| number == 0).collect::<Vec<_>>()[..] {
        [clause, hints, []] => Some((usize::try_from(number).ok()?, clause.to_vec(), hints.to_vec())),
        _ => None,
    }
}

/// `Ok` only if the steps derive the empty clause.
pub(crate) fn check<E: From<Rejection>>(formula: Formula, lines: &[String], watch: Watch<E>) -> Result<(), E> {
    let Formula { variables, mut clauses, .. } = formula;
    let slot = |literal: i32| 2 * literal.unsigned_abs() as usize + usize::from(literal < 0);
    // A literal is false in the step whose number is stored for it.
    let mut false_in = vec![0; 2 * variables + 2];
    for (line, position) in lines.iter().zip(1..) {
        watch()?;
        let fault = |what: &str| E::from(Rejection::Unsound(format!("step {position} of the refutation {what}")));
        let (number, clause, hints) = parse(line).ok_or_else(|| fault("is not a line of LRAT"))?;
        if number != clauses.len() + 1 || clause.iter().any(|literal| literal.unsigned_abs() as usize > variables) {
            return Err(fault("does not fit this problem's formula"));
        }
        for &literal in &clause {
            false_in[slot(literal)] = number;
        }
        let mut is_refuted = false;
        for hint in hints {
            let hinted = usize::try_from(hint)
                .ok()
                .and_then(|hint| clauses.get(hint - 1))
                .ok_or_else(|| fault("cites a clause that does not exist"))?;
            let mut undecided = hinted.iter().copied().filter(|&literal| false_in[slot(literal)] != number);
            match undecided.next() {
                None => is_refuted = true,
                Some(unit) if undecided.all(|other| other == unit) => false_in[slot(-unit)] = number,
                Some(_) => return Err(fault("cites a clause that forces nothing")),
            }
            if is_refuted {
                break;
            }
        }
        if !is_refuted {
            return Err(fault("does not follow from the clauses that it cites"));
        } else if clause.is_empty() {
            return Ok(());
        }
        clauses.push(clause);
    }
    Err(Rejection::Unsound("the refutation ends before it reaches a contradiction".into()).into())
}

/// The same proof without its hints.
pub(crate) fn to_drat(lines: &[String]) -> String {
    let clauses = lines.iter().filter_map(|line| parse(line)).map(|step| step.1);
    clauses.map(|clause| clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0\n").collect()
}

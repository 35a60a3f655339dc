//! Looks for a narrower order to sweep in, by simulated annealing.
//!
//! A net is a group, or a vertex with its neighbours. The states at a point of the sweep grow exponentially with the
//! nets that have members on both sides of it. Long leaps and joined edges often allow far fewer than reading order.

use fastrand::Rng;

use super::GivesUp;
use crate::engines::Outlook;
use crate::graph::{Graph, Lists};
use crate::{Error, Run};

/// A larger graph does not settle in the time allowed.
const MAX_VERTICES: usize = 1024;
/// Less than this is not worth saving.
const LEAST_SECONDS: f64 = 0.1;
/// Each net that is cut multiplies the states by about 2 to this power. Fitted to knights and zebras.
const BITS_PER_NET: f64 = 0.35;
const SECONDS_A_STATE: f64 = 4e-8;
const SECONDS_A_MOVE: f64 = 2e-7;
/// A round of annealing takes at most this share of the time that it hopes to save, and at most so many seconds.
const EFFORT: f64 = 0.05;
const LONGEST_ROUND: f64 = 8.0;
/// The measure is rough, so a new order must look this much better.
const MARGIN: f64 = 4.0;
/// The first round's moves, and how many times more each later round makes.
const FIRST_MOVES_A_VERTEX: usize = 500;
const ROUND_GROWTH: usize = 3;
/// If this many rounds find nothing, longer ones are not tried.
const FRUITLESS_ROUNDS: usize = 2;
const TEMPERATURES: usize = 100;
/// At first a move is readily taken if it adds this many times the states of an average step.
const FIRST_TEMPERATURE: f64 = 10.0;
/// Keeps a sum of states within an `f64`.
const MAX_STATE_BITS: f64 = 900.0;

struct Nets {
    members: Lists<u32>,
    of_vertex: Lists<u32>,
    /// The likely number of states, by the number of nets that are cut.
    states: Vec<f64>,
}

#[derive(Clone)]
struct Layout {
    order: Vec<usize>,
    position: Vec<usize>,
    /// The nets that are cut after so many vertices.
    cuts: Vec<i32>,
}

/// A better order than `start`, if one turns up in a small share of the time that is at stake. If the run has a
/// seed, an order of that seed's own, better or not.
pub(super) fn improve(
    graph: &Graph,
    start: &[usize],
    most_seconds: f64,
    gives_up: GivesUp,
    run: &Run,
) -> Result<Option<Vec<usize>>, Error> {
    let seed = run.sweep_seed;
    let is_worthwhile = graph.len() <= MAX_VERTICES && most_seconds >= LEAST_SECONDS;
    if graph.len() < 2 || seed.is_none() && !is_worthwhile {
        return Ok(None);
    }
    let nets = Nets::of(graph);
    let start = Layout::new(&nets, start.to_vec());
    let mut random = Rng::with_seed(seed.unwrap_or(0));
    let mut moves = FIRST_MOVES_A_VERTEX * graph.len().min(MAX_VERTICES);
    let mut best = None;
    if seed.is_some() {
        best = Some(start.clone().annealed(&nets, moves, &mut random, run));
    }
    for round in 0.. {
        let to_beat = best.as_ref().map_or(start.seconds(&nets) / MARGIN, |best| best.seconds(&nets));
        let budget = LONGEST_ROUND.min(EFFORT * best.as_ref().unwrap_or(&start).seconds(&nets).min(most_seconds));
        let seconds = moves as f64 * SECONDS_A_MOVE;
        run.check()?;
        if seconds > budget
            || round == FRUITLESS_ROUNDS && best.is_none()
            || gives_up(Outlook { committed: seconds, likely: seconds / EFFORT })?
        {
            break;
        }
        let layout = start.clone().annealed(&nets, moves, &mut random, run);
        if layout.seconds(&nets) < to_beat {
            best = Some(layout);
        }
        moves *= ROUND_GROWTH;
    }
    Ok(best.map(|layout| layout.order))
}

impl Nets {
    fn of(graph: &Graph) -> Self {
        let stars = (0..graph.len()).map(|vertex| graph.neighbours(vertex).chain([vertex]).collect::<Vec<_>>());
        let groups = graph.groups.iter().filter(|group| !group.is_redundant).map(|group| group.vertices().collect());
        let nets = stars.chain(groups).filter(|net| net.len() > 1);
        let members: Lists<u32> = nets.map(|net| net.into_iter().map(|vertex| vertex as u32)).collect();
        let pairs =
            (0..members.len()).flat_map(|net| members[net].iter().map(move |&vertex| (vertex as usize, net as u32)));
        let of_vertex = Lists::gather(graph.len(), pairs);
        let states = (0..=members.len()).map(|cut| (BITS_PER_NET * cut as f64).min(MAX_STATE_BITS).exp2()).collect();
        Self { members, of_vertex, states }
    }
}

/// The least and the greatest of some positions.
fn span(positions: impl Iterator<Item = usize>) -> (usize, usize) {
    positions.fold((usize::MAX, 0), |(first, last), position| (first.min(position), last.max(position)))
}

impl Layout {
    fn new(nets: &Nets, order: Vec<usize>) -> Self {
        let mut position = vec![0; order.len()];
        for (place, &vertex) in order.iter().enumerate() {
            position[vertex] = place;
        }
        let mut cuts = vec![0; order.len() + 1];
        for members in nets.members.iter() {
            let (first, last) = span(members.iter().map(|&vertex| position[vertex as usize]));
            for cut in &mut cuts[first + 1..=last] {
                *cut += 1;
            }
        }
        Self { order, position, cuts }
    }

    fn seconds(&self, nets: &Nets) -> f64 {
        SECONDS_A_STATE * states(nets, &self.cuts)
    }

    fn annealed(mut self, nets: &Nets, moves: usize, random: &mut Rng, run: &Run) -> Self {
        let len = self.order.len();
        let mut cuts = Vec::new();
        for stage in (0..TEMPERATURES).rev() {
            if run.check().is_err() {
                break;
            }
            let temperature = FIRST_TEMPERATURE / len as f64 * (stage as f64 / TEMPERATURES as f64).powi(2);
            let mut total = states(nets, &self.cuts);
            for _ in 0..moves / TEMPERATURES {
                let from = random.usize(..len);
                // A move reaches up to a half, a quarter or an eighth of the way along the order.
                let reach = 1 + (len.min(MAX_VERTICES) >> random.u32(1..4));
                let to = random.usize(from.saturating_sub(reach)..len.min(from + reach + 1));
                self.cuts_after_move(nets, from, to, &mut cuts);
                let change = states(nets, &cuts) - states(nets, &self.cuts[from.min(to) + 1..=from.max(to)]);
                if change <= -total * temperature * random.f64().ln() {
                    self.make_move(from, to, &cuts);
                    total += change;
                }
            }
        }
        self
    }

    /// The cuts between two places, were the vertex at `from` taken out and put in at `to`.
    fn cuts_after_move(&self, nets: &Nets, from: usize, to: usize, cuts: &mut Vec<i32>) {
        // Each new cut is the old one beside it, with the vertex on its other side.
        let (beside, sign) = if from < to { (from + 2..to + 2, 1) } else { (to..from, -1) };
        cuts.clear();
        cuts.extend(&self.cuts[beside.clone()]);
        let vertex = self.order[from];
        for &net in &nets.of_vertex[vertex] {
            let others = nets.members[net as usize].iter().filter(|&&other| other as usize != vertex);
            let (first, last) = span(others.map(|&other| self.position[other as usize]));
            for (cut, before) in cuts.iter_mut().zip(beside.start as i32..) {
                *cut += sign * (i32::from((first as i32) < before) - i32::from(last as i32 >= before));
            }
        }
    }

    fn make_move(&mut self, from: usize, to: usize, cuts: &[i32]) {
        let (low, high) = (from.min(to), from.max(to));
        if from < to {
            self.order[low..=high].rotate_left(1)
        } else {
            self.order[low..=high].rotate_right(1)
        }
        for place in low..=high {
            self.position[self.order[place]] = place;
        }
        self.cuts[low + 1..=high].copy_from_slice(cuts);
    }
}

fn states(nets: &Nets, cuts: &[i32]) -> f64 {
    cuts.iter().map(|&cut| nets.states[cut as usize]).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn annealing_narrows_a_shuffled_path_and_keeps_its_cuts_true() {
        const LEN: u32 = 30;
        let conflicts = (0..LEN).map(|vertex| (0..LEN).filter(move |other| other.abs_diff(vertex) == 1)).collect();
        let nets = Nets::of(&Graph { pieces: (0..LEN).map(|_| []).collect(), conflicts, ..Graph::default() });
        let mut random = Rng::with_seed(1);
        let mut order: Vec<usize> = (0..LEN as usize).collect();
        random.shuffle(&mut order);
        let start = Layout::new(&nets, order);
        let end = start.clone().annealed(&nets, 50_000, &mut random, &Run::new(Default::default()).unwrap());
        assert_eq!(end.cuts, Layout::new(&nets, end.order.clone()).cuts);
        assert!(start.cuts.iter().max() > Some(&15) && end.cuts.iter().max() <= Some(&6), "{:?}", end.cuts);
    }
}

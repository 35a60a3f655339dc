//! Which tables a chain computes, and when.

use super::shape::Shape;
use crate::split::Split;
use crate::split::family::Family;

/// What is to be done for one member of a chain.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// False if the moment bound shows that it has no solution.
    pub counts: bool,
    /// Its light shape, unless that is the last member's.
    pub new_light: Option<Shape>,
    /// Whether its heavy shape differs from the last member's.
    pub is_first_heavy: bool,
    /// Its heavy shape, unless that is the next member's too.
    pub last_heavy: Option<Shape>,
}

/// A chain as work to do.
pub(super) struct Course {
    pub weight: u32,
    pub steps: Vec<Step>,
}

impl Course {
    pub fn new(chain: &Family, split: &Split) -> Self {
        let heavy_colour = split.symmetry.heavy_colour(chain.head[1], 1);
        let mut steps = vec![Step::default(); chain.members.len()];
        let mut previous: Option<(usize, [Shape; 2])> = None;
        for (number, &rows) in chain.members.iter().enumerate().filter(|(_, rows)| split.rows_can_hold(**rows)) {
            let shapes = Shape::of(rows, number, &split.symmetry);
            let (light, heavy) = (shapes[1 - heavy_colour], shapes[heavy_colour]);
            steps[number] =
                Step { counts: true, new_light: Some(light), is_first_heavy: true, last_heavy: Some(heavy) };
            if let Some((earlier, [earlier_light, earlier_heavy])) = previous {
                if light == earlier_light {
                    steps[number].new_light = None;
                }
                if heavy == earlier_heavy {
                    steps[number].is_first_heavy = false;
                    steps[earlier].last_heavy = None;
                }
            }
            previous = Some((number, [light, heavy]));
        }
        Self { weight: chain.weight, steps }
    }

    /// The work of one of its light tables and one of its heavy ones, to be timed. Their product means nothing.
    pub fn sample(&self, choice: usize) -> Self {
        let pick = |shape: fn(&Step) -> Option<Shape>| {
            self.steps.iter().filter_map(shape).cycle().nth(choice % self.steps.len())
        };
        let new_light = pick(|step| step.new_light);
        let last_heavy = pick(|step| step.last_heavy);
        Self { weight: 0, steps: vec![Step { counts: true, new_light, is_first_heavy: true, last_heavy }] }
    }
}

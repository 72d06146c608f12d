//! Shares a wing, if there are more threads than wings. Its stages are split into legs, and each leg keeps a round behind
//! the one before, so that in one round no two legs touch the same band.
//!
//! A round moves on by just one band. Longer rounds mean fewer waits, but then the bands under way outgrow the caches.

use super::{Course, Run};
use crate::crew::Crew;
use std::ops::Range;

/// More would share a round out more evenly, but each puts one more band under way.
const LEGS_PER_THREAD: usize = 3;
/// With fewer bands in the two wings, most legs would have nothing to do.
const FEWEST_BANDS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Relay {
    stages: usize,
    legs: usize,
}

enum Job<'a> {
    Trays,
    Leg(usize, Run<'a>),
}

impl Relay {
    pub fn new(crew: &Crew, bands: usize, stages: usize) -> Option<Self> {
        let threads = crew.threads().div_ceil(2);
        let legs = (LEGS_PER_THREAD * threads).min(stages);
        (threads > 1 && bands >= FEWEST_BANDS).then_some(Self { stages, legs })
    }

    pub fn bands_under_way(self) -> usize {
        self.stages + self.legs + 1
    }

    fn stages_of(self, leg: usize) -> Range<usize> {
        leg * self.stages / self.legs..(leg + 1) * self.stages / self.legs
    }

    /// Does the work of a [round](Course::round) for each of a wing's bands.
    pub fn run(self, course: &Course, wing: &Range<usize>, rows: &mut Run) {
        for front in wing.start..=wing.end + self.legs {
            let mut rest = rows.part(course.bands.rows(wing.clone()));
            // From the last leg, whose rows come first. Each takes all up to the band after its foremost.
            let legs = (0..self.legs).rev().map(|leg| {
                let end = (front + 1).saturating_sub(leg + self.stages_of(leg).start);
                Job::Leg(leg, rest.take_before(course.bands.rows(0..end.clamp(wing.start, wing.end)).end))
            });
            course.world.crew.run(legs.chain([Job::Trays]), |job| match job {
                Job::Trays => course.change_trays(wing, front, self.bands_under_way()),
                Job::Leg(leg, mut rows) => {
                    if let Some(front) = super::behind(wing, front, leg + 1) {
                        course.advance(wing, front, self.stages_of(leg), &mut rows);
                    }
                }
            });
        }
    }
}

//! Shares a wave among threads. Its stages are split into legs, and each leg keeps a round behind the one before, so
//! that in one round no two legs touch the same band.

use super::{Course, Rows, Run};
use crate::contact::Contact;
use crate::crew::Crew;
use std::ops::Range;

/// The bands that each leg moves on by in a round. More would mean fewer waits, but more bands under way.
const STRIDE: usize = 4;
/// With fewer bands, most legs would have nothing to do.
const FEWEST_BANDS: usize = 4 * STRIDE;

#[derive(Clone, Copy)]
pub(super) struct Relay {
    stages: usize,
    legs: usize,
}

enum Job<'a, 'b> {
    /// Unloads the bands that have finished, and loads those that are about to start.
    Contacts(&'a mut [Contact]),
    Leg(usize, Run<'b>),
}

impl Relay {
    pub fn new(crew: &Crew, bands: usize, stages: usize) -> Option<Self> {
        let legs = (2 * crew.threads()).min(stages);
        (crew.threads() > 1 && bands >= FEWEST_BANDS).then_some(Self { stages, legs })
    }

    pub fn bands_under_way(self) -> usize {
        self.stages + STRIDE * (self.legs + 1)
    }

    fn stages_of(self, leg: usize) -> Range<usize> {
        // Filling rows takes about as long as three passes more.
        let start = |leg: usize| (leg * (self.stages + 3) / self.legs).saturating_sub(3).max(leg);
        start(leg)..start(leg + 1)
    }

    pub fn run(self, course: &Course, rows: &mut Rows, contacts: &mut [Contact]) {
        let (bands, under_way) = (course.bands, self.bands_under_way());
        for first in (0..bands.len() + under_way).step_by(STRIDE) {
            let mut rest = rows.move_on_to(bands.rows(first.saturating_sub(under_way)..first + 1));
            // From the last leg, whose rows come first. Each takes all up to the band after its foremost.
            let legs = (0..self.legs).rev().map(|leg| {
                let end = (first + 1).saturating_sub(STRIDE * leg + self.stages_of(leg).start);
                Job::Leg(leg, rest.take_before(bands.rows(0..end).end))
            });
            course.world.crew.run(legs.chain([Job::Contacts(&mut *contacts)]), |job| match job {
                Job::Contacts(contacts) => (first..first + STRIDE).for_each(|front| {
                    course.unload(front.wrapping_sub(under_way), contacts);
                    course.load(front, contacts);
                }),
                Job::Leg(leg, mut rows) => {
                    let fronts =
                        (first..first + STRIDE).filter_map(|front| front.checked_sub(STRIDE * (leg + 1)));
                    fronts.for_each(|front| course.advance(front, self.stages_of(leg), &mut rows));
                }
            });
        }
    }
}

//! Shares a wave among threads. Its stages are split into legs, and each leg keeps a round behind the one before, so
//! that in one round no two legs touch the same band.
//!
//! A round moves on by just one band. Longer rounds mean fewer waits, but then the bands under way outgrow the caches.

use super::{Course, Rows, Run};
use crate::contact::Contact;
use crate::crew::Crew;
use std::ops::Range;

/// More would share a round out more evenly, but each puts one more band under way.
const LEGS_PER_THREAD: usize = 3;
/// With fewer bands, most legs would have nothing to do.
const FEWEST_BANDS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Relay {
    stages: usize,
    legs: usize,
}

enum Job<'a, 'b> {
    /// Unloads the band that has finished, and loads the one that is about to start.
    Contacts(&'a mut [Contact]),
    Leg(usize, Run<'b>),
}

impl Relay {
    pub fn new(crew: &Crew, bands: usize, stages: usize) -> Option<Self> {
        let legs = (LEGS_PER_THREAD * crew.threads()).min(stages);
        (crew.threads() > 1 && bands >= FEWEST_BANDS).then_some(Self { stages, legs })
    }

    pub fn bands_under_way(self) -> usize {
        self.stages + self.legs + 1
    }

    fn stages_of(self, leg: usize) -> Range<usize> {
        leg * self.stages / self.legs..(leg + 1) * self.stages / self.legs
    }

    pub fn run(self, course: &Course, rows: &mut Rows, contacts: &mut [Contact]) {
        let (bands, under_way) = (course.bands, self.bands_under_way());
        for front in 0..bands.len() + under_way {
            let mut rest = rows.move_on_to(bands.rows(front.saturating_sub(under_way)..front + 1));
            // From the last leg, whose rows come first. Each takes all up to the band after its foremost.
            let legs = (0..self.legs).rev().map(|leg| {
                let end = (front + 1).saturating_sub(leg + self.stages_of(leg).start);
                Job::Leg(leg, rest.take_before(bands.rows(0..end).end))
            });
            course.world.crew.run(legs.chain([Job::Contacts(&mut *contacts)]), |job| match job {
                Job::Contacts(contacts) => {
                    course.unload(front.wrapping_sub(under_way), contacts);
                    course.load(front, contacts);
                }
                Job::Leg(leg, mut rows) => {
                    course.advance(front.wrapping_sub(leg + 1), self.stages_of(leg), &mut rows);
                }
            });
        }
    }
}

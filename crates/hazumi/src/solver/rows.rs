//! The solver's own compact copy of the bodies that carry loads. Row 0 stands for all that is fixed.

use super::Row;
use super::lanes::{Lanes, load};
use super::sheet::{Sheet, Sheets};
use crate::body::{Bodies, Flags};
use crate::crew::Crew;
use fearless_simd::{Simd, dispatch};

/// The body of row 0, and of the row that makes their number even.
const NOBODY: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Rows {
    /// Velocity and spin.
    pub velocity: Vec<Row>,
    /// How far it has moved and turned in this step.
    pub shift: Vec<Row>,
    /// The change in velocity over the last substep, from all but joints. Applying it again is the warm start, at
    /// the cost of one addition for each body rather than a pass over the contacts.
    kick: Vec<Row>,
    /// The velocity before the pass in hand.
    mark: Vec<Row>,
    /// Inverse mass, inverse inertia and radius.
    pub(super) traits: Vec<Row>,
    pub(super) bodies: Vec<u32>,
    /// For each body slot, its row or 0.
    pub(super) row_of: Vec<u32>,
}

/// A run of rows, from the row `start`.
pub(super) struct Run<'a> {
    pub start: usize,
    pub velocity: &'a mut [Row],
    pub shift: &'a mut [Row],
    pub kick: &'a mut [Row],
    pub mark: &'a mut [Row],
    pub traits: &'a mut [Row],
}

/// What is done to every row between the passes over the constraints.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Starts a substep: takes the last corrections into the kick, and applies half of it.
    Open,
    /// Moves the bodies for this long, and applies the other half of the kick.
    Advance(f32),
    /// Takes the springs' corrections into the kick. Each was half of a change.
    Absorb,
}

impl Rows {
    /// Drops all but the first `kept` rows.
    pub(super) fn truncate(&mut self, kept: usize, slots: usize) {
        self.row_of.resize(self.row_of.len().max(slots), 0);
        self.bodies.resize(self.bodies.len().max(1), NOBODY);
        self.bodies.drain(kept..).for_each(|body| self.row_of[body as usize] = 0);
    }

    /// A body's row, which is made if need be.
    #[inline]
    pub fn row(&mut self, bodies: &Bodies, body: u32) -> u32 {
        if bodies.state(body).is(Flags::AWAKE) { self.awake_row(body) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn awake_row(&mut self, body: u32) -> u32 {
        let row = &mut self.row_of[body as usize];
        let known = *row;
        if known != 0 {
            return known;
        }
        let fresh = self.bodies.len() as u32;
        *row = fresh;
        self.bodies.push(body);
        fresh
    }

    /// Gives every row its velocity, traits and first kick.
    pub(super) fn fill(&mut self, crew: &Crew, of_body: impl Fn(u32) -> [Row; 3] + Sync) {
        let (count, mut bodies) = (self.bodies.len(), std::mem::take(&mut self.bodies));
        bodies.resize(count.next_multiple_of(2), NOBODY);
        for list in [&mut self.velocity, &mut self.shift, &mut self.kick, &mut self.mark, &mut self.traits] {
            list.resize(bodies.len(), [0.0; 4]);
        }
        self.share(crew, |run| {
            let count = run.velocity.len();
            let (traits_of, kicks) = (&mut run.traits[..count], &mut run.kick[..count]);
            for (index, &body) in bodies[run.start..][..count].iter().enumerate() {
                let [velocity, traits, kick] = if body == NOBODY { [[0.0; 4]; 3] } else { of_body(body) };
                (run.velocity[index], traits_of[index], kicks[index]) = (velocity, traits, kick);
            }
            run.mark.copy_from_slice(run.velocity);
            run.shift.fill([0.0; 4]);
        });
        self.bodies = bodies;
        self.bodies.truncate(count);
    }

    #[inline(always)]
    fn share(&mut self, crew: &Crew, work: impl Fn(Run) + Sync) {
        let Self { velocity, shift, kick, mark, traits, .. } = self;
        #[cfg(feature = "threads")]
        if let Some(size) = crew.part_size(velocity.len(), 4096).map(|size| size.next_multiple_of(2)) {
            let mut lists = [velocity, shift, kick, mark, traits].map(|list| list.chunks_mut(size));
            let runs = (0..).step_by(size).map_while(move |start| {
                let [velocity, shift, kick, mark, traits] = lists.each_mut().map(Iterator::next);
                Some(Run {
                    start,
                    velocity: velocity?,
                    shift: shift?,
                    kick: kick?,
                    mark: mark?,
                    traits: traits?,
                })
            });
            return crew.run(runs, work);
        }
        let _ = crew;
        work(Run { start: 0, velocity, shift, kick, mark, traits });
    }

    pub(super) fn sheets(&mut self) -> Sheets<'_> {
        let count = self.bodies.len();
        Sheets {
            velocity: Sheet::new(&mut self.velocity, count),
            shift: Sheet::new(&mut self.shift, count),
            kick: Sheet::new(&mut self.kick, count),
            traits: Sheet::new(&mut self.traits, count),
        }
    }

    pub(super) fn apply(&mut self, crew: &Crew, change: Move) {
        self.share(crew, |run| dispatch!(crew.simd.0, simd => run.apply(simd, change)));
    }

    /// Sets a row's velocity by means that keep their own warm start, so that the kick must not take it in.
    #[inline]
    pub fn set_velocity(&mut self, row: u32, velocity: Row) {
        (self.velocity[row as usize], self.mark[row as usize]) = (velocity, velocity);
    }
}

impl Run<'_> {
    /// Two rows at a time, so their number must be even.
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, change: Move) {
        let [velocity, shift, kick, mark] =
            [pairs(self.velocity), pairs(self.shift), pairs(self.kick), pairs(self.mark)];
        let rows = velocity.iter_mut().zip(mark).zip(kick);
        match change {
            Move::Open => {
                for ((velocity, mark), kick) in rows {
                    let total = load(simd, kick) + (load(simd, velocity) - load(simd, mark));
                    let kicked = *(load(simd, velocity) + total * 0.5);
                    (*velocity, *mark, *kick) = (kicked, kicked, *total);
                }
            }
            Move::Advance(substep) => {
                for (((velocity, mark), kick), shift) in rows.zip(shift) {
                    let (moving, old_kick) = (load(simd, velocity), load(simd, kick));
                    *shift = *(load(simd, shift) + moving * substep);
                    *kick = *(old_kick + (moving - load(simd, mark)));
                    let kicked = *(moving + old_kick * 0.5);
                    (*velocity, *mark) = (kicked, kicked);
                }
            }
            Move::Absorb => {
                for ((velocity, mark), kick) in rows {
                    *kick = *(load(simd, kick) + (load(simd, velocity) - load(simd, mark)) * 2.0);
                    *mark = *velocity;
                }
            }
        }
    }
}

#[inline(always)]
fn pairs(rows: &mut [Row]) -> &mut [Lanes] {
    rows.as_flattened_mut().as_chunks_mut().0
}

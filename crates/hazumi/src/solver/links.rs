//! Fills the solver with springs and joints. A net's springs keep their lanes from step to step.

use super::lanes::LANES;
use super::palette::{Palette, Pass};
use super::softness::Softness;
use super::spring::SpringBatch;
use super::{Rows, Solver};
use crate::body::{Flags, Link};
use crate::crew::Crew;
use crate::math::Both;
use crate::spring::Treatment;
use crate::{Vec2, World, cache};

#[derive(Debug, Default)]
pub(super) struct Weave {
    /// The springs between awake dynamic bodies, which last until the roster or the links change.
    inner: Palette<SpringBatch>,
    /// How many rows they keep, row 0 included; none, if they have yet to be woven.
    kept_rows: usize,
    /// Those rows' centres. Each is read by several springs, and this list is a sixteenth as large as their states.
    centres: Vec<Vec2>,
    /// The awake bodies that have other springs, or joints.
    fringe: Vec<u32>,
    /// The other springs.
    outer: Palette<SpringBatch>,
}

impl Weave {
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty() && self.outer.is_empty()
    }

    /// Whether any awake body has a spring or joint.
    pub fn has_links(&self) -> bool {
        !(self.inner.is_empty() && self.fringe.is_empty())
    }

    pub fn run(&mut self, crew: &Crew, rows: &mut Rows, pass: Pass) {
        let rows = rows.sheets();
        self.inner.run(crew, &rows, pass, &Softness::default(), true);
        self.outer.run(crew, &rows, pass, &Softness::default(), false);
    }
}

impl World {
    /// Drops the last step's rows, and seats the inner springs anew if they have changed.
    pub(super) fn weave_springs(&mut self, Solver { springs, rows, loads, .. }: &mut Solver) {
        springs.outer.clear();
        if std::mem::replace(&mut self.bodies.springs_woven, true) && springs.kept_rows > 0 {
            return rows.truncate(springs.kept_rows, self.bodies.states.len());
        }
        rows.truncate(1, self.bodies.states.len());
        // Nothing reads the marks on a fixed body, whose slot may now have a dynamic one.
        loads.clear();
        springs.inner.clear();
        springs.fringe.clear();
        for &body in
            self.bodies.awake.iter().filter(|_| self.springs.slots.len() + self.joints.slots.len() > 0)
        {
            let state = self.bodies.state(body);
            if !(state.is(Flags::DYNAMIC) && state.is(Flags::LINKED | Flags::TETHERED)) {
                continue;
            }
            if state.is(Flags::LINKED) {
                rows.awake_row(body);
            }
            for &link in &self.bodies.info(body).extras().links {
                if !self.is_inner(link) {
                    springs.fringe.extend((springs.fringe.last() != Some(&body)).then_some(body));
                } else if self.link_ends(link).0 == body {
                    self.seat_spring(&mut springs.inner, rows, link);
                }
            }
        }
        springs.kept_rows = rows.bodies.len();
    }

    fn is_batched(&self, link: Link) -> bool {
        matches!(link, Link::Spring(index) if matches!(self.springs.get(index).treatment, Treatment::Batched { .. }))
    }

    fn is_inner(&self, link: Link) -> bool {
        let (a, b) = self.link_ends(link);
        let moves = |body: u32| self.bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::AWAKE);
        self.is_batched(link) && moves(a) && b.body().is_some_and(moves)
    }

    fn seat_spring(&self, palette: &mut Palette<SpringBatch>, rows: &mut Rows, link: Link) {
        let Link::Spring(index) = link else { return };
        let spring = self.springs.get(index);
        let Treatment::Batched { stiffness, damping } = spring.treatment else { return };
        let bodies = [Some(spring.def.a.index()), spring.def.b.body()];
        let ends = bodies.both(|body| body.map_or(0, |body| rows.row(&self.bodies, body)));
        let [from, to] = if ends.contains(&0) {
            self.spring_points(&spring.def, 1.0)
        } else {
            ends.both(|row| self.bodies.state(rows.bodies[row as usize]).centre)
        };
        let offset = to - from;
        let dynamic =
            ends.both(|row| row != 0 && self.bodies.state(rows.bodies[row as usize]).is(Flags::DYNAMIC));
        let (batch, seat) = palette.seat(ends, dynamic, 0, &rows.bodies);
        let lane = seat.lane();
        (batch.offset[0][lane], batch.offset[1][lane]) = (offset.x as f32, offset.y as f32);
        (batch.length[lane], batch.stiffness[lane], batch.damping[lane]) =
            (spring.def.length as f32, stiffness, damping);
    }

    fn measure_inner_springs(&self, Weave { inner, kept_rows, centres, .. }: &mut Weave, rows: &Rows) {
        centres.resize(*kept_rows, Vec2::ZERO);
        for (centre, &body) in centres.iter_mut().zip(&rows.bodies).skip(1) {
            *centre = self.bodies.state(body).centre;
        }
        let (centres, is_large) = (centres.as_slice(), cache::is_outgrown(self.bodies.awake.len()));
        for batches in inner.colours() {
            self.crew.share(batches, 256, |batches| {
                for index in 0..batches.len() {
                    if is_large {
                        cache::fetch_lines(batches, index + cache::AHEAD, 2);
                    }
                    let batch = &mut batches[index];
                    for lane in 0..LANES {
                        let offset = centres[batch.ends.b[lane].row()] - centres[batch.ends.a[lane].row()];
                        (batch.offset[0][lane], batch.offset[1][lane]) = (offset.x as f32, offset.y as f32);
                    }
                }
            });
        }
    }

    /// Adds the springs and joints of awake bodies, but for springs whose closed form needs no solver.
    #[inline(never)]
    pub(super) fn load_links(&self, solver: &mut Solver, substep: f64) {
        let Solver { rows, springs, network, rides, .. } = solver;
        if !springs.inner.is_empty() {
            self.measure_inner_springs(springs, rows);
        }
        for ride in rides.iter() {
            self.contacts.current[ride.contact as usize].key.bodies.both(|body| rows.row(&self.bodies, body));
        }
        for &body in &springs.fringe {
            // A tethered body has a row only if something touches it.
            for &link in self.bodies.info(body).extras().links.iter().filter(|&&link| !self.is_inner(link)) {
                let first = self.link_ends(link).0;
                if rows.row_of[body as usize] == 0 {
                    break;
                } else if !self.is_batched(link) {
                    network.add_group(self, body, substep, usize::MAX);
                } else if first == body || !self.bodies.state(first).is(Flags::DYNAMIC) {
                    self.seat_spring(&mut springs.outer, rows, link);
                }
            }
        }
        rides.iter().for_each(|&ride| network.add_ride(self, ride));
        network.bind(&self.bodies, rows);
    }
}

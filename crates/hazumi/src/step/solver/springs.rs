//! Spring constraints. A net's springs keep their lanes from step to step.

use super::bodies::SolverBodies;
use super::graph::{ConstraintGraph, Pass};

use super::softness::Softness;
use super::spring::SpringBatch;
use crate::Vec2;
use crate::base::executor::Executor;
use crate::base::math::Both;
use crate::base::simd::LANES;
use crate::model::body::{Bodies, Flags, Link};

use crate::model::link::Links;

use crate::step::context::StepContext;

#[derive(Debug, Default)]
pub(super) struct SpringConstraints {
    /// The springs between awake dynamic bodies. They are coloured again only when the awake bodies or the links
    /// change.
    inner: ConstraintGraph<SpringBatch>,
    /// How many solver bodies they keep from step to step, row 0 included; 0 if `inner` must be built again.
    kept_rows: usize,
    /// Those rows' centres. Each is read by several springs, and this list is a sixteenth as large as their states.
    centres: Vec<Vec2>,
    /// The awake bodies that have other springs, or joints.
    fringe: Vec<u32>,
    /// The springs with an end that is not an awake dynamic body. They are coloured in every step.
    outer: ConstraintGraph<SpringBatch>,
}

impl SpringConstraints {
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty() && self.outer.is_empty()
    }

    pub fn invalidate(&mut self) {
        self.kept_rows = 0;
    }

    pub fn run(&mut self, executor: &Executor, rows: &mut SolverBodies, pass: Pass) {
        let rows = rows.refs();
        self.inner.run(executor, &rows, pass, &Softness::default(), true);
        self.outer.run(executor, &rows, pass, &Softness::default(), false);
    }

    /// Drops the last step's solver bodies, except those that `inner` keeps, and builds `inner` again if it is stale.
    pub(super) fn begin(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        refinement: u8,
        rows: &mut SolverBodies,
    ) {
        let (springs, links) = (self, cx.links);
        springs.outer.clear();
        if springs.kept_rows > 0 {
            return rows.truncate(springs.kept_rows, bodies.states.len());
        }
        rows.truncate(1, bodies.states.len());

        springs.inner.clear();
        springs.fringe.clear();
        for &body in bodies.awake.iter().filter(|_| links.springs.slots.len() + links.joints.slots.len() > 0)
        {
            let state = bodies.state(body);
            if !(state.is(Flags::DYNAMIC) && state.is(Flags::LINKED | Flags::TETHERED))
                || state.refinement != refinement
            {
                continue;
            }
            if state.is(Flags::LINKED) {
                rows.awake_row(body);
            }
            for &link in &bodies.info(body).extras().links {
                if !is_inner(links, bodies, link) {
                    springs.fringe.extend((springs.fringe.last() != Some(&body)).then_some(body));
                } else if links.ends(link).0 == body {
                    add_spring(cx, bodies, &mut springs.inner, rows, link, refinement);
                }
            }
        }
        springs.kept_rows = rows.bodies.len();
    }

    /// Builds `outer`, and lists in `jointed` the bodies with links that are solved as joints.
    pub fn prepare(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        rows: &mut SolverBodies,
        jointed: &mut Vec<u32>,
    ) {
        if !self.inner.is_empty() {
            self.measure(cx.executor, bodies, rows);
        }
        jointed.clear();
        for &body in &self.fringe {
            // A tethered body has a row only if something touches it.
            if rows.row_of[body as usize] == 0 {
                continue;
            }
            if cx.links.springs.slots.len() == 0 {
                jointed.push(body);
                continue;
            }
            for &link in &bodies.info(body).extras().links {
                if !cx.links.is_batched(link) {
                    jointed.extend((jointed.last() != Some(&body)).then_some(body));
                } else if !is_inner(cx.links, bodies, link) {
                    let first = cx.links.ends(link).0;
                    if first == body || !bodies.state(first).is(Flags::DYNAMIC) {
                        add_spring(cx, bodies, &mut self.outer, rows, link, bodies.state(body).refinement);
                    }
                }
            }
        }
    }

    fn measure(&mut self, executor: &Executor, bodies: &Bodies, rows: &SolverBodies) {
        let Self { inner, kept_rows, centres, .. } = self;
        centres.resize(*kept_rows, Vec2::ZERO);
        for (centre, &body) in centres.iter_mut().zip(&rows.bodies).skip(1) {
            *centre = bodies.state(body).centre;
        }
        let centres = centres.as_slice();
        for batches in inner.colours() {
            executor.for_each_chunk(batches, 256, |batches| {
                for batch in batches {
                    for lane in 0..LANES {
                        let offset = centres[batch.ends.b[lane].row()] - centres[batch.ends.a[lane].row()];
                        (batch.offset[0][lane], batch.offset[1][lane]) = (offset.x as f32, offset.y as f32);
                    }
                }
            });
        }
    }
}

fn is_inner(links: &Links, bodies: &Bodies, link: Link) -> bool {
    let (a, b) = links.ends(link);
    let moves = |body: u32| bodies.state(body).flags.has_all(Flags::DYNAMIC | Flags::AWAKE);
    links.is_batched(link) && moves(a) && b.body().is_some_and(moves)
}

fn add_spring(
    cx: StepContext,
    bodies: &Bodies,
    graph: &mut ConstraintGraph<SpringBatch>,
    rows: &mut SolverBodies,
    link: Link,
    refinement: u8,
) {
    let (Link::Spring(index), links) = (link, cx.links) else { return };
    let spring = links.springs.get(index);
    let Some([stiffness, damping]) = links.batched_gains(index, cx.settings, refinement) else { return };
    let pair = [Some(spring.def.a.index()), spring.def.b.body()];
    let ends = pair.both(|body| body.map_or(0, |body| rows.row(bodies, body)));
    let [from, to] = if ends.contains(&0) {
        links.spring_points(&spring.def, &bodies.poses)
    } else {
        ends.both(|row| bodies.state(rows.bodies[row as usize]).centre)
    };
    let offset = to - from;
    let dynamic = ends.both(|row| row != 0 && bodies.state(rows.bodies[row as usize]).is(Flags::DYNAMIC));
    let (batch, place) = graph.insert(ends, dynamic, 0, &rows.bodies);
    let lane = place.lane();
    (batch.offset[0][lane], batch.offset[1][lane]) = (offset.x as f32, offset.y as f32);
    (batch.length[lane], batch.stiffness[lane], batch.damping[lane]) =
        (spring.def.length as f32, stiffness, damping);
}

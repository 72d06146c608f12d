//! The plain hinges and rods of a mesh, which is too dense to solve directly. They are soft constraints, coloured and
//! iterated as contacts are, at a fraction of the cost of the general kernel.

use super::Start;
use super::block::turning;
use super::law::{Heading, JointLaw};
use crate::Vec2;
use crate::base::executor::Executor;
use crate::base::math::Both;
use crate::base::simd::{Columns, Lanes, load, reciprocal};
use crate::model::body::{Bodies, Flags, Link};
use crate::model::joint::JointLoad;
use crate::step::solver::bodies::{BodyRows, SolverBodies};
use crate::step::solver::graph::{Colours, ConstraintGraph, Ends, LaneIndex, Pass, WideConstraint};
use crate::step::solver::softness::Softness;
use fearless_simd::{f32x8, prelude::*};

/// Its frequency over the substep rate, and its damping ratio. A stiffer mesh sways more and more.
const SPRING: (f64, f64) = (0.19, 2.0);

#[derive(Debug)]
struct MeshJoint {
    slot: u32,
    bodies: [Option<u32>; 2],
    is_dynamic: [bool; 2],
    anchors: [Vec2; 2],
    /// A rod's length; none for a hinge.
    length: Option<f64>,
    lane: LaneIndex,
}

#[derive(Debug, Default)]
pub(super) struct Mesh {
    joints: Vec<MeshJoint>,
    /// The hinges, and the rods.
    graphs: [ConstraintGraph<MeshBatch>; 2],
}

impl Mesh {
    pub fn clear(&mut self) {
        self.joints.clear();
        self.graphs.iter_mut().for_each(ConstraintGraph::clear);
    }

    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// Returns false unless it is a rigid hinge or rod, with no limits, spring or motor.
    pub fn add(&mut self, link: Link, law: &JointLaw, bodies: &Bodies) -> bool {
        let Link::Joint(slot) = link else { return false };
        let [along, across, angle] = law.axes;
        let is_free = angle.limits.is_none() && angle.spring.is_none() && angle.motor.is_none();
        let length = along.limits.filter(|_| law.heading == Heading::Line).map(|[length, _]| length);
        let is_plain = is_free
            && along.is_locked()
            && (length.is_some() || (law.heading == Heading::World && across.is_locked()));
        let is_dynamic =
            law.bodies.both(|body| body.is_some_and(|body| bodies.state(body).is(Flags::DYNAMIC)));
        let joint = MeshJoint {
            slot,
            bodies: law.bodies,
            is_dynamic,
            anchors: law.anchors,
            length,
            lane: LaneIndex::default(),
        };
        self.joints.extend(is_plain.then_some(joint));
        is_plain
    }

    pub fn prepare(&mut self, start: &Start, rows: &mut SolverBodies) {
        self.graphs.iter_mut().for_each(ConstraintGraph::clear);
        for joint in &mut self.joints {
            joint.enter(&mut self.graphs[usize::from(joint.length.is_some())], start, rows);
        }
    }

    #[inline]
    pub fn run(&mut self, executor: &Executor, rows: &BodyRows, pass: Pass, substep: f64) {
        if !self.is_empty() {
            let softness = Softness::new(SPRING.0, SPRING.1, substep);
            self.graphs.iter_mut().for_each(|graph| graph.run(executor, rows, pass, &softness, false));
        }
    }

    pub fn store(&self, loads: &mut [JointLoad], substep: f64, duration: f64) {
        let (substep_rate, step_rate) = (1.0 / substep, 1.0 / duration);
        for joint in &self.joints {
            let batch = self.graphs[usize::from(joint.length.is_some())].batch(joint.lane);
            let [along, across, x, y] = batch.result(joint.lane.lane());
            let load = JointLoad {
                last_forces: [along * substep_rate, across * substep_rate, 0.0],
                force: Vec2::new(x, y) * step_rate,
                torque: 0.0,
            };
            loads[joint.slot as usize] =
                if (along + across + x + y).is_finite() { load } else { JointLoad::default() };
        }
    }
}

impl MeshJoint {
    #[inline(always)]
    fn enter(&mut self, graph: &mut ConstraintGraph<MeshBatch>, start: &Start, rows: &mut SolverBodies) {
        let (first, a) = start.end(Link::Joint(self.slot), self.bodies[0], self.is_dynamic[0], rows);
        let (second, b) = start.end(Link::Joint(self.slot), self.bodies[1], self.is_dynamic[1], rows);
        let (batch, place) = graph.insert([first, second], self.is_dynamic, 0, &rows.bodies);
        let (lane, [along, across, _]) = (place.lane(), start.loads[self.slot as usize].last_forces);
        let set =
            |[x, y]: &mut [Lanes; 2], vector: Vec2| (x[lane], y[lane]) = (vector.x as f32, vector.y as f32);
        set(&mut batch.arms[0], self.anchors[0].turn(a.rotation));
        set(&mut batch.arms[1], self.anchors[1].turn(b.rotation));
        set(&mut batch.first_offset, a.centre - b.centre);
        set(&mut batch.impulse, Vec2::new(along, across) * start.substep);
        (batch.length[lane], self.lane) = (self.length.unwrap_or_default() as f32, place);
        batch.has_rods = self.length.is_some();
    }
}

/// Eight joints. Values are those of the first body, relative to the second.
#[derive(Debug, Default)]
#[repr(C, align(64))]
struct MeshBatch {
    ends: Ends,
    /// From each centre to its anchor.
    arms: [[Lanes; 2]; 2],
    inverse_mass: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    /// The effective mass matrix: xx, xy and yy.
    mass: [Lanes; 3],
    /// How far the anchor is from where it should be.
    error: [Lanes; 2],
    impulse: [Lanes; 2],
    total: [Lanes; 2],
    /// Between the centres, at the start of the step; and how far each body has turned since.
    first_offset: [Lanes; 2],
    turns: [Lanes; 2],
    length: Lanes,
    direction: [Lanes; 2],
    /// All its joints are rods, or none is.
    has_rods: bool,
}

type WideVec2<S> = [f32x8<S>; 2];

#[inline(always)]
fn pair<S: Simd>(simd: S, [x, y]: &[Lanes; 2]) -> WideVec2<S> {
    [load(simd, x), load(simd, y)]
}

impl MeshBatch {
    /// The last impulse along the joint's two axes, and the total along the world's.
    fn result(&self, lane: usize) -> [f64; 4] {
        let [x, y] = [self.impulse[0][lane], self.impulse[1][lane]];
        let [along, across] = if self.has_rods {
            [x * self.direction[0][lane] + y * self.direction[1][lane], 0.0]
        } else {
            [x, y]
        };
        [along, across, self.total[0][lane], self.total[1][lane]].map(f64::from)
    }

    /// Works out the error and the mass, with the centres so far apart.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, offset: WideVec2<S>) {
        let ([ax, ay], [bx, by]) = (pair(simd, &self.arms[0]), pair(simd, &self.arms[1]));
        let ([first, second], [turns_a, turns_b]) =
            (pair(simd, &self.inverse_mass), pair(simd, &self.inverse_inertia));
        let (x, y) = (offset[0] + (ax - bx), offset[1] + (ay - by));
        let xx = first + second + turns_a * ay * ay + turns_b * by * by;
        let yy = first + second + turns_a * ax * ax + turns_b * bx * bx;
        let xy = -(turns_a * ax * ay + turns_b * bx * by);
        if self.has_rods {
            let distance = (x * x + y * y).sqrt();
            let (inverse, stretch) = (reciprocal(simd, distance), distance - load(simd, &self.length));
            let (x, y) = (x * inverse, y * inverse);
            let mass = reciprocal(simd, xx * x * x + xy * x * y * 2.0 + yy * y * y);
            (self.direction, self.error) = ([*x, *y], [*(x * stretch), *(y * stretch)]);
            self.mass = [*(mass * x * x), *(mass * x * y), *(mass * y * y)];
        } else {
            let inverse = reciprocal(simd, xx * yy - xy * xy);
            (self.mass, self.error) = ([*(yy * inverse), *(-xy * inverse), *(xx * inverse)], [*x, *y]);
        }
    }

    /// The torque of an impulse on each body.
    #[inline(always)]
    fn torques<S: Simd>(&self, simd: S, [x, y]: WideVec2<S>) -> WideVec2<S> {
        let (a, b) = (pair(simd, &self.arms[0]), pair(simd, &self.arms[1]));
        [a[0] * y - a[1] * x, b[0] * y - b[1] * x]
    }

    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        [a, b]: &mut [Columns<S>; 2],
        [x, y]: WideVec2<S>,
        torques: WideVec2<S>,
    ) {
        let (masses, inertias) = (pair(simd, &self.inverse_mass), pair(simd, &self.inverse_inertia));
        *a = Columns {
            x: a.x + x * masses[0],
            y: a.y + y * masses[0],
            turn: a.turn + torques[0] * inertias[0],
        };
        *b = Columns {
            x: b.x - x * masses[1],
            y: b.y - y * masses[1],
            turn: b.turn - torques[1] * inertias[1],
        };
    }

    /// Follows the move. The kick still has the impulse at the old arms, so the bodies get the difference.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, rows: BodyRows, ends: &mut [Columns<S>; 2]) {
        let (shifts, old) = (self.ends.gather(simd, rows.shift), pair(simd, &self.impulse));
        let (old_torques, offset) = (self.torques(simd, old), pair(simd, &self.first_offset));
        for (end, shift) in shifts.iter().enumerate() {
            let arm = pair(simd, &self.arms[end]);
            let change = turning(arm, shift.turn - load(simd, &self.turns[end]));
            (self.arms[end], self.turns[end]) = ([*(arm[0] + change[0]), *(arm[1] + change[1])], *shift.turn);
        }
        self.measure(
            simd,
            [offset[0] + (shifts[0].x - shifts[1].x), offset[1] + (shifts[0].y - shifts[1].y)],
        );
        let mut new = old;
        if self.has_rods {
            let [x, y] = pair(simd, &self.direction);
            new = [x * (old[0] * x + old[1] * y), y * (old[0] * x + old[1] * y)];
            self.impulse = [*new[0], *new[1]];
        }
        let torques = self.torques(simd, new);
        self.apply(
            simd,
            ends,
            [new[0] - old[0], new[1] - old[1]],
            [torques[0] - old_torques[0], torques[1] - old_torques[1]],
        );
    }

    #[inline(always)]
    fn solve_one<S: Simd, const RELAX: bool>(&mut self, simd: S, rows: BodyRows, softness: Softness) {
        let mut ends = self.ends.gather(simd, rows.velocity);
        if RELAX {
            self.follow(simd, rows, &mut ends);
        }
        let ([a, b], [ax, ay], [bx, by]) = (ends, pair(simd, &self.arms[0]), pair(simd, &self.arms[1]));
        let [bias_x, kept] = softness.joint_terms::<S, RELAX>(simd, load(simd, &self.error[0]));
        let [bias_y, _] = softness.joint_terms::<S, RELAX>(simd, load(simd, &self.error[1]));
        let x = (a.x - a.turn * ay) - (b.x - b.turn * by) + bias_x;
        let y = (a.y + a.turn * ax) - (b.y + b.turn * bx) + bias_y;
        let (last, xy) = (pair(simd, &self.impulse), load(simd, &self.mass[1]));
        let new = [
            (last[0] - (load(simd, &self.mass[0]) * x + xy * y)) * kept,
            (last[1] - (xy * x + load(simd, &self.mass[2]) * y)) * kept,
        ];
        self.impulse = [*new[0], *new[1]];
        if RELAX {
            self.total = [*(load(simd, &self.total[0]) + new[0]), *(load(simd, &self.total[1]) + new[1])];
        }
        let change = [new[0] - last[0], new[1] - last[1]];
        self.apply(simd, &mut ends, change, self.torques(simd, change));
        ends[0].scatter(simd, rows.velocity, &self.ends.a);
        ends[1].scatter(simd, rows.velocity, &self.ends.b);
    }
}

impl WideConstraint for MeshBatch {
    #[inline(always)]
    fn ends(&mut self) -> &mut Ends {
        &mut self.ends
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, rows: BodyRows) {
        let [a, b] = self.ends.gather(simd, rows.traits);
        (self.inverse_mass, self.inverse_inertia) = ([*a.x, *b.x], [*a.y, *b.y]);
        self.measure(simd, pair(simd, &self.first_offset));
        if self.has_rods {
            let (along, [x, y]) = (load(simd, &self.impulse[0]), pair(simd, &self.direction));
            self.impulse = [*(x * along), *(y * along)];
        }
        let (mut kicks, impulse) = (self.ends.gather(simd, rows.kick), pair(simd, &self.impulse));
        self.apply(simd, &mut kicks, impulse, self.torques(simd, impulse));
        kicks[0].scatter(simd, rows.kick, &self.ends.a);
        kicks[1].scatter(simd, rows.kick, &self.ends.b);
    }

    #[inline(always)]
    fn solve<S: Simd, const RELAX: bool>(
        colours: Colours<'_, '_, Self>,
        simd: S,
        rows: BodyRows,
        softness: Softness,
    ) {
        for batches in colours {
            for batch in batches {
                batch.solve_one::<S, RELAX>(simd, rows, softness);
            }
        }
    }
}

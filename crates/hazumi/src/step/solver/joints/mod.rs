//! Joint constraints. Each island of jointed bodies is solved directly, so a chain holds whatever hangs from it.
//! Islands of one topology, such as rag dolls, are solved eight at a time; so are the single joints of a mesh.

mod batch;
mod block;
mod build;
mod law;
mod machine;
mod matrix;
mod mesh;
mod plan;
mod real;

pub(crate) use law::{AxisJacobian, AxisLaw, AxisMotor, EndPose, Heading, JointLaw};

pub(super) use block::FASTEST_QUIVER;

use super::bodies::{BodyRows, SolverBodies};
use super::graph::Pass;
use crate::Vec2;
use crate::base::executor::Executor;
use crate::base::math::{Both, clamp};
use crate::base::rows::RowOffset;
use crate::base::simd::Lanes;
use crate::base::simd::dispatch;
use crate::model::body::{Bodies, Flags, Link};
use crate::model::joint::JointLoad;
use crate::model::link::Links;
use batch::{JointBatch, Turn};
use block::{Instant, JointBlock};
use fearless_simd::{f32x8, prelude::*};
use law::UNLIMITED;
use real::{Packed, Real};

/// The share of its error that a joint corrects in a substep: when solved with its island, and when iterated.
const BIAS: [f64; 2] = [0.25, 0.2];
/// An iterated joint's compliance, as a share of its inverse mass. With less, a mesh shakes itself apart.
const MESH_LEAK: f64 = 0.2;
/// The least compliance, likewise, in 32 and in 64 bits. With redundant joints, less would be lost in rounding.
const LEAST_LEAK: [f64; 2] = [1e-6, 1e-13];

/// A limit that is approached faster than this, in px/s or rad/s, is hit hard.
const HARD_STOP: [f64; 2] = [50.0, 2.0];

/// Where a joint is solved, and what measuring it needs.
#[derive(Debug)]
struct JointLane {
    link: Link,
    batch: usize,
    block: usize,
    lane: usize,
    /// Among the batch's bodies.
    ends: [u32; 2],
    bodies: [Option<u32>; 2],
    anchors: [Vec2; 2],
    guide: Option<Vec2>,
    rest_angle: f64,
    /// Its constraint, if it has limits that continuous collision takes; see `MOST_SWEPT_JOINTS`.
    swept: Option<Box<JointLaw>>,
    /// See [`JointLaw::is_machine`].
    is_machine: bool,
}

#[derive(Debug, Default)]
pub(super) struct JointConstraints {
    /// Eight islands to a batch, in 32 bits.
    wide: Vec<JointBatch<Lanes>>,
    /// One island to a batch, in 64 bits: those that are large or badly conditioned.
    precise: Vec<JointBatch<f64>>,
    /// Those of the wide batches, and of the precise ones.
    lanes: [Vec<JointLane>; 2],
    mesh: mesh::Mesh,
    /// Whether any precise batch is tender, and whether the tier has contacts in this step.
    has_tender: bool,
    pub has_contacts: bool,
    refinement: u8,
    /// The dynamic bodies.
    members: Vec<u32>,
    /// For each body slot among those, its pose at the start of the step.
    poses: Vec<EndPose>,
    builder: build::Builder,
    /// The limits that are left open in this step: a body of each, and the time at which it is reached.
    pub stops: Vec<(u32, f64)>,
}

/// Which half of a substep is solved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// Before the step's first move.
    Start,
    BeforeMove,
    /// Only warm started: the solve before the next move makes up for it.
    AfterMove,
    /// After the step's last move.
    End,
}

impl Moment {
    pub fn is_after_move(self) -> bool {
        matches!(self, Self::AfterMove | Self::End)
    }
}

impl JointConstraints {
    pub fn is_empty(&self) -> bool {
        !self.has_batches() && self.mesh.is_empty()
    }

    pub fn has_batches(&self) -> bool {
        !(self.wide.is_empty() && self.precise.is_empty())
    }

    #[inline]
    pub fn run_mesh(&mut self, executor: &Executor, rows: &BodyRows, pass: Pass, substep: f64) {
        self.mesh.run(executor, rows, pass, substep);
    }

    /// Measures the joints at the start of a step, and gives their bodies rows.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        links: &Links,
        bodies: &Bodies,
        loads: &[JointLoad],
        rows: &mut SolverBodies,
        substep: f64,
        duration: f64,
    ) {
        self.stops.clear();
        if self.is_empty() {
            return;
        }
        self.poses.resize(bodies.states.len(), EndPose::default());
        for &body in &self.members {
            let state = bodies.state(body);
            // A round body does not keep its rotation up to date.
            let rotation =
                if state.is(Flags::ROUND) { Vec2::from_angle(state.angle) } else { state.rotation };
            self.poses[body as usize] = EndPose { centre: state.centre, angle: state.angle, rotation };
        }
        let start = Start { links, bodies, loads, poses: &self.poses, substep, duration };
        self.lanes[0]
            .iter()
            .for_each(|lane| start.load(&mut self.wide[lane.batch], lane, rows, &mut self.stops));
        self.mesh.prepare(&start, rows);
        self.lanes[1]
            .iter()
            .for_each(|lane| start.load(&mut self.precise[lane.batch], lane, rows, &mut self.stops));
    }

    /// Whether there are wide batches, which `finish` solves.
    pub fn has_wide(&self) -> bool {
        !self.wide.is_empty()
    }

    /// Warm starts the joints, ahead of the contacts, and solves the precise batches. At the step's end, it solves
    /// the wide ones too.
    ///
    /// In a badly conditioned island, impulses that are a little stale spin a light body wildly. Contacts must not see
    /// that, so the precise batches are solved at once on both sides of every move.
    #[inline(never)]
    pub fn begin(&mut self, executor: &Executor, rows: BodyRows, substep: f64, moment: Moment) {
        let have_moved = moment != Moment::BeforeMove;
        if self.has_wide() {
            dispatch!(executor.simd.0, simd => warm_start(&mut self.wide, f32x8::splat(simd, 0.0), rows, substep, moment, have_moved));
        }
        let own = if moment.is_after_move() { Moment::End } else { Moment::Start };
        warm_start(&mut self.precise, 0.0, rows, substep, own, have_moved);
        if moment == Moment::End {
            self.finish(executor, rows, substep, moment);
        }
        let will_mend = self.needs_mending() && !moment.is_after_move();
        for batch in &mut self.precise {
            let turn = if will_mend && batch.is_tender { Turn::First } else { Turn::Only };
            solve_precise(batch, rows, substep, own, turn);
        }
    }

    /// Whether `mend` must be called before each move.
    pub fn needs_mending(&self) -> bool {
        self.has_tender && self.has_contacts
    }

    /// Solves the tender batches again, after all contacts. A contact feels only its own body's mass, so it would stop
    /// or spin a light one while the rest went on. This way the contact gives, and continuous collision takes it as an
    /// impact of the whole island.
    pub fn mend(&mut self, rows: BodyRows, substep: f64) {
        for batch in self.precise.iter_mut().filter(|batch| batch.is_tender) {
            solve_precise(batch, rows, substep, Moment::Start, Turn::Again);
        }
    }

    /// Solves the wide batches.
    #[inline(never)]
    pub fn finish(&mut self, executor: &Executor, rows: BodyRows, substep: f64, moment: Moment) {
        dispatch!(executor.simd.0, simd => solve(&mut self.wide, f32x8::splat(simd, 0.0), rows, substep, moment));
    }

    /// Keeps each joint's last impulses, and its mean force and torque.
    pub fn store(&self, loads: &mut [JointLoad], substep: f64, duration: f64) {
        self.lanes[0].iter().for_each(|lane| store(&self.wide[lane.batch], lane, loads, substep, duration));
        self.mesh.store(loads, substep, duration);
        self.lanes[1]
            .iter()
            .for_each(|lane| store(&self.precise[lane.batch], lane, loads, substep, duration));
    }
}

#[inline(always)]
fn now<V: Real>(zero: V, batch: &JointBatch<V::Packed>, substep: f64, moment: Moment) -> Instant<V> {
    let leak = if batch.is_iterated { MESH_LEAK } else { LEAST_LEAK[usize::from(V::Packed::LANES == 1)] };
    let rate = 1.0 / substep;
    Instant {
        zero,
        substep: zero.of(substep),
        rate: zero.of(rate),
        bias_rate: zero.of(batch.bias * rate),
        leak: zero.of(leak),
        moment,
        halves: zero.of(if moment == Moment::BeforeMove { 2.0 } else { 1.0 }),
    }
}

#[inline(always)]
fn warm_start<V: Real>(
    batches: &mut [JointBatch<V::Packed>],
    zero: V,
    rows: BodyRows,
    substep: f64,
    moment: Moment,
    have_moved: bool,
) {
    for batch in batches {
        batch.warm_start(&now(zero, batch, substep, moment), rows, have_moved);
    }
}

#[inline(always)]
fn solve<V: Real>(
    batches: &mut [JointBatch<V::Packed>],
    zero: V,
    rows: BodyRows,
    substep: f64,
    moment: Moment,
) {
    for batch in batches {
        batch.solve(&now(zero, batch, substep, moment), rows, Turn::Only);
    }
}

#[inline(never)]
fn solve_precise(batch: &mut JointBatch<f64>, rows: BodyRows, substep: f64, moment: Moment, turn: Turn) {
    batch.solve(&now(0.0, batch, substep, moment), rows, turn);
}

/// What loading a joint into its lane reads, as of the start of the step.
struct Start<'a> {
    links: &'a Links,
    bodies: &'a Bodies,
    loads: &'a [JointLoad],
    poses: &'a [EndPose],
    substep: f64,
    duration: f64,
}

impl Start<'_> {
    /// The row and pose of one end of a link.
    #[inline(always)]
    fn end(
        &self,
        link: Link,
        body: Option<u32>,
        is_dynamic: bool,
        rows: &mut SolverBodies,
    ) -> (u32, EndPose) {
        match body {
            Some(body) if is_dynamic => (rows.awake_row(body), self.poses[body as usize]),
            Some(body) => (
                rows.row(self.bodies, body),
                EndPose::new(self.bodies.state(body).centre, self.bodies.state(body).angle),
            ),
            None => (0, EndPose::new(self.links.pose_of(self.links.ends(link).1, &[]).position, 0.0)),
        }
    }

    #[inline(always)]
    fn load<P: Packed>(
        &self,
        batch: &mut JointBatch<P>,
        joint: &JointLane,
        rows: &mut SolverBodies,
        stops: &mut Vec<(u32, f64)>,
    ) {
        let lane = joint.lane;
        let [a, b] = [0, 1].both(|end| {
            let (index, body) = (joint.ends[end] as usize, joint.bodies[end]);
            let (row, pose) = self.end(joint.link, body, batch.plan.topology.is_dynamic[index], rows);
            batch.bodies[index].rows[lane] = RowOffset::of(row, &rows.bodies);
            pose
        });
        let block = &mut batch.blocks[joint.block];
        let set =
            |[x, y]: &mut [P; 2], vector: Vec2| (x.set_lane(lane, vector.x), y.set_lane(lane, vector.y));
        let arms = [joint.anchors[0].turn(a.rotation), joint.anchors[1].turn(b.rotation)];
        set(&mut block.first_arms[0], arms[0]);
        set(&mut block.first_arms[1], arms[1]);
        set(&mut block.first_offset, (a.centre - b.centre) + (arms[0] - arms[1]));
        set(&mut block.direction, joint.guide.map_or(Vec2::new(1.0, 0.0), |guide| guide.turn(b.rotation)));
        block.first_angle.set_lane(lane, a.angle - b.angle - joint.rest_angle);
        if lane == 0 {
            (block.turns, block.arm_changes, block.totals) = Default::default();
        }
        let forces = if let Link::Joint(index) = joint.link {
            self.loads[index as usize].last_forces
        } else {
            [0.0; 3]
        };
        for (axis, force) in block.axes.iter_mut().zip(forces) {
            axis.warm_start.set_lane(lane, force * (0.5 * self.substep));
        }
        if P::LANES == 1 && joint.is_machine {
            let law = JointLaw::at(joint.link, self.links, self.bodies, 0.0, self.duration);
            block.load_machine(&law, [a, b]);
            if joint.swept.is_some() {
                self.open_limits(&law, [a, b], block, lane, stops);
            }
        } else if let Some(law) = &joint.swept {
            self.open_limits(law, [a, b], block, lane, stops);
        }
    }

    /// A limit that is hit hard is an impact, like a wall: contacts would not stop dead along with it. So it is left open
    /// here, and continuous collision is told when it is reached.
    fn open_limits<P: Packed>(
        &self,
        law: &JointLaw,
        poses: [EndPose; 2],
        block: &mut JointBlock<P>,
        lane: usize,
        stops: &mut Vec<(u32, f64)>,
    ) {
        let motions = law
            .bodies
            .both(|body| body.map_or((Vec2::ZERO, 0.0), |body| self.bodies.state(body).motion_at(0.0)));
        let speed = |axis: &AxisJacobian| {
            (motions[0].0 - motions[1].0).dot(axis.direction) - motions[1].0.dot(axis.skew)
                + motions[0].1 * axis.arms[0]
                - motions[1].1 * axis.arms[1]
        };
        let mover = law.bodies.into_iter().flatten().find(|&body| self.bodies.state(body).is(Flags::DYNAMIC));
        for (index, (own, axis)) in law.axes.iter().zip(law.measure(poses)).enumerate() {
            let Some(limits) = own.limits.filter(|_| !own.is_locked()) else { continue };
            for (side, sign) in [(0, -1.0), (1, 1.0)] {
                let (room, closing) = (sign * (limits[side] - axis.value), sign * speed(&axis));
                let is_hit = closing > HARD_STOP[index / 2] && (0.0..closing * self.duration).contains(&room);
                let limit =
                    if is_hit { sign * UNLIMITED } else { clamp(limits[side], -UNLIMITED, UNLIMITED) };
                block.axes[index].limits[side].set_lane(lane, limit);
                stops.extend(mover.filter(|_| is_hit).map(|body| (body, room / closing)));
            }
        }
    }
}

#[inline(always)]
fn store<P: Packed>(
    batch: &JointBatch<P>,
    joint: &JointLane,
    loads: &mut [JointLoad],
    substep: f64,
    duration: f64,
) {
    let Link::Joint(index) = joint.link else { return };
    let (block, rate) = (&batch.blocks[joint.block], 1.0 / duration);
    let [x, y, angular] = &block.totals;
    let load = JointLoad {
        last_forces: std::array::from_fn(|axis| {
            block.axes[axis].warm_start.lane(joint.lane) * (2.0 / substep)
        }),
        force: Vec2::new(x.lane(joint.lane), y.lane(joint.lane)) * rate,
        torque: angular.lane(joint.lane) * rate,
    };
    // Forces that have overflowed are dropped.
    let is_finite =
        (load.force.x + load.force.y + load.torque + load.last_forces.iter().sum::<f64>()).is_finite();
    loads[index as usize] = if is_finite { load } else { JointLoad::default() };
}

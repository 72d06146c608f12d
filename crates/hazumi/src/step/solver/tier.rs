//! The substep loop. A tier holds the constraints of all islands that take the same number of substeps.

use super::arcs::ArcConstraints;
use super::bodies::{Move, SolverBodies};
use super::contacts::{ContactConstraints, ContactLane, ContactResult, softnesses};
use super::graph::Pass;
use super::joints::{JointConstraints, Moment};
use super::springs::SpringConstraints;
use crate::base::math::Both;
use crate::base::tolerance::{CORE, HOP, SINK};
use crate::model::body::{Bodies, Flags};
use crate::model::contact::Contact;
use crate::model::joint::JointLoad;
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, Collisions, SweptPair};

/// Kinds of contact, in the order of solving.
const MOVING: [Against; 2] = [Against::Crusher, Against::Dynamic];
const GEOMETRY: [Against; 2] = [Against::Kinematic, Against::Fixed];
const ALL: [Against; 4] = [MOVING[0], MOVING[1], GEOMETRY[0], GEOMETRY[1]];

/// A contact's warm start is at most this many times its mean impulse in a substep. More than that is a hit that came
/// at the end of the step. Taken for a load, it would throw the bodies apart, and get their island extra substeps.
const MOST_WARM_START: f32 = 2.0;

#[derive(Debug, Default)]
pub(super) struct Tier {
    /// It takes 2 to this power times the usual substeps.
    pub refinement: u8,
    pub rows: SolverBodies,
    contacts: ContactConstraints,
    arcs: ArcConstraints,
    springs: SpringConstraints,
    joints: JointConstraints,
    /// The bodies that the joint batches were last built from; none if they must be built again.
    built_from: Option<Vec<u32>>,
    /// The bodies that have joints in this step.
    jointed: Vec<u32>,
}

impl Tier {
    pub fn new(refinement: u8) -> Self {
        Self { refinement, ..Self::default() }
    }

    /// Springs and joints keep their lanes from step to step, until the bodies or links change.
    pub fn invalidate(&mut self, all: bool, joints: bool) {
        if all {
            self.springs.invalidate();
        }
        if all || joints {
            self.built_from = None;
        }
    }

    /// See [`JointConstraints::stops`].
    pub fn stops(&self) -> &[(u32, f64)] {
        &self.joints.stops
    }

    /// Whether any constraint has lever arms: a hull contact or a joint.
    pub fn has_arms(&self) -> bool {
        self.contacts.has_hulls() || !self.joints.is_empty()
    }

    fn substeps(&self, cx: StepContext) -> (u32, f64) {
        let count = cx.settings.substeps() << self.refinement;
        (count, cx.duration / f64::from(count))
    }

    /// `is_alone` says that no other tier is in use.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        cx: StepContext,
        found: &Collisions,
        bodies: &Bodies,
        contacts: &[Contact],
        loads: &[JointLoad],
        is_alone: bool,
    ) {
        let (refinement, substep) = (self.refinement, self.substeps(cx).1);
        let is_own = |contact: &Contact| {
            is_alone
                || contact.key.bodies.both(|body| bodies.state(body).refinement).into_iter().max()
                    == Some(refinement)
        };
        let scale = 1.0 / f32::from(1_u8 << refinement);
        self.springs.begin(cx, bodies, refinement, &mut self.rows);
        self.contacts.prepare(cx.executor, contacts, found, is_own, scale, &mut self.rows);
        self.arcs.prepare(contacts, found, is_own, scale, bodies, &mut self.rows);
        self.springs.prepare(cx, bodies, &mut self.rows, &mut self.jointed);
        if self.built_from.as_ref() != Some(&self.jointed) {
            self.joints.build(&self.jointed, cx.links, bodies, substep, refinement);
            self.built_from = Some(self.jointed.clone());
        }
        self.joints.has_contacts =
            self.contacts.has_hulls() || self.contacts.has_balls() || !self.arcs.is_empty();
        self.joints.prepare(cx.links, bodies, loads, &mut self.rows, substep, cx.duration);
    }

    #[inline(never)]
    pub fn run(&mut self, cx: StepContext, bodies: &Bodies) {
        if self.rows.bodies.len() < 2 {
            return;
        }
        let ((substeps, substep), executor) = (self.substeps(cx), cx.executor);
        let softness = softnesses(substep, self.refinement);
        self.rows.fill(cx, bodies, substeps);
        self.contacts.run(executor, &self.rows.refs(), Pass::Prepare, &softness, &ALL);
        self.springs.run(executor, &mut self.rows, Pass::Prepare);
        self.joints.run_mesh(executor, &self.rows.refs(), Pass::Prepare, substep);
        for index in 0..substeps {
            self.rows.apply(executor, Move::Open);
            let moment = if index == 0 { Moment::Start } else { Moment::BeforeMove };
            self.begin_joints(cx, substep, moment);
            self.joints.run_mesh(executor, &self.rows.refs(), Pass::Solve, substep);
            // What is solved last holds best. So joints follow contacts between movers, which keeps them shut, and
            // contacts with geometry follow joints.
            self.contacts.run(executor, &self.rows.refs(), Pass::Solve, &softness, &MOVING);
            if self.joints.has_wide() {
                self.rows.keep_out_of_kick(|rows| self.joints.finish(executor, rows.refs(), substep, moment));
            }
            self.contacts.run(executor, &self.rows.refs(), Pass::Solve, &softness, &GEOMETRY);
            if self.joints.needs_mending() {
                self.rows.keep_out_of_kick(|rows| self.joints.mend(rows.refs(), substep));
            }
            self.rows.apply(executor, Move::Advance(substep as f32));
            if !self.springs.is_empty() {
                self.springs.run(executor, &mut self.rows, Pass::Relax);
                self.rows.apply(executor, Move::Absorb);
            }
            self.begin_joints(
                cx,
                substep,
                if index + 1 == substeps { Moment::End } else { Moment::AfterMove },
            );
            self.joints.run_mesh(executor, &self.rows.refs(), Pass::Relax, substep);
            self.contacts.run(executor, &self.rows.refs(), Pass::Relax, &softness, &ALL);
        }
    }

    #[inline]
    fn begin_joints(&mut self, cx: StepContext, substep: f64, moment: Moment) {
        if self.joints.has_batches() || !self.arcs.is_empty() {
            self.joints.begin(cx.executor, self.rows.refs(), substep, moment);
            self.arcs.solve(&mut self.rows, substep, moment.is_after_move());
            self.rows.keep_pass_out_of_kick();
        }
    }

    /// Stores the impulses of contacts and joints, and sets in `loads` the flags of the bodies that they pressed.
    /// Adds to `swept` the pairs that sank too deep into each other, and those that a spring presses together, which
    /// get `LINKED` in `loads`.
    #[inline(never)]
    pub fn store(
        &self,
        cx: StepContext,
        bodies: &Bodies,
        contacts: &mut [Contact],
        joints: &mut [JointLoad],
        loads: &mut [Flags],
        swept: &mut Vec<SweptPair>,
    ) {
        let (scale, has_springs) = (f32::from(1_u8 << self.refinement), cx.links.springs.slots.len() > 0);
        let most_share = MOST_WARM_START / self.substeps(cx).0 as f32;
        let mut on_arcs = self.arcs.results();
        for (contact, &lane) in contacts.iter_mut().zip(&self.contacts.lanes) {
            let result = match lane {
                ContactLane::Arc => on_arcs.next(),
                _ => self.contacts.result(lane),
            };
            let Some(result) = result else { continue };
            keep_result(contact, result, [scale, most_share], loads);
            if result.against == Against::Dynamic && (has_springs || result.gap < -(CORE * SINK) as f32) {
                review_overlap(cx, bodies, contact, loads, swept);
            }
        }
        self.joints.store(joints, self.substeps(cx).1, cx.duration);
    }
}

/// `scale` turns the impulses of a substep into those that are cached, which are at most `most_share` of the step's.
#[inline(always)]
fn keep_result(
    contact: &mut Contact,
    result: ContactResult,
    [mut scale, most_share]: [f32; 2],
    loads: &mut [Flags],
) {
    let ContactResult { against, impulses, total, gap } = result;
    (contact.total, contact.last_gap) = (total, gap);
    // Impulses that overflow 32 bits are dropped, and the bodies keep their free paths. The relax pass takes back the
    // impulse that undoes an overlap, so that leaves no total.
    contact.loaded = (total > 0.0 || contact.gap < -HOP as f32) && total < f32::INFINITY;
    if !contact.loaded {
        contact.impulses = [0.0; 4];
        return;
    }
    let (last, most) = (impulses[0] + impulses[1], most_share * total);
    if last > most {
        scale *= most / last;
    }
    (contact.impulses, contact.touching) = (impulses.map(|impulse| impulse * scale), true);
    let [a, b] = contact.key.bodies.both(|body| body as usize);
    // What presses on a pile joins it.
    let marks = if against == Against::Dynamic {
        Flags::STACKED | (loads[a] | loads[b]).only(Flags::PILED)
    } else {
        Flags::NONE
    };
    (loads[a], loads[b]) = (loads[a] | marks | Flags::SUPPORTED, loads[b] | marks | Flags::SUPPORTED);
}

/// Hands two dynamic bodies on to continuous collision if they have sunk too deep, or if a spring presses them together.
#[inline(never)]
fn review_overlap(
    cx: StepContext,
    bodies: &Bodies,
    contact: &mut Contact,
    loads: &mut [Flags],
    swept: &mut Vec<SweptPair>,
) {
    let pair = contact.key.bodies;
    let mut mark = |flag: Flags| pair.into_iter().for_each(|body| loads[body as usize].set(flag, true));
    let mut is_swept = cx.links.are_sprung(pair, bodies);
    if is_swept {
        mark(Flags::LINKED);
    }
    if contact.last_gap < -(CORE * SINK) as f32 {
        let [a, b] = pair.both(|body| bodies.state(body));
        let ([first, last], core) =
            ([contact.gap, contact.last_gap].both(f64::from), -CORE * a.depth_to_middles(b));
        if a.is_inside(b, first) {
            mark(Flags::TANGLED);
        }
        if first < core {
            // In so deep an overlap, impulses cancel each other only as the bodies lie now. As a warm start they would
            // fling them apart.
            contact.impulses = [0.0; 4];
        }
        is_swept |= last < first && last < core;
    }
    swept.extend(is_swept.then_some(SweptPair { bodies: pair, clearance: f32::NEG_INFINITY }));
}

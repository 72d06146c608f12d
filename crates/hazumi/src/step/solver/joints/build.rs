//! Sorts joints into islands, and islands into batches. Batches last until links or the awake bodies change.

use super::batch::JointBatch;
use super::block::{AxisForm, JointBlock, JointForm};
use super::law::{JointLaw, UNLIMITED};
use super::plan::{Plan, Topology};
use super::real::Packed;
use super::{BIAS, JointConstraints, JointLane};
use crate::base::math::{clamp, max, min};
use crate::base::sorted_map::SortedMap;
use crate::model::body::{Bodies, Flags, Link};
use crate::model::link::Links;
use std::sync::Arc;

/// A locked axis's compliance, as a share of its assembly's inverse mass: in an open assembly, and in one with a
/// loop. Under the assembly's own weight, the first stretches it by under 0.0001 px. The second, about 0.001 px,
/// keeps the tension of a taut bridge within what the substeps can follow.
const COMPLIANCE: [f64; 2] = [0.003, 0.1];
/// 32 bits are enough for an island of at most this many joints, and this many that can hold an angle…
const MOST_WIDE_JOINTS: [usize; 2] = [64, 24];
/// …whose mass is at most this many times that felt at any anchor…
const WORST_WIDE_RATIO: f64 = 400.0;
/// …counting no more than this many of its heaviest body…
const MOST_WEIGHED: f64 = 16.0;
/// …and in this range, so that products of masses and inertias stay finite.
const WIDE_MASSES: std::ops::Range<f64> = 1e-4..1e9;
/// Continuous collision takes hard hits on limits only in an island of at most this many joints, where an impact is
/// cheap.
const MOST_SWEPT_JOINTS: usize = 4;
/// A spring whose stiffness and damping would change its speed by more than this share in a substep is stiff.
const STIFF: f64 = 1.5;
/// Forgetting plans beyond this many bounds the memory of a world whose joints keep changing.
const MOST_PLANS: usize = 256;
const UNSEEN: u32 = u32::MAX;

/// Working memory, and the plans found so far.
#[derive(Debug, Default)]
pub(super) struct Builder {
    plans: SortedMap<Topology, Option<(usize, Arc<Plan>)>>,
    /// The batch with a free lane for each plan and colour.
    open: SortedMap<(usize, u32), usize>,
    /// For each body slot: its place in the order of the search, and the colours of its iterated joints.
    order: Vec<u32>,
    colours: Vec<u64>,
    /// The island in hand.
    members: Vec<u32>,
    joints: Vec<(Link, JointLaw)>,
    topology: Topology,
}

/// One lane's worth of joints.
struct Unit<'a> {
    joints: &'a [(Link, JointLaw)],
    plan: (usize, Arc<Plan>),
    /// For one joint of an iterated island. Those of one colour share no dynamic body.
    colour: Option<u32>,
}

impl JointConstraints {
    /// Builds the batches for the islands of these bodies, from all their links but batched springs.
    pub fn build(&mut self, seeds: &[u32], links: &Links, bodies: &Bodies, substep: f64, refinement: u8) {
        (self.has_tender, self.refinement) = (false, refinement);
        self.wide.clear();
        self.precise.clear();
        self.lanes.iter_mut().for_each(Vec::clear);
        self.members.clear();
        self.mesh.clear();
        if seeds.is_empty() {
            return;
        }
        let mut builder = std::mem::take(&mut self.builder);
        builder.open.clear();
        if builder.plans.len() > MOST_PLANS {
            builder.plans.clear();
        }
        builder.order.resize(bodies.states.len(), UNSEEN);
        builder.colours.resize(bodies.states.len(), 0);
        for &seed in seeds {
            if builder.order[seed as usize] == UNSEEN {
                builder.search(seed, links, bodies);
                self.add_island(&mut builder, bodies, substep);
                self.members.extend(&builder.members);
            }
        }
        for &body in &self.members {
            (builder.order[body as usize], builder.colours[body as usize]) = (UNSEEN, 0);
        }
        self.builder = builder;
    }

    fn add_island(&mut self, builder: &mut Builder, bodies: &Bodies, substep: f64) {
        let joints = std::mem::take(&mut builder.joints);
        if let Some(plan) = builder.plan(&joints, bodies, false) {
            self.add_unit(builder, Unit { joints: &joints, plan, colour: None }, bodies, substep);
        } else {
            for joint in joints.chunks(1) {
                if WIDE_MASSES.contains(&joint[0].1.assembly.mass)
                    && self.mesh.add(joint[0].0, &joint[0].1, bodies)
                {
                    continue;
                }
                let colour = Some(builder.colour(&joint[0].1, bodies));
                if let Some(plan) = builder.plan(joint, bodies, true) {
                    self.add_unit(builder, Unit { joints: joint, plan, colour }, bodies, substep);
                }
            }
        }
        builder.joints = joints;
    }

    fn add_unit(&mut self, builder: &mut Builder, unit: Unit, bodies: &Bodies, substep: f64) {
        let is_well_conditioned = |(_, law): &(Link, JointLaw)| {
            let inverse_mass = inverse_masses(law, bodies)[0];
            WIDE_MASSES.contains(&law.assembly.mass)
                && (unit.colour.is_some()
                    || min(law.assembly.mass, MOST_WEIGHED * law.assembly.heaviest) * inverse_mass
                        < WORST_WIDE_RATIO)
        };
        let (is_tender, is_iterated) = (!unit.joints.iter().all(is_well_conditioned), unit.colour.is_some());
        // Closing a joint against a contact throws its bodies, so extra substeps do not hurry it.
        let bias = if is_iterated { BIAS[1] } else { BIAS[0] / f64::from(1_u8 << self.refinement) };
        if unit.joints.len() > MOST_WIDE_JOINTS[0]
            || unit.joints.iter().filter(|(_, law)| law.axes[2].limits.is_some()).count()
                > MOST_WIDE_JOINTS[1]
            || unit.colour == Some(u64::BITS)
            || unit.joints.iter().any(|(_, law)| law.is_machine())
            || is_tender
        {
            let mut batch = JointBatch::new(unit.plan.1.clone(), is_iterated, bias);
            batch.is_tender = is_tender && !is_iterated;
            self.has_tender |= batch.is_tender;
            self.precise.push(batch);
            let last = self.precise.len() - 1;
            return fill_lane(&mut self.precise, last, &unit, &mut self.lanes[1], bodies, substep);
        }
        let index =
            builder.open.get_or_insert_with(&(unit.plan.0, unit.colour.unwrap_or(UNSEEN)), || usize::MAX);
        if self.wide.get(*index).is_none_or(|batch| batch.lanes_in_use == crate::base::simd::LANES) {
            *index = self.wide.len();
            self.wide.push(JointBatch::new(unit.plan.1.clone(), is_iterated, bias));
        }
        fill_lane(&mut self.wide, *index, &unit, &mut self.lanes[0], bodies, substep);
    }
}

impl Builder {
    /// Lists an island breadth first, and then reverses its joints, which puts leaves before what they hang from.
    fn search(&mut self, seed: u32, links: &Links, bodies: &Bodies) {
        self.joints.clear();
        self.members.clear();
        self.members.push(seed);
        self.order[seed as usize] = 0;
        let mut next = 0;
        while let Some(&body) = self.members.get(next) {
            for &link in bodies.info(body).extras().links.iter().filter(|&&link| !links.is_batched(link)) {
                if let Some(other) =
                    links.other_end(link, body).filter(|&other| bodies.state(other).is(Flags::DYNAMIC))
                {
                    let place = &mut self.order[other as usize];
                    if *place == UNSEEN {
                        *place = self.members.len() as u32;
                        self.members.push(other);
                    } else if (*place as usize) < next {
                        continue;
                    }
                }
                self.joints.push((link, JointLaw::new(link, links, bodies)));
            }
            next += 1;
        }
        self.joints.reverse();
    }

    /// The plan for the island in hand, or for one joint of it alone, with a number that names it.
    fn plan(
        &mut self,
        joints: &[(Link, JointLaw)],
        bodies: &Bodies,
        is_alone: bool,
    ) -> Option<(usize, Arc<Plan>)> {
        let Topology { joints: forms, is_dynamic } = &mut self.topology;
        forms.clear();
        is_dynamic.clear();
        is_dynamic.resize(if is_alone { 0 } else { self.members.len() }, true);
        for (_, law) in joints {
            let ends =
                law.bodies.map(|body| match body.filter(|&body| bodies.state(body).is(Flags::DYNAMIC)) {
                    Some(body) if !is_alone => self.order[body as usize],
                    body => {
                        is_dynamic.push(body.is_some());
                        is_dynamic.len() as u32 - 1
                    }
                });
            forms.push((form(law), ends));
        }
        let number = self.plans.len();
        let make = || Plan::new(&self.topology).map(|plan| (number, Arc::new(plan)));
        self.plans.get_or_insert_with(&self.topology, make).clone()
    }

    /// The first colour that neither end has, or 64 if they have all.
    fn colour(&mut self, law: &JointLaw, bodies: &Bodies) -> u32 {
        let ends = || law.bodies.into_iter().flatten().filter(|&body| bodies.state(body).is(Flags::DYNAMIC));
        let colour = ends().fold(0, |taken, body| taken | self.colours[body as usize]).trailing_ones();
        ends().for_each(|body| self.colours[body as usize] |= 1_u64.unbounded_shl(colour));
        colour
    }
}

fn form(law: &JointLaw) -> JointForm {
    let axes = std::array::from_fn(|index| {
        let (axis, steers) = (&law.axes[index], law.grab_force.is_some() && index < 2);
        if axis.is_locked() {
            return AxisForm { is_locked: true, ..AxisForm::default() };
        }
        AxisForm {
            is_locked: false,
            has_limits: axis.limits.is_some(),
            has_spring: axis.spring.is_some() && !steers,
            has_motor: axis.motor.is_some() || steers,
            is_winch: axis.motor.is_some_and(|motor| motor.paid_out.is_some()),
        }
    });
    JointForm { heading: law.heading, axes, is_grab: law.grab_force.is_some() }
}

/// The most speed that a unit impulse gives an anchor, and the spin that a unit angular impulse gives.
fn inverse_masses(law: &JointLaw, bodies: &Bodies) -> [f64; 2] {
    let ends = law
        .bodies
        .into_iter()
        .zip(law.anchors)
        .filter_map(|(body, anchor)| Some((bodies.state(body?), anchor)));
    ends.fold([0.0; 2], |[linear, angular], (state, anchor)| {
        [
            linear + state.inverse_mass + state.inverse_inertia * anchor.length_squared(),
            angular + state.inverse_inertia,
        ]
    })
}

fn fill_lane<P: Packed>(
    batches: &mut [JointBatch<P>],
    index: usize,
    unit: &Unit,
    lanes: &mut Vec<JointLane>,
    bodies: &Bodies,
    substep: f64,
) {
    let batch = &mut batches[index];
    let lane = batch.lanes_in_use;
    batch.lanes_in_use += 1;
    for (block, &(link, ref law)) in unit.joints.iter().enumerate() {
        let ends = batch.plan.topology.joints[block].1;
        for (end, body) in ends.into_iter().zip(law.bodies) {
            let Some(state) = body.map(|body| bodies.state(body)) else { continue };
            batch.bodies[end as usize].inverse_mass.set_lane(lane, state.inverse_mass);
            batch.bodies[end as usize].inverse_inertia.set_lane(lane, state.inverse_inertia);
        }
        fill_block(
            &mut batch.blocks[block],
            lane,
            law,
            inverse_masses(law, bodies),
            batch.is_iterated,
            substep,
        );
        let JointLaw { bodies, anchors, guide, rest_angle, .. } = *law;
        let guide = (law.heading == super::Heading::Guide).then_some(guide);
        let has_limits = law.axes.iter().any(|axis| axis.limits.is_some() && !axis.is_locked());
        let swept = (has_limits && !batch.is_iterated && unit.joints.len() <= MOST_SWEPT_JOINTS)
            .then(|| Box::new(*law));
        lanes.push(JointLane {
            swept,
            is_machine: law.is_machine(),
            link,
            batch: index,
            block,
            lane,
            ends,
            bodies,
            anchors,
            guide,
            rest_angle,
        });
    }
}

fn fill_block<P: Packed>(
    block: &mut JointBlock<P>,
    lane: usize,
    law: &JointLaw,
    inverse_masses: [f64; 2],
    is_iterated: bool,
    substep: f64,
) {
    let (half, assembly) = (0.5 * substep, law.assembly);
    for (index, (axis, own)) in block.axes.iter_mut().zip(&law.axes).enumerate() {
        let lever = if index == 2 { assembly.size } else { 1.0 };
        axis.compliance
            .set_lane(lane, COMPLIANCE[usize::from(assembly.is_closed)] / (assembly.mass * lever * lever));
        axis.inverse_strength.set_lane(lane, 1.0 / (assembly.strength() * lever * half));
        for (limit, value) in axis.limits.iter_mut().zip(own.limits.unwrap_or_default()) {
            limit.set_lane(lane, clamp(value, -UNLIMITED, UNLIMITED));
        }
        if let Some(motor) = own.motor {
            axis.motor_speed.set_lane(lane, motor.speed);
            axis.motor_impulse.set_lane(lane, motor.max_force * half);
        }
        let Some(spring) = own.spring else { continue };
        let implicit = spring.damping + spring.stiffness * substep;
        if let Some(force) = law.grab_force.filter(|_| index < 2) {
            // A spring of limited force is a soft motor whose speed follows the stretch.
            let implicit = max(implicit, f32::MIN_POSITIVE.into());
            axis.motor_speed.set_lane(lane, spring.stiffness / implicit);
            axis.motor_compliance.set_lane(lane, 1.0 / (implicit * half));
            axis.motor_impulse.set_lane(lane, force * half);
            continue;
        }
        // In a mesh about four springs pull on each body, unknown to each other.
        let is_stiff =
            implicit * substep * inverse_masses[index / 2] * if is_iterated { 4.0 } else { 1.0 } > STIFF;
        let lag = if !is_stiff {
            half
        } else if is_iterated {
            4.0 * substep
        } else {
            substep
        };
        axis.rest.set_lane(lane, spring.rest);
        axis.stiffness.set_lane(lane, spring.stiffness * half);
        axis.damping.set_lane(lane, (spring.damping + spring.stiffness * lag) * half);
        axis.is_stiff.set_lane(lane, is_stiff.into());
    }
}

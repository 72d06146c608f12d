//! Gears, pulleys and winches: the joints whose ends are not pushed alike, or whose length changes. Their islands are
//! solved one at a time, so eight other joints side by side never pay for them.

use super::block::{EndMotion, Instant, JointBlock, TINY};
use super::law::{EndPose, Heading, JointLaw};
use super::real::{Packed, Real};
use crate::base::math::{clamp, max};
use crate::base::tolerance::LIMIT_REACHED;
use crate::model::joint::JAMMED;

/// The rate, per second, at which a winch takes back what rounding has let out. It leaves speed behind, so it is slow.
const TAKE_UP: f64 = 5.0;

/// What a gear or pulley adds to its block.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gearing<P> {
    /// As in [`JointLaw::levers`].
    levers: [P; 2],
    /// From each end's point to its anchor, at the start of the step; and how far that is now.
    first_spans: [[P; 2]; 2],
    spans: [P; 2],
    /// The first axis, as the second body feels it.
    pub direction: [P; 2],
}

impl<P: Packed> JointBlock<P> {
    /// Sets what the ordinary joints have no need of, at the start of a step.
    pub fn load_machine(&mut self, law: &JointLaw, poses: [EndPose; 2]) {
        let (value, own, axis) = (law.measure(poses)[0].value, &law.axes[0], &mut self.axes[0]);
        if let (Some(motor), Some([_, longest])) = (own.motor, own.limits) {
            let paid_out = motor.paid_out.unwrap_or_default();
            axis.rest.set_lane(0, max(paid_out, value));
            axis.motor_speed
                .set_lane(0, motor.speed - TAKE_UP * clamp(value - paid_out, 0.0, LIMIT_REACHED[0]));
            axis.limits[1].set_lane(0, longest);
        }
        if law.heading == Heading::Gear {
            self.first_offset[0].set_lane(0, value);
        }
        for (end, pose) in poses.into_iter().enumerate() {
            let span = (pose.centre - law.over[end]) + law.anchors[end].turn(pose.rotation);
            self.gearing.levers[end].set_lane(0, law.levers[end]);
            self.gearing.first_spans[end][0].set_lane(0, span.x);
            self.gearing.first_spans[end][1].set_lane(0, span.y);
        }
    }

    /// Measures a gear or pulley, from its arms and how far its anchors have moved. Only the first axis is ever held.
    pub fn measure_geared<V: Real<Packed = P>>(
        &mut self,
        heading: Heading,
        now: &Instant<V>,
        [arms, moves]: [[[V; 2]; 2]; 2],
        ends: &[EndMotion<V>; 2],
    ) {
        let (zero, is_gear) = (now.zero, heading == Heading::Gear);
        let mut value = if is_gear { zero.get(&self.first_offset[0]) } else { zero };
        let mut inverse_masses = [zero.of(TINY); 3];
        for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
            let (lever, first) =
                (zero.get(&self.gearing.levers[end]), zero.get2(&self.gearing.first_spans[end]));
            let (mut direction, mut torques, mut amount) =
                ([zero; 2], [lever, zero], zero.get(&self.turns[end]));
            if !is_gear {
                let ([x, y], arm) = ([first[0] + moves[end][0], first[1] + moves[end][1]], arms[end]);
                amount = (x * x + y * y).root().at_least(zero.of(JAMMED));
                // One that would pass its point in the next move jams now, or it would be pulled to and fro across it.
                let nearing = -(x * ends[end].velocity[0] + y * ends[end].velocity[1]) * now.substep / amount;
                let scale = zero.unless(amount.exceeds(nearing.at_least(zero.of(JAMMED))), lever / amount);
                let [u, v] = [x * scale, y * scale];
                (direction, torques) = ([u, v], [arm[0] * v - arm[1] * u, arm[0] * u + arm[1] * v]);
            }
            value += zero.of(sign) * lever * amount;
            let linear = ends[end].inverse_mass * (direction[0] * direction[0] + direction[1] * direction[1]);
            for (sum, torque) in inverse_masses.iter_mut().zip(torques) {
                *sum += linear + ends[end].inverse_inertia * torque * torque;
            }
            inverse_masses[2] += ends[end].inverse_inertia;
            *if end == 0 { &mut self.direction } else { &mut self.gearing.direction } =
                direction.map(V::pack);
            (self.torques[end], self.gearing.spans[end]) = (torques.map(V::pack), amount.pack());
        }
        self.axes[0].value = value.pack();
        for (axis, inverse_mass) in self.axes.iter_mut().zip(inverse_masses) {
            axis.inverse_mass = inverse_mass.pack();
        }
    }

    /// How fast the swinging of a pulley's two sides takes up rope, in px/s².
    pub fn swinging<V: Real<Packed = P>>(&self, now: &Instant<V>, velocities: [[V; 3]; 2]) -> V {
        let (zero, mut sum) = (now.zero, now.zero);
        for (end, [x, y, spin]) in velocities.into_iter().enumerate() {
            let [u, v] = zero.get2(if end == 0 { &self.direction } else { &self.gearing.direction });
            let across = y * u - x * v + spin * zero.get(&self.torques[end][1]);
            let span = zero.get(&self.gearing.spans[end]) * zero.get(&self.gearing.levers[end]).size();
            sum += across * across / span.at_least(across.size() * now.substep + zero.of(TINY));
        }
        sum
    }
}

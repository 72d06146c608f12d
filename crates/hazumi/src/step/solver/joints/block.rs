//! One joint's three axes, at one instant between two moves.
//!
//! Before the move, a lock or limit aims at where the bodies will be after it; after the move, it only cancels speed.
//! That is RATTLE (Andersen, 1983), which keeps a pendulum's energy. Between two moves, one solve does for both.
//! Which limits and motors hold is settled by the
//! primal-dual active-set method: each axis is solved alone to choose its equation, and then all are solved together.

use super::Moment;
use super::law::{GRAB_STRENGTH, Heading};
use super::machine::Gearing;
use super::real::{Packed, Real};
use crate::base::tolerance::{ROUNDING, ZERO_LENGTH};

/// The fastest that an error is corrected, in px/s and rad/s.
const GREATEST_BIAS: [f64; 2] = [600.0, 20.0];
/// An equation that is out by less than this, in px/s or rad/s, is solved.
const SOLVED: [f64; 2] = [0.2, 0.02];
/// An axis that nothing holds is given this many times its own inverse mass as compliance, so all have equations.
const SLACK: f64 = 1e9;
/// Tension makes a light link quiver (geometric stiffness). Where half the square of its angle in a substep passes
/// this, the excess is damped, or the substeps could not follow it (Andrews et al., 2017).
pub(crate) const FASTEST_QUIVER: f64 = 1.0;
/// Turning adds to an axis's speed at most this share of the bodies' relative speed, plus so many px/s.
const MOST_CURVATURE: [f64; 2] = [0.125, 100.0];
/// Keeps divisions finite in unused lanes.
pub(super) const TINY: f64 = 1e-20;

/// Which parts of its law an axis has. This is the same in every lane, so it is branched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AxisForm {
    pub is_locked: bool,
    pub has_limits: bool,
    pub has_spring: bool,
    pub has_motor: bool,
    /// Its motor only pulls, and only when its rope is taut.
    pub is_winch: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct JointForm {
    pub heading: Heading,
    pub axes: [AxisForm; 3],
    /// Its two motors steer towards the other anchor.
    pub is_grab: bool,
}

impl JointForm {
    /// Whether it is a gear or pulley. For the wide kernel, that is known when it is compiled.
    #[inline(always)]
    pub fn is_geared<V: Real>(&self) -> bool {
        V::Packed::LANES == 1 && self.heading.is_geared()
    }

    pub fn has_bounds(&self) -> bool {
        self.axes.iter().any(|axis| axis.has_limits || axis.has_motor)
    }
}

/// What holds for all blocks in one solve.
#[derive(Clone, Copy)]
pub(super) struct Instant<V> {
    pub zero: V,
    /// The substep's length in seconds, and its inverse.
    pub substep: V,
    pub rate: V,
    /// The share of an error that a substep corrects, over its length.
    pub bias_rate: V,
    /// Compliance that every axis has, as a share of its own inverse mass.
    pub leak: V,
    pub moment: Moment,
    /// How many half substeps the solve covers.
    pub halves: V,
}

/// Impulses and the gains that give them are for half a substep.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Axis<P> {
    pub value: P,
    /// The speed that a unit impulse gives it.
    pub inverse_mass: P,
    pub impulse: P,
    /// Instant of the last impulse between two moves.
    pub warm_start: P,
    pub impulse_before_move: P,
    /// That of its equation, as last factored.
    pub softness: P,
    /// Of a lock or limit: the speed at which a unit impulse lets it give way.
    pub compliance: P,
    /// One over the impulse at which it stops correcting its error.
    pub inverse_strength: P,
    pub limits: [P; 2],
    /// Against quivering.
    pub steadying: P,
    /// Of the impulse before the move, the spring's part and the limit's.
    pub spring_impulse: P,
    pub limit_impulse: P,
    /// The spring's, or the length that a winch has paid out.
    pub rest: P,
    pub stiffness: P,
    pub damping: P,
    /// 1 if the spring is too stiff for the midpoint rule and takes backward Euler, which costs it energy; or 0.
    pub is_stiff: P,
    /// For a grab, the speed for each px of distance.
    pub motor_speed: P,
    pub motor_impulse: P,
    pub motor_compliance: P,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct JointBlock<P> {
    /// From each centre to its anchor, and from the second anchor to the first, at the start of the step.
    pub first_arms: [[P; 2]; 2],
    pub first_offset: [P; 2],
    pub first_angle: P,
    /// For each body: its turn so far, and how that has changed its arm. Small changes keep their digits this way.
    pub turns: [P; 2],
    pub arm_changes: [[P; 2]; 2],
    /// The first axis.
    pub direction: [P; 2],
    /// For each body, the torque of a unit impulse along each of the first two axes.
    pub torques: [[P; 2]; 2],

    /// Over the step: the impulse on the first body, and the angular impulse.
    pub totals: [P; 3],
    pub axes: [Axis<P>; 3],
    pub gearing: Gearing<P>,
}

/// One end of a joint.
#[derive(Clone, Copy)]
pub(super) struct EndMotion<V> {
    pub velocity: [V; 3],
    pub inverse_mass: V,
    pub inverse_inertia: V,
}

/// The change of an axis's impulse must satisfy `change of speed + softness × change = shortfall`.
#[derive(Clone, Copy)]
pub(super) struct Equation<V> {
    pub shortfall: V,
    pub softness: V,
}

/// What turning by a small angle adds to a vector. The rotation is exact, and its angle right to the seventh order.
#[inline(always)]
pub(super) fn turning<V: Real>([x, y]: [V; 2], angle: V) -> [V; 2] {
    let half = angle.within(angle.of(3.0)) * angle.of(0.5);
    let square = half * half;
    let tangent = half + half * square * (angle.of(1.0 / 3.0) + square * angle.of(2.0 / 15.0));
    let sine = (tangent + tangent) / (angle.of(1.0) + tangent * tangent);
    [-sine * (y + tangent * x), sine * (x - tangent * y)]
}

impl<P: Packed> JointBlock<P> {
    /// Measures the axes, with the bodies shifted and turned so far from where they began the step.
    #[inline(always)]
    pub fn measure<V: Real<Packed = P>>(
        &mut self,
        form: &JointForm,
        now: &Instant<V>,
        shifts: [[V; 3]; 2],
        ends: &[EndMotion<V>; 2],
    ) {
        let zero = now.zero;
        let (mut arms, mut moves, mut turn) = ([[zero; 2]; 2], [[zero; 2]; 2], zero);
        for end in 0..2 {
            let (first, change) = (zero.get2(&self.first_arms[end]), zero.get2(&self.arm_changes[end]));
            turn = shifts[end][2] - zero.get(&self.turns[end]);
            let more = turning([first[0] + change[0], first[1] + change[1]], turn);
            let change = [change[0] + more[0], change[1] + more[1]];
            (self.turns[end], self.arm_changes[end]) =
                (shifts[end][2].pack(), [change[0].pack(), change[1].pack()]);
            arms[end] = [first[0] + change[0], first[1] + change[1]];
            moves[end] = [shifts[end][0] + change[0], shifts[end][1] + change[1]];
        }
        if form.is_geared::<V>() {
            self.measure_geared(form.heading, now, [arms, moves], ends);
            return self.steady(form, now, ends);
        }
        let first = zero.get2(&self.first_offset);
        let (x, y) = (first[0] + (moves[0][0] - moves[1][0]), first[1] + (moves[0][1] - moves[1][1]));
        let mut direction = zero.get2(&self.direction);
        if form.heading == Heading::Line {
            let length = (x * x + y * y).root();
            let is_long = length.exceeds(zero.of(ROUNDING));
            direction = [zero.unless(is_long, x / length), zero.of(1.0).unless(is_long, y / length)];
        } else if form.heading == Heading::Guide {
            let more = turning(direction, turn);
            direction = [direction[0] + more[0], direction[1] + more[1]];
            arms[1] = [arms[1][0] + x, arms[1][1] + y];
        }
        let [u, v] = direction;
        self.direction = [u.pack(), v.pack()];
        let mut inverse_masses = [ends[0].inverse_mass + ends[1].inverse_mass; 3];
        inverse_masses[2] = ends[0].inverse_inertia + ends[1].inverse_inertia;
        for end in 0..2 {
            let torques = [arms[end][0] * v - arms[end][1] * u, arms[end][0] * u + arms[end][1] * v];
            self.torques[end] = [torques[0].pack(), torques[1].pack()];
            inverse_masses[0] += ends[end].inverse_inertia * torques[0] * torques[0];
            inverse_masses[1] += ends[end].inverse_inertia * torques[1] * torques[1];
        }
        let values =
            [x * u + y * v, y * u - x * v, zero.get(&self.first_angle) + (shifts[0][2] - shifts[1][2])];
        for index in 0..3 {
            self.axes[index].value = values[index].pack();
            self.axes[index].inverse_mass = (inverse_masses[index] + zero.of(TINY)).pack();
        }
        self.steady(form, now, ends);
    }

    /// Damps the swing and the turn where tension would make them unstable.
    #[inline(always)]
    fn steady<V: Real<Packed = P>>(&mut self, form: &JointForm, now: &Instant<V>, ends: &[EndMotion<V>; 2]) {
        if form.heading == Heading::Guide || form.axes[2].is_locked {
            return;
        }
        let zero = now.zero;
        let pull = [zero.get(&self.axes[0].warm_start), zero.get(&self.axes[1].warm_start)];
        let mut quiver = zero;
        for (end, torques) in ends.iter().zip(&self.torques) {
            // The pull along the arm.
            quiver += end.inverse_inertia
                * (pull[0] * zero.get(&torques[1]) - pull[1] * zero.get(&torques[0])).size();
        }
        let excess = (quiver * now.substep - zero.of(FASTEST_QUIVER)).at_least(zero);
        self.axes[2].steadying = (excess / zero.get(&self.axes[2].inverse_mass)).pack();
        if form.heading == Heading::Line {
            let stiffness =
                pull[0].size() * now.substep / zero.get(&self.axes[0].value).at_least(zero.of(ZERO_LENGTH));
            let bearable = zero.of(FASTEST_QUIVER) / zero.get(&self.axes[1].inverse_mass);
            self.axes[1].steadying = (stiffness - bearable).at_least(zero).pack();
        }
    }

    /// The first axis, as one end feels it.
    #[inline(always)]
    pub fn direction_at<V: Real<Packed = P>>(&self, form: &JointForm, zero: V, end: usize) -> [V; 2] {
        zero.get2(if end == 1 && form.is_geared::<V>() { &self.gearing.direction } else { &self.direction })
    }

    /// The speed along each axis.
    #[inline(always)]
    pub fn speeds<V: Real<Packed = P>>(&self, form: &JointForm, [a, b]: [[V; 3]; 2]) -> [V; 3] {
        let ([u, v], first, second) =
            (a[0].get2(&self.direction), a[0].get2(&self.torques[0]), a[0].get2(&self.torques[1]));
        let (x, y) = (a[0] - b[0], a[1] - b[1]);
        let mut linear = [x * u + y * v, y * u - x * v];
        if form.is_geared::<V>() {
            let [p, q] = self.direction_at(form, x, 1);
            linear =
                [a[0] * u + a[1] * v - (b[0] * p + b[1] * q), a[1] * u - a[0] * v - (b[1] * p - b[0] * q)];
        }
        [
            linear[0] + (a[2] * first[0] - b[2] * second[0]),
            linear[1] + (a[2] * first[1] - b[2] * second[1]),
            a[2] - b[2],
        ]
    }

    /// Changes the ends' velocities by impulses along the axes.
    #[inline(always)]
    pub fn apply<V: Real<Packed = P>>(
        &self,
        form: &JointForm,
        impulses: [V; 3],
        [a, b]: &mut [EndMotion<V>; 2],
    ) {
        let [along, across, angular] = impulses;
        let ([u, v], first, second) =
            (along.get2(&self.direction), along.get2(&self.torques[0]), along.get2(&self.torques[1]));
        let (mut x, mut y) = (along * u - across * v, along * v + across * u);
        a.velocity[0] += x * a.inverse_mass;
        a.velocity[1] += y * a.inverse_mass;
        a.velocity[2] += (along * first[0] + across * first[1] + angular) * a.inverse_inertia;
        if form.is_geared::<V>() {
            let [u, v] = self.direction_at(form, along, 1);
            (x, y) = (along * u - across * v, along * v + across * u);
        }
        b.velocity[0] -= x * b.inverse_mass;
        b.velocity[1] -= y * b.inverse_mass;
        b.velocity[2] -= (along * second[0] + across * second[1] + angular) * b.inverse_inertia;
    }

    /// What turning adds to the mean speed along each axis during the move, to the second order.
    #[inline(always)]
    fn curvatures<V: Real<Packed = P>>(
        &self,
        form: &JointForm,
        now: &Instant<V>,
        speeds: [V; 3],
        velocities: [[V; 3]; 2],
    ) -> [V; 2] {
        let (zero, spins) = (now.zero, [velocities[0][2], velocities[1][2]]);
        let (first, second) = (zero.get2(&self.torques[0]), zero.get2(&self.torques[1]));
        let (half_step, squares) = (now.substep * zero.of(0.5), [spins[0] * spins[0], spins[1] * spins[1]]);
        let mut along = squares[1] * second[1] - squares[0] * first[1];
        let mut across = squares[0] * first[0] - squares[1] * second[0];
        if form.heading == Heading::Line {
            along += speeds[1] * speeds[1]
                / zero.get(&self.axes[0].value).at_least(speeds[1].size() * now.substep + zero.of(TINY));
        } else if form.heading == Heading::Guide {
            // Coriolis.
            along += (spins[1] + spins[1]) * speeds[1];
            across -= (spins[1] + spins[1]) * speeds[0];
        } else if form.is_geared::<V>() {
            along += self.swinging(now, velocities);
        }
        [along * half_step, across * half_step]
    }

    /// Each axis's equation, and whether any is unsolved.
    #[inline(always)]
    pub fn equations<V: Real<Packed = P>>(
        &mut self,
        form: &JointForm,
        now: &Instant<V>,
        velocities: [[V; 3]; 2],
    ) -> ([Equation<V>; 3], V::Mask) {
        let (zero, speeds) = (now.zero, self.speeds(form, velocities));
        let mut curvatures = [zero; 2];
        if now.moment != Moment::End {
            // A contact can spin a light body far faster than its joint will let it turn. True turning about a joint also
            // moves one centre round the other, which bounds it.
            let [a, b] = velocities;
            let most = ((a[0] - b[0]).size() + (a[1] - b[1]).size()) * zero.of(MOST_CURVATURE[0])
                + zero.of(MOST_CURVATURE[1]);
            let [along, across] = self.curvatures(form, now, speeds, velocities);
            curvatures = [along.within(most), across.within(most)];
        }
        let mut steering = None;
        if form.is_grab {
            // It comes no faster than it can brake from.
            let (x, y) = (zero.get(&self.axes[0].value), zero.get(&self.axes[1].value));
            let braking = (zero.of(GRAB_STRENGTH) / ((x * x + y * y).root() + zero.of(TINY))).root();
            steering = Some(zero.get(&self.axes[0].motor_speed).at_most(braking));
        }
        let [x, y, angle] = &mut self.axes;
        let (x, first) = x.equation::<V, 0>(form.axes[0], now, [speeds[0], curvatures[0]], steering);
        let (y, second) = y.equation::<V, 0>(form.axes[1], now, [speeds[1], curvatures[1]], steering);
        let (angle, third) = angle.equation::<V, 1>(form.axes[2], now, [speeds[2], zero], None);
        ([x, y, angle], first | second | third)
    }

    /// Ends a solve.
    #[inline(always)]
    pub fn tally<V: Real<Packed = P>>(
        &mut self,
        form: &JointForm,
        now: &Instant<V>,
        velocities: [[V; 3]; 2],
    ) {
        let (zero, mut impulses) = (now.zero, [now.zero; 3]);
        for (index, total) in impulses.iter_mut().enumerate() {
            let (axis_form, impulse) = (form.axes[index], zero.get(&self.axes[index].impulse));
            *total = impulse;
            if now.moment == Moment::End {
                let axis = &mut self.axes[index];
                axis.warm_start = ((impulse + zero.get(&axis.impulse_before_move)) * zero.of(0.5)).pack();
                continue;
            }
            let mut others = impulse;
            if axis_form.has_spring {
                let (speed, axis) = (self.speeds(form, velocities)[index], &mut self.axes[index]);
                let ([constant, damping], [elastic, own_damping]) =
                    (axis.spring(now), axis.half_spring(zero));
                others -= constant - damping * speed;
                axis.spring_impulse = (elastic - own_damping * speed).pack();
            }
            let axis = &mut self.axes[index];
            axis.impulse_before_move = (impulse / now.halves).pack();
            if now.moment == Moment::BeforeMove {
                axis.warm_start = axis.impulse_before_move;
            }
            if P::LANES == 1 && axis_form.is_winch {
                axis.rest = (zero.get(&axis.rest) + zero.get(&axis.motor_speed) * now.substep).pack();
            }
            if axis_form.has_limits {
                // The push that corrects an overshoot may be taken back, so that it leaves no speed behind.
                let (value, [low, high]) = (zero.get(&axis.value), zero.get2(&axis.limits));
                let push = others - others.within(zero.get(&axis.motor_impulse) * now.halves);
                axis.limit_impulse = zero
                    .unless(low.exceeds(value), push.at_least(zero))
                    .unless(value.exceeds(high), push.at_most(zero))
                    .pack();
            }
        }
        if form.is_geared::<V>() && form.heading == Heading::Gear {
            impulses[2] += impulses[0] * zero.get(&self.torques[0][0]);
        }
        let ([u, v], totals) = (zero.get2(&self.direction), zero.get3(&self.totals));
        let (x, y) = (impulses[0] * u - impulses[1] * v, impulses[0] * v + impulses[1] * u);
        self.totals = V::pack3([totals[0] + x, totals[1] + y, totals[2] + impulses[2]]);
    }
}

impl<P: Packed> Axis<P> {
    /// For the half substep before a move, the spring's impulse is the first of these, less the second times the speed.
    #[inline(always)]
    fn half_spring<V: Real<Packed = P>>(&self, zero: V) -> [V; 2] {
        [zero.get(&self.stiffness) * (zero.get(&self.rest) - zero.get(&self.value)), zero.get(&self.damping)]
    }

    /// The same for all that the solve in hand covers.
    #[inline(always)]
    fn spring<V: Real<Packed = P>>(&self, now: &Instant<V>) -> [V; 2] {
        let (zero, [elastic, damping]) = (now.zero, self.half_spring(now.zero));
        // The midpoint rule gives the same impulse on both sides of a move.
        let is_stiff = zero.get(&self.is_stiff).exceeds(zero);
        let after =
            [zero.get(&self.spring_impulse).unless(is_stiff, elastic), zero.unless(is_stiff, damping)];
        match now.moment {
            Moment::Start => [elastic, damping],
            Moment::BeforeMove => [after[0] + elastic, after[1] + damping],
            _ => after,
        }
    }

    /// `UNIT` is 0 for a distance and 1 for an angle.
    #[inline(always)]
    fn equation<V: Real<Packed = P>, const UNIT: usize>(
        &self,
        form: AxisForm,
        now: &Instant<V>,
        [speed, curvature]: [V; 2],
        steering: Option<V>,
    ) -> (Equation<V>, V::Mask) {
        let zero = now.zero;
        let (value, inverse_mass, impulse) =
            (zero.get(&self.value), zero.get(&self.inverse_mass), zero.get(&self.impulse));
        let (compliance, tolerance) =
            (zero.get(&self.compliance) + now.leak * inverse_mass, zero.of(SOLVED[UNIT]));
        let warm_start = zero.get(&self.warm_start);
        // After the move only the change of impulse gives way, so a joint under a steady load has no speed.
        let give = compliance * if now.moment == Moment::Start { impulse } else { impulse - warm_start };
        // A joint that can't get its way stops pulling harder.
        let fastest = (zero.of(1.0) - warm_start.size() * zero.get(&self.inverse_strength)).at_least(zero)
            * zero.of(GREATEST_BIAS[UNIT]);
        let (bias_rate, low) =
            (if now.moment == Moment::End { zero } else { now.bias_rate }, zero.get(&self.limits[0]));
        if form.is_locked {
            let shortfall = ((low - value) * bias_rate).within(fastest) - curvature - speed - give;
            return (Equation { shortfall, softness: compliance }, shortfall.size().exceeds(tolerance));
        }

        let [mut constant, mut damping] = if form.has_spring { self.spring(now) } else { [zero; 2] };
        damping += zero.get(&self.steadying) * now.halves;
        if form.has_limits && now.moment != Moment::Start {
            constant -= zero.get(&self.limit_impulse);
        }
        // Solved alone, with no motor or limit, it would end at this speed.
        let mobility = inverse_mass / (zero.of(1.0) + inverse_mass * damping);
        let mut end = speed + mobility * (constant - damping * speed - impulse);
        let (mut held, mut is_held) =
            (Equation { shortfall: zero, softness: compliance }, zero.exceeds(zero));
        if form.has_motor {
            let mut target =
                if let Some(rate) = steering { -value * rate } else { zero.get(&self.motor_speed) };
            let is_winch = P::LANES == 1 && form.is_winch;
            if is_winch {
                target += (zero.get(&self.rest) - value).at_least(zero) * now.rate - curvature;
            }
            let (softness, most) =
                (zero.get(&self.motor_compliance) / now.halves, zero.get(&self.motor_impulse) * now.halves);
            let wanted = (target - end) / (mobility + softness);
            let mut push = wanted.within(most);
            is_held = most.exceeds(wanted.size());
            if is_winch {
                (push, is_held) = (push.at_most(zero), is_held & zero.exceeds(wanted));
            }
            (end, constant) = (end + mobility * push, constant + push);
            held.softness = softness + compliance;
            held.shortfall =
                target - speed - softness * impulse - compliance * (impulse - warm_start * now.halves);
        }
        if form.has_limits {
            let (below, above) = (low - value, zero.get(&self.limits[1]) - value);
            let slowest =
                (below * now.rate).at_most((below.at_least(zero) * bias_rate).at_most(fastest)) - curvature;
            let quickest =
                (above * now.rate).at_least((above.at_most(zero) * bias_rate).at_least(-fastest)) - curvature;
            let target = end.at_most(quickest).at_least(slowest);
            // Other joints make the axis heavier than it seems, so letting go of one limit must not throw it at the other.
            let is_nearer_low = (slowest + quickest).exceeds(speed + speed);
            let is_stopped =
                (slowest.exceeds(end) & is_nearer_low) | (end.exceeds(quickest) & !is_nearer_low);
            held = Equation {
                shortfall: held.shortfall.unless(is_stopped, target - speed - give),
                softness: held.softness.unless(is_stopped, compliance),
            };
            is_held = is_held | is_stopped;
        }
        let softness = inverse_mass / (inverse_mass * damping).at_least(zero.of(1.0 / SLACK));
        let missing = constant - damping * speed - impulse;
        let shortfall = (missing * softness).unless(is_held, held.shortfall);
        let is_unsolved = (missing * mobility).unless(is_held, held.shortfall).size().exceeds(tolerance);
        (Equation { shortfall, softness: softness.unless(is_held, held.softness) }, is_unsolved)
    }
}

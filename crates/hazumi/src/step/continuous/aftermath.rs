//! The paths that an island's bodies take after an impact, under the forces that their supports leave.
//!
//! Each leg is one step of the implicit midpoint rule: the unknowns are the mean velocities, joints are measured halfway,
//! and every path is a true parabola. So supports do no work, and a spring keeps its energy. A leg ends early where a
//! joint reaches a limit or has turned far.

use super::ImpactContext;
use super::impact::{friction_row, limit_row};
use super::island::{ImpactIsland, IslandConstraint, IslandJoint, Member, Role};
use super::rows::{ImpactRow, RowBody};
use super::time_of_impact::first_root;
use crate::Vec2;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::{HOP, INSTANT, LIMIT_REACHED, PUSH_OUT, RESIDUE, TOUCH};
use crate::model::body::{Flags, Motion};
use crate::step::solver::joints::{AxisJacobian, AxisLaw, AxisMotor, EndPose, Heading};
use crate::step::trajectory::{self, Forces, look_ahead};

/// A joint turns at most this many radians in a leg, which leaves it open by under a thousandth of its arm…
const MOST_TURN: f64 = 0.25;
/// …unless that would make the leg shorter than this share of a step.
const SHORTEST_LEG: f64 = 1.0 / 16.0;
/// A leg that would open a joint by more than this many px is halved, down to this share of a step.
const MOST_OPENING: f64 = 0.5;
const SHORTEST_HALVED: f64 = 1.0 / 32.0;
/// Over a smaller turn, the velocities at the start say well enough where the joints will be.
const SLIGHT_TURN: f64 = 0.1;
/// After this many legs in a step, a body's limits count as reached, and its leg lasts to the end.
const MOST_LEGS: u16 = 64;
/// The share of an overlap that is undone in a step.
const RECOVERY: f64 = 0.5;

/// The fastest that an open joint is closed, in px/s and rad/s.
const MOST_BIAS_SPEED: [f64; 2] = [800.0, 20.0];

/// The stretch of time that forces are found for.
#[derive(Clone, Copy)]
struct Stretch {
    length: f64,
    /// Whether limits hold from wherever their joints are.
    is_last_resort: bool,
    /// The most that a joint turns in it, in radians.
    turn: f64,
}

impl ImpactContext<'_> {
    /// Sets each body that an impact has moved on its new path. The island has their new velocities.
    #[inline(never)]
    pub(super) fn go_on(&mut self, island: &mut ImpactIsland, time: f64) {
        for (member, motion) in island.members.iter().zip(&mut island.motions) {
            let Member { body: Some(body), role: Role::Inner | Role::Edge, .. } = *member else { continue };
            let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
            self.outcome.has_held |= state.is_held();
            (state.velocity, state.spin) = (motion.velocity, motion.spin);
            state.cap(forces.speed_limit(body, state));
            (motion.velocity, motion.spin) = (state.velocity, state.spin);
            if member.role == Role::Edge {
                (motion.inverse_mass, motion.inverse_inertia) = (0.0, 0.0);
                // Its supports are not known, and more than its weight must not go on acting on a new velocity.
                (state.acceleration, state.spin_acceleration) =
                    (state.acceleration.capped(state.pull.length()), 0.0);
            }
        }
        island.saved.clone_from(&island.motions);
        let mut stretch = self.next_leg(island, self.cx.duration - time);
        loop {
            // The first solve says better where the joints will be halfway.
            for _ in 0..1 + usize::from(stretch.turn > SLIGHT_TURN) {
                self.make_support_rows(island, stretch);
                self.kick(island, stretch.length);
                island.solver.solve(&mut island.motions, &mut island.rows);
            }
            // A pull can whip a light body round much faster than it began.
            let may_halve = !stretch.is_last_resort && stretch.length > SHORTEST_HALVED * self.cx.duration;
            if !(may_halve && opens_a_joint(island, stretch.length)) {
                break;
            }
            (stretch.length, stretch.turn) = (0.5 * stretch.length, MOST_TURN);
            island.motions.clone_from(&island.saved);
        }
        self.note_supports(island);
        let end =
            if stretch.length < self.cx.duration - time { time + stretch.length } else { self.cx.duration };
        self.take_paths(island, stretch.length, end);
        self.recover(island, stretch.length);
        for member in &island.members {
            let Member { body: Some(body), role: Role::Inner | Role::Edge, .. } = *member else { continue };
            let state = self.bodies.state_mut(body);
            if state.motion == Motion::Held {
                look_ahead(state, 0, self.budgets.of(body).leg_end.unwrap_or(self.cx.duration));
                self.restrain(body);
            }
        }
    }

    fn next_leg(&self, island: &ImpactIsland, remaining: f64) -> Stretch {
        let (mut length, mut fastest) = (remaining, 0.0);
        for constraint in &island.constraints {
            let IslandConstraint::Joint(IslandJoint { law, ends, .. }) = constraint else { continue };
            if law.bodies.iter().flatten().any(|&body| self.budgets.of(body).legs >= MOST_LEGS) {
                return Stretch { length: max(remaining, INSTANT), is_last_resort: true, turn: MOST_TURN };
            }
            let axes = law.measure(ends.both(|end| island.members[end as usize].pose));
            let speeds =
                axes.map(|axis| ImpactRow::of_axis(&island.motions, *ends, &axis).speed(&island.motions));
            // How fast a rod or rope swings, in rad/s, and how fast that takes up its length, in px/s².
            let (mut swing, mut taking_up) = (0.0, 0.0);
            if law.heading == Heading::Line {
                swing = speeds[1] / max(axes[0].value, TOUCH);
                taking_up = swing * speeds[1];
            } else if law.heading == Heading::Pulley {
                for (end, &member) in ends.iter().enumerate() {
                    let (pose, motion) =
                        (island.members[member as usize].pose, &island.motions[member as usize]);
                    let arm = law.anchors[end].turn(pose.rotation);
                    let (way, span) = (pose.centre - law.over[end] + arm).split_or(Vec2::ZERO);
                    let across = way.cross(motion.velocity + arm.perp() * motion.spin);
                    let rate = across / max(span, TOUCH);
                    (swing, taking_up) =
                        (max(swing, rate.abs()), taking_up + law.levers[end].abs() * rate * across);
                }
            }
            if let Some(AxisMotor { speed, paid_out: Some(paid_out), .. }) = law.axes[0].motor
                && paid_out - axes[0].value >= LIMIT_REACHED[0]
            {
                length = min(first_root(paid_out - axes[0].value, speed - speeds[0], -taking_up), length);
            }
            let turns =
                |end: usize| law.anchors[end] != Vec2::ZERO || (end == 1 && law.heading == Heading::Guide);
            let turn = (0..2)
                .filter(|&end| turns(end))
                .fold(swing.abs(), |most, end| max(most, island.motions[ends[end] as usize].spin.abs()));
            fastest = max(fastest, turn);
            length = min(length, max(MOST_TURN / turn, SHORTEST_LEG * self.cx.duration));
            for (index, own) in law.axes.iter().enumerate() {
                let Some([low, high]) = own.limits.filter(|_| !own.is_locked()) else { continue };
                let bend = if index == 0 { taking_up } else { 0.0 };
                for (room, side) in [(axes[index].value - low, 1.0), (high - axes[index].value, -1.0)] {
                    if room >= LIMIT_REACHED[index / 2] {
                        length = min(first_root(room, side * speeds[index], side * bend), length);
                    }
                }
            }
        }
        Stretch { length: max(length, INSTANT), is_last_resort: false, turn: fastest * length }
    }

    /// Sets the mean velocities to what they would be with no supports.
    fn kick(&self, ImpactIsland { members, motions, saved, .. }: &mut ImpactIsland, length: f64) {
        let forces = Forces::new(self.cx.settings, self.cx.links, self.bodies);
        for ((member, motion), start) in members.iter().zip(motions).zip(saved.iter()) {
            let Some(body) = member.body else { continue };
            let state = self.bodies.state(body);
            let (change, spin_change) = if member.role == Role::Inner {
                forces.kick(body, state, length)
            } else {
                (state.acceleration * length, state.spin_acceleration * length)
            };
            (motion.velocity, motion.spin) = (start.velocity + change * 0.5, start.spin + spin_change * 0.5);
        }
    }

    /// Rows on the mean velocities, whose impulses are half of those over the leg.
    fn make_support_rows(&self, island: &mut ImpactIsland, stretch: Stretch) {
        let ImpactIsland { members, motions, constraints, rows, saved, .. } = island;
        rows.clear();
        for constraint in constraints {
            let start = rows.len();
            match constraint {
                IslandConstraint::Touch(touch) => {
                    let [a, b] = touch.ends.both(|end| &saved[end as usize]);
                    let slide = (a.velocity - b.velocity).cross(touch.normal);
                    // A point that would rise far enough to see has left.
                    let slowest_leaving = max((2.0 * touch.load * HOP).sqrt(), RESIDUE);
                    for point in touch.manifold.points().iter().filter(|_| !touch.is_following) {
                        let row = self.contact_row(members, saved, touch, point.position);
                        let speed = row.speed(saved);
                        if speed < slowest_leaving && row.inverse_mass > 0.0 {
                            // The target is never a parting speed, which a wedge could amplify without bound.
                            let at_end = -touch.curvature * slide * slide * stretch.length;
                            rows.push(ImpactRow { target: min(0.5 * (speed + at_end), 0.0), ..row });
                        }
                    }
                    touch.rows = start..rows.len();
                    rows.extend(
                        friction_row(members, saved, touch)
                            .map(|row| ImpactRow { target: 0.5 * (row.speed(saved) + row.target), ..row }),
                    );
                }
                IslandConstraint::Joint(joint) => {
                    add_tie_rows(joint, members, [saved, motions], stretch, rows);
                    joint.rows = start..rows.len();
                }
            }
        }
        self.soften_boundary(members, rows);
    }

    /// Marks the bodies that something holds, and frees the others.
    fn note_supports(&mut self, island: &ImpactIsland) {
        for member in island.members.iter().filter(|member| member.role == Role::Inner) {
            let Some(state) = member.body.map(|body| self.bodies.state_mut(body)) else { continue };
            state.motion = if state.is(Flags::LINKED) { Motion::Held } else { Motion::Parabola };
            state.set_support(Vec2::ZERO);
        }
        for constraint in &island.constraints {
            let IslandConstraint::Touch(touch) = constraint else { continue };
            let push: f64 = island.rows[touch.rows.clone()].iter().map(|row| row.impulse).sum();
            let is_stacked = touch.key.bodies.iter().all(|&body| self.bodies.state(body).is(Flags::DYNAMIC));
            for (end, sign) in touch.ends.into_iter().zip([1.0, -1.0]) {
                let Member { body: Some(body), role: Role::Inner, .. } = island.members[end as usize] else {
                    continue;
                };
                let state = self.bodies.state_mut(body);
                if !is_stacked {
                    touch.manifold.points().iter().for_each(|point| state.note_sinking(point.gap));
                }
                if push > 0.0 {
                    state.motion = Motion::Held;
                    state.set_support(state.support + touch.normal * (sign * push));
                    state.flags.set(
                        if is_stacked { Flags::SUPPORTED | Flags::STACKED } else { Flags::SUPPORTED },
                        true,
                    );
                }
            }
        }
    }

    fn take_paths(&mut self, island: &ImpactIsland, length: f64, end: f64) {
        for (member, mean) in island.members.iter().zip(&island.motions) {
            let Member { body: Some(body), role: Role::Inner | Role::Edge, .. } = *member else { continue };
            let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
            if state.motion != Motion::Held || !(mean.velocity.x + mean.velocity.y + mean.spin).is_finite() {
                self.release(body);
                continue;
            }
            (state.pseudo_velocity, state.pseudo_spin) = (Vec2::ZERO, 0.0);
            if member.role == Role::Inner {
                let last = (mean.velocity * 2.0 - state.velocity).capped(forces.speed_limit(body, state));
                state.acceleration = (last - state.velocity) / length;
                state.spin_acceleration = 2.0 * (mean.spin - state.spin) / length;
                state.load = state.acceleration.capped(state.pull.length());
                let budget = self.budgets.of_mut(body);
                (budget.legs, budget.leg_end) =
                    (budget.legs.saturating_add(1), (end < self.cx.duration).then_some(end));
            }
        }
    }

    /// Gives overlapping bodies the pseudo-velocities that part them, and open joints those that close them.
    #[inline(never)]
    fn recover(&mut self, island: &mut ImpactIsland, length: f64) {
        let ImpactIsland { members, motions, constraints, rows, solver, .. } = island;
        let speed = |gap: f64| min(max(-gap - TOUCH, 0.0) * RECOVERY * self.cx.settings.step_rate, PUSH_OUT);
        let is_deep = |constraint: &IslandConstraint| match constraint {
            IslandConstraint::Touch(touch) => {
                !touch.rows.is_empty() && touch.manifold.points().iter().any(|point| point.gap < -2.0 * TOUCH)
            }
            IslandConstraint::Joint(joint) => {
                let axes = joint.law.measure(joint.ends.both(|end| members[end as usize].pose));
                (0..3).any(|index| {
                    error(&joint.law.axes[index], &axes[index]).abs() > 4.0 * LIMIT_REACHED[index / 2]
                })
            }
        };
        if !constraints.iter().any(is_deep) {
            return;
        }
        motions.iter_mut().for_each(|motion| (motion.velocity, motion.spin) = (Vec2::ZERO, 0.0));
        rows.clear();
        for constraint in constraints.iter() {
            match constraint {
                IslandConstraint::Touch(touch) => {
                    rows.extend(touch.manifold.points().iter().map(|point| ImpactRow {
                        target: speed(point.gap),
                        ..self.contact_row(members, motions, touch, point.position)
                    }))
                }
                IslandConstraint::Joint(joint) => {
                    let axes = joint.law.measure(joint.ends.both(|end| members[end as usize].pose));
                    for (index, (law, axis)) in joint.law.axes.iter().zip(axes).enumerate() {
                        let row = ImpactRow::of_axis(motions, joint.ends, &axis);
                        let target = clamp(
                            -error(law, &axis) / length,
                            -MOST_BIAS_SPEED[index / 2],
                            MOST_BIAS_SPEED[index / 2],
                        );
                        rows.extend(limit_row(
                            law,
                            &axis,
                            LIMIT_REACHED[index / 2],
                            ImpactRow { target, ..row },
                        ));
                    }
                }
            }
        }
        self.soften_boundary(members, rows);
        solver.solve(motions, rows);
        // A wedged body has nowhere to go.
        let is_sound = |row: &ImpactRow| row.softness * row.impulse.abs() < RESIDUE;
        if !(rows.iter().all(is_sound)
            && motions.iter().all(|motion| motion.velocity.length() < 2.0 * MOST_BIAS_SPEED[0]))
        {
            return;
        }
        // The rows hold only for a small turn.
        let turn = motions.iter().fold(0.0, |most, motion| max(most, motion.spin.abs() * length));
        let share = MOST_TURN / max(turn, MOST_TURN);
        for (member, motion) in
            members.iter().zip(motions.iter()).filter(|(member, _)| member.role == Role::Inner)
        {
            let Some(state) = member.body.map(|body| self.bodies.state_mut(body)) else { continue };
            state.pseudo_velocity += motion.velocity * share;
            state.pseudo_spin += motion.spin * share;
        }
    }
}

/// How far an axis is past its limits.
fn error(law: &AxisLaw, axis: &AxisJacobian) -> f64 {
    law.limits.map_or(0.0, |[low, high]| axis.value - clamp(axis.value, low, high))
}

/// Where a joint's ends are after so many seconds at these velocities.
fn poses_after(joint: &IslandJoint, members: &[Member], motions: &[RowBody], time: f64) -> [EndPose; 2] {
    joint.ends.both(|end| {
        let (pose, motion) = (members[end as usize].pose, &motions[end as usize]);
        EndPose::new(pose.centre + motion.velocity * time, pose.angle + motion.spin * time)
    })
}

/// Whether a leg at the island's mean velocities would leave a joint much more open than it is.
fn opens_a_joint(ImpactIsland { members, motions, constraints, .. }: &ImpactIsland, length: f64) -> bool {
    constraints.iter().any(|constraint| {
        let IslandConstraint::Joint(joint @ IslandJoint { law, ends, .. }) = constraint else { return false };
        let sweep = |end: usize| motions[ends[end] as usize].spin.abs() * length;
        max(sweep(0), sweep(1)) > SLIGHT_TURN && {
            let now = law.measure(ends.both(|end| members[end as usize].pose));
            let then = law.measure(poses_after(joint, members, motions, length));
            (0..2).any(|index| {
                let own = &law.axes[index];
                error(own, &then[index]).abs() > error(own, &now[index]).abs() + MOST_OPENING
            })
        }
    })
}

/// `starts` has the velocities at the start of the leg, and `means` the best guess at their means.
fn add_tie_rows(
    joint: &IslandJoint,
    members: &[Member],
    [starts, means]: [&[RowBody]; 2],
    stretch: Stretch,
    rows: &mut Vec<ImpactRow>,
) {
    let (half, poses) = (0.5 * stretch.length, joint.ends.both(|end| members[end as usize].pose));
    let (now, then) = (joint.law.measure(poses), joint.law.measure(poses_after(joint, members, means, half)));
    for (index, law) in joint.law.axes.iter().enumerate() {
        let row = ImpactRow::of_axis(starts, joint.ends, &then[index]);
        if let Some(spring) = law.spring {
            let damping = (spring.damping + spring.stiffness * half) * half;
            let most = joint.law.grab_force.filter(|_| index < 2).map_or(f64::INFINITY, |force| force * half);
            let target = spring.stiffness * (spring.rest - now[index].value) * half / damping;
            rows.extend((damping > 0.0).then(|| ImpactRow {
                target,
                softness: row.softness + 1.0 / damping,
                low: -most,
                high: most,
                ..row.clone()
            }));
        }
        if let Some(motor) = law.motor {
            rows.extend(row.of_motor(
                &motor,
                now[index].value,
                0.5 * (row.speed(starts) + motor.speed),
                half,
            ));
        }
        let travel = if stretch.is_last_resort { row.speed(starts).abs() * stretch.length } else { 0.0 };
        rows.extend(limit_row(law, &now[index], LIMIT_REACHED[index / 2] + travel, row));
    }
}

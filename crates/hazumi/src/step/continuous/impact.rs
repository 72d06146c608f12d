//! The impulses of one impact, and the events that it makes.

use super::ImpactContext;
use super::budget::Effort;
use super::island::{ImpactIsland, IslandConstraint, Member, Role, Touching, velocity_at};
use super::rows::{ImpactRow, RowBody};
use crate::base::math::{Both, clamp, max};
use crate::base::tolerance::{LIMIT_REACHED, RESIDUE};
use crate::model::body::{Flags, Link, Motion};
use crate::model::contact::ContactKey;
use crate::step::narrow_phase::is_audible;
use crate::step::solver::joints::{AxisJacobian, AxisLaw};
use crate::{Event, EventKinds, Hit, Vec2};

/// An impact that gains less than this share of its work has only rounded.
const WORK_ROUNDING: f64 = 1e-9;
/// Compliances, as shares of a row's inverse mass. Where rows contradict each other, a motor yields before a
/// kinematic body, and that before joints and fixed geometry.
pub(super) const MOTOR_COMPLIANCE: f64 = 1e-5;
pub(super) const KINEMATIC_COMPLIANCE: f64 = 1e-8;
/// A dynamic body at the island's boundary gives way by this share of its own inverse mass.
const BOUNDARY_COMPLIANCE: f64 = 0.005;
/// A contact that has given way by more than this share of the fastest closing speed could not be met.
const UNMET: f64 = 0.01;
/// How far back among a step's events a pair's earlier hit is looked for.
const RECENT_HITS: usize = 32;

impl ImpactContext<'_> {
    /// Takes the impact that was predicted for two pieces.
    pub(super) fn solve_impact(&mut self, island: &mut ImpactIsland, key: ContactKey, time: f64) {
        let [a, b] = key.bodies.both(|body| self.bodies.state(body));
        if [a.motion, b.motion].contains(&Motion::Vanished) || !self.budgets.may_hit(key.bodies, [a, b]) {
            return;
        }
        let is_repeat = key
            .bodies
            .iter()
            .any(|&body| self.budgets.of(body).is_struck && self.bodies.state(body).since == time);
        for body in key.bodies {
            if self.bodies.state(body).is(Flags::DYNAMIC) {
                self.bring(body, time);
            }
        }
        // A time-of-impact search that ran out of passes stops short of contact, and only costs budget.
        let Some(mut touch) = self.touching(key, time) else {
            let effort = if is_repeat { Effort::InVain } else { Effort::Alone };
            return self.charge(key.bodies, Vec2::ZERO, 1.0, effort, true);
        };
        let (normal, bounce) = (touch.normal, touch.bounce);
        let is_alone = |&body: &u32| {
            let state = self.bodies.state(body);
            !state.is(Flags::DYNAMIC)
                || (state.is(Flags::ROUND) && !state.is(Flags::LINKED) && !state.is_held())
        };

        let is_simple = key.bodies.iter().all(is_alone) && (touch.is_following || touch.rebounds());
        let effort = match (is_simple, is_repeat && touch.closing < RESIDUE) {
            (true, _) => Effort::Alone,
            (false, false) => Effort::WithIsland,
            (false, true) => Effort::InVain,
        };
        touch.settle_bounce();
        if is_simple {
            let impulse = self.exchange_centrally(&mut touch, time);
            for index in 0..self.moved.len() {
                let body = self.moved[index];
                self.note_struck(body);
                self.release(body);
            }
            self.report(&touch, impulse, time);
        } else {
            self.resolve(island, key.bodies, Some(touch), time);
        }
        self.charge(key.bodies, normal, bounce, effort, !is_simple && island.members.len() == 2);
        for body in key.bodies {
            if self.bodies.state(body).is(Flags::VANISHES) {
                self.note_vanished(body);
            }
        }
    }

    #[inline]
    fn note_struck(&mut self, body: u32) {
        let budget = self.budgets.of_mut(body);
        (budget.is_struck, budget.stretches, budget.leg_end) = (true, 0, None);
    }

    /// For free balls. The normal passes through both centres, so bounce and friction do not affect each other.
    /// Returns the impulse along the normal.
    fn exchange_centrally(&mut self, touch: &mut Touching, time: f64) -> f64 {
        let [a, b] = touch.key.bodies.both(|body| self.bodies.state(body));
        let (point, normal, tangent) =
            (touch.manifold.points()[0].position, touch.normal, touch.normal.perp());
        let relative = velocity_at(b, point, time) - velocity_at(a, point, time);
        let mobility = a.inverse_mass + b.inverse_mass;
        let mut push = (1.0 + touch.bounce) * max(-relative.dot(normal), 0.0) / mobility;
        if (a.flags | b.flags).has(Flags::BREAKS) && self.limit_to_strength(touch, [push, 0.0]) {
            push = touch.strength[0];
        }
        let arms = [a, b].both(|state| (point - state.centre).dot(normal));
        let turning = a.inverse_inertia * arms[0] * arms[0] + b.inverse_inertia * arms[1] * arms[1];
        let limit = touch.friction.friction * push;
        let slide = clamp(
            (touch.friction.surface_speed - relative.dot(tangent)) / (mobility + turning),
            -limit,
            limit,
        );
        for ((body, arm), sign) in touch.key.bodies.into_iter().zip(arms).zip([-1.0, 1.0]) {
            let state = self.bodies.state_mut(body);
            if state.is(Flags::DYNAMIC) {
                state.velocity += (normal * push + tangent * slide) * (sign * state.inverse_mass);
                state.spin += sign * slide * arm * state.inverse_inertia;
            }
        }
        push
    }

    /// Solves the island of an impact, or that of a body which has reached a joint's limit or the end of a leg.
    pub(super) fn resolve(
        &mut self,
        island: &mut ImpactIsland,
        seeds: [u32; 2],
        touch: Option<Touching>,
        time: f64,
    ) {
        let settled = usize::from(touch.is_some());
        if touch.is_none() {
            self.bring(seeds[0], time);
        }
        self.gather(island, seeds, touch, time);
        for constraint in &mut island.constraints[settled..] {
            if let IslandConstraint::Touch(touch) = constraint {
                touch.settle_bounce();
            }
        }
        for index in 0..island.members.len() {
            let Member { body: Some(body), role: Role::Inner | Role::Edge, .. } = island.members[index]
            else {
                continue;
            };
            if !seeds.contains(&body) {
                self.bring(body, time);
            }
            self.note_struck(body);
            let budget = self.budgets.of_mut(body);
            budget.large_islands = budget.large_islands.saturating_add(island.is_large().into());
            let state = self.bodies.state(body);
            (island.motions[index].velocity, island.motions[index].spin) = (state.velocity, state.spin);
        }
        self.exchange(island);
        while self.limit_island(island) {
            island.motions.clone_from(&island.saved);
            self.exchange(island);
        }
        for constraint in &island.constraints {
            match constraint {
                IslandConstraint::Touch(touch) => self.report(
                    touch,
                    island.rows[touch.rows.clone()].iter().map(|row| row.impulse).sum(),
                    time,
                ),
                IslandConstraint::Joint(joint) => {
                    let Link::Joint(index) = joint.link else { continue };
                    let (load, rate) = (&mut self.joint_loads[index as usize], self.cx.settings.step_rate);
                    for row in &island.rows[joint.rows.clone()] {
                        load.force += row.direction * (row.impulse * rate);
                        load.torque +=
                            if row.direction == Vec2::ZERO { row.impulse * row.arms[0] * rate } else { 0.0 };
                    }
                }
            }
        }
        // What has broken holds nothing up.
        island
            .constraints
            .retain(|constraint| !matches!(constraint, IslandConstraint::Touch(touch) if touch.breaks()));
        self.go_on(island, time);
    }

    /// Changes the island's velocities.
    fn exchange(&mut self, island: &mut ImpactIsland) {
        island.saved.clone_from(&island.motions);
        loop {
            self.make_impact_rows(island);
            let ImpactIsland { motions, constraints, rows, solver, saved, speeds, .. } = island;
            speeds.clear();
            speeds.extend(
                rows.iter().map(|row| row.speed(motions) - if row.low == 0.0 { 0.0 } else { row.target }),
            );
            solver.solve(motions, rows);
            let (mut liveliest, mut fastest, mut unmet) = (0.0, RESIDUE, (0.0, 0));
            for (index, constraint) in constraints.iter().enumerate() {
                let IslandConstraint::Touch(touch) = constraint else { continue };
                (liveliest, fastest) = (max(liveliest, touch.bounce), max(fastest, touch.closing));
                for given in rows[touch.rows.clone()]
                    .iter()
                    .filter(|row| row.softness < MOTOR_COMPLIANCE * row.inverse_mass)
                    .map(|row| row.softness * row.impulse)
                {
                    unmet = if given > unmet.0 { (given, index) } else { unmet };
                }
            }
            let is_finite = motions
                .iter()
                .all(|motion| (motion.velocity.x + motion.velocity.y + motion.spin).is_finite());
            if !is_finite {
                rows.iter_mut().for_each(|row| row.impulse = 0.0);
                return motions.clone_from(saved);
            }
            // Even with no bounce, friction that locks a wedge can leave the solve far from its answer.
            let share = harmless_share(motions, rows, speeds, liveliest);
            let is_met = unmet.0 <= UNMET * fastest && (share >= 0.5 || liveliest == 0.0);
            if is_met || !self.yield_to(constraints, unmet.1, liveliest) {
                if share < 1.0 {
                    rows.iter_mut().for_each(|row| row.set(motions, row.impulse * share));
                }
                return;
            }
            motions.clone_from(saved);
        }
    }

    /// Eases an island whose rows contradict each other: nothing bounces, and failing that a kinematic body passes
    /// through what it crushes. Returns false if there is nothing to ease.
    fn yield_to(&mut self, constraints: &mut Vec<IslandConstraint>, unmet: usize, liveliest: f64) -> bool {
        if liveliest > 0.0 {
            for constraint in constraints {
                if let IslandConstraint::Touch(touch) = constraint {
                    touch.bounce = 0.0;
                }
            }
            return true;
        }
        let IslandConstraint::Touch(Touching { key, .. }) = constraints[unmet] else { return false };
        let Some(side) = key.bodies.iter().position(|&body| self.bodies.state(body).is(Flags::KINEMATIC))
        else {
            return false;
        };
        self.budgets.of_mut(key.bodies[1 - side]).crusher = Some(key.bodies[side]);
        constraints.retain(|constraint| !matches!(constraint, IslandConstraint::Touch(touch) if touch.key.bodies == key.bodies));
        true
    }

    fn make_impact_rows(&self, island: &mut ImpactIsland) {
        let ImpactIsland { members, motions, constraints, rows, .. } = island;
        rows.clear();
        let leading =
            if let Some(IslandConstraint::Touch(first)) = constraints.first() { first.bounce } else { 0.0 };
        for constraint in constraints {
            let start = rows.len();
            match constraint {
                IslandConstraint::Touch(touch) => {
                    for (point, high) in touch.manifold.points().iter().zip(touch.strength) {
                        let row = self.contact_row(members, motions, touch, point.position);
                        // Holding back a point that is leaving would cost an elastic hit energy (Moreau's rule).
                        let speed = row.speed(motions);
                        rows.push(ImpactRow {
                            target: -speed * if speed < 0.0 { touch.bounce } else { leading },
                            high,
                            ..row
                        });
                    }
                    touch.rows = start..rows.len();
                    rows.extend(friction_row(members, motions, touch));
                }
                IslandConstraint::Joint(joint) => {
                    let axes = joint.law.measure(joint.ends.both(|end| members[end as usize].pose));
                    for (index, (law, axis)) in joint.law.axes.iter().zip(axes).enumerate() {
                        let row = ImpactRow::of_axis(motions, joint.ends, &axis);
                        if let Some(motor) = law.motor {
                            // A motor holds the speed that it has. A winch checks a rope that snaps taut, if it can.
                            let speed = row.speed(motions);
                            let checks = motor.paid_out.is_some()
                                && speed - motor.speed
                                    < motor.max_force * self.cx.duration * row.inverse_mass;
                            let target = if checks { motor.speed } else { speed };
                            rows.extend(row.of_motor(&motor, axis.value, target, self.cx.duration));
                        }
                        rows.extend(limit_row(law, &axis, LIMIT_REACHED[index / 2], row));
                    }
                    joint.rows = start..rows.len();
                }
            }
        }
        self.soften_boundary(members, rows);
    }

    /// Softens the rows on dynamic bodies at the island's boundary, which would otherwise push as if of infinite
    /// mass.
    pub(super) fn soften_boundary(&self, members: &[Member], rows: &mut [ImpactRow]) {
        for row in rows {
            for member in row
                .ends
                .both(|end| &members[end as usize])
                .into_iter()
                .filter(|member| member.role != Role::Inner)
            {
                row.softness += member
                    .body
                    .map_or(0.0, |body| BOUNDARY_COMPLIANCE * self.bodies.state(body).inverse_mass);
            }
        }
    }

    /// The non-penetration row of one manifold point.
    pub(super) fn contact_row(
        &self,
        members: &[Member],
        motions: &[RowBody],
        touch: &Touching,
        point: Vec2,
    ) -> ImpactRow {
        let row = ImpactIsland::row_at(members, motions, touch.ends, point, touch.normal);
        let is_kinematic = touch.key.bodies.iter().any(|&body| self.bodies.state(body).is(Flags::KINEMATIC));
        ImpactRow {
            low: 0.0,
            softness: if is_kinematic { KINEMATIC_COMPLIANCE * row.inverse_mass } else { row.softness },
            ..row
        }
    }

    fn report(&mut self, touch: &Touching, impulse: f64, time: f64) {
        if touch.breaks() {
            self.note_broken(touch.key);
        }
        let vanishes = touch.breaks()
            || touch.key.bodies.iter().any(|&body| self.bodies.state(body).is(Flags::VANISHES));
        if impulse > 0.0 || vanishes || touch.closing > -RESIDUE {
            self.outcome.struck.push(touch.key);
            if self.events.wants(EventKinds::CONTACT) {
                self.outcome.normals.push(touch.normal);
            }
        }
        let is_hit =
            vanishes || (impulse > 0.0 && !touch.is_following && is_audible(touch.closing, touch.load));
        if !self.events.wants(EventKinds::HIT) {
            return;
        }
        let ([a, b], speed) = (touch.key.bodies.both(|body| self.bodies.id(body)), max(touch.closing, 0.0));
        if !is_hit {
            // A further impulse on a pair that has just hit is added to that hit's event.
            let mut recent = self.events.fresh.iter_mut().rev().take(RECENT_HITS);
            let same_pair = |event: &&mut Event| matches!(event, Event::Hit(hit) if [hit.a, hit.b] == [a, b]);
            if let Some(Event::Hit(hit)) = recent.find(same_pair) {
                hit.impulse += impulse;
            }
        } else {
            self.events.fresh.push(Event::Hit(Hit {
                a,
                b,
                parts: self.bodies.part_refs(touch.key.bodies, touch.key.pieces),
                time,
                point: touch.middle(),
                normal: touch.normal,
                speed,
                impulse,
            }));
        }
    }
}

impl Touching {
    /// Turns the materials' bounce into that of this impact.
    fn settle_bounce(&mut self) {
        if self.is_following {
            self.bounce = 1.0;
        } else if !self.rebounds() {
            self.bounce = 0.0;
        }
    }
}

/// A contact's friction row. Both points lie on one tangent, so one row serves them. Its normal rows must have been
/// made.
pub(super) fn friction_row(members: &[Member], motions: &[RowBody], touch: &Touching) -> Option<ImpactRow> {
    (touch.friction.friction > 0.0 && !touch.rows.is_empty()).then(|| ImpactRow {
        target: touch.friction.surface_speed,
        friction: Some((touch.friction.friction, touch.rows.clone())),
        ..ImpactIsland::row_at(members, motions, touch.ends, touch.middle(), touch.normal.perp())
    })
}

/// The row of a lock, or of limits that are within `reach`.
pub(super) fn limit_row(law: &AxisLaw, axis: &AxisJacobian, reach: f64, row: ImpactRow) -> Option<ImpactRow> {
    let [low, high] = law.limits?;
    let [at_low, at_high] =
        [axis.value < low + reach, axis.value > high - reach].both(|is_at| is_at || low == high);
    (at_low || at_high).then_some(ImpactRow {
        low: if at_high { row.low } else { 0.0 },
        high: if at_low { row.high } else { 0.0 },
        ..row
    })
}

/// Newton's rule with friction or a wedge can make energy (Kane, 1984). This is the share of all impulses that makes
/// none, or no more than a bumper should. `before` has each row's speed before the impact, less any that drives it.
fn harmless_share(motions: &[RowBody], rows: &[ImpactRow], before: &[f64], bounce: f64) -> f64 {
    let (mut work, mut curve) = (0.0, 0.0);
    for (row, before) in rows.iter().zip(before) {
        work -= row.impulse * before * (1.0 + max(bounce, 1.0));
        curve += row.impulse * (row.speed(motions) - if row.low == 0.0 { 0.0 } else { row.target } - before);
    }
    if curve > 0.0 && work < (1.0 - WORK_ROUNDING) * curve { max(work / curve, 0.0) } else { 1.0 }
}

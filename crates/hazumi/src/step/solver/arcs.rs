//! Circles on arcs. The normal turns within a step, so each is measured again in every substep, and aims at where the
//! circle will be after the move, as joints do. A ball in a bowl then keeps its energy.

use super::bodies::SolverBodies;
use super::contacts::ContactResult;
use crate::Vec2;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::{HOP, PUSH_OUT};
use crate::geometry::{ArcForm, Form};
use crate::model::body::Bodies;
use crate::model::contact::Contact;
use crate::step::narrow_phase::{Against, Collisions, Friction, Kernel};

/// The share of an overlap that a substep undoes.
const BIAS: f64 = 0.2;

/// Pairs have the circle first.
#[derive(Debug)]
struct ArcConstraint {
    rows: [usize; 2],
    /// From the arc's body to the circle's, and their angles, at the start of the step.
    offset: Vec2,
    angles: [f64; 2],
    /// From each centre of mass to the middle of the circle or arc, in its body's frame.
    anchors: [Vec2; 2],
    inverse_masses: [f64; 2],
    inverse_inertias: [f64; 2],
    arc: ArcForm,
    /// −1 inside, 1 outside.
    side: f64,
    circle_radius: f64,
    /// The circle's radius and half the arc's thickness.
    clearance: f64,
    friction: Friction,
    /// Along the normal, against sliding and against rolling: before the move, and after it.
    impulses: [[f64; 3]; 2],
    total: f64,
    against: Against,
}

#[derive(Debug, Default)]
pub(super) struct ArcConstraints(Vec<ArcConstraint>);

impl ArcConstraints {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `scale` turns a contact's cached impulses into those of a substep.
    pub fn prepare(
        &mut self,
        contacts: &[Contact],
        found: &Collisions,
        is_own: impl Fn(&Contact) -> bool,
        scale: f32,
        bodies: &Bodies,
        rows: &mut SolverBodies,
    ) {
        self.0.clear();
        let indices = (0..contacts.len()).filter(|&index| found.setups[index].kernel == Kernel::Arc);
        for (on_arc, index) in found.arcs.iter().zip(indices).filter(|&(_, index)| is_own(&contacts[index])) {
            let (key, order) = (on_arc.key, if on_arc.arc_is_second { [0, 1] } else { [1, 0] });
            let [circle, arc] = order.both(|side| bodies.piece(key.bodies[side], key.pieces[side]));
            let (Form::Point(centre), Form::Arc(form)) = (&circle.form, &arc.form) else {
                unreachable!("only a circle meets an arc");
            };
            let (states, [push, _, slide, rolling]) =
                (order.both(|side| bodies.state(key.bodies[side])), contacts[index].impulses);
            self.0.push(ArcConstraint {
                rows: order.both(|side| rows.row(bodies, key.bodies[side]) as usize),
                offset: states[0].centre - states[1].centre,
                angles: states.both(|state| state.angle),
                anchors: [
                    *centre + bodies.collider(key.bodies[order[0]]).origin_of(key.pieces[order[0]]),
                    form.centre + bodies.collider(key.bodies[order[1]]).origin_of(key.pieces[order[1]]),
                ],
                inverse_masses: states.both(|state| state.inverse_mass),
                inverse_inertias: states.both(|state| state.inverse_inertia),
                against: if found.setups[index].roles.dynamic == [true; 2] {
                    Against::Dynamic
                } else {
                    Against::Fixed
                },
                arc: **form,
                side: if on_arc.inside { -1.0 } else { 1.0 },
                circle_radius: circle.radius,
                clearance: circle.radius + arc.radius,
                friction: on_arc.friction,
                impulses: [[push, slide, rolling].map(|impulse| f64::from(0.5 * scale * impulse)); 2],
                total: 0.0,
            });
        }
    }

    pub fn solve(&mut self, rows: &mut SolverBodies, substep: f64, is_after_move: bool) {
        self.0.iter_mut().for_each(|constraint| constraint.solve(rows, substep, is_after_move));
    }

    /// One for each of the tier's contacts on arcs, in order.
    pub fn results(&self) -> impl Iterator<Item = ContactResult> {
        self.0.iter().map(|ArcConstraint { impulses: [before, after], total, against, .. }| {
            let whole = |index: usize| (before[index] + after[index]) as f32;
            ContactResult {
                against: *against,
                impulses: [whole(0), 0.0, whole(1), whole(2)],
                total: *total as f32,
                gap: f32::NEG_INFINITY,
            }
        })
    }
}

impl ArcConstraint {
    /// The gap, the normal, and the arms from each centre of mass to the middle of the circle.
    fn measure(&self, shifts: [[f64; 3]; 2]) -> (f64, Vec2, [Vec2; 2]) {
        let rotations = [0, 1].both(|end| Vec2::from_angle(self.angles[end] + shifts[end][2]));
        let arms = [0, 1].both(|end| self.anchors[end].turn(rotations[end]));
        let offset = self.offset
            + Vec2::new(shifts[0][0] - shifts[1][0], shifts[0][1] - shifts[1][1])
            + (arms[0] - arms[1]);
        // Past the arc's end the track goes straight on, so that the circle leaves along the tangent.
        let outward = offset.split_or(Vec2::new(0.0, 1.0)).0.unturn(rotations[1]);
        let outward = if self.arc.spans(outward) { outward } else { self.arc.nearer_end(outward) };
        let normal = outward.turn(rotations[1]) * self.side;
        (
            offset.dot(normal) - self.side * self.arc.radius - self.clearance,
            normal,
            [arms[0], arms[1] + offset],
        )
    }

    fn solve(&mut self, rows: &mut SolverBodies, substep: f64, is_after_move: bool) {
        let read = |row: [f32; 4]| [row[0], row[1], row[2]].map(f64::from);
        let (shifts, mut velocities) =
            (self.rows.both(|row| read(rows.shift[row])), self.rows.both(|row| read(rows.velocity[row])));
        let (gap, normal, arms) = self.measure(shifts);
        let tangent = normal.perp();
        // For each axis and end, what a unit impulse adds to the momentum and the angular momentum.
        let axis = |direction: Vec2, torques: [f64; 2]| {
            [[direction.x, direction.y, torques[0]], [-direction.x, -direction.y, -torques[1]]]
        };
        let axes = [
            axis(normal, arms.both(|arm| arm.cross(normal))),
            axis(tangent, arms.both(|arm| (arm - normal * self.circle_radius).cross(tangent))),
            axis(Vec2::ZERO, [1.0; 2]),
        ];
        let weights = [0, 1]
            .both(|end| [self.inverse_masses[end], self.inverse_masses[end], self.inverse_inertias[end]]);
        let parts = || (0..2).flat_map(|end| (0..3).map(move |part| (end, part)));
        let push = |velocities: &mut [[f64; 3]; 2], axis: usize, impulse: f64| {
            parts().for_each(|(end, part)| {
                velocities[end][part] += axes[axis][end][part] * weights[end][part] * impulse
            });
        };
        let mut impulses = self.impulses[usize::from(is_after_move)];
        (0..3).for_each(|axis| push(&mut velocities, axis, impulses[axis]));
        for axis in 0..3 {
            let speed: f64 = parts().map(|(end, part)| axes[axis][end][part] * velocities[end][part]).sum();
            let inverse_mass: f64 = parts()
                .map(|(end, part)| axes[axis][end][part] * axes[axis][end][part] * weights[end][part])
                .sum();
            let friction = 0.5 * (impulses[0] + self.impulses[usize::from(!is_after_move)][0]).abs();
            let (shortfall, [low, high]) = match (axis, is_after_move) {
                (0, false) => {
                    let ahead = [0, 1].both(|end| {
                        [0, 1, 2].map(|part| shifts[end][part] + velocities[end][part] * substep)
                    });
                    let left = min(gap, 0.0) + min(-BIAS * min(gap, 0.0), PUSH_OUT * substep);
                    ((left - self.measure(ahead).0) / substep, [0.0, f64::INFINITY])
                }
                // The push that undoes an overlap may be taken back, so that it leaves no speed behind.
                (0, true) if gap < -HOP => (-speed, [-self.impulses[0][0], f64::INFINITY]),
                (0, true) => (-speed - if gap > HOP { gap / substep } else { 0.0 }, [0.0, f64::INFINITY]),
                (1, _) => (
                    self.friction.surface_speed - speed,
                    [-1.0, 1.0].both(|sign| sign * self.friction.friction * friction),
                ),
                _ => (-speed, [-1.0, 1.0].both(|sign| sign * self.friction.rolling * friction)),
            };
            let impulse = clamp(impulses[axis] + shortfall / max(inverse_mass, f64::MIN_POSITIVE), low, high);
            push(&mut velocities, axis, impulse - std::mem::replace(&mut impulses[axis], impulse));
        }
        (self.impulses[usize::from(is_after_move)], self.total) = (impulses, self.total + impulses[0]);
        for (row, [x, y, spin]) in self.rows.into_iter().zip(velocities).filter(|&(row, _)| row != 0) {
            rows.velocity[row] = [x as f32, y as f32, spin as f32, 0.0];
        }
    }
}

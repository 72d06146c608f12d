//! Fills the solver: contacts and springs into lanes, and bodies into rows.

use super::palette::{Ends, Palette};
use super::{Rows, Solver};
use crate::body::{Bodies, Flags, Link, State};
use crate::collide::{Manifold, Piece};
use crate::contact::Contact;
use crate::math::max;
use crate::path::decay_integrals;
use crate::spring::Treatment;
use crate::{Material, World};

/// The gap given to a contact's missing second point, in px, so that it never pushes.
const FAR: f32 = 1e12;

/// How two surfaces hold on to each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub friction: f64,
    /// The greatest torque against rolling for each unit of load, in px.
    pub rolling: f64,
    /// The speed at which conveyors drive the second body along the tangent.
    pub surface_speed: f64,
}

impl Grip {
    #[inline]
    pub fn new([a, b]: [&Material; 2], sides: [(&State, &Piece); 2]) -> Self {
        let radii = sides.map(|(state, piece)| if state.is(Flags::DYNAMIC) { piece.radius } else { 0.0 });
        Self {
            friction: a.friction_with(b),
            rolling: max(a.rolling_resistance, b.rolling_resistance) * max(radii[0], radii[1]),
            surface_speed: a.surface_speed + b.surface_speed,
        }
    }

    pub fn is_plain(self) -> bool {
        self.rolling == 0.0 && self.surface_speed == 0.0
    }
}

/// A circle on an arc. Its normal turns within the step, so it is solved with the joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub contact: u32,
    /// Whether the arc is the contact's second body.
    pub arc_is_second: bool,
    pub inside: bool,
    pub grip: Grip,
}

impl Rows {
    /// Finds a lane in a palette for a constraint between two rows.
    #[inline]
    fn lane<'a, B: Default>(
        &mut self,
        (palette, slot): (&'a mut Palette<B>, usize),
        rows: [u32; 2],
        source: u32,
        ends: fn(&mut B) -> &mut Ends,
    ) -> (&'a mut B, usize) {
        let [a, b] = rows.map(|row| row as usize);
        let (batch, lane, colour) = palette.lane(self.colours[a][slot] | self.colours[b][slot]);
        for row in [a, b] {
            // A body that can't be pushed may appear in any number of lanes.
            self.colours[row][slot] |= if self.traits[row][0] > 0.0 { colour } else { 0 };
        }
        let ends = ends(batch);
        (ends.a[lane], ends.b[lane], ends.source[lane]) = (rows[0], rows[1], source);
        (batch, lane)
    }

    /// A contact's rows, and 1 if it is against fixed geometry.
    #[inline]
    fn of_contact(&mut self, bodies: &Bodies, contact: &Contact) -> ([u32; 2], usize) {
        let rows = [self.row(bodies, contact.key.bodies[0]), self.row(bodies, contact.key.bodies[1])];
        (rows, usize::from(rows[0] == 0 || rows[1] == 0))
    }
}

impl Solver {
    #[inline]
    pub fn add_ball(&mut self, bodies: &Bodies, index: u32, contact: &Contact, gap: f64, friction: f32) {
        let (rows, side) = self.rows.of_contact(bodies, contact);
        let (batch, lane) =
            self.rows.lane((&mut self.balls[side], side), rows, index, |batch| &mut batch.ends);
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        (batch.first_gap[lane], batch.friction[lane]) = (gap as f32, friction);
        (batch.push[lane], batch.slide[lane]) = (contact.impulses[0], contact.impulses[2]);
    }

    pub fn add_hull(
        &mut self,
        bodies: &Bodies,
        index: u32,
        contact: &Contact,
        manifold: &Manifold,
        grip: Grip,
    ) {
        let (rows, side) = self.rows.of_contact(bodies, contact);
        let (batch, lane) =
            self.rows.lane((&mut self.hulls[side], 2 + side), rows, index, |batch| &mut batch.ends);
        (batch.normal[0][lane], batch.normal[1][lane]) = (contact.normal[0], contact.normal[1]);
        let normal = crate::Vec2::new(contact.normal[0].into(), contact.normal[1].into());
        let points = manifold.points();
        let middle = points[0].position.lerp(points[points.len() - 1].position, 0.5);
        batch.first_gaps[1][lane] = FAR;
        for (end, &body) in contact.key.bodies.iter().enumerate() {
            let centre = bodies.state(body).centre;
            batch.tangent.arms[end][lane] = (middle - centre).dot(normal) as f32;
            for (lever, point) in batch.points.iter_mut().zip(points) {
                lever.arms[end][lane] = (point.position - centre).cross(normal) as f32;
            }
        }
        for (which, point) in points.iter().enumerate() {
            batch.first_gaps[which][lane] = point.gap as f32;
            batch.points[which].impulse[lane] = contact.impulses[which];
        }
        batch.tangent.impulse[lane] = contact.impulses[2];
        (batch.friction[lane], batch.surface_speed[lane]) = (grip.friction as f32, grip.surface_speed as f32);
        if grip.rolling > 0.0 {
            batch.resists_rolling = true;
            (batch.rolling_limit[lane], batch.rolling[lane]) = (grip.rolling as f32, contact.impulses[3]);
        }
    }

    pub fn add_ride(&mut self, contact: u32, arc_is_second: bool, inside: bool, grip: Grip) {
        self.rides.push(Ride { contact, arc_is_second, inside, grip });
    }
}

impl World {
    /// Adds the springs and joints of awake bodies, but for springs whose closed form needs no solver.
    pub(super) fn load_links(&mut self, solver: &mut Solver, substep: f64) {
        solver.network.clear();
        for &ride in &solver.rides {
            let contact = &self.contacts.current[ride.contact as usize];
            solver.rows.of_contact(&self.bodies, contact);
        }
        if self.springs.slots.len() + self.joints.slots.len() > 0 {
            for &body in &self.bodies.awake {
                let state = self.bodies.state(body);
                let touched = state.is(Flags::TETHERED) && solver.rows.row_of[body as usize] != 0;
                if state.is(Flags::DYNAMIC) && (state.is(Flags::LINKED) || touched) {
                    solver.rows.row(&self.bodies, body);
                    self.load_links_of(solver, body, substep);
                }
            }
        }
        for &ride in &solver.rides {
            solver.network.add_ride(self, ride);
        }
        solver.network.bind(&self.bodies, &mut solver.rows);
    }

    fn load_links_of(&self, solver: &mut Solver, body: u32, substep: f64) {
        for &link in &self.bodies.info(body).links {
            let spring =
                if let Link::Spring(index) = link { Some((index, self.springs.get(index))) } else { None };
            let Some((index, spring, Treatment::Batched { stiffness, damping })) =
                spring.map(|(index, spring)| (index, spring, spring.treatment))
            else {
                solver.network.add_group(self, body, substep, usize::MAX);
                continue;
            };
            let (a, b) = (spring.def.a.index(), spring.def.b.body());
            // Of two dynamic ends, the first adds the spring.
            if a != body && self.bodies.state(a).is(Flags::DYNAMIC) {
                continue;
            }
            let rows = [solver.rows.row(&self.bodies, a), b.map_or(0, |b| solver.rows.row(&self.bodies, b))];
            let offset = match b {
                Some(b) if !rows.contains(&0) => self.bodies.state(b).centre - self.bodies.state(a).centre,
                _ => {
                    let [from, to] = self.spring_points(&spring.def, 1.0);
                    to - from
                }
            };
            let (batch, lane) =
                solver.rows.lane((&mut solver.springs, 4), rows, index, |batch| &mut batch.ends);
            (batch.offset[0][lane], batch.offset[1][lane]) = (offset.x as f32, offset.y as f32);
            (batch.length[lane], batch.stiffness[lane], batch.damping[lane]) =
                (spring.def.length as f32, stiffness, damping);
        }
    }

    /// Starts each row's kick at what gravity, forces and drag give it in a substep.
    pub(super) fn load_kicks(&self, rows: &mut Rows, duration: f64, substeps: u32) {
        let share = 1.0 / f64::from(substeps);
        rows.kick.clear();
        rows.kick.push([0.0; 4]);
        rows.kick.extend(rows.bodies[1..].iter().map(|&body| {
            let state = self.bodies.state(body);
            if !state.is(Flags::DYNAMIC) {
                return [0.0; 4];
            }
            let (acceleration, twist) = self.applied(body);
            let (mut change, mut spin_change) = (acceleration * duration, twist * duration);
            if state.is(Flags::TUNED) {
                let def = &self.bodies.info(body).def;
                change = (acceleration - state.velocity * def.drag) * decay_integrals(def.drag, duration)[0];
                spin_change =
                    (twist - state.spin * def.spin_drag) * decay_integrals(def.spin_drag, duration)[0];
            }
            [change.x, change.y, spin_change, 0.0].map(|value| (value * share) as f32)
        }));
    }
}

//! Goes through the neighbours, and hands each pair to the solver, the sweep, or both.

use super::admit::{Approach, admits, glide, passes_one_way};
use super::{Contact, Key};
use crate::body::{Bodies, Flags, State};
use crate::collide::{Feature, Manifold, Point, separation};
use crate::math::{max, min};
use crate::solver::{Grip, Solver, Touch};
use crate::tolerance::{NEAR, TOUCH};
use crate::{EventKinds, Vec2, World};

/// A ball that goes round more than this many radians of an arc in a step is left to the sweep.
const FASTEST_RIDE: f64 = 0.25;

struct Finder<'a> {
    bodies: &'a Bodies,
    solver: &'a mut Solver,
    /// The last step's contacts that are not yet behind the pair in hand.
    previous: &'a [Contact],
    current: &'a mut Vec<Contact>,
    first: &'a mut [u32],
    duration: f64,
    substeps: f64,
    wants_hits: bool,
}

impl World {
    /// Fills the solver, and lists the pairs to sweep. Returns false if it woke something, and must be run again.
    pub(crate) fn find_contacts(
        &mut self,
        solver: &mut Solver,
        swept: &mut Vec<[u32; 2]>,
        duration: f64,
    ) -> bool {
        let contacts = &mut self.contacts;
        std::mem::swap(&mut contacts.current, &mut contacts.previous);
        contacts.current.clear();
        contacts.first.resize(self.bodies.states.len(), 0);
        solver.clear(self.bodies.states.len());
        swept.clear();
        let mut pieces = std::mem::take(&mut solver.piece_pairs);
        let mut finder = Finder {
            bodies: &self.bodies,
            solver,
            previous: &contacts.previous,
            current: &mut contacts.current,
            first: &mut contacts.first,
            duration,
            substeps: self.settings.substeps().into(),
            wants_hits: self.events.wants(EventKinds::HIT),
        };
        for &[a, b] in self.neighbours.pairs() {
            if !self.neighbours.may_meet(a, b) || !finder.settles([a, b], &mut pieces) {
                swept.push([a, b]);
            }
        }
        solver.piece_pairs = pieces;
        if solver.sleepers.is_empty() {
            return true;
        }
        std::mem::swap(&mut contacts.current, &mut contacts.previous);
        solver.sleepers.iter().for_each(|&body| self.wake(body));
        false
    }
}

impl Finder<'_> {
    /// Returns true if the solver takes the pair off the sweep's hands.
    #[inline]
    fn settles(&mut self, bodies: [u32; 2], pieces: &mut Vec<[u32; 2]>) -> bool {
        let (a, b) = (self.bodies.state(bodies[0]), self.bodies.state(bodies[1]));
        let movers = a.is(Flags::DYNAMIC) && b.is(Flags::DYNAMIC);
        if movers && a.is(Flags::BALL) && b.is(Flags::BALL) {
            return self.balls(bodies, a, b);
        }
        if (a.flags | b.flags).has(Flags::VANISHES) || !(a.is_active() || b.is_active()) {
            return false;
        }
        let stretch = min(min(a.until, b.until), self.duration);
        let margin = NEAR + f64::from(max(a.jostle, b.jostle)) * self.duration;
        self.bodies.piece_pairs(bodies, [0.0, stretch], margin, pieces);
        let admitted = pieces.iter().filter(|&&pieces| self.pieces(Key { bodies, pieces }, a, b)).count();
        movers && admitted == 1 && bodies.iter().all(|&body| self.bodies.collider(body).pieces().len() == 1)
    }

    #[inline]
    fn remembered(&mut self, key: Key) -> Option<Contact> {
        while let [first, rest @ ..] = self.previous {
            if first.key >= key {
                return (first.key == key).then_some(*first);
            }
            self.previous = rest;
        }
        None
    }

    /// The speed that a contact's last load would give the pair in a step.
    #[inline]
    fn carried(&self, old: Option<Contact>, a: &State, b: &State) -> Option<f64> {
        let load = |old: Contact| f64::from(old.impulses[0] + old.impulses[1]) * self.substeps;
        old.filter(|old| old.loaded).map(|old| load(old) * (a.inverse_mass + b.inverse_mass))
    }

    #[inline]
    fn balls(&mut self, bodies: [u32; 2], a: &State, b: &State) -> bool {
        let (offset, reach) = (b.centre - a.centre, a.reach + b.reach);
        let in_flight = !(a.flags | b.flags).has(Flags::SUPPORTED | Flags::LINKED | Flags::CROWDED);
        if in_flight && offset.length_squared() > (reach + TOUCH) * (reach + TOUCH) {
            return false;
        }
        let (normal, distance) = offset.split_or_spread(bodies);
        let key = Key { bodies, pieces: [0, 0] };
        let old = self.remembered(key);
        let approach = Approach {
            normal,
            gap: distance - reach,
            closing: (a.velocity - b.velocity).dot(normal),
            swerve: 0.0,
            carried: self.carried(old, a, b),
            bounce: max(a.liveliness, b.liveliness).into(),
        };
        if !admits(a, b, &approach, self.duration) {
            return false;
        }
        let impulses = old.map_or([0.0; 4], |old| old.impulses);
        if let Some(index) = self.record(key, &approach, old, impulses, a.centre + normal * a.reach) {
            self.solver.add_ball(
                self.bodies,
                index,
                &self.current[index as usize],
                approach.gap,
                a.grip * b.grip,
            );
        }
        true
    }

    fn pieces(&mut self, key: Key, a: &State, b: &State) -> bool {
        let placed = [(0, a), (1, b)]
            .map(|(i, state)| self.bodies.placed(key.bodies[i], key.pieces[i], state.frame()));
        let apart = separation(placed[0], placed[1], glide(a, b, 0.0, self.duration));
        let held = (a.flags | b.flags).has(Flags::SUPPORTED | Flags::LINKED | Flags::CROWDED);
        if (!held && apart.gap >= NEAR) || passes_one_way(placed, [a, b], &apart) {
            return false;
        }
        let manifold = Manifold::new(placed[0], placed[1], &apart);
        let nearer = |best: &'_ Point, point: &'_ Point| point.gap < best.gap;
        let Some(nearest) =
            manifold.points().iter().reduce(|best, next| if nearer(best, next) { next } else { best })
        else {
            return false;
        };
        // A sleeper is woken by any moving geometry that is near it, even if that is moving away.
        if nearest.gap < NEAR && (a.flags | b.flags).has(Flags::KINEMATIC) && (a.is_asleep() || b.is_asleep())
        {
            self.solver.sleepers.push(key.bodies[usize::from(b.is_asleep())]);
            return false;
        }
        let closing =
            |point: &Point| (a.velocity_of(point.position) - b.velocity_of(point.position)).dot(apart.normal);
        let close = manifold.points().iter().filter(|point| point.gap < nearest.gap + TOUCH);
        let on_arc = matches!(apart.feature, Feature::Inside | Feature::Outside);
        let slide = if on_arc { (a.velocity - b.velocity).cross(apart.normal).abs() } else { 0.0 };
        if slide * apart.curvature.abs() * self.duration > FASTEST_RIDE {
            return false;
        }
        let materials = [0, 1].map(|i| self.bodies.material(key.bodies[i], key.pieces[i]));
        let old = self.remembered(key);
        let approach = Approach {
            normal: apart.normal,
            gap: nearest.gap,
            closing: close.map(closing).fold(f64::NEG_INFINITY, max),
            swerve: -apart.curvature * slide * slide,
            carried: self.carried(old, a, b),
            bounce: materials[0].bounce_with(materials[1]),
        };
        if !admits(a, b, &approach, self.duration) {
            return false;
        }
        let impulses = old.map_or([0.0; 4], |old| carry_over(&old, &manifold, apart.normal));
        let Some(index) = self.record(key, &approach, old, impulses, nearest.position) else { return true };
        self.current[index as usize].two_points = manifold.points().len() == 2;
        let contact = &self.current[index as usize];
        let grip = Grip::new(materials, [(a, placed[0].piece), (b, placed[1].piece)]);
        let simple = |state: &State| state.is(Flags::ROUND) || !state.is(Flags::DYNAMIC | Flags::KINEMATIC);
        if on_arc {
            self.solver.add_ride(index, apart.flipped, apart.feature == Feature::Inside, grip);
        } else if simple(a) && simple(b) && grip.is_plain() {
            self.solver.add_ball(self.bodies, index, contact, nearest.gap, grip.friction as f32);
        } else {
            self.solver.add_hull(self.bodies, index, contact, &manifold, grip);
        }
        true
    }

    /// Stores a contact and returns its number, unless one of its bodies must be woken first.
    #[inline]
    fn record(
        &mut self,
        key: Key,
        near: &Approach,
        old: Option<Contact>,
        impulses: [f32; 4],
        at: Vec2,
    ) -> Option<u32> {
        if let Some(&sleeper) = key.bodies.iter().find(|&&body| self.bodies.state(body).is_asleep()) {
            self.solver.sleepers.push(sleeper);
            return None;
        }
        let index = self.current.len() as u32;
        if self.current.last().is_none_or(|last| last.key.bodies[0] != key.bodies[0]) {
            self.first[key.bodies[0] as usize] = index;
        }
        let touching = near.gap < if old.is_some_and(|old| old.touching) { NEAR } else { TOUCH };
        let normal = [near.normal.x as f32, near.normal.y as f32];
        self.current.push(Contact { key, normal, impulses, two_points: false, loaded: false, touching });
        if self.wants_hits && !old.is_some_and(|old| old.touching) {
            self.solver.touches.push(Touch {
                contact: index,
                point: at,
                gap: near.gap,
                closing: near.closing,
            });
        }
        Some(index)
    }
}

/// Fits a contact's last impulses to its new points.
fn carry_over(old: &Contact, manifold: &Manifold, normal: Vec2) -> [f32; 4] {
    let [first, second, friction, rolling] = old.impulses;
    if normal.dot(Vec2::new(old.normal[0].into(), old.normal[1].into())) < 0.9 {
        return [0.0; 4];
    }
    let total = first + second;
    let [first, second] = match manifold.points() {
        [left, right] if left.gap > right.gap + NEAR => [0.0, total],
        [left, right] if right.gap > left.gap + NEAR => [total, 0.0],
        [_, _] if old.two_points => [first, second],
        [_, _] => [0.5 * total; 2],
        _ => [total, 0.0],
    };
    [first, second, friction, rolling]
}

impl Vec2 {
    /// As [`Self::split_or`], with a direction that differs from pair to pair, so that balls made at one point fan
    /// out and do not form a column.
    #[inline]
    fn split_or_spread(self, [a, b]: [u32; 2]) -> (Self, f64) {
        match self.split_or(Self::ZERO) {
            (Self::ZERO, length) => (Self::from_angle(2.4 * f64::from(a) + f64::from(b)), length),
            split => split,
        }
    }
}

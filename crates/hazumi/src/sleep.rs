//! Sleep: a group of bodies that rest on or hang from each other stops together, and wakes together.

use crate::body::{Flags, State};
use crate::islands::Islands;
use crate::{Bounds, Event, EventKinds, Vec2, World, tolerance};

/// Groups are considered this often, in seconds, and must have been calm for two such spells.
const SPELL: f64 = 0.25;
/// A calm body moves slower than this, in px/s…
const CALM_SPEED: f64 = 0.5;
/// …and speeds up slower than this, in px/s², which rules out the turning point of a swing.
const CALM_ACCELERATION: f64 = 20.0;
/// Below this speed, in px/s, a body that something holds has stopped: what is left is the solver's rounding.
const STOPPED: f64 = 0.01;

impl State {
    #[inline]
    pub fn note_calm(&mut self) {
        let rim = self.spin * crate::math::max(self.reach, 1.0);
        // A body that is being eased out of an overlap has drift, but no velocity.
        let calm = self.velocity.length_squared() + self.drift.length_squared() + rim * rim
            < CALM_SPEED * CALM_SPEED
            && self.acceleration.length_squared() < CALM_ACCELERATION * CALM_ACCELERATION;
        self.calm = if calm { self.calm.saturating_add(1) } else { 0 };
    }
}

/// Marks a group that must stay awake.
const RESTLESS: u8 = 1;

impl World {
    /// Wakes a body and its group.
    pub(crate) fn wake(&mut self, body: u32) {
        self.bodies.state_mut(body).calm = 0;
        let mut member = body;
        while self.bodies.state(member).is_asleep() {
            self.bodies.state_mut(member).flags.set(Flags::AWAKE, true);
            self.bodies.awake.push(member);
            self.bodies.sleeper_count -= 1;
            self.bodies.roster_changed = true;
            self.contacts.sleepers_changed = true;
            self.neighbours.sleepers_changed();
            self.events.report(EventKinds::SLEEP, Event::Wake { body: self.bodies.id(member) });
            member = self.bodies.info(member).next_asleep;
        }
    }

    /// Wakes a body and whatever is tied to it.
    pub(crate) fn wake_with_links(&mut self, body: u32) {
        self.wake(body);
        for index in 0..self.bodies.info(body).extras().links.len() {
            let (a, b) = self.link_ends(self.bodies.info(body).extras().links[index]);
            [Some(a), b.body()].into_iter().flatten().for_each(|end| self.wake(end));
        }
    }

    /// Wakes all that a change to this body, where it is now, could concern.
    pub(crate) fn disturb(&mut self, body: u32) {
        self.wake_with_links(body);
        let state = self.bodies.state(body);
        // What rests on a dynamic body sleeps in its group.
        if self.bodies.sleeper_count == 0 || state.is(Flags::DYNAMIC) || !state.is(Flags::SOLID) {
            return;
        }
        let bounds = self.bodies.collider(body).rough_bounds(state.frame()).grow(tolerance::NEAR);
        for other in self.neighbours.near(bounds, &self.bodies) {
            if self.bodies.state(other).is_asleep() && self.is_near(body, other) {
                self.wake(other);
            }
        }
    }

    fn is_near(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.bodies.state(a), self.bodies.state(b));
        let around = Bounds::at(first.frame().to_local(second.centre)).grow(second.reach + tolerance::NEAR);
        let mut near = false;
        self.bodies.collider(a).query(around, |piece| {
            let own = self.bodies.placed(a, piece, first.frame());
            near |= self.bodies.collider(b).pieces().iter().any(|piece| {
                let other = crate::collide::Placed { piece, frame: second.frame() };
                own.piece.meets(piece) && crate::collide::separation(own, other, None).gap < tolerance::NEAR
            });
        });
        near
    }

    /// Whether a body has been calm for long enough, and is not merely slow.
    fn has_settled(&mut self, body: u32, spell_steps: u32) -> bool {
        let state = self.bodies.state(body);
        if u32::from(state.calm) < spell_steps {
            return false;
        }
        let motion = [state.velocity.x, state.velocity.y, state.spin * crate::math::max(state.reach, 1.0)];
        let earlier = self.bodies.info(body).earlier_motion.map(f64::from);
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let speed = dot(motion, motion).sqrt();
        let unaccelerated = state.acceleration.length() < 10.0 * STOPPED;
        let slowing = dot(motion, earlier) < 0.98 * dot(earlier, earlier) && dot(earlier, earlier) > 0.0;
        let settled = if state.is(Flags::SUPPORTED) {
            speed < STOPPED || (slowing && speed < 0.2 * CALM_SPEED)
        } else if state.is(Flags::LINKED | Flags::TETHERED) {
            unaccelerated && speed < STOPPED && (slowing || speed < 0.1 * STOPPED)
        } else {
            // In the open, only drag stops a body; it has `speed / drag` px still to go.
            let def = &self.bodies.info(body).def;
            self.applied(body) == (Vec2::ZERO, 0.0)
                && state.velocity.length() <= tolerance::HOP * def.drag
                && motion[2].abs() <= tolerance::HOP * def.spin_drag
        };
        let ready = settled && u32::from(state.calm) >= 2 * spell_steps;
        self.bodies.infos[body as usize].earlier_motion = motion.map(|value| value as f32);
        ready
    }

    pub(crate) fn put_resting_groups_to_sleep(&mut self) {
        let spell_steps = (SPELL * self.settings.step_rate).ceil() as u32;
        if !self.settings.sleep
            || !self.steps.is_multiple_of(spell_steps.into())
            || self.bodies.awake.is_empty()
        {
            return;
        }
        if self.bodies.roster_changed {
            self.bodies.refresh_roster();
        }
        let mut islands = std::mem::take(&mut self.scratch.islands);
        islands.resize(self.bodies.states.len());
        let mut any = false;
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            let settled = self.bodies.state(body).is(Flags::DYNAMIC) && self.has_settled(body, spell_steps);
            islands.start(body, if settled { 0 } else { RESTLESS });
            any |= settled;
        }
        if any {
            self.find_groups(&mut islands);
            for index in 0..self.bodies.awake.len() {
                let body = self.bodies.awake[index];
                let root = islands.root(body);
                if islands.marks(root) == 0 {
                    self.put_to_sleep(body, root);
                }
            }
        }
        self.scratch.islands = islands;
    }

    fn find_groups(&self, islands: &mut Islands) {
        let mut tie = |a: u32, b: u32| {
            let states = [a, b].map(|body| self.bodies.state(body));
            match states.map(|state| state.is(Flags::DYNAMIC) && state.is(Flags::AWAKE)) {
                [true, true] => islands.join(a, b),
                [true, false] if states[1].is_active() => islands.mark(a, RESTLESS),
                [false, true] if states[0].is_active() => islands.mark(b, RESTLESS),
                _ => {}
            }
        };
        self.contacts.current.iter().for_each(|contact| tie(contact.key.bodies[0], contact.key.bodies[1]));
        for &body in &self.bodies.awake {
            for (a, b) in self.bodies.info(body).extras().links.iter().map(|&link| self.link_ends(link)) {
                b.body().into_iter().for_each(|b| tie(a, b));
            }
        }
    }

    /// `root` is the group's first body, so it is already asleep unless it is this one.
    fn put_to_sleep(&mut self, body: u32, root: u32) {
        let after_root = std::mem::replace(&mut self.bodies.infos[root as usize].next_asleep, body);
        self.bodies.infos[body as usize].next_asleep = if body == root { root } else { after_root };
        let state = self.bodies.state_mut(body);
        state.flags.set(Flags::AWAKE | Flags::CROWDED, false);
        state.coast();
        (state.velocity, state.spin, state.load, state.pull) = (Vec2::ZERO, 0.0, Vec2::ZERO, Vec2::ZERO);
        (state.until, state.calm, state.jostle) = (f64::INFINITY, 0, 0.0);
        let poses = &mut self.bodies.poses[body as usize];
        poses[0] = poses[1];
        self.bodies.sleeper_count += 1;
        self.bodies.roster_changed = true;
        self.contacts.sleepers_changed = true;
        self.neighbours.sleepers_changed();
        self.events.report(EventKinds::SLEEP, Event::Sleep { body: self.bodies.id(body) });
    }
}

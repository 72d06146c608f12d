//! Empties the solver: impulses into contacts, and motion into paths.

use super::tray::{Against, Slot, Tray};
use super::{Row, Solver};
use crate::body::{Bodies, Flags, State};
use crate::contact::{Contact, pressing};
use crate::math::{Both, clamp, max, min};
use crate::path::look_ahead;
use crate::sweep::is_audible;
use crate::tolerance::{HOP, NEAR};
use crate::{Event, EventKinds, Hit, Vec2, World};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether a body has been pushed by another dynamic body, and whether by geometry. Any thread may set these.
#[derive(Debug, Default)]
pub(super) struct Loads([AtomicBool; 2]);

impl Loads {
    #[inline(always)]
    fn take(&self) -> [bool; 2] {
        self.0.each_ref().both(|mark| {
            let was = mark.load(Relaxed);
            mark.store(false, Relaxed);
            was
        })
    }
}

impl Contact {
    /// `total` is the normal impulse over the step.
    #[inline(always)]
    fn take_result(&mut self, (against, impulses, total): (Against, [f32; 4], f32), loads: &[Loads]) {
        self.slot = Slot::Solved(total);
        // Loads beyond the range of the lanes are dropped, and the bodies keep their free paths.
        // An overlap is undone by a push that is then taken back, so it leaves no total.
        self.loaded = (total > 0.0 || self.gap < -HOP as f32) && total < f32::INFINITY;
        if self.loaded {
            (self.touching, self.impulses) = (true, impulses);
            let mark = usize::from(against != Against::Dynamic);
            for body in self.key.bodies {
                loads[body as usize].0[mark].store(true, Relaxed);
            }
        } else {
            self.impulses = [0.0; 4];
        }
    }
}

impl Tray {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn hand_back(&self, contact: &mut Contact, loads: &[Loads]) {
        if let Some(result) = self.result(contact.slot) {
            contact.take_result(result, loads);
        }
    }
}

impl World {
    #[inline(never)]
    pub(super) fn store_impulses(&mut self, solver: &mut Solver, duration: f64) {
        self.crew.share(&mut self.contacts.current, 2048, |contacts| {
            contacts.iter_mut().for_each(|contact| solver.tray.hand_back(contact, &solver.loads));
        });
        solver.network.store(&mut self.joints, duration, |index, impulses, total| {
            let contact = &mut self.contacts.current[index as usize];
            let dynamic = contact.key.bodies.both(|body| self.bodies.state(body).is(Flags::DYNAMIC));
            let against = if dynamic == [true; 2] { Against::Dynamic } else { Against::Fixed };
            contact.take_result((against, impulses, total), &solver.loads);
        });
    }

    /// In a crowd the solver takes hits as well as loads.
    pub(super) fn report_absorbed_hits(&mut self, solver: &Solver, duration: f64) {
        for touch in &solver.touches {
            let contact = &self.contacts.current[touch.contact as usize];
            let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
            let [first, second] = contact.key.bodies.map(|body| self.bodies.state(body));
            let gentle =
                max(pressing(first, second, normal) * duration, max(first.jostle, second.jostle).into());
            if let Slot::Solved(total) = contact.slot
                && contact.loaded
                && touch.closing > gentle
                && is_audible(touch.closing, 0.0)
            {
                let [a, b] = contact.key.bodies.map(|body| self.bodies.id(body));
                let time = clamp(f64::from(contact.gap) / touch.closing, 0.0, duration);
                let impulse = total.into();
                let hit = Hit { a, b, time, point: touch.point, normal, speed: touch.closing, impulse };
                self.events.report(EventKinds::HIT, Event::Hit(hit));
            }
        }
    }

    /// Gives each body that carried a load a path through the solver's result. The others keep their exact ones.
    #[inline(never)]
    pub(super) fn store_paths(&mut self, solver: &Solver, duration: f64) {
        let (Bodies { states, colliders, infos, awake, .. }, settings) = (&mut self.bodies, self.settings);
        let ((covers, loose), rows) = (self.neighbours.boxes(), &solver.rows);
        let (row_of, loads, colliders, infos) =
            (&rows.row_of[..], &solver.loads[..], &colliders[..], &infos[..]);
        let (velocities, shifts) = (&rows.velocity[..], &rows.shift[..]);
        self.crew.share_bodies(
            awake,
            (states, covers),
            2 * rows.bodies.len() > awake.len(),
            &mut self.scratch.leftovers,
            #[inline(always)]
            move |body, state, cover, left| {
                let row = row_of[body as usize] as usize;
                if row == 0 && (cover.stray < f32::INFINITY || !state.is(Flags::LEANING)) {
                    return;
                }
                let [stacked, grounded] = loads[body as usize].take();
                if !state.is(Flags::DYNAMIC) || !(stacked || grounded || state.is(Flags::LEANING)) {
                    return;
                }
                state.flags.set(Flags::CROWDED | Flags::RESTED, false);
                state.flags.set(Flags::SUPPORTED, stacked || grounded);
                state.flags.set(Flags::STACKED, stacked);
                (state.brace, state.jostle) = (Vec2::ZERO, 0.0);
                if !state.is(Flags::SUPPORTED | Flags::LINKED) {
                    return state.load = Vec2::ZERO;
                }
                let (velocity, shift, before) = (velocities[row], shifts[row], state.velocity);
                if stacked && state.creep(velocity, shift, duration, settings.step_rate) {
                    let stray = Vec2::new(shift[0].into(), shift[1].into()) - before * duration;
                    return cover.stray = (stray.x.abs() + stray.y.abs()) as f32;
                }
                let speed_limit = state.speed_limit(&infos[body as usize], &settings);
                state.follow_solver(velocity, shift, speed_limit, duration, settings.step_rate);
                cover.stray = state.stray_from(before, duration);
                if state.is(Flags::SOLID | Flags::SENSOR) {
                    cover.tight = state.path_box(&colliders[body as usize], duration);
                    left.escaped.offer(body, !loose[body as usize].contains(&cover.tight));
                }
            },
        );
    }
}

impl State {
    #[inline(always)]
    fn follow_solver(&mut self, velocity: Row, shift: Row, speed_limit: f64, duration: f64, rate: f64) {
        let (end, spin) = (Vec2::new(velocity[0].into(), velocity[1].into()), f64::from(velocity[2]));
        let (shift, turn) = (Vec2::new(shift[0].into(), shift[1].into()), f64::from(shift[2]));
        if !(end.x + end.y + spin + shift.x + shift.y + turn).is_finite() {
            return;
        }
        let (end, shift) = (end.capped(speed_limit), shift.capped(speed_limit * duration));
        self.flags.set(Flags::HELD, true);
        self.flags.set(Flags::CURVED, false);
        let (change, spin_change) = (end - self.velocity, spin - self.spin);
        let (pace, turn_rate) = (shift * rate, turn * rate);
        let last_load = std::mem::replace(&mut self.load, change * rate);
        let steady =
            duration * duration * (16.0 * self.pull.length_squared() + 2.0 * last_load.length_squared())
                + 0.1 * end.length_squared();
        // A load that came all at once is no parabola: the body takes the chord, at the velocity that it ends with.
        let (stray, spin_stray) = (pace - end + change * 0.5, turn_rate - spin + spin_change * 0.5);
        let sudden = change.length_squared() > steady;
        let sudden = sudden | (64.0 * stray.length_squared() > change.length_squared());
        let spun = sudden | (8.0 * spin_stray.abs() > spin_change.abs());
        // Multiplying by 0 or 1 is quicker than a branch that can't be guessed.
        let (change, spin_change) = (change * f64::from(!sudden), spin_change * f64::from(!spun));
        (self.velocity, self.acceleration, self.drift) =
            (end - change, change * rate, pace - end + change * 0.5);
        (self.spin, self.spin_acceleration) = (spin - spin_change, spin_change * rate);
        self.spin_drift = turn_rate - spin + spin_change * 0.5;
        self.bear_load(duration, rate);
        look_ahead(self, duration);
    }

    /// The short way for a body in a pile that hardly moves: it takes the chord, which its box already holds.
    /// Returns false if it moves more than that.
    #[inline(always)]
    fn creep(&mut self, velocity: Row, shift: Row, duration: f64, rate: f64) -> bool {
        let moved = shift[0].abs() + shift[1].abs() + shift[2].abs() * self.reach as f32;
        let speed = velocity[0].abs() + velocity[1].abs() + velocity[2].abs() * self.reach as f32;
        let is_slight = moved + speed * (duration as f32) < (0.4 * NEAR) as f32;
        if !is_slight || self.is(Flags::LINKED | Flags::TETHERED | Flags::TUNED) || self.until < duration {
            return false;
        }
        let (end, spin) = (Vec2::new(velocity[0].into(), velocity[1].into()), f64::from(velocity[2]));
        self.flags.set(Flags::HELD, true);
        self.load = (end - self.velocity) * rate;
        (self.velocity, self.acceleration) = (end, Vec2::ZERO);
        self.drift = Vec2::new(shift[0].into(), shift[1].into()) * rate - end;
        (self.spin, self.spin_acceleration, self.spin_drift) = (spin, 0.0, f64::from(shift[2]) * rate - spin);
        self.bear_load(duration, rate);
        true
    }

    /// Works out its `brace` and `jostle` from its `load`.
    #[inline(always)]
    fn bear_load(&mut self, duration: f64, rate: f64) {
        let reaction = self.load - self.pull;
        if self.is(Flags::SUPPORTED) && reaction.dot(self.pull) < 0.0 {
            self.brace = reaction;
        }
        if self.is(Flags::STACKED) {
            let greatest = (max(self.pull.length_squared(), self.load.length_squared()) as f32).sqrt();
            self.jostle = min(greatest * duration as f32, (0.25 * self.reach * rate) as f32);
        }
    }
}

//! Empties the solver: impulses into contacts, and motion into paths.

use super::Solver;
use crate::base::math::{Both, clamp, max, min};
use crate::base::simd::Row;
use crate::base::tolerance::{HOP, NEAR};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{Contact, ContactCache};
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, Touch, is_audible, pressing};
use crate::step::trajectory::{Forces, look_ahead};
use crate::{Event, EventKinds, Hit, Vec2};

impl Contact {
    /// `total` is the normal impulse over the step.
    #[inline(always)]
    fn take_result(&mut self, (against, impulses, total): (Against, [f32; 4], f32), loads: &mut [[bool; 2]]) {
        self.total = total;
        // Loads beyond the range of the lanes are dropped, and the bodies keep their free paths.
        // An overlap is undone by a push that is then taken back, so it leaves no total.
        self.loaded = (total > 0.0 || self.gap < -HOP as f32) && total < f32::INFINITY;
        if self.loaded {
            (self.touching, self.impulses) = (true, impulses);
            let mark = usize::from(against != Against::Dynamic);
            for body in self.key.bodies {
                loads[body as usize][mark] = true;
            }
        } else {
            self.impulses = [0.0; 4];
        }
    }
}

impl Solver {
    #[inline(never)]
    pub(super) fn store_impulses(
        &mut self,
        bodies: &Bodies,
        contacts: &mut ContactCache,
        joints: &mut [JointLoad],
        duration: f64,
    ) {
        self.loads.fill([false; 2]);
        for (contact, &lane) in contacts.current.iter_mut().zip(&self.contacts.lanes) {
            if let Some(result) = self.contacts.result(lane) {
                contact.take_result(result, &mut self.loads);
            }
        }
        self.network.store(joints, duration, |key, impulses, total| {
            let Ok(index) = contacts.current.binary_search_by_key(&key, |contact| contact.key) else {
                return;
            };
            let dynamic = key.bodies.both(|body| bodies.state(body).is(Flags::DYNAMIC));
            let against = if dynamic == [true; 2] { Against::Dynamic } else { Against::Fixed };
            contacts.current[index].take_result((against, impulses, total), &mut self.loads);
        });
    }

    /// Gives each body that carried a load a path through the solver's result. The others keep their exact ones.
    #[inline(never)]
    pub(super) fn store_paths(&self, cx: StepContext, bodies: &mut Bodies) {
        let (Bodies { states, swept, colliders, infos, poses, awake, .. }, duration) = (bodies, cx.duration);
        let (forces, rate) =
            (Forces { settings: cx.settings, links: cx.links, infos, poses }, cx.settings.step_rate);
        let (row_of, loads, colliders) = (&self.rows.row_of[..], &self.loads[..], &colliders[..]);
        let (velocities, shifts) = (&self.rows.velocity[..], &self.rows.shift[..]);
        cx.executor.for_each_body(
            awake,
            (states, swept),
            #[inline(always)]
            move |body, state, swept| {
                let row = row_of[body as usize] as usize;
                if row == 0 && (swept.stray < f32::INFINITY || !state.is(Flags::LEANING)) {
                    return;
                }
                let [stacked, grounded] = if row == 0 { [false; 2] } else { loads[body as usize] };
                if !state.is(Flags::DYNAMIC) || !(stacked || grounded || state.is(Flags::LEANING)) {
                    return;
                }
                state.flags.set(Flags::CROWDED | Flags::RESTED, false);
                state.flags.set(Flags::SUPPORTED, stacked || grounded);
                state.flags.set(Flags::STACKED, stacked);
                (state.brace, state.margin_speed) = (Vec2::ZERO, 0.0);
                if !state.is(Flags::SUPPORTED | Flags::LINKED) {
                    return state.load = Vec2::ZERO;
                }
                let (velocity, shift, before) = (velocities[row], shifts[row], state.velocity);
                if stacked && state.creep(velocity, shift, duration, rate) {
                    let stray = Vec2::new(shift[0].into(), shift[1].into()) - before * duration;
                    return swept.stray = (stray.x.abs() + stray.y.abs()) as f32;
                }
                let speed_limit = forces.speed_limit(body, state);
                state.follow_solver(velocity, shift, speed_limit, duration, rate);
                swept.stray = state.stray_from(before, duration);
                if state.is(Flags::SOLID | Flags::SENSOR) {
                    swept.aabb = state.path_box(&colliders[body as usize], duration);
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
        (self.velocity, self.acceleration, self.pseudo_velocity) =
            (end - change, change * rate, pace - end + change * 0.5);
        (self.spin, self.spin_acceleration) = (spin - spin_change, spin_change * rate);
        self.pseudo_spin = turn_rate - spin + spin_change * 0.5;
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
        self.pseudo_velocity = Vec2::new(shift[0].into(), shift[1].into()) * rate - end;
        (self.spin, self.spin_acceleration, self.pseudo_spin) =
            (spin, 0.0, f64::from(shift[2]) * rate - spin);
        self.bear_load(duration, rate);
        true
    }

    /// Works out its `brace` and `margin_speed` from its `load`.
    #[inline(always)]
    fn bear_load(&mut self, duration: f64, rate: f64) {
        let reaction = self.load - self.pull;
        if self.is(Flags::SUPPORTED) && reaction.dot(self.pull) < 0.0 {
            self.brace = reaction;
        }
        if self.is(Flags::STACKED) {
            let greatest = (max(self.pull.length_squared(), self.load.length_squared()) as f32).sqrt();
            self.margin_speed = min(greatest * duration as f32, (0.25 * self.reach * rate) as f32);
        }
    }
}

/// In a crowd the solver takes hits as well as loads.
pub(super) fn report_absorbed_hits(
    touches: &[Touch],
    bodies: &Bodies,
    contacts: &ContactCache,
    events: &mut Events,
    duration: f64,
) {
    for touch in touches {
        let Some(contact) = contacts.get(touch.key) else { continue };
        let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
        let [first, second] = contact.key.bodies.map(|body| bodies.state(body));
        let gentle = max(
            pressing(first, second, normal) * duration,
            max(first.margin_speed, second.margin_speed).into(),
        );
        if contact.loaded && touch.closing > gentle && is_audible(touch.closing, 0.0) {
            let [a, b] = contact.key.bodies.map(|body| bodies.id(body));
            let time = clamp(f64::from(contact.gap) / touch.closing, 0.0, duration);
            let impulse = contact.total.into();
            let hit = Hit { a, b, time, point: touch.point, normal, speed: touch.closing, impulse };
            events.report(EventKinds::HIT, Event::Hit(hit));
        }
    }
}

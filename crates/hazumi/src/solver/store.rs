//! Empties the solver: impulses into contacts, and motion into paths.

use super::Solver;
use crate::body::Flags;
use crate::contact::pressing;
use crate::math::{clamp, max, min};
use crate::path::look_ahead;
use crate::sweep::is_audible;
use crate::tolerance::HOP;
use crate::{Event, EventKinds, Hit, Vec2, World};

const PUSHED: u8 = 1;
const STACKED: u8 = 2;

impl World {
    pub(super) fn store_impulses(&mut self, solver: &mut Solver, duration: f64) {
        let Solver { rows, totals, loads, .. } = solver;
        let contacts = &mut self.contacts.current;
        loads.clear();
        loads.resize(rows.bodies.len(), 0);
        totals.resize(if solver.touches.is_empty() { 0 } else { contacts.len() }, 0.0);
        let mut store = |source: u32, [a, b]: [u32; 2], impulses: [f32; 4], total: f32, gap: f32| {
            let contact = &mut contacts[source as usize];
            // Loads beyond the range of the lanes are dropped, and the bodies keep their free paths.
            // An overlap is undone by a push that is then taken back, so it leaves no total.
            let loaded = (total > 0.0 || gap < -HOP as f32) && total.is_finite();
            (contact.impulses, contact.loaded) = (if loaded { impulses } else { [0.0; 4] }, loaded);
            contact.touching |= loaded;
            let stacked = rows.traits[a as usize][0] > 0.0 && rows.traits[b as usize][0] > 0.0;
            let load = u8::from(loaded) * (PUSHED | (u8::from(stacked) * STACKED));
            loads[a as usize] |= load;
            loads[b as usize] |= load;
            if let Some(slot) = totals.get_mut(source as usize) {
                *slot = total;
            }
        };
        for (batch, lanes) in solver.balls.iter().flat_map(|palette| palette.filled()) {
            for lane in 0..lanes {
                let (ends, impulses) = (&batch.ends, [batch.push[lane], 0.0, batch.slide[lane], 0.0]);
                store(
                    ends.source[lane],
                    [ends.a[lane], ends.b[lane]],
                    impulses,
                    batch.total[lane],
                    batch.first_gap[lane],
                );
            }
        }
        for (batch, lanes) in solver.hulls.iter().flat_map(|palette| palette.filled()) {
            for lane in 0..lanes {
                let ([first, second], ends) = (&batch.points, &batch.ends);
                let impulses = [&first.impulse, &second.impulse, &batch.tangent.impulse, &batch.rolling];
                store(
                    ends.source[lane],
                    [ends.a[lane], ends.b[lane]],
                    impulses.map(|all| all[lane]),
                    batch.total[lane],
                    min(batch.first_gaps[0][lane], batch.first_gaps[1][lane]),
                );
            }
        }
        solver.network.store(&mut self.joints, duration, store);
        self.report_absorbed_hits(solver, duration);
    }

    /// In a crowd the solver takes hits as well as loads.
    fn report_absorbed_hits(&mut self, solver: &Solver, duration: f64) {
        for touch in &solver.touches {
            let contact = &self.contacts.current[touch.contact as usize];
            let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
            let [first, second] = contact.key.bodies.map(|body| self.bodies.state(body));
            let gentle =
                max(pressing(first, second, normal) * duration, max(first.jostle, second.jostle).into());
            if contact.loaded && touch.closing > gentle && is_audible(touch.closing, 0.0) {
                let [a, b] = contact.key.bodies.map(|body| self.bodies.id(body));
                let time = clamp(touch.gap / touch.closing, 0.0, duration);
                let impulse = solver.totals[touch.contact as usize].into();
                let hit = Hit { a, b, time, point: touch.point, normal, speed: touch.closing, impulse };
                self.events.report(EventKinds::HIT, Event::Hit(hit));
            }
        }
    }

    /// Gives each body that carried a load a path through the solver's result. The others keep their exact ones.
    pub(super) fn store_paths(&mut self, solver: &mut Solver, duration: f64) {
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            let row = solver.rows.row_of[body as usize] as usize;
            let load = if row == 0 { 0 } else { solver.loads[row] };
            let state = self.bodies.state_mut(body);
            if !state.is(Flags::DYNAMIC)
                || (load == 0 && !state.is(Flags::SUPPORTED | Flags::CROWDED | Flags::LINKED | Flags::RESTED))
            {
                continue;
            }
            state.flags.set(Flags::CROWDED | Flags::RESTED, false);
            state.flags.set(Flags::SUPPORTED, load & PUSHED != 0);
            state.flags.set(Flags::STACKED, load & STACKED != 0);
            (state.brace, state.jostle) = (Vec2::ZERO, 0.0);
            if !state.is(Flags::SUPPORTED | Flags::LINKED) {
                state.load = Vec2::ZERO;
            } else {
                self.follow_solver(body, solver.rows.velocity[row], solver.rows.shift[row], duration);
                if self.bodies.state(body).is(Flags::SOLID | Flags::SENSOR)
                    && self.neighbours.cover(body, self.path_bounds(body, duration))
                {
                    solver.escaped.push(body);
                }
            }
        }
    }

    #[inline]
    fn follow_solver(&mut self, body: u32, velocity: super::Row, shift: super::Row, duration: f64) {
        let speed_limit = self.speed_limit(body);
        let state = self.bodies.state_mut(body);
        let (end, spin) = (Vec2::new(velocity[0].into(), velocity[1].into()), f64::from(velocity[2]));
        let (shift, turn) = (Vec2::new(shift[0].into(), shift[1].into()), f64::from(shift[2]));
        if !(end.x + end.y + spin + shift.x + shift.y + turn).is_finite() {
            return;
        }
        let (end, shift) = (end.capped(speed_limit), shift.capped(speed_limit * duration));
        state.flags.set(Flags::HELD, true);
        state.flags.set(Flags::CURVED, false);
        state.fit(shift, end, duration);
        state.fit_turn(turn, spin, duration);
        let last_load = std::mem::replace(&mut state.load, state.acceleration);
        let change = (state.load * duration).length_squared();
        let steady =
            duration * duration * (16.0 * state.pull.length_squared() + 2.0 * last_load.length_squared())
                + 0.1 * end.length_squared();
        // A load that came all at once is no parabola: the body takes the chord, at the velocity that it ends with.
        let sudden = 64.0 * state.drift.length_squared() > change || change > steady;
        if sudden {
            (state.velocity, state.acceleration, state.drift) = (end, Vec2::ZERO, shift / duration - end);
        }
        if sudden || 8.0 * state.spin_drift.abs() > (spin - state.spin).abs() {
            (state.spin, state.spin_acceleration, state.spin_drift) = (spin, 0.0, turn / duration - spin);
        }
        let reaction = state.load - state.pull;
        if state.is(Flags::SUPPORTED) && reaction.dot(state.pull) < 0.0 {
            state.brace = reaction;
        }
        if state.is(Flags::STACKED) {
            let greatest = max(state.pull.length_squared(), state.load.length_squared()).sqrt();
            state.jostle = min(greatest * duration, 0.25 * state.reach / duration) as f32;
        }
        look_ahead(state, duration);
    }
}

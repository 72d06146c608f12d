//! Stage 4: impacts, in time order along the bodies' paths.

mod bounce;
mod budget;
mod impulse;
mod time;

pub(crate) use bounce::is_audible;

use crate::World;
use crate::body::Flags;
use crate::contact::Key;
use crate::joint::Network;
use crate::math::{max, min};
use crate::neighbours::{Filter, Found};
use crate::path::look_ahead;
use crate::solver::Solver;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An impact that lies ahead; or, with the same body twice, the end of a stretch of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Appointment {
    /// The bits of a time that is not negative, which sort as it does.
    time: u64,
    key: Key,
    stamps: [u32; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Sweep {
    /// The pairs to look at first.
    pub pairs: Vec<[u32; 2]>,
    queue: BinaryHeap<Reverse<Appointment>>,
    found: Found,
    pieces: Vec<[u32; 2]>,
    network: Network,
    speeds: Vec<f64>,
    /// The bodies whose paths the impact in hand has changed, with the change in each one's velocity.
    moved: Vec<(u32, crate::Vec2)>,
    duration: f64,
}

impl World {
    pub(crate) fn carry_impacts(&mut self, sweep: &mut Sweep, solver: &Solver, duration: f64) {
        sweep.duration = duration;
        for &body in &solver.escaped {
            self.neighbours.refile(body, self.bodies.state(body), duration);
        }
        solver.escaped.iter().for_each(|&body| self.foresee_around(sweep, body));
        for index in 0..sweep.pairs.len() {
            let [a, b] = sweep.pairs[index];
            if self.neighbours.may_meet(a, b) {
                self.foresee(sweep, [a, b]);
            }
        }
        self.bodies.awake.iter().for_each(|&body| self.foresee_path_end(sweep, body));

        while let Some(Reverse(Appointment { time, key, stamps })) = sweep.queue.pop() {
            let ([a, b], time) = (key.bodies.map(|body| self.bodies.state(body)), f64::from_bits(time));
            if [a.stamp, b.stamp] != stamps || (a.flags | b.flags).has(Flags::GONE) {
                continue;
            }
            sweep.moved.clear();
            if key.bodies[0] == key.bodies[1] {
                self.continue_path(key.bodies[0], time, duration);
                sweep.moved.push((key.bodies[0], crate::Vec2::ZERO));
            } else if budget::allows(key.bodies, a, b) {
                self.strike(sweep, key, time);
            }
            self.follow_up(sweep);
        }
    }

    fn continue_path(&mut self, body: u32, time: f64, end: f64) {
        self.advance(body, time);
        let state = self.bodies.state_mut(body);
        state.legs = state.legs.saturating_add(1);
        let curves = state.is(Flags::TETHERED | Flags::TUNED) && !state.is(Flags::LINKED);
        if state.is(Flags::HELD) && !curves { look_ahead(state, end) } else { self.plan_flight(body, end) }
    }

    /// Looks ahead again for every body whose path has changed.
    fn follow_up(&mut self, sweep: &mut Sweep) {
        for &(body, _) in &sweep.moved {
            self.bodies.state_mut(body).stamp += 1;
            if self.bodies.state(body).is(Flags::SOLID | Flags::SENSOR)
                && self.neighbours.cover(body, self.path_bounds(body, sweep.duration))
            {
                self.neighbours.refile(body, self.bodies.state(body), sweep.duration);
            }
        }
        for index in 0..sweep.moved.len() {
            let body = sweep.moved[index].0;
            self.foresee_around(sweep, body);
            self.foresee_path_end(sweep, body);
        }
    }

    #[inline]
    fn foresee_path_end(&self, sweep: &mut Sweep, body: u32) {
        let state = self.bodies.state(body);
        if state.until < sweep.duration {
            self.appoint(sweep, Key { bodies: [body; 2], pieces: [0; 2] }, state.until);
        }
    }

    fn foresee_around(&self, sweep: &mut Sweep, body: u32) {
        if !self.bodies.state(body).is(Flags::SOLID) {
            return;
        }
        self.neighbours.around(body, &mut sweep.found);
        let filter = Filter { bodies: &self.bodies, joined: &self.joined };
        for index in 0..sweep.found.bodies().len() {
            let other = sweep.found.bodies()[index];
            if self.neighbours.may_meet(body, other) && filter.allows(body, other) {
                self.foresee(sweep, [body.min(other), body.max(other)]);
            }
        }
    }

    /// Finds when two bodies next hit. The answer depends on their paths alone, not on when it is asked for.
    #[inline]
    fn foresee(&self, sweep: &mut Sweep, bodies: [u32; 2]) {
        let (a, b) = (self.bodies.state(bodies[0]), self.bodies.state(bodies[1]));
        let movers = a.is(Flags::DYNAMIC) && b.is(Flags::DYNAMIC);
        if (movers && self.neighbours.is_jammed()) || !budget::allows(bodies, a, b) {
            return;
        }
        let window = [max(a.since, b.since), min(min(a.until, b.until), sweep.duration)];
        if !time::within_reach(a, b, window) {
            return;
        }
        // The solver keeps its own pairs apart until one of them is hit. Geometry is swept regardless.
        let trusted = movers && !(a.flags | b.flags).has(Flags::STRUCK);
        if movers && a.is(Flags::ROUND) && b.is(Flags::ROUND) {
            let key = Key { bodies, pieces: [0; 2] };
            let contact = self.contacts.get(key);
            if !(trusted && contact.is_some())
                && let Some(time) =
                    time::of_balls(a, b, window, contact.is_some_and(|contact| contact.loaded))
            {
                self.appoint(sweep, key, time);
            }
        } else if a.is_active() || b.is_active() {
            self.foresee_pieces(sweep, bodies, window, trusted);
        }
    }

    fn foresee_pieces(&self, sweep: &mut Sweep, bodies: [u32; 2], window: [f64; 2], trusted: bool) {
        let states = bodies.map(|body| self.bodies.state(body));
        self.bodies.piece_pairs(bodies, window, crate::tolerance::TOUCH, &mut sweep.pieces);
        for index in 0..sweep.pieces.len() {
            let key = Key { bodies, pieces: sweep.pieces[index] };
            let contact = self.contacts.get(key);
            if trusted && contact.is_some() {
                continue;
            }
            let search = time::Search {
                states,
                pieces: [0, 1].map(|side| self.bodies.piece(bodies[side], key.pieces[side])),
                duration: sweep.duration,
                may_sink: contact.is_some_and(|contact| contact.loaded),
            };
            if let Some(time) = search.run(window) {
                self.appoint(sweep, key, time);
            }
        }
    }

    #[inline]
    fn appoint(&self, sweep: &mut Sweep, key: Key, time: f64) {
        let stamps = key.bodies.map(|body| self.bodies.state(body).stamp);
        sweep.queue.push(Reverse(Appointment {
            time: min(time, sweep.duration).abs().to_bits(),
            key,
            stamps,
        }));
    }
}

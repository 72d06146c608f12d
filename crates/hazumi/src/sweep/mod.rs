//! Stage 5: impacts, in time order along the bodies' paths.

mod agenda;
mod audit;
mod bounce;
mod budget;
mod fetch;
mod impulse;
mod time;

pub(crate) use bounce::is_audible;

use crate::body::{Flags, State};
use crate::contact::Key;
use crate::joint::Network;
use crate::math::{Both, max, min};
use crate::neighbours::{Filter, Found, Near, Sieve, keep};
use crate::path::look_ahead;
use crate::reserve::Room;
use crate::{Vec2, World, cache};
use agenda::{Agenda, Appointment};

#[derive(Debug, Default)]
pub(crate) struct Sweep {
    /// The pairs to look at first.
    pub pairs: Vec<Near>,
    escaped: Vec<u32>,
    #[cfg(feature = "threads")]
    helpers: Vec<Sweep>,
    agenda: Agenda,
    found: Found,
    others: Sieve<u32>,
    pieces: Vec<[u32; 2]>,
    network: Network,
    speeds: Vec<f64>,
    moved: Vec<Moved>,
    duration: f64,
}

/// A body whose path the impact in hand has changed, as it was before.
#[derive(Clone, Copy, Debug, Default)]
struct Moved {
    body: u32,
    velocity: Vec2,
    /// See [`State::work_ahead`].
    work_ahead: f64,
}

/// A guess at the most pieces, bodies or equations that one impact involves.
const FEW: usize = 32;

impl Sweep {
    pub fn reserve(&mut self, room: Room) {
        reserve!(room.pairs(); self.pairs);
        reserve!(room.bodies; self.escaped);
        reserve!(FEW; self.pieces, self.speeds, self.moved);
        self.agenda.reserve(2 * room.bodies);
        self.found.reserve(room.bodies);
        self.others.reserve(room.bodies);
        self.network.reserve(FEW, room.slots);
    }

    /// Its stamps are those that every body begins the step with.
    #[inline]
    fn appoint(&mut self, key: Key, time: f64) {
        self.agenda.fresh.push(Appointment {
            time: min(time, self.duration).abs().to_bits(),
            key,
            stamps: [0; 2],
        });
    }
}

/// The times between which both bodies' paths are known.
#[inline(always)]
fn window(a: &State, b: &State, end: f64) -> [f64; 2] {
    [max(a.since, b.since), min(min(a.until, b.until), end)]
}

impl World {
    #[inline(never)]
    pub(crate) fn carry_impacts(&mut self, sweep: &mut Sweep, duration: f64) {
        sweep.duration = duration;
        // These are the bodies that the solver has moved out of their loose boxes.
        sweep.escaped.clear();
        self.scratch.leftovers.iter().for_each(|left| sweep.escaped.extend_from_slice(left.escaped.items()));
        for &body in &sweep.escaped {
            self.neighbours.note_escape(body);
            self.neighbours.refile(body, self.bodies.state(body), duration);
        }
        let (mut pairs, escaped) = (std::mem::take(&mut sweep.pairs), std::mem::take(&mut sweep.escaped));
        if !self.share_first_look(sweep, &mut pairs, &escaped) {
            self.take_first_look(sweep, &mut pairs, &escaped, &self.bodies.awake);
        }
        (sweep.pairs, sweep.escaped) = (pairs, escaped);

        sweep.agenda.sort(duration);
        let is_large = cache::is_outgrown(self.bodies.awake.len());
        while let Some((Appointment { time, key, stamps }, was_sorted)) = sweep.agenda.next() {
            if is_large {
                self.fetch_for_impacts(&sweep.agenda, was_sorted);
            }
            let ([a, b], time) = (key.bodies.both(|body| self.bodies.state(body)), f64::from_bits(time));
            if [a.stamp, b.stamp] != stamps || (a.flags | b.flags).has(Flags::GONE) {
                continue;
            }
            sweep.moved.clear();
            if key.bodies[0] == key.bodies[1] {
                self.continue_path(key.bodies[0], time, duration);
                sweep.moved.push(Moved { body: key.bodies[0], ..Moved::default() });
            } else if budget::allows(key.bodies, a, b) {
                self.strike(sweep, key, time);
            }
            self.follow_up(sweep);
        }
    }

    /// Makes the appointments that the step begins with, for some of its pairs and bodies.
    fn take_first_look(&self, sweep: &mut Sweep, pairs: &mut [Near], escaped: &[u32], awake: &[u32]) {
        let is_large = cache::is_outgrown(self.bodies.awake.len());
        for (index, &body) in escaped.iter().enumerate() {
            if is_large {
                self.fetch_for_escaped(&escaped[index + 1..]);
            }
            self.foresee_around(sweep, &[body]);
        }
        // Weeding pairs out first, with no branch, lets the memory for many be fetched at once.
        let count = keep(pairs, |near| {
            if is_large {
                self.neighbours.fetch_later_covers(near.bodies);
            }
            self.neighbours.may_reach(near)
        });
        for (index, near) in pairs[..count].iter().enumerate() {
            if is_large {
                self.fetch_for_pairs(&pairs[index..count]);
            }
            self.foresee(sweep, near.bodies);
        }
        for &body in awake.iter().filter(|&&body| self.neighbours.may_end_early(body)) {
            self.foresee_path_end(sweep, body);
        }
    }

    /// The same on several threads, if that is worthwhile. The order of making appointments changes nothing.
    #[cfg(feature = "threads")]
    fn share_first_look(&self, sweep: &mut Sweep, pairs: &mut [Near], escaped: &[u32]) -> bool {
        let awake = &self.bodies.awake;
        let Some(size) = self.crew.part_size(awake.len(), 1024) else { return false };
        let count = awake.len().div_ceil(size);
        let (mut pairs, mut escaped) =
            (pairs.chunks_mut(pairs.len() / count + 1), escaped.chunks(escaped.len() / count + 1));
        sweep.helpers.resize_with(count.max(sweep.helpers.len()), Sweep::default);
        let parts = sweep.helpers.iter_mut().zip(awake.chunks(size));
        let parts =
            parts.map(|part| (part, pairs.next().unwrap_or_default(), escaped.next().unwrap_or_default()));
        self.crew.run(parts, |((helper, awake), pairs, escaped)| {
            helper.duration = sweep.duration;
            self.take_first_look(helper, pairs, escaped, awake);
        });
        sweep.helpers.iter_mut().for_each(|helper| sweep.agenda.fresh.append(&mut helper.agenda.fresh));
        true
    }

    #[cfg(not(feature = "threads"))]
    fn share_first_look(&self, _: &mut Sweep, _: &mut [Near], _: &[u32]) -> bool {
        false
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
        for &Moved { body, .. } in &sweep.moved {
            self.bodies.state_mut(body).stamp += 1;
            if self.cover_path(body, sweep.duration) {
                self.neighbours.refile(body, self.bodies.state(body), sweep.duration);
            }
        }
        // Most impacts move two bodies that touch, and one search serves them both.
        let mut next = 0;
        while let Some(&Moved { body, .. }) = sweep.moved.get(next) {
            let partner = sweep.moved.get(next + 1).map(|moved| moved.body);
            let bodies =
                [body, partner.filter(|&other| self.neighbours.may_meet(body, other)).unwrap_or(body)];
            let bodies = &bodies[..1 + usize::from(bodies[1] != body)];
            self.foresee_around(sweep, bodies);
            bodies.iter().for_each(|&body| self.foresee_path_end(sweep, body));
            next += bodies.len();
        }
        for appointment in &mut sweep.agenda.fresh {
            appointment.stamps = appointment.key.bodies.both(|body| self.bodies.state(body).stamp);
        }
    }

    #[inline(always)]
    fn foresee_path_end(&self, sweep: &mut Sweep, body: u32) {
        let state = self.bodies.state(body);
        if state.until < sweep.duration {
            sweep.appoint(Key { bodies: [body; 2], pieces: [0; 2] }, state.until);
        }
    }

    /// For one body, or for two that are close.
    fn foresee_around(&self, sweep: &mut Sweep, bodies: &[u32]) {
        if !bodies.iter().any(|&body| self.bodies.state(body).is(Flags::SOLID)) {
            return;
        }
        self.neighbours.around(bodies, &mut sweep.found);
        self.fetch_found(&sweep.found);
        let filter = Filter { bodies: &self.bodies, joined: &self.joined };
        for &body in bodies {
            sweep.others.clear();
            sweep.others.offer_all(sweep.found.bodies().iter().map(|&other| {
                (other, (other != body) & (other != bodies[0]) & self.neighbours.may_meet(body, other))
            }));
            for index in 0..sweep.others.len() {
                let other = sweep.others.items()[index];
                if filter.allows(body, other) {
                    self.foresee(sweep, [body.min(other), body.max(other)]);
                }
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
        let window = window(a, b, sweep.duration);
        if !time::within_reach(a, b, window) {
            return;
        }
        // The solver keeps its own pairs apart until one of them is hit. Geometry is swept regardless.
        let trusted = movers && !(a.flags | b.flags).has(Flags::STRUCK);
        let on_peg = || {
            a.flags.only(b.flags).has(Flags::BALL)
                && !(a.flags | b.flags).has(Flags::HELD | Flags::KINEMATIC | Flags::RESTED)
        };
        if a.is(Flags::ROUND)
            && b.is(Flags::ROUND)
            && (movers || (on_peg() && (a.is_active() || b.is_active()) && time::are_apart(a, b, window[0])))
        {
            let key = Key { bodies, pieces: [0; 2] };
            let contact = self.contacts.get(key);
            if !(trusted && contact.is_some())
                && let Some(time) =
                    time::of_balls(a, b, window, contact.is_some_and(|contact| contact.loaded))
            {
                sweep.appoint(key, time);
            }
        } else if a.is_active() || b.is_active() {
            self.foresee_pieces(sweep, bodies, window, trusted);
        }
    }

    fn foresee_pieces(&self, sweep: &mut Sweep, bodies: [u32; 2], window: [f64; 2], trusted: bool) {
        let states = bodies.both(|body| self.bodies.state(body));
        self.bodies.piece_pairs(bodies, window, crate::tolerance::TOUCH, &mut sweep.pieces);
        for index in 0..sweep.pieces.len() {
            let key = Key { bodies, pieces: sweep.pieces[index] };
            let contact = self.contacts.get(key);
            if contact.is_some_and(|contact| trusted || time::stays_put(states, contact, window[1])) {
                continue;
            }
            let search = time::Search {
                states,
                pieces: [0, 1].both(|side| self.bodies.piece(bodies[side], key.pieces[side])),
                duration: sweep.duration,
                may_sink: contact.is_some_and(|contact| contact.loaded),
            };
            if let Some(time) = search.run(window) {
                sweep.appoint(key, time);
            }
        }
    }
}

//! Continuous collision: impacts, in time order along the bodies' paths.

mod audit;
mod bounce;
mod budget;
mod impulse;
mod queue;
mod time_of_impact;

use super::context::StepContext;
use super::narrow_phase::SweptPair;
use super::trajectory::{self, Trails};
use crate::base::math::{Both, max, min};
use crate::model::body::{Bodies, Flags, State, SweptAabb};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use crate::step::broad_phase::{BranchlessList, BroadPhase, Found, PairFilter, keep};
use crate::step::solver::joint::Network;
use crate::step::trajectory::look_ahead;
use crate::{BodyId, Vec2};
use queue::{Impact, ImpactQueue};

#[derive(Debug, Default)]
struct Sweep {
    queue: ImpactQueue,
    found: Found,
    others: BranchlessList<u32>,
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

impl Sweep {
    /// Its stamps are those that every body begins the step with.
    #[inline]
    fn appoint(&mut self, key: ContactKey, time: f64) {
        self.queue.fresh.push(Impact { time: min(time, self.duration).abs().to_bits(), key, stamps: [0; 2] });
    }
}

/// The times between which both bodies' paths are known.
#[inline(always)]
fn window(a: &State, b: &State, end: f64) -> [f64; 2] {
    [max(a.since, b.since), min(min(a.until, b.until), end)]
}

#[derive(Default)]
pub(crate) struct Continuous {
    scratch: Sweep,
    escaped: Vec<u32>,
    pub trails: Trails,
    /// The pairs that hit each other in the step, if contact events are wanted.
    pub struck: Vec<[BodyId; 2]>,
    pub vanished: Vec<BodyId>,
}

/// What impacts read and change.
struct Impacts<'a> {
    cx: StepContext<'a>,
    bodies: &'a mut Bodies,
    broad_phase: &'a mut BroadPhase,
    contacts: &'a ContactCache,
    joint_loads: &'a mut [JointLoad],
    events: &'a mut Events,
    trails: &'a mut Trails,
    struck: &'a mut Vec<[BodyId; 2]>,
    vanished: &'a mut Vec<BodyId>,
}

impl Continuous {
    /// Forgets the last step.
    pub fn begin(&mut self, bodies: &Bodies, records_trails: bool) {
        self.trails.reset(records_trails, bodies.states.len());
        self.struck.clear();
    }

    /// Takes every impact of the step in time order, and leaves each body on the last leg of its path.
    #[expect(clippy::too_many_arguments, reason = "a stage names all that it reads and changes")]
    pub fn sweep(
        &mut self,
        cx: StepContext,
        pairs: &mut [SweptPair],
        bodies: &mut Bodies,
        broad_phase: &mut BroadPhase,
        contacts: &ContactCache,
        joint_loads: &mut [JointLoad],
        events: &mut Events,
    ) {
        let Self { scratch, escaped, trails, struck, vanished } = self;
        escaped.clear();
        escaped.extend(bodies.awake.iter().filter(|&&body| broad_phase.follow(bodies, body, cx.duration)));
        Impacts { cx, bodies, broad_phase, contacts, joint_loads, events, trails, struck, vanished }
            .run(scratch, pairs, escaped);
    }
}

impl Impacts<'_> {
    fn advance(&mut self, body: u32, time: f64) {
        let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
        self.trails.record(body, state, time);
        trajectory::advance(&forces, body, state, time);
    }

    fn plan_flight(&mut self, body: u32, end: f64) {
        let (forces, state) = trajectory::with_forces(self.cx, self.bodies, body);
        trajectory::plan_flight(&forces, body, state, end);
    }

    fn cap_speed(&mut self, body: u32) {
        trajectory::cap_speed(self.cx, self.bodies, body);
    }

    #[inline(never)]
    fn run(&mut self, sweep: &mut Sweep, pairs: &mut [SweptPair], escaped: &[u32]) {
        let duration = self.cx.duration;
        sweep.duration = duration;
        self.take_first_look(sweep, pairs, escaped, &self.bodies.awake);
        sweep.queue.sort(duration);
        while let Some(Impact { time, key, stamps }) = sweep.queue.next() {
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
    fn take_first_look(&self, sweep: &mut Sweep, pairs: &mut [SweptPair], escaped: &[u32], awake: &[u32]) {
        for &body in escaped {
            self.foresee_around(sweep, &[body]);
        }
        // Weeding pairs out first, with no branch, lets the memory for many be fetched at once.
        let count = keep(pairs, |near| {
            let [a, b] = near.bodies.both(|body| &self.bodies.swept[body as usize]);
            (a.stray + b.stray >= near.clearance) & a.aabb.overlaps(&b.aabb)
        });
        for near in &pairs[..count] {
            self.foresee(sweep, near.bodies);
        }
        for &body in awake.iter().filter(|&&body| self.bodies.swept[body as usize].stray == f32::INFINITY) {
            self.foresee_path_end(sweep, body);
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
        for &Moved { body, .. } in &sweep.moved {
            self.bodies.state_mut(body).stamp += 1;
            let aabb = self.bodies.state(body).path_box(self.bodies.collider(body), sweep.duration);
            self.bodies.swept[body as usize] = SweptAabb { aabb, stray: f32::INFINITY };
            self.broad_phase.follow(self.bodies, body, sweep.duration);
        }
        // Most impacts move two bodies that touch, and one search serves them both.
        let mut next = 0;
        while let Some(&Moved { body, .. }) = sweep.moved.get(next) {
            let partner = sweep.moved.get(next + 1).map(|moved| moved.body);
            let bodies = [body, partner.filter(|&other| self.bodies.may_meet(body, other)).unwrap_or(body)];
            let bodies = &bodies[..1 + usize::from(bodies[1] != body)];
            self.foresee_around(sweep, bodies);
            bodies.iter().for_each(|&body| self.foresee_path_end(sweep, body));
            next += bodies.len();
        }
        for appointment in &mut sweep.queue.fresh {
            appointment.stamps = appointment.key.bodies.both(|body| self.bodies.state(body).stamp);
        }
    }

    #[inline(always)]
    fn foresee_path_end(&self, sweep: &mut Sweep, body: u32) {
        let state = self.bodies.state(body);
        if state.until < sweep.duration {
            sweep.appoint(ContactKey { bodies: [body; 2], pieces: [0; 2] }, state.until);
        }
    }

    /// For one body, or for two that are close.
    fn foresee_around(&self, sweep: &mut Sweep, bodies: &[u32]) {
        if !bodies.iter().any(|&body| self.bodies.state(body).is(Flags::SOLID)) {
            return;
        }
        let [first, last] =
            [bodies[0], bodies[bodies.len() - 1]].both(|body| self.bodies.swept[body as usize].aabb);
        self.broad_phase.around(&first.union(&last), &mut sweep.found);
        let filter = PairFilter { bodies: self.bodies, joined: &self.cx.links.joined };
        for &body in bodies {
            sweep.others.clear();
            sweep.others.offer_all(sweep.found.bodies().iter().map(|&other| {
                (other, (other != body) & (other != bodies[0]) & self.bodies.may_meet(body, other))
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
        if (movers && self.broad_phase.is_jammed()) || !budget::allows(bodies, a, b) {
            return;
        }
        let window = window(a, b, sweep.duration);
        if !time_of_impact::within_reach(a, b, window) {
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
            && (movers
                || (on_peg()
                    && (a.is_active() || b.is_active())
                    && time_of_impact::are_apart(a, b, window[0])))
        {
            let key = ContactKey { bodies, pieces: [0; 2] };
            let contact = self.contacts.get(key);
            if !(trusted && contact.is_some())
                && let Some(time) =
                    time_of_impact::of_balls(a, b, window, contact.is_some_and(|contact| contact.loaded))
            {
                sweep.appoint(key, time);
            }
        } else if a.is_active() || b.is_active() {
            self.foresee_pieces(sweep, bodies, window, trusted);
        }
    }

    fn foresee_pieces(&self, sweep: &mut Sweep, bodies: [u32; 2], window: [f64; 2], trusted: bool) {
        let states = bodies.both(|body| self.bodies.state(body));
        self.bodies.piece_pairs(bodies, window, crate::base::tolerance::TOUCH, &mut sweep.pieces);
        for index in 0..sweep.pieces.len() {
            let key = ContactKey { bodies, pieces: sweep.pieces[index] };
            let contact = self.contacts.get(key);
            if contact.is_some_and(|contact| trusted || time_of_impact::stays_put(states, contact, window[1]))
            {
                continue;
            }
            let search = time_of_impact::Search {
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

//! Finds the impacts that lie ahead on the bodies' present paths.

use super::budget::Budgets;
use super::island::{IslandConstraint, Touching};
use super::queue::Impact;
use super::time_of_impact::{self, Depth, Search};
use crate::base::aabb::Aabb;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{CORE, SINK, TOUCH};
use crate::geometry::Form;
use crate::model::body::{Bodies, Flags, Motion, State};
use crate::model::contact::{Contact, ContactCache, ContactKey};
use crate::step::broad_phase::{BranchlessList, BroadPhase, Found, PairFilter, keep};
use crate::step::context::StepContext;
use crate::step::narrow_phase::{Against, Collisions, Kernel};
use std::collections::BinaryHeap;

/// The queue, and working memory for filling it.
#[derive(Debug, Default)]
pub(super) struct Predictions {
    pub queue: BinaryHeap<Impact>,
    found: Found,
    others: BranchlessList<u32>,
    pieces: Vec<[u32; 2]>,
    /// Pieces that touched in the last impact, and that its new paths keep from pressing closer. They need no search.
    settled: Vec<ContactKey>,
}

#[derive(Clone, Copy)]
pub(super) struct Predictor<'a> {
    pub cx: StepContext<'a>,
    pub bodies: &'a Bodies,
    pub broad_phase: &'a BroadPhase,
    pub contacts: &'a ContactCache,
    pub budgets: &'a Budgets,
}

impl Predictor<'_> {
    /// Queues the impacts that the step begins with: those of the pairs found, and any near the `escaped` bodies.
    pub fn begin(&self, out: &mut Predictions, found: &mut Collisions, escaped: &[(u32, Aabb)]) {
        for (body, fat) in escaped {
            self.around(out, &[*body], &|other| self.broad_phase.was_paired(fat, other));
        }
        let swept = self.bodies.swept.as_slice();
        let strays = |pair: [u32; 2]| swept[pair[0] as usize].stray + swept[pair[1] as usize].stray;
        let may_reach = |pair: [u32; 2], clearance: f32| {
            (strays(pair) >= clearance) & swept[pair[0] as usize].aabb.overlaps(&swept[pair[1] as usize].aabb)
        };
        let count = keep(&mut found.swept, |pair| may_reach(pair.bodies, pair.clearance));
        for pair in &found.swept[..count] {
            self.pair(out, pair.bodies, None, strays(pair.bodies) - pair.clearance);
        }
        let count = keep(&mut found.swept_pieces, |(key, clearance)| may_reach(key.bodies, clearance));
        for (key, clearance) in &found.swept_pieces[..count] {
            self.pair(out, key.bodies, Some(key.pieces), strays(key.bodies) - clearance);
        }
        // The solver's own contacts may still sink too far.
        for (contact, setup) in self.contacts.current.iter().zip(&found.setups) {
            let states = || contact.key.bodies.both(|body| self.bodies.state(body));
            let may_sink = if setup.roles.against == Against::Dynamic {
                setup.kernel == Kernel::Hull
                    && strays(contact.key.bodies) > SINK as f32
                    && time_of_impact::depth_if_turning(states(), self.cx.duration).is_some()
            } else {
                !time_of_impact::stays_clear(states(), contact, self.cx.duration)
            };
            if may_sink {
                self.pair(out, contact.key.bodies, Some(contact.key.pieces), f32::INFINITY);
            }
        }
        for &body in self.bodies.awake.iter().filter(|&&body| swept[body as usize].stray == f32::INFINITY) {
            self.path_end(out, body);
        }
    }

    /// Queues the impacts of bodies whose paths have changed. `solved` is what the impact that changed them took in.
    pub fn renew(&self, out: &mut Predictions, moved: &[u32], solved: &[IslandConstraint]) {
        for constraint in solved {
            let IslandConstraint::Touch(Touching { key, normal, .. }) = *constraint else { continue };
            let states = key.bodies.both(|body| self.bodies.state(body));
            // No plane parts a circle from an arc.
            let is_arc = |side: usize| {
                matches!(self.bodies.piece(key.bodies[side], key.pieces[side]).form, Form::Arc(_))
            };
            if time_of_impact::keep_distance(states, normal, self.window(states)) && !is_arc(0) && !is_arc(1)
            {
                out.settled.push(key);
            }
        }
        let mut next = 0;
        while next < moved.len() {
            // Most impacts move two bodies that touch, and one search serves them both.
            let count = 1 + usize::from(
                moved.get(next + 1).is_some_and(|&other| self.bodies.may_meet(moved[next], other)),
            );
            let group = &moved[next..next + count];
            self.around(out, group, &|other| moved[..next].contains(&other));
            group.iter().for_each(|&body| self.path_end(out, body));
            next += count;
        }
        out.settled.clear();
    }

    /// The times between which two bodies are both on their present paths.
    #[inline(always)]
    fn window(&self, [a, b]: [&State; 2]) -> [f64; 2] {
        [max(a.since, b.since), min(min(a.until, b.until), self.cx.duration)]
    }

    #[inline]
    fn enqueue(&self, out: &mut Predictions, key: ContactKey, time: f64) {
        let stamps = key.bodies.both(|body| self.budgets.of(body).stamp);
        out.queue.push(Impact { time: min(time, self.cx.duration).abs().to_bits(), key, stamps });
    }

    #[inline(always)]
    fn path_end(&self, out: &mut Predictions, body: u32) {
        let state = self.bodies.state(body);
        if state.until < self.cx.duration && state.motion != Motion::Vanished {
            self.enqueue(out, ContactKey { bodies: [body; 2], pieces: [0; 2] }, state.until);
        }
    }

    /// Queues the impacts of one body, or of two that are close, with all but those that are seen to elsewhere.
    fn around(&self, out: &mut Predictions, group: &[u32], is_done: &dyn Fn(u32) -> bool) {
        if !group.iter().any(|&body| self.bodies.state(body).is(Flags::SOLID)) {
            return;
        }
        let [first, last] =
            [group[0], group[group.len() - 1]].both(|body| self.bodies.swept[body as usize].aabb);
        self.broad_phase.around(group, &first.union(&last), &mut out.found);
        let filter = PairFilter { bodies: self.bodies, joined: &self.cx.links.joined };
        for &body in group {
            out.others.clear();
            out.others.offer_all(out.found.bodies().iter().map(|&other| {
                (other, (other != body) & (other != group[0]) & self.bodies.may_meet(body, other))
            }));
            for index in 0..out.others.len() {
                let other = out.others.items()[index];
                if !is_done(other) && filter.allows(body, other) {
                    self.pair(out, [body.min(other), body.max(other)], None, f32::INFINITY);
                }
            }
        }
    }

    /// Finds when two bodies, or two of their pieces, next hit. The answer depends on their paths alone, not on when it is asked for.
    /// They are known to overlap by no more than `deepest` px.
    #[inline]
    fn pair(&self, out: &mut Predictions, pair: [u32; 2], pieces: Option<[u32; 2]>, deepest: f32) {
        let [a, b] = pair.both(|body| self.bodies.state(body));
        // Two bodies that both lie deep inside others have no side of each other to stay on.
        if a.flags.only(b.flags).has(Flags::TANGLED) {
            return;
        }
        let window = self.window([a, b]);
        let allowed = if self.is_left_to_solver(pair, [a, b]) { CORE * a.depth_to_middles(b) } else { 0.0 };
        if f64::from(deepest) < allowed
            || !time_of_impact::within_reach(a, b, window, allowed)
            || !(a.is_active() || b.is_active())
        {
            return;
        }
        let both = a.flags.only(b.flags);
        if pair.iter().all(|&body| self.broad_phase.is_jammed(body))
            || [a.motion, b.motion].contains(&Motion::Vanished)
            || !self.budgets.may_hit(pair, [a, b])
        {
            return;
        }
        let on_peg = || {
            both.has(Flags::BALL)
                && !(a.flags | b.flags).has(Flags::KINEMATIC | Flags::SUPPORTED)
                && !(a.is_held() || b.is_held())
                && time_of_impact::are_apart(a, b, window[0])
        };
        if both.has(Flags::ROUND)
            && !(a.flags | b.flags).has(Flags::VANISHES)
            && (both.has(Flags::DYNAMIC) || on_peg())
        {
            let key = ContactKey { bodies: pair, pieces: [0; 2] };
            let depth = self.depth(pair, [a, b], self.contacts.get(key));
            if let Some(time) = depth.and_then(|depth| time_of_impact::of_balls(a, b, window, depth)) {
                self.enqueue(out, key, time);
            }
        } else {
            self.pieces(out, pair, pieces, window);
        }
    }

    /// Whether two bodies may overlap up to their cores. A spring that closed a gap would gain energy as the overlap was
    /// undone.
    #[inline]
    fn is_left_to_solver(&self, pair: [u32; 2], states: [&State; 2]) -> bool {
        self.budgets.are_crowded(pair, states) && !self.cx.links.share_spring(pair, self.bodies)
    }

    /// How deep a pair of pieces may go before that is an impact; nothing if the solver has it in hand.
    #[inline]
    fn depth(&self, pair: [u32; 2], [a, b]: [&State; 2], contact: Option<&Contact>) -> Option<Depth> {
        let budgets = pair.both(|body| self.budgets.of(body));
        let is_as_solved = !(budgets[0].is_struck || budgets[1].is_struck);
        let both = a.flags.only(b.flags);
        match contact {
            Some(contact) if contact.is_crushing => None,
            Some(_) if both.has(Flags::DYNAMIC) && self.cx.links.are_sprung(pair, self.bodies) => {
                Some(Depth::Resting)
            }
            Some(contact) if both.has(Flags::DYNAMIC) && is_as_solved => {
                let has_sunk =
                    f64::from(contact.last_gap) < min(-CORE * a.depth_to_middles(b), contact.gap.into());
                time_of_impact::depth_if_turning([a, b], self.cx.duration).or(has_sunk.then_some(Depth::Core))
            }
            _ if self.is_left_to_solver(pair, [a, b]) => Some(Depth::Core),
            Some(contact)
                if is_as_solved && time_of_impact::stays_clear([a, b], contact, self.cx.duration) =>
            {
                None
            }
            Some(_) if (a.flags | b.flags).has(Flags::PILED) && !both.has(Flags::DYNAMIC) => {
                Some(Depth::SinkLimit)
            }
            Some(contact) if contact.loaded || is_as_solved => Some(Depth::Resting),
            _ => Some(Depth::Surface),
        }
    }

    fn pieces(&self, out: &mut Predictions, pair: [u32; 2], only: Option<[u32; 2]>, window: [f64; 2]) {
        let states = pair.both(|body| self.bodies.state(body));
        if let Some(pieces) = only {
            out.pieces.clear();
            out.pieces.push(pieces);
        } else {
            self.bodies.piece_pairs(pair, window, TOUCH, &mut out.pieces);
        }
        for index in 0..out.pieces.len() {
            let key = ContactKey { bodies: pair, pieces: out.pieces[index] };
            if out.settled.contains(&key) {
                continue;
            }
            let contact = self.contacts.get(key);
            let Some(depth) = self.depth(pair, states, contact) else { continue };
            let search = Search {
                states,
                pieces: [0, 1].both(|side| self.bodies.piece(pair[side], key.pieces[side])),
                origins: [0, 1].both(|side| self.bodies.collider(pair[side]).origin_of(key.pieces[side])),
                is_on_seam: &|placed, apart| self.bodies.is_on_seam(key, placed, apart),
                duration: self.cx.duration,
                depth,
                is_struck: pair.iter().any(|&body| self.budgets.of(body).is_struck),
                has_contact: contact.is_some(),
            };
            if let Some(time) = search.run(window) {
                self.enqueue(out, key, time);
            }
        }
    }
}

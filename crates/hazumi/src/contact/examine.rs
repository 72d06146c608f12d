//! Works out how a pair of neighbours touches, if it does. This changes nothing, so threads can share it.

use super::admit::{Approach, admits, glide, passes_one_way};
use super::ledger::count_before;
use super::survey::{Group, HELD, RUN, Survey, ones};
use super::{Contact, Key};
use crate::body::{Bodies, Flags, State};
use crate::collide::{Feature, Manifold, Point, separation};
use crate::crew::Instructions;
use crate::math::{Both, max, min};
use crate::neighbours::{Near, Neighbours};
use crate::solver::lanes::LANES;
use crate::solver::{Grip, Levers, Ride, Touch};
use crate::tolerance::{NEAR, TOUCH};
use crate::{Vec2, cache};

/// A ball that goes round more than this many radians of an arc in a step is left to the sweep.
const FASTEST_RIDE: f64 = 0.25;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Desk {
    /// Boxed, and made when first needed, since it is large.
    survey: Option<Box<Survey>>,
    pieces: Vec<[u32; 2]>,
}

impl Desk {
    pub fn reserve(&mut self) {
        self.survey.get_or_insert_default();
        reserve!(RUN; self.pieces);
    }
}

/// What a contact's kernel needs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Ball { friction: f32 },
    Hull(Levers),
}

pub(super) trait Sink {
    fn contact(&mut self, contact: Contact, flags: [Flags; 2], form: &Form);
    fn ride(&mut self, contact: Contact, ride: Ride);
    /// Comes just before its contact.
    fn touch(&mut self, touch: Touch);
    /// A pair that the solver does not take off the sweep's hands.
    fn sweep(&mut self, near: Near);
    /// A pair that has reached a sleeping body.
    fn wake(&mut self, pair: [u32; 2]);
}

#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub bodies: &'a Bodies,
    pub neighbours: &'a Neighbours,
    /// The last step's contacts that are not yet behind the pair in hand.
    pub previous: &'a [Contact],
    pub simd: Instructions,
    pub duration: f64,
    pub substeps: f64,
    pub wants_hits: bool,
}

impl<'a> Examiner<'a> {
    /// With these as the last step's contacts.
    #[inline]
    pub fn after(self, previous: &'a [Contact]) -> Self {
        Self { previous, ..self }
    }

    /// `pairs` must be in order.
    #[inline(never)]
    pub fn examine(mut self, pairs: &[[u32; 2]], desk: &mut Desk, sink: &mut impl Sink) {
        let Some(&start) = pairs.first() else { return };
        self.previous = &self.previous[count_before(self.previous, start)..];
        let survey = desk.survey.get_or_insert_default();
        let is_large = cache::is_outgrown(self.bodies.awake.len());
        let mut coming = pairs.chunks(RUN).skip(1).filter(|_| is_large);
        let states = self.bodies.states.as_slice();
        for pairs in pairs.chunks(RUN) {
            let verdict = survey.run(self.simd, (self.bodies, self.neighbours), pairs, self.duration);
            let coming = coming.next().unwrap_or_default();
            // Each pair asks for the bodies of the one in its place in the next run.
            let fetch = |index: usize| {
                if let Some(pair) = coming.get(index) {
                    pair.both(|body| cache::fetch(states, body as usize));
                }
            };
            let mut unsettled = (u64::MAX >> (RUN - pairs.len())) ^ verdict.candidates;
            for index in ones(verdict.candidates) {
                fetch(index);
                let (pair, group, lane) = (pairs[index], &mut survey.groups[index / LANES], index % LANES);
                let has = |mask: u64| mask >> index & 1 != 0;
                let settled = if has(verdict.piled) {
                    self.take_simple(pair, (group, lane), has(verdict.boxed), sink);
                    continue;
                } else if has(verdict.simple) {
                    self.consider_simple(pair, (group, lane), has(verdict.boxed), sink)
                } else {
                    self.bodies_of_any_shape(pair, &mut desk.pieces, sink)
                };
                unsettled |= u64::from(!settled) << index;
            }
            for index in ones(unsettled) {
                fetch(index);
                let clearance = survey.groups[index / LANES].clearance[index % LANES];
                sink.sweep(Near { bodies: pairs[index], clearance });
            }
        }
    }

    /// Makes a contact of a pair that the survey has measured.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take_simple(
        &mut self,
        bodies: [u32; 2],
        (group, lane): (&Group, usize),
        has_box: bool,
        sink: &mut impl Sink,
    ) {
        let (key, normal) = (Key { bodies, pieces: [0, 0] }, &group.meetings.normal);
        let old = self.recall(key);
        cache::fetch(self.previous, cache::AHEAD);
        if self.is_news(old) {
            sink.touch(group.touch(lane, self.bodies.state(bodies[0]), has_box));
        }
        let mut contact = Contact::new(key, [normal[0][lane], normal[1][lane]], group.gap[lane], old);
        if has_box {
            let levers = group.levers(lane);
            contact.carry_over(old, levers.gaps);
            sink.contact(contact, [Flags::DYNAMIC; 2], &Form::Hull(levers));
        } else {
            contact.impulses = old.map_or([0.0; 4], |old| old.impulses);
            sink.contact(contact, [Flags::DYNAMIC; 2], &Form::Ball { friction: group.friction[lane] });
        }
    }

    /// Keys must be asked for in order.
    #[inline(never)]
    fn remembered(&mut self, key: Key) -> Option<&'a Contact> {
        while let [first, rest @ ..] = self.previous {
            if first.key.rank() >= key.rank() {
                return (first.key.rank() == key.rank()).then_some(first);
            }
            self.previous = rest;
        }
        None
    }

    /// The same, for the last time. In a pile the answer is nearly always the next contact.
    #[inline(always)]
    fn recall(&mut self, key: Key) -> Option<&'a Contact> {
        let old = self.previous.first().filter(|next| next.key == key).or_else(|| self.remembered(key))?;
        self.previous = &self.previous[1..];
        Some(old)
    }

    /// Whether a contact may be a hit that must be reported.
    #[inline(always)]
    fn is_news(&self, old: Option<&Contact>) -> bool {
        self.wants_hits && !old.is_some_and(|old| old.touching)
    }

    /// The load that a contact last bore, as an impulse over a step.
    #[inline(always)]
    fn carried(&self, old: Option<&Contact>) -> Option<f64> {
        old.filter(|old| old.loaded).map(|old| f64::from(old.impulses[0] + old.impulses[1]) * self.substeps)
    }

    /// This and the next two return true if the solver takes the pair.
    #[inline(never)]
    fn consider_simple(
        &mut self,
        bodies: [u32; 2],
        (group, lane): (&mut Group, usize),
        has_box: bool,
        sink: &mut impl Sink,
    ) -> bool {
        let ([a, b], [x, y]) = (bodies.both(|body| self.bodies.state(body)), &mut group.meetings.normal);
        let mut normal = Vec2::new(x[lane].into(), y[lane].into());
        if normal.length_squared() < 0.5 {
            // The direction differs from pair to pair, so that balls made at one point fan out.
            normal = Vec2::from_angle(2.4 * f64::from(bodies[0]) + f64::from(bodies[1]));
            (x[lane], y[lane]) = (normal.x as f32, normal.y as f32);
        }
        let (gap, closing) = (group.gap[lane].into(), group.closing[lane].into());
        let approach =
            Approach { normal, gap, closing, swerve: 0.0, bounce: max(a.liveliness, b.liveliness).into() };
        let old = self.remembered(Key { bodies, pieces: [0, 0] });
        if !admits(a, b, &approach, || self.carried(old), self.duration) {
            return false;
        }
        if a.is_asleep() || b.is_asleep() {
            sink.wake(bodies);
        } else {
            self.take_simple(bodies, (group, lane), has_box, sink);
        }
        true
    }

    #[inline(never)]
    fn bodies_of_any_shape(
        &mut self,
        bodies: [u32; 2],
        pieces: &mut Vec<[u32; 2]>,
        sink: &mut impl Sink,
    ) -> bool {
        let [a, b] = bodies.both(|body| self.bodies.state(body));
        if (a.flags | b.flags).has(Flags::VANISHES) || !(a.is_active() || b.is_active()) {
            return false;
        }
        let stretch = min(min(a.until, b.until), self.duration);
        let margin = NEAR + f64::from(max(a.jostle, b.jostle)) * self.duration;
        self.bodies.piece_pairs(bodies, [0.0, stretch], margin, pieces);
        let admitted =
            pieces.iter().filter(|&&pieces| self.pieces(Key { bodies, pieces }, a, b, sink)).count();
        let is_whole = |&body: &u32| self.bodies.collider(body).pieces().len() == 1;
        a.flags.only(b.flags).has(Flags::DYNAMIC) && admitted == 1 && bodies.iter().all(is_whole)
    }

    fn pieces(&mut self, key: Key, a: &State, b: &State, sink: &mut impl Sink) -> bool {
        let placed = [(0, a), (1, b)]
            .both(|(i, state)| self.bodies.placed(key.bodies[i], key.pieces[i], state.frame()));
        let apart = separation(placed[0], placed[1], glide(a, b, 0.0, self.duration));
        if (!(a.flags | b.flags).has(HELD) && apart.gap >= NEAR) || passes_one_way(placed, [a, b], &apart) {
            return false;
        }
        let manifold = Manifold::new(placed[0], placed[1], &apart);
        // A sleeper is woken by any moving geometry that is near it, even if that is moving away.
        let is_near = || manifold.points().iter().any(|point| point.gap < NEAR);
        if (a.flags | b.flags).has(Flags::KINEMATIC) && (a.is_asleep() || b.is_asleep()) && is_near() {
            sink.wake(key.bodies);
            return false;
        }
        let materials = [0, 1].both(|i| self.bodies.material(key.bodies[i], key.pieces[i]));
        let (normal, bounce) = (apart.normal, materials[0].bounce_with(materials[1]));
        let on_arc = matches!(apart.feature, Feature::Inside | Feature::Outside);
        if manifold.points().is_empty() {
            return false;
        }
        let [first, second] = manifold.ends();
        let gap = min(first.gap, second.gap);
        let closing = |point: Point| {
            let speed = (a.velocity_of(point.position) - b.velocity_of(point.position)).dot(normal);
            if point.gap < gap + TOUCH { speed } else { f64::NEG_INFINITY }
        };
        let mut approach =
            Approach { normal, gap, closing: max(closing(first), closing(second)), swerve: 0.0, bounce };
        if on_arc {
            let slide = (a.velocity - b.velocity).cross(normal).abs();
            if slide * apart.curvature.abs() * self.duration > FASTEST_RIDE {
                return false;
            }
            approach.swerve = -apart.curvature * slide * slide;
        }
        if !approach.is_near(a, b, self.duration) {
            return false;
        }
        let old = self.remembered(key);
        if !admits(a, b, &approach, || self.carried(old), self.duration) {
            return false;
        }
        if a.is_asleep() || b.is_asleep() {
            sink.wake(key.bodies);
            return true;
        }
        let mut contact = Contact::new(key, [normal.x as f32, normal.y as f32], gap as f32, old);
        if self.is_news(old) {
            let point = if second.gap < first.gap { second.position } else { first.position };
            sink.touch(Touch { contact: 0, point, closing: approach.closing });
        }
        let grip = Grip::new(materials, [(a, placed[0].piece), (b, placed[1].piece)]);
        let levers = Levers::new([a.centre, b.centre], normal, &manifold, grip);
        contact.carry_over(old, levers.gaps);
        let central = |state: &State| state.is(Flags::ROUND) || !state.is(Flags::DYNAMIC | Flags::KINEMATIC);
        if on_arc {
            let inside = apart.feature == Feature::Inside;
            sink.ride(contact, Ride { contact: 0, arc_is_second: apart.flipped, inside, grip });
        } else {
            let is_ball = central(a) && central(b) && grip.is_plain();
            let form =
                if is_ball { Form::Ball { friction: grip.friction as f32 } } else { Form::Hull(levers) };
            sink.contact(contact, [a.flags, b.flags], &form);
        }
        true
    }
}

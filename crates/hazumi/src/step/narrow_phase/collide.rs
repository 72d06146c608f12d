//! Works out how pairs of bodies touch, if they do. This changes nothing, so threads can share it.

use super::classify::{Approach, admits, ghost_filter, is_crushed, passes_one_way};
use super::output::{ArcContact, Collisions, ContactArms, Friction, SweptPair, Touch};
use super::wide::{Group, HELD, RUN, WideNarrowPhase, ones};
use crate::Vec2;
use crate::base::executor::Instructions;
use crate::base::math::{Both, max, min};
use crate::base::simd::LANES;
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Feature, Manifold, Point, separation};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{Contact, ContactKey};

/// A ball that goes round more than this many radians of an arc in a step is left to the sweep.
const FASTEST_RIDE: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct PairCollider<'a> {
    pub bodies: &'a Bodies,
    /// The last step's contacts that are not yet behind the pair in hand.
    pub previous: &'a [Contact],
    pub simd: Instructions,
    pub duration: f64,
    pub substeps: f64,
    pub wants_hits: bool,
}

impl<'a> PairCollider<'a> {
    /// `pairs` must be in order. `wide` and `pieces` are working memory.
    #[inline(never)]
    pub fn run(
        mut self,
        pairs: &[[u32; 2]],
        wide: &mut WideNarrowPhase,
        pieces: &mut Vec<[u32; 2]>,
        sink: &mut Collisions,
    ) {
        let Some(&start) = pairs.first() else { return };
        self.previous = &self.previous[self.previous.partition_point(|contact| contact.key.bodies < start)..];
        for pairs in pairs.chunks(RUN) {
            let verdict = wide.run(self.simd, self.bodies, pairs, self.duration);
            let mut unsettled = (u64::MAX >> (RUN - pairs.len())) ^ verdict.candidates;
            for index in ones(verdict.candidates) {
                let (pair, group, lane) = (pairs[index], &mut wide.groups[index / LANES], index % LANES);
                let has = |mask: u64| mask >> index & 1 != 0;
                let settled = if has(verdict.piled) {
                    self.take_simple(pair, (group, lane), has(verdict.boxed), sink);
                    continue;
                } else if has(verdict.simple) {
                    self.consider_simple(pair, (group, lane), has(verdict.boxed), sink)
                } else {
                    self.bodies_of_any_shape(pair, pieces, sink)
                };
                unsettled |= u64::from(!settled) << index;
            }
            for index in ones(unsettled) {
                let clearance = wide.groups[index / LANES].clearance[index % LANES];
                sink.swept.push(SweptPair { bodies: pairs[index], clearance });
            }
        }
    }

    /// Makes a contact of a pair that the survey has measured.
    #[inline(always)]
    fn take_simple(
        &mut self,
        bodies: [u32; 2],
        (group, lane): (&Group, usize),
        has_box: bool,
        sink: &mut Collisions,
    ) {
        let (key, normal) = (ContactKey { bodies, pieces: [0, 0] }, &group.manifolds.normal);
        let old = self.recall(key);
        if self.is_news(old) {
            sink.touches.push(group.touch(key, lane, self.bodies.state(bodies[0]), has_box));
        }
        let mut contact = Contact::new(key, [normal[0][lane], normal[1][lane]], group.gap[lane], old);
        if has_box {
            let arms = group.arms(lane);
            contact.carry_over(old, arms.gaps);
            sink.add_hull(contact, [Flags::DYNAMIC; 2], arms);
        } else {
            contact.impulses = old.map_or([0.0; 4], |old| old.impulses);
            sink.add_ball(contact, [Flags::DYNAMIC; 2], group.friction[lane]);
        }
    }

    /// Keys must be asked for in order.
    #[inline(never)]
    fn remembered(&mut self, key: ContactKey) -> Option<&'a Contact> {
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
    fn recall(&mut self, key: ContactKey) -> Option<&'a Contact> {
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
        sink: &mut Collisions,
    ) -> bool {
        let ([a, b], [x, y]) = (bodies.both(|body| self.bodies.state(body)), &mut group.manifolds.normal);
        let mut normal = Vec2::new(x[lane].into(), y[lane].into());
        if normal.length_squared() < 0.5 {
            // The direction differs from pair to pair, so that balls made at one point fan out.
            normal = Vec2::from_angle(2.4 * f64::from(bodies[0]) + f64::from(bodies[1]));
            (x[lane], y[lane]) = (normal.x as f32, normal.y as f32);
        }
        let (gap, closing) = (group.gap[lane].into(), group.closing[lane].into());
        let approach = Approach {
            normal,
            gap,
            closing,
            swerve: 0.0,
            bounce: max(a.rough_bounce, b.rough_bounce).into(),
        };
        let old = self.remembered(ContactKey { bodies, pieces: [0, 0] });
        if !admits(a, b, &approach, || self.carried(old), self.duration) {
            return false;
        }
        if a.is_asleep() || b.is_asleep() {
            sink.wake(self.bodies, bodies);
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
        sink: &mut Collisions,
    ) -> bool {
        let [a, b] = bodies.both(|body| self.bodies.state(body));
        if (a.flags | b.flags).has(Flags::VANISHES) || !(a.is_active() || b.is_active()) {
            return false;
        }
        let stretch = min(min(a.until, b.until), self.duration);
        let margin = NEAR + f64::from(max(a.margin_speed, b.margin_speed)) * self.duration;
        self.bodies.piece_pairs(bodies, [0.0, stretch], margin, pieces);
        let admitted =
            pieces.iter().filter(|&&pieces| self.pieces(ContactKey { bodies, pieces }, a, b, sink)).count();
        let is_whole = |&body: &u32| self.bodies.collider(body).pieces().len() == 1;
        a.flags.only(b.flags).has(Flags::DYNAMIC) && admitted == 1 && bodies.iter().all(is_whole)
    }

    fn pieces(&mut self, key: ContactKey, a: &State, b: &State, sink: &mut Collisions) -> bool {
        let placed = [(0, a), (1, b)]
            .both(|(i, state)| self.bodies.placed(key.bodies[i], key.pieces[i], state.frame()));
        let apart = separation(placed[0], placed[1], ghost_filter(a, b, 0.0, self.duration));
        let old = self.remembered(key);
        if (!(a.flags | b.flags).has(HELD) && apart.gap >= NEAR)
            || passes_one_way(placed, [a, b], &apart, || old.is_some())
        {
            return false;
        }
        let manifold = Manifold::new(placed[0], placed[1], &apart);
        // A sleeper is woken by any moving geometry that is near it, even if that is moving away.
        let is_near = || manifold.points().iter().any(|point| point.gap < NEAR);
        if (a.flags | b.flags).has(Flags::KINEMATIC) && (a.is_asleep() || b.is_asleep()) && is_near() {
            sink.wake(self.bodies, key.bodies);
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
        let is_crushing = is_crushed(a, b, gap, old.is_some_and(|old| old.is_crushing));
        if !is_crushing && !admits(a, b, &approach, || self.carried(old), self.duration) {
            return false;
        }
        if a.is_asleep() || b.is_asleep() {
            sink.wake(self.bodies, key.bodies);
            return true;
        }
        let mut contact = Contact::new(key, [normal.x as f32, normal.y as f32], gap as f32, old);
        contact.is_crushing = is_crushing;
        if self.is_news(old) {
            let point = if second.gap < first.gap { second.position } else { first.position };
            sink.touches.push(Touch { key, point, closing: approach.closing });
        }
        let grip = Friction::new(materials, [(a, placed[0].piece), (b, placed[1].piece)]);
        let arms = ContactArms::new([a.centre, b.centre], normal, &manifold, grip);
        contact.carry_over(old, arms.gaps);
        let central = |state: &State| state.is(Flags::ROUND) || !state.is(Flags::DYNAMIC | Flags::KINEMATIC);
        if on_arc {
            let inside = apart.feature == Feature::Inside;
            sink.add_arc(
                contact,
                [a.flags, b.flags],
                ArcContact { key, arc_is_second: apart.flipped, inside, grip },
            );
        } else {
            let is_ball = central(a) && central(b) && grip.is_plain();
            if is_ball {
                sink.add_ball(contact, [a.flags, b.flags], grip.friction as f32);
            } else {
                sink.add_hull(contact, [a.flags, b.flags], arms);
            }
        }
        true
    }
}

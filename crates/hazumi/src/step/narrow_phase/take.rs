//! Makes a contact of two pieces' manifold, if they are a load, and leaves the rest to continuous collision.

use super::classify::{Approach, admits, are_in_pile, is_crushed};
use super::collide::PairCollider;
use super::output::{ArcContact, Collisions, ContactArms, Friction, Touch};
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Feature, Separation};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{Contact, ContactKey};

/// A clearance is understated by this many px, so that rounding never hides an impact.
const CLEARANCE_MARGIN: f64 = 0.1 * TOUCH;
/// A ball that goes round more than this many radians of an arc in a step is left to continuous collision.
const MOST_ARC_TURN: f64 = 0.25;
/// A hit is glancing if it closes at less than this share of the speed at which it slides.
const GLANCING: f64 = 0.5;

/// How two pieces touch, as just measured or as recycled.
#[derive(Clone, Copy)]
pub(super) struct PieceManifold<'a> {
    pub key: ContactKey,
    pub normal: Vec2,
    pub arms: ContactArms,
    /// A recycled one has none.
    pub apart: Option<&'a Separation>,
    /// Whether the normal is known to be that of a face.
    pub is_on_face: bool,
    /// They are at least this far apart along the normal.
    pub separation: f64,
}

impl PieceManifold<'_> {
    #[inline(always)]
    fn gap(&self) -> f32 {
        min(self.arms.gaps[0], self.arms.gaps[1])
    }

    #[inline(always)]
    fn contact(&self, old: Option<&Contact>) -> Contact {
        Contact::new(self.key, [self.normal.x as f32, self.normal.y as f32], self.gap(), old)
    }

    /// The speed at which its nearest point closes, in px/s.
    #[inline(always)]
    fn closing(&self, [a, b]: [&State; 2]) -> f64 {
        let [first, second] = [0, 1].both(|point| {
            let arms = self.arms.arms[point].both(f64::from);
            let is_nearest = self.arms.gaps[point] <= self.gap() + TOUCH as f32;
            if is_nearest { a.spin * arms[0] - b.spin * arms[1] } else { f64::NEG_INFINITY }
        });
        (a.velocity - b.velocity).dot(self.normal) + max(first, second)
    }

    #[inline(always)]
    fn on_arc(&self) -> Option<&Separation> {
        self.apart.filter(|apart| matches!(apart.feature, Feature::Inside | Feature::Outside))
    }
}

impl PairCollider<'_> {
    /// The speculative margin, in px: pieces within it are contacts even if they are not closing.
    #[inline(always)]
    pub fn margin(&self, [a, b]: [&State; 2]) -> f64 {
        NEAR + f64::from(max(a.margin_speed, b.margin_speed)) * self.duration
    }

    /// The [clearance](super::SweptPair::clearance) of two pieces that are at least `gap` apart along a normal.
    #[inline(always)]
    pub fn clearance(&self, [a, b]: [&State; 2], normal: Vec2, gap: f64) -> f64 {
        gap - max((a.velocity - b.velocity).dot(normal), 0.0) * self.duration - CLEARANCE_MARGIN
    }

    /// Whether two pieces are a load whatever their speed, as most in a pile are.
    #[inline(always)]
    fn is_certain(&self, states @ [a, b]: [&State; 2], measured: &PieceManifold, bounce: f64) -> bool {
        a.flags.only(b.flags).has_all(Flags::DYNAMIC | Flags::AWAKE)
            && f64::from(measured.gap()) < self.margin(states)
            && !(a.flags | b.flags).has(Flags::BREAKS)
            && measured.on_arc().is_none()
            && are_in_pile(a, b, bounce)
    }

    /// The same as [`Self::take`], with a short way for the bulk of a heap.
    #[inline(always)]
    pub fn take_recycled(
        &mut self,
        states @ [a, b]: [&State; 2],
        measured: PieceManifold,
        sink: &mut Collisions,
    ) {
        let bounce = max(a.rough_bounce, b.rough_bounce).into();
        if a.flags.only(b.flags).has(Flags::PLAIN) && self.is_certain(states, &measured, bounce) {
            let old = self.recall(measured.key);
            let (contact, friction) = (measured.contact(old), Friction::of_plain(a, b));
            self.add(states, [Flags::DYNAMIC; 2], &measured, (contact, old), friction, sink);
        } else {
            self.take(states, &{ measured }, sink);
        }
    }

    /// Hands a pair of pieces to the solver, to continuous collision, or to both.
    #[inline(never)]
    pub fn take(&mut self, states @ [a, b]: [&State; 2], measured: &PieceManifold, sink: &mut Collisions) {
        let (bounce, friction) = if a.flags.only(b.flags).has(Flags::PLAIN) {
            (max(a.rough_bounce, b.rough_bounce).into(), Friction::of_plain(a, b))
        } else {
            self.bodies.mix_materials(measured.key)
        };
        let old = self.recall(measured.key);
        let mut contact = measured.contact(old);
        if !self.is_certain(states, measured, bounce) {
            contact.is_crushing =
                is_crushed(a, b, contact.gap.into(), old.is_some_and(|old| old.is_crushing));
            if !self.classify(states, measured, bounce, contact.is_crushing, old, sink) {
                return;
            }
        }
        self.add(states, [a.flags, b.flags], measured, (contact, old), friction, sink);
    }

    /// Gives the solver a contact, warm started from the old one, for the kernel that suits it.
    #[inline(always)]
    fn add(
        &self,
        states @ [a, b]: [&State; 2],
        flags: [Flags; 2],
        measured: &PieceManifold,
        (mut contact, old): (Contact, Option<&Contact>),
        friction: Friction,
        sink: &mut Collisions,
    ) {
        let PieceManifold { key, normal, mut arms, .. } = *measured;
        if self.may_report_hit(old) {
            sink.touches.push(Touch { key, closing: measured.closing(states) });
        }
        if let Some(&Separation { feature: Feature::Face(_), flipped, .. }) = measured.apart
            && states[usize::from(!flipped)].is(Flags::ROUND)
        {
            // A circle's point of contact travels along a face. Its arm is taken halfway through the step, or the lag would
            // feed a rocking body.
            let (face, circle) = (states[usize::from(flipped)], states[usize::from(!flipped)]);
            let travel = (circle.velocity - face.velocity_of(circle.centre)) * (0.5 * self.duration);
            arms.arms[0][usize::from(flipped)] += travel.cross(normal) as f32;
        }
        contact.carry_over(old, arms.gaps);

        if let Some(apart) = measured.on_arc() {
            let inside = apart.feature == Feature::Inside;
            sink.add_arc(contact, flags, ArcContact { key, arc_is_second: apart.flipped, inside, friction });
        } else if is_central(a) && is_central(b) && friction.is_plain() {
            sink.add_ball(contact.at_one_point(), flags, friction.friction as f32);
        } else {
            arms.surface = [friction.surface_speed as f32, friction.rolling as f32];
            sink.add_hull(contact, flags, friction.friction as f32, arms);
        }
    }

    /// Returns true if the solver is to take the pair. Lists it for continuous collision, or wakes it, if need be.
    #[inline(always)]
    fn classify(
        &self,
        states @ [a, b]: [&State; 2],
        measured: &PieceManifold,
        bounce: f64,
        is_crushing: bool,
        old: Option<&Contact>,
        sink: &mut Collisions,
    ) -> bool {
        let (PieceManifold { key, normal, apart, .. }, gap) = (*measured, measured.gap().into());
        let (has_sleeper, are_dynamic) =
            (a.is_asleep() || b.is_asleep(), a.flags.only(b.flags).has(Flags::DYNAMIC));
        let (closing, slide) = (measured.closing(states), (a.velocity - b.velocity).cross(normal).abs());
        let is_glancing = closing < GLANCING * slide && measured.is_on_face;
        let curvature = measured.on_arc().map_or(0.0, |apart| apart.curvature);
        let approach =
            Approach { normal, gap, closing, centripetal: -curvature * slide * slide, bounce, is_glancing };
        let is_passing = !are_dynamic
            && gap > TOUCH
            && slide * self.duration > TOUCH
            && apart.is_some_and(|apart| passes_corner(states, apart, gap));
        let is_load = !is_passing
            && slide * curvature.abs() * self.duration <= MOST_ARC_TURN
            && approach.is_near(a, b, self.duration)
            && (is_crushing || admits(a, b, &approach, || self.carried(old), self.duration));
        if !is_load {
            sink.swept_pieces.push((key, self.clearance(states, normal, measured.separation) as f32));
        }
        // A sleeper is woken by any moving geometry that is near it, even if that is moving away.
        if has_sleeper && (is_load || ((a.flags | b.flags).has(Flags::KINEMATIC) && gap < NEAR)) {
            sink.wake(self.bodies, key.bodies);
        }
        is_load && !has_sleeper
    }
}

impl Bodies {
    /// Two pieces' bounce and friction.
    #[inline(never)]
    pub(crate) fn mix_materials(&self, ContactKey { bodies, pieces }: ContactKey) -> (f64, Friction) {
        let materials = [0, 1].both(|side| self.material(bodies[side], pieces[side]));
        let sides = [0, 1].both(|side| (self.state(bodies[side]), self.piece(bodies[side], pieces[side])));
        (materials[0].bounce_with(materials[1]), Friction::new(materials, sides))
    }
}

/// Whether a speculative contact, `gap` px open, is at a corner of geometry: a body's face is over that corner, or its own
/// nearest corner has been clipped off there. The solver keeps contact points where they are, so it would brake a sliding
/// body for a corner that it misses, or let it sink into the face beyond.
fn passes_corner(states: [&State; 2], apart: &Separation, gap: f64) -> bool {
    matches!(apart.feature, Feature::Face(_))
        && (states[usize::from(apart.flipped)].is(Flags::DYNAMIC) || apart.gap < gap - TOUCH)
}

/// Whether a contact's lever arms along the normal do nothing to a body: it is round, or it can't turn.
#[inline(always)]
fn is_central(state: &State) -> bool {
    state.is(Flags::ROUND)
        || !state.is(Flags::DYNAMIC | Flags::KINEMATIC)
        || (state.inverse_inertia == 0.0 && state.spin == 0.0)
}

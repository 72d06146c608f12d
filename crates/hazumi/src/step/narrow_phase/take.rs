//! Makes a contact of two pieces' manifold, if they are a load, and leaves the rest to continuous collision.

use super::classify::{Approach, admits, are_in_pile, is_crushed};
use super::collide::PairCollider;
use super::output::{ArcContact, Collisions, ContactArms, Friction, Touch};
use super::recycle::RelativePose;
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Feature, Manifold, Point, Separation};
use crate::model::body::{Flags, State};
use crate::model::contact::{CachedManifold, Contact, ContactKey};

/// A ball that goes round more than this many radians of an arc in a step is left to continuous collision.
const MOST_ARC_TURN: f64 = 0.25;
/// A hit is glancing if it closes at less than this share of the speed at which it slides.
const GLANCING: f64 = 0.5;

/// What all pairs of two bodies' pieces share.
pub(super) struct BodyPair<'a> {
    pub states: [&'a State; 2],
    pub pose: RelativePose,
    /// The speculative margin, in px: pieces within it are contacts even if they are not closing.
    pub margin: f64,
}

impl PairCollider<'_> {
    /// Most contacts of a pile come this way, so a pair that is a load for certain skips the tests of `take`.
    #[inline(never)]
    pub fn take_recycled(
        &mut self,
        cached: &CachedManifold,
        pair: &BodyPair,
        normal: Vec2,
        clearance: f64,
        sink: &mut Collisions,
    ) {
        let ([a, b], key, manifold) = (pair.states, cached.key, pair.pose.recycle(cached));
        let gap = min(manifold.ends()[0].gap, manifold.ends()[1].gap);
        let (both, either) = (a.flags.only(b.flags), a.flags | b.flags);
        let is_certain = gap < pair.margin
            && both.has_all(Flags::DYNAMIC | Flags::AWAKE | Flags::PLAIN)
            && !either.has(Flags::BREAKS)
            && are_in_pile(a, b, max(a.rough_bounce, b.rough_bounce).into());
        let old = self.remembered(key);
        if !is_certain || self.may_report_hit(old) {
            return self.take(key, pair, (normal, &manifold, None), clearance, sink);
        }
        let mut contact = Contact::new(key, [normal.x as f32, normal.y as f32], gap as f32, old);
        let friction = Friction::of_plain(a, b);
        let arms = ContactArms::new([a.centre, b.centre], normal, &manifold, friction);
        contact.carry_over(old, arms.gaps);
        if is_central(a) && is_central(b) {
            sink.add_ball(contact.at_one_point(), [Flags::DYNAMIC; 2], friction.friction as f32);
        } else {
            sink.add_hull(contact, [Flags::DYNAMIC; 2], arms);
        }
    }

    /// Hands a pair of pieces to the solver, to continuous collision, or to both. A recycled one has no `Separation`.
    #[inline(never)]
    pub fn take(
        &mut self,
        key: ContactKey,
        pair: &BodyPair,
        (normal, manifold, apart): (Vec2, &Manifold, Option<&Separation>),
        clearance: f64,
        sink: &mut Collisions,
    ) {
        let ([a, b], [first, second]) = (pair.states, manifold.ends());
        let (gap, both) = (min(first.gap, second.gap), a.flags.only(b.flags));
        let has_sleeper = a.is_asleep() || b.is_asleep();
        // A sleeper is woken by any moving geometry that is near it, even if that is moving away.
        if has_sleeper && (a.flags | b.flags).has(Flags::KINEMATIC) && gap < NEAR {
            return sink.wake(self.bodies, key.bodies);
        }
        let (bounce, friction) = if both.has(Flags::PLAIN) {
            (max(a.rough_bounce, b.rough_bounce).into(), Friction::of_plain(a, b))
        } else {
            let materials = [0, 1].both(|side| self.bodies.material(key.bodies[side], key.pieces[side]));
            let sides = [0, 1]
                .both(|side| (pair.states[side], self.bodies.piece(key.bodies[side], key.pieces[side])));
            (materials[0].bounce_with(materials[1]), Friction::new(materials, sides))
        };
        let closing = |point: Point| {
            let speed = (a.velocity_of(point.position) - b.velocity_of(point.position)).dot(normal);
            if point.gap < gap + TOUCH { speed } else { f64::NEG_INFINITY }
        };
        let (closing, slide) =
            (max(closing(first), closing(second)), (a.velocity - b.velocity).cross(normal).abs());
        let is_glancing = closing < GLANCING * slide
            && apart.is_some_and(|apart| matches!(apart.feature, Feature::Face(_)));
        let on_arc = apart.filter(|apart| matches!(apart.feature, Feature::Inside | Feature::Outside));
        let curvature = on_arc.map_or(0.0, |apart| apart.curvature);
        let approach =
            Approach { normal, gap, closing, centripetal: -curvature * slide * slide, bounce, is_glancing };
        let old = self.remembered(key);
        let is_crushing = is_crushed(a, b, gap, old.is_some_and(|old| old.is_crushing));
        let is_passing = !both.has(Flags::DYNAMIC)
            && gap > TOUCH
            && slide * self.duration > TOUCH
            && apart.is_some_and(|apart| passes_corner(pair.states, apart, gap));
        let is_load = !is_passing
            && slide * curvature.abs() * self.duration <= MOST_ARC_TURN
            && approach.is_near(a, b, self.duration)
            && (is_crushing || admits(a, b, &approach, || self.carried(old), self.duration));
        if !(is_load && both.has(Flags::DYNAMIC)) {
            sink.swept_pieces.push((key, clearance as f32));
        }
        if !is_load {
            return;
        }
        if has_sleeper {
            return sink.wake(self.bodies, key.bodies);
        }
        let mut contact =
            Contact { is_crushing, ..Contact::new(key, [normal.x as f32, normal.y as f32], gap as f32, old) };
        if self.may_report_hit(old) {
            let point = if second.gap < first.gap { second.position } else { first.position };
            sink.touches.push(Touch { key, point, closing });
        }
        let (mut arms, flags) =
            (ContactArms::new([a.centre, b.centre], normal, manifold, friction), [a.flags, b.flags]);
        if let Some(&Separation { feature: Feature::Face(_), flipped, .. }) = apart
            && pair.states[usize::from(!flipped)].is(Flags::ROUND)
        {
            // A circle's point of contact travels along a face. Its arm is taken halfway through the step, or the lag would
            // feed a rocking body.
            let (face, circle) = (pair.states[usize::from(flipped)], pair.states[usize::from(!flipped)]);
            let travel = (circle.velocity - face.velocity_of(circle.centre)) * (0.5 * self.duration);
            arms.arms[0][usize::from(flipped)] += travel.cross(normal) as f32;
        }
        contact.carry_over(old, arms.gaps);

        if let Some(apart) = on_arc {
            let inside = apart.feature == Feature::Inside;
            sink.add_arc(contact, flags, ArcContact { key, arc_is_second: apart.flipped, inside, friction });
        } else if is_central(a) && is_central(b) && friction.is_plain() {
            sink.add_ball(contact.at_one_point(), flags, friction.friction as f32);
        } else {
            sink.add_hull(contact, flags, arms);
        }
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

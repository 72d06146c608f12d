//! The narrow phase for pairs of any shape, one pair of pieces at a time.

use super::classify::{Approach, admits, are_in_pile, ghost_filter, is_crushed, passes_one_way};
use super::collide::PairCollider;
use super::output::{ArcContact, Collisions, ContactArms, Friction, SweptPair, Touch};
use super::recycle::RelativePose;
use super::wide::HELD;
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Feature, Form, GhostFilter, Manifold, Point, Separation, separation};
use crate::model::body::{Flags, State};
use crate::model::contact::{CachedKind, CachedManifold, Contact, ContactKey};

/// A clearance is understated by this many px, so that rounding never hides an impact.
const CLEARANCE_MARGIN: f64 = 0.1 * TOUCH;
/// A ball that goes round more than this many radians of an arc in a step is left to continuous collision.
const MOST_ARC_TURN: f64 = 0.25;
/// A hit is glancing if it closes at less than this share of the speed at which it slides.
const GLANCING: f64 = 0.5;
/// Two bodies' near pieces are listed for this many steps of their motion, and this many px more…
const LIST_AHEAD: [f64; 2] = [3.0, 0.5];
/// …unless they go farther than this in one, in px.
const FASTEST_LISTED: f64 = 10.0;
/// A list is made anew once the bodies have slowed so much that it reaches this many times as far as it need.
const LONGEST_LIST: f64 = 2.0;
/// Two bodies that go less far than this in a step, in px, are likely to keep their list for a good while.
const SETTLED: f64 = 0.05;

/// What all pairs of two bodies' pieces share.
struct BodyPair<'a> {
    states: [&'a State; 2],
    pose: RelativePose,
    /// The speculative margin, in px: pieces within it are contacts even if they are not closing.
    margin: f64,
}

impl<'a> PairCollider<'a> {
    /// Adds two bodies' contacts, and the pairs that they leave to continuous collision. `pieces` is working memory.
    #[inline(never)]
    pub fn collide_any(&mut self, bodies: [u32; 2], pieces: &mut Vec<[u32; 2]>, sink: &mut Collisions) {
        let states @ [a, b] = bodies.both(|body| self.bodies.state(body));
        let whole = SweptPair { bodies, clearance: f32::NEG_INFINITY };
        if (a.flags | b.flags).has(Flags::VANISHES) || !(a.is_active() || b.is_active()) {
            return sink.swept.push(whole);
        }
        let margin = NEAR + f64::from(max(a.margin_speed, b.margin_speed)) * self.duration;
        let (pair, cached) =
            (BodyPair { states, pose: RelativePose::new(a, b), margin }, self.cached(bodies));
        if a.flags.only(b.flags).has(Flags::ONE_PIECE) {
            if !cached.is_empty() || self.bodies.piece(bodies[0], 0).meets(self.bodies.piece(bodies[1], 0)) {
                self.collide_pieces(ContactKey { bodies, pieces: [0; 2] }, &pair, cached.first(), sink);
            }
            return;
        }
        let travel = pair.pose.speed * self.duration;
        let reach = margin + LIST_AHEAD[0] * travel + LIST_AHEAD[1];
        if let [others, listed @ ..] = cached
            && others.kind == CachedKind::Others
            && let moved = pair.pose.travel_since(others)
            && let room = f64::from(others.gap) - moved - travel
            && room > margin
            && f64::from(others.gap) < LONGEST_LIST * reach
        {
            sink.manifolds.push(*others);
            sink.swept.push(SweptPair { bodies, clearance: room as f32 });
            // Once the list is likely to last, the pairs that have proved to be as far apart as the others join those.
            let is_other = |cached: &CachedManifold| {
                travel < SETTLED
                    && cached.kind == CachedKind::Apart
                    && f64::from(cached.gap - others.gap) > pair.pose.travel_since(cached) + moved
            };
            for cached in listed.iter().filter(|cached| !is_other(cached)) {
                self.collide_pieces(cached.key, &pair, Some(cached), sink);
            }
            return;
        }
        if travel < FASTEST_LISTED {
            let key = ContactKey { bodies, pieces: [0; 2] };
            self.bodies.piece_pairs(bodies, [0.0; 2], reach, pieces);
            sink.manifolds.push(pair.pose.record(
                key,
                CachedKind::Others,
                Vec2::ZERO,
                reach,
                &Manifold::default(),
            ));
            sink.swept.push(SweptPair { bodies, clearance: (reach - travel) as f32 });
        } else {
            self.bodies.piece_pairs(bodies, [0.0, min(min(a.until, b.until), self.duration)], margin, pieces);
            sink.swept.push(whole);
        }
        let mut cached = cached.iter().filter(|cached| cached.kind != CachedKind::Others).peekable();
        for &pieces in pieces.iter() {
            while cached.next_if(|cached| cached.key.pieces < pieces).is_some() {}
            self.collide_pieces(
                ContactKey { bodies, pieces },
                &pair,
                cached.next_if(|cached| cached.key.pieces == pieces),
                sink,
            );
        }
    }

    /// Two bodies' manifolds of the last step. Pairs must be asked for in order.
    #[inline(always)]
    fn cached(&mut self, bodies: [u32; 2]) -> &'a [CachedManifold] {
        let rank = |[a, b]: [u32; 2]| u64::from(a) << 32 | u64::from(b);
        let start = self.manifolds.iter().take_while(|cached| rank(cached.key.bodies) < rank(bodies)).count();
        let count = self.manifolds[start..].iter().take_while(|cached| cached.key.bodies == bodies).count();
        let (own, later) = self.manifolds[start..].split_at(count);
        self.manifolds = later;
        own
    }

    #[inline(always)]
    fn collide_pieces(
        &mut self,
        key: ContactKey,
        pair: &BodyPair,
        cached: Option<&CachedManifold>,
        sink: &mut Collisions,
    ) {
        let ([a, b], pose) = (pair.states, &pair.pose);
        if let Some(cached) =
            cached.filter(|cached| !matches!(cached.kind, CachedKind::Stale | CachedKind::Others))
        {
            let (moved, normal) = (pose.travel_since(cached), pose.normal(cached));
            let clearance = self.clearance(pair, normal, f64::from(cached.gap) - moved);
            let margin =
                if (a.flags | b.flags).has(HELD) { pair.margin + pose.swing * self.duration } else { NEAR };
            if clearance > margin {
                sink.manifolds.push(*cached);
                return sink.swept_pieces.push((key, clearance as f32));
            }
            // The ghost-collision filter picks a face of geometry by the body's motion, so a fast body is measured
            // again.
            let is_slow =
                a.flags.only(b.flags).has(Flags::DYNAMIC) || pose.speed * self.duration < pose.tolerance;
            if cached.kind != CachedKind::Apart && moved < pose.tolerance && is_slow {
                sink.manifolds.push(*cached);
                return self.take_recycled(cached, pair, normal, clearance, sink);
            }
        }
        self.measure(key, pair, sink);
    }

    /// Most contacts of a pile come this way, so a pair that is a load for certain skips the tests of `take`.
    #[inline(never)]
    fn take_recycled(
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

    /// See [`SweptPair::clearance`].
    #[inline(always)]
    fn clearance(&self, BodyPair { states: [a, b], .. }: &BodyPair, normal: Vec2, gap: f64) -> f64 {
        gap - max((a.velocity - b.velocity).dot(normal), 0.0) * self.duration - CLEARANCE_MARGIN
    }

    #[inline(never)]
    fn measure(&mut self, key: ContactKey, pair: &BodyPair, sink: &mut Collisions) {
        let [a, b] = pair.states;
        let placed = [0, 1]
            .both(|side| self.bodies.placed(key.bodies[side], key.pieces[side], pair.states[side].frame()));
        // The solver brakes for what is a step and a substep ahead, such as the corner at a seam that a shape's sloping
        // side would meet. So a body that slides is filtered for two steps' travel.
        let ahead = |filter: GhostFilter| {
            let travel = filter.travel * 2.0;
            if filter.held { GhostFilter { travel, range: NEAR + travel.length(), ..filter } } else { filter }
        };
        let apart = separation(placed[0], placed[1], ghost_filter(a, b, 0.0, self.duration).map(ahead));
        // An arc has no separating axis, and a one-way line is not always solid: neither gives a clearance or is
        // recycled.
        let is_plain = placed
            .iter()
            .all(|placed| !matches!(placed.piece.form, Form::Arc(_)) && placed.solid_side().is_none());
        let clearance =
            if is_plain { self.clearance(pair, apart.normal, apart.gap) } else { f64::NEG_INFINITY };
        let was_contact = !is_plain && self.remembered(key).is_some();
        let is_far = if (a.flags | b.flags).has(HELD) {
            clearance > pair.margin + pair.pose.swing * self.duration
        } else {
            apart.gap >= NEAR
        };
        let is_out = is_far
            || self.bodies.is_on_seam(key, placed, &apart)
            || (!is_plain && passes_one_way(placed, pair.states, &apart, || was_contact));
        let manifold = if is_out { Manifold::default() } else { Manifold::new(placed[0], placed[1], &apart) };
        let kind = [CachedKind::Apart, CachedKind::OnePoint, CachedKind::TwoPoints][manifold.points().len()];
        sink.manifolds.push(pair.pose.record(
            key,
            if is_plain { kind } else { CachedKind::Stale },
            apart.normal,
            apart.gap,
            &manifold,
        ));
        if manifold.points().is_empty() {
            sink.swept_pieces.push((key, clearance as f32));
        } else {
            self.take(key, pair, (apart.normal, &manifold, Some(&apart)), clearance, sink);
        }
    }

    /// Hands a pair of pieces to the solver, to continuous collision, or to both. A recycled one has no `Separation`.
    #[inline(never)]
    fn take(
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

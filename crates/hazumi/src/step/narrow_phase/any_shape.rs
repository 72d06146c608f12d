//! The narrow phase for pairs of any shape, one pair of pieces at a time.

use super::classify::{ghost_filter, passes_one_way};
use super::collide::PairCollider;
use super::output::{Collisions, ContactArms, SweptPair};
use super::piece_list::PieceList;
use super::recycle::RelativePose;
use super::take::PieceManifold;
use super::wide::{HELD, ones};
use crate::base::math::Both;
use crate::base::simd::dispatch;
use crate::base::tolerance::NEAR;
use crate::geometry::{Feature, Form, GhostFilter, Manifold, filtered_separation};
use crate::model::body::{Flags, State};
use crate::model::contact::{CachedKind, CachedManifold, ContactKey};

/// The solver brakes for what is a step and a substep ahead, such as the corner at a seam that a shape's sloping side would
/// meet. So a body that slides is filtered for this many steps' travel.
const AHEAD: f64 = 2.0;

impl<'a> PairCollider<'a> {
    /// Adds the contacts of the pairs that are `chosen` by its bits, and what they leave to continuous collision.
    #[inline(never)]
    pub fn collide_any(
        &mut self,
        pairs: &[[u32; 2]],
        chosen: u64,
        list: &mut PieceList,
        sink: &mut Collisions,
    ) {
        // Scalar arithmetic takes fewer instructions in the newer sets too.
        dispatch!(self.simd.0, _simd => for index in ones(chosen) { self.collide_pieces(pairs[index], list, sink) });
    }

    #[inline(always)]
    fn collide_pieces(&mut self, bodies: [u32; 2], list: &mut PieceList, sink: &mut Collisions) {
        let states @ [a, b] = bodies.both(|body| self.bodies.state(body));
        if (a.flags | b.flags).has(Flags::VANISHES) || !(a.is_active() || b.is_active()) {
            return sink.swept.push(SweptPair { bodies, clearance: f32::NEG_INFINITY });
        }
        let (pose, mut listed) = (RelativePose::new(states), self.cached(bodies));
        if !a.flags.only(b.flags).has(Flags::ONE_PIECE) {
            listed = self.near_pieces(bodies, states, &pose, listed, list, sink);
        } else if listed.is_empty() && self.bodies.piece(bodies[0], 0).meets(self.bodies.piece(bodies[1], 0))
        {
            self.measure(ContactKey { bodies, pieces: [0; 2] }, states, sink);
        }
        for cached in listed {
            if !self.reuse(cached, states, &pose, sink) {
                self.measure(cached.key, states, sink);
            }
        }
    }

    /// Two bodies' manifolds of the last step. Pairs must be asked for in order.
    #[inline(always)]
    fn cached(&mut self, bodies: [u32; 2]) -> &'a [CachedManifold] {
        let rank = |[a, b]: [u32; 2]| u64::from(a) << 32 | u64::from(b);
        while let [first, later @ ..] = self.manifolds
            && first.key.bodies != bodies
            && rank(first.key.bodies) < rank(bodies)
        {
            self.manifolds = later;
        }
        let count = self.manifolds.iter().take_while(|cached| cached.key.bodies == bodies).count();
        let (own, later) = self.manifolds.split_at(count);
        self.manifolds = later;
        own
    }

    /// Takes a pair of pieces as they were last measured, and returns true, if that is still good enough.
    #[inline(always)]
    fn reuse(
        &mut self,
        cached: &CachedManifold,
        states @ [a, b]: [&State; 2],
        pose: &RelativePose,
        sink: &mut Collisions,
    ) -> bool {
        if matches!(cached.kind, CachedKind::Stale | CachedKind::Others) {
            return false;
        }
        let (key, separation, normal) = (cached.key, pose.least_gap(cached), pose.normal(cached));
        if separation > NEAR
            && let clearance = self.clearance(states, normal, separation)
            && clearance > if (a.flags | b.flags).has(HELD) { self.reach(states, pose) } else { NEAR }
        {
            sink.manifolds.push(*cached);
            sink.swept_pieces.push((key, clearance as f32));
            return true;
        }
        if cached.kind == CachedKind::Apart {
            return false;
        }
        // The ghost-collision filter picks a face of geometry by the body's motion, so a fast body is measured again. So is a
        // character, which may have turned round on the spot.
        let keeps_face =
            || pose.speed() * self.duration < pose.tolerance() && !(a.flags | b.flags).has(Flags::CHARACTER);
        let is_still = pose.travel_since(cached) < pose.tolerance()
            && (a.flags.only(b.flags).has(Flags::DYNAMIC) || keeps_face());
        if !is_still && !pose.slides_on_face(self.bodies, cached, AHEAD * self.duration) {
            return false;
        }
        sink.manifolds.push(*cached);
        let arms = pose.recycle(cached);
        let manifold = PieceManifold { key, normal, arms, apart: None, is_on_face: !is_still, separation };
        self.take_recycled(states, manifold, sink);
        true
    }

    /// Pieces of a held body that have more clearance than this, in px, can't be a contact.
    #[inline(always)]
    fn reach(&self, states: [&State; 2], pose: &RelativePose) -> f64 {
        self.margin(states) + pose.swing() * self.duration
    }

    #[inline(never)]
    fn measure(&mut self, key: ContactKey, states @ [a, b]: [&State; 2], sink: &mut Collisions) {
        let pose = RelativePose::new(states);
        let placed = &[0, 1].both(
            #[inline(always)]
            |side| self.bodies.placed(key.bodies[side], key.pieces[side], states[side].frame()),
        );
        let ahead = |filter: GhostFilter| {
            let travel = filter.travel * AHEAD;
            if filter.held { GhostFilter { travel, range: NEAR + travel.length(), ..filter } } else { filter }
        };
        let apart = filtered_separation(placed, &|| ghost_filter(a, b, 0.0, self.duration).map(ahead));
        // An arc has no separating axis, and a one-way line is not always solid: neither gives a clearance or is
        // recycled.
        let is_plain = placed
            .iter()
            .all(|placed| !matches!(placed.piece.form, Form::Arc(_)) && placed.solid_side().is_none());
        let separation = if is_plain { apart.gap } else { f64::NEG_INFINITY };
        let clearance = self.clearance(states, apart.normal, separation);
        let was_contact = !is_plain && self.remembered(key).is_some();
        let is_far = if (a.flags | b.flags).has(HELD) {
            clearance > self.reach(states, &pose)
        } else {
            apart.gap >= NEAR
        };
        let is_out = is_far
            || self.bodies.is_on_seam(key, placed, &apart)
            || (!is_plain && passes_one_way(placed, states, &apart, || was_contact));
        let manifold = if is_out { Manifold::default() } else { Manifold::new(placed, &apart) };
        let kind = [CachedKind::Apart, CachedKind::OnePoint, CachedKind::TwoPoints][manifold.points().len()];
        sink.manifolds.push(pose.record(
            key,
            if is_plain { kind } else { CachedKind::Stale },
            apart.normal,
            apart.gap,
            &manifold,
        ));
        if manifold.points().is_empty() {
            sink.swept_pieces.push((key, clearance as f32));
        } else {
            let normal = apart.normal;
            let arms = ContactArms::new([a.centre, b.centre], normal, &manifold);
            let is_on_face = matches!(apart.feature, Feature::Face(_));
            self.take(
                states,
                &PieceManifold { key, normal, arms, apart: Some(&apart), is_on_face, separation },
                sink,
            );
        }
    }
}

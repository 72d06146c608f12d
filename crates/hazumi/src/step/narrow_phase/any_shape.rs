//! The narrow phase for pairs of any shape, one pair of pieces at a time.

use super::classify::{ghost_filter, passes_one_way};
use super::collide::PairCollider;
use super::output::{Collisions, SweptPair};
use super::recycle::RelativePose;
use super::take::BodyPair;
use super::wide::HELD;
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Form, GhostFilter, Manifold, separation};
use crate::model::body::Flags;
use crate::model::contact::{CachedKind, CachedManifold, ContactKey};

/// A clearance is understated by this many px, so that rounding never hides an impact.
const CLEARANCE_MARGIN: f64 = 0.1 * TOUCH;
/// Two bodies' near pieces are listed for this many steps of their motion, and this many px more…
const LIST_AHEAD: [f64; 2] = [3.0, 0.5];
/// …unless they go farther than this in one, in px.
const FASTEST_LISTED: f64 = 10.0;
/// A list is made anew once the bodies have slowed so much that it reaches this many times as far as it need.
const LONGEST_LIST: f64 = 2.0;
/// Two bodies that go less far than this in a step, in px, are likely to keep their list for a good while.
const SETTLED: f64 = 0.05;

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
}

//! For bodies of several pieces: the list of the pairs that are near, which lasts for some steps.

use super::collide::PairCollider;
use super::output::{Collisions, SweptPair};
use super::recycle::RelativePose;
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::geometry::Manifold;
use crate::model::body::{Flags, State};
use crate::model::contact::{CachedKind, CachedManifold, ContactKey};

/// Two bodies' near pieces are listed for this many steps of their motion, and this many px more…
const LIST_AHEAD: [f64; 2] = [3.0, 0.5];
/// …unless they go farther than this in one, in px.
const FASTEST_LISTED: f64 = 10.0;
/// A list is made anew once the bodies have slowed so much that it reaches this many times as far as it need.
const LONGEST_LIST: f64 = 2.0;
/// A list that was empty reaches twice as far the next time, up to this many px, if it is still empty then.
const FARTHEST_EMPTY: f64 = 64.0;

/// Working memory for listing two bodies' near pieces.
#[derive(Debug, Default)]
pub(super) struct PieceList {
    pairs: Vec<[u32; 2]>,
    /// What is known of each pair.
    manifolds: Vec<CachedManifold>,
}

impl PairCollider<'_> {
    /// The pairs of two bodies' pieces that may meet: those of the last step, as long as no others can.
    #[inline(always)]
    pub fn near_pieces<'list>(
        &self,
        bodies: [u32; 2],
        states: [&State; 2],
        pose: &RelativePose,
        cached: &'list [CachedManifold],
        list: &'list mut PieceList,
        sink: &mut Collisions,
    ) -> &'list [CachedManifold] {
        let (travel, margin) = (pose.speed() * self.duration, self.margin(states));
        let (reach, mut farther) = (margin + LIST_AHEAD[0] * travel + LIST_AHEAD[1], 0.0);
        if let [others, listed @ ..] = cached
            && others.kind == CachedKind::Others
        {
            let room = f64::from(others.gap) - pose.travel_since(others) - travel;
            if room > margin && (listed.is_empty() || f64::from(others.gap) < LONGEST_LIST * reach) {
                sink.manifolds.push(*others);
                sink.swept.push(SweptPair { bodies, clearance: room as f32 });
                return listed;
            }
            // Searching a tile map costs as much as the area.
            if listed.is_empty() && !(states[0].flags | states[1].flags).has(Flags::TILED) {
                farther = min(2.0 * f64::from(others.gap), FARTHEST_EMPTY);
            }
        }
        self.list_pieces(bodies, [travel, reach, farther], cached, list, sink);
        &list.manifolds
    }

    /// Lists the pairs of pieces within `reach`, and records that all the others are beyond it, or all beyond `farther`.
    #[inline(never)]
    fn list_pieces(
        &self,
        bodies: [u32; 2],
        [travel, reach, farther]: [f64; 3],
        cached: &[CachedManifold],
        PieceList { pairs, manifolds }: &mut PieceList,
        sink: &mut Collisions,
    ) {
        let states @ [a, b] = bodies.both(|body| self.bodies.state(body));
        if travel < FASTEST_LISTED {
            let key = ContactKey { bodies, pieces: [0; 2] };
            let mut within = max(reach, farther);
            self.bodies.piece_pairs(bodies, [0.0; 2], within, pairs);
            if within > reach && !pairs.is_empty() {
                within = reach;
                self.bodies.piece_pairs(bodies, [0.0; 2], within, pairs);
            }
            sink.manifolds.push(RelativePose::new(states).record(
                key,
                CachedKind::Others,
                Vec2::ZERO,
                within,
                &Manifold::default(),
            ));
            sink.swept.push(SweptPair { bodies, clearance: (within - travel) as f32 });
        } else {
            self.bodies.piece_pairs(
                bodies,
                [0.0, min(min(a.until, b.until), self.duration)],
                self.margin(states),
                pairs,
            );
            sink.swept.push(SweptPair { bodies, clearance: f32::NEG_INFINITY });
        }
        let mut cached = cached.iter().filter(|cached| cached.kind != CachedKind::Others).peekable();
        manifolds.clear();
        for &pieces in pairs.iter() {
            while cached.next_if(|cached| cached.key.pieces < pieces).is_some() {}
            let (key, kind) = (ContactKey { bodies, pieces }, CachedKind::Stale);
            let known = cached.next_if(|cached| cached.key.pieces == pieces);
            manifolds.push(known.copied().unwrap_or(CachedManifold { key, kind, ..Default::default() }));
        }
    }
}

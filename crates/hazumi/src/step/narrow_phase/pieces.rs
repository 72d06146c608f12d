//! Which pieces of two bodies may meet.

use crate::Bounds;
use crate::base::math::Both;
use crate::geometry::Collider;
use crate::model::body::{Bodies, Flags, State};

/// Up to this turn, in radians, a piece's grown box is smaller than the box round its circle.
const SLIGHT_TURN: f64 = 0.25;

impl Bodies {
    /// Lists, in order, the pairs of pieces that may come within `margin` of each other between two times.
    pub(crate) fn piece_pairs(
        &self,
        bodies: [u32; 2],
        [from, to]: [f64; 2],
        margin: f64,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        pairs.clear();
        let colliders = bodies.both(|body| self.collider(body));
        if let [Collider::One(a), Collider::One(b)] = colliders {
            return pairs.extend(a.meets(b).then_some([0, 0]));
        }
        // The smaller body's pieces are looked up in the larger one's tree.
        let size = |state: &State| if state.is(Flags::TILED) { f64::INFINITY } else { state.reach };
        let small = usize::from(size(self.state(bodies[1])) < size(self.state(bodies[0])));
        let (seeker, host) = (self.state(bodies[small]), self.state(bodies[1 - small]));
        let (seeker_frame, host_frame) = (seeker.frame_at(from), host.frame_at(from));
        let duration = to - from;
        let travel = (seeker.pace_at(from) - host.pace_at(from)) * duration;
        let bend = 0.5 * (seeker.acceleration - host.acceleration).length() * duration * duration;
        let [seeker_turn, host_turn] = [seeker, host].both(|state| state.fastest_turn(from, to) * duration);
        for (index, piece) in (0..).zip(colliders[small].pieces()) {
            let (offset, radius) = colliders[small].circle_round(index as usize, seeker.reach);
            let start = host_frame.to_local(seeker_frame.to_world(offset));
            let stray = bend + seeker_turn * offset.length();
            let swing = host_turn * (start.length() + travel.length() + stray);
            // A piece that hardly turns has a closer fit than its circle.
            let (area, growth) = if seeker_turn < SLIGHT_TURN && !seeker.is(Flags::ROUND) {
                (piece.bounds(seeker_frame.within(host_frame)), (seeker_turn + host_turn) * radius)
            } else {
                (Bounds::at(start), radius)
            };
            let shift = travel.unturn(host_frame.rotation);
            let area = area.union(Bounds { min: area.min + shift, max: area.max + shift });
            colliders[1 - small].query(area.grow(growth + margin + stray + swing), |other| {
                let pieces = if small == 0 { [index, other] } else { [other, index] };
                if self.pieces_collide(bodies, pieces) {
                    pairs.push(pieces);
                }
            });
        }
        crate::base::sort::pairs(pairs);
    }
}

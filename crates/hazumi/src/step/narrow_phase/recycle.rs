//! Contact recycling: how far two bodies have moved against each other since their pieces were measured, and the
//! manifold that follows from that.

use crate::Vec2;
use crate::base::math::{Both, min};
use crate::geometry::{Frame, Manifold, Point};
use crate::model::body::{Flags, State};
use crate::model::contact::{CachedKind, CachedManifold, ContactKey};

/// A manifold is reused until the bodies have moved by this share of the thinner one's half width, or by so many px.
/// Its gaps are then right to the first order: within 0.01 px. On geometry it is the third, so that a body that rises
/// out of an overlap does not keep a seam's edge as a wall.
const RECYCLE: [f64; 3] = [0.06, 0.4, 0.5 * crate::base::tolerance::SEAM];

/// A contact point that rolls counts this many times as far. One that lagged would keep a plank rocking on a dome.
const ROLL: f64 = 8.0;

/// The pose of the smaller of two bodies (the guest) in the frame of the larger (the host).
pub(super) struct RelativePose {
    host: Frame,
    guest: Frame,
    guest_centre: Vec2,
    /// The farthest that a turn of one radian moves a point of the guest, in px.
    lever: f64,
    /// 1 if the guest is the second body, or −1.
    sign: f64,
    /// The most relative speed that the bodies' spins give any point, in px/s.
    pub swing: f64,
    /// The same, with their velocities too.
    pub speed: f64,
    /// In px; see [`RECYCLE`].
    pub tolerance: f64,
}

#[inline(always)]
fn size(vector: Vec2) -> f64 {
    vector.x.abs() + vector.y.abs()
}

#[inline(always)]
fn wide([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

#[inline(always)]
fn narrow(vector: Vec2) -> [f32; 2] {
    [vector.x as f32, vector.y as f32]
}

impl RelativePose {
    #[inline(always)]
    pub fn new(a: &State, b: &State) -> Self {
        let (host, guest, sign) = if a.reach < b.reach { (b, a, -1.0) } else { (a, b, 1.0) };
        let frame = guest.frame().within(host.frame());
        let lever = if guest.is(Flags::ROUND) { 0.0 } else { guest.reach };
        // A face that turns on a round host rolls round it.
        let roll = if host.is(Flags::ROUND) && lever > 0.0 { ROLL * host.reach } else { 0.0 };
        let swing = guest.spin.abs() * lever
            + host.turn_at(0.0).abs() * min(host.reach, size(frame.centre) + guest.reach);
        let thinnest = [a, b]
            .both(|state| if state.is(Flags::DYNAMIC) { state.thickness.into() } else { f64::INFINITY });
        Self {
            host: host.frame(),
            guest: frame,
            guest_centre: guest.centre,
            lever: lever + roll,
            sign,
            swing,
            speed: swing + size(a.velocity - b.velocity),
            tolerance: min(
                RECYCLE[0] * min(thinnest[0], thinnest[1]),
                RECYCLE[if a.flags.only(b.flags).has(Flags::DYNAMIC) { 1 } else { 2 }],
            ),
        }
    }

    /// The farthest that any point of the guest has moved since `cached` was measured, in px.
    #[inline(always)]
    pub fn travel_since(&self, cached: &CachedManifold) -> f64 {
        size(self.guest.centre - cached.centre)
            + size(self.guest.rotation - wide(cached.rotation)) * self.lever
    }

    /// The cached normal, in the world's frame.
    #[inline(always)]
    pub fn normal(&self, cached: &CachedManifold) -> Vec2 {
        wide(cached.normal).turn(self.host.rotation)
    }

    /// A record of what has just been measured.
    #[inline]
    pub fn record(
        &self,
        key: ContactKey,
        kind: CachedKind,
        normal: Vec2,
        gap: f64,
        manifold: &Manifold,
    ) -> CachedManifold {
        let points = manifold.ends().both(|point| {
            let [x, y] = narrow((point.position - self.guest_centre).unturn(self.host.rotation));
            [x, y, point.gap as f32]
        });
        let (rotation, normal) = (narrow(self.guest.rotation), narrow(normal.unturn(self.host.rotation)));
        CachedManifold { key, centre: self.guest.centre, rotation, normal, gap: gap as f32, points, kind }
    }

    /// The manifold as it is now.
    #[inline(always)]
    pub fn recycle(&self, cached: &CachedManifold) -> Manifold {
        let (normal, shift) = (wide(cached.normal) * self.sign, self.guest.centre - cached.centre);
        let turn = if self.lever > 0.0 { wide(cached.rotation).cross(self.guest.rotation) } else { 0.0 };
        let points = cached.points.both(
            #[inline(always)]
            |[x, y, gap]| {
                let arm = wide([x, y]);
                Point {
                    position: self.guest_centre + arm.turn(self.host.rotation),
                    gap: f64::from(gap) + shift.dot(normal) + turn * arm.cross(normal),
                }
            },
        );
        if cached.kind == CachedKind::TwoPoints { Manifold::two(points) } else { Manifold::one(points[0]) }
    }
}

//! Contact recycling: how far two bodies have moved against each other since their pieces were measured, and the
//! manifold that follows from that.

use super::output::ContactArms;
use crate::Vec2;
use crate::base::math::{Both, max, min};
use crate::base::tolerance::{NEAR, SEAM};
use crate::geometry::{FAR, Form, Frame, Manifold};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{CachedKind, CachedManifold, ContactKey};

/// A manifold is reused until the bodies have moved by this share of the thinner one's half width, or by so many px.
/// Its gaps are then right to the first order: within 0.01 px. On geometry it is the third, so that a body that rises
/// out of an overlap does not keep a seam's edge as a wall.
const RECYCLE: [f64; 3] = [0.06, 0.4, 0.5 * SEAM];

/// A contact point that rolls counts this many times as far. One that lagged would keep a plank rocking on a dome.
const ROLL: f64 = 8.0;

/// A cached normal that differs from a face's by less than this has only been rounded to 32 bits…
const SAME_NORMAL: f64 = 2e-7;
/// …which puts the gap out by about 10⁻⁵ px in a slide of this many.
const FARTHEST_SLIDE: f64 = 100.0;

/// The pose of the smaller of two bodies (the guest) in the frame of the larger (the host).
pub(super) struct RelativePose<'a> {
    host: &'a State,
    guest: &'a State,
    /// The guest's.
    frame: Frame,
    /// The farthest that a turn of one radian moves a point of the guest, in px.
    lever: f64,
    /// 1 if the guest is the second body, or −1.
    sign: f64,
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

impl<'a> RelativePose<'a> {
    #[inline(always)]
    pub fn new(states @ [a, b]: [&'a State; 2]) -> Self {
        // A branch here would be mispredicted half the time.
        let side = usize::from(a.reach < b.reach);
        let (host, guest, sign) = (states[side], states[1 - side], [1.0, -1.0][side]);
        // A face that turns on a round host rolls round it.
        let roll = if host.is(Flags::ROUND) { ROLL * host.reach } else { 0.0 };
        let lever = if guest.is(Flags::ROUND) { 0.0 } else { guest.reach + roll };
        Self { host, guest, frame: guest.frame().within(host.frame()), lever, sign }
    }

    /// The most relative speed that the bodies' spins give any point, in px/s.
    #[inline(always)]
    pub fn swing(&self) -> f64 {
        let Self { host, guest, frame, .. } = self;
        (if guest.is(Flags::ROUND) { 0.0 } else { guest.spin.abs() * guest.reach })
            + host.turn_at(0.0).abs() * min(host.reach, size(frame.centre) + guest.reach)
    }

    /// The same, with their velocities too.
    #[inline(always)]
    pub fn speed(&self) -> f64 {
        self.swing() + size(self.host.velocity - self.guest.velocity)
    }

    /// In px; see [`RECYCLE`].
    #[inline(always)]
    pub fn tolerance(&self) -> f64 {
        let Self { host, guest, .. } = self;
        if host.flags.only(guest.flags).has(Flags::DYNAMIC) {
            return min(RECYCLE[0] * f64::from(min(host.thickness, guest.thickness)), RECYCLE[1]);
        }
        let mover = if host.is(Flags::DYNAMIC) { host } else { guest };
        min(RECYCLE[0] * f64::from(mover.thickness), RECYCLE[2])
    }

    /// The farthest that any point of the guest has moved since `cached` was measured, in px.
    #[inline(always)]
    pub fn travel_since(&self, cached: &CachedManifold) -> f64 {
        size(self.frame.centre - cached.centre) + self.swing_since(cached)
    }

    /// The part of that which its turning accounts for.
    #[inline(always)]
    fn swing_since(&self, cached: &CachedManifold) -> f64 {
        size(self.frame.rotation - wide(cached.rotation)) * self.lever
    }

    /// How much of that travel has been along the cached normal, and so has opened the gap.
    #[inline(always)]
    fn opening(&self, cached: &CachedManifold) -> f64 {
        self.sign * (self.frame.centre - cached.centre).dot(wide(cached.normal))
    }

    /// The pieces are at least this far apart along the cached normal, however far they have slid.
    #[inline(always)]
    pub fn least_gap(&self, cached: &CachedManifold) -> f64 {
        f64::from(cached.gap) + self.opening(cached) - self.swing_since(cached)
    }

    /// Whether the guest has only slid along a face of a fixed host, with its points on that face, and will for `time` more
    /// seconds. Its manifold then holds however far it has gone.
    #[inline(always)]
    pub fn slides_on_face(&self, bodies: &Bodies, cached: &CachedManifold, time: f64) -> bool {
        let (normal, slid) = (wide(cached.normal) * self.sign, self.frame.centre - cached.centre);
        if self.host.is(Flags::DYNAMIC | Flags::KINEMATIC)
            || self.swing_since(cached) + self.swing() * time + self.opening(cached).abs() >= self.tolerance()
            || size(slid) > FARTHEST_SLIDE
        {
            return false;
        }
        let side = usize::from(self.sign < 0.0);
        let (collider, piece) = (bodies.collider(cached.key.bodies[side]), cached.key.pieces[side]);
        let Form::Hull(hull) = &collider.piece(piece).form else { return false };
        let Some(face) = hull.corners().iter().position(|corner| size(corner.normal - normal) < SAME_NORMAL)
        else {
            return false;
        };
        let (along, start) = (normal.perp(), cached.centre - collider.origin_of(piece));
        let [first, second] = cached.points.both(|[x, y, _]| (start + wide([x, y])).dot(along));
        let (now, pace) = (slid.dot(along), self.guest.velocity.unturn(self.host.rotation).dot(along));
        let ([from, to], later) = (hull.edge(face).both(|end| end.dot(along)), now + pace * time);
        hull.is_plane()
            || (min(first, second) + min(min(now, later), 0.0) > from + NEAR
                && max(first, second) + max(max(now, later), 0.0) < to - NEAR)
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
            let [x, y] = narrow((point.position - self.guest.centre).unturn(self.host.rotation));
            [x, y, point.gap as f32]
        });
        let (rotation, normal) = (narrow(self.frame.rotation), narrow(normal.unturn(self.host.rotation)));
        CachedManifold { key, centre: self.frame.centre, rotation, normal, gap: gap as f32, points, kind }
    }

    /// The manifold as it is now. The guest's arms have not changed, since they are kept in the host's frame.
    #[inline(always)]
    pub fn recycle(&self, cached: &CachedManifold) -> ContactArms {
        let (normal, [first, second]) = (wide(cached.normal), cached.points.both(|[x, y, _]| wide([x, y])));
        let guest_arms = [first.cross(normal), second.cross(normal), 0.5 * (first + second).dot(normal)];
        let (aside, along) = (self.frame.centre.cross(normal), self.frame.centre.dot(normal));
        let opened = self.opening(cached);
        let turn = if self.lever > 0.0 { wide(cached.rotation).cross(self.frame.rotation) } else { 0.0 };
        let [first, second] = [0, 1]
            .both(|point| cached.points[point][2] + (opened + self.sign * turn * guest_arms[point]) as f32);
        let is_host = [0.5 + 0.5 * self.sign, 0.5 - 0.5 * self.sign];
        let arms = |guest_arm: f64, offset: f64| is_host.both(|share| (guest_arm + share * offset) as f32);
        ContactArms {
            arms: [arms(guest_arms[0], aside), arms(guest_arms[1], aside), arms(guest_arms[2], along)],
            gaps: [first, if cached.kind == CachedKind::TwoPoints { second } else { FAR }],
            surface: [0.0; 2],
        }
    }
}

//! The part of a body that every step reads: where it is, and the path that it is on.

use crate::Vec2;
use crate::base::aabb::Aabb;
use crate::base::limits;
use crate::base::math::{clamp, max, min};
use crate::base::tolerance::{CALM_SPEED, INSIDE, sink_limit};
use crate::geometry::Frame;
use std::ops::BitOr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(u32);

impl Flags {
    pub const NONE: Self = Self(0);

    // These follow from the definition.
    pub const DYNAMIC: Self = Self(1);
    pub const KINEMATIC: Self = Self(1 << 1);
    /// Has a shape that is not a sensor.
    pub const SOLID: Self = Self(1 << 2);
    /// Has one that is.
    pub const SENSOR: Self = Self(1 << 3);
    /// Its angle changes nothing in a collision.
    pub const ROUND: Self = Self(1 << 4);
    /// Round and of a plain material (see `PLAIN`): the state alone describes it.
    pub const BALL: Self = Self(1 << 5);
    /// Its position is not its centre of mass.
    pub const ECCENTRIC: Self = Self(1 << 6);
    /// Has drag, a gravity scale or a speed cap, or is a character.
    pub const TUNED: Self = Self(1 << 7);
    /// Has a group, an ignored pair, or layers or a mask other than the default.
    pub const FILTERED: Self = Self(1 << 8);
    pub const VANISHES: Self = Self(1 << 9);
    /// A sharp box of a plain material: the state alone describes it.
    pub const BOX: Self = Self(1 << 10);
    /// All its parts are of one plain material, which the state describes: no rolling resistance, surface speed or
    /// mixing rule.
    pub const PLAIN: Self = Self(1 << 11);
    /// Has a part with a surface speed.
    pub const CONVEYS: Self = Self(1 << 12);

    /// Some of its parts are sensors, or have layers or a mask of their own.
    pub const MIXED: Self = Self(1 << 24);
    pub const BREAKS: Self = Self(1 << 25);
    pub const CHARACTER: Self = Self(1 << 26);
    pub const TILED: Self = Self(1 << 27);
    pub const WRAPS: Self = Self(1 << 28);
    /// Its collider is a single piece.
    pub const ONE_PIECE: Self = Self(1 << 30);

    // These follow from its springs and joints.
    /// Has a zero-length spring to a still point, which has a closed form.
    pub const TETHERED: Self = Self(1 << 13);
    /// Has a joint, or a spring that needs the solver.
    pub const LINKED: Self = Self(1 << 14);
    pub const JOINTED: Self = Self(1 << 15);

    // These carry over from step to step.
    pub const AWAKE: Self = Self(1 << 16);
    /// A contact carried load in the last step.
    pub const SUPPORTED: Self = Self(1 << 17);
    /// That contact was with another dynamic body.
    pub const STACKED: Self = Self(1 << 18);
    /// Spent its budget of impacts in the last step.
    pub const CROWDED: Self = Self(1 << 19);
    /// Is in a pile: an island of many bodies that press on each other. The solver takes their hits on each other, in
    /// place of continuous collision.
    pub const PILED: Self = Self(1 << 20);
    /// Lies inside another dynamic body, as those that are made at one point do.
    pub const TANGLED: Self = Self(1 << 21);
    pub const OUT_OF_VIEW: Self = Self(1 << 22);
    /// All that contacts and impacts set.
    pub const PRESSED: Self =
        Self::SUPPORTED.or(Self::STACKED).or(Self::CROWDED).or(Self::PILED).or(Self::TANGLED);
    pub const CARRIED_OVER: Self = Self::AWAKE.or(Self::PRESSED).or(Self::OUT_OF_VIEW);
    /// With any of these, the solver updates the body's flags and load even if it has no contact.
    pub const LEANING: Self = Self::SUPPORTED.or(Self::CROWDED).or(Self::LINKED);

    /// Has a force or a target for the next step.
    pub const DRIVEN: Self = Self(1 << 23);
    /// Is a character that passes through one-way floors for now.
    pub const DROPPING: Self = Self(1 << 29);

    /// Whether any of the flags is set.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    pub fn set(&mut self, flags: Self, on: bool) {
        self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether all of the flags are set.
    #[inline]
    pub fn has_all(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    #[inline]
    pub fn only(self, flags: Self) -> Self {
        Self(self.0 & flags.0)
    }
}

impl BitOr for Flags {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a body's path stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Motion {
    /// Free flight, exactly.
    #[default]
    Parabola,
    /// One chord of a free path under drag or a spring.
    Chord,
    /// The motion that its contacts and joints leave it.
    Held,
    /// It ended with a hit, and the body is removed when the step ends.
    Vanished,
}

/// A body's motion from the time `since` within a step; between steps, that time is 0.
///
/// The path is a parabola. `pseudo_velocity` moves the body along it without being velocity: it is how an overlap is
/// undone, and a curve followed, with no change of energy. Fields are ordered by how often a step reads them.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct State {
    pub centre: Vec2,
    pub velocity: Vec2,
    /// A ball's radius; for any other body, its greatest distance from the centre.
    pub reach: f64,
    pub inverse_mass: f64,
    pub flags: Flags,
    /// `bounce` in 32 bits, for the wide narrow phase.
    pub rough_bounce: f32,
    /// The square root of its friction, so that a product of two is their geometric mean.
    pub sqrt_friction: f32,
    /// Its speculative margin, in px/s: the speed that the bodies round it in a pile may give it in a step, in any
    /// direction.
    pub margin_speed: f32,

    pub acceleration: Vec2,
    pub pseudo_velocity: Vec2,
    /// The time at which the position and velocity hold, in seconds into the step.
    pub since: f64,
    /// When this stretch of the path must be planned anew, in seconds into the step.
    pub until: f64,
    pub inverse_inertia: f64,
    pub spin: f64,

    pub angle: f64,
    /// The restitution of its first piece.
    pub bounce: f64,
    pub spin_acceleration: f64,
    pub pseudo_spin: f64,
    /// The acceleration that it would have if nothing touched it.
    pub pull: Vec2,
    /// The acceleration that the solver last gave it.
    pub load: Vec2,

    /// The angle as a unit vector; not kept up for a round body.
    pub rotation: Vec2,
    /// The direction, of any length, in which its support pushes it; or zero.
    pub support: Vec2,
    /// The energy of a unit of its mass at the start of the step; see `Forces::energy`.
    pub first_energy: f64,
    /// How deep it has lately lain in geometry, in px. A seam's height counts from there.
    pub sunk: f32,
    /// Half a box's width and height.
    pub half_size: [f32; 2],
    /// Half its least width, in px.
    pub thickness: f32,
    /// The share of its allowance that the energy clamp has let it gain, and that it has not lost again. What is
    /// over 1 is the energy that each unit of its mass owes.
    pub allowance_spent: f32,
    /// Steps in a row for which it has been slower than `CALM_SPEED`: its sleep timer.
    pub calm: u16,

    pub motion: Motion,
    /// Its island takes 2 to this power times the usual substeps.
    pub refinement: u8,
}

// Several stages pass over every state, so a fifth cache line would slow them all.
const _: () = assert!(size_of::<State>() == 256);

impl State {
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.has(flags)
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.is(Flags::DYNAMIC) && !self.is(Flags::AWAKE)
    }

    /// How deep it may be pressed into geometry and still come out on the side it went in, in px.
    #[inline]
    pub fn sink_limit(&self) -> f64 {
        sink_limit(self.thickness.into())
    }

    /// Takes note of its gap to some geometry.
    #[inline]
    pub fn note_sinking(&mut self, gap: f64) {
        self.sunk = max(self.sunk, min(-gap, self.sink_limit()) as f32);
    }

    #[inline]
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.half_size[0].into(), self.half_size[1].into())
    }

    /// Whether contacts or joints shape its path, or did when it fell asleep.
    #[inline]
    pub fn is_held(&self) -> bool {
        if self.until == f64::INFINITY {
            self.is(Flags::DYNAMIC) && self.is(Flags::SUPPORTED | Flags::LINKED)
        } else {
            self.motion == Motion::Held
        }
    }

    /// The overlap, in px, at which its middle would meet another's: the sum of their `thickness`.
    #[inline]
    pub fn depth_to_middles(&self, other: &Self) -> f64 {
        f64::from(self.thickness + other.thickness)
    }

    /// Whether two bodies with this gap are so far inside each other that neither is on a side of the other.
    #[inline]
    pub fn is_inside(&self, other: &Self, gap: f64) -> bool {
        gap < -INSIDE * self.depth_to_middles(other)
    }

    /// Its velocity and spin.
    #[inline]
    pub fn motion_at(&self, time: f64) -> (Vec2, f64) {
        let elapsed = time - self.since;
        (self.velocity + self.acceleration * elapsed, self.spin + self.spin_acceleration * elapsed)
    }

    /// A character's is its ground's normal instead, since its own legs would tilt the sum of what pushes it.
    #[inline(always)]
    pub fn set_support(&mut self, support: Vec2) {
        if !self.is(Flags::CHARACTER) {
            self.support = support;
        }
    }

    /// Whether it can disturb a sleeping body.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is(Flags::AWAKE) && (self.is(Flags::DYNAMIC) || self.velocity != Vec2::ZERO || self.spin != 0.0)
    }

    #[inline]
    pub fn frame(&self) -> Frame {
        Frame { centre: self.centre, rotation: self.rotation }
    }

    #[inline]
    pub fn centre_at(&self, time: f64) -> Vec2 {
        let elapsed = time - self.since;
        self.centre + (self.velocity + self.pseudo_velocity + self.acceleration * (0.5 * elapsed)) * elapsed
    }

    /// The rate at which the centre moves along the path: velocity plus pseudo-velocity.
    #[inline]
    pub fn pace_at(&self, time: f64) -> Vec2 {
        self.velocity + self.pseudo_velocity + self.acceleration * (time - self.since)
    }

    #[inline]
    pub fn angle_at(&self, time: f64) -> f64 {
        let elapsed = time - self.since;
        self.angle + (self.spin + self.pseudo_spin + self.spin_acceleration * (0.5 * elapsed)) * elapsed
    }

    /// The rate at which the outline turns along the path: none, if it is round.
    #[inline]
    pub fn turn_at(&self, time: f64) -> f64 {
        if self.is(Flags::ROUND) {
            return 0.0;
        }
        self.spin + self.pseudo_spin + self.spin_acceleration * (time - self.since)
    }

    /// The fastest that the outline turns between two times.
    #[inline]
    pub fn fastest_turn(&self, from: f64, to: f64) -> f64 {
        max(self.turn_at(from).abs(), self.turn_at(to).abs())
    }

    #[inline(always)]
    pub fn frame_at(&self, time: f64) -> Frame {
        let angle = self.angle_at(time);
        let unchanged = angle == self.angle || self.is(Flags::ROUND);
        Frame {
            centre: self.centre_at(time),
            rotation: if unchanged { self.rotation } else { Vec2::from_angle(angle) },
        }
    }

    /// Inertia over mass; 0 if it can't turn.
    #[inline]
    pub fn gyration(&self) -> f64 {
        if self.inverse_inertia > 0.0 { self.inverse_mass / self.inverse_inertia } else { 0.0 }
    }

    /// The kinetic energy of a unit of its mass, at some velocity and spin.
    #[inline]
    pub fn kinetic(&self, velocity: Vec2, spin: f64) -> f64 {
        0.5 * (velocity.length_squared() + self.gyration() * spin * spin)
    }

    /// The velocity of the body's material at a point.
    #[inline]
    pub fn velocity_of(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.centre).perp() * self.spin
    }

    /// Moves along the path.
    #[inline(always)]
    pub fn advance(&mut self, time: f64) {
        let elapsed = time - self.since;
        let (frame, angle) = (self.frame_at(time), self.angle_at(time));
        (self.centre, self.rotation, self.angle) = (frame.centre, frame.rotation, angle);
        self.velocity += self.acceleration * elapsed;
        self.spin += self.spin_acceleration * elapsed;
        self.since = time;
    }

    /// Sets the path that covers `shift` in `duration` and ends at `velocity`.
    #[inline]
    pub fn fit(&mut self, shift: Vec2, velocity: Vec2, duration: f64) {
        let rate = 1.0 / duration;
        self.acceleration = (velocity - self.velocity) * rate;
        self.pseudo_velocity = shift * rate - self.velocity.lerp(velocity, 0.5);
    }

    /// The same for the angle.
    #[inline]
    pub fn fit_turn(&mut self, turn: f64, spin: f64, duration: f64) {
        let rate = 1.0 / duration;
        self.spin_acceleration = (spin - self.spin) * rate;
        self.pseudo_spin = turn * rate - 0.5 * (self.spin + spin);
    }

    /// Slows it to a speed, and to the limit on spin.
    #[inline(always)]
    pub fn cap(&mut self, speed: f64) {
        if self.velocity.length_squared() > speed * speed || self.spin.abs() > limits::SPIN {
            self.velocity = self.velocity.capped(speed);
            let most = if self.is(Flags::ROUND) { limits::SPEED } else { limits::SPIN };
            self.spin = clamp(self.spin, -most, most);
        }
    }

    /// Makes the path a straight line at its velocity and spin.
    #[inline]
    pub fn coast(&mut self) {
        (self.acceleration, self.pseudo_velocity) = (Vec2::ZERO, Vec2::ZERO);
        (self.spin_acceleration, self.pseudo_spin) = (0.0, 0.0);
    }
}

/// What is known of a body's path without reading its state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SweptAabb {
    /// Holds the body all along this stretch of its path, with room for its speculative contacts.
    pub aabb: Aabb,
    /// How far any point of it may be, in this step, from where its velocity at the start would take it, in px. Infinite if that
    /// is not known, if its path ends early, or if the solver has yet to review what held it.
    pub stray: f32,
}

impl State {
    /// The pose of its origin, which need not be its centre of mass.
    #[inline(always)]
    pub fn pose(&self, info: &super::Info) -> crate::Pose {
        let mut pose = crate::Pose { position: self.centre, angle: self.angle };
        if self.is(Flags::ECCENTRIC) {
            let rotation = if self.is(Flags::ROUND) { Vec2::from_angle(self.angle) } else { self.rotation };
            pose.position -= info.local_centre.turn(rotation);
        }
        pose
    }

    #[inline]
    pub fn note_calm(&mut self) {
        let rim = self.spin * crate::base::math::max(self.reach, 1.0);
        // A body that is being eased out of an overlap has pseudo-velocity, but no velocity.
        let calm = self.velocity.length_squared() + self.pseudo_velocity.length_squared() + rim * rim
            < CALM_SPEED * CALM_SPEED;
        self.calm = if calm { self.calm.saturating_add(1) } else { 0 };
    }
}

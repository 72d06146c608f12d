//! Small value types: vectors, boxes and poses. Pixels, y down, radians clockwise on screen.

use super::tolerance::SHORTEST_VECTOR;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its components.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` from the x axis.
    pub fn from_angle(angle: f64) -> Self {
        if angle == 0.0 {
            return Self::new(1.0, 0.0);
        }
        let (sin, cos) = libm::sincos(angle);
        Self::new(cos, sin)
    }

    /// The angle from the x axis, between −π and π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The 2D cross product: positive when `other` is clockwise on screen from `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The length, squared.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// This vector turned by `angle`.
    pub fn rotate(self, angle: f64) -> Self {
        self.turn(Self::from_angle(angle))
    }

    /// The point `share` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// A quarter turn clockwise on screen.
    #[inline]
    pub(crate) fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turns by the angle of the unit vector `rotation`.
    #[inline]
    pub(crate) fn turn(self, rotation: Self) -> Self {
        Self::new(self.x * rotation.x - self.y * rotation.y, self.x * rotation.y + self.y * rotation.x)
    }

    /// Undoes [`Self::turn`].
    #[inline]
    pub(crate) fn unturn(self, rotation: Self) -> Self {
        Self::new(self.dot(rotation), rotation.cross(self))
    }

    /// The direction and length, with `fallback` as the direction of a vector too short to have one.
    #[inline]
    pub(crate) fn split_or(self, fallback: Self) -> (Self, f64) {
        let length = self.length();
        (if length > SHORTEST_VECTOR { self * (1.0 / length) } else { fallback }, length)
    }

    /// Shortened to `limit` if it is longer.
    #[inline]
    pub(crate) fn capped(self, limit: f64) -> Self {
        if self.length_squared() > limit * limit { self.with_length(limit) } else { self }
    }

    /// Not inlined, or the compiler would work out its root and division even for vectors that need no capping.
    #[cold]
    #[inline(never)]
    fn with_length(self, length: f64) -> Self {
        self * (length / self.length())
    }
}

/// The lesser value. Unlike `f64::min`, it treats signed zeros alike on every target.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater value; see [`min`].
#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The place of the first of the greatest values, and that value. It takes no branch, since they come in no order.
#[inline(always)]
pub(crate) fn place_of_greatest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::NEG_INFINITY), |(best, greatest), (place, value)| {
        (std::hint::select_unpredictable(value > greatest, place, best), max(value, greatest))
    })
}

/// Unlike `f64::clamp`, this can't panic.
#[inline(always)]
pub(crate) fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// `map` for the two sides of a pair. The standard one is often not inlined, and is then several times slower.
pub(crate) trait Both<T> {
    fn both<U>(self, each: impl FnMut(T) -> U) -> [U; 2];
}

impl<T> Both<T> for [T; 2] {
    #[inline(always)]
    fn both<U>(self, mut each: impl FnMut(T) -> U) -> [U; 2] {
        let [first, second] = self;
        [each(first), each(second)]
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

macro_rules! convert {
    ($($other:ty: $x:ident, $y:ident, [$($form:tt)+];)+) => {$(
        impl From<$other> for Vec2 {
            fn from($($form)+: $other) -> Self {
                Self::new($x, $y)
            }
        }

        impl From<Vec2> for $other {
            fn from(Vec2 { x: $x, y: $y }: Vec2) -> Self {
                $($form)+
            }
        }
    )+};
}

convert! {
    [f64; 2]: x, y, [[x, y]];
    (f64, f64): x, y, [(x, y)];
    mint::Vector2<f64>: x, y, [mint::Vector2 { x, y }];
    mint::Point2<f64>: x, y, [mint::Point2 { x, y }];
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// A box from its top left and bottom right corners.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.overlaps(Self::at(point.into()))
    }

    /// Whether the boxes share any point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(min(self.min.x, other.min.x), min(self.min.y, other.min.y)),
            max: Vec2::new(max(self.max.x, other.max.x), max(self.max.y, other.max.y)),
        }
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grow(self, margin: f64) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }
}

/// Where a body is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The origin of the body's frame.
    pub position: Vec2,
    /// Radians, clockwise on screen.
    pub angle: f64,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(position: impl Into<Vec2>, angle: f64) -> Self {
        Self { position: position.into(), angle }
    }

    /// A point of this frame, in the world's.
    pub fn to_world(self, point: impl Into<Vec2>) -> Vec2 {
        self.position + point.into().rotate(self.angle)
    }

    /// A point of the world, in this frame.
    pub fn to_local(self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.position).unturn(Vec2::from_angle(self.angle))
    }
}

/// Turns a counting sort's counts into running totals.
#[inline]
pub(crate) fn prefix_sum(counts: &mut [u32]) {
    let mut sum = 0;
    for count in counts {
        sum += *count;
        *count = sum;
    }
}

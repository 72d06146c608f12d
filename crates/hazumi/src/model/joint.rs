//! A joint as users describe it.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::{BodyId, End, Error, Result, Tuning, Vec2};

/// What a joint allows.
///
/// | Kind | Leaves free | `limits`, `target` and `spring` act on | `motor` acts on |
/// |---|---|---|---|
/// | `Rod` | all but the distance | the distance | the distance |
/// | `Rope` | all, up to its length | | |
/// | `Hinge` | turning | the angle | the angle |
/// | `Slider` | travel along `axis` | the travel | the travel |
/// | `Weld` | nothing | the angle (`spring` and `target` only) | |
/// | `Wheel` | turning, and travel along `axis` | the travel | the angle |
/// | `AngularSpring` | all | the angle | the angle |
/// | `Grab` | turning | the pull (`spring` only) | |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Keeps the anchors `length` apart. Limits, a motor or a spring let that distance change.
    Rod,
    /// Keeps the anchors at most `length` apart.
    Rope,
    /// Pins the anchors together.
    Hinge,
    /// Lets `a` slide along an axis of `b`.
    Slider,
    /// Holds the two as one.
    Weld,
    /// Lets the wheel `a` turn, on a suspension along an axis of `b`.
    Wheel,
    /// Turns `a` towards an angle, and holds nothing else.
    AngularSpring,
    /// Drags `a`'s anchor to `b` with limited force. It can't pull a body through a wall.
    Grab,
}

/// Drives a joint at a speed, as far as its strength allows. At speed 0 it is a brake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// In px/s or rad/s.
    pub speed: f64,
    /// The greatest force or torque. However large this is, a motor stalls at about 140 times the weight of all that is
    /// joined to it, under the default gravity.
    pub max_force: f64,
}

impl Motor {
    /// A motor from its speed and strength.
    pub fn new(speed: f64, max_force: f64) -> Self {
        Self { speed, max_force }
    }
}

/// A joint. Angles and travel are `a`'s, measured against `b`. An option left out is taken from how the bodies
/// stand when the joint is added, and reads back filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// The body at one end.
    pub a: BodyId,
    /// The other end.
    pub b: End,
    /// Where it is attached, in `a`'s frame. The default is `a`'s position, but see `anchor_b`.
    pub anchor_a: Vec2,
    /// Where it is attached, in `b`'s frame; from a point or the pointer, an offset.
    ///
    /// Left out, a rod, rope or grab uses `b`'s position, and the others use the place where `a`'s anchor is now.
    /// A hinge to a point, given neither anchor, turns about that point.
    pub anchor_b: Option<Vec2>,
    /// `a`'s angle less `b`'s, at which the joint's angle is 0.
    pub rest_angle: Option<f64>,
    /// A rod's or rope's length in px.
    pub length: Option<f64>,
    /// A slider's or wheel's direction, in `b`'s frame. The default is rightwards, or downwards for a wheel.
    pub axis: Vec2,
    /// The least and greatest distance, travel or angle.
    pub limits: Option<[f64; 2]>,
    /// Drives or brakes it.
    pub motor: Option<Motor>,
    /// Pulls it towards `target`. A wheel, an angular spring and a grab have one even if none is given.
    pub spring: Option<Tuning>,
    /// The travel or angle at which the spring rests; for a rod, it is added to the length. The default is 0.
    pub target: f64,
    /// The joint is removed when its force, averaged over a step, passes this. For an angular spring, a torque.
    pub break_force: Option<f64>,
    /// Whether the two bodies still collide. The default is that they don't; but a rope or rod never switches
    /// off collision with a fixed or kinematic body.
    pub collide: bool,
}

macro_rules! constructors {
    ($($name:ident: $kind:ident),+) => {$(
        #[doc = concat!("A [`JointKind::", stringify!($kind), "`].")]
        pub fn $name(a: BodyId, b: impl Into<End>) -> Self {
            Self::new(JointKind::$kind, a, b)
        }
    )+};
}

impl JointDef {
    /// A joint of any kind, with the defaults.
    pub fn new(kind: JointKind, a: BodyId, b: impl Into<End>) -> Self {
        Self {
            kind,
            a,
            b: b.into(),
            anchor_a: Vec2::ZERO,
            anchor_b: None,
            rest_angle: None,
            length: None,
            axis: if kind == JointKind::Wheel { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) },
            limits: None,
            motor: None,
            spring: None,
            target: 0.0,
            break_force: None,
            collide: false,
        }
    }

    constructors!(
        rod: Rod, rope: Rope, hinge: Hinge, slider: Slider, weld: Weld, wheel: Wheel, angular_spring: AngularSpring,
        grab: Grab
    );

    setters! {
        anchor_a: Vec2 as Into, anchor_b: Vec2 as Some, rest_angle: f64 as Some, length: f64 as Some,
        axis: Vec2 as Into, limits: [f64; 2] as Some, motor: Motor as Some, spring: Tuning as Some, target: f64,
        break_force: f64 as Some, collide: bool,
    }

    pub(crate) fn check(&self) -> Result<()> {
        use JointKind::{Grab, Rod, Rope, Weld};
        for (field, given, applies) in [
            ("length", self.length.is_some(), matches!(self.kind, Rod | Rope)),
            ("limits", self.limits.is_some(), !matches!(self.kind, Rope | Weld | Grab)),
            ("motor", self.motor.is_some(), !matches!(self.kind, Rope | Weld | Grab)),
            ("spring", self.spring.is_some(), self.kind != Rope),
        ] {
            if given && !applies {
                return Err(Error::invalid(field, "does not apply to this kind of joint"));
            }
        }
        check::point("anchor_a", self.anchor_a)?;
        check::point("anchor_b", self.anchor_b.unwrap_or_default())?;
        check::magnitude("rest_angle", self.rest_angle.unwrap_or_default(), 2.0 * limits::ANGLE)?;
        check::range("length", self.length.unwrap_or_default(), 0.0, 4.0 * limits::COORDINATE)?;
        check::point("axis", self.axis)?;
        if self.axis.length() < crate::base::tolerance::ROUNDING {
            return Err(Error::invalid("axis", "must have a direction, not be [0, 0]"));
        }
        if let Some([low, high]) = self.limits {
            check::point("limits", Vec2::new(low, high))?;
            if low > high {
                return Err(Error::invalid("limits", "must give the lower limit first"));
            }
        }
        if let Some(motor) = self.motor {
            check::magnitude("motor.speed", motor.speed, limits::SPEED)?;
            check::range("motor.max_force", motor.max_force, 0.0, limits::FORCE)?;
        }
        check::magnitude("target", self.target, limits::COORDINATE)?;
        check::range("break_force", self.break_force.unwrap_or_default(), 0.0, limits::FORCE)
    }
}

/// What a joint bore in the last step in which it was awake.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JointLoad {
    /// Along each of its three axes, in the last substep. The solver starts from these.
    pub last_forces: [f64; 3],
    /// On `a`, averaged over the step.
    pub force: Vec2,
    pub torque: f64,
}

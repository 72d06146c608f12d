//! A joint as users describe it.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::base::math::{clamp, max, min};
use crate::{BodyId, End, Error, Result, Tuning, Vec2};

/// The greatest ratio of a gear or pulley. A pulley's least is one over this.
const MOST_RATIO: f64 = 1000.0;
/// A motor reels a rope in no further than this many px, since a swing quickens without bound as it shortens.
const SHORTEST_REELED: f64 = 1.0;
/// An anchor this many px from its pulley's point has jammed there: the rope pulls it no further, and holds the other end.
pub(crate) const JAMMED: f64 = 2.0;
/// The greatest length, in px: more than from one corner of the world to the other.
const LONGEST: f64 = 4.0 * limits::COORDINATE;

/// What a joint allows.
///
/// | Kind | Leaves free | `limits`, `target` and `spring` act on | `motor` acts on |
/// |---|---|---|---|
/// | `Rod` | all but the distance | the distance | the distance |
/// | `Rope`, `Pulley` | all, up to its length | what the motor reels (`limits` only) | the length |
/// | `Hinge` | turning | the angle | the angle |
/// | `Slider` | travel along `axis` | the travel | the travel |
/// | `Weld` | nothing | the angle (`spring` and `target` only) | |
/// | `Wheel` | turning, and travel along `axis` | the travel | the angle |
/// | `AngularSpring` | all | the angle | the angle |
/// | `Grab` | turning | the pull (`spring` only) | |
/// | `Gear` | all but the ratio of the turns | | |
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
    /// Makes `a` turn `ratio` times as far as the body `b`, and holds nothing else.
    Gear,
    /// A rope from `a`, `over` two points of the world, to `b`. While it is taut, `a` moves `ratio` times as far as `b`.
    Pulley,
}

/// Drives a joint at a speed, as far as its strength allows. At speed 0 it is a brake.
///
/// On a rope or pulley it is a winch, which changes the joint's `length`: a negative speed reels in. A load that is too
/// much for it pulls rope out.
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
    /// Left out, a rod, rope, pulley, gear or grab uses `b`'s position, and the others use the place where `a`'s anchor is now.
    /// A hinge to a point, given neither anchor, turns about that point.
    pub anchor_b: Option<Vec2>,
    /// `a`'s angle less `b`'s, at which the joint's angle is 0. For a gear, `b`'s counts `ratio` times.
    pub rest_angle: Option<f64>,
    /// A rod's or rope's length in px. A pulley's is that of `a`'s side, plus `ratio` times that of `b`'s.
    pub length: Option<f64>,
    /// How far `a` turns or moves for each unit that `b` does, in a gear or pulley. It is negative for gears that mesh.
    /// The default is 1.
    pub ratio: f64,
    /// The points of the world that a pulley's rope runs over: `a`'s, and then `b`'s.
    pub over: Option<[Vec2; 2]>,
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
    /// The joint is removed when its force, averaged over a step, passes this. For an angular spring or
    /// a gear, a torque.
    pub break_force: Option<f64>,
    /// Whether the two bodies still collide. The default is that they don't; but a rope, rod or pulley never
    /// switches off collision with a fixed or kinematic body.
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
            ratio: 1.0,
            over: None,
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

    /// A [`JointKind::Gear`].
    pub fn gear(a: BodyId, b: BodyId, ratio: f64) -> Self {
        Self::new(JointKind::Gear, a, b).ratio(ratio)
    }

    /// A [`JointKind::Pulley`].
    pub fn pulley(a: BodyId, b: impl Into<End>, over: [impl Into<Vec2>; 2]) -> Self {
        Self::new(JointKind::Pulley, a, b).over(over.map(Into::into))
    }

    setters! {
        anchor_a: Vec2 as Into, anchor_b: Vec2 as Some, rest_angle: f64 as Some, length: f64 as Some,
        axis: Vec2 as Into, limits: [f64; 2] as Some, motor: Motor as Some, spring: Tuning as Some, target: f64,
        break_force: f64 as Some, collide: bool, ratio: f64, over: [Vec2; 2] as Some,
    }

    /// Whether it is a rod, rope or pulley.
    pub(crate) fn has_length(&self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope | JointKind::Pulley)
    }

    /// What `rest_angle` is measured against, from the angles of `a` and `b`.
    pub(crate) fn angle_between(&self, a: f64, b: f64) -> f64 {
        a - b * if self.kind == JointKind::Gear { self.ratio } else { 1.0 }
    }

    /// What `length` is measured against, from where the anchors are.
    pub(crate) fn span(&self, [a, b]: [Vec2; 2]) -> f64 {
        self.over.map_or(a.distance(b), |[first, second]| {
            max(a.distance(first), JAMMED) + self.ratio * max(b.distance(second), JAMMED)
        })
    }

    /// What a rope's or pulley's motor does in a step. `strongest` is the force at which any motor stalls.
    pub(crate) fn winch(&self, duration: f64, strongest: f64) -> Option<Winch> {
        let motor = self.motor.filter(|_| matches!(self.kind, JointKind::Rope | JointKind::Pulley))?;
        let (length, [low, high]) = (self.length?, self.limits.unwrap_or([0.0, LONGEST]));
        // A length that is outside the limits does not jump to them.
        let (shortest, longest) = (min(max(low, SHORTEST_REELED), length), max(high, length));
        let holds = motor.max_force >= strongest && motor.speed <= 0.0;
        Some(Winch {
            length,
            planned: clamp(length + motor.speed * duration, shortest, longest),
            longest: if holds { length } else { longest },
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        use JointKind::{Gear, Grab, Pulley, Rope, Weld};
        for (field, given, applies) in [
            ("length", self.length.is_some(), self.has_length()),
            ("limits", self.limits.is_some(), !matches!(self.kind, Weld | Grab | Gear)),
            ("motor", self.motor.is_some(), !matches!(self.kind, Weld | Grab | Gear)),
            ("spring", self.spring.is_some(), !matches!(self.kind, Rope | Pulley | Gear)),
            ("ratio", self.ratio != 1.0, matches!(self.kind, Gear | Pulley)),
            ("over", self.over.is_some(), self.kind == Pulley),
        ] {
            if given && !applies {
                return Err(Error::invalid(
                    field,
                    format!("does not apply to a joint of kind {:?}", self.kind),
                ));
            }
        }
        if self.kind == Gear && self.b.body().is_none() {
            return Err(Error::invalid("b", "must be a body, for a gear"));
        }
        if self.kind == Pulley && self.over.is_none() {
            return Err(Error::invalid("over", "must give the two points that a pulley's rope runs over"));
        }
        self.over.iter().flatten().try_for_each(|&point| check::point("over", point))?;
        let least = if self.kind == Pulley { 1.0 / MOST_RATIO } else { -MOST_RATIO };
        check::range("ratio", self.ratio, least, MOST_RATIO)?;
        check::point("anchor_a", self.anchor_a)?;
        check::point("anchor_b", self.anchor_b.unwrap_or_default())?;
        check::magnitude("rest_angle", self.rest_angle.unwrap_or_default(), 2.0 * limits::ANGLE)?;
        check::range("length", self.length.unwrap_or_default(), 0.0, LONGEST)?;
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

/// The lengths, in px, of a rope that has a motor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Winch {
    /// At the start of the step, and at its end if the motor gets its way.
    pub length: f64,
    pub planned: f64,
    /// No load pulls out more than this. A motor of full strength has a ratchet, so that a jerk takes no rope.
    pub longest: f64,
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

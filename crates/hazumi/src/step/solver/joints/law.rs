//! Every kind of joint, and every spring that needs a lever arm, as three axes: two of distance and one of angle.
//! Each axis is free or locked, or has some of limits, a spring and a motor.

use crate::base::math::{Both, max, min};
use crate::base::tolerance::ZERO_LENGTH;
use crate::model::body::{Bodies, Link};
use crate::model::joint::JAMMED;
use crate::model::link::{Assembly, Links};
use crate::{JointDef, JointKind, Tuning, Vec2};
use std::f64::consts::TAU;

/// The frequency in Hz and damping ratio of the springs that a joint has when none is given.
const SUSPENSION: [f64; 2] = [4.0, 0.7];
const ANGULAR_SPRING: [f64; 2] = [2.0, 0.5];
const GRAB: [f64; 2] = [8.0, 1.0];
/// The rate, per second, at which a body that is grabbed off-centre stops swinging.
const GRAB_SPIN_DRAG: f64 = 4.0;
/// A grab's greatest acceleration, in px/s².
pub(crate) const GRAB_STRENGTH: f64 = 30_000.0;
/// Stands for no limit, in px or radians. It stays finite in 32 bits when divided by a substep.
pub(super) const UNLIMITED: f64 = 1e30;

/// Which way the first axis points. The second is at right angles to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heading {
    /// Along the world's x axis.
    #[default]
    World,
    /// From the second anchor to the first.
    Line,
    /// Along an axis of the second body.
    Guide,
    /// Nowhere: its value is the difference of the two turns, each at a lever.
    Gear,
    /// Each end's own way, from its point. Its value is the rope in use.
    Pulley,
}

impl Heading {
    /// Whether the two ends feel forces that are not equal and opposite.
    pub fn is_geared(self) -> bool {
        matches!(self, Self::Gear | Self::Pulley)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisSpring {
    pub rest: f64,
    /// Force for each px, or torque for each radian.
    pub stiffness: f64,
    pub damping: f64,
}

/// Pushes towards `speed`, as hard as `max_force` allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisMotor {
    pub speed: f64,
    pub max_force: f64,
    /// The length of rope that is out, if it is a winch. A winch only pulls, and only once the axis reaches this.
    pub paid_out: Option<f64>,
}

/// The constraints on one distance or angle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AxisLaw {
    /// Equal limits lock it.
    pub limits: Option<[f64; 2]>,
    pub spring: Option<AxisSpring>,
    pub motor: Option<AxisMotor>,
}

impl AxisLaw {
    fn locked(at: f64) -> Self {
        Self { limits: Some([at; 2]), ..Self::default() }
    }

    pub fn is_locked(&self) -> bool {
        self.limits.is_some_and(|[low, high]| low == high)
    }
}

/// A joint or spring as constraints on three axes. Values are those of the first end, relative to the second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct JointLaw {
    /// None for an end at a world point or the pointer.
    pub bodies: [Option<u32>; 2],
    /// From each centre of mass, in its body's frame.
    pub anchors: [Vec2; 2],
    pub heading: Heading,
    /// For [`Heading::Guide`]: a unit vector in the second body's frame.
    pub guide: Vec2,
    pub rest_angle: f64,
    /// For a gear or pulley: how many px of the first axis each end's radian or px makes, the second's negated.
    pub levers: [f64; 2],
    /// For [`Heading::Pulley`]: each end's point.
    pub over: [Vec2; 2],
    pub axes: [AxisLaw; 3],
    /// A grab's two springs pull with at most this force.
    pub grab_force: Option<f64>,
    pub assembly: Assembly,
}

/// Where one end's body is: its centre of mass, its angle, and that as a unit vector.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EndPose {
    pub centre: Vec2,
    pub angle: f64,
    pub rotation: Vec2,
}

impl EndPose {
    pub fn new(centre: Vec2, angle: f64) -> Self {
        Self { centre, angle, rotation: Vec2::from_angle(angle) }
    }
}

/// One axis at some pose. Its speed is `direction · (v₀ − v₁) − skew · v₁ + arms[0] × ω₀ − arms[1] × ω₁`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisJacobian {
    pub value: f64,
    pub direction: Vec2,
    /// Zero but for a pulley, whose second end has a direction of its own.
    pub skew: Vec2,
    pub arms: [f64; 2],
}

impl JointLaw {
    /// The law at some time in a step. Only a winch's depends on that.
    pub fn at(link: Link, links: &Links, bodies: &Bodies, time: f64, duration: f64) -> Self {
        let mut law = Self::new(link, links, bodies);
        if let AxisLaw { motor: Some(motor), limits, .. } = &mut law.axes[0]
            && let Some(winch) = links.winch(link, duration)
        {
            motor.speed = (winch.planned - winch.length) / duration;
            motor.paid_out = Some(winch.length + motor.speed * time);
            *limits = Some([-UNLIMITED, winch.longest]);
        }
        law
    }

    pub fn new(link: Link, links: &Links, bodies: &Bodies) -> Self {
        let ((a, b), assembly) = (links.ends(link), links.assembly(link));
        let mut law = Self { bodies: [Some(a), b.body()], assembly, ..Self::default() };
        let anchors = match link {
            Link::Spring(index) => {
                [links.springs.get(index).def.anchor_a, links.springs.get(index).def.anchor_b]
            }
            Link::Joint(index) => {
                [links.joints.get(index).anchor_a, links.joints.get(index).anchor_b.unwrap_or_default()]
            }
        };
        law.anchors = [0, 1].both(|end| {
            anchors[end] - law.bodies[end].map_or(Vec2::ZERO, |body| bodies.info(body).local_centre)
        });
        let masses = Masses::new(&law, bodies);
        match link {
            Link::Joint(index) => law.describe(links.joints.get(index), masses),
            Link::Spring(index) => {
                let def = &links.springs.get(index).def;
                let axis = AxisLaw {
                    spring: Some(spring(rates(def.tuning), masses.linear, def.length)),
                    ..AxisLaw::default()
                };
                law.axes[0] = axis;
                if def.length > 0.0 { law.heading = Heading::Line } else { law.axes[1] = axis }
            }
        }
        law
    }

    fn describe(&mut self, def: &JointDef, masses: Masses) {
        let (given, length) = (def.spring.map(rates), def.length.unwrap_or_default());
        let strongest = self.assembly.strength();
        let paid_out = def.length.filter(|_| def.kind != JointKind::Rod);
        let motor = |most: f64| {
            def.motor.map(|motor| AxisMotor {
                speed: motor.speed,
                max_force: min(motor.max_force, most),
                paid_out,
            })
        };
        let (push, twist) = (motor(strongest), motor(strongest * masses.reach));
        let adjustable = |rates: Option<[f64; 2]>, mass: f64, rest: f64, motor| AxisLaw {
            limits: def.limits,
            spring: rates.map(|rates| spring(rates, mass, rest)),
            motor,
        };
        let (locked, free) = (AxisLaw::locked(0.0), AxisLaw::default());
        let rope = AxisLaw { limits: Some([-UNLIMITED, length]), spring: None, motor: push };
        (self.guide, self.rest_angle) = (def.axis / def.axis.length(), def.rest_angle.unwrap_or_default());
        (self.heading, self.axes) = match def.kind {
            JointKind::Rod if def.limits.is_some() || push.is_some() || given.is_some() => {
                (Heading::Line, [adjustable(given, masses.linear, length + def.target, push), free, free])
            }
            // A distance of zero has no direction.
            JointKind::Rod | JointKind::Rope if length < ZERO_LENGTH && push.is_none() => {
                (Heading::World, [locked, locked, free])
            }
            JointKind::Rod => (Heading::Line, [AxisLaw::locked(length), free, free]),
            JointKind::Rope => (Heading::Line, [rope, free, free]),
            JointKind::Pulley => {
                (self.levers, self.over) = ([1.0, -def.ratio], def.over.unwrap_or_default());
                (Heading::Pulley, [rope, free, free])
            }
            JointKind::Gear => {
                // As if the teeth of the slower gear were as far out as anything that is joined to it.
                let lever = self.assembly.size / max(def.ratio.abs(), 1.0);
                self.levers = [lever, lever * def.ratio];
                (Heading::Gear, [locked, free, free])
            }
            JointKind::Weld if given.is_none() => (Heading::World, [locked; 3]),
            JointKind::Hinge | JointKind::Weld => {
                (Heading::World, [locked, locked, adjustable(given, masses.pinned, def.target, twist)])
            }
            JointKind::Slider => {
                (Heading::Guide, [adjustable(given, masses.linear, def.target, push), locked, locked])
            }
            JointKind::Wheel => {
                // The wheel stands on the ground, so what bounces on the spring is its share of the vehicle.
                let mass = if masses.has_two { self.assembly.sprung_mass } else { masses.linear };
                let suspension = adjustable(given.or(Some(SUSPENSION)), mass, def.target, None);
                (Heading::Guide, [suspension, locked, AxisLaw { motor: twist, ..free }])
            }
            JointKind::AngularSpring => (
                Heading::World,
                [free, free, adjustable(given.or(Some(ANGULAR_SPRING)), masses.angular, def.target, twist)],
            ),
            JointKind::Grab => {
                self.grab_force = Some(GRAB_STRENGTH * masses.linear);
                let pull = adjustable(given.or(Some(GRAB)), masses.linear, 0.0, None);
                let drag = AxisSpring { rest: 0.0, stiffness: 0.0, damping: GRAB_SPIN_DRAG * masses.pinned };
                let spring = (self.anchors[0] != Vec2::ZERO).then_some(drag);
                (Heading::World, [pull, pull, AxisLaw { spring, ..free }])
            }
        };
    }

    /// The three axes, with the ends at these poses.
    pub fn measure(&self, [a, b]: [EndPose; 2]) -> [AxisJacobian; 3] {
        let arms = [self.anchors[0].turn(a.rotation), self.anchors[1].turn(b.rotation)];
        let offset = (a.centre - b.centre) + (arms[0] - arms[1]);
        let angle = AxisJacobian {
            value: a.angle - b.angle - self.rest_angle,
            direction: Vec2::ZERO,
            skew: Vec2::ZERO,
            arms: [1.0; 2],
        };
        let (first, arms) = match self.heading {
            Heading::Gear => {
                let value = self.levers[0] * (a.angle - self.rest_angle) - self.levers[1] * b.angle;
                return [AxisJacobian { value, arms: self.levers, ..angle }, angle, angle];
            }
            Heading::Pulley => {
                let [(own, near), (other, far)] = [0, 1].both(|end| {
                    let (way, span) =
                        (([a, b][end].centre - self.over[end]) + arms[end]).split_or(Vec2::ZERO);
                    if span > JAMMED { (way, span) } else { (Vec2::ZERO, JAMMED) }
                });
                let other = other * self.levers[1];
                let rope = AxisJacobian {
                    value: near - self.levers[1] * far,
                    direction: own,
                    skew: other - own,
                    arms: [arms[0].cross(own), arms[1].cross(other)],
                };
                return [rope, angle, angle];
            }
            Heading::World => (Vec2::new(1.0, 0.0), arms),
            Heading::Line => (offset.split_or(Vec2::new(0.0, 1.0)).0, arms),
            // A direction that turns with the second body acts on it at the first anchor.
            Heading::Guide => (self.guide.turn(b.rotation), [arms[0], arms[1] + offset]),
        };
        let along = |direction: Vec2| AxisJacobian {
            value: offset.dot(direction),
            direction,
            skew: Vec2::ZERO,
            arms: arms.both(|arm| arm.cross(direction)),
        };
        [along(first), along(first.perp()), angle]
    }

    /// Whether it is solved in 64 bits, so that the wide kernel needs no code for it: a gear, pulley or winch.
    pub fn is_machine(&self) -> bool {
        self.heading.is_geared() || self.axes[0].motor.is_some_and(|motor| motor.paid_out.is_some())
    }

    /// The energy in its springs.
    pub fn potential(&self, poses: [EndPose; 2]) -> f64 {
        let stored = |(law, axis): (&AxisLaw, AxisJacobian)| {
            law.spring.map_or(0.0, |spring| {
                0.5 * spring.stiffness * (axis.value - spring.rest) * (axis.value - spring.rest)
            })
        };
        self.axes.iter().zip(self.measure(poses)).map(stored).sum()
    }
}

/// The pair's reduced mass and inertias, by which a spring moves alike whatever the bodies weigh.
#[derive(Clone, Copy)]
struct Masses {
    linear: f64,
    angular: f64,
    /// The inertia about the anchors.
    pinned: f64,
    /// The farthest that a dynamic end reaches from its anchor, in px.
    reach: f64,
    /// Whether both ends are dynamic.
    has_two: bool,
}

impl Masses {
    fn new(law: &JointLaw, bodies: &Bodies) -> Self {
        let (mut inverses, mut reach, mut count) = ([0.0; 3], 1.0, 0);
        for (body, anchor) in law.bodies.into_iter().zip(law.anchors) {
            let Some(state) = body.map(|body| bodies.state(body)).filter(|state| state.inverse_mass > 0.0)
            else {
                continue;
            };
            let (linear, angular) = (state.inverse_mass, state.inverse_inertia);
            inverses[0] += linear;
            inverses[1] += angular;
            inverses[2] += angular * linear / (linear + angular * anchor.length_squared());
            (reach, count) = (max(reach, state.reach + anchor.length()), count + 1);
        }
        let [linear, angular, pinned] =
            inverses.map(|inverse| if inverse > 0.0 { 1.0 / inverse } else { 0.0 });
        Self { linear, angular, pinned, reach, has_two: count == 2 }
    }
}

fn rates(tuning: Tuning) -> [f64; 2] {
    [tuning.frequency(), tuning.damping_ratio()]
}

fn spring([frequency, damping_ratio]: [f64; 2], mass: f64, rest: f64) -> AxisSpring {
    let omega = TAU * frequency;
    AxisSpring { rest, stiffness: mass * omega * omega, damping: 2.0 * mass * damping_ratio * omega }
}

//! Each kind of joint as a list of rules.

use super::equations::Node;
use super::laws::{Law, Rule, UnitSpring};
use super::measure::{Measure, Mount};
use crate::base::math::max;
use crate::step::narrow_phase::Friction;
use crate::{JointDef, JointKind};
use crate::{SpringDef, Tuning, Vec2};
use std::f64::consts::TAU;

/// The frequency in Hz and damping ratio of the springs that a joint has when none is given.
const SUSPENSION: [f64; 2] = [4.0, 0.7];
const ANGULAR_SPRING: [f64; 2] = [2.0, 0.5];
const GRAB: [f64; 2] = [8.0, 1.0];
/// The rate, per second, at which a body that is held off-centre stops swinging.
const GRAB_SPIN_DRAG: f64 = 4.0;

pub(super) struct Recipe<'a> {
    pub rules: &'a mut Vec<Rule>,
    pub mount: &'a Mount,
    pub nodes: &'a [Node],
    pub substep: f64,
    /// About how many links pull on the lighter body.
    pub crowding: f64,
}

fn rates(tuning: Tuning) -> [f64; 2] {
    [tuning.frequency(), tuning.damping_ratio()]
}

impl Recipe<'_> {
    fn add(&mut self, measure: Measure, law: Law) {
        self.rules.push(Rule::new(measure, law));
    }

    fn ends(&self) -> [&Node; 2] {
        self.mount.nodes.map(|node| &self.nodes[node as usize])
    }

    /// A spring for the pair's reduced mass; or for their reduced inertia, about the anchors if `pinned`.
    fn spring(&self, measure: Measure, [frequency, damping_ratio]: [f64; 2], pinned: bool) -> UnitSpring {
        let ends = self.ends();
        let inverse_inertia = |end: usize| {
            let (node, arm) =
                (ends[end], if pinned { self.mount.anchors[end].length_squared() } else { 0.0 });
            node.inverse_inertia * node.inverse_mass
                / (node.inverse_mass + node.inverse_inertia * arm + 1e-300)
        };
        let inverse = if measure.is_angular() {
            inverse_inertia(0) + inverse_inertia(1)
        } else {
            ends[0].inverse_mass + ends[1].inverse_mass
        };
        let (mass, omega) = (if inverse > 0.0 { 1.0 / inverse } else { 0.0 }, TAU * frequency);
        // An anchor far from the centre spins its body faster than the spring's own frequency.
        let arms: f64 =
            (0..2).map(|end| ends[end].inverse_inertia * self.mount.anchors[end].length_squared()).sum();
        let leverage = if measure.is_angular() || pinned { 1.0 } else { 1.0 + arms * mass };
        let (stiffness, damping) = (omega * omega, 2.0 * damping_ratio * omega);
        let stiff = (stiffness * self.substep + damping) * self.substep * leverage * self.crowding > 1.5;
        UnitSpring { mass, stiffness, damping, stiff, lag: crate::base::math::min(self.crowding, 4.0) }
    }

    fn add_spring(&mut self, measure: Measure, at: f64, rates: Option<[f64; 2]>, pinned: bool) {
        if let Some(rates) = rates {
            self.add(measure, Law::Spring { at, spring: self.spring(measure, rates, pinned) });
        }
    }

    fn add_limits(&mut self, measure: Measure, limits: Option<[f64; 2]>) {
        match limits {
            Some([low, high]) if low == high => self.add(measure, Law::Lock(low)),
            Some([low, high]) => {
                self.add(measure, Law::Limit { at: low, side: 1.0 });
                self.add(measure, Law::Limit { at: high, side: -1.0 });
            }
            None => {}
        }
    }

    fn pin(&mut self) {
        self.add(Measure::X, Law::Lock(0.0));
        self.add(Measure::Y, Law::Lock(0.0));
    }

    pub fn joint(&mut self, def: &JointDef) {
        use Measure::{Angle, Distance, Offset, Swing, Travel, Turn};
        let (spring, length) = (def.spring.map(rates), def.length.unwrap_or_default());
        let adjustable = def.limits.is_some() || def.motor.is_some() || spring.is_some();
        let mut driven = Angle;
        match def.kind {
            JointKind::Rod if adjustable => {
                driven = Distance;
                self.add_limits(Distance, def.limits);
                self.add_spring(Distance, length + def.target, spring, false);
                self.add(Swing, Law::Steady);
            }
            // A distance of zero has no direction.
            JointKind::Rod | JointKind::Rope if length < 1e-3 => self.pin(),
            JointKind::Rod | JointKind::Rope => {
                let rigid = def.kind == JointKind::Rod;
                self.add(
                    Distance,
                    if rigid { Law::Lock(length) } else { Law::Limit { at: length, side: -1.0 } },
                );
                self.add(Swing, Law::Steady);
            }
            JointKind::Weld if spring.is_none() => {
                self.pin();
                return self.add(Angle, Law::Lock(0.0));
            }
            JointKind::Hinge | JointKind::Weld => {
                self.pin();
                self.add_limits(Angle, def.limits);
                self.add_spring(Angle, def.target, spring, true);
            }
            JointKind::Slider => {
                driven = Travel;
                self.add(Offset, Law::Lock(0.0));
                self.add(Angle, Law::Lock(0.0));
                self.add_limits(Travel, def.limits);
                self.add_spring(Travel, def.target, spring, true);
            }
            JointKind::Wheel => {
                self.add(Offset, Law::Lock(0.0));
                self.add_limits(Travel, def.limits);
                self.add_spring(Travel, def.target, spring.or(Some(SUSPENSION)), true);
            }
            JointKind::AngularSpring => {
                self.add_limits(Angle, def.limits);
                self.add_spring(Angle, def.target, spring.or(Some(ANGULAR_SPRING)), false);
            }
            JointKind::Grab => return self.grab(spring.unwrap_or(GRAB)),
        }
        if let Some(motor) = def.motor {
            let limits = def
                .limits
                .filter(|_| def.kind != JointKind::Wheel)
                .unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
            self.add(driven, Law::Motor { speed: motor.speed, max_force: motor.max_force, limits });
        }
        if !matches!(def.kind, JointKind::Slider | JointKind::AngularSpring) {
            for end in 0..2 {
                if self.mount.anchors[end] != Vec2::ZERO && self.ends()[end].inverse_inertia > 0.0 {
                    self.add(Turn(end), Law::Steady);
                }
            }
        }
    }

    fn grab(&mut self, rates: [f64; 2]) {
        let spring = UnitSpring { stiff: true, ..self.spring(Measure::X, rates, false) };
        self.add(Measure::X, Law::Grab(spring));
        self.add(Measure::Y, Law::Grab(spring));
        if self.mount.anchors[0] != Vec2::ZERO {
            let mass = self.spring(Measure::Angle, rates, true).mass;
            let spring = UnitSpring { mass, stiffness: 0.0, damping: GRAB_SPIN_DRAG, stiff: true, lag: 1.0 };
            self.add(Measure::Turn(0), Law::Spring { at: 0.0, spring });
        }
    }

    pub fn linked_spring(&mut self, def: &SpringDef) {
        let measures: &[Measure] =
            if def.length > 0.0 { &[Measure::Distance] } else { &[Measure::X, Measure::Y] };
        for &measure in measures {
            self.add_spring(measure, max(def.length, 0.0), Some(rates(def.tuning)), false);
        }
    }

    pub fn ride(&mut self, grip: Friction) {
        self.add(Measure::Gap, Law::Limit { at: 0.0, side: 1.0 });
        self.add(Measure::Slip, Law::Friction { share: grip.friction, speed: grip.surface_speed });
        self.add(Measure::Angle, Law::Friction { share: grip.rolling, speed: 0.0 });
    }
}

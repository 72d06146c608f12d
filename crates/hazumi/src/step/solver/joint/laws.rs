//! What a joint asks of each of its measures, turned into an equation for half a substep.
//!
//! Before the move, a lock aims at where the bodies will be after it; after the move, it only cancels speed. That
//! is RATTLE (Andersen, 1983), which keeps a pendulum's energy.

use super::equations::{Equation, Node};
use super::measure::{Measure, Mount};
use crate::Vec2;
use crate::base::math::{clamp, max, min};

/// The share of a lock's error that a substep removes…
const MEND: f64 = 0.2;
/// …at up to this speed, in px/s or rad/s.
const MENDING_SPEED: [f64; 2] = [600.0, 20.0];
/// A limit this near, in px or radians, has been reached.
const REACHED: [f64; 2] = [1e-3, 1e-5];
/// Every lock gives a little, so that joints which contradict each other still have a solution…
const GIVE: f64 = 1e-7;
/// …and gives more for each px or radian of error, which caps the force of a joint that can't get its way.
const GIVE_PER_ERROR: [f64; 2] = [0.0025, 0.075];
/// That cap is for a link no more than this many times lighter than the heaviest body that it is tied to.
const LINK_RATIO: f64 = 10.0;
/// A mesh is solved only roughly, and would shake itself apart if it did not give by more than it mends.
const MESH_GIVE: f64 = 0.3;
/// A grab's greatest acceleration, in px/s².
const GRAB_STRENGTH: f64 = 30_000.0;

/// A spring for a unit of mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitSpring {
    pub mass: f64,
    pub stiffness: f64,
    pub damping: f64,
    /// Too stiff for a substep to follow, so solved implicitly, which costs it energy.
    pub stiff: bool,
    /// If stiff, the substeps over which it undoes a stretch. In a mesh, one would be too hasty to be stable.
    pub lag: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Law {
    Lock(f64),
    /// `side` is 1 for a lower limit and −1 for an upper one.
    Limit {
        at: f64,
        side: f64,
    },
    Motor {
        speed: f64,
        max_force: f64,
        /// It stops at these, since a strong one would overpower them.
        limits: [f64; 2],
    },
    Spring {
        at: f64,
        spring: UnitSpring,
    },
    Grab(UnitSpring),
    /// Resists with up to this share of the first rule's impulse.
    Friction {
        share: f64,
        speed: f64,
    },
    /// Damps a taut link's quiver where it is too fast for a substep (Andrews et al., 2017).
    Steady,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub measure: Measure,
    pub law: Law,
    /// Before and after the move.
    pub impulses: [f64; 2],
    /// The part of a spring's impulse before the move that was not damping.
    pub undamped: f64,
}

/// The three solves of a substep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Before the move, as if every measure changed in a straight line.
    First,
    /// Before the move, aimed by where the first solve would take the bodies.
    Refined,
    After,
}

/// What a joint must know of all the bodies that it is tied to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Company {
    /// That of the heaviest.
    pub least_inverse_mass: f64,
    /// Whether they are too many to solve at once.
    pub cut: bool,
}

impl Default for Company {
    fn default() -> Self {
        Self { least_inverse_mass: f64::INFINITY, cut: false }
    }
}

/// The solve in hand.
#[derive(Clone, Copy)]
pub(super) struct Half<'a> {
    pub nodes: &'a [Node],
    /// Where the first solve would take the nodes.
    pub ahead: &'a [Node],
    pub stage: Stage,
    pub company: Company,
    pub substep: f64,
    /// The joint's last linear impulse, and that of its first rule.
    pub tension: f64,
    pub pressure: f64,
}

impl Rule {
    pub fn new(measure: Measure, law: Law) -> Self {
        Self { measure, law, impulses: [0.0; 2], undamped: 0.0 }
    }

    /// The impulse to start from.
    pub fn warm_start(&self, after: bool) -> f64 {
        if matches!(self.law, Law::Steady) { 0.0 } else { self.impulses[usize::from(after)] }
    }

    /// Gives an equation, which has been warm started, its target and bounds. `value` is the measure's.
    pub fn impose(&mut self, equation: &mut Equation, value: f64, mount: &Mount, half: Half) {
        let (substep, unit) = (half.substep, usize::from(self.measure.is_angular()));
        let mobility = equation.coupling(equation, half.nodes);
        let bounds = |equation: &mut Equation, limit: f64| (equation.low, equation.high) = (-limit, limit);
        let ends = |nodes: &'_ [Node]| mount.nodes.map(|node| nodes[node as usize]);
        // The speed that would leave the measure at `goal` after the move, less some of its present `error`.
        let aim = |equation: &Equation, goal: f64, error: f64| {
            let left =
                error - clamp(MEND * error, -MENDING_SPEED[unit] * substep, MENDING_SPEED[unit] * substep);
            if half.stage == Stage::First {
                return (goal + left - value) / substep;
            }
            let [a, b] = ends(half.ahead);
            equation.speed(half.nodes) + (goal + left - mount.measure(self.measure, [&a, &b]).0) / substep
        };
        let after = half.stage == Stage::After;
        let inverse_mass =
            mount.nodes.iter().map(|&node| half.nodes[node as usize].inverse_mass).sum::<f64>();
        // A light link must be as strong as the weight that hangs from it.
        let weakness = min(LINK_RATIO * half.company.least_inverse_mass / inverse_mass, 1.0);
        let fat = if half.company.cut { MESH_GIVE * mobility } else { 0.0 };
        let give =
            |error: f64| fat + mobility * (GIVE + weakness * min(GIVE_PER_ERROR[unit] * error.abs(), 1.0));
        match self.law {
            Law::Lock(at) => {
                equation.target = if after { 0.0 } else { aim(equation, at, value - at) };
                equation.softness = give(value - at);
                bounds(equation, f64::INFINITY);
            }
            Law::Limit { at, side } => {
                let room = side * (value - at);
                let error = side * min(room, 0.0);
                let open = if room > REACHED[unit] { room / substep } else { 0.0 };
                equation.target = if after { -side * open } else { aim(equation, at, error) };
                equation.softness = give(error);
                // The push that mends an overshoot may be taken back, so that it leaves no speed behind.
                let slack = if after && room < -REACHED[unit] { -self.impulses[0] } else { 0.0 };
                (equation.low, equation.high) =
                    if side > 0.0 { (slack, f64::INFINITY) } else { (f64::NEG_INFINITY, slack) };
            }
            Law::Motor { speed, max_force, limits: [low, high] } => {
                let speed = clamp(speed, min(low - value, 0.0) / substep, max(high - value, 0.0) / substep);
                (equation.target, equation.softness) = (speed, 1e3 * GIVE * mobility);
                bounds(equation, 0.5 * substep * max_force);
            }
            Law::Spring { at, spring } => {
                self.spring(equation, value - at, spring, half);
                equation.softness = max(equation.softness, fat);
            }
            Law::Grab(spring) => {
                let [a, b] = ends(half.nodes);
                let offset =
                    Vec2::new(mount.measure(Measure::X, [&a, &b]).0, mount.measure(Measure::Y, [&a, &b]).0);
                // It comes no faster than it can brake from.
                let fastest = (GRAB_STRENGTH * offset.length()).sqrt();
                let wanted = offset.length() * spring.stiffness / (spring.damping + 1.0);
                self.spring(
                    equation,
                    if wanted > fastest { value * fastest / wanted } else { value },
                    spring,
                    half,
                );
                bounds(equation, 0.5 * substep * GRAB_STRENGTH * spring.mass);
            }
            Law::Friction { share, speed } => {
                equation.target = speed;
                bounds(equation, share * half.pressure);
            }
            Law::Steady => {
                let [a, b] = ends(half.nodes);
                let lever = match self.measure {
                    Measure::Turn(end) => mount.anchors[end].length(),
                    _ => 1.0 / max(mount.measure(Measure::Distance, [&a, &b]).0, 1e-3),
                };
                let excess = substep * half.tension * lever * mobility - 0.2;
                equation.softness = if excess > 0.0 { mobility / excess } else { 0.0 };
                bounds(equation, if excess > 0.0 { f64::INFINITY } else { 0.0 });
            }
        }
    }

    fn spring(&mut self, equation: &mut Equation, stretch: f64, spring: UnitSpring, half: Half) {
        let scale = 0.5 * half.substep * spring.mass;
        let elastic = -scale * spring.stiffness * stretch;
        let damping = scale
            * (spring.damping
                + if spring.stiff { spring.stiffness * half.substep * spring.lag } else { 0.0 });
        // Both halves of a gentle spring are damped by the speed during the move, which is of second order.
        let fixed = if half.stage == Stage::After && !spring.stiff {
            elastic + (self.impulses[0] - self.undamped)
        } else {
            self.undamped = elastic;
            elastic
        };
        if damping > 0.0 && (half.stage != Stage::After || spring.stiff) {
            (equation.softness, equation.target) = (1.0 / damping, elastic / damping);
            (equation.low, equation.high) = (f64::NEG_INFINITY, f64::INFINITY);
        } else {
            (equation.low, equation.high) = (fixed, fixed);
        }
    }

    /// Sets an equation up to pass an impact on: what is rigid holds, and what is soft gives way.
    pub fn resist(&self, equation: &mut Equation, value: f64, nodes: &[Node], duration: f64) {
        let speed = equation.speed(nodes);
        equation.softness = 1e-10 * equation.coupling(equation, nodes);
        let reached = if self.measure.is_angular() { 0.01 } else { crate::base::tolerance::NEAR };
        (equation.target, equation.low, equation.high) = match self.law {
            Law::Lock(_) => (0.0, f64::NEG_INFINITY, f64::INFINITY),
            Law::Limit { at, side } if side > 0.0 && value < at + reached => (0.0, 0.0, f64::INFINITY),
            Law::Limit { at, side } if side < 0.0 && value > at - reached => (0.0, f64::NEG_INFINITY, 0.0),
            Law::Motor { max_force, .. } => (speed, -max_force * duration, max_force * duration),
            _ => (0.0, 0.0, 0.0),
        };
    }
}

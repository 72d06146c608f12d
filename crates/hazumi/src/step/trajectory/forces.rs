//! Every force on a body but those of contacts, joints and linked springs. No other stage reads gravity.

use crate::base::math::{clamp, min};
use crate::geometry::Collider;
use crate::model::body::{Bodies, Flags, Info, Link, State};
use crate::model::field::FieldSource;
use crate::model::link::Links;
use crate::motion::tuning::transition;
use crate::{Pose, Settings, Vec2};

/// A spring whose (ωt)² is below this has no effect, and its rest point would overflow.
const LEAST_SWING: f64 = 1e-12;
/// Below this product of drag and time, a series is more exact than the exponential, which cancels.
const SERIES_BELOW: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(crate) struct Forces<'a> {
    pub settings: &'a Settings,
    pub links: &'a Links,
    pub infos: &'a [Info],
    pub poses: &'a [[Pose; 2]],
    pub colliders: &'a [Collider],
    pub sources: &'a [FieldSource],
}

impl<'a> Forces<'a> {
    #[inline]
    pub fn new(settings: &'a Settings, links: &'a Links, bodies: &'a Bodies) -> Self {
        Self {
            settings,
            links,
            infos: &bodies.infos,
            poses: &bodies.poses,
            colliders: &bodies.colliders,
            sources: &bodies.sources,
        }
    }

    /// A dynamic body's acceleration, if that is the same wherever it goes and however fast, as it is for most.
    #[inline(always)]
    pub fn uniform(&self, state: &State) -> Option<Vec2> {
        (!state.is(Flags::TUNED | Flags::DRIVEN | Flags::TETHERED) && !self.is_near_field(state))
            .then_some(self.settings.gravity)
    }

    /// Gravity, applied forces and a character's legs, as accelerations of the centre and the angle.
    #[inline(never)]
    pub fn applied(&self, body: u32, state: &State) -> (Vec2, f64) {
        if !state.is(Flags::TUNED | Flags::DRIVEN) {
            return (self.settings.gravity, 0.0);
        }
        let info = &self.infos[body as usize];
        let (force, torque) =
            info.extras().drive.as_ref().map_or((Vec2::ZERO, 0.0), |drive| (drive.force, drive.torque));
        // A force that would pass the top speed many times in one step does no more than one that just does.
        let most = 2.0 * self.settings.top_speed * self.settings.step_rate;
        let mut acceleration = self.settings.gravity * info.def.gravity_scale + force * state.inverse_mass;
        if let Some(gait) = &info.extras().gait {
            acceleration += gait.effort;
        }
        (acceleration.capped(most), clamp(torque * state.inverse_inertia, -most, most))
    }

    /// The energy of a unit of its mass.
    #[inline(always)]
    pub fn energy(&self, body: u32, state: &State) -> f64 {
        state.kinetic(state.velocity, state.spin) + self.potential(body, state)
    }

    /// Minus the work that gravity and applied forces would do to bring a unit of its mass from the origin.
    #[inline(always)]
    pub fn potential(&self, body: u32, state: &State) -> f64 {
        if !state.is(Flags::TUNED | Flags::DRIVEN) {
            return -self.settings.gravity.dot(state.centre);
        }
        let (pull, twist) = self.applied(body, state);
        -pull.dot(state.centre) - state.gyration() * twist * state.angle
    }

    /// What gravity, applied forces, fields and drag would add to its velocity and spin in so many seconds.
    #[inline(always)]
    pub fn kick(&self, body: u32, state: &State, time: f64) -> (Vec2, f64) {
        match self.uniform(state) {
            Some(gravity) => (gravity * time, 0.0),
            None => self.uneven_kick(body, state, time),
        }
    }

    #[inline(never)]
    fn uneven_kick(&self, body: u32, state: &State, time: f64) -> (Vec2, f64) {
        let ((mut acceleration, mut twist), def) =
            (self.applied(body, state), &self.infos[body as usize].def);
        let (mut drag, mut spin_drag) = (def.drag, def.spin_drag);
        if self.is_near_field(state) {
            let push = self.mean_push(body, state, time);
            (acceleration, twist) = (acceleration + push.acceleration, twist + push.twist);
            (drag, spin_drag) = (drag + push.drag, spin_drag + push.drag);
        }
        (
            (acceleration - state.velocity * drag) * decay_integrals(drag, time)[0],
            (twist - state.spin * spin_drag) * decay_integrals(spin_drag, time)[0],
        )
    }

    /// The laws of its centre and of its angle, which is the second's x. They take in drag and zero-length springs.
    pub fn laws(&self, body: u32, state: &State) -> [LinearLaw; 2] {
        let (info, (acceleration, twist)) = (&self.infos[body as usize], self.applied(body, state));
        let mut law = LinearLaw { acceleration, stiffness: 0.0, damping: info.def.drag };
        if state.is(Flags::TETHERED) && !state.is(Flags::LINKED) {
            for link in &info.extras().links {
                let Link::Spring(spring) = *link else { continue };
                let def = &self.links.springs.get(spring).def;
                let target =
                    self.links.spring_points(def, self.poses)[usize::from(def.b.body() != Some(body))];
                let omega = def.tuning.angular_frequency();
                law.acceleration += (target - state.centre) * (omega * omega);
                law.stiffness += omega * omega;
                law.damping += 2.0 * def.tuning.damping_ratio() * omega;
            }
        }
        [law, LinearLaw { acceleration: Vec2::new(twist, 0.0), stiffness: 0.0, damping: info.def.spin_drag }]
    }

    /// The body's greatest speed, in px/s.
    #[inline]
    pub fn speed_limit(&self, body: u32, state: &State) -> f64 {
        let cap = if state.is(Flags::TUNED) { self.infos[body as usize].def.max_speed } else { None };
        cap.map_or(self.settings.top_speed, |cap| min(cap, self.settings.top_speed))
    }
}

/// The linear law `x'' = acceleration − stiffness · (x − centre) − damping · x'`, round a body's centre.
#[derive(Clone, Copy, Default)]
pub(crate) struct LinearLaw {
    pub acceleration: Vec2,
    pub stiffness: f64,
    pub damping: f64,
}

impl LinearLaw {
    /// How far a body moves in `time`, and its velocity then.
    pub fn solve(&self, velocity: Vec2, time: f64) -> (Vec2, Vec2) {
        if self.stiffness * time * time > LEAST_SWING {
            let offset = self.acceleration * (-1.0 / self.stiffness);
            let [position, speed] = transition(self.stiffness.sqrt(), 0.5 * self.damping, time);
            return (
                offset * (position[0] - 1.0) + velocity * position[1],
                offset * speed[0] + velocity * speed[1],
            );
        }
        let [once, twice] = decay_integrals(self.damping, time);
        let change = self.acceleration - velocity * self.damping;
        (velocity * time + change * twice, velocity + change * once)
    }
}

/// The first and second integrals of `exp(−rate · t)` from 0 to `time`.
fn decay_integrals(rate: f64, time: f64) -> [f64; 2] {
    let x = rate * time;
    if x < SERIES_BELOW {
        return [time * (1.0 - x * (0.5 - x / 6.0)), time * time * (0.5 - x * (1.0 / 6.0 - x / 24.0))];
    }
    let once = -libm::expm1(-x) / rate;
    [once, (time - once) / rate]
}

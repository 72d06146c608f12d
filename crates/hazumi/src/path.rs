//! Stage 1: a body's path through what is left of a step, when nothing holds it.

use crate::body::{Flags, Info, Link, State};
use crate::collide::Collider;
use crate::math::{clamp, max, min};
use crate::neighbours::Aabb;
use crate::tuning::transition;
use crate::{Bounds, End, Settings, Vec2, World, limits, tolerance};

/// How far a chord may stray from a spring's true path, in px.
const CHORD_ERROR: f64 = 0.005;
const MOST_CHORDS: f64 = 64.0;
/// A fast body looks this many px ahead, plus a few of its own widths, and twice as far each time it finds nothing.
const LOOK_AHEAD: f64 = 48.0;

/// A step under gravity alone.
#[derive(Clone, Copy)]
pub(crate) struct Fall {
    gravity: Vec2,
    duration: f64,
    /// How far it takes a body from rest.
    pub distance: f64,
    /// A body that goes no farther than this is neither capped nor planned in stretches.
    most_travel: f64,
}

impl Fall {
    pub fn new(&Settings { gravity, top_speed, .. }: &Settings, duration: f64) -> Self {
        let distance = 0.5 * gravity.length() * duration * duration;
        Self { gravity, duration, distance, most_travel: min(LOOK_AHEAD, 0.5 * top_speed * duration) }
    }
}

/// The linear law `x'' = acceleration − stiffness · (x − centre) − damping · x'`, round a body's centre.
#[derive(Clone, Copy, Default)]
pub(crate) struct Field {
    acceleration: Vec2,
    stiffness: f64,
    damping: f64,
}

impl Field {
    /// How far a body moves in `time`, and its velocity then.
    pub fn solve(&self, velocity: Vec2, time: f64) -> (Vec2, Vec2) {
        if self.stiffness * time * time > 1e-12 {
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
pub(crate) fn decay_integrals(rate: f64, time: f64) -> [f64; 2] {
    let x = rate * time;
    if x < 1e-4 {
        return [time * (1.0 - x * (0.5 - x / 6.0)), time * time * (0.5 - x * (1.0 / 6.0 - x / 24.0))];
    }
    let once = -libm::expm1(-x) / rate;
    [once, (time - once) / rate]
}

impl World {
    /// Gravity and applied forces, as accelerations of the centre and the angle.
    #[inline]
    pub(crate) fn applied(&self, body: u32) -> (Vec2, f64) {
        let state = self.bodies.state(body);
        if !state.is(Flags::TUNED | Flags::DRIVEN) {
            return (self.settings.gravity, 0.0);
        }
        let info = self.bodies.info(body);
        let (force, torque) =
            info.extras().drive.as_ref().map_or((Vec2::ZERO, 0.0), |drive| (drive.force, drive.torque));
        // A force that would pass the top speed many times in one step does no more than one that just does.
        let most = 2.0 * self.settings.top_speed * self.settings.step_rate;
        let acceleration = self.settings.gravity * info.def.gravity_scale + force * state.inverse_mass;
        (acceleration.capped(most), clamp(torque * state.inverse_inertia, -most, most))
    }

    pub(crate) fn field(&self, body: u32) -> Field {
        let (state, info) = (self.bodies.state(body), self.bodies.info(body));
        let mut field = Field { acceleration: self.applied(body).0, stiffness: 0.0, damping: info.def.drag };
        if state.is(Flags::TETHERED) && !state.is(Flags::LINKED) {
            for link in &info.extras().links {
                let Link::Spring(spring) = *link else { continue };
                let def = &self.springs.get(spring).def;
                let target =
                    self.spring_points(def, 1.0)[usize::from(def.b != End::Body(self.bodies.id(body)))];
                let omega = def.tuning.angular_frequency();
                field.acceleration += (target - state.centre) * (omega * omega);
                field.stiffness += omega * omega;
                field.damping += 2.0 * def.tuning.damping_ratio() * omega;
            }
        }
        field
    }

    #[inline]
    fn speed_limit(&self, body: u32) -> f64 {
        self.bodies.state(body).speed_limit(self.bodies.info(body), &self.settings)
    }

    #[inline]
    pub(crate) fn cap_speed(&mut self, body: u32) {
        let speed = self.speed_limit(body);
        self.bodies.state_mut(body).cap(speed);
    }

    /// Plans a dynamic body's free path, from its `since`.
    #[inline]
    pub(crate) fn plan_flight(&mut self, body: u32, end: f64) {
        if !self.bodies.states[body as usize].plan_parabola(&self.settings, end) {
            self.cap_speed(body);
            self.plan_curve(body, end);
        }
    }

    /// Plans one chord of the path under drag, springs and speed caps.
    fn plan_curve(&mut self, body: u32, end: f64) {
        let (field, torque) = (self.field(body), self.applied(body).1);
        let spin_field = Field {
            acceleration: Vec2::new(torque, 0.0),
            stiffness: 0.0,
            damping: self.bodies.info(body).def.spin_drag,
        };
        let speed_limit = self.speed_limit(body);
        let state = self.bodies.state_mut(body);
        state.pull = field.acceleration - state.velocity * field.damping;
        state.until = end;
        if state.is(Flags::SOLID | Flags::SENSOR) {
            // A parabola through a curve's ends strays by at most jerk × time³ / 125.
            let (rate, speed) = (field.stiffness.sqrt() + field.damping, state.velocity.length());
            let jerk = state.pull.length() * rate + speed * field.stiffness;
            let remaining = end - state.since;
            if jerk * remaining * remaining * remaining > 125.0 * CHORD_ERROR {
                let chord = max(libm::exp(libm::log(125.0 * CHORD_ERROR / jerk) / 3.0), end / MOST_CHORDS);
                let count = (remaining / chord).ceil();
                state.until = if count > 1.0 { state.since + remaining / count } else { end };
            }
        }
        let duration = state.until - state.since;
        if duration < 1e-12 {
            return state.coast();
        }
        let (shift, velocity) = field.solve(state.velocity, duration);
        let capped = velocity.capped(speed_limit);
        if capped == velocity {
            state.fit(shift.capped(speed_limit * duration), velocity, duration);
            state.flags.set(Flags::CURVED, field.stiffness + field.damping > 0.0);
        } else {
            state.fit(
                (shift + (capped - velocity) * (0.5 * duration)).capped(speed_limit * duration),
                capped,
                duration,
            );
        }
        let (turn, spin) = spin_field.solve(Vec2::new(state.spin, 0.0), duration);
        state.fit_turn(turn.x, spin.x, duration);
    }

    /// Plans a kinematic body's path over the whole step.
    pub(crate) fn plan_kinematic(&mut self, body: u32, end: f64) {
        if let Some(target) = self.bodies.info(body).extras().drive.as_ref().and_then(|drive| drive.target) {
            let state = self.bodies.state_mut(body);
            state.velocity = (target.position - state.centre) / end;
            state.spin = (target.angle - state.angle) / end;
        }
        self.cap_speed(body);
        self.bodies.state_mut(body).until = end;
    }

    /// Moves a body along its path to the time of an impact.
    #[inline]
    pub(crate) fn advance(&mut self, body: u32, time: f64) {
        let state = self.bodies.state(body);
        self.scratch.trails.record(body, state, time);
        if state.is(Flags::CURVED) && time < state.until {
            // The chord is near enough for the place of the hit, but its energy comes from the true curve.
            let velocity = self.field(body).solve(state.velocity, time - state.since).1;
            let state = self.bodies.state_mut(body);
            state.advance(time);
            state.drift += state.velocity - velocity;
            state.velocity = velocity;
        } else {
            self.bodies.state_mut(body).advance(time);
        }
    }

    /// Boxes a body's new path. If this returns true, the body is lost to queries until it is refiled.
    pub(crate) fn cover_path(&mut self, body: u32, end: f64) -> bool {
        let state = self.bodies.state(body);
        state.is(Flags::SOLID | Flags::SENSOR)
            && self.neighbours.cover(body, state.path_box(self.bodies.collider(body), end))
    }
}

impl State {
    /// The body's greatest speed.
    #[inline]
    pub fn speed_limit(&self, info: &Info, settings: &Settings) -> f64 {
        let cap = if self.is(Flags::TUNED) { info.def.max_speed } else { None };
        cap.map_or(settings.top_speed, |cap| min(cap, settings.top_speed))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn cap(&mut self, speed: f64) {
        if self.velocity.length_squared() > speed * speed || self.spin.abs() > limits::SPIN {
            self.velocity = self.velocity.capped(speed);
            let most = if self.is(Flags::ROUND) { limits::SPEED } else { limits::SPIN };
            self.spin = clamp(self.spin, -most, most);
        }
    }

    /// Plans a dynamic body's path under gravity alone, or returns false if more than that acts on it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn plan_parabola(&mut self, settings: &Settings, end: f64) -> bool {
        let Settings { gravity, top_speed, .. } = *settings;
        self.flags.set(Flags::HELD | Flags::CURVED, false);
        if self.is(Flags::TUNED | Flags::DRIVEN | Flags::TETHERED) {
            return false;
        }
        self.cap(top_speed);
        let plain = (self.velocity + gravity * (end - self.since)).length_squared() <= top_speed * top_speed;
        if plain {
            self.coast();
            (self.acceleration, self.pull) = (gravity, gravity);
            look_ahead(self, end);
        }
        plain
    }

    /// The short way to plan a round body under gravity alone, if it is too slow for any cap or early end, as most
    /// are. Returns the box round its path.
    #[inline(always)]
    pub fn plan_plain_fall(&mut self, fall: &Fall) -> Option<Aabb> {
        let Fall { gravity, duration, distance, most_travel } = *fall;
        let travel = (self.velocity.x.abs() + self.velocity.y.abs()) * duration + distance;
        let plain = Flags::DYNAMIC | Flags::SOLID | Flags::ROUND;
        let is_plain = self.flags.only(plain | Flags::TUNED | Flags::DRIVEN | Flags::TETHERED) == plain;
        if !is_plain || travel > most_travel {
            return None;
        }
        self.coast();
        (self.acceleration, self.pull, self.until) = (gravity, gravity, duration);
        let margin = 0.5 * tolerance::NEAR + f64::from(self.jostle) * duration;
        // One that hardly moves gets room on every side, for wherever the solver may have it creep.
        if travel <= tolerance::NEAR {
            return Some(Aabb::round(Bounds::at(self.centre).grow(self.reach + travel + margin)));
        }
        Some(box_round(Bounds::at(self.centre).grow(self.reach), self.velocity, gravity, duration, margin))
    }

    /// A box round the body all along this stretch of its path, with room for its near contacts.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn path_box(&self, collider: &Collider, end: f64) -> Aabb {
        let duration = min(self.until, end) - self.since;
        let shape = if self.is(Flags::ROUND) {
            Bounds::at(self.centre).grow(self.reach)
        } else {
            self.turning_bounds(collider, duration)
        };
        let margin = 0.5 * tolerance::NEAR + f64::from(self.jostle) * end;
        box_round(shape, self.velocity + self.drift, self.acceleration, duration, margin)
    }

    /// See [`Cover::stray`](crate::neighbours::Cover::stray). `velocity` is the one that it began the step with.
    #[inline(always)]
    pub fn stray_from(&self, velocity: Vec2, end: f64) -> f32 {
        let size = |vector: Vec2| vector.x.abs() + vector.y.abs();
        let stray =
            (size(self.velocity + self.drift - velocity) + size(self.acceleration) * (0.5 * end)) * end;
        if self.until < end { f32::INFINITY } else { stray as f32 }
    }

    /// A box round the body as it turns on the spot.
    fn turning_bounds(&self, collider: &Collider, duration: f64) -> Bounds {
        let swing = self.fastest_turn(self.since, self.since + duration) * duration * self.reach;
        let turned = if self.is(Flags::BOX) {
            let (half, cos, sin) = (self.half_size(), self.rotation.x.abs(), self.rotation.y.abs());
            let extent = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
            Bounds { min: self.centre - extent, max: self.centre + extent }
        } else {
            collider.rough_bounds(self.frame())
        };
        let (turned, circle) = (turned.grow(swing), Bounds::at(self.centre).grow(self.reach));
        Bounds {
            min: Vec2::new(max(circle.min.x, turned.min.x), max(circle.min.y, turned.min.y)),
            max: Vec2::new(min(circle.max.x, turned.max.x), min(circle.max.y, turned.max.y)),
        }
    }
}

/// A box round a shape that moves along a parabola, which lies within its ends and the point where their tangents meet.
#[inline(always)]
fn box_round(shape: Bounds, pace: Vec2, acceleration: Vec2, duration: f64, margin: f64) -> Aabb {
    let middle = pace * (0.5 * duration);
    let last = middle * 2.0 + acceleration * (0.5 * duration * duration);
    let travel = Bounds::at(Vec2::ZERO).union(Bounds::at(middle)).union(Bounds::at(last));
    Aabb::round(Bounds { min: shape.min + travel.min, max: shape.max + travel.max }.grow(margin))
}

/// Ends a parabola's stretch early if the body is so fast that the box round it would take in a crowd.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn look_ahead(state: &mut State, end: f64) {
    let (remaining, distance) = (end - state.since, LOOK_AHEAD + 4.0 * state.reach);
    // A radian or two of turn is as much work to search as that distance.
    let turning = 0.5 * distance * state.turn_at(state.since);
    let speed_squared = (state.velocity + state.drift).length_squared() + turning * turning;
    state.until = end;
    if speed_squared * remaining * remaining > distance * distance && state.is(Flags::SOLID) {
        state.until =
            min(state.since + distance * (1_u64 << state.legs.min(60)) as f64 / speed_squared.sqrt(), end);
    }
}

//! Fits a path through each solver body's displacement and final velocity, for continuous collision to follow.

use super::bodies::SolverBodies;
use crate::Vec2;
use crate::base::math::{clamp, max, min};
use crate::base::simd::Row;

use crate::model::body::{Bodies, Flags, Motion, State};
use crate::step::context::StepContext;
use crate::step::trajectory::{Forces, look_ahead};

/// A change of velocity is steady if its square is within these multiples of the squares of: what the body's forces give
/// in a step, what its last load gave, and its speed. More than that is a hit.
const STEADY: [f64; 3] = [16.0, 2.0, 0.1];
/// A parabola fits if the mean velocity is off its own by less than the change of velocity over this: for a
/// body that is supported, and for one that only hangs.
const FIT: [f64; 2] = [8.0, 3.0];
/// A body glides over geometry if the square of its change of velocity is under this share of that of its speed.
const GLIDING: f64 = 0.01;
/// Undoing overlaps turns a loose body by at most this many radians in a step. The solver's lever arms hold only for a small
/// turn, so a light body that is pinched would be spun round and round without ever coming free.
const MOST_EXTRA_TURN: f64 = 0.25;
/// A pile's speculative margin is at most this share of a body's reach, or it would take in the next body but one.
const MOST_MARGIN: f64 = 0.25;

/// Gives each body that carried a load a path through the solver's result. The others keep their exact ones.
#[inline(never)]
pub(super) fn store(
    cx: StepContext,
    bodies: &mut Bodies,
    rows: &SolverBodies,
    refinement: u8,
    loads: &[Flags],
) {
    let (Bodies { states, swept, colliders, envelopes, infos, poses, awake, sources, .. }, duration) =
        (bodies, cx.duration);
    let (forces, rate) = (
        Forces { settings: cx.settings, links: cx.links, infos, poses, colliders, sources },
        cx.settings.step_rate,
    );
    let (row_of, envelopes) = (&rows.row_of[..], &envelopes[..]);
    let (velocities, shifts) = (&rows.velocity[..], &rows.shift[..]);
    cx.executor.for_each_body(
        awake,
        (states, swept),
        #[inline(always)]
        move |body, state, swept| {
            let row = row_of[body as usize] as usize;
            if row == 0 && (swept.stray < f32::INFINITY || !state.is(Flags::LEANING)) {
                return;
            }
            let marks = if row == 0 { Flags::NONE } else { loads[body as usize] };
            if !state.is(Flags::DYNAMIC)
                || state.refinement != refinement
                || !(marks.has(Flags::SUPPORTED) || state.is(Flags::LEANING))
            {
                return;
            }
            state.flags.set(Flags::PRESSED, false);
            state.flags.set(marks, true);
            // A jointed body stays in its island's pile even if it rests on no other body.
            state
                .flags
                .set(Flags::PILED, marks.has(Flags::PILED) && state.is(Flags::STACKED | Flags::JOINTED));
            state.set_support(Vec2::ZERO);
            let room = state.spare_room(duration);
            (state.margin_speed, state.sunk) = (0.0, 0.0);
            if !state.is(Flags::SUPPORTED | Flags::LINKED) {
                return state.load = Vec2::ZERO;
            }
            let (velocity, shift, before) = (velocities[row], shifts[row], state.velocity);
            let speed_limit = forces.speed_limit(body, state);
            let is_sprung = marks.has(Flags::LINKED) || !state.is(Flags::SUPPORTED | Flags::JOINTED);
            state.follow_solver([velocity, shift], is_sprung, speed_limit, duration, rate);
            swept.stray = state.stray_from(before, duration);
            // Most bodies of a pile stay within the box that they were planned with.
            let is_within = f64::from(swept.stray) + (before.x.abs() + before.y.abs()) * duration < room;
            if !is_within && state.is(Flags::SOLID | Flags::SENSOR) {
                swept.aabb = state.path_box(&envelopes[body as usize], duration);
            }
        },
    );
}

impl State {
    /// A body that only springs pull, or that one presses against another, `is_sprung`. Its velocity changes evenly, so that
    /// an impact finds the true momentum of the pair.
    #[inline(always)]
    fn follow_solver(
        &mut self,
        [velocity, shift]: [Row; 2],
        is_sprung: bool,
        speed_limit: f64,
        duration: f64,
        rate: f64,
    ) {
        let (end, spin) = (Vec2::new(velocity[0].into(), velocity[1].into()), f64::from(velocity[2]));
        let (shift, turn) = (Vec2::new(shift[0].into(), shift[1].into()), f64::from(shift[2]));
        if !(end.x + end.y + spin + shift.x + shift.y + turn).is_finite() {
            return;
        }
        let (end, shift) = (end.capped(speed_limit), shift.capped(speed_limit * duration));
        self.motion = Motion::Held;

        let (change, spin_change) = (end - self.velocity, spin - self.spin);
        let (pace, mut turn_rate) = (shift * rate, turn * rate);
        if !self.is(Flags::ROUND | Flags::JOINTED) {
            let extra = MOST_EXTRA_TURN * rate;
            turn_rate = clamp(turn_rate, min(self.spin, spin) - extra, max(self.spin, spin) + extra);
        }
        let last_load = std::mem::replace(&mut self.load, change * rate);
        let steady = duration
            * duration
            * (STEADY[0] * self.pull.length_squared() + STEADY[1] * last_load.length_squared())
            + STEADY[2] * end.length_squared();
        // A sudden change of velocity fits no parabola: the body goes in a straight line, at the velocity that it
        // ends with.
        let (stray, spin_stray) = (pace - end + change * 0.5, turn_rate - spin + spin_change * 0.5);
        // A link may pull hard and yet steadily. If one of its ends had all of a step's pull at once and the other did
        // not, an impact would make momentum; and the chords of a fast turn would open a joint.
        let is_pulled = self.is(Flags::LINKED) & !self.flags.has_all(Flags::JOINTED | Flags::SUPPORTED);
        let fit = FIT[usize::from(!self.is(Flags::SUPPORTED))];
        let sudden = (change.length_squared() > steady) & !is_pulled;
        // A slight bend under a sliding body is no hit. If it were, an impact would count the rest of the step's pull twice.
        let is_gliding = !self.is(Flags::STACKED | Flags::LINKED)
            & (change.length_squared() < GLIDING * end.length_squared());
        let misfits = (fit * fit * stray.length_squared() > change.length_squared()) & !is_gliding;
        let sudden = (sudden | misfits) & !is_sprung;
        let spun = (sudden | (fit * spin_stray.abs() > spin_change.abs())) & !is_sprung;
        // Multiplying by 0 or 1 is quicker than an unpredictable branch.
        let (change, spin_change) = (change * f64::from(!sudden), spin_change * f64::from(!spun));
        (self.velocity, self.acceleration, self.pseudo_velocity) =
            (end - change, change * rate, pace - end + change * 0.5);
        (self.spin, self.spin_acceleration) = (spin - spin_change, spin_change * rate);
        self.pseudo_spin = turn_rate - spin + spin_change * 0.5;
        self.bear_load(duration, rate);
        look_ahead(self, 0, duration);
    }

    /// Works out its `support` and `margin_speed` from its `load`.
    #[inline(always)]
    fn bear_load(&mut self, duration: f64, rate: f64) {
        let reaction = self.load - self.pull;
        if self.is(Flags::SUPPORTED) && reaction.dot(self.pull) < 0.0 {
            self.set_support(reaction);
        }
        if self.is(Flags::STACKED | Flags::PILED) {
            let greatest = (max(self.pull.length_squared(), self.load.length_squared()) as f32).sqrt();
            self.margin_speed = min(greatest * duration as f32, (MOST_MARGIN * self.reach * rate) as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loose_bodys_turn_is_kept_near_what_its_spin_gives() {
        for (flags, expected) in [(Flags::NONE, 0.1 + MOST_EXTRA_TURN), (Flags::JOINTED, 1.5)] {
            let mut state = State { flags: flags | Flags::SUPPORTED, spin: 2.0, ..State::default() };
            let [velocity, shift] = [[0.0, 0.0, 3.0, 0.0], [0.0, 0.0, 1.5, 0.0]];
            state.follow_solver([velocity, shift], false, 1e4, 1.0 / 30.0, 30.0);
            assert!((state.angle_at(1.0 / 30.0) - expected).abs() < 1e-12);
        }
    }
}

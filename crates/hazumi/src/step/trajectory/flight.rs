//! A body's path through what is left of a step, when nothing holds it.

use super::Forces;
use crate::Vec2;
use crate::base::math::{max, min};
use crate::base::tolerance::{CHORD_ERROR, INSTANT};
use crate::model::body::{Flags, Motion, State};

/// The most chords that a curved path has in a step.
const MOST_CHORDS: f64 = 64.0;
/// A fast body looks this many px ahead, plus a few of its own widths, and twice as far each time it finds nothing.
pub(super) const LOOK_AHEAD: f64 = 48.0;

/// Plans a dynamic body's free path, from its `since`: the exact parabola, or one chord of a curve.
#[inline(always)]
pub(crate) fn plan_flight(forces: &Forces, body: u32, state: &mut State, stretches: u16, end: f64) {
    state.motion = Motion::Parabola;
    let speed_limit = forces.speed_limit(body, state);
    state.cap(speed_limit);
    let stays_slow = |&pull: &Vec2| {
        (state.velocity + pull * (end - state.since)).length_squared() <= speed_limit * speed_limit
    };
    let Some(pull) = forces.uniform(state).filter(stays_slow) else {
        return plan_chord(forces, body, state, end);
    };
    state.coast();
    (state.acceleration, state.pull) = (pull, pull);
    look_ahead(state, stretches, end);
}

/// Plans one chord of the path under drag, springs and speed caps.
#[inline(never)]
fn plan_chord(forces: &Forces, body: u32, state: &mut State, end: f64) {
    let ([law, spin_law], speed_limit) = (forces.laws(body, state), forces.speed_limit(body, state));
    state.pull = law.acceleration - state.velocity * law.damping;
    state.until = end;
    if state.is(Flags::SOLID | Flags::SENSOR) {
        // A parabola through a curve's ends strays by at most jerk × time³ / 125.
        let (rate, speed) = (law.stiffness.sqrt() + law.damping, state.velocity.length());
        let jerk = state.pull.length() * rate + speed * law.stiffness;
        let remaining = end - state.since;
        if jerk * remaining * remaining * remaining > 125.0 * CHORD_ERROR {
            let chord = max(libm::exp(libm::log(125.0 * CHORD_ERROR / jerk) / 3.0), end / MOST_CHORDS);
            let count = (remaining / chord).ceil();
            state.until = if count > 1.0 { state.since + remaining / count } else { end };
        }
    }
    let duration = state.until - state.since;
    if duration < INSTANT {
        return state.coast();
    }
    let (shift, velocity) = law.solve(state.velocity, duration);
    let capped = velocity.capped(speed_limit);
    if capped == velocity {
        state.fit(shift.capped(speed_limit * duration), velocity, duration);
        if law.stiffness + law.damping > 0.0 {
            state.motion = Motion::Chord;
        }
    } else {
        state.fit(
            (shift + (capped - velocity) * (0.5 * duration)).capped(speed_limit * duration),
            capped,
            duration,
        );
    }
    let (turn, spin) = spin_law.solve(Vec2::new(state.spin, 0.0), duration);
    state.fit_turn(turn.x, spin.x, duration);
}

/// Ends a parabola's stretch early if the body is so fast that the box round it would take in a crowd.
/// `stretches` counts those since its last impact.
#[inline(always)]
pub(crate) fn look_ahead(state: &mut State, stretches: u16, end: f64) {
    let (remaining, distance) = (end - state.since, LOOK_AHEAD + 4.0 * state.reach);
    // A radian or two of turn is as much work to search as that distance.
    let turning = 0.5 * distance * state.turn_at(state.since);
    let speed_squared = (state.velocity + state.pseudo_velocity).length_squared() + turning * turning;
    state.until = end;
    if speed_squared * remaining * remaining > distance * distance && state.is(Flags::SOLID) {
        state.until =
            min(state.since + distance * (1_u64 << stretches.min(60)) as f64 / speed_squared.sqrt(), end);
    }
}

/// Moves a body along its path to the time of an impact.
#[inline]
pub(crate) fn advance(forces: &Forces, body: u32, state: &mut State, time: f64) {
    if state.motion == Motion::Chord && time < state.until {
        // The chord is near enough for the place of the hit, but its energy comes from the true curve.
        let velocity = forces.laws(body, state)[0].solve(state.velocity, time - state.since).1;
        state.advance(time);
        state.pseudo_velocity += state.velocity - velocity;
        state.velocity = velocity;
    } else {
        state.advance(time);
    }
}

//! A body's path through what is left of a step, when nothing holds it.

use super::Forces;
use super::fields::Travel;

use crate::base::math::{max, min};
use crate::base::tolerance::{CHORD_ERROR, INSTANT};
use crate::model::body::{Flags, Motion, State};

/// The most chords that a curved path has in a step.
const MOST_CHORDS: f64 = 64.0;
/// A chord lasts at most this share of the time in which a field's push varies. That keeps an orbit's size for hours.
const MOST_VARIATION: f64 = 0.1;
/// So many crossings of fields' edges in a step are taken at their true times.
const FREE_CROSSINGS: u16 = 16;
/// A fast body looks this many px ahead, plus a few of its own widths, and twice as far each time it finds nothing.
pub(super) const LOOK_AHEAD: f64 = 48.0;

/// Plans a dynamic body's free path, from its `since`: the exact parabola, or one chord of a curve.
#[inline(always)]
pub(crate) fn plan_flight(forces: &Forces, body: u32, state: &mut State, stretches: u16, end: f64) {
    state.motion = Motion::Parabola;
    let speed_limit = forces.speed_limit(body, state);
    state.cap(speed_limit);
    let stays_slow = |&pull: &crate::Vec2| {
        (state.velocity + pull * (end - state.since)).length_squared() <= speed_limit * speed_limit
    };
    let Some(pull) = forces.uniform(state).filter(stays_slow) else {
        return plan_chord(forces, body, state, stretches, end);
    };
    state.coast();
    (state.acceleration, state.pull) = (pull, pull);
    look_ahead(state, stretches, end);
}

/// Plans one chord of the path under drag, springs, fields and speed caps.
#[inline(never)]
fn plan_chord(forces: &Forces, body: u32, state: &mut State, stretches: u16, end: f64) {
    let (laws @ [law, _], push) = (forces.laws(body, state), forces.push(body, state));
    let (damping, remaining) = (law.damping + push.drag, end - state.since);
    state.pull = law.acceleration + push.acceleration - state.velocity * damping;
    let mut longest = if push.rate > 0.0 { MOST_VARIATION / push.rate } else { f64::INFINITY };
    if state.is(Flags::SOLID | Flags::SENSOR) {
        // A parabola through a curve's ends strays by at most jerk × time³ / 125.
        let (rate, speed) = (law.stiffness.sqrt() + damping + 2.0 * push.rate, state.velocity.length());
        let jerk = state.pull.length() * rate + speed * law.stiffness;
        if jerk * remaining * remaining * remaining > 125.0 * CHORD_ERROR {
            longest = min(longest, libm::exp(libm::log(125.0 * CHORD_ERROR / jerk) / 3.0));
        }
    }
    let count = (remaining / max(longest, end / MOST_CHORDS)).ceil();
    state.until = if count > 1.0 { state.since + remaining / count } else { end };
    let fit = |state: &mut State| {
        let duration = state.until - state.since;
        if duration < INSTANT {
            return state.coast();
        }
        let is_curved = law.stiffness + damping + push.rate > 0.0;
        fit_chord(
            state,
            forces.travel(body, state, laws, push, duration),
            forces.speed_limit(body, state),
            is_curved,
        );
    };
    fit(state);
    if !forces.sources.is_empty()
        && let Some(time) = forces.first_crossing(body, state)
    {
        // A body that hovers on a field's edge would cross it ever more often.
        let shortest =
            if stretches < FREE_CROSSINGS { 2.0 * INSTANT } else { end / f64::from(FREE_CROSSINGS) };
        state.until = min(state.until, max(time, state.since + shortest));
        fit(state);
    }
}

fn fit_chord(
    state: &mut State,
    [(shift, velocity), (turn, spin)]: Travel,
    speed_limit: f64,
    is_curved: bool,
) {
    let (duration, capped) = (state.until - state.since, velocity.capped(speed_limit));
    state.fit(
        (shift + (capped - velocity) * (0.5 * duration)).capped(speed_limit * duration),
        capped,
        duration,
    );
    state.fit_turn(turn.x, spin.x, duration);
    state.motion = if is_curved && capped == velocity { Motion::Chord } else { Motion::Parabola };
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
        let (laws, push) = (forces.laws(body, state), forces.push(body, state));
        let velocity = forces.travel(body, state, laws, push, time - state.since)[0].1;
        state.advance(time);
        state.pseudo_velocity += state.velocity - velocity;
        state.velocity = velocity;
    } else {
        state.advance(time);
    }
}

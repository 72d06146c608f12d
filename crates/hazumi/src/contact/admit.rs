//! Which pairs are loads, for the solver, and which are impacts, for the sweep.
//!
//! A pair is a load when it closes slower than its load would make it in one step. There is no fixed speed
//! threshold, so a slow ball with nothing pressing it still bounces.

use crate::Vec2;
use crate::body::{Flags, State};
use crate::collide::{Glide, Placed, Separation};
use crate::math::{max, min};
use crate::tolerance::{NEAR, SEAM, TOUCH};

/// The solver's rounding leaves a resting body with up to this speed, in px/s.
const RESIDUE: f64 = 0.02;
/// In a pile, a pair that bounces less than this is always a load: its hits would die out within the step.
const DEAD_BOUNCE: f64 = 0.5;

/// How two pieces stand at the start of a step.
pub(super) struct Approach {
    pub normal: Vec2,
    pub gap: f64,
    /// In px/s.
    pub closing: f64,
    /// The acceleration that following a curve adds to the load.
    pub swerve: f64,
    /// The speed that the pair's last load would give it in a step, if it had one.
    pub carried: Option<f64>,
    pub bounce: f64,
}

/// The acceleration with which two bodies are pressed together along `normal`, or 0.
#[inline]
pub(crate) fn pressing(a: &State, b: &State, normal: Vec2) -> f64 {
    let solved = |state: &State| state.is(Flags::SUPPORTED | Flags::LINKED);
    let held = |state: &State| solved(state) || state.is(Flags::HELD) || !state.is(Flags::DYNAMIC);
    let [first, second] = [a, b].map(|state| if solved(state) { state.load } else { state.pull });
    // A body that something else holds up would press on this one if that let go.
    let alone =
        max(if held(b) { a.pull.dot(normal) } else { 0.0 }, if held(a) { -b.pull.dot(normal) } else { 0.0 });
    max(max((first - second).dot(normal), alone), 0.0)
}

#[inline]
pub(super) fn admits(a: &State, b: &State, approach: &Approach, duration: f64) -> bool {
    let Approach { normal, gap, closing, swerve, carried, bounce } = *approach;
    let jostle = f64::from(max(a.jostle, b.jostle));
    if gap >= NEAR + (max(closing, 0.0) + jostle) * duration {
        return false;
    }
    let (either, packed) = (a.flags | b.flags, Flags::STACKED | Flags::CROWDED);
    let in_pile = a.is(packed) && b.is(packed) && bounce < DEAD_BOUNCE;
    let hemmed = |state: &State| state.is(packed) || !state.is(Flags::DYNAMIC);
    if in_pile || (either.has(Flags::CROWDED) && hemmed(a) && hemmed(b)) {
        return true;
    }
    let held = either.has(Flags::SUPPORTED | Flags::LINKED | Flags::CROWDED) || carried.is_some();
    if !held && gap >= TOUCH {
        return false;
    }
    let pressing = max(pressing(a, b, normal) + swerve, 0.0);
    if held || gap < -TOUCH {
        return closing <= pressing * duration + carried.unwrap_or(0.0) + jostle + RESIDUE;
    }
    // Bounces go on until they are too low to see, at any step rate.
    closing.abs() <= min(pressing * duration, (2.0 * pressing * TOUCH).sqrt()) + 1e-9
}

/// How a dynamic body is sliding over geometry, at `time`; nothing if both bodies are dynamic.
#[inline]
pub(crate) fn glide(a: &State, b: &State, time: f64, duration: f64) -> Option<Glide> {
    let (mover, ground, sign) = match (a.is(Flags::DYNAMIC), b.is(Flags::DYNAMIC)) {
        (true, true) => return None,
        (true, false) => (a, b, -1.0),
        _ => (b, a, 1.0),
    };
    let under =
        ground.velocity + (mover.centre_at(time) - ground.centre_at(time)).perp() * ground.turn_at(time);
    let held = mover.brace != Vec2::ZERO;
    Some(Glide {
        travel: (mover.pace_at(time) - under) * (sign * duration),
        normal: if held { mover.brace } else { -mover.pull }.split_or(Vec2::ZERO).0 * sign,
        held,
        seam: min(SEAM, mover.sink_limit),
    })
}

/// Whether one piece is a one-way line, and the other is under it, beside it or part of the way through.
#[inline]
pub(crate) fn passes_one_way(placed: [Placed; 2], states: [&State; 2], apart: &Separation) -> bool {
    [(0, 1.0), (1, -1.0)].into_iter().any(|(side, sign): (usize, f64)| {
        placed[side].solid_side().is_some_and(|up| {
            let other = states[1 - side];
            let depth =
                if other.is(Flags::SUPPORTED | Flags::HELD) { other.sink_limit + TOUCH } else { SEAM };
            sign * apart.normal.dot(up) < 1e-3 || apart.gap < -depth
        })
    })
}

//! Which pairs are loads, for the solver, and which are impacts, for continuous collision.
//!
//! A pair is a load when it closes slower than its load would make it in one step. There is no fixed speed
//! threshold, so a slow ball with nothing pressing it still bounces.

use crate::Vec2;
use crate::base::math::{Both, clamp, max, min};
use crate::base::tolerance::{DEAD_BOUNCE, EDGE_ON, NEAR, RESIDUE, SEAM, TOUCH};
use crate::geometry::{GhostFilter, Placed, Separation};
use crate::model::body::{Flags, Motion, State};

/// In px/s: lets a pair at rest with no load count as a contact.
const SPEED_ROUNDING: f64 = 1e-9;
/// A slower hit than this, in px/s, is rounding error, and is not reported.
const QUIETEST_HIT: f64 = 1e-5;
/// A hit on geometry that is slower than this, in px/s, moves a body by less than its sink limit in a substep.
const SOFT_HIT: f64 = 120.0;
/// Bodies within this ratio of mass pass a hit on through the solver in a few substeps.
const EVEN_MASSES: f64 = 16.0;
/// A character passes the end of a one-way floor that it meets at more than 45°, the angle of this cosine.
const FOOTHOLD: f64 = 0.7;
/// The filter counts a character as travelling so many px for each px/s² that its legs give it, up to so many: enough to
/// outweigh its preference for faces like the ground.
const INTENT: [f64; 2] = [2e-3, 0.5];
/// A body with either of these is in a pile.
pub(super) const PACKED: Flags = Flags::STACKED.or(Flags::CROWDED);

/// How two pieces lie and move against each other at the start of a step.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub normal: Vec2,
    pub gap: f64,
    /// In px/s.
    pub closing: f64,
    /// The centripetal acceleration that following an arc adds to the load, in px/s².
    pub centripetal: f64,
    pub bounce: f64,
    /// Whether it is a face that the other piece meets at a fine angle, as in rolling over a bend.
    pub is_glancing: bool,
}

impl Approach {
    /// Whether the pair could touch within the step.
    #[inline(always)]
    pub fn is_near(&self, a: &State, b: &State, duration: f64) -> bool {
        self.gap < NEAR + (max(self.closing, 0.0) + f64::from(max(a.margin_speed, b.margin_speed))) * duration
    }
}

/// The acceleration with which two bodies are pressed together along `normal`, or 0.
#[inline]
pub(crate) fn pressing(a: &State, b: &State, normal: Vec2) -> f64 {
    let solved = |state: &State| state.is(Flags::SUPPORTED | Flags::LINKED);
    let held = |state: &State| solved(state) || state.motion == Motion::Held || !state.is(Flags::DYNAMIC);
    let [first, second] = [a, b].both(|state| if solved(state) { state.load } else { state.pull });
    // A body that something else holds up would press on this one if that let go.
    let alone =
        max(if held(b) { a.pull.dot(normal) } else { 0.0 }, if held(a) { -b.pull.dot(normal) } else { 0.0 });
    max(max((first - second).dot(normal), alone), 0.0)
}

/// Whether a near pair is a load. `carried` gives its last load, as an impulse over a step, if it had one.
#[inline]
pub(super) fn admits(
    a: &State,
    b: &State,
    approach: &Approach,
    carried: impl Fn() -> Option<f64>,
    duration: f64,
) -> bool {
    // Only an impact can break a body.
    let may_absorb = !(a.flags | b.flags).has(Flags::BREAKS);
    (may_absorb && (are_in_pile(a, b, approach.bounce) || is_soft_hit(a, b, approach, duration)))
        || is_pressed(a, b, *approach, carried(), duration)
}

#[inline(always)]
pub(super) fn are_in_pile(a: &State, b: &State, bounce: f64) -> bool {
    a.flags.only(b.flags).has(Flags::PILED) || (a.is(PACKED) && b.is(PACKED) && bounce < DEAD_BOUNCE)
}

/// Whether a hit has no bounce, and is one that a soft contact resolves as well as an impact would.
#[inline]
fn is_soft_hit(a: &State, b: &State, approach: &Approach, duration: f64) -> bool {
    let (both, either) = (a.flags.only(b.flags), a.flags | b.flags);
    if approach.bounce > 0.0 || !either.has(Flags::SUPPORTED | Flags::LINKED) {
        return false;
    }
    if !both.has(Flags::DYNAMIC) {
        let is_limb = either.has_all(Flags::PILED | Flags::JOINTED);
        return approach.closing < if is_limb { 2.0 * SOFT_HIT } else { SOFT_HIT }
            && (is_limb || approach.is_glancing);
    }
    let is_even = max(a.inverse_mass, b.inverse_mass) < EVEN_MASSES * min(a.inverse_mass, b.inverse_mass);
    let is_slow = both.has(Flags::JOINTED) && approach.closing < 2.0 * SOFT_HIT;
    is_even && (is_slow || (either.has(Flags::PILED) && approach.closing * duration < a.reach + b.reach))
}

/// Whether a pair closes slowly enough for the load on it to count as resting.
fn is_pressed(a: &State, b: &State, approach: Approach, carried: Option<f64>, duration: f64) -> bool {
    let Approach { normal, gap, closing, centripetal, .. } = approach;
    let (either, margin_speed) = (a.flags | b.flags, f64::from(max(a.margin_speed, b.margin_speed)));
    let hemmed = |state: &State| state.is(PACKED) || !state.is(Flags::DYNAMIC);
    if either.has(Flags::CROWDED) && hemmed(a) && hemmed(b) {
        return true;
    }
    let held = either.has(Flags::SUPPORTED | Flags::LINKED | Flags::CROWDED) || carried.is_some();
    if !held && gap >= TOUCH {
        return false;
    }
    let pressing = max(pressing(a, b, normal) + centripetal, 0.0);
    if held || gap < -TOUCH {
        let carried = carried.unwrap_or(0.0) * (a.inverse_mass + b.inverse_mass);
        return closing <= pressing * duration + carried + margin_speed + RESIDUE;
    }
    // Bounces go on until they are too low to see, at any step rate.
    closing.abs() <= min(pressing * duration, (2.0 * pressing * TOUCH).sqrt()) + SPEED_ROUNDING
}

/// The ghost-collision filter for a dynamic body that slides over geometry, at `time`; nothing if both bodies are
/// dynamic.
#[inline]
pub(crate) fn ghost_filter(a: &State, b: &State, time: f64, duration: f64) -> Option<GhostFilter> {
    let (mover, ground, sign) = match (a.is(Flags::DYNAMIC), b.is(Flags::DYNAMIC)) {
        (true, true) => return None,
        (true, false) => (a, b, -1.0),
        _ => (b, a, 1.0),
    };
    let under =
        ground.velocity + (mover.centre_at(time) - ground.centre_at(time)).perp() * ground.turn_at(time);
    let held = mover.support != Vec2::ZERO;
    let normal = if held { mover.support } else { -mover.pull }.split_or(Vec2::ZERO).0;
    let mut travel = (mover.pace_at(time) - under) * duration;
    if held && mover.is(Flags::CHARACTER) && travel.length_squared() < SEAM * SEAM {
        // One that stands at a seam has no pace to show which way it is going, but its legs do.
        let [stride, most] = INTENT;
        travel += normal.perp() * clamp(mover.pull.dot(normal.perp()) * stride, -most, most);
    }
    Some(GhostFilter {
        travel: travel * sign,
        normal: normal * sign,
        held,
        seam: min(SEAM, mover.sink_limit()),
        // It may have sunk as far again since that was noted.
        sunk: [b, a].both(|state| 2.0 * f64::from(state.sunk)),
        range: NEAR,
    })
}

/// Whether one piece is one-way, and the other is under it, beside it or part of the way through.
///
/// Nothing is pressed deeper into geometry than its sink limit, so a body that is deeper has come from another side.
/// A dynamic line yields more, and so a pair that `was_contact` in the last step stays solid at any depth.
#[inline]
pub(crate) fn passes_one_way(
    placed: &[Placed; 2],
    states: [&State; 2],
    apart: &Separation,
    was_contact: impl Fn() -> bool,
) -> bool {
    [(0, 1.0), (1, -1.0)].into_iter().any(|(side, sign): (usize, f64)| {
        placed[side].solid_side().is_some_and(|up| {
            let is_through = apart.gap < -states[1 - side].sink_limit() - TOUCH;
            sign * apart.normal.dot(up) < least_facing(states[1 - side]) || (is_through && !was_contact())
        })
    })
}

/// A one-way piece stops a body only if the cosine between its solid side and their normal is at least this.
#[inline]
pub(crate) fn least_facing(body: &State) -> f64 {
    if body.is(Flags::DROPPING) {
        f64::INFINITY
    } else if body.is(Flags::CHARACTER) {
        FOOTHOLD
    } else {
        EDGE_ON
    }
}

/// Whether a dynamic body has sunk deeper into a kinematic one than anything but a crush could press it.
#[inline]
pub(super) fn is_crushed(a: &State, b: &State, gap: f64, was_crushed: bool) -> bool {
    let mover = if a.is(Flags::DYNAMIC) { a } else { b };
    (a.flags | b.flags).has(Flags::KINEMATIC)
        && if was_crushed {
            gap < -TOUCH
        } else {
            mover.is(Flags::SUPPORTED) && gap < -mover.sink_limit() - 2.0 * TOUCH
        }
}

/// Whether a pair closing at this speed, under this load, is hitting and not just settling.
pub(crate) fn is_audible(closing: f64, pressing: f64) -> bool {
    closing > QUIETEST_HIT && closing * closing > 4.0 * pressing * TOUCH
}

//! Trajectories. A step begins by giving every awake body its free path and a swept AABB round that, and ends by
//! moving each to the end of the path that later stages have left it on.

mod bounds;
mod fields;
mod flight;
mod forces;
mod sources;
mod trail;
mod verlet;

pub(super) use sources::place_fields;
pub(super) use verlet::correct_forces;

pub(crate) use flight::{advance, look_ahead, plan_flight};
pub(crate) use forces::Forces;
pub(crate) use trail::{Leg, Trails};

use super::context::StepContext;

use crate::base::limits;
use crate::base::math::{clamp, min};
use crate::geometry::Envelope;
use crate::model::body::{Bodies, Flags, Motion, State, SweptAabb};
use crate::{Pose, Vec2};

/// A body's state, for changing, beside the forces on it.
#[inline(always)]
pub(crate) fn with_forces<'a>(
    cx: StepContext<'a>,
    bodies: &'a mut Bodies,
    body: u32,
) -> (Forces<'a>, &'a mut State) {
    let Bodies { states, infos, poses, colliders, sources, .. } = bodies;
    (
        Forces { settings: cx.settings, links: cx.links, infos, poses, colliders, sources },
        &mut states[body as usize],
    )
}

/// Slows a body to its greatest speed.
#[inline]
pub(crate) fn cap_speed(cx: StepContext, bodies: &mut Bodies, body: u32) {
    let (forces, state) = with_forces(cx, bodies, body);
    state.cap(forces.speed_limit(body, state));
}

#[inline(never)]
pub(super) fn plan(cx: StepContext, bodies: &mut Bodies) {
    let Bodies { states, swept, colliders, envelopes, awake, infos, poses, sources, .. } = bodies;
    let (forces, duration) =
        (Forces { settings: cx.settings, links: cx.links, infos, poses, colliders, sources }, cx.duration);
    let envelopes = envelopes.as_slice();
    // A body that goes no farther than this is neither capped nor planned in stretches.
    let most_travel = min(flight::LOOK_AHEAD, 0.5 * cx.settings.top_speed * duration);
    cx.executor.for_each_body(
        awake,
        (states, swept),
        #[inline(always)]
        move |body, state, swept| {
            state.first_energy = forces.energy(body, state);
            let is_ball = state.flags.has_all(Flags::DYNAMIC | Flags::SOLID | Flags::ROUND);
            if let Some(pull) = forces.uniform(state).filter(|_| is_ball) {
                let fall = 0.5 * pull.length() * duration * duration;
                let travel = (state.velocity.x.abs() + state.velocity.y.abs()) * duration + fall;
                if travel <= most_travel {
                    state.coast();
                    (state.acceleration, state.pull, state.until) = (pull, pull, duration);
                    swept.aabb = state.ball_path_box(travel, duration);
                    swept.stray = if state.is(Flags::LEANING) { f32::INFINITY } else { fall as f32 };
                    return;
                }
            }
            plan_any(&forces, body, state, &envelopes[body as usize], swept, duration);
        },
    );
}

#[inline(always)]
fn plan_any(
    forces: &Forces,
    body: u32,
    state: &mut State,
    envelope: &Envelope,
    swept: &mut SweptAabb,
    end: f64,
) {
    if state.is(Flags::DYNAMIC) {
        plan_flight(forces, body, state, 0, end);
    } else {
        if let Some(target) = forces.infos[body as usize].extras().drive.and_then(|drive| drive.target) {
            state.velocity = (target.position - state.centre) / end;
            state.spin = (target.angle - state.angle) / end;
        }
        state.cap(forces.speed_limit(body, state));
        state.until = end;
    }
    swept.stray =
        if state.is(Flags::LEANING) { f32::INFINITY } else { state.stray_from(state.velocity, end) };
    if state.is(Flags::SOLID | Flags::SENSOR) {
        swept.aabb = state.path_box(envelope, end);
    }
}

#[inline(never)]
pub(super) fn finish(cx: StepContext, bodies: &mut Bodies) {
    let (Bodies { states, poses, awake, infos, .. }, duration) = (&mut *bodies, cx.duration);
    let forces =
        Forces { settings: cx.settings, links: cx.links, infos, poses: &[], colliders: &[], sources: &[] };
    cx.executor.for_each_body(
        awake,
        (states, poses),
        #[inline(always)]
        move |body, state, poses| {
            state.advance(duration);
            let edge = |value| clamp(value, -limits::COORDINATE, limits::COORDINATE);
            state.centre = Vec2::new(edge(state.centre.x), edge(state.centre.y));
            state.note_calm();
            (state.since, state.motion) = (0.0, Motion::Parabola);
            let info = &forces.infos[body as usize];
            if state.is(Flags::DRIVEN)
                && let Some(target) = info.extras().drive.and_then(|drive| drive.target)
            {
                arrive(state, target, duration);
            }
            state.cap(forces.speed_limit(body, state));
            *poses = [poses[1], state.pose(info)];
        },
    );
}

/// Lands a kinematic body on the very pose asked for, unless the top speed held it back.
fn arrive(state: &mut State, target: Pose, duration: f64) {
    let rounding =
        crate::base::tolerance::ROUNDING * (1.0 + duration * (state.velocity.length() + state.spin.abs()));
    if state.centre.distance(target.position) + (state.angle - target.angle).abs() < rounding {
        (state.centre, state.angle) = (target.position, target.angle);
        if !state.is(Flags::ROUND) {
            state.rotation = Vec2::from_angle(target.angle);
        }
    }
}

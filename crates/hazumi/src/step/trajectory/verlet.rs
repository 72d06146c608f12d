//! An applied force is held steady through a step, which would pump energy into one that depends on position. So a body
//! whose force varies smoothly is first given what the last step's second half missed: that is velocity Verlet. A force
//! that is switched, as by a key, gives exactly its impulse.

use crate::Vec2;
use crate::base::limits;
use crate::base::math::clamp;
use crate::model::body::{Bodies, Flags};
use crate::step::context::StepContext;

/// A spring's force has a second difference of (ω × step)² times itself. This bound takes in springs up to 9 Hz at 60
/// steps a second, and leaves out a force that drops to nothing.
const MOST_BEND: f64 = 0.9;
/// Damping adds up to this share of the first difference.
const MOST_DECAY: f64 = 0.5;

/// What a force has changed by, or nothing if it has jumped or has only just begun to vary. `earlier` is its
/// change in the step before.
fn smooth_change(now: Vec2, last: Vec2, earlier: Option<Vec2>) -> Vec2 {
    let (change, trend) = (now - last, earlier.unwrap_or_default());
    let is_smooth = (change - trend).length() <= MOST_BEND * last.length() + MOST_DECAY * trend.length();
    if is_smooth && trend != Vec2::ZERO { change } else { Vec2::ZERO }
}

pub(in crate::step) fn correct_forces(cx: StepContext, bodies: &mut Bodies) {
    for &body in &bodies.driven {
        let (state, extras) = (&mut bodies.states[body as usize], bodies.infos[body as usize].extras());
        let (true, Some(now), Some(last)) = (state.is(Flags::DYNAMIC), extras.drive, extras.last_drive)
        else {
            continue;
        };
        let (half, along_x) = (0.5 * cx.duration, |torque: f64| Vec2::new(torque, 0.0));
        let force = smooth_change(now.force, last.linear, last.change.map(|[x, y, _]| Vec2::new(x, y)));
        let torque = smooth_change(
            along_x(now.torque),
            along_x(last.angular),
            last.change.map(|[.., torque]| along_x(torque)),
        )
        .x;
        state.velocity += (force * (state.inverse_mass * half)).capped(cx.settings.top_speed);
        state.spin += clamp(torque * state.inverse_inertia * half, -limits::SPEED, limits::SPEED);
    }
}

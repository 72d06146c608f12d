//! Hit events for the impacts that the solver takes in place of continuous collision, as in a pile.

use crate::base::math::{Both, clamp, max};
use crate::geometry::{Manifold, separation};
use crate::model::body::{Bodies, Flags, State};
use crate::model::contact::{ContactCache, ContactKey};
use crate::model::event::Events;
use crate::step::narrow_phase::{Touch, is_audible, pressing};
use crate::{Event, EventKinds, Hit, Vec2};

/// The bodies must still be on their free paths.
pub(super) fn report(
    touches: &[Touch],
    bodies: &Bodies,
    contacts: &ContactCache,
    events: &mut Events,
    duration: f64,
) {
    for &Touch { key, closing } in touches {
        let Some(contact) = contacts.get(key) else { continue };
        let normal = Vec2::new(contact.normal[0].into(), contact.normal[1].into());
        let [first, second] = key.bodies.both(|body| bodies.state(body));
        let gentle = max(
            pressing(first, second, normal) * duration,
            max(first.margin_speed, second.margin_speed).into(),
        );
        if contact.loaded && closing > gentle && is_audible(closing, 0.0) {
            let (gap, pull) = (max(contact.gap.into(), 0.0), (fall(first) - fall(second)).dot(normal));
            let speed = max(closing * closing + 2.0 * pull * gap, 0.0).sqrt();
            let time = clamp(2.0 * gap / (closing + speed), 0.0, duration);
            let ([a, b], parts) =
                (key.bodies.both(|body| bodies.id(body)), bodies.part_refs(key.bodies, key.pieces));
            let (point, impulse) = (point_at(bodies, key, time), contact.total.into());
            events.report(
                EventKinds::HIT,
                Event::Hit(Hit { a, b, parts, time, point, normal, speed, impulse }),
            );
        }
    }
}

/// A body's acceleration up to the hit. One that was supported stays so.
fn fall(state: &State) -> Vec2 {
    if state.is(Flags::SUPPORTED) { Vec2::ZERO } else { state.acceleration }
}

/// Where two pieces are nearest at some time.
fn point_at(bodies: &Bodies, key: ContactKey, time: f64) -> Vec2 {
    let [a, b] = [0, 1].both(|side| {
        let state = bodies.state(key.bodies[side]);
        let mut frame = state.frame_at(time);
        frame.centre += (fall(state) - state.acceleration) * (0.5 * time * time);
        bodies.placed(key.bodies[side], key.pieces[side], frame)
    });
    let apart = separation(a, b);
    let manifold = Manifold::new(&[a, b], &apart);
    if manifold.points().is_empty() {
        // Their corners have just passed each other.
        let (other, towards) = if apart.flipped { (a, apart.normal) } else { (b, -apart.normal) };
        return other.frame.centre + towards * other.support(towards);
    }
    let [first, second] = manifold.ends();
    if second.gap < first.gap { second.position } else { first.position }
}

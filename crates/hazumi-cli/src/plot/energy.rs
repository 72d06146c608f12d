//! A scene's mechanical energy.

use anyhow::Result;
use hazumi::{Body, BodyId, BodyType, End};
use hazumi_scene::Scene;

pub const NAMES: [&str; 4] = ["total", "motion", "height", "springs"];

/// Height is measured from the lowest corner of the view. Springs inside joints are not counted.
pub fn of(scene: &Scene) -> Result<[f64; 4]> {
    let world = scene.world();
    let gravity = world.settings().gravity;
    let lowest = (gravity.x * scene.size().x).max(0.0) + (gravity.y * scene.size().y).max(0.0);
    let is_dynamic = |body: &Body| body.body_type() == BodyType::Dynamic;
    let (mut motion, mut height, mut springs) = (0.0, 0.0, 0.0);
    for body in world.bodies().filter(is_dynamic) {
        let centre = body.centre_of_mass();
        motion += 0.5 * body.mass() * body.velocity_at(centre).length_squared();
        if body.spin() != 0.0 && body.inertia().is_finite() {
            motion += 0.5 * body.inertia() * body.spin() * body.spin();
        }
        height += body.mass() * body.def().gravity_scale * (lowest - gravity.dot(centre));
    }
    let lightness = |id: BodyId| world.body(id).ok().filter(is_dynamic).map_or(0.0, |body| 1.0 / body.mass());
    for (id, spring) in world.springs() {
        let [a, b] = world.spring_ends(id, 1.0)?;
        let pair = lightness(spring.a) + if let End::Body(other) = spring.b { lightness(other) } else { 0.0 };
        if pair > 0.0 {
            let stretch = a.distance(b) - spring.length;
            springs += 0.5 * spring.tuning.stiffness(1.0 / pair) * stretch * stretch;
        }
    }
    Ok([motion + height + springs, motion, height, springs])
}

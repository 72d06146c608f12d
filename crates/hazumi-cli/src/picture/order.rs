//! The order in which bodies are drawn.

use std::collections::BTreeMap;

use hazumi::{Body, BodyType};
use hazumi_scene::Scene;

use super::outline::ball_radius;

/// The stage draws this many loose balls in a row, or more, grouped by paint. That shows where they overlap.
const SHORTEST_RUN: usize = 32;

/// By `z`, then age, with long runs of loose balls grouped as the stage groups them.
pub fn of(scene: &Scene) -> Vec<Body<'_>> {
    let z = |body: &Body| scene.look(body.id()).z + 0.0;
    let mut bodies: Vec<_> = scene.world().bodies().filter(|body| body.def().enabled).collect();
    bodies.sort_by(|a, b| z(a).total_cmp(&z(b)).then(scene.number(a.id()).cmp(&scene.number(b.id()))));
    let runs = bodies.chunk_by_mut(|a, b| z(a) == z(b) && is_loose_ball(scene, a) && is_loose_ball(scene, b));
    for run in runs.filter(|run| run.len() >= SHORTEST_RUN) {
        let mut groups = BTreeMap::new();
        let mut grouped: Vec<_> = run
            .iter()
            .map(|&body| {
                let (paint, next) = (scene.paint(body.id()), groups.len());
                let colors = [paint.fill, paint.outline, paint.line, paint.trail];
                let key = (colors, paint.line_width.to_bits(), paint.alpha.to_bits());
                (*groups.entry(key).or_insert(next), body)
            })
            .collect();
        grouped.sort_by_key(|&(group, _)| group);
        run.iter_mut().zip(grouped).for_each(|(place, (_, body))| *place = body);
    }
    bodies
}

/// A plain moving ball that collides with its like.
fn is_loose_ball(scene: &Scene, body: &Body) -> bool {
    let is_ball = matches!(body.parts(), [part] if ball_radius(part).is_some() && !part.sensor);
    is_ball && body.body_type() == BodyType::Dynamic && scene.look(body.id()).image.is_none() && {
        let def = body.def();
        !def.sensor && def.field.is_none() && def.layers & def.mask != 0
    }
}

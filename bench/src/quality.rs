//! How well an engine did, since speed means little if the pile is squashed or the gas has cooled.

use crate::engines::State;
use crate::layout::{Layout, Outline};
use crate::scenes::Scene;

/// The figure that matters for this scene, if one does.
pub fn remark(scene: Scene, layout: &Layout, states: &[State]) -> String {
    if states.iter().flatten().any(|value| !value.is_finite()) {
        return "NOT FINITE".into();
    }
    match scene {
        Scene::Pile | Scene::MixedRadii | Scene::FastInPile => {
            format!("deepest overlap {:.2} px", deepest_overlap(layout, states))
        }
        Scene::Gas | Scene::FastInGas => {
            format!("energy drift {:+.4}%", 100.0 * energy_drift(layout, states))
        }
        Scene::Pyramids => format!("worst box moved {:.2} px", farthest_move(layout, states)),
        _ => String::new(),
    }
}

/// Each ball's radius, its velocity at the start, and its state now.
fn balls<'a>(layout: &'a Layout, states: &'a [State]) -> impl Iterator<Item = (f64, [f64; 2], State)> + 'a {
    layout.pieces.iter().zip(states).filter_map(|(piece, &state)| match piece.outline {
        Outline::Ball { radius } => Some((radius, piece.velocity, state)),
        _ => None,
    })
}

fn deepest_overlap(layout: &Layout, states: &[State]) -> f64 {
    let mut discs: Vec<_> = balls(layout, states).map(|(radius, _, [x, y, ..])| (x, y, radius)).collect();
    discs.sort_by(|a, b| (a.0 - a.2).total_cmp(&(b.0 - b.2)));
    let mut deepest = 0.0_f64;
    for (index, a) in discs.iter().enumerate() {
        for b in discs[index + 1..].iter().take_while(|b| b.0 - b.2 < a.0 + a.2) {
            deepest = deepest.max(a.2 + b.2 - libm::hypot(a.0 - b.0, a.1 - b.1));
        }
    }
    deepest
}

/// The relative change in the kinetic energy of frictionless balls.
fn energy_drift(layout: &Layout, states: &[State]) -> f64 {
    let energy = |radius: f64, [vx, vy]: [f64; 2]| radius * radius * (vx * vx + vy * vy);
    let (mut before, mut after) = (0.0, 0.0);
    for (radius, start, [_, _, vx, vy]) in balls(layout, states) {
        before += energy(radius, start);
        after += energy(radius, [vx, vy]);
    }
    after / before - 1.0
}

fn farthest_move(layout: &Layout, states: &[State]) -> f64 {
    let moves = layout.pieces.iter().zip(states);
    moves
        .map(|(piece, [x, y, ..])| libm::hypot(x - piece.position[0], y - piece.position[1]))
        .fold(0.0, f64::max)
}

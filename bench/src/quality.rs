//! How well an engine did, since speed means little if the pile is squashed or the gas has cooled.

use crate::engines::State;
use crate::layout::{Joint, Layout, Outline, Piece, Point, rotate};
use crate::scenes::Scene;

/// The figure that matters for this scene; failing one, a figure that shows that engines did the same work.
pub fn remark(scene: Scene, layout: &Layout, states: &[State]) -> String {
    if states
        .iter()
        .flat_map(|state| [state.position, state.velocity])
        .flatten()
        .any(|part| !part.is_finite())
    {
        return "NOT FINITE".into();
    }
    let shifts = || movers(layout, states).map(|(piece, state)| offset(piece.position, state.position));
    let mean_shift = |axis: usize| shifts().map(|shift| shift[axis]).sum::<f64>() / layout.movers() as f64;
    match scene {
        Scene::Pile | Scene::MixedRadii | Scene::FastInPile | Scene::Pit | Scene::Mixer => {
            format!("deepest overlap {:.2} px", deepest_overlap(layout, states))
        }
        Scene::Gas | Scene::FastInGas => {
            format!("energy drift {:+.4}%", 100.0 * energy_drift(layout, states))
        }
        Scene::Pyramids | Scene::Tower => {
            format!("worst box moved {:.2} px", shifts().map(length).fold(0.0, f64::max))
        }
        Scene::Cars | Scene::Wreck => format!("mean travel {:.0} px", mean_shift(0)),
        _ if layout.joints.is_empty() => format!("mean fall {:.0} px", mean_shift(1)),
        _ => {
            let widest = layout.joints.iter().map(|joint| gap(joint, states)).fold(0.0, f64::max);
            format!("mean fall {:.0} px, widest hinge {widest:.2} px", mean_shift(1))
        }
    }
}

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn length([x, y]: Point) -> f64 {
    libm::hypot(x, y)
}

fn movers<'a>(layout: &'a Layout, states: &'a [State]) -> impl Iterator<Item = (&'a Piece, &'a State)> {
    layout.pieces.iter().zip(states).filter(|(piece, _)| piece.is_dynamic())
}

/// Each ball's radius, its velocity at the start, and its state now.
fn balls<'a>(layout: &'a Layout, states: &'a [State]) -> impl Iterator<Item = (f64, Point, &'a State)> {
    movers(layout, states).filter_map(|(piece, state)| match piece.outlines[..] {
        [Outline::Ball { radius, .. }] => Some((radius, piece.velocity, state)),
        _ => None,
    })
}

fn deepest_overlap(layout: &Layout, states: &[State]) -> f64 {
    let mut discs: Vec<_> =
        balls(layout, states).map(|(radius, _, state)| (state.position, radius)).collect();
    let left = |&(centre, radius): &(Point, f64)| centre[0] - radius;
    discs.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let mut deepest = 0.0_f64;
    for (index, &(centre, radius)) in discs.iter().enumerate() {
        for other in discs[index + 1..].iter().take_while(|other| left(other) < centre[0] + radius) {
            deepest = deepest.max(radius + other.1 - length(offset(centre, other.0)));
        }
    }
    deepest
}

/// The relative change in the kinetic energy of frictionless balls.
fn energy_drift(layout: &Layout, states: &[State]) -> f64 {
    let energy = |radius: f64, [vx, vy]: Point| radius * radius * (vx * vx + vy * vy);
    let (mut before, mut after) = (0.0, 0.0);
    for (radius, start, state) in balls(layout, states) {
        before += energy(radius, start);
        after += energy(radius, state.velocity);
    }
    after / before - 1.0
}

fn gap(joint: &Joint, states: &[State]) -> f64 {
    let [a, b] = [0, 1].map(|end| {
        let State { position, angle, .. } = states[joint.ends[end]];
        let arm = rotate(joint.anchors[end], angle);
        [position[0] + arm[0], position[1] + arm[1]]
    });
    length(offset(a, b))
}

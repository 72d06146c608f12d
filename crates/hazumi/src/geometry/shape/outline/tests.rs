use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn outline(points: &[[i32; 2]]) -> Vec<Vec2> {
    points.iter().map(|&[x, y]| Vec2::new(x.into(), y.into())).collect()
}

fn area(points: &[Vec2]) -> f64 {
    points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum::<f64>() / 2.0
}

fn star(count: usize, radius: impl Fn(usize) -> f64) -> Vec<Vec2> {
    (0..count).map(|index| Vec2::from_angle(TAU * index as f64 / count as f64) * radius(index)).collect()
}

/// Positive pieces whose areas add up to the outline's can neither overlap nor stick out.
fn checked_pieces(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    let pieces = convex_pieces(points).unwrap();
    for piece in &pieces {
        assert!((3..=MOST_VERTICES).contains(&piece.len()) && is_convex(piece), "{piece:?}");
        assert!(points.len() > 1000 || piece.iter().all(|point| points.contains(point)));
    }
    let total: f64 = pieces.iter().map(|piece| area(piece)).sum();
    assert!((total / area(points).abs() - 1.0).abs() < 1e-9);
    pieces
}

fn refusal(points: &[Vec2]) -> String {
    convex_pieces(points).unwrap_err().to_string()
}

#[test]
fn an_arrowhead_is_two_triangles_in_either_winding() {
    let mut points = outline(&[[0, 0], [60, 24], [0, 48], [10, 24]]);
    for _ in 0..2 {
        let areas: Vec<f64> = checked_pieces(&points).iter().map(|piece| area(piece)).collect();
        assert_eq!(areas, [600.0, 600.0]);
        points.reverse();
    }
}

#[test]
fn repeats_spikes_and_points_along_edges_are_dropped() {
    let points =
        outline(&[[5, 0], [9, 0], [9, 0], [9, 4], [20, 4], [9, 4], [9, 9], [0, 9], [0, 0], [2, 0], [5, 0]]);
    assert_eq!(checked_pieces(&points), [outline(&[[9, 0], [9, 9], [0, 9], [0, 0]])]);
    let mut octagon = star(8, |_| 50.0);
    octagon.push(Vec2::from_angle(TAU) * 50.0);
    assert_eq!(checked_pieces(&octagon).len(), 1);
}

#[test]
fn unusable_outlines_say_why() {
    assert!(refusal(&outline(&[[0, 0], [1, 1]])).contains("at least 3"));
    assert!(refusal(&outline(&[[0, 0], [1, 1], [5, 5], [2, 2]])).contains("area"));
    assert!(refusal(&outline(&[[3, 3]; 5])).contains("area"));
    assert!(refusal(&outline(&[[0, 0], [9, 9], [9, 0], [0, 9]])).contains("crosses itself"));
    let pentagon = star(5, |_| 10.0);
    assert!(refusal(&[0, 2, 4, 1, 3].map(|index| pentagon[index])).contains("crosses itself"));
    assert!(refusal(&star(20_000, |index| 900.0 + (index % 2) as f64)).contains("at most 10000"));
}

#[test]
fn the_largest_outlines_are_cut() {
    checked_pieces(&star(limits::POINTS, |_| 1000.0));
    checked_pieces(&star(limits::CONCAVE_POINTS, |index| 900.0 + (index % 7) as f64));
    for count in 9..40 {
        assert_eq!(checked_pieces(&star(count, |_| 40.0)).len(), (count - 2).div_ceil(6));
    }
}

#[test]
fn a_curved_band_is_cut_across_rather_than_along() {
    let arc = |radius: f64| (0..=20).map(move |index| Vec2::from_angle(f64::from(index) * 0.2) * radius);
    for piece in checked_pieces(&arc(120.0).chain(arc(100.0).rev()).collect::<Vec<_>>()) {
        assert!(area(&piece) > 190.0, "{piece:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn stars_are_cut_exactly(radii in prop::collection::vec(1.0..100.0, 3..60)) {
        checked_pieces(&star(radii.len(), |index| radii[index]));
    }

    #[test]
    fn turned_tile_outlines_are_cut_exactly(heights in prop::collection::vec(1..5, 1..20), angle in 0.0..TAU) {
        let mut points = vec![[heights.len() as i32, 0], [0, 0]];
        points.extend((0..).zip(heights).flat_map(|(x, height)| [[x, height], [x + 1, height]]));
        checked_pieces(&outline(&points));
        checked_pieces(&outline(&points).iter().map(|point| point.rotate(angle)).collect::<Vec<_>>());
    }

    #[test]
    fn scribbles_are_cut_or_refused(points in prop::collection::vec([0..5, 0..5], 3..10)) {
        match convex_pieces(&outline(&points)) {
            Ok(_) => drop(checked_pieces(&outline(&points))),
            Err(error) => prop_assert!(!error.to_string().contains("thin")),
        }
    }
}

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn convex_pieces(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    polygon_pieces(points, &[], Vec2::new(1.0, 1.0))
}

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
    assert!(
        refusal(&(0..401).map(|index| Vec2::from_angle(f64::from(index) * 3.0) * 99.0).collect::<Vec<_>>())
            .contains("meet at most")
    );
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
}

fn winding(ring: &[Vec2], point: Vec2) -> i32 {
    let each = |index: usize| {
        let (a, b) = (ring[index] - point, ring[(index + 1) % ring.len()] - point);
        if (a.y > 0.0) != (b.y > 0.0) && (a.cross(b) > 0.0) == (b.y > 0.0) { b.y.signum() as i32 } else { 0 }
    };
    (0..ring.len()).map(each).sum()
}

/// Each filled point lies in just one piece, and every other in none. The points miss the lines of a small grid.
fn assert_fills(pieces: Result<Vec<Vec<Vec2>>>, angle: f64, is_filled: impl Fn(Vec2) -> bool) {
    let pieces = pieces.inspect_err(|error| assert!(error.to_string().contains("area"))).unwrap_or_default();
    assert!(pieces.iter().all(|piece| piece.len() <= MOST_VERTICES && is_convex(piece)), "{pieces:?}");
    for index in 1..150 {
        let point =
            Vec2::new((f64::from(index) * 0.754_877_7).fract(), (f64::from(index) * 0.569_840_3).fract());
        let point = (point * 500.0).rotate(angle);
        let holders = pieces.iter().filter(|piece| winding(piece, point) == 1).count();
        assert_eq!(holders, usize::from(is_filled(point)), "at {point:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// On a small grid, edges often overlap, touch and cross at one point. Turned, they do so but for rounding.
    #[test]
    fn scribbles_are_filled_by_their_winding_numbers(
        rings in prop::collection::vec(prop::collection::vec([0..6, 0..6], 3..12), 1..4),
        angle in prop_oneof![Just(0.0), 0.0..TAU],
    ) {
        let place = |ring: &Vec<[i32; 2]>| outline(ring).iter().map(|point| point.rotate(angle) * 100.0).collect();
        let rings: Vec<Vec<Vec2>> = rings.iter().map(place).collect();
        let total = |point| rings.iter().map(|ring| winding(ring, point)).sum::<i32>();
        assert_fills(path_pieces(&rings, FillRule::EvenOdd), angle, |point| total(point) % 2 != 0);
        assert_fills(path_pieces(&rings, FillRule::NonZero), angle, |point| total(point) != 0);
        let holes = &rings[1..rings.len().min(2)];
        assert_fills(polygon_pieces(&rings[0], holes, Vec2::new(1.0, 1.0)), angle, |point| {
            winding(&rings[0], point) != 0 && holes.iter().all(|hole| winding(hole, point) == 0)
        });
    }
}

#[test]
fn a_circle_has_as_few_corners_as_its_tolerance_allows_and_keeps_its_area() {
    for (radius, tolerance) in [(5.0, 0.1), (40.0, 0.1), (40.0, 1.0), (900.0, 0.01)] {
        let data = "M1 0A1 1 0 0 1 -1 0A1 1 0 0 1 1 0";
        let rings = super::super::path::rings(data, Vec2::new(radius, radius), Some(tolerance)).unwrap();
        let ring = corners(&rings[0], Vec2::new(1.0, 1.0));
        let fewest = TAU / (8.0 * tolerance / radius).sqrt();
        assert!((ring.len() as f64) < 1.25 * fewest + 1.0, "{} corners, not {fewest}", ring.len());
        assert!((area(&ring) - 0.5 * TAU * radius * radius).abs() < 0.03 * tolerance * TAU * radius);
        for pair in ring.windows(2) {
            assert!(pair[0].distance(pair[1]) > 0.4 * TAU * radius / fewest, "a short edge: {pair:?}");
            assert!(
                [0.0, 0.5].iter().all(|&t| (pair[0].lerp(pair[1], t).length() - radius).abs() <= tolerance)
            );
        }
    }
}

#[test]
fn an_outline_that_crosses_itself_by_a_hair_leaves_no_sliver() {
    let points = [[0.0, 0.0], [100.001, 0.0], [100.0, -0.001], [100.0, 100.0], [0.0, 100.0]].map(Vec2::from);
    let pieces = convex_pieces(&points).unwrap();
    assert_eq!(pieces.len(), 1);
    assert!((area(&pieces[0]) - 1e4).abs() < 1e-3);
}

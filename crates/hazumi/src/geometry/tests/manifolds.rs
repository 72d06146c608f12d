//! The points at which two pieces touch.

use super::*;
use std::f64::consts::{FRAC_PI_4, SQRT_2};

/// Each point is its x, y and gap.
#[track_caller]
fn assert_points(a: &Solid, b: &Solid, expected: &[[f64; 3]]) {
    let manifold = a.manifold(b);
    assert_eq!(manifold.points().len(), expected.len(), "{manifold:?}");
    for (point, &[x, y, gap]) in manifold.points().iter().zip(expected) {
        assert!(point.position.distance(Vec2::new(x, y)) + (point.gap - gap).abs() < 1e-12, "{manifold:?}");
    }
}

/// Its top runs from (−20, 0) to (20, 0).
fn table() -> Solid {
    Solid::upright(Shape::rect(40.0, 10.0), [0.0, 5.0])
}

#[test]
fn a_box_on_a_face_has_a_point_under_each_corner_midway_between_the_surfaces() {
    let block = Solid::upright(Shape::rect(10.0, 10.0), [3.0, -4.8]);
    assert_points(&table(), &block, &[[-2.0, 0.1, -0.2], [8.0, 0.1, -0.2]]);
    assert_points(&block, &table(), &[[8.0, 0.1, -0.2], [-2.0, 0.1, -0.2]]);
    assert_points(
        &Solid::upright(Shape::plane(), [900.0, 0.0]),
        &block,
        &[[-2.0, 0.1, -0.2], [8.0, 0.1, -0.2]],
    );
}

#[test]
fn an_overhang_is_clipped_to_the_face_beneath() {
    let plank = |x| Solid::upright(Shape::rect(60.0, 2.0), [x, -1.0]);
    assert_points(&table(), &plank(35.0), &[[5.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    assert_points(&table(), &plank(0.0), &[[-20.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    assert_points(&table(), &plank(50.0), &[[20.0, 0.0, 0.0]]);
}

#[test]
fn boxes_that_are_level_but_side_by_side_have_no_points() {
    assert_points(&table(), &Solid::upright(Shape::rect(10.0, 10.0), [26.0, -8.0]), &[]);
}

#[test]
fn a_box_that_stops_a_hair_short_of_a_ramp_touches_its_foot() {
    for (way, rise) in [(1.0, 32.0), (-1.0, 32.0), (1.0, 16.0), (-1.0, 16.0)] {
        let ramp =
            Solid::upright(Shape::polygon([[0.0, 0.0], [32.0 * way, -rise], [32.0 * way, 0.0]]), [0.0; 2]);
        let short_by = |gap: f64| Solid::upright(Shape::rect(10.0, 10.0), [-(5.0 + gap) * way, -5.0]);
        let on_slope = ramp.separation(&short_by(-0.01));
        let points = |gap| {
            Manifold::new(&[ramp.placed(), short_by(gap).placed()], &Separation { gap: 0.0, ..on_slope })
        };
        assert!(matches!(points(1e-3).points(), [foot] if foot.position.length() < 0.01));
        assert!(points(1.0).points().is_empty());
    }
}

#[test]
fn a_tilted_box_has_a_gap_of_its_own_at_each_point() {
    let tilted = Solid::new(Shape::rect(10.0, 10.0), [0.0, -7.0], Vec2::new(0.8, 0.6).angle());
    assert_points(&table(), &tilted, &[[-7.0, -3.0, 6.0], [1.0, 0.0, 0.0]]);
}

#[test]
fn a_lying_capsule_has_a_point_under_each_end() {
    let capsule = Solid::upright(Shape::capsule([-6.0, 0.0], [6.0, 0.0], 2.0), [0.0, -2.0]);
    assert_points(&table(), &capsule, &[[-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]]);
}

#[test]
fn a_circles_point_is_on_its_own_surface() {
    assert_points(&table(), &Solid::upright(Shape::circle(2.0), [7.0, -1.5]), &[[7.0, 0.5, -0.5]]);
    assert_points(&Solid::upright(Shape::circle(5.0), [26.0, -8.0]), &table(), &[[23.0, -4.0, 5.0]]);
}

#[test]
fn round_tips_meet_at_one_point() {
    let capsule = |position| Solid::upright(Shape::capsule([-5.0, 0.0], [5.0, 0.0], 2.0), position);
    assert_points(&capsule([0.0, 0.0]), &capsule([14.0, 3.0]), &[[7.0, 1.5, 1.0]]);
}

#[test]
fn a_corner_that_stands_on_a_face_is_the_deepest_point() {
    let diamond = Solid::new(Shape::rect(2.0, 2.0), [4.0, -SQRT_2], FRAC_PI_4);
    let manifold = table().manifold(&diamond);
    let deepest = manifold.points().iter().min_by(|a, b| a.gap.total_cmp(&b.gap)).unwrap();
    assert!(deepest.position.distance(Vec2::new(4.0, 0.0)) + deepest.gap.abs() < 1e-12);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pieces_that_press_together_have_a_point_on_both(a in any_solid(), b in any_solid(), depth in 0.0..0.05_f64) {
        let b = bring_to(-depth, &a, &b);
        prop_assume!((a.separation(&b).gap + depth).abs() < 1e-9);
        let manifold = a.manifold(&b);
        let deepest = manifold.points().iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
        let Some(deepest) = deepest else { return Err(TestCaseError::fail("no points")) };
        prop_assert!(deepest.gap >= -depth - 1e-9 && deepest.gap < 0.05, "{:?}", manifold);
        for solid in [&a, &b] {
            prop_assert!(solid.height_of(deepest.position).abs() < 0.05 + 1e-9, "{:?}", manifold);
        }
    }

    /// Warm starting matches points by their order.
    #[test]
    fn two_points_come_in_order_and_neither_is_deeper_than_the_gap(a in any_solid(), b in any_solid()) {
        let (apart, manifold) = (a.separation(&b), a.manifold(&b));
        prop_assert!(manifold.points().iter().all(|point| point.gap >= apart.gap - 1e-9));
        if let [first, second] = manifold.points() {
            prop_assert!((second.position - first.position).dot(apart.normal.perp()) > 0.0);
        }
    }
}

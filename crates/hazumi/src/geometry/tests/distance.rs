//! The gap between two pieces, and its normal.

use super::*;
use crate::geometry::separation::FACE_BIAS;
use crate::geometry::{Feature, GhostFilter};
use std::f64::consts::{FRAC_PI_4, PI, SQRT_2};

#[track_caller]
fn assert_apart(a: &Solid, b: &Solid, gap: f64, normal: [f64; 2]) {
    for (apart, sign) in [(a.separation(b), 1.0), (b.separation(a), -1.0)] {
        let error = (apart.gap - gap).abs() + (apart.normal * sign).distance(normal.into());
        assert!(error < 1e-12, "{apart:?}");
    }
}

fn ball(position: [f64; 2]) -> Solid {
    Solid::upright(Shape::circle(1.0), position)
}

#[test]
fn two_circles_are_as_far_apart_as_their_centres_less_their_radii() {
    let large = Solid::upright(Shape::circle(3.0), [1.0, 1.0]);
    assert_apart(&large, &ball([4.0, 5.0]), 1.0, [0.6, 0.8]);
    assert_apart(&large, &ball([1.0, -1.0]), -2.0, [0.0, -1.0]);
    let concentric = large.separation(&ball([1.0, 1.0]));
    assert_eq!((concentric.gap, concentric.normal.length()), (-4.0, 1.0));
}

#[test]
fn a_circle_meets_a_boxs_face_its_corner_or_its_nearest_way_out() {
    let block = Solid::upright(Shape::rect(20.0, 10.0), [0.0, 0.0]);
    assert_apart(&block, &ball([4.0, -8.0]), 2.0, [0.0, -1.0]);
    assert_apart(&block, &ball([13.0, 9.0]), 4.0, [0.6, 0.8]);
    assert_apart(&block, &ball([-8.0, 1.0]), -3.0, [-1.0, 0.0]);
    let corner = block.separation(&ball([13.0, 9.0]));
    assert!(corner.feature == Feature::Corner(Vec2::new(10.0, 5.0)) && (corner.curvature - 0.2).abs() < 1e-9);
}

#[test]
fn a_line_has_two_sides_and_two_tips() {
    let line = Solid::upright(Shape::line([-5.0, 0.0], [5.0, 0.0]), [0.0, 0.0]);
    assert_apart(&line, &ball([2.0, -3.0]), 2.0, [0.0, -1.0]);
    assert_apart(&line, &ball([2.0, 0.5]), -0.5, [0.0, 1.0]);
    assert_apart(&line, &ball([-9.0, 3.0]), 4.0, [-0.8, 0.6]);
    assert_apart(&line, &ball([8.0, 0.0]), 2.0, [1.0, 0.0]);
}

#[test]
fn a_plane_has_no_end_and_no_underside() {
    let plane = Solid::upright(Shape::plane(), [0.0, 0.0]);
    assert_apart(&plane, &ball([1e6, 50.0]), -51.0, [0.0, -1.0]);
    let diamond = Solid::new(Shape::rect(2.0, 2.0), [-300.0, -5.0], FRAC_PI_4);
    assert_apart(&plane, &diamond, 5.0 - SQRT_2, [0.0, -1.0]);
}

#[test]
fn an_arc_curves_one_way_inside_and_the_other_outside_and_ends_in_tips() {
    let bowl = Solid::upright(Shape::arc(10.0, 0.0, PI), [0.0, 0.0]);
    assert_apart(&bowl, &ball([3.0, 4.0]), 4.0, [-0.6, -0.8]);
    assert_apart(&bowl, &ball([-12.0, 16.0]), 9.0, [-0.6, 0.8]);
    assert_apart(&bowl, &ball([13.0, -4.0]), 4.0, [0.6, -0.8]);
    let curvatures = [[3.0, 4.0], [-12.0, 16.0]].map(|at| bowl.separation(&ball(at)).curvature);
    assert!((curvatures[0] + 0.2).abs() < 1e-9 && (curvatures[1] - 0.05).abs() < 1e-9);
}

#[test]
fn round_corners_that_face_each_other_give_their_true_distance() {
    let rounded = |position| Solid::upright(Shape::rounded_rect(10.0, 10.0, 1.0), position);
    assert_apart(&rounded([0.0, 0.0]), &rounded([11.0, 12.0]), 3.0, [0.6, 0.8]);
    let capsule = |position| Solid::upright(Shape::capsule([-5.0, 0.0], [5.0, 0.0], 2.0), position);
    assert_apart(&capsule([0.0, 0.0]), &capsule([14.0, 3.0]), 1.0, [0.8, 0.6]);
    assert_apart(&capsule([0.0, 0.0]), &capsule([7.0, 3.0]), -1.0, [0.0, 1.0]);
}

#[test]
fn a_box_that_slides_to_a_flush_tile_rides_its_top_but_meets_a_real_step() {
    let slider = Solid::upright(Shape::rect(10.0, 10.0), [-9.99, -9.96]);
    let filter = GhostFilter {
        sunk: [0.0; 2],
        range: crate::base::tolerance::NEAR,
        travel: Vec2::new(2.0, 0.0),
        normal: Vec2::new(0.0, -1.0),
        held: true,
        seam: 0.1,
    };
    let normal = |rise: f64, filter| {
        let tile = Solid::upright(Shape::rect(10.0, 10.0), [0.0, -rise]);
        crate::geometry::filtered_separation(&[tile.placed(), slider.placed()], &|| filter).normal
    };
    assert_eq!(normal(0.0, None), Vec2::new(-1.0, 0.0));
    assert_eq!(normal(0.0, Some(filter)), Vec2::new(0.0, -1.0));
    assert_eq!(normal(0.2, Some(filter)), Vec2::new(-1.0, 0.0));
}

proptest! {
    #![proptest_config(seeded())]

    /// Conservative advancement steps by the gap, so one that is too large would tunnel.
    #[test]
    fn the_gap_is_never_too_large_and_is_the_one_along_its_normal(a in any_solid(), b in any_solid()) {
        let Separation { gap, normal, .. } = a.separation(&b);
        prop_assert!(gap <= a.exact_gap(&b) + 1e-9 && (normal.length() - 1.0).abs() < 1e-12);
        prop_assert!((-b.support(-normal) - a.support(normal) - gap).abs() < 1e-9);
    }

    #[test]
    fn the_gap_is_exact_in_an_overlap_and_for_a_circle(a in any_solid(), b in any_solid()) {
        let (gap, exact) = (a.separation(&b).gap, a.exact_gap(&b));
        prop_assert_eq!(gap < 0.0, exact < 0.0);
        if exact < 0.0 || a.piece.is_circle() || b.piece.is_circle() {
            prop_assert!((gap - exact).abs() <= FACE_BIAS, "{} for {}", gap, exact);
        }
    }

    #[test]
    fn the_gap_is_exact_between_capsules(sizes in [[2.0..30.0, 1.0..9.0], [2.0..30.0, 1.0..9.0]], pose in any_solid()) {
        let [a, b] = sizes.map(|[half, radius]: [f64; 2]| Shape::capsule([3.0, -half], [3.0, half], radius));
        let (a, b) = (Solid::new(a, [0.0; 2], 1.0), Solid { frame: pose.frame, ..Solid::upright(b, [0.0; 2]) });
        prop_assert!((a.separation(&b).gap - a.exact_gap(&b)).abs() <= FACE_BIAS);
    }

    #[test]
    fn a_gap_of_nothing_means_that_they_touch(a in any_solid(), b in any_solid()) {
        let b = bring_to(0.0, &a, &b);
        prop_assume!(a.separation(&b).gap.abs() < 1e-9);
        prop_assert!(a.exact_gap(&b).abs() < 10.0 * FACE_BIAS, "{}", a.exact_gap(&b));
    }

    #[test]
    fn moving_and_turning_both_pieces_keeps_the_gap(a in any_solid(), b in any_solid(), angle in 0.0..6.3) {
        let view = Frame { centre: Vec2::new(4e3, -7e3), rotation: Vec2::from_angle(angle) };
        let seen = |solid: &Solid| Solid { frame: solid.frame.within(view), ..solid.clone() };
        prop_assert!((a.separation(&b).gap - seen(&a).separation(&seen(&b)).gap).abs() < 1e-9);
    }
}

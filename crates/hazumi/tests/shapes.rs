//! Solid paths, holes and scale, against closed forms.

use hazumi::{BodyDef, FillRule, Filter, Part, Shape, Vec2, World};
use std::f64::consts::PI;

/// Area, centroid, and the second moment about the centroid.
fn moments(part: impl Into<Part>) -> (f64, Vec2, f64) {
    let mut world = World::default();
    let id = world.add(BodyDef::dynamic(part).density(1.0)).unwrap();
    let body = world.body(id).unwrap();
    (body.mass(), body.centre_of_mass(), body.inertia())
}

#[track_caller]
fn assert_moments(part: impl Into<Part>, area: f64, centroid: [f64; 2], inertia: f64, share: f64) {
    let got = moments(part);
    assert!((got.0 / area - 1.0).abs() < share, "an area of {}, not {area}", got.0);
    assert!(got.1.distance(centroid.into()) < share * area.sqrt(), "a centroid of {:?}", got.1);
    assert!((got.2 / inertia - 1.0).abs() < 2.0 * share, "an inertia of {}, not {inertia}", got.2);
}

fn square(x: f64, y: f64, side: f64) -> [[f64; 2]; 4] {
    [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

fn solid(data: &str, rule: FillRule) -> Shape {
    Shape::solid_path(data, rule, None)
}

fn refusal(part: impl Into<Part>) -> String {
    World::default().add(BodyDef::dynamic(part)).unwrap_err().to_string()
}

#[test]
fn a_hole_takes_away_its_area_and_inertia() {
    let centre = (1e4 * 50.0 - 400.0 * 20.0) / 9600.0;
    let about = |side: f64, at: f64| side * side * (side * side / 6.0 + 2.0 * (at - centre) * (at - centre));
    for shape in [
        Shape::polygon_with_holes(square(0.0, 0.0, 100.0), [square(10.0, 10.0, 20.0)]),
        solid("M0 0H100V100H0zM10 10h20v20h-20", FillRule::EvenOdd),
        solid("M0 0H100V100H0zM10 10v20h20v-20z", FillRule::NonZero),
    ] {
        assert_moments(shape, 9600.0, [centre; 2], about(100.0, 50.0) - about(20.0, 20.0), 1e-12);
    }
    assert_moments(
        solid("M0 0H100V100H0zM10 10h20v20h-20", FillRule::NonZero),
        1e4,
        [50.0; 2],
        1e8 / 6.0,
        1e-12,
    );
}

#[test]
fn holes_may_overlap_each_other_and_the_edge() {
    let mut backwards = square(20.0, 20.0, 20.0);
    backwards.reverse();
    let holes = [square(10.0, 10.0, 20.0), backwards, square(90.0, 90.0, 20.0)];
    let area = moments(Shape::polygon_with_holes(square(0.0, 0.0, 100.0), holes)).0;
    assert!((area - (1e4 - 700.0 - 100.0)).abs() < 1e-6);
}

#[test]
fn a_washer_weighs_what_its_curves_enclose() {
    let data = "M40 0A40 40 0 0 1-40 0 40 40 0 0 1 40 0M15 0A15 15 0 0 1-15 0 15 15 0 0 1 15 0";
    let area = PI * (1600.0 - 225.0);
    assert_moments(solid(data, FillRule::EvenOdd), area, [0.0; 2], 0.5 * area * (1600.0 + 225.0), 2e-4);
}

#[test]
fn a_stretched_circle_is_an_ellipse() {
    let area = PI * 60.0 * 10.0;
    assert_moments(
        Part::new(Shape::circle(20.0)).scale([3.0, -0.5]),
        area,
        [0.0; 2],
        area * 3700.0 / 4.0,
        1e-5,
    );
}

#[test]
fn a_rounding_too_large_makes_a_pill() {
    let pill = moments(Shape::capsule([-30.0, 0.0], [30.0, 0.0], 10.0));
    assert_eq!(moments(Shape::rounded_rect(80.0, 20.0, 9999.0)), pill);
}

fn solids() -> [Shape; 6] {
    [
        Shape::circle(20.0),
        Shape::rounded_rect(60.0, 30.0, 8.0),
        Shape::capsule([5.0, 0.0], [40.0, 20.0], 12.0),
        Shape::rounded_polygon([[0.0, 0.0], [50.0, 10.0], [10.0, 40.0]], 6.0),
        Shape::polygon_with_holes(square(0.0, 0.0, 50.0), [square(10.0, 20.0, 20.0)]),
        solid("M0 0C30-40 60 30 70 0A30 20 20 0 1 0 30z", FillRule::EvenOdd),
    ]
}

const SCALES: [[f64; 2]; 6] = [[2.0, 2.0], [-1.0, 1.0], [3.0, -3.0], [-2.0, -2.0], [3.0, 0.7], [-1.5, 4.0]];

#[test]
fn scale_stretches_area_and_centroid() {
    for shape in solids() {
        let (area, centroid, inertia) = moments(shape.clone());
        for [x, y] in SCALES {
            let got = moments(Part::new(shape.clone()).scale([x, y]));
            assert!((got.0 / (area * (x * y).abs()) - 1.0).abs() < 1e-3, "{shape:?} by {x}, {y}");
            assert!(
                got.1.distance(Vec2::new(centroid.x * x, centroid.y * y)) < 0.02,
                "{shape:?} by {x}, {y}"
            );
            assert!(x.abs() != y.abs() || (got.2 / (inertia * x * x * y * y) - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn rays_meet_a_scaled_shape_where_they_met_it_before() {
    let thin = [
        Shape::line([-20.0, 5.0], [30.0, 25.0]),
        Shape::arc(30.0, 0.3, 2.5),
        Shape::arc(30.0, 5.0, 1.0),
        Shape::ring(25.0),
        Shape::path("M0 0C30-40 60 30 70 0A40 40 0 0 1 0 30"),
    ];
    for shape in solids().into_iter().chain(thin) {
        let worlds =
            SCALES.map(|scale| (scale, Part::new(shape.clone()).scale(scale))).map(|(scale, part)| {
                let mut world = World::default();
                world.add(BodyDef::fixed(part)).unwrap();
                (scale, world)
            });
        let mut plain = World::default();
        plain.add(BodyDef::fixed(shape.clone())).unwrap();
        let mut hits = 0;
        for turn in 0..40 {
            let (from, to) = (Vec2::from_angle(f64::from(turn)) * 200.0, Vec2::new(8.0, 7.0));
            let Some(hit) = plain.cast_ray(from, to, &Filter::default()).unwrap() else { continue };
            hits += 1;
            for ([x, y], world) in &worlds {
                let stretch = |point: Vec2| Vec2::new(point.x * x, point.y * y);
                let [outside, inside] = [0.25, -0.25].map(|gap| stretch(hit.point + hit.normal * gap));
                let met = world.cast_ray(outside, inside, &Filter::default()).unwrap();
                assert!(met.is_some_and(|met| met.point.distance(outside) > 0.0), "{shape:?} by {x}, {y}");
            }
        }
        assert!(hits > 3, "{shape:?}");
    }
}

#[test]
fn a_mirror_takes_the_solid_side_with_it() {
    let ledge = Shape::one_way_line([-50.0, 0.0], [50.0, 0.0]);
    for (scale, holds) in [([-2.0, 1.0], true), ([1.0, -1.0], false), ([-1.0, -1.0], false)] {
        let mut world = World::default();
        world.add(BodyDef::fixed(Part::new(ledge.clone()).scale(scale))).unwrap();
        let ball = world.add(BodyDef::dynamic(Shape::circle(5.0)).position([0.0, -20.0])).unwrap();
        (0..60).for_each(|_| world.step());
        assert_eq!(world.body(ball).unwrap().position().y < 0.0, holds, "{scale:?}");
    }
}

#[test]
fn a_snapshot_keeps_holes_and_fills() {
    let mut world = World::default();
    let shapes =
        solids().into_iter().chain([Shape::solid_path("M0 0Q9 9 20 0", FillRule::NonZero, Some(0.5))]);
    let ids: Vec<_> = shapes.map(|shape| world.add(BodyDef::dynamic(shape)).unwrap()).collect();
    let copy = World::restore(&world.snapshot()).unwrap();
    assert!(ids.iter().all(|&id| copy.body(id).unwrap().parts() == world.body(id).unwrap().parts()));
}

#[test]
fn errors_name_their_field() {
    let outline = square(0.0, 0.0, 10.0);
    for (part, message) in [
        (Part::new(Shape::polygon_with_holes(outline, [[[1.0, 1.0]]])), "holes[0] must have at least 3"),
        (
            Shape::polygon_with_holes(outline, [square(f64::NAN, 0.0, 1.0)]).into(),
            "holes[0][0] must be a finite",
        ),
        (Shape::polygon_with_holes(outline, [outline]).into(), "points must enclose some area"),
        (solid("M0 0h10", FillRule::EvenOdd).into(), "data must enclose some area"),
        (Shape::solid_path("M0 0h9v9", FillRule::EvenOdd, Some(0.0)).into(), "tolerance must be at least"),
        (Part::new(Shape::circle(1e3)).scale([1e6, 1.0]), "scale must leave"),
        (Part::new(Shape::rect(1.0, 1.0)).scale([1e-5, 1e-5]), "scale must leave"),
    ] {
        let error = refusal(part);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_rounded_concave_outline_weighs_what_it_covers() {
    let corner = [[0.0, 0.0], [60.0, 0.0], [60.0, 20.0], [20.0, 20.0], [20.0, 60.0], [0.0, 60.0]];
    let mut shape = Shape::polygon(corner);
    if let Shape::Polygon { rounding, .. } = &mut shape {
        *rounding = 5.0;
    }
    // The core, a strip along each side, five quarter discs, and the square where two strips overlap.
    let area = 2000.0 + 240.0 * 5.0 + 1.25 * PI * 25.0 - 25.0;
    for stretch in [1.0, 2.0] {
        let got = moments(Part::from(shape.clone()).scale([stretch, 1.0])).0;
        assert!((got / (stretch * area) - 1.0).abs() < 1e-3, "{got}");
    }
}

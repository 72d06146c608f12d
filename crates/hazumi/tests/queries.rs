//! Queries against plain geometry, and casts against overlap tests.

use hazumi::{BodyDef, BodyId, Bounds, CastHit, Filter, Pose, Shape, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::RangeInclusive;

fn world_of(shape: Shape) -> (World, BodyId) {
    let mut world = World::default();
    let body = world.add(BodyDef::fixed(shape)).unwrap();
    (world, body)
}

fn ray(world: &World, from: [f64; 2], to: [f64; 2]) -> Option<CastHit> {
    world.cast_ray(from, to, &Filter::default()).unwrap()
}

#[track_caller]
fn assert_hit(hit: Option<CastHit>, distance: f64, point: [f64; 2], normal: [f64; 2]) {
    let hit = hit.expect("a hit");
    let error = (hit.distance - distance).abs()
        + hit.point.distance(point.into())
        + hit.normal.distance(normal.into());
    assert!(error < 1e-9, "{hit:?}");
}

fn arrowhead() -> Shape {
    Shape::polygon([[0.0, 0.0], [60.0, 24.0], [0.0, 48.0], [10.0, 24.0]])
}

#[test]
fn points_and_boxes_see_real_shapes() {
    let (world, arrow) = world_of(arrowhead());
    let all = Filter::default();
    assert_eq!(world.query_point([5.0, 24.0], &all).unwrap(), []);
    assert_eq!(world.query_point([30.0, 24.0], &all).unwrap(), [arrow]);
    assert_eq!(world.query_box(Bounds::new([40.0, 0.0], [60.0, 10.0]), &all).unwrap(), []);
    assert_eq!(world.query_box(Bounds::new([60.0, 20.0], [40.0, 0.0]), &all).unwrap(), [arrow]);
    assert_eq!(world.query_box(Bounds::new([30.0, -9.0], [30.0, 99.0]), &all).unwrap(), [arrow]);
    let (world, _) = world_of(Shape::ring(50.0));
    assert_eq!(world.query_shape(Shape::rect(60.0, 60.0), Pose::default(), &all).unwrap(), []);
    assert_eq!(world.query_shape(Shape::rect(80.0, 80.0), Pose::default(), &all).unwrap().len(), 1);
}

#[test]
fn rays_give_point_normal_and_distance() {
    assert_hit(ray(&world_of(Shape::circle(5.0)).0, [-9.0, 3.0], [9.0, 3.0]), 5.0, [-4.0, 3.0], [-0.8, 0.6]);
    assert_hit(ray(&world_of(Shape::ring(5.0)).0, [0.0, 3.0], [9.0, 3.0]), 4.0, [4.0, 3.0], [-0.8, -0.6]);
    assert_hit(
        ray(&world_of(Shape::plane()).0, [1e6, -4.0], [1e6 + 6.0, 4.0]),
        5.0,
        [1e6 + 3.0, 0.0],
        [0.0, -1.0],
    );
    let (world, _) = world_of(Shape::rect(10.0, 10.0));
    assert_hit(ray(&world, [1.0, 20.0], [1.0, 5.0]), 15.0, [1.0, 5.0], [0.0, 1.0]);
    assert_eq!(ray(&world, [1.0, 20.0], [1.0, 5.1]), None);
    assert_eq!(ray(&world, [1.0, 20.0], [1.0, 20.0]), None);
}

#[test]
fn rays_ignore_what_they_start_in_and_the_open_side_of_one_way_lines() {
    let (world, _) = world_of(arrowhead());
    assert_eq!(ray(&world, [20.0, 20.0], [20.0, 99.0]), None);
    let (world, _) = world_of(Shape::one_way_line([-9.0, 0.0], [9.0, 0.0]));
    assert_hit(ray(&world, [0.0, -5.0], [0.0, 5.0]), 5.0, [0.0, 0.0], [0.0, -1.0]);
    assert_eq!(ray(&world, [0.0, 5.0], [0.0, -5.0]), None);
    let (world, _) = world_of(Shape::ring(5.0));
    assert_hit(ray(&world, [-5.0, 0.0], [9.0, 0.0]), 10.0, [5.0, 0.0], [-1.0, 0.0]);
}

#[test]
fn a_shape_that_rests_on_the_floor_may_slide_or_rise_but_not_sink() {
    let (world, _) = world_of(Shape::plane());
    let resting = Pose::new([0.0, -4.99], 0.0);
    for shape in [Shape::circle(5.0), Shape::rect(10.0, 10.0)] {
        let cast = |to: [f64; 2]| world.cast_shape(&shape, resting, to, &Filter::default()).unwrap();
        assert_eq!([cast([50.0, -4.99]), cast([0.0, -50.0])], [None, None]);
        assert_eq!(cast([0.0, 50.0]).map(|hit| (hit.distance, hit.normal.y)), Some((0.0, -1.0)));
    }
}

fn cast(world: &World, shape: &Shape, from: [f64; 2], to: [f64; 2]) -> Option<CastHit> {
    world.cast_shape(shape, Pose::new(from, 0.0), to, &Filter::default()).unwrap()
}

/// Casts rays rightwards from whole-numbered points, many of which lie on a cut however the outline is divided.
fn assert_no_cut_is_met(outline: &[[i32; 2]], xs: RangeInclusive<i32>, ys: RangeInclusive<i32>) {
    let (world, _) = world_of(Shape::polygon(outline.iter().map(|corner| corner.map(f64::from))));
    for [x, y] in xs.flat_map(|x| ys.clone().map(move |y| [x, y].map(f64::from))) {
        assert_eq!(ray(&world, [x, y], [100.0, y]), None, "from {x}, {y}");
    }
}

#[test]
fn a_ray_from_inside_a_corner_piece_meets_none_of_its_cuts() {
    assert_no_cut_is_met(&[[0, 0], [20, 0], [20, 10], [10, 10], [10, 20], [0, 20]], 1..=9, 1..=19);
}

#[test]
fn a_ray_along_the_inside_of_a_cups_base_meets_none_of_its_cuts() {
    let cup = [[0, 0], [10, 0], [10, 30], [30, 30], [30, 0], [40, 0], [40, 40], [0, 40]];
    assert_no_cut_is_met(&cup, 1..=39, 31..=39);
}

#[test]
fn a_ray_from_inside_a_staircase_meets_none_of_its_cuts() {
    let stairs = [[0, 0], [10, 0], [10, 10], [20, 10], [20, 20], [30, 20], [30, 30], [0, 30]];
    assert_no_cut_is_met(&stairs, 1..=9, 1..=29);
}

/// Each is 24 px wide and 40 px tall.
fn players() -> [Shape; 3] {
    [
        Shape::rect(24.0, 40.0),
        Shape::rounded_rect(24.0, 40.0, 2.0),
        Shape::capsule([0.0, -8.0], [0.0, 8.0], 12.0),
    ]
}

#[test]
fn a_shape_that_is_partly_through_a_one_way_line_does_not_meet_it() {
    let chain = Shape::one_way_chain([[-90.0, 0.0], [3.0, 0.0], [90.0, 0.0]]);
    for ledge in [Shape::one_way_line([-90.0, 0.0], [90.0, 0.0]), chain] {
        let (world, _) = world_of(ledge);
        for player in players() {
            for y in [-15.0, -10.0, 0.0, 10.0] {
                assert_eq!(cast(&world, &player, [0.0, y], [0.0, y + 2.0]), None, "{player:?} at {y}");
            }
            let landing = cast(&world, &player, [0.0, -30.0], [0.0, 30.0]).expect("a landing from above");
            assert!((landing.distance - 10.0).abs() < 1e-6, "{landing:?}");
        }
    }
}

/// Drives each player along a row of 32 px tiles while pressing it into them, and looks 2 px ahead each step.
fn assert_no_seam_is_met(along: Vec2, into: Vec2, tile: &Shape) {
    for player in players() {
        let mut world = World::default();
        let reach = 16.0 + 12.0 * into.x + 20.0 * into.y;
        for index in -2..30 {
            let place = along * (32.0 * f64::from(index)) + into * reach;
            world.add(BodyDef::fixed(tile.clone()).position(place)).unwrap();
        }
        let id = world.add(BodyDef::dynamic(player.clone()).fixed_rotation(true).friction(0.0)).unwrap();
        world.set_gravity(into * 1800.0).unwrap();
        for step in 0..300 {
            world.body_mut(id).unwrap().set_velocity(along * 110.0 + into * 300.0).unwrap();
            world.step();
            let (pose, others) = (world.body(id).unwrap().pose(), Filter::default().exclude(id));
            let hit = world.cast_shape(&player, pose, pose.position + along * 2.0, &others).unwrap();
            assert_eq!(hit, None, "{player:?} at step {step}");
        }
    }
}

#[test]
fn a_player_sliding_down_a_tiled_wall_finds_no_ledge() {
    assert_no_seam_is_met(Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0), &Shape::rect(32.0, 32.0));
}

#[test]
fn a_player_walking_on_tiles_finds_no_wall() {
    assert_no_seam_is_met(Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), &Shape::rect(32.0, 32.0));
}

#[test]
fn a_player_walking_on_joined_lines_finds_no_wall() {
    let top = Shape::line([-16.0, -16.0], [16.0, -16.0]);
    assert_no_seam_is_met(Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), &top);
}

#[test]
fn a_cast_along_tiles_passes_their_seams_and_meets_a_real_step() {
    let mut world = World::default();
    let tile = |x: f64, y: f64| BodyDef::fixed(Shape::rect(32.0, 32.0)).position([x, y]);
    for index in 0..10 {
        world.add(tile(32.0 * f64::from(index), 16.0)).unwrap();
    }
    let step = world.add(tile(256.0, -16.0)).unwrap();
    for player in players() {
        // A resting body lies a little within the floor.
        let hit = cast(&world, &player, [0.0, -19.98], [300.0, -19.98]).expect("the step");
        assert!(hit.body == step && (hit.distance - 228.0).abs() < 1e-6, "{player:?}: {hit:?}");
    }
}

#[test]
fn filters_choose_bodies() {
    let mut world = World::default();
    let disc = || BodyDef::fixed(Shape::circle(5.0));
    let [plain, layered, tagged, sensor] =
        [disc(), disc().layers(2), disc().tag("coin"), disc().sensor(true)]
            .map(|def| world.add(def).unwrap());
    let seen = |filter: Filter| world.query_point(Vec2::ZERO, &filter).unwrap();
    assert_eq!(seen(Filter::default()), [plain, layered, tagged]);
    assert_eq!(seen(Filter::default().mask(2)), [layered]);
    assert_eq!(seen(Filter::default().tag("coin")), [tagged]);
    assert_eq!(seen(Filter::default().sensors(true).exclude(plain)), [layered, tagged, sensor]);
}

#[test]
fn bad_input_names_its_field() {
    let (world, all) = (World::default(), Filter::default());
    assert!(world.query_point([f64::NAN, 0.0], &all).unwrap_err().to_string().starts_with("point "));
    assert!(
        world.cast_ray([0.0, 0.0], [f64::INFINITY, 0.0], &all).unwrap_err().to_string().starts_with("to ")
    );
    let flat = Shape::polygon([[0.0, 0.0]; 3]);
    assert!(
        world.query_shape(&flat, Pose::default(), &all).unwrap_err().to_string().starts_with("shape.points ")
    );
}

#[test]
fn every_body_is_found_as_it_falls_sleeps_moves_and_goes() {
    let (mut world, _) = world_of(Shape::plane());
    let mut balls = Vec::new();
    for step in 0..400_u32 {
        if step < 60 {
            let at = [f64::from(step % 20) * 11.0, -50.0 - f64::from(step)];
            balls.push(
                world
                    .add(BodyDef::dynamic(Shape::circle(5.0)).position(at).drag(1.0).spin_drag(9.0))
                    .unwrap(),
            );
        }
        match step % 150 {
            100 => world.remove(balls.swap_remove(3)).unwrap(),
            120 => world.body_mut(balls[7]).unwrap().set_position([f64::from(step) - 900.0, -9.0]).unwrap(),
            _ => world.step(),
        }
        for &ball in &balls {
            let at = world.body(ball).unwrap().position() + Vec2::new(4.9, 0.0);
            assert!(world.query_point(at, &Filter::default()).unwrap().contains(&ball), "step {step}");
        }
    }
}

fn any_shape() -> impl Strategy<Value = Shape> {
    prop::sample::select(vec![
        Shape::circle(12.0),
        Shape::rect(30.0, 14.0),
        Shape::rounded_rect(30.0, 20.0, 4.0),
        Shape::capsule([-9.0, 0.0], [15.0, 3.0], 5.0),
        Shape::line([-20.0, 0.0], [20.0, 5.0]),
        Shape::arc(40.0, 0.5, 4.5),
        arrowhead(),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_cast_stops_where_overlap_begins(
        shapes in [any_shape(), any_shape()],
        angles in [0.0..6.3, 0.0..6.3, 0.0..6.3],
        aside in -50.0..50.0,
    ) {
        let (mut world, all) = (World::default(), Filter::default());
        world.add(BodyDef::fixed(shapes[0].clone()).position([3.0, -2.0]).angle(angles[0])).unwrap();
        let [from, to] = [-150.0, 150.0].map(|x| Vec2::new(x, aside).rotate(angles[2]));
        let overlaps = |distance: f64| {
            !world.query_shape(&shapes[1], Pose::new(from.lerp(to, distance / 300.0), angles[1]), &all).unwrap().is_empty()
        };
        let hit = world.cast_shape(&shapes[1], Pose::new(from, angles[1]), to, &all).unwrap();
        let clear = hit.map_or(300.0, |hit| hit.distance - 1e-5);
        prop_assert!((0..=20).all(|share| !overlaps(clear * f64::from(share) / 20.0)));
        if let Some(hit) = hit {
            prop_assert!(overlaps(hit.distance + 1e-5) && hit.normal.dot(to - from) < 0.0);
            prop_assert!(!world.query_shape(Shape::circle(0.06), Pose::new(hit.point, 0.0), &all).unwrap().is_empty());
        }
    }
}

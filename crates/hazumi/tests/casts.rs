//! A cast meets the surfaces that a body would: it passes seams, and slips through nothing that is solid.

use hazumi::{BodyDef, CastHit, Filter, Part, Pose, Settings, Shape, Stepping, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn world_of(defs: impl IntoIterator<Item = BodyDef>) -> World {
    let mut world = World::default();
    defs.into_iter().for_each(|def| _ = world.add(def).unwrap());
    world
}

fn ray(world: &World, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<CastHit> {
    world.cast_ray(from, to, &Filter::default()).unwrap()
}

fn slide(world: &World, shape: &Shape, from: [f64; 2], to: [f64; 2]) -> Option<CastHit> {
    world.cast_shape(shape, Pose::new(from, 0.0), to, &Filter::default()).unwrap()
}

#[track_caller]
fn assert_normal(hit: Option<CastHit>, normal: [f64; 2]) {
    assert!(hit.is_some_and(|hit| hit.normal.distance(normal.into()) < 1e-9), "{hit:?}");
}

/// Each reaches 10 px below its position.
fn players() -> [Shape; 4] {
    let capsule = Shape::capsule([0.0, -4.0], [0.0, 4.0], 6.0);
    [Shape::rect(12.0, 20.0), Shape::rounded_rect(12.0, 20.0, 2.0), capsule, Shape::circle(10.0)]
}

/// A floor along y = 0 from x = 0 to 320, with a seam every 32 px, made in each way.
fn floors() -> [Vec<BodyDef>; 4] {
    let x = |index: u32| 32.0 * f64::from(index);
    let tiles = || (0..10).map(|index| Part::new(Shape::rect(32.0, 32.0)).position([x(index) + 16.0, 16.0]));
    let comb =
        (0..=10).map(|index| [x(index), f64::from(20 + 15 * (index % 2))]).chain([[320.0, 0.0], [0.0, 0.0]]);
    [
        tiles().map(BodyDef::fixed).collect(),
        vec![tiles().skip(1).fold(BodyDef::fixed(tiles().next().unwrap()), BodyDef::part)],
        vec![BodyDef::fixed(Shape::chain((0..=10).map(|index| [x(index), 0.0])))],
        vec![BodyDef::fixed(Shape::polygon(comb))],
    ]
}

#[test]
fn a_shape_slides_along_a_floor_however_that_is_divided() {
    for world in floors().map(world_of) {
        for player in players() {
            for depth in [0.0, 0.02, 0.4] {
                for rise in [0.0, 0.01, 3.0] {
                    let hit = slide(&world, &player, [16.0, depth - 10.0], [300.0, depth - 10.0 - rise]);
                    assert_eq!(hit, None, "{player:?}, {depth} px deep, rising {rise}");
                }
            }
        }
    }
}

#[test]
fn a_shape_that_presses_into_a_floor_at_a_seam_meets_the_floor() {
    for world in floors().map(world_of) {
        for player in players() {
            for x in [53.99, 54.01, 57.99, 58.01, 60.0, 63.9, 64.0, 64.1] {
                let way = if x < 64.05 { 5.0 } else { -5.0 };
                for hit in [
                    slide(&world, &player, [x, -9.95], [x + way, -9.0]),
                    slide(&world, &player, [x, -30.0], [x, 0.0]),
                ] {
                    assert!(hit.is_some_and(|hit| hit.normal.y < -0.999), "{player:?} at {x}: {hit:?}");
                }
            }
        }
    }
}

#[test]
fn a_ray_skims_a_floor_and_lands_on_its_seams_as_on_the_rest() {
    for world in floors().map(world_of) {
        assert_eq!([0.0, 0.05].map(|y| ray(&world, [10.0, y], [310.0, y])), [None; 2]);
        for x in [-30.0, -7.0, 0.0, 7.0, 30.0] {
            assert_normal(ray(&world, [64.0 - x, -10.0], [64.0 + x, 10.0]), [0.0, -1.0]);
        }
    }
}

#[test]
fn a_step_stops_a_shape_if_a_body_would_feel_it() {
    for player in players() {
        for (rise, is_felt) in [(0.05, false), (0.3, true), (8.0, true)] {
            let tile = |x: f64, y: f64| BodyDef::fixed(Shape::rect(100.0, 20.0)).position([x, y]);
            let world = world_of([tile(0.0, 10.0), tile(100.0, 10.0 - rise)]);
            assert_eq!(slide(&world, &player, [0.0, -9.99], [100.0, -9.99]).is_some(), is_felt, "{player:?}");
        }
    }
}

#[test]
fn a_box_fits_a_corridor_of_its_own_size() {
    let walls =
        world_of([-20.0, 20.0].map(|y| BodyDef::fixed(Shape::rect(100.0, 20.0)).position([100.0, y])));
    assert_eq!(slide(&walls, &Shape::rect(20.0, 20.0), [0.0, 0.0], [200.0, 0.0]), None);
    assert_normal(slide(&walls, &Shape::rect(20.0, 21.0), [0.0, 0.0], [200.0, 0.0]), [-1.0, 0.0]);
}

#[test]
fn the_foot_of_a_ramp_is_a_slope_and_not_a_wall() {
    let chain = world_of([BodyDef::fixed(Shape::chain([[-90.0, 0.0], [0.0, 0.0], [40.0, -30.0]]))]);
    let wedge = world_of(
        [Shape::plane(), Shape::polygon([[0.0, 0.0], [40.0, -30.0], [40.0, 0.0]])].map(BodyDef::fixed),
    );
    for world in [chain, wedge] {
        assert_normal(slide(&world, &Shape::rect(12.0, 20.0), [-50.0, -9.97], [50.0, -9.97]), [-0.6, -0.8]);
    }
}

#[test]
fn nothing_inside_a_body_meets_the_cuts_between_its_parts() {
    let quarter = |at: [f64; 2]| Part::new(Shape::rect(20.0, 20.0)).position(at);
    let block = [[10.0, -10.0], [10.0, 10.0], [-10.0, 10.0]].map(quarter).into_iter();
    let world = world_of([block.fold(BodyDef::fixed(quarter([-10.0, -10.0])), BodyDef::part)]);
    for from in [[0.0, 0.0], [0.0, 7.0], [-7.0, 0.0], [-7.0, -7.0]] {
        assert!(
            (0..8).all(|turn| ray(&world, from, Vec2::from_angle(0.8 * f64::from(turn)) * 90.0).is_none())
        );
    }
    assert_eq!(slide(&world, &Shape::circle(1.0), [-3.0, -10.0], [15.0, -10.0]), None);
    // Where a cut reaches the surface is not inside.
    assert_normal(ray(&world, [0.0, -20.0], [3.0, 0.0]), [0.0, -1.0]);
}

#[test]
fn a_one_way_line_holds_what_rests_on_it_and_frees_what_is_partly_through() {
    let world = world_of([BodyDef::fixed(Shape::one_way_chain([[-90.0, 0.0], [0.0, 0.0], [90.0, 0.0]]))]);
    for player in players() {
        assert_normal(slide(&world, &player, [-30.0, -9.8], [-30.0, 0.0]), [0.0, -1.0]);
        assert_eq!(slide(&world, &player, [-30.0, -8.0], [-30.0, 0.0]), None);
        assert_eq!(slide(&world, &player, [-30.0, -8.0], [30.0, -6.0]), None, "{player:?}");
    }
}

#[test]
fn casts_follow_bodies_under_classic_stepping() {
    let mut world = World::new(Settings::default().stepping(Stepping::Classic)).unwrap();
    let ball = world.add(BodyDef::dynamic(Shape::circle(5.0))).unwrap();
    for _ in 0..60 {
        world.step();
        let y = world.body(ball).unwrap().position().y;
        assert_normal(ray(&world, [-50.0, y], [50.0, y]), [-1.0, 0.0]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_leaves_a_room_by_its_joints(
        from in [-20.0..20.0, -20.0..20.0],
        joint in 0..9_usize,
        miss in prop_oneof![Just([0.0; 2]), [-0.2..0.2, -0.2..0.2]],
        size in prop_oneof![Just(0.02), 0.1..8.0],
    ) {
        let corners = [[-4, -4], [0, -4], [4, -4], [9, -3], [4, 0], [4, 4], [0, 3], [-4, 4], [-4, 0]]
            .map(|corner| Vec2::from(corner.map(|unit| f64::from(10 * unit))));
        let world = world_of([BodyDef::fixed(Shape::closed_chain(corners))]);
        let to = Vec2::from(from).lerp(corners[joint] + miss.into(), 9.0);
        prop_assert!(ray(&world, from, to).is_some());
        for shape in [Shape::circle(size), Shape::rect(size, size)] {
            prop_assert!(slide(&world, &shape, from, to.into()).is_some(), "{:?}", shape);
        }
    }

    /// Loose bodies are found through the broad phase, and parts through their body's tree.
    #[test]
    fn the_first_hit_among_many_is_the_nearest_of_those_on_each(
        parts in prop::collection::vec(([-500.0..500.0, -500.0..500.0], 0.0..6.3, 2.0..30.0), 1..60),
        to in [-400.0..900.0, -900.0..900.0],
    ) {
        let parts = parts.into_iter().map(|(at, angle, size): ([f64; 2], f64, f64)| {
            Part::new(if angle < 3.0 { Shape::circle(size) } else { Shape::rect(size, 9.0) }).position(at).angle(angle)
        });
        let turned = |def: BodyDef| def.angle(0.4);
        let alone: Vec<BodyDef> = parts.clone().map(BodyDef::fixed).map(turned).collect();
        let whole = turned(parts.fold(BodyDef::default().body_type(hazumi::BodyType::Fixed), BodyDef::part));
        let distances = |world: &World| {
            [ray(world, [-800.0, 0.0], to), slide(world, &Shape::rect(30.0, 8.0), [-800.0, 0.0], to)]
                .map(|hit| hit.map_or(f64::MAX, |hit| hit.distance))
        };
        let each = alone.iter().map(|def| distances(&world_of([def.clone()])));
        let nearest = each.fold([f64::MAX; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        prop_assert_eq!([distances(&world_of(alone)), distances(&world_of([whole]))], [nearest; 2]);
    }
}

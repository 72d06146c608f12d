//! Calls that stop or steer a body take effect, and read back truly.

use crate::kit::*;

/// Makes a moving body fixed. From the next step on it must be drawn where it is, at any blend.
fn freeze(def: BodyDef, by: impl Fn(&mut BodyMut)) {
    let mut world = game(G, 60.0);
    let id = world.put(def);
    world.run(5);
    let pose = world.get(id).pose();
    by(&mut world.edit(id));
    for _ in 0..5 {
        world.step();
        assert_eq!([0.0, 0.5, 1.0].map(|blend| world.get(id).interpolated_pose(blend)), [pose; 3]);
    }
}

#[test]
fn a_ball_made_fixed_is_drawn_where_it_is() {
    freeze(ball([0.0, 0.0], 5.0).velocity([600.0, 0.0]), |body| body.set_type(BodyType::Fixed).unwrap());
}

#[test]
fn a_turning_platform_made_fixed_is_drawn_where_it_is() {
    let platform = BodyDef::kinematic(Shape::rect(80.0, 10.0)).velocity([50.0, 0.0]).spin(3.0);
    freeze(platform, |body| body.set_type(BodyType::Fixed).unwrap());
}

#[test]
fn an_arrow_made_fixed_by_a_new_definition_is_drawn_where_it_is() {
    freeze(loose(&pill(40.0, 4.0), [0.0, 0.0]).velocity([900.0, -200.0]).spin(1.0), |body| {
        body.set_def(body.get().def().body_type(BodyType::Fixed)).unwrap();
    });
}

fn paddle(step_rate: f64) -> (World, BodyId) {
    let mut world = game(G, step_rate);
    let id = world.put(BodyDef::kinematic(Shape::rect(60.0, 10.0)));
    (world, id)
}

#[test]
fn a_velocity_of_zero_calls_off_a_move() {
    let (mut world, id) = paddle(60.0);
    world.edit(id).move_to(Pose::new([100.0, 0.0], 0.0)).unwrap();
    world.edit(id).set_velocity([0.0, 0.0]).unwrap();
    world.step();
    assert_eq!(world.get(id).position(), Vec2::ZERO);
}

#[test]
fn a_velocity_of_zero_halts_a_paddle_that_is_moved_every_step() {
    let (mut world, id) = paddle(144.0);
    for x in [10.0, 20.0, 30.0] {
        world.step();
        world.edit(id).move_to(Pose::new([x, 0.0], 0.0)).unwrap();
    }
    world.edit(id).set_velocity([0.0, 0.0]).unwrap();
    world.run(3);
    assert_at(world.get(id).position(), [20.0, 0.0], 1e-9);
}

#[test]
fn a_spin_of_zero_calls_off_a_turn() {
    let (mut world, id) = paddle(60.0);
    world.edit(id).move_to(Pose::new([0.0, 0.0], 1.0)).unwrap();
    world.edit(id).set_spin(0.0).unwrap();
    world.step();
    assert_eq!(world.get(id).angle(), 0.0);
}

fn assert_reads_its_motion(step_rate: f64, widest_turn: f64) {
    seeded(3, |random| {
        let (mut world, id) = paddle(step_rate);
        for _ in 0..10 {
            let (shift, turn) = (random.vector(1.0, 30.0), widest_turn * random.between(-1.0, 1.0));
            let from = world.get(id).pose();
            world.edit(id).move_to(Pose::new(from.position + shift, from.angle + turn)).unwrap();
            world.step();
            assert_at(world.get(id).velocity(), shift * step_rate, 1e-6);
            assert_near(world.get(id).spin(), turn * step_rate, 1e-6);
        }
    });
}

#[test]
fn a_moved_paddle_reads_the_velocity_of_its_last_step() {
    assert_reads_its_motion(60.0, 0.0);
}

#[test]
fn a_moved_and_turned_paddle_reads_its_spin_too() {
    assert_reads_its_motion(144.0, 0.3);
}

#[test]
fn a_paddle_that_is_no_longer_moved_stays_and_reads_no_velocity() {
    let (mut world, id) = paddle(60.0);
    world.edit(id).move_to(Pose::new([100.0, 0.0], 0.5)).unwrap();
    world.run(2);
    assert_at(world.get(id).position(), [100.0, 0.0], 1e-9);
    assert_near(world.get(id).angle(), 0.5, 1e-9);
    assert_eq!((world.get(id).velocity(), world.get(id).spin()), (Vec2::ZERO, 0.0));
}

#[test]
fn a_paddle_moved_to_a_pose_hits_on_the_way_and_stops_there() {
    let mut world = world(0.0);
    let paddle = world.put(line([0.0, -30.0], [0.0, 30.0]).body_type(BodyType::Kinematic));
    let id = world.put(ball([50.0, 0.0], 5.0).bounce(0.5));
    world.edit(paddle).move_to(Pose::new([100.1, 0.0], 0.0)).unwrap();
    world.run(2);
    assert_eq!((world.get(paddle).position(), world.get(paddle).velocity()), (v(100.1, 0.0), Vec2::ZERO));
    assert_at(world.get(id).velocity(), [1.5 * 6006.0, 0.0], 1e-6);
}

#[test]
fn a_teleport_calls_off_a_move_to_a_pose() {
    let mut world = world(0.0);
    let paddle = world.put(ball([0.0, 0.0], 5.0).body_type(BodyType::Kinematic));
    world.edit(paddle).move_to(Pose::new([10.0, 0.0], 0.0)).unwrap();
    world.edit(paddle).set_position([100.0, 0.0]).unwrap();
    world.step();
    assert_at(world.get(paddle).position(), [100.0, 0.0], 0.0);
}

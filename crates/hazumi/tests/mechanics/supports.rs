//! A body that is held up by something fixed acts as if it were fixed itself.

use crate::kit::*;

/// Walks a player 20 px wide into a row of bodies 40 px wide that ends at a wall, setting its velocity each step.
fn push_row(gravity: f64, step_rate: f64, player: &BodyDef, pushed: &Shape, count: u32) {
    seeded(4, |random| {
        let mut world = game(gravity, step_rate);
        world.put(BodyDef::fixed(Shape::rect(20.0, 400.0)).position([10.0, -100.0]));
        if gravity > 0.0 {
            world.put(ground());
        }
        for place in lattice([-20.0, -20.0], [-40.0, 0.0], count, 1) {
            world.put(loose(pushed, place));
        }
        let stop = -40.0 * f64::from(count) - 10.0;
        let player = world.put(player.clone().position([stop - 25.0, -20.0]).fixed_rotation(true));
        let speed = random.between(50.0, 250.0);
        for step in 0..world.steps_in(4.0) {
            let fall = world.get(player).velocity().y;
            world.edit(player).set_velocity([speed, fall]).unwrap();
            world.step();
            let depth = world.get(player).position().x - stop;
            assert!(depth <= 1.0, "{depth} px in at step {step}, at {speed} px/s");
        }
        assert_near(world.get(player).position().x, stop, 1.0);
    });
}

#[test]
fn a_player_is_stopped_by_a_crate_against_a_wall() {
    push_row(G, 60.0, &BodyDef::dynamic(Shape::rect(20.0, 40.0)), &Shape::rect(40.0, 40.0), 1);
}

#[test]
fn a_round_player_seen_from_above_is_stopped_by_a_barrel_against_a_wall() {
    push_row(0.0, 60.0, &BodyDef::dynamic(Shape::circle(10.0)), &Shape::circle(20.0), 1);
}

#[test]
fn a_capsule_player_is_stopped_by_three_crates_at_30_steps_a_second() {
    let player = BodyDef::dynamic(Shape::capsule([0.0, -10.0], [0.0, 10.0], 10.0));
    push_row(G, 30.0, &player, &Shape::rect(40.0, 40.0), 3);
}

#[test]
fn a_player_ten_times_as_heavy_as_the_crate_is_stopped_by_it() {
    let player = BodyDef::dynamic(Shape::rect(20.0, 40.0)).density(20.0);
    push_row(G, 144.0, &player, &Shape::rect(40.0, 40.0), 1);
}

/// Drops a body 20 px tall, of mass 10, by 200 px on settled crates. It should rise by bounce² of that.
fn bounce_on_crates(mut world: World, shape: &Shape, crates: u32, crate_mass: f64) {
    world.put(ground());
    for place in lattice([0.0, -20.0], [0.0, -40.0], 1, crates) {
        world.put(loose(&Shape::rect(80.0, 40.0), place).mass(crate_mass));
    }
    world.run(world.steps_in(2.0));
    let touching = -40.0 * f64::from(crates) - 10.0;
    let id = world.put(loose(shape, [0.0, touching - 200.0]).mass(10.0).bounce(0.8));
    // It lands after 0.745 s and is at its highest 0.596 s later.
    world.run(world.steps_in(0.8));
    let height = world.worst(world.steps_in(1.0), |world| touching - world.get(id).position().y);
    assert_near(height, 128.0, 12.8);
}

#[test]
fn a_ball_bounces_off_a_resting_crate_as_off_a_fixed_one() {
    seeded(4, |random| bounce_on_crates(game(G, 60.0), &Shape::circle(10.0), 1, random.between(10.0, 50.0)));
}

#[test]
fn a_ball_bounces_off_a_stack_of_three_crates_that_is_awake() {
    seeded(4, |random| bounce_on_crates(world(G), &Shape::circle(10.0), 3, random.between(10.0, 50.0)));
}

#[test]
fn a_ball_bounces_off_a_crate_lighter_than_itself_at_144_steps_a_second() {
    seeded(4, |random| bounce_on_crates(game(G, 144.0), &Shape::circle(10.0), 1, random.between(1.0, 5.0)));
}

#[test]
fn a_flat_box_bounces_off_a_resting_crate() {
    seeded(4, |random| {
        bounce_on_crates(game(G, 60.0), &Shape::rect(30.0, 20.0), 1, random.between(10.0, 50.0));
    });
}

/// `tie` may join each box to the next.
fn tumble_in_a_fast_drum(tie: Option<fn(BodyId, BodyId) -> JointDef>) {
    seeded(4, |random| {
        let mut world = game(G, 60.0);
        let corners = (0..8).map(|corner| Vec2::from_angle(f64::from(corner) * TAU / 8.0) * 150.0);
        world.put(BodyDef::kinematic(Shape::closed_chain(corners)).spin(random.between(8.0, 20.0)));
        let boxes: Vec<_> = lattice([-30.0, -10.0], [14.0, 0.0], 4, 1)
            .map(|place| world.put(loose(&Shape::rect(10.0, 10.0), place)))
            .collect();
        for joint in boxes.windows(2).filter_map(|pair| Some(tie?(pair[0], pair[1]))) {
            world.join(joint);
        }
        let farthest =
            world.worst(200, |world| greatest(boxes.iter().map(|&id| world.get(id).position().length())));
        assert!(farthest < 150.0, "{farthest} px");
    });
}

#[test]
fn boxes_stay_in_a_fast_drum_of_thin_walls() {
    tumble_in_a_fast_drum(None);
}

#[test]
fn a_paddle_that_drags_a_chain_round_a_fast_drum_opens_no_hinge() {
    for spin in [20.0, 22.0, 25.0, 30.0] {
        let (mut world, paddle) = (game(G, 60.0), Shape::line([70.0, 0.0], [100.0, 0.0]));
        world.put(BodyDef::kinematic(Shape::arc(100.0, 0.0, TAU)).part(paddle).spin(spin).friction(0.8));
        let links: Vec<_> = lattice([-56.0, 30.0], [16.0, 0.0], 8, 1)
            .map(|place| world.put(loose(&Shape::rect(16.0, 6.0), place)))
            .collect();
        for pair in links.windows(2) {
            world.join(JointDef::hinge(pair[1], pair[0]).anchor_a([-8.0, 0.0]));
        }
        let widest = world.worst(100, widest_gap);
        assert!(widest < 4.0, "{widest} px at {spin} rad/s");
    }
}

#[test]
fn a_chain_of_boxes_stays_in_a_fast_drum() {
    tumble_in_a_fast_drum(Some(|a, b| JointDef::hinge(a, b).anchor_a([7.0, 0.0])));
    tumble_in_a_fast_drum(Some(JointDef::rope));
}

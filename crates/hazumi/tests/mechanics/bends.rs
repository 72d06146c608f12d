//! A body that slides over a curve of many short lines catches on none of their ends.

use crate::kit::*;

/// Flat up to x = 0, and then a hill that is 60 px high and 11° at its steepest.
fn hill(pitch: f64) -> Vec<Vec2> {
    let point =
        |index: u32| v(f64::from(index) * pitch, 30.0 * libm::cos(f64::from(index) * pitch / 150.0) - 30.0);
    [v(-400.0, 0.0)].into_iter().chain((0..(450.0 / pitch) as u32).map(point)).collect()
}

/// A box's speed as it passes x = 200, over that which its energy allows.
fn share_kept(ground: &[BodyDef], can_turn: bool, speed: f64, start: f64) -> f64 {
    let mut world = game(G, 60.0);
    for def in ground {
        world.put(def.clone().friction(0.0).bounce(0.0));
    }
    let sled = block([start, -10.0], 40.0, 20.0).friction(0.0).bounce(0.0).fixed_rotation(!can_turn);
    let id = world.put(sled.velocity([speed, 0.0]));
    for _ in 0..120 {
        if world.get(id).position().x < 200.0 {
            world.step();
        }
    }
    let body = world.get(id);
    body.velocity().length() / (speed * speed + 2.0 * G * (body.position().y + 10.0)).sqrt()
}

fn assert_keeps_speed(ground: impl Fn(Vec<Vec2>) -> Vec<BodyDef>) {
    let mut losses = Vec::new();
    for pitch in [2.0, 5.0, 8.0, 10.0, 20.0] {
        for speed in [300.0, 600.0, 1000.0, 1500.0, 3000.0] {
            for (can_turn, start) in
                [false, true].into_iter().flat_map(|turns| [-100.0, -103.3, -107.1].map(|x| (turns, x)))
            {
                let share = share_kept(&ground(hill(pitch)), can_turn, speed, start);
                if !(0.98..1.01).contains(&share) {
                    losses
                        .push(format!("{share:.2} of {speed} px/s, lines of {pitch} px, turning {can_turn}"));
                }
            }
        }
    }
    assert!(losses.is_empty(), "{} cases: {losses:#?}", losses.len());
}

#[test]
fn a_box_keeps_its_speed_up_a_chain() {
    assert_keeps_speed(|points| vec![BodyDef::fixed(Shape::chain(points))]);
}

#[test]
fn a_box_keeps_its_speed_up_separate_lines() {
    assert_keeps_speed(|points| points.windows(2).map(|ends| line(ends[0], ends[1])).collect());
}

#[test]
fn a_box_keeps_its_speed_up_solid_ground() {
    assert_keeps_speed(|points| {
        let column =
            |ends: &[Vec2]| Shape::polygon([ends[0], ends[1], v(ends[1].x, 50.0), v(ends[0].x, 50.0)]);
        points.windows(2).map(|ends| BodyDef::fixed(column(ends))).collect()
    });
}

#[test]
fn no_sled_is_checked_on_a_gentle_hill() {
    seeded(40, |random| {
        let (rate, pitch, friction) =
            (random.pick(&[30.0, 60.0, 144.0]), random.between(2.0, 25.0), random.pick(&[0.0, 0.1]));
        let (mut world, speed) = (game(G, rate), random.between(500.0, 2500.0));
        let mut points = hill(pitch);
        let shape = if random.chance(0.5) {
            Shape::chain(points)
        } else {
            points.extend([v(450.0, 50.0), v(-400.0, 50.0)]);
            Shape::polygon(points)
        };
        world.put(BodyDef::fixed(shape).friction(friction).bounce(0.0));
        let size = v(random.between(12.0, 60.0), random.between(8.0, 20.0));
        let shape = Shape::rounded_rect(size.x, size.y, random.pick(&[0.0, 0.0, 2.0]));
        let sled =
            loose(&shape, [random.between(-120.0, -60.0), -0.5 * size.y]).friction(friction).bounce(0.0);
        let id = world.put(sled.fixed_rotation(random.chance(0.5)).velocity([speed, 0.0]));
        while world.get(id).position().x < 330.0 {
            let before = world.get(id).velocity().length();
            world.step();
            let after = world.get(id).velocity().length();
            assert!(after > 0.9 * before, "{before} to {after} px/s at {rate} Hz, on lines of {pitch} px");
        }
    });
}

#[test]
fn a_box_keeps_its_speed_round_a_quarter_pipe() {
    seeded(20, |random| {
        let (mut world, speed) = (game(0.0, 60.0), random.between(200.0, 2500.0));
        let count = random.pick(&[64, 128, 256]);
        let point = |index| Vec2::from_angle(0.5 * PI * f64::from(count - index) / f64::from(count)) * 400.0;
        world.put(BodyDef::fixed(Shape::chain((0..=count).map(point))).friction(0.0).bounce(0.0));
        let sled = block([random.between(-60.0, -30.0), 390.0], 40.0, 20.0).friction(0.0).bounce(0.0);
        let id = world.put(sled.fixed_rotation(random.chance(0.5)).velocity([speed, 0.0]));
        world.run(world.steps_in(900.0 / speed));
        assert_near(world.get(id).velocity().length() / speed, 0.97, 0.035);
    });
}

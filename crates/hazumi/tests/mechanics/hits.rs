//! Hit events tell what a game needs: every strike, its whole impulse, and no chatter.

use crate::kit::*;

fn listening(gravity: f64, step_rate: f64) -> World {
    let mut world = game(gravity, step_rate);
    world.listen(EventKinds::HIT);
    world
}

fn step_hits(world: &mut World) -> Vec<Hit> {
    world.step();
    let hit = |event: &Event| if let Event::Hit(hit) = event { Some(*hit) } else { None };
    world.events().iter().filter_map(hit).collect()
}

/// A heavy ball strikes a row of bodies 20 px wide, of mass 1, that ends at a wall.
fn strike_braced_row(step_rate: f64, shape: &Shape, count: u32, bounce: f64) {
    seeded(4, |random| {
        let mut world = listening(0.0, step_rate);
        world.put(line([0.0, -100.0], [0.0, 100.0]));
        for place in lattice([-10.0, 0.0], [-20.0, 0.0], count, 1) {
            world.put(loose(shape, place).mass(1.0));
        }
        let (mass, speed) = (random.between(20.0, 100.0), random.between(300.0, 1000.0));
        let start = [-20.0 * f64::from(count) - random.between(15.0, 60.0), 0.0];
        let id = world.put(ball(start, 10.0).mass(mass).velocity([speed, 0.0]).bounce(bounce));
        // It was added last, so it is `b`, and normals point at it.
        let hits = (0..world.steps_in(0.5)).flat_map(|_| step_hits(&mut world));
        let reported: f64 = hits.filter(|hit| hit.b == id).map(|hit| hit.impulse * hit.normal.x).sum();
        let change = mass * (world.get(id).velocity().x - speed);
        assert!(change <= -0.99 * mass * speed, "the row did not stop it");
        assert_near(reported / change, 1.0, 0.05);
    });
}

#[test]
fn impulses_on_a_braced_row_add_up_to_the_change_of_momentum() {
    strike_braced_row(60.0, &Shape::circle(10.0), 5, 0.0);
}

#[test]
fn impulses_on_a_braced_row_of_boxes_add_up_at_30_steps_a_second() {
    strike_braced_row(30.0, &Shape::rect(20.0, 20.0), 3, 0.0);
}

#[test]
fn impulses_of_a_bouncy_ball_on_one_braced_ball_add_up() {
    strike_braced_row(60.0, &Shape::circle(10.0), 1, 0.5);
}

/// Fires bullets from within a target that is at least 24 px across, before and beyond its middle.
fn fire_from_inside(target: &BodyDef, bullet: &Shape) {
    for x in [-8.0, -2.0, 0.0, 5.0] {
        let mut world = listening(0.0, 60.0);
        let target = world.put(target.clone());
        let id = world.put(loose(bullet, [x, 1.0]).velocity([1500.0, 0.0]).vanish_on_hit(true));
        let hits: Vec<_> = (0..5).flat_map(|_| step_hits(&mut world)).map(|hit| (hit.a, hit.b)).collect();
        assert_eq!(hits, [(target, id)], "from {x}");
        assert!(!world.contains(id), "from {x}");
    }
}

#[test]
fn a_vanishing_bullet_made_inside_its_target_hits_it_once() {
    fire_from_inside(&BodyDef::dynamic(Shape::circle(12.0)), &Shape::circle(2.0));
}

#[test]
fn a_vanishing_bullet_made_inside_a_wall_hits_it_once() {
    fire_from_inside(&BodyDef::fixed(Shape::rect(30.0, 200.0)), &Shape::circle(2.0));
}

#[test]
fn a_vanishing_bolt_made_inside_an_enemy_of_two_parts_hits_it_once() {
    let head = Part::new(Shape::circle(10.0)).position([0.0, -8.0]);
    fire_from_inside(&BodyDef::kinematic(Shape::rect(24.0, 30.0)).part(head), &pill(10.0, 2.0));
}

/// Lowers a press by 80 px, well into a row of bodies 40 px tall. Each may give four hits in a step.
fn press_row(step_rate: f64, victim: &BodyDef, count: u32) {
    seeded(2, |random| {
        let mut world = listening(G, step_rate);
        world.put(ground());
        let speed = random.between(50.0, 120.0);
        world
            .put(BodyDef::kinematic(Shape::rect(400.0, 32.0)).position([0.0, -100.0]).velocity([0.0, speed]));
        for place in lattice([-60.0, -20.0], [60.0, 0.0], count, 1) {
            world.put(victim.clone().position(place));
        }
        let most = (0..world.steps_in(80.0 / speed)).map(|_| step_hits(&mut world).len()).max().unwrap();
        assert!((1..=4 * count as usize).contains(&most), "{most} hits in a step");
    });
}

#[test]
fn a_press_on_a_box_gives_a_few_hits_a_step() {
    press_row(60.0, &BodyDef::dynamic(Shape::rect(24.0, 40.0)).fixed_rotation(true), 1);
}

#[test]
fn a_press_on_a_bouncy_ball_gives_a_few_hits_a_step() {
    press_row(60.0, &BodyDef::dynamic(Shape::circle(20.0)).bounce(0.5), 1);
}

#[test]
fn a_press_on_three_crates_gives_a_few_hits_each_at_30_steps_a_second() {
    press_row(30.0, &BodyDef::dynamic(Shape::rect(40.0, 40.0)), 3);
}

#[test]
fn a_hit_on_a_pile_has_the_point_and_speed_of_the_moment_of_contact() {
    seeded(6, |random| {
        let mut world = listening(G, 60.0);
        world.put(ground());
        for place in lattice([-40.0, -10.0], [20.0, -20.0], 5, 6) {
            world.put(loose(&Shape::rect(20.0, 20.0), place));
        }
        world.run(60);
        let (angle, drop) = (random.between(0.3, 1.2), random.between(100.0, 1000.0));
        let corner = v(5.0, 5.0).rotate(angle);
        let id = world.put(loose(&Shape::rect(10.0, 10.0), v(0.0, -120.0 - drop) - corner).angle(angle));
        let first_hit = |_| step_hits(&mut world).into_iter().find(|hit| hit.b == id);
        let Hit { point, speed, .. } = (0..120).find_map(first_hit).unwrap();
        assert_at(point, [0.0, -120.0], 0.3);
        assert_near(speed, (2.0 * G * drop).sqrt(), 0.5);
    });
}

//! Joints.

use crate::kit::*;

#[test]
fn a_pendulum_keeps_swinging() {
    for kind in [JointKind::Rod, JointKind::Rope, JointKind::Hinge] {
        let mut world = world(G);
        let id = world.put(ball(Vec2::from_angle(0.05) * 200.0, 8.0));
        world.join(JointDef::new(kind, id, [0.0, 0.0]));
        let start = world.energy();
        let drift =
            world.worst(1800, |world| (world.energy() - start).abs() / (world.get(id).mass() * G * 200.0));
        assert!(drift < 1e-3, "{drift} for {kind:?}");
        assert_near(world.get(id).position().length(), 200.0, 0.01);
    }
}

#[test]
fn a_chain_with_a_heavy_end_keeps_its_length() {
    for (kind, weight) in
        [(JointKind::Rod, 100.0), (JointKind::Rod, 1e4), (JointKind::Rope, 100.0), (JointKind::Hinge, 100.0)]
    {
        let (mut world, mut last) = (world(G), End::Point(Vec2::ZERO));
        for index in 1..=20 {
            let place = [16.0 * f64::from(index), 0.0];
            let link = if kind == JointKind::Hinge { block(place, 12.0, 3.0) } else { ball(place, 3.0) };
            let id = world.put(link.density(if index == 20 { weight } else { 1.0 }));
            let joint = JointDef::new(kind, id, last);
            world.join(if kind == JointKind::Hinge && index > 1 {
                joint.anchor_a([-8.0, 0.0])
            } else {
                joint
            });
            last = id.into();
        }
        let start = world.energy();
        let scale = world.bodies().map(|body| body.mass() * G * 320.0).sum::<f64>();
        let stretch = world.worst(300, |world| {
            assert!(world.energy() < start + 0.005 * scale, "{kind:?} {weight}");
            let excess = |(id, def): (JointId, &JointDef)| {
                (world.joint_state(id).unwrap().distance - def.length.unwrap_or(0.0)).max(0.0)
            };
            world.joints().map(excess).sum::<f64>() / 320.0
        });
        assert!(stretch < 0.01, "{stretch} for {kind:?} with {weight}");
    }
}

#[test]
fn a_hanging_cradle_clicks() {
    for (lifted, sleep) in [(1, false), (2, false), (1, true)] {
        let mut world = World::new(Settings::default().sleep(sleep)).unwrap();
        let ids: Vec<_> = (0..5)
            .map(|index| {
                let pivot = v(40.0 * f64::from(index), 0.0);
                let id = world.put(
                    ball(pivot + v(0.0, 200.0).rotate(if index < lifted { 0.7 } else { 0.0 }), 20.0)
                        .bounce(1.0),
                );
                world.join(JointDef::rod(id, pivot));
                id
            })
            .collect();
        // Just over five periods.
        let mut highest = [0.0_f64; 5];
        for step in 0..1100 {
            world.step();
            for (index, &id) in ids.iter().enumerate().filter(|_| step > 880) {
                highest[index] = highest[index].max(200.0 - world.get(id).position().y);
            }
        }
        for (index, height) in (0..).zip(highest) {
            let swings = index < lifted || index >= 5 - lifted;
            assert_near(height, if swings { 200.0 * (1.0 - libm::cos(0.7)) } else { 0.0 }, 1.5);
        }
    }
}

#[test]
fn a_hit_on_a_hinged_bar_keeps_energy_and_angular_momentum() {
    let mut world = world(0.0);
    let bar = world.put(block([50.0, 0.0], 100.0, 6.0));
    world.join(JointDef::hinge(bar, [0.0, 0.0]));
    let id = world.put(ball([90.0, -50.0], 5.0).velocity([0.0, 400.0]).bounce(1.0));
    let (mass, inertia) = (world.get(id).mass(), world.get(bar).inertia() + 600.0 * 2500.0);
    world.run(12);
    let effective = inertia / 8100.0;
    assert_near(world.get(id).velocity().y, 400.0 * (mass - effective) / (mass + effective), 0.01);
    assert_near(world.get(bar).spin(), 800.0 * mass / (mass + effective) / 90.0, 0.01);
}

#[test]
fn a_slider_runs_down_its_axis_to_its_limit() {
    let mut world = world(G);
    let id = world.put(block([0.0, 0.0], 20.0, 20.0).spin(5.0));
    let slider = world.join(JointDef::slider(id, [0.0, 0.0]).axis([4.0, 3.0]).limits([0.0, 100.0]));
    world.run(30);
    assert_at(world.get(id).position(), v(0.8, 0.6) * (0.5 * 0.6 * G * 0.25), 0.01);
    world.run(60);
    assert_near(world.joint_state(slider).unwrap().travel, 100.0, 0.01);
    assert_near(world.get(id).angle(), 0.0, 1e-3);
}

#[test]
fn angular_springs_swing_at_their_frequency() {
    for kind in [JointKind::AngularSpring, JointKind::Hinge] {
        let mut world = world(0.0);
        let id = world.put(block([30.0, 0.0], 60.0, 6.0));
        world.join(JointDef::new(kind, id, [0.0, 0.0]).spring(tuning(2.0, 0.0)).target(0.5));
        let error = world.worst(180, |world| {
            (world.get(id).angle() - 0.5 * (1.0 - libm::cos(2.0 * TAU * world.time()))).abs()
        });
        assert!(error < 0.005, "{error} for {kind:?}");
    }
}

#[test]
fn a_taut_bridge_bears_a_heavy_ball() {
    let (mut world, mut last) = (World::default(), End::Point(Vec2::ZERO));
    for index in 0..20 {
        let id = world.put(block([10.0 + 20.0 * f64::from(index), 0.0], 20.0, 5.0).friction(0.5));
        world.join(JointDef::hinge(id, last).anchor_a([-10.0, 0.0]));
        last = id.into();
    }
    let end = world.bodies().last().unwrap().id();
    world.join(JointDef::hinge(end, [400.0, 0.0]));
    let id = world.put(ball([200.0, -150.0], 20.0).density(2.0).friction(0.5).drag(0.5));
    world.run(1500);
    assert!((-25.0..0.0).contains(&world.get(id).position().y), "{:?}", world.get(id).position());
    let fastest = world.bodies().map(|body| body.velocity().length()).fold(0.0, f64::max);
    assert!(fastest < 3.0, "{fastest}");
}

#[test]
fn a_joint_breaks_once_its_load_passes_the_break_force() {
    for (strength, breaks) in [(1.05, false), (0.95, true)] {
        let mut world = world(G);
        world.listen(EventKinds::JOINT_BROKEN);
        let id = world.put(ball([0.0, 100.0], 5.0).mass(2.0));
        let joint = world.join(JointDef::rope(id, [0.0, 0.0]).break_force(strength * 2.0 * G));
        world.step();
        assert_eq!(
            matches!(world.events(), [Event::JointBroken { joint: broken, .. }] if *broken == joint),
            breaks
        );
        assert_eq!(world.joint(joint).is_err(), breaks);
    }
}

#[test]
fn a_grab_follows_the_pointer_but_not_through_a_wall() {
    for (shape, bounce) in
        [(Shape::circle(30.0), 0.0), (Shape::circle(30.0), 0.9), (Shape::rect(60.0, 60.0), 0.3)]
    {
        let mut world = world(0.0);
        for x in [300.0, 500.0] {
            world.put(block([x, 0.0], 10.0, 2000.0).body_type(BodyType::Fixed));
        }
        let id = world.put(BodyDef::dynamic(shape).position([400.0, 0.0]).bounce(bounce));
        world.join(JointDef::grab(id, End::Pointer));
        for (x, end) in [(2000.0, 465.0), (-2000.0, 335.0), (420.0, 420.0)] {
            world.set_pointer([x, 0.0]).unwrap();
            assert!(world.worst(180, |world| (world.get(id).position().x - 400.0).abs()) < 65.51);
            assert_at(world.get(id).position(), [end, 0.0], 0.3);
        }
    }
}

#[test]
fn a_rod_that_pulls_into_a_wall_stays_calm() {
    let mut world = world(G);
    world.put(floor());
    let id = world.put(ball([0.0, -10.0], 10.0));
    let rod = world.join(JointDef::rod(id, [0.0, 100.0]).length(50.0));
    assert!(world.worst(600, |world| world.get(id).position().y) < -9.49);
    world.remove_joint(rod).unwrap();
    assert!(world.worst(60, |world| -world.get(id).position().y) < 12.0);
}

#[test]
fn jointed_bodies_collide_only_if_asked_and_take_their_joints_with_them() {
    for collide in [false, true] {
        let mut world = world(0.0);
        let (a, b) =
            (world.put(ball([0.0, 0.0], 10.0).velocity([60.0, 0.0])), world.put(ball([50.0, 0.0], 10.0)));
        let rope = world.join(JointDef::rope(a, b).length(500.0).collide(collide));
        let spring = world.add_spring(SpringDef::new(b, a, tuning(0.001, 0.0))).unwrap();
        world.run(60);
        assert_near(world.get(a).velocity().x, if collide { 30.0 } else { 60.0 }, 0.01);
        world.remove(a).unwrap();
        assert_eq!(
            (world.joint(rope), world.spring(spring)),
            (Err(Error::UnknownJoint), Err(Error::UnknownSpring))
        );
    }
}

//! Adding, reading and changing bodies.

use crate::kit::*;

#[test]
fn fixed_rotation_keeps_a_box_on_its_corner() {
    let mut world = world(G);
    world.put(floor().friction(0.5));
    let id = world.put(block([0.0, -60.0], 30.0, 20.0).angle(0.3).fixed_rotation(true).friction(0.5));
    world.run(120);
    assert_eq!(world.get(id).angle(), 0.3);
    assert_near(world.get(id).bounds().max.y, 0.0, 0.01);
}

#[test]
fn layers_and_masks_choose_what_collides() {
    for (layers, mask, stopped) in [(2, 1, true), (4, 1, false), (2, 2, false)] {
        let mut world = world(G);
        world.put(floor().mask(3));
        let id = world.put(ball([0.0, -20.0], 10.0).layers(layers).mask(mask));
        world.run(60);
        assert_eq!(world.get(id).position().y < 0.0, stopped);
    }
}

#[test]
fn a_ball_that_grows_rises_without_a_jump() {
    let mut world = World::default();
    world.put(floor());
    let id = world.put(ball([0.0, -10.0], 10.0).bounce(0.8));
    world.run(60);
    world.edit(id).set_radius(25.0).unwrap();
    assert_near(world.worst(90, |world| -world.get(id).position().y), 25.0, 0.05);
    assert_near(world.get(id).mass(), 625.0 * PI, 1e-9);
}

#[test]
fn frames_bounds_and_interpolation_read_back() {
    let mut world = world(0.0);
    let bar =
        line([10.0, 5.0], [40.0, 5.0]).body_type(BodyType::Kinematic).position([100.0, 0.0]).angle(PI / 2.0);
    let id = world.put(bar.velocity([60.0, 0.0]).spin(6.0));
    let body = world.get(id);
    assert_at(body.bounds().min, [95.0, 10.0], 1e-9);
    assert_at(body.bounds().max, [95.0, 40.0], 1e-9);
    assert_at(body.to_local(body.to_world([3.0, 4.0])), [3.0, 4.0], 1e-12);
    assert_at(body.velocity_to_local([0.0, 7.0]), [7.0, 0.0], 1e-12);
    assert_at(body.velocity_at([100.0, 10.0]), [0.0, 0.0], 1e-12);
    world.step();
    let halfway = world.get(id).interpolated_pose(0.5);
    assert_at(halfway.position, [100.5, 0.0], 1e-12);
    assert_near(halfway.angle, PI / 2.0 + 0.05, 1e-12);
}

#[test]
fn a_bad_value_names_its_field_and_changes_nothing() {
    let mut world = World::default();
    let id = world.put(ball([1.0, 2.0], 3.0));
    let good = world.get(id).def();
    let outline = |points: &[[f64; 2]]| BodyDef::dynamic(Shape::polygon(points.to_vec()));
    let cases = [
        (ball([f64::NAN, 0.0], 1.0), "position must be a finite number"),
        (ball([0.0, 0.0], -1.0), "parts[0].shape.radius must be at least"),
        (good.clone().bounce(-0.1), "bounce"),
        (good.clone().mass(0.0), "mass"),
        (good.clone().part(Shape::line([1.0, 1.0], [1.0, 1.0])), "parts[1].shape.to"),
        (BodyDef::dynamic(Shape::plane()), "parts[0].shape.type is a plane"),
        (outline(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "parts[0].shape.points"),
        (outline(&[[0.0, 0.0], [1.0, f64::NAN], [2.0, 0.0]]), "parts[0].shape.points[1]"),
    ];
    for (def, start) in cases {
        let message = world.add(def.clone()).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
        assert_eq!(world.edit(id).set_def(def).unwrap_err().to_string(), message);
    }
    assert!(world.edit(id).set_velocity([f64::INFINITY, 0.0]).is_err());
    assert!(world.set_gravity([0.0, f64::NAN]).is_err());
    assert_eq!((world.body_count(), world.get(id).def(), world.settings()), (1, good, Settings::default()));
}

#[test]
fn a_stale_id_is_refused_even_when_its_slot_is_reused() {
    let mut world = World::default();
    let old = world.put(ball([0.0, 0.0], 3.0));
    world.remove(old).unwrap();
    let new = world.put(ball([0.0, 0.0], 3.0));
    assert_eq!(old.index(), new.index());
    assert_eq!(
        (world.remove(old), world.body(old).err()),
        (Err(Error::UnknownBody), Some(Error::UnknownBody))
    );
    assert!(
        world
            .add_spring(SpringDef::new(new, old, tuning(1.0, 0.0)))
            .unwrap_err()
            .to_string()
            .starts_with("b names")
    );
    world.step();
    assert!(world.get(new).velocity().y > 0.0);
}

#[test]
fn a_body_that_was_fixed_under_a_load_has_no_memory_of_it() {
    let mut world = World::new(Settings::default().gravity([0.0, G])).unwrap();
    let base = world.put(block([0.0, 0.0], 40.0, 20.0).body_type(BodyType::Fixed));
    world.put(block([0.0, -20.0], 20.0, 20.0));
    world.run(10);
    world.edit(base).set_type(BodyType::Dynamic).unwrap();
    let mut fresh = world.clone();
    world.step();
    fresh.step();
    assert!(world.snapshot() == fresh.snapshot());
}

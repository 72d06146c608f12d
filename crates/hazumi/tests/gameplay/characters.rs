//! Characters on ground that stands still.

use crate::*;

fn walk(world: &mut World, body: BodyId, direction: f64) {
    world.edit(body).walk([direction, 0.0]).unwrap();
}

/// Steps while the character stays on the ground.
#[track_caller]
fn stay_grounded(world: &mut World, body: BodyId, seconds: f64) {
    for _ in 0..world.steps_in(seconds) {
        world.step();
        assert!(world.get(body).ground().is_some(), "in the air at {:?}", world.get(body).position());
    }
}

/// The height of the parabola that a body is on, above where it stood on y = 0.
fn apex(world: &World, body: BodyId) -> f64 {
    let body = world.get(body);
    -16.0 - body.position().y + body.velocity().y * body.velocity().y / (2.0 * G)
}

fn on_ground(world: &mut World, def: BodyDef) -> BodyId {
    world.put(ground());
    let body = world.put(def);
    wait(world, 0.1);
    body
}

#[test]
fn it_reaches_its_speed_in_its_time_stops_and_sleeps() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(
            &mut world,
            hero(shape, 0.0, 0.0).character(Character::default().acceleration_time(0.5)),
        );
        walk(&mut world, body, 1.0);
        stay_grounded(&mut world, body, 1.0);
        assert_at(world.get(body).position(), [150.0, -16.0], 0.06);
        walk(&mut world, body, 0.0);
        stay_grounded(&mut world, body, 2.0);
        assert_at(world.get(body).position(), [200.0, -16.0], 0.06);
        assert!(world.get(body).is_asleep());
    });
}

#[test]
fn a_jump_has_its_height_is_foreseen_and_can_be_cut_short() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(&mut world, hero(shape, 0.0, 0.0));
        let foreseen = world.predict(body, &PredictDef::default().jump(true)).unwrap();
        world.edit(body).jump().unwrap();
        let highest = world.worst(world.steps_in(1.5), |world| -16.0 - world.get(body).position().y);
        assert_near(highest, 80.0, 0.3);
        assert_eq!(greatest(foreseen.path.iter().map(|point| -16.0 - point.y)), highest);
        world.edit(body).jump().unwrap();
        world.edit(body).cut_jump().unwrap();
        world.step();
        assert_near(apex(&world, body), 20.0, 0.06);
    });
}

#[test]
fn coyote_time_a_buffer_and_air_jumps_each_give_one_more_jump() {
    let jumps_after = |def: Character, start: f64, seconds: f64| {
        let mut world = game(G, 100.0);
        world.put(line([-100.0, 0.0], [0.0, 0.0]));
        let body = world.put(hero(&figures()[0], -20.0, start).character(def));
        walk(&mut world, body, f64::from(start == 0.0));
        while world.get(body).position().x < 10.0 && start == 0.0 {
            world.step();
        }
        wait(&mut world, seconds);
        world.edit(body).jump().unwrap();
        world.worst(30, |world| -world.get(body).velocity().y) > 300.0
    };
    let plain = Character::default();
    assert!(jumps_after(plain, 0.0, 0.07) && !jumps_after(plain, 0.0, 0.13));
    assert!(!jumps_after(plain.coyote_time(0.0), 0.0, 0.02) && jumps_after(plain.air_jumps(1), 0.0, 0.5));
    // It lands after 0.5 s.
    assert!(jumps_after(plain, -90.0, 0.42) && !jumps_after(plain, -90.0, 0.37));
    assert!(!jumps_after(plain.jump_buffer(0.0), -90.0, 0.47));
}

#[test]
fn it_stays_on_the_ground_over_hills_at_its_speed() {
    let hills =
        (0..200).map(|index| v(f64::from(index) * 10.0, 60.0 * libm::cos(f64::from(index) / 6.0) - 60.0));
    let tiles = ["     /\\", "    /##\\  /#\\", "##############################"];
    for level in
        [BodyDef::fixed(Shape::chain(hills)).position([0.0, 0.0]), map(&tiles).position([-20.0, -64.0])]
    {
        for_each_hero(|mut world, shape| {
            world.put(level.clone());
            let body = world.put(hero(shape, 0.0, 0.0));
            wait(&mut world, 0.1);
            walk(&mut world, body, 1.0);
            stay_grounded(&mut world, body, 0.2);
            for _ in 0..12 {
                stay_grounded(&mut world, body, 0.25);
                assert_near(world.get(body).velocity().length(), 200.0, 30.0);
            }
            assert!(world.get(body).position().x > 480.0, "{:?}", world.get(body).position());
        });
    }
}

#[test]
fn it_catches_on_no_bend_in_a_valley_wherever_its_steps_fall() {
    let hills =
        (0..200).map(|index| v(f64::from(index) * 10.0, 60.0 * libm::cos(f64::from(index) / 6.0) - 60.0));
    for start in 0..20 {
        for_each_hero(|mut world, shape| {
            world.put(BodyDef::fixed(Shape::chain(hills.clone())));
            let body = world.put(hero(shape, 0.37 * f64::from(start), -3.0));
            wait(&mut world, 0.3);
            walk(&mut world, body, 1.0);
            wait(&mut world, 0.2);
            let loss = world.worst(world.steps_in(6.0), |world| 200.0 - world.get(body).velocity().length());
            assert!(loss < 30.0, "{loss} px/s from start {start}");
        });
    }
}

#[test]
fn it_climbs_and_descends_stairs_but_not_a_higher_step() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(&mut world, hero(shape, 0.0, 0.0));
        for (step, rise) in [8.0, 16.0, 24.0, 32.0, 41.0].into_iter().enumerate() {
            world.put(
                BodyDef::fixed(Shape::rect(500.0, rise)).position([290.0 + 30.0 * step as f64, -0.5 * rise]),
            );
        }
        walk(&mut world, body, 1.0);
        stay_grounded(&mut world, body, 1.5);
        let top = world.get(body);
        assert_near(top.position().y, -48.0, 0.1);
        assert!(top.position().x > 143.0 && top.wall().is_some(), "{:?}", top.position());
        walk(&mut world, body, -1.0);
        stay_grounded(&mut world, body, 1.0);
        assert_near(world.get(body).position().y, -16.0, 0.1);
    });
}

#[test]
fn it_stands_where_it_lands_up_to_its_steepest_slope_and_slides_down_a_steeper() {
    for degrees in [10.0_f64, 49.9, 52.0] {
        for_each_hero(|mut world, shape| {
            world.set_settings(world.settings().sleep(false)).unwrap();
            world.put(BodyDef::fixed(Shape::plane()).angle(degrees.to_radians()).friction(1.0));
            let body = world.put(hero(shape, 0.0, -100.0));
            wait(&mut world, 3.0);
            let (body, is_gentle) = (world.get(body), degrees < 50.0);
            assert_eq!((body.ground().is_some(), body.wall().is_some()), (is_gentle, !is_gentle));
            assert!(
                if is_gentle { body.position().x.abs() < 0.1 } else { body.position().x > 500.0 },
                "{:?}",
                body.position()
            );
        });
    }
}

#[test]
fn it_stops_at_the_foot_of_a_steep_slope_and_jumps_out_of_a_wedge() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(&mut world, hero(shape, 0.0, 0.0));
        world.put(line([100.0, 0.0], [200.0, -170.0]));
        walk(&mut world, body, 1.0);
        assert!(world.worst(world.steps_in(2.0), |world| -16.0 - world.get(body).position().y) < 0.2);

        world.put(BodyDef::fixed(Shape::chain([[-550.0, -200.0], [-500.0, -100.0], [-450.0, -200.0]])));
        let wedged = world.put(hero(shape, -500.0, -130.0));
        wait(&mut world, 1.0);
        world.edit(wedged).jump().unwrap();
        world.step();
        assert!(world.get(wedged).velocity().y < -300.0);
    });
}

#[test]
fn it_falls_freely_along_a_wall_and_reports_it() {
    for_each_hero(|mut world, shape| {
        let wall = world.put(map(&["#"; 60]).friction(5.0));
        let body = world.put(hero(shape, -17.0, 40.0));
        walk(&mut world, body, 1.0);
        wait(&mut world, 0.5);
        for _ in 0..world.steps_in(1.0) {
            world.step();
            let body = world.get(body);
            assert!(
                body.ground().is_none()
                    && body.wall().is_some_and(|own| own.body == wall && own.normal.x < -0.999)
            );
        }
        assert_near(world.get(body).velocity().y, 1.5 * G, 1.0);
    });
}

#[test]
fn it_jumps_up_and_drops_down_through_one_way_floors_and_passes_their_ends() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(&mut world, hero(shape, 50.0, 0.0));
        world.put(map(&["---"]).position([0.0, -60.0]));
        [-5.0, -16.0, -30.0]
            .into_iter()
            .for_each(|y| _ = world.put(map(&["-"]).position([200.0 - 9.0 * y, y - 5.0])));
        world.edit(body).jump().unwrap();
        wait(&mut world, 1.5);
        assert_near(world.get(body).position().y, -76.0, 0.06);
        for _ in 0..2 {
            world.edit(body).drop_through().unwrap();
            wait(&mut world, 0.5);
            assert_near(world.get(body).position().y, -16.0, 0.06);
        }
        walk(&mut world, body, 1.0);
        wait(&mut world, 3.0);
        assert_at(world.get(body).position(), [640.0, -16.0], 1.0);
    });
}

#[test]
fn seen_from_above_it_walks_any_way_and_slides_along_walls() {
    for_each_hero(|mut world, shape| {
        world.set_gravity([0.0, 0.0]).unwrap();
        world.put(map(&["#"; 60]).position([100.0, -100.0]));
        let body = world.put(hero(shape, 0.0, 0.0));
        world.edit(body).walk([1.0, 1.0]).unwrap();
        wait(&mut world, 0.3);
        assert_at(world.get(body).velocity(), v(1.0, 1.0) * 20_000_f64.sqrt(), 1e-6);
        wait(&mut world, 2.0);
        assert_at(world.get(body).velocity(), [0.0, 20_000_f64.sqrt()], 0.1);
        assert!(world.get(body).wall().is_some());
        walk(&mut world, body, 0.0);
        wait(&mut world, 1.5);
        assert!(world.is_at_rest());
    });
}

#[test]
fn a_jump_takes_nothing_from_a_stronger_throw() {
    for_each_hero(|mut world, shape| {
        let body = on_ground(&mut world, hero(shape, 0.0, 0.0).character(Character::default().air_jumps(1)));
        world.edit(body).set_velocity([0.0, -600.0]).unwrap();
        world.edit(body).jump().unwrap();
        world.step();
        world.edit(body).cut_jump().unwrap();
        world.step();
        assert_near(apex(&world, body), 600.0 * 600.0 / (2.0 * G), 0.1);
    });
}

#[test]
fn it_stops_at_a_wall_or_a_ceiling_on_its_way_uphill() {
    for rows in [["    #", "    #", "   /#", "#####"], ["", "#####", "   /#", "#####"]] {
        for_each_hero(|mut world, shape| {
            world.put(map(&rows));
            let body = world.put(hero(shape, 30.0, 96.0));
            walk(&mut world, body, 1.0);
            wait(&mut world, 2.0);
            assert!(world.get(body).velocity().length() < 1.0);
            assert!(world.get(body).wall().is_some_and(|wall| wall.normal.x < 0.0));
        });
    }
}

#[test]
fn it_walks_back_from_under_a_ceiling_of_separate_boxes() {
    for way in [-1.0, 1.0] {
        for_each_hero(|mut world, shape| {
            world.put(ground());
            world.put(BodyDef::fixed(Shape::polygon([[0.0, 0.0], [96.0 * way, 0.0], [96.0 * way, -96.0]])));
            // A box stops with its rear corner at a seam.
            for x in [-36.0, -4.0, 28.0, 60.0] {
                world.put(BodyDef::fixed(Shape::rect(32.0, 32.0)).position([x * way, -80.0]));
            }
            let body = world.put(hero(shape, -60.0 * way, 0.0));
            for direction in [way, -way] {
                walk(&mut world, body, direction);
                wait(&mut world, 1.5);
            }
            assert!(world.get(body).position().x * way < -200.0);
        });
    }
}

#[test]
fn it_gets_out_of_solid_tiles() {
    for_each_hero(|mut world, shape| {
        world.put(map(&["#########"; 3]));
        let body = world.put(hero(shape, 144.0, 32.0));
        wait(&mut world, 1.0);
        assert_at(world.get(body).position(), [144.0, -16.0], 0.1);
    });
}

#[test]
fn a_sloping_side_does_not_catch_on_a_wall_of_boxes() {
    let shape =
        Shape::polygon([[-6.0, 16.0], [-12.0, 4.0], [-8.0, -16.0], [8.0, -16.0], [12.0, 4.0], [6.0, 16.0]]);
    for rate in RATES {
        let mut world = game(G, rate);
        for row in 0..10 {
            world
                .put(BodyDef::fixed(Shape::rect(32.0, 32.0)).position([16.0, -16.0 - 32.0 * f64::from(row)]));
        }
        let body = on_ground(&mut world, hero(&shape, -20.0, 0.0));
        walk(&mut world, body, 1.0);
        wait(&mut world, 0.5);
        world.edit(body).jump().unwrap();
        assert_near(
            world.worst(world.steps_in(1.0), |world| -16.0 - world.get(body).position().y),
            80.0,
            0.3,
        );
    }
}

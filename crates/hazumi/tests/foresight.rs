//! What `predict` and `aim` foresee is what then happens.

use hazumi::{AimDef, BodyDef, BodyId, Event, EventKinds, Filter, PredictDef, Settings, Shape, Vec2, World};

/// Sixteen rows of pegs over 17 slots.
fn plinko() -> (World, BodyId, Vec<BodyId>) {
    let mut world = World::default();
    world
        .add(BodyDef::fixed(Shape::chain([[0.0, -200.0], [0.0, 760.0], [680.0, 760.0], [680.0, -200.0]])))
        .unwrap();
    for row in 0..16 {
        for column in 1..17 + row % 2 {
            let at = [40.0 * f64::from(column) - 20.0 * f64::from(row % 2), 60.0 + 36.0 * f64::from(row)];
            world.add(BodyDef::fixed(Shape::circle(4.0)).position(at)).unwrap();
        }
    }
    let slots = (0..17).map(|slot| {
        let x = 40.0 * f64::from(slot);
        world.add(BodyDef::fixed(Shape::line([x + 40.0, 660.0], [x + 40.0, 759.0]))).unwrap();
        world.add(BodyDef::fixed(Shape::rect(36.0, 60.0)).position([x + 20.0, 730.0]).sensor(true)).unwrap()
    });
    let slots = slots.collect();
    let ball = world
        .add(BodyDef::dynamic(Shape::circle(7.0)).position([333.0, 0.0]).bounce(0.4).friction(0.1))
        .unwrap();
    (world, ball, slots)
}

fn table() -> (World, BodyId) {
    let mut world = World::new(Settings::default().gravity(Vec2::ZERO)).unwrap();
    let cue = world.add(BodyDef::dynamic(Shape::circle(10.0)).bounce(1.0).friction(0.0)).unwrap();
    (world, cue)
}

#[test]
fn a_prediction_comes_true_and_leaves_the_world_alone() {
    let (mut world, ball, _) = plinko();
    world.add(BodyDef::dynamic(Shape::circle(7.0)).position([345.0, 20.0]).bounce(0.4)).unwrap();
    world.listen(EventKinds::HIT | EventKinds::SENSOR);
    let before = world.snapshot();
    let prediction =
        world.predict(ball, &PredictDef::default().seconds(8.0).velocity([30.0, 200.0])).unwrap();
    assert!(world.snapshot() == before);

    world.body_mut(ball).unwrap().set_velocity([30.0, 200.0]).unwrap();
    let (mut path, mut hits, mut sensors) =
        (prediction.path.iter().skip(1), prediction.hits.iter(), prediction.sensors.iter());
    while path.len() > 0 {
        let now = world.time();
        world.step();
        for event in world.events() {
            match *event {
                Event::Hit(hit) if hit.a == ball || hit.b == ball => {
                    let foreseen = hits.next().unwrap();
                    assert_eq!(
                        (foreseen.point, foreseen.speed, &foreseen.position),
                        (hit.point, hit.speed, path.next().unwrap())
                    );
                    assert!((foreseen.time - now - hit.time).abs() < 1e-12);
                    assert!(
                        foreseen.position.distance(hit.point + foreseen.normal * 7.0) < 0.3,
                        "{foreseen:?}"
                    );
                }
                Event::SensorEnter { sensor, body, .. } if body == ball => {
                    assert_eq!(sensors.next().unwrap().sensor, sensor)
                }
                _ => {}
            }
        }
        assert_eq!(world.body(ball).unwrap().position(), *path.next().unwrap());
    }
    assert!(hits.len() + sensors.len() == 0 && prediction.hits.len() > 10 && !prediction.sensors.is_empty());
}

#[test]
fn an_aim_line_ends_at_the_ghost_ball() {
    let (mut world, cue) = table();
    let object = world.add(BodyDef::dynamic(Shape::circle(10.0)).position([116.0, 12.0])).unwrap();
    let prediction = world.predict(cue, &PredictDef::default().velocity([700.0, 0.0]).max_hits(1)).unwrap();
    let [hit] = prediction.hits[..] else { panic!("{prediction:?}") };
    assert_eq!((hit.other, prediction.path.last()), (object, Some(&hit.position)));
    assert!(
        hit.position.distance(Vec2::new(100.0, 0.0)) < 1e-6
            && hit.normal.distance(Vec2::new(-0.8, -0.6)) < 1e-6
    );
    assert!((hit.time - 1.0 / 7.0).abs() < 1e-9 && (hit.speed - 560.0).abs() < 1e-4);
}

#[test]
fn plinko_lands_in_every_chosen_slot() {
    let (world, ball, slots) = plinko();
    for slot in slots {
        let launch =
            world.aim(ball, &AimDef::new(slot).position([10.0, 0.0], [670.0, 0.0])).unwrap().unwrap();
        let mut world = world.clone();
        world.body_mut(ball).unwrap().set_position(launch.position).unwrap();
        world.body_mut(ball).unwrap().set_velocity(launch.velocity).unwrap();
        (0..600).for_each(|_| world.step());
        let at = world.body(ball).unwrap().position();
        assert_eq!(world.query_point(at, &Filter::default().sensors(true).exclude(ball)).unwrap(), [slot]);
    }
}

#[test]
fn passing_through_counts_only_if_nothing_follows_or_entry_is_enough() {
    let (mut world, cue) = table();
    let gate = world.add(BodyDef::fixed(Shape::rect(2.0, 2.0)).position([111.0, 60.0]).sensor(true)).unwrap();
    let shot = AimDef::new(gate).velocity([100.0, -200.0], [100.0, 200.0]).seconds(3.0).tries(40);
    let launch = world.aim(cue, &shot).unwrap().unwrap();
    assert!((launch.velocity.y - 54.0).abs() < 12.0 && (launch.time - 1.05).abs() < 0.1, "{launch:?}");

    world.add(BodyDef::fixed(Shape::line([200.0, -999.0], [200.0, 999.0]))).unwrap();
    assert_eq!(world.aim(cue, &shot), Ok(None));
    assert_eq!(world.aim(cue, &shot.on_entry(true)), Ok(Some(launch)));
}

#[test]
fn a_slow_way_through_another_sensor_is_still_found() {
    let (mut world, cue) = table();
    world.add(BodyDef::fixed(Shape::rect(200.0, 999.0)).position([150.0, 0.0]).sensor(true)).unwrap();
    let goal =
        world.add(BodyDef::fixed(Shape::rect(10.0, 999.0)).position([400.0, 0.0]).sensor(true)).unwrap();
    assert!(
        world.aim(cue, &AimDef::new(goal).velocity([90.0, 0.0], [110.0, 0.0]).tries(3)).unwrap().is_some()
    );
}

#[test]
fn bad_requests_name_their_field() {
    let (mut world, ball, slots) = plinko();
    let aim = |def: AimDef| world.aim(ball, &def).unwrap_err().to_string();
    let ranged = |target| AimDef::new(target).position([0.0, 0.0], [9.0, 0.0]);
    assert!(aim(ranged(ball)).starts_with("target ") && aim(AimDef::new(slots[0])).starts_with("position "));
    assert!(
        aim(ranged(slots[0]).tries(0)).starts_with("tries ")
            && aim(ranged(slots[0]).seconds(1e9)).starts_with("seconds ")
    );
    assert!(
        world
            .predict(ball, &PredictDef::default().spin(f64::NAN))
            .unwrap_err()
            .to_string()
            .starts_with("spin ")
    );
    world.remove(ball).unwrap();
    assert_eq!(world.predict(ball, &PredictDef::default()), Err(hazumi::Error::UnknownBody));
}

//! Every instruction set and number of threads gives the same bits.

use crate::base::executor::Instructions;
use crate::{BodyDef, EventKinds, JointDef, Settings, Shape, SpringDef, Tuning, World};
use fearless_simd::Level;
use std::ops::RangeInclusive;

/// Enough contacts to share out.
const MANY: RangeInclusive<usize> = 8193..=usize::MAX;

/// Large enough for every stage to be shared out, with every kind of kernel in use.
fn crowd() -> World {
    let mut world = World::new(Settings::default().gravity([0.0, 720.0])).unwrap();
    world.listen(EventKinds::ALL);
    world.add(BodyDef::fixed(Shape::plane()).friction(0.5)).unwrap();
    world.add(BodyDef::kinematic(Shape::rect(90.0, 4.0)).position([600.0, -20.0]).spin(2.0)).unwrap();
    let mut last = None;
    for index in 0..9000_u32 {
        let (column, row, size) =
            (f64::from(index % 1500), f64::from(index / 1500), 4.7 + 0.05 * f64::from(index % 7));
        let shape = match index % 1500 {
            0..700 => Shape::circle(size),
            700..720 => Shape::capsule([-2.0, 0.0], [2.0, 0.0], 3.0),
            _ if index % 5 == 0 => Shape::circle(size),
            _ => Shape::rect(2.0 * size, 9.9),
        };
        let def = BodyDef::dynamic(shape).position([10.0 * column + row, -5.0 - 10.0 * row]).friction(0.4);
        let id =
            world.add(def.bounce(0.1 * f64::from(index % 4)).velocity([0.0, f64::from(index % 11)])).unwrap();
        let Some(other) = last.replace(id).filter(|_| column > 0.0) else { continue };
        if index % 97 == 0 {
            world.add_joint(JointDef::rod(id, other)).unwrap();
        } else {
            world.add_spring(SpringDef::new(id, other, Tuning::default()).length(10.0)).unwrap();
        }
    }
    world
}

/// A large heap, beside a sleeping row that a kinematic body soon wakes.
fn heap(has_arc: bool) -> World {
    let mut world = World::new(Settings::default().gravity([0.0, 720.0])).unwrap();
    world.listen(EventKinds::ALL);
    world.add(BodyDef::fixed(Shape::plane()).friction(0.5)).unwrap();
    for x in [-100.0, -110.0, -120.0] {
        world.add(BodyDef::dynamic(Shape::rect(10.0, 10.0)).position([x, -5.0])).unwrap();
    }
    while !world.is_at_rest() {
        world.step();
    }
    world
        .add(BodyDef::kinematic(Shape::rect(10.0, 4.0)).position([-88.0, -5.0]).velocity([-40.0, 0.0]))
        .unwrap();
    world.add(BodyDef::kinematic(Shape::rect(40.0, 4.0)).position([600.0, -20.0]).spin(2.0)).unwrap();
    if has_arc {
        world.add(BodyDef::fixed(Shape::arc(50.0, 0.0, 3.0)).position([-500.0, -90.0])).unwrap();
        world.add(BodyDef::dynamic(Shape::circle(5.0)).position([-500.0, -45.0])).unwrap();
    }
    for index in 0..12_000_u32 {
        let (column, row) = (f64::from(index % 3000), f64::from(index / 3000));
        let shape = if index % 11 == 0 { Shape::rect(9.0, 7.0) } else { Shape::circle(5.0) };
        let def = BodyDef::dynamic(shape).position([10.0 * column + 5.0 * (row % 2.0), -5.0 - 8.67 * row]);
        world.add(def.friction(0.4).bounce(0.1).velocity([0.0, f64::from(index % 7)])).unwrap();
    }
    world
}

/// Springs and no contacts.
fn cloth() -> World {
    let mut world = World::new(Settings::default().gravity([0.0, 100.0])).unwrap();
    let mut knots = Vec::new();
    for index in 0..9000_usize {
        let position = [12.0 * (index % 100) as f64, 12.0 * (index / 100) as f64];
        let def = BodyDef::dynamic(Shape::circle(2.0)).position(position).velocity([(index % 7) as f64, 0.0]);
        knots.push(world.add(def).unwrap());
        for other in [index.checked_sub(100), (index % 100 > 0).then(|| index - 1)].into_iter().flatten() {
            let def = SpringDef::new(knots[index], knots[other], Tuning::default());
            world.add_spring(def.length(12.0)).unwrap();
        }
    }
    world
}

fn outcome(mut world: World, steps: u32, contacts: &RangeInclusive<usize>) -> (Vec<u8>, String) {
    let mut events = String::new();
    for _ in 0..steps {
        world.step();
        events += &format!("{:?}", world.events());
    }
    #[cfg(feature = "threads")]
    assert!(world.is_worth_sharing());
    assert!(
        contacts.contains(&world.model.contacts.current.len()),
        "{} contacts",
        world.model.contacts.current.len()
    );
    (world.snapshot(), events)
}

/// Returns the events.
fn check_every_crew(world: &World, steps: u32, contacts: &RangeInclusive<usize>) -> String {
    let (expected, best) = (outcome(world.clone(), steps, contacts), Level::new());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        let mut world = world.clone();
        world.executor.simd = Instructions(level);
        assert!(outcome(world, steps, contacts) == expected, "{level:?}");
    }
    #[cfg(feature = "threads")]
    for threads in [2, 3, 8] {
        let mut world = world.clone();
        world.set_threads(threads).unwrap();
        assert!(outcome(world, steps, contacts) == expected, "{threads} threads");
    }
    expected.1
}

#[test]
fn every_instruction_set_and_number_of_threads_gives_the_same_bits() {
    check_every_crew(&crowd(), 15, &MANY);
    check_every_crew(&cloth(), 5, &(0..=0));
}

#[test]
fn so_they_do_in_a_heap_that_wakes_its_neighbours() {
    for has_arc in [false, true] {
        let events = check_every_crew(&heap(has_arc), 6, &MANY);
        assert!(events.contains("Wake") && events.contains("Hit"));
    }
}

#[test]
fn such_a_world_goes_on_from_a_snapshot_with_the_same_bits() {
    let mut world = heap(false);
    (0..2).for_each(|_| world.step());
    let mut restored = World::restore(&world.snapshot()).unwrap();
    restored.listen(EventKinds::ALL);
    assert!(outcome(restored, 4, &MANY) == outcome(world, 4, &MANY));
}

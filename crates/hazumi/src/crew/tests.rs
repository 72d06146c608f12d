use super::Instructions;
use crate::{BodyDef, EventKinds, JointDef, Settings, Shape, SpringDef, Tuning, World};
use fearless_simd::Level;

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

fn outcome(mut world: World) -> (Vec<u8>, String) {
    let mut events = String::new();
    for _ in 0..15 {
        world.step();
        events += &format!("{:?}", world.events());
    }
    assert!(world.contacts.current.len() > 8192, "too few contacts to share out");
    (world.snapshot(), events)
}

#[test]
fn every_instruction_set_and_number_of_threads_gives_the_same_bits() {
    let (world, best) = (crowd(), Level::new());
    let expected = outcome(world.clone());
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        let mut world = world.clone();
        world.crew.simd = Instructions(level);
        assert!(outcome(world) == expected, "{level:?}");
    }
    #[cfg(feature = "threads")]
    for threads in [2, 3, 8] {
        let mut world = world.clone();
        world.set_threads(threads).unwrap();
        assert!(outcome(world) == expected, "{threads} threads");
    }
}

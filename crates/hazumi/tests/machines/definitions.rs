//! Bad definitions, and snapshots.

use crate::kit::*;

const OVER: [[f64; 2]; 2] = [[0.0, -200.0], [100.0, -200.0]];

#[test]
fn a_bad_definition_names_its_field_and_its_kind() {
    let mut world = world(G);
    let [a, b] = [0.0, 100.0].map(|x| world.put(ball([x, 0.0], 5.0)));
    for (def, message) in [
        (JointDef::hinge(a, b).length(5.0), "length does not apply to a joint of kind Hinge"),
        (JointDef::rope(a, b).ratio(2.0), "ratio does not apply to a joint of kind Rope"),
        (JointDef::gear(a, b, 2.0).limits([0.0, 1.0]), "limits does not apply to a joint of kind Gear"),
        (JointDef::gear(a, b, f64::NAN), "ratio must be a finite number"),
        (JointDef::new(JointKind::Gear, a, [0.0, 0.0]), "b must be a body"),
        (JointDef::new(JointKind::Pulley, a, b), "over must give the two points"),
        (JointDef::pulley(a, b, OVER).ratio(-1.0), "ratio must be at least 0.001"),
        (JointDef::pulley(a, b, [[0.0, f64::INFINITY]; 2]), "over must be a finite number"),
    ] {
        let error = world.add_joint(def).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(world.joints().count(), 0);
}

#[test]
fn a_snapshot_of_running_machines_goes_on_with_the_same_bits() {
    let mut world = game(G, 60.0);
    world.put(line([-500.0, 60.0], [500.0, 60.0]));
    let [a, b, c] = [0.0, 100.0, 200.0].map(|x| world.put(block([x, 0.0], 20.0, 20.0).spin(3.0).bounce(0.5)));
    world.join(JointDef::pulley(a, b, OVER).ratio(1.5));
    world.join(JointDef::gear(c, b, -2.0));
    world.join(JointDef::rope(c, [150.0, -200.0]).motor(Motor::new(-30.0, 1e7)));
    world.run(25);
    let mut copy = World::restore(&world.snapshot()).unwrap();
    assert!(copy.joints().eq(world.joints()));
    world.run(90);
    copy.run(90);
    assert_eq!(copy.snapshot(), world.snapshot());
}

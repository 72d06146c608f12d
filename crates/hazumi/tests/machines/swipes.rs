//! The joints that a swipe crosses.

use crate::kit::*;

#[test]
fn lines_are_found_in_the_order_of_the_swipe() {
    let mut world = world(G);
    let [a, b, c, d] = [300.0, 100.0, 200.0, 400.0].map(|x| world.put(ball([x, 100.0], 5.0)));
    let rope = world.join(JointDef::rope(a, [300.0, 0.0]));
    let rod = world.join(JointDef::rod(b, [100.0, 0.0]));
    let pulley = world.join(JointDef::pulley(c, d, [[200.0, -50.0], [400.0, -50.0]]));
    world.join(JointDef::grab(b, [150.0, 0.0]));
    let swipe = |from: [f64; 2], to: [f64; 2]| world.query_joints(from, to).unwrap();
    assert_eq!(swipe([0.0, 50.0], [500.0, 50.0]), [rod, pulley, rope]);
    assert_eq!(swipe([500.0, 50.0], [101.0, 50.0]), [pulley, rope]);
    assert_eq!(swipe([250.0, -60.0], [250.0, -40.0]), [pulley]);
    assert_eq!(swipe([250.0, 90.0], [250.0, 110.0]), [], "a pulley does not run straight between its bodies");
    assert_eq!(swipe([0.0, 101.0], [500.0, 101.0]), []);
    assert_eq!(swipe([100.0, 50.0], [100.0, 50.0]), []);
    assert!(world.query_joints([0.0, 0.0], [f64::NAN, 0.0]).unwrap_err().to_string().starts_with("to "));
}

#[test]
fn a_swipe_anywhere_through_a_chain_finds_the_nearest_hinge_alone() {
    let (mut world, mut above) = (world(G), End::Point(Vec2::ZERO));
    let hinges = [10.0, 30.0, 50.0, 70.0].map(|y| {
        let link = world.put(block([0.0, y], 4.0, 20.0));
        world.join(JointDef::hinge(link, std::mem::replace(&mut above, link.into())).anchor_a([0.0, -10.0]))
    });
    for y in (1..70).map(f64::from) {
        let found = world.query_joints([-30.0, y], [30.0, y]).unwrap();
        assert_eq!(found.len(), 1, "at {y}");
        let place = hinges.iter().position(|&hinge| hinge == found[0]).unwrap();
        assert_near(20.0 * place as f64, y, 10.0);
    }
}

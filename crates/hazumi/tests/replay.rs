//! In random worlds under random edits, the future depends on nothing that a snapshot leaves out.

use hazumi::{
    BodyDef, BodyId, BodyType, End, EventKinds, JointDef, JointKind, Pose, Settings, Shape, SpringDef,
    Tuning, Vec2, World,
};

#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    fn point(&mut self, reach: f64) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    fn body(&mut self) -> BodyDef {
        let size = self.between(4.0, 16.0);
        let shape = match self.below(8) {
            0 => Shape::rect(2.0 * size, 12.0),
            1 => Shape::capsule([-size, 0.0], [size, 0.0], 4.0),
            2 => Shape::polygon([[0.0, 0.0], [30.0, 12.0], [0.0, 24.0], [size, 12.0]]),
            3 if self.below(2) == 0 => Shape::arc(2.0 * size, 0.0, 3.0),
            _ => Shape::circle(size),
        };
        let def =
            BodyDef::dynamic(shape).position(self.point(80.0)).angle(self.between(0.0, 6.0)).spin_drag(2.0);
        match self.below(14) {
            0 => def.body_type(BodyType::Fixed),
            1 => def.body_type(BodyType::Fixed).sensor(true),
            2 => def.body_type(BodyType::Kinematic).sensor(self.below(2) == 0).spin(self.below(2) as f64),
            3 => def.vanish_on_hit(true),
            4 | 5 => def.velocity(self.point(3000.0)).bounce(self.between(0.0, 0.9)).spin_drag(0.0),
            _ => def.drag(self.below(2) as f64),
        }
    }
}

/// Some of these edits are refused, which must change nothing either.
fn edit(world: &mut World, dice: &mut Dice) -> hazumi::Result<()> {
    let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
    let [a, b] = [(); 2].map(|()| ids[1 + dice.below(ids.len() - 1)]);
    let end = [End::Body(b), End::Pointer, End::Point(dice.point(80.0))][dice.below(3)];
    use JointKind::*;
    let kind = [Rod, Rope, Hinge, Slider, Weld, Wheel, AngularSpring, Grab][dice.below(8)];
    match dice.below(13) {
        0 if ids.len() > 4 => world.remove(a),
        0..=2 => world.add(dice.body()).map(drop),
        3 => world.body_mut(a)?.set_def(dice.body()),
        4 => world.body_mut(a)?.set_position(dice.point(80.0)),
        5 => world.body_mut(a)?.set_velocity(dice.point(500.0)),
        6 => world.body_mut(a)?.apply_force(dice.point(1e6)),
        7 => world.body_mut(a)?.move_to(Pose::new(dice.point(80.0), 1.0)),
        8 => world
            .body_mut(a)?
            .set_type([BodyType::Fixed, BodyType::Dynamic, BodyType::Kinematic][dice.below(3)]),
        9 => world.set_pointer(dice.point(80.0)),
        10 => world
            .add_spring(SpringDef::new(a, end, Tuning::default()).length(30.0 * dice.below(2) as f64))
            .map(drop),
        11 => world.add_joint(JointDef::new(kind, a, end).break_force(3e6)).map(drop),
        _ => world.body_mut(a)?.set_max_speed(Some(900.0)),
    }
}

#[test]
fn a_world_restored_at_every_step_keeps_its_bits_and_events() {
    for seed in 0..std::env::var("HAZUMI_SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let mut dice = Dice(seed);
        let mut world =
            World::new(Settings::default().step_rate([30.0, 60.0, 120.0][seed as usize % 3])).unwrap();
        world.listen(EventKinds::ALL);
        let fence = [[-110.0, -110.0], [110.0, -110.0], [110.0, 110.0], [-110.0, 110.0]];
        world.add(BodyDef::fixed(Shape::closed_chain(fence))).unwrap();
        for _ in 0..4 + seed % 20 {
            world.add(dice.body()).unwrap();
        }
        let mut copy = world.clone();
        for step in 0..400 {
            // Long quiet spells let groups fall asleep.
            while step % 200 > 150 && dice.below(3) == 0 && world.body_count() > 1 {
                assert_eq!(edit(&mut copy, &mut dice.clone()), edit(&mut world, &mut dice));
                copy.restore_in_place(&copy.snapshot()).unwrap();
            }
            copy.restore_in_place(&copy.snapshot()).unwrap();
            world.step();
            copy.step();
            assert_eq!(copy.events(), world.events(), "seed {seed}, step {step}");
            assert_eq!(copy.state_hash(), world.state_hash(), "seed {seed}, step {step}");
        }
    }
}

/// `aim` and `predict` launch with the two setters, and a game may well use `set_def`.
#[test]
fn a_launch_is_the_same_by_setters_or_by_definition() {
    for seed in 0..40 {
        let (mut dice, mut world) = (Dice(seed), World::default());
        let cup = [[-40.0, -300.0], [-40.0, 40.0], [40.0, 40.0], [40.0, -300.0]];
        world.add(BodyDef::fixed(Shape::chain(cup))).unwrap();
        let ball = |index| {
            BodyDef::dynamic(Shape::circle(12.0)).position(dice.point(2.0) + Vec2::new(0.0, -30.0 * index))
        };
        let balls = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(ball).map(|def| world.add(def).unwrap());
        (0..20 + 5 * seed).for_each(|_| world.step());

        let (id, mut twin) = (balls[dice.below(6)], world.clone());
        let def = world.body(id).unwrap().def().velocity(dice.point(400.0));
        let position = if seed % 2 == 0 { def.position } else { Vec2::new(0.0, -200.0) };
        world.body_mut(id).unwrap().set_position(position).unwrap();
        world.body_mut(id).unwrap().set_velocity(def.velocity).unwrap();
        twin.body_mut(id).unwrap().set_def(def.position(position)).unwrap();
        for world in [&mut world, &mut twin] {
            (0..200).for_each(|_| world.step());
        }
        assert_eq!(world.state_hash(), twin.state_hash(), "seed {seed}");
    }
}

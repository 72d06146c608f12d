//! Calls in any order leave a world that steps, stays finite and survives a snapshot.

use crate::kit::*;

const TYPES: [BodyType; 5] =
    [BodyType::Dynamic, BodyType::Dynamic, BodyType::Dynamic, BodyType::Fixed, BodyType::Kinematic];

/// A world and all that its user remembers, stale ids included.
#[derive(Clone, Default)]
struct Game {
    world: World,
    ids: Vec<BodyId>,
    saved: Option<Vec<u8>>,
}

/// Close enough together that most bodies meet.
fn any_place(random: &mut Random) -> Vec2 {
    random.vector(0.0, 90.0)
}

fn any_pose(random: &mut Random) -> Pose {
    Pose::new(any_place(random), random.between(-PI, PI))
}

fn any_shape(random: &mut Random) -> Shape {
    let size = random.between(3.0, 40.0);
    match random.below(12) {
        0 => Shape::line([-size, 0.0], [size, 0.0]),
        1 => Shape::one_way_line([-size, 0.0], [size, 0.0]),
        2 => Shape::chain([[-size, 0.0], [0.0, size], [size, 0.0]]),
        3 => Shape::arc(size, 0.0, 4.0),
        4 => Shape::polygon([[-size, -size], [size, 0.0], [-size, size], [0.0, 0.0]]),
        5 => Shape::plane(),
        index => assorted(index),
    }
}

fn any_body(random: &mut Random) -> BodyDef {
    let mut def = BodyDef::default().body_type(random.pick(&TYPES));
    for _ in 0..random.pick(&[0, 1, 1, 1, 1, 2]) {
        def = def
            .part(Part::new(any_shape(random)).position(random.vector(0.0, 8.0) * random.pick(&[0.0, 1.0])));
    }
    if def.body_type != BodyType::Fixed && random.chance(0.6) {
        def = def.velocity(random.vector(0.0, 900.0)).spin(random.between(-9.0, 9.0));
    }
    def.position(any_place(random))
        .angle(random.between(-PI, PI))
        .density(random.pick(&[0.1, 1.0, 30.0]))
        .bounce(random.pick(&[0.0, 0.5, 1.0]))
        .friction(random.pick(&[0.0, 0.3, 1.0]))
        .drag(random.pick(&[0.0, 0.0, 5.0]))
        .fixed_rotation(random.chance(0.15))
        .sensor(random.chance(0.1))
        .vanish_on_hit(random.chance(0.1))
        .mask(random.pick(&[u32::MAX, u32::MAX, u32::MAX, 0]))
}

fn any_tuning(random: &mut Random) -> Tuning {
    tuning(random.between(0.5, 20.0), random.between(0.0, 1.5))
}

impl Game {
    /// Mostly a live body, and sometimes one that may be gone.
    fn any_id(&self, random: &mut Random) -> Result<BodyId> {
        let live: Vec<_> = self.world.bodies().map(Body::id).collect();
        let ids = if random.chance(0.9) { &live } else { &self.ids };
        if ids.is_empty() { Err(Error::UnknownBody) } else { Ok(random.pick(ids)) }
    }

    fn any_end(&self, random: &mut Random) -> Result<End> {
        Ok(match random.below(5) {
            0 => End::Pointer,
            1 => End::Point(any_place(random)),
            _ => self.any_id(random)?.into(),
        })
    }

    fn any_joint(&self, random: &mut Random) -> Result<JointDef> {
        use JointKind::{AngularSpring, Grab, Hinge, Rod, Rope, Slider, Weld, Wheel};
        let kind = random.pick(&[Rod, Rope, Hinge, Slider, Weld, Wheel, AngularSpring, Grab]);
        let def = JointDef::new(kind, self.any_id(random)?, self.any_end(random)?)
            .anchor_a(random.vector(0.0, 10.0))
            .collide(random.chance(0.3));
        Ok(match random.below(7) {
            0 => def.limits([0.0, random.between(0.0, 2.0)]),
            1 => def.motor(Motor::new(random.between(-9.0, 9.0), random.pick(&[1e5, 1e9, limits::FORCE]))),
            2 => def.spring(any_tuning(random)),
            3 => def.break_force(random.between(0.0, 1e6)),
            _ => def,
        })
    }

    fn any_spring(&self, random: &mut Random) -> Result<SpringDef> {
        let def = SpringDef::new(self.any_id(random)?, self.any_end(random)?, any_tuning(random));
        Ok(def.length(random.pick(&[0.0, 40.0])).anchor_a(random.pick(&[[0.0, 0.0], [6.0, 2.0]])))
    }

    fn edit_body(&mut self, random: &mut Random) -> Result<()> {
        let mut body = self.world.body_mut(self.any_id(random)?)?;
        match random.below(13) {
            0 => body.set_def(any_body(random)),
            1 | 2 => body.set_type(random.pick(&TYPES)),
            3 => body.set_pose(any_pose(random)),
            4 => body.set_velocity(random.vector(0.0, 2000.0) * random.pick(&[0.0, 1.0])),
            5 => body.set_spin(random.between(-20.0, 20.0)),
            6 => body.move_to(any_pose(random)),
            7 => body.apply_force_at(random.vector(0.0, 1e5), any_place(random)),
            8 => body.apply_impulse_at(random.vector(0.0, 1e3), any_place(random)),
            9 => body.set_radius(random.between(1.0, 30.0)),
            10 => body.set_material(any_body(random).material),
            11 => body.set_max_speed(random.pick(&[None, Some(0.0), Some(200.0)])),
            _ => body.wake(),
        }
    }

    fn edit_links(&mut self, random: &mut Random) -> Result<()> {
        let joint = self.world.joints().nth(random.below(3)).map(|(id, _)| id).ok_or(Error::UnknownJoint);
        let spring = self.world.springs().nth(random.below(2)).map(|(id, _)| id).ok_or(Error::UnknownSpring);
        match random.below(9) {
            0..3 => self.world.add_joint(self.any_joint(random)?).map(drop),
            3 => self.world.set_joint(joint?, self.any_joint(random)?),
            4 => self.world.remove_joint(joint?),
            5 | 6 => self.world.add_spring(self.any_spring(random)?).map(drop),
            7 => self.world.set_spring(spring?, self.any_spring(random)?),
            _ => self.world.remove_spring(spring?),
        }
    }

    fn edit_settings(&mut self, random: &mut Random) -> Result<()> {
        let settings = self.world.settings();
        match random.below(5) {
            0 => self.world.set_gravity(random.vector(0.0, 1500.0) * random.pick(&[0.0, 1.0])),
            1 => self.world.set_settings(settings.step_rate(random.pick(&[30.0, 60.0, 144.0]))),
            2 => self.world.set_settings(settings.sleep(!settings.sleep)),
            3 => self.world.set_settings(settings.view(Bounds::new([-100.0, -100.0], [100.0, 100.0]))),
            _ => self.world.set_pointer(any_place(random)),
        }
    }

    fn query(&self, random: &mut Random) -> Result<String> {
        let (world, filter) = (&self.world, Filter::default().sensors(random.chance(0.5)));
        let (from, to) = (any_pose(random), any_place(random));
        Ok(match random.below(6) {
            0 => format!("{:?}", world.query_point(to, &filter)?),
            1 => format!("{:?}", world.query_box(Bounds::new(from.position, to), &filter)?),
            2 => format!("{:?}", world.query_shape(any_shape(random), from, &filter)?),
            3 => format!("{:?}", world.cast_ray(from.position, to, &filter)?),
            4 => format!("{:?}", world.cast_shape(any_shape(random), from, to, &filter)?),
            _ => format!("{:?}", world.predict(self.any_id(random)?, &PredictDef::default().seconds(0.1))?),
        })
    }

    /// Makes one call, which may be refused, and gives all that a user would see of it.
    fn call(&mut self, random: &mut Random) -> Result<String> {
        match random.below(100) {
            0..18 => self.ids.push(self.world.add(any_body(random))?),
            18..23 => self.world.remove(self.any_id(random)?)?,
            23 => empty(&mut self.world),
            24..44 => self.edit_body(random)?,
            44..56 => self.edit_links(random)?,
            56..60 => self.edit_settings(random)?,
            60..68 => return self.query(random),
            68..70 => self.saved = Some(self.world.snapshot()),
            70 => self.saved.iter().for_each(|bytes| self.world.restore_in_place(bytes).unwrap()),
            _ => {
                // The long runs let bodies fall asleep.
                self.world.run(random.pick(&[1, 1, 1, 1, 1, 2, 5, 40]));
                return Ok(format!("{:?}", self.world.events()));
            }
        }
        Ok(String::new())
    }

    fn restored(&self) -> Self {
        let mut world = World::restore(&self.world.snapshot()).unwrap();
        world.listen(self.world.listening());
        Self { world, ..self.clone() }
    }
}

fn empty(world: &mut World) {
    for id in world.bodies().map(Body::id).collect::<Vec<_>>() {
        world.remove(id).unwrap();
    }
}

#[test]
fn random_calls_keep_all_finite_and_a_restored_world_keeps_the_same_bits() {
    seeded(40, |random| {
        let mut game = Game::default();
        game.world.listen(EventKinds::ALL);
        let mut twin = game.restored();
        for call in 0..250 {
            if random.chance(0.1) {
                twin = game.restored();
            }
            let twins_answer = twin.call(&mut Random(random.0));
            assert_eq!(game.call(random), twins_answer, "call {call}");
            assert_eq!(game.world.state_hash(), twin.world.state_hash(), "call {call}");
            for body in game.world.bodies() {
                let sum = body.position().length() + body.velocity().length() + body.angle() + body.spin();
                assert!(sum.is_finite(), "call {call}: {body:?}");
            }
        }
    });
}

/// Empties a world and restores it. It must step, and a new ball must fall freely in it.
fn assert_works_once_emptied(mut world: World) {
    empty(&mut world);
    let bytes = world.snapshot();
    world.restore_in_place(&bytes).unwrap();
    for mut world in [world, World::restore(&bytes).unwrap()] {
        world.step();
        let id = world.put(ball([0.0, -20.0], 5.0));
        world.run(60);
        assert_at(world.get(id).position(), [0.0, 0.5 * G - 20.0], 1e-9);
    }
}

#[test]
fn a_restored_world_steps_when_its_only_body_was_removed() {
    let mut world = World::default();
    world.put(ball([0.0, 0.0], 5.0));
    assert_works_once_emptied(world);
}

#[test]
fn a_restored_world_steps_when_a_sleeping_level_was_cleared() {
    let mut world = World::default();
    world.put(ground());
    let [a, b] = [0.0, 40.0].map(|x| world.put(block([x, -10.0], 20.0, 20.0)));
    world.join(JointDef::rod(a, b));
    world.run(120);
    assert!(world.is_at_rest());
    assert_works_once_emptied(world);
}

#[test]
fn a_restored_world_steps_when_it_never_had_a_body() {
    assert_works_once_emptied(World::default());
}

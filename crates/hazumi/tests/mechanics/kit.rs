//! Builders and measures shared by the tests.

pub use hazumi::*;
pub use std::f64::consts::{PI, TAU};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const G: f64 = 720.0;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + (high - low) * ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn vector(&mut self, low: f64, high: f64) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU)) * self.between(low, high)
    }
}

/// Runs a test on a few seeds, or on as many as `HAZUMI_SEEDS` says, and names all that fail.
#[track_caller]
pub fn seeded(count: u64, test: impl Fn(&mut Random)) {
    let count = std::env::var("HAZUMI_SEEDS").map_or(count, |text| text.parse().unwrap());
    let fails = |&seed: &u64| {
        let failed = catch_unwind(AssertUnwindSafe(|| test(&mut Random(seed)))).is_err();
        if failed {
            println!("that was seed {seed}");
        }
        failed
    };
    let failed: Vec<_> = (0..count).filter(fails).collect();
    assert!(failed.is_empty(), "{} of {count} seeds fail: {failed:?}", failed.len());
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

#[track_caller]
pub fn assert_at(value: Vec2, expected: impl Into<Vec2>, within: f64) {
    let expected = expected.into();
    assert!(value.distance(expected) <= within, "{value:?} is not within {within} of {expected:?}");
}

pub fn v(x: f64, y: f64) -> Vec2 {
    Vec2::new(x, y)
}

/// A world in which nothing sleeps.
pub fn world(gravity: f64) -> World {
    World::new(Settings::default().gravity([0.0, gravity]).sleep(false)).unwrap()
}

/// A world as a game has it, with sleep on.
pub fn game(gravity: f64, step_rate: f64) -> World {
    World::new(Settings::default().gravity([0.0, gravity]).step_rate(step_rate)).unwrap()
}

/// A dynamic body of the default material.
pub fn loose(shape: &Shape, position: impl Into<Vec2>) -> BodyDef {
    BodyDef::dynamic(shape.clone()).position(position)
}

/// A thick floor of the default material, with its top at y = 0.
pub fn ground() -> BodyDef {
    BodyDef::fixed(Shape::rect(9e4, 100.0)).position([0.0, 50.0])
}

/// A lying capsule, by its overall size.
pub fn pill(width: f64, height: f64) -> Shape {
    let reach = 0.5 * (width - height);
    Shape::capsule([-reach, 0.0], [reach, 0.0], 0.5 * height)
}

/// A ball, box, capsule and triangle in turn, each within 11 px of its origin.
pub fn assorted(index: usize) -> Shape {
    match index % 4 {
        0 => Shape::circle(9.0),
        1 => Shape::rect(16.0, 14.0),
        2 => pill(22.0, 10.0),
        _ => Shape::polygon([[-9.0, 6.0], [9.0, 6.0], [0.0, -10.0]]),
    }
}

/// The places of a grid, row by row.
pub fn lattice(first: [f64; 2], pitch: [f64; 2], columns: u32, rows: u32) -> impl Iterator<Item = Vec2> {
    (0..columns * rows).map(move |index| {
        v(first[0] + pitch[0] * f64::from(index % columns), first[1] + pitch[1] * f64::from(index / columns))
    })
}

pub fn ball(position: impl Into<Vec2>, radius: f64) -> BodyDef {
    BodyDef::dynamic(Shape::circle(radius)).position(position).friction(0.0)
}

pub fn block(position: impl Into<Vec2>, width: f64, height: f64) -> BodyDef {
    BodyDef::dynamic(Shape::rect(width, height)).position(position).friction(0.0)
}

pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> BodyDef {
    BodyDef::fixed(Shape::line(from, to)).friction(0.0)
}

pub fn floor() -> BodyDef {
    line([-1e4, 0.0], [1e4, 0.0])
}

pub fn room(width: f64, height: f64) -> BodyDef {
    BodyDef::fixed(Shape::closed_chain([[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]))
        .friction(0.0)
}

pub fn tuning(frequency: f64, damping_ratio: f64) -> Tuning {
    Tuning::from_frequency(frequency, damping_ratio).unwrap()
}

pub trait Handy {
    fn put(&mut self, def: BodyDef) -> BodyId;
    fn get(&self, id: BodyId) -> Body<'_>;
    fn edit(&mut self, id: BodyId) -> BodyMut<'_>;
    fn join(&mut self, def: JointDef) -> JointId;
    fn steps_in(&self, seconds: f64) -> u32;
    fn run(&mut self, steps: u32);
    /// The greatest value of a measure after each of some steps.
    fn worst(&mut self, steps: u32, measure: impl FnMut(&World) -> f64) -> f64;
    /// Kinetic and gravitational.
    fn energy(&self) -> f64;
}

impl Handy for World {
    fn put(&mut self, def: BodyDef) -> BodyId {
        self.add(def).unwrap()
    }

    fn get(&self, id: BodyId) -> Body<'_> {
        self.body(id).unwrap()
    }

    fn edit(&mut self, id: BodyId) -> BodyMut<'_> {
        self.body_mut(id).unwrap()
    }

    fn join(&mut self, def: JointDef) -> JointId {
        self.add_joint(def).unwrap()
    }

    fn steps_in(&self, seconds: f64) -> u32 {
        (seconds * self.settings().step_rate).round() as u32
    }

    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
    }

    fn worst(&mut self, steps: u32, mut measure: impl FnMut(&World) -> f64) -> f64 {
        (0..steps).fold(f64::NEG_INFINITY, |worst, _| {
            self.step();
            let value = measure(self);
            assert!(!value.is_nan());
            worst.max(value)
        })
    }

    fn energy(&self) -> f64 {
        let of = |body: Body| {
            let linear =
                0.5 * body.velocity().length_squared() - self.settings().gravity.dot(body.centre_of_mass());
            body.mass() * linear + 0.5 * body.inertia() * body.spin() * body.spin()
        };
        self.bodies().map(of).sum()
    }
}

/// The deepest overlap between the balls of a world.
pub fn deepest_overlap(world: &World) -> f64 {
    let ball = |body: Body| match body.parts() {
        [Part { shape: Shape::Circle { radius, .. }, .. }] => Some((body.position(), *radius)),
        _ => None,
    };
    let balls: Vec<_> = world.bodies().filter_map(ball).collect();
    let pairs = balls.iter().enumerate().flat_map(|(index, a)| balls[..index].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.1 + b.1 - a.0.distance(b.0)).fold(0.0, f64::max)
}

/// Unlike `f64::max`, this does not pass over a NaN.
pub fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().inspect(|value| assert!(!value.is_nan())).reduce(f64::max).unwrap()
}

pub fn movers(world: &World) -> impl Iterator<Item = Body<'_>> {
    world.bodies().filter(|body| body.body_type() == BodyType::Dynamic)
}

/// The distance between a joint's anchors.
pub fn gap(world: &World, joint: JointId) -> f64 {
    let [a, b] = world.joint_ends(joint, 1.0).unwrap();
    a.distance(b)
}

pub fn widest_gap(world: &World) -> f64 {
    greatest(world.joints().map(|(id, _)| gap(world, id)))
}

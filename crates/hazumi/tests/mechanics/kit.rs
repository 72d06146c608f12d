//! Builders and measures shared by the tests.

pub use hazumi::*;
pub use std::f64::consts::{PI, TAU};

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

    pub fn vector(&mut self, low: f64, high: f64) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU)) * self.between(low, high)
    }
}

/// Runs a test on a few seeds, or on as many as `HAZUMI_SEEDS` says, and names the one that fails.
pub fn seeded(count: u64, test: impl Fn(&mut Random)) {
    let count = std::env::var("HAZUMI_SEEDS").map_or(count, |text| text.parse().unwrap());
    for seed in 0..count {
        println!("seed {seed}");
        test(&mut Random(seed));
    }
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

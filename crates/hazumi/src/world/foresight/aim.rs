//! Searching for a launch that ends in a chosen sensor.
//!
//! Bounces among pegs are chaotic, so a near miss says nothing about where to look next. The tries are instead
//! spread so that, however few are made, they cover the range evenly.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::{BodyId, Error, Event, EventKinds, Hit, Result, Vec2, World};

/// A try that has been in another sensor for this many seconds is put off until all the others have failed.
const PATIENCE: f64 = 0.1;
const MOST_TRIES: f64 = 100_000.0;

/// What to search for. At least one range must be given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimDef {
    /// The sensor to end in.
    pub target: BodyId,
    /// The ends of a line of positions to try. Without it, the body starts where it is.
    pub position: Option<[Vec2; 2]>,
    /// The ends of a line of velocities to try. Without it, the body keeps its own.
    pub velocity: Option<[Vec2; 2]>,
    /// How long each try may run, up to 600 s. The default is 10.
    pub seconds: f64,
    /// How many launches to try at most. The default is 200.
    pub tries: u32,
    /// Whether reaching the target is enough, as for a hoop or a pocket that removes the ball. Otherwise the body
    /// must be in it when it comes to rest or time runs out, or have met nothing since passing through it.
    pub on_entry: bool,
}

impl AimDef {
    /// A search with no range yet.
    pub fn new(target: BodyId) -> Self {
        Self { target, position: None, velocity: None, seconds: 10.0, tries: 200, on_entry: false }
    }

    /// Tries positions on the line between two points.
    #[must_use]
    pub fn position(mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.position = Some([from.into(), to.into()]);
        self
    }

    /// Tries velocities on the line between two.
    #[must_use]
    pub fn velocity(mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.velocity = Some([from.into(), to.into()]);
        self
    }

    setters! { seconds: f64, tries: u32, on_entry: bool }

    fn check(&self, world: &World) -> Result<()> {
        if !world.body(self.target).is_ok_and(|target| target.is_sensor()) {
            return Err(Error::invalid("target", "must be a sensor in this world"));
        }
        if self.position.is_none() && self.velocity.is_none() {
            return Err(Error::invalid("position", "or velocity must give a range to search"));
        }
        self.position.iter().flatten().try_for_each(|&end| check::point("position", end))?;
        self.velocity.iter().flatten().try_for_each(|&end| check::vector("velocity", end, limits::SPEED))?;
        check::range("tries", self.tries.into(), 1.0, MOST_TRIES)
    }
}

/// A launch that works: set the body's position and then its velocity to these, before the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// Where to put the body.
    pub position: Vec2,
    /// The velocity to give it.
    pub velocity: Vec2,
    /// The seconds until it last enters the target.
    pub time: f64,
}

enum Shot {
    Success { time: f64 },
    Failure,
    PutOff,
}

impl World {
    /// Finds a launch that takes a body into a sensor by real physics, or `None` if no try does. The world is left
    /// untouched. The middle of each range is tried first, and the same world always gives the same answer.
    pub fn aim(&self, body: BodyId, def: &AimDef) -> Result<Option<Launch>> {
        let (steps, current) = (self.steps_in(def.seconds)?, self.body(body)?);
        def.check(self)?;
        let mut start = self.rehearsal(EventKinds::HIT | EventKinds::SENSOR);
        // Every try then hears of the sensors that it starts in.
        start.model.events.inside.clear();
        start.pipeline.sensors = Default::default();
        let mut queue: Vec<(u32, bool)> = (0..def.tries).map(|number| (number, false)).collect();
        let mut next = 0;
        while let Some(&(number, is_patient)) = queue.get(next) {
            next += 1;
            // Steps of the golden ratio and of √2 never fall into line with each other, or with a row of pegs.
            let pick = |range: Option<[Vec2; 2]>, stride: f64, own: Vec2| {
                range.map_or(own, |[from, to]| from.lerp(to, (0.5 + stride * f64::from(number)).fract()))
            };
            let position = pick(def.position, 0.618_033_988_749_894_9, current.position());
            let velocity = pick(def.velocity, std::f64::consts::SQRT_2, current.velocity());

            let mut world = start.clone();
            let mut launched = world.body_mut(body)?;
            launched.set_position(position)?;
            launched.set_velocity(velocity)?;
            match world.try_launch(body, def, steps, is_patient) {
                Shot::Success { time } => return Ok(Some(Launch { position, velocity, time })),
                Shot::PutOff => queue.push((number, true)),
                Shot::Failure => {}
            }
        }
        Ok(None)
    }

    fn try_launch(&mut self, body: BodyId, def: &AimDef, steps: u32, is_patient: bool) -> Shot {
        // When it entered the target, while that still counts; and when it entered some other sensor since.
        let (mut entered, mut strayed, mut is_inside) = (None, None, false);
        for step in 0..steps {
            let now = f64::from(step) * self.model.settings.duration();
            self.step();
            for event in self.events() {
                match *event {
                    Event::SensorEnter { sensor, body: visitor, time, .. } if visitor == body => {
                        if sensor == def.target && def.on_entry {
                            return Shot::Success { time: now + time };
                        } else if sensor == def.target {
                            (entered, strayed, is_inside) = (Some(now + time), None, true);
                        } else if !is_inside {
                            (entered, strayed) = (None, (now + time > 0.0).then_some(now));
                        }
                    }
                    Event::SensorExit { sensor, body: visitor, .. } if visitor == body => {
                        is_inside &= sensor != def.target;
                        strayed = None;
                    }
                    Event::Hit(Hit { a, b, .. }) if (a == body || b == body) && !is_inside => entered = None,
                    _ => {}
                }
            }
            if !self.contains(body) || self.is_at_rest() {
                break;
            }
            // A body that rolls out on the ground has met something too.
            if !is_inside && self.model.bodies.state(body.index()).is(crate::model::body::Flags::SUPPORTED) {
                entered = None;
            }
            if !is_patient && strayed.is_some_and(|since| now - since > PATIENCE) {
                return Shot::PutOff;
            }
        }
        entered.map_or(Shot::Failure, |time| Shot::Success { time })
    }
}

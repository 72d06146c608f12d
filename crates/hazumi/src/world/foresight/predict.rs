//! The path and the hits that a body is going to have.

use crate::base::builder::setters;
use crate::{BodyId, Event, EventKinds, Hit, Result, Vec2, World};

/// What to predict. Changes apply to the copy that is run, never to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictDef {
    /// How far to look, up to 600 s. The default is 3.
    pub seconds: f64,
    /// As if the body were first moved here.
    pub position: Option<Vec2>,
    /// As if it were first given this velocity.
    pub velocity: Option<Vec2>,
    /// As if it were first given this spin.
    pub spin: Option<f64>,
    /// As if it were first told to jump. It must be a character.
    pub jump: bool,
    /// Ends the path at this hit, counting from 1.
    pub max_hits: Option<u32>,
}

impl Default for PredictDef {
    fn default() -> Self {
        Self { seconds: 3.0, position: None, velocity: None, spin: None, jump: false, max_hits: None }
    }
}

impl PredictDef {
    setters! { seconds: f64, position: Vec2 as Some, velocity: Vec2 as Some, spin: f64 as Some, jump: bool, max_hits: u32 as Option }
}

/// What a body will do if nobody interferes. Times are seconds from now.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// Its position at the start, at each hit and after each step, in order. It ends early if the body vanishes
    /// or the whole world comes to rest.
    pub path: Vec<Vec2>,
    /// Its hits, in order.
    pub hits: Vec<PredictedHit>,
    /// The sensors that it enters, in order.
    pub sensors: Vec<PredictedSensor>,
}

/// A hit to come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictedHit {
    /// What the body hits.
    pub other: BodyId,
    /// Seconds from now.
    pub time: f64,
    /// The body's position then.
    pub position: Vec2,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `other` towards the body.
    pub normal: Vec2,
    /// How fast they close along the normal, in px/s.
    pub speed: f64,
}

/// An entry to come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictedSensor {
    /// The sensor that the body enters.
    pub sensor: BodyId,
    /// Seconds from now.
    pub time: f64,
}

impl World {
    /// The path and hits that a body will really have, leaving the world untouched. It steps a copy of the whole
    /// world, and costs as much as those steps.
    pub fn predict(&self, body: BodyId, def: &PredictDef) -> Result<Prediction> {
        let (steps, slot) = (self.steps_in(def.seconds)?, self.model.bodies.find(body)?);
        let mut world = self.rehearsal(EventKinds::HIT | EventKinds::SENSOR);
        world.pipeline.keeps_trails = true;
        let mut launched = world.body_mut(body)?;
        def.position.map_or(Ok(()), |position| launched.set_position(position))?;
        def.velocity.map_or(Ok(()), |velocity| launched.set_velocity(velocity))?;
        def.spin.map_or(Ok(()), |spin| launched.set_spin(spin))?;
        if def.jump {
            launched.jump()?;
        }

        let mut prediction =
            Prediction { path: vec![world.model.bodies.pose(slot).position], ..Prediction::default() };
        let is_done =
            |prediction: &Prediction| def.max_hits.is_some_and(|most| prediction.hits.len() >= most as usize);
        let local_centre = self.model.bodies.info(slot).local_centre;
        for step in 0..steps {
            if is_done(&prediction) || world.is_at_rest() {
                break;
            }
            let (now, start) =
                (f64::from(step) * self.model.settings.duration(), world.model.bodies.pose(slot).position);
            world.step();
            for event in world.events() {
                match *event {
                    Event::Hit(Hit { a, b, time, point, normal, speed, .. }) if a == body || b == body => {
                        let leg = world
                            .pipeline
                            .trails()
                            .finished(slot)
                            .take_while(|leg| leg.path.since < time)
                            .last();
                        let position = leg.map_or(start, |leg| {
                            leg.path.centre_at(time) - local_centre.rotate(leg.path.angle_at(time))
                        });
                        let (other, normal) = if a == body { (b, -normal) } else { (a, normal) };
                        prediction.path.push(position);
                        prediction.hits.push(PredictedHit {
                            other,
                            time: now + time,
                            position,
                            point,
                            normal,
                            speed,
                        });
                        if is_done(&prediction) {
                            return Ok(prediction);
                        }
                    }
                    Event::SensorEnter { sensor, body: visitor, time, .. } if visitor == body => {
                        prediction.sensors.push(PredictedSensor { sensor, time: now + time });
                    }
                    _ => {}
                }
            }
            let Ok(moved) = world.body(body) else { break };
            prediction.path.push(moved.position());
        }
        Ok(prediction)
    }
}

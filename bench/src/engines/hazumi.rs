//! Hazumi, with its default settings but for sleep.

use std::time::Duration;

use anyhow::Result;
use hazumi::{BodyDef, BodyId, End, Settings, Shape, SpringDef, Tuning, World};

use super::{Simulation, State, time_steps};
use crate::layout::{Layout, Outline, STEP_RATE};

pub struct Hazumi {
    world: World,
    bodies: Vec<BodyId>,
}

impl Hazumi {
    pub fn new(layout: &Layout, threads: usize) -> Result<Self> {
        let mut world =
            World::new(Settings::default().gravity(layout.gravity).step_rate(STEP_RATE).sleep(false))?;
        world.set_threads(threads)?;
        let mut bodies = Vec::with_capacity(layout.pieces.len());
        for piece in &layout.pieces {
            let shape = match piece.outline {
                Outline::Ball { radius } => Shape::circle(radius),
                Outline::Box { size: [width, height] } => Shape::rect(width, height),
                Outline::Line { from, to } => Shape::line(from, to),
            };
            let def = if piece.fixed { BodyDef::fixed(shape) } else { BodyDef::dynamic(shape) };
            let def = def.position(piece.position).angle(piece.angle).velocity(piece.velocity);
            bodies.push(world.add(def.bounce(piece.surface.bounce).friction(piece.surface.friction))?);
        }
        for link in &layout.links {
            let [a, b] = link.ends.map(|index| bodies[index]);
            let tuning = Tuning::from_frequency(link.frequency, link.damping_ratio)?;
            world.add_spring(SpringDef::new(a, End::Body(b), tuning).length(link.length))?;
        }
        Ok(Self { world, bodies })
    }
}

impl Simulation for Hazumi {
    fn advance(&mut self, steps: u32) -> Result<Duration> {
        Ok(time_steps(steps, || self.world.step()))
    }

    fn states(&mut self) -> Result<Vec<State>> {
        let state = |&id| {
            let body = self.world.body(id)?;
            Ok([body.position().x, body.position().y, body.velocity().x, body.velocity().y])
        };
        self.bodies.iter().map(state).collect()
    }
}

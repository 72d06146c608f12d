//! Hazumi, with its default settings but for sleep.

use anyhow::{Context, Result};
use hazumi::{
    BodyDef, BodyId, BodyType, CastHit, Filter, JointDef, Motor, Part, Pose, Settings, Shape, SpringDef,
    Tuning, Vec2, World,
};

use super::{Interactive, Probe, Simulation, State, time_steps};
use crate::layout::{self, Joint, Kind, Layout, Outline, Piece, Point, STEP_RATE};

pub struct Hazumi {
    world: World,
    bodies: Vec<BodyId>,
}

fn part(outline: &Outline) -> Part {
    match *outline {
        Outline::Ball { centre, radius } => Part::new(Shape::circle(radius)).position(centre),
        Outline::Box { centre, size: [width, height] } => {
            Part::new(Shape::rect(width, height)).position(centre)
        }
        Outline::Line { from, to } => Shape::line(from, to).into(),
        Outline::Capsule { from, to, radius } => Shape::capsule(from, to, radius).into(),
        Outline::Polygon(ref points) => Shape::polygon(points.iter().copied()).into(),
        Outline::Chain(ref points) => Shape::chain(points.iter().copied()).into(),
        Outline::Plane => Shape::plane().into(),
    }
}

fn tuning(tuning: layout::Tuning) -> Result<Tuning> {
    Ok(Tuning::from_frequency(tuning.frequency, tuning.damping_ratio)?)
}

fn shape(probe: Probe) -> Shape {
    match probe {
        Probe::Ball { radius } => Shape::circle(radius),
        Probe::Box { size: [width, height] } => Shape::rect(width, height),
    }
}

fn clear_share(hit: Option<CastHit>, travel: Point) -> f64 {
    hit.map_or(1.0, |hit| hit.distance / Vec2::from(travel).length())
}

impl Hazumi {
    pub fn new(layout: &Layout, threads: usize) -> Result<Self> {
        let mut world =
            World::new(Settings::default().gravity(layout.gravity).step_rate(STEP_RATE).sleep(false))?;
        world.set_threads(threads)?;
        let mut this = Self { world, bodies: Vec::with_capacity(layout.pieces.len()) };
        layout.pieces.iter().try_for_each(|piece| this.add(piece))?;
        layout.joints.iter().try_for_each(|joint| this.join(joint))?;
        for link in &layout.links {
            let [a, b] = link.ends.map(|index| this.bodies[index]);
            this.world.add_spring(SpringDef::new(a, b, tuning(link.tuning)?).length(link.length))?;
        }
        Ok(this)
    }

    fn join(&mut self, joint: &Joint) -> Result<()> {
        let [a, b] = joint.ends.map(|index| self.bodies[index]);
        let mut def = match joint.suspension {
            Some(spring) => JointDef::wheel(a, b).spring(tuning(spring)?),
            None => JointDef::hinge(a, b),
        };
        def.limits = joint.limits;
        def.motor = joint.motor.map(|motor| Motor::new(motor.speed, motor.torque));
        self.world.add_joint(def.anchor_a(joint.anchors[0]).anchor_b(joint.anchors[1]))?;
        Ok(())
    }
}

impl Simulation for Hazumi {
    fn advance(&mut self, steps: u32) -> Result<Vec<f64>> {
        Ok(time_steps(steps, || self.world.step()))
    }

    fn states(&mut self) -> Result<Vec<State>> {
        let state = |&id| {
            let body = self.world.body(id)?;
            let [position, velocity] = [body.position(), body.velocity()].map(|vector| [vector.x, vector.y]);
            Ok(State { position, angle: body.angle(), velocity })
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Interactive for Hazumi {
    fn add(&mut self, piece: &Piece) -> Result<()> {
        let body_type = match piece.kind {
            Kind::Dynamic => BodyType::Dynamic,
            Kind::Fixed => BodyType::Fixed,
            Kind::Kinematic => BodyType::Kinematic,
        };
        let def = (piece.outlines.iter().map(part).fold(BodyDef::default(), BodyDef::part))
            .body_type(body_type)
            .position(piece.position)
            .angle(piece.angle)
            .velocity(piece.velocity)
            .spin(piece.spin)
            .bounce(piece.surface.bounce)
            .friction(piece.surface.friction)
            .density(piece.density)
            .fixed_rotation(piece.fixed_rotation)
            .mask(if piece.collides { u32::MAX } else { 0 });
        self.bodies.push(self.world.add(def)?);
        Ok(())
    }

    fn teleport_last(&mut self, position: Point) -> Result<()> {
        Ok(self.world.body_mut(*self.bodies.last().context("no body")?)?.set_position(position)?)
    }

    fn remove_last(&mut self) -> Result<()> {
        Ok(self.world.remove(self.bodies.pop().context("no body")?)?)
    }

    fn cast_ray(&self, from: Point, travel: Point) -> Result<f64> {
        let to = Vec2::from(from) + Vec2::from(travel);
        Ok(clear_share(self.world.cast_ray(from, to, &Filter::default())?, travel))
    }

    fn cast_shape(&self, probe: Probe, from: Point, travel: Point) -> Result<f64> {
        let (pose, to) = (Pose::new(from, 0.0), Vec2::from(from) + Vec2::from(travel));
        Ok(clear_share(self.world.cast_shape(shape(probe), pose, to, &Filter::default())?, travel))
    }

    fn count_overlaps(&self, probe: Probe, at: Point) -> Result<usize> {
        Ok(self.world.query_shape(shape(probe), Pose::new(at, 0.0), &Filter::default())?.len())
    }
}

//! Rapier, as the child process that `rapier_process` talks to.

use std::f64::consts::TAU;
use std::io::stdin;

use anyhow::{Context, Result, bail, ensure};
use rapier2d::prelude::*;

use super::{State, metres, pixels, time_steps};
use crate::layout::{Layout, Outline, Point, STEP_RATE};

fn vector([x, y]: Point) -> Vector {
    Vector::new(metres(x), metres(y))
}

fn build(layout: &Layout) -> Result<(PhysicsWorld, Vec<RigidBodyHandle>)> {
    ensure!(layout.joints.is_empty(), "Rapier is given no joints");
    let mut world = PhysicsWorld::new();
    world.gravity = vector(layout.gravity);
    world.integration_parameters.dt = 1.0 / STEP_RATE as f32;
    let mut bodies = Vec::new();
    for piece in &layout.pieces {
        let body = if piece.is_dynamic() { RigidBodyBuilder::dynamic() } else { RigidBodyBuilder::fixed() };
        let body = body.translation(vector(piece.position)).rotation(piece.angle as f32);
        let collider = match piece.outlines[..] {
            [Outline::Ball { radius, .. }] => ColliderBuilder::ball(metres(radius)),
            [Outline::Box { size: [width, height], .. }] => {
                ColliderBuilder::cuboid(metres(width / 2.0), metres(height / 2.0))
            }
            [Outline::Line { from, to }] => ColliderBuilder::segment(vector(from), vector(to)),
            _ => bail!("Rapier is given only balls, boxes and lines"),
        };
        let collider =
            collider.friction(piece.surface.friction as f32).restitution(piece.surface.bounce as f32);
        bodies.push(world.insert(body.linvel(vector(piece.velocity)).can_sleep(false), collider).0);
    }
    for link in &layout.links {
        let rate = TAU * link.tuning.frequency;
        let (stiffness, damping) = (rate * rate, 2.0 * link.tuning.damping_ratio * rate);
        let spring = SpringJointBuilder::new(metres(link.length), stiffness as f32, damping as f32);
        let [a, b] = link.ends.map(|index| bodies[index]);
        world.insert_impulse_joint(a, b, spring.spring_model(MotorModel::AccelerationBased));
    }
    Ok((world, bodies))
}

/// Reads a layout, then answers each request on a line of its own.
pub fn serve() -> Result<()> {
    let mut requests = stdin().lines();
    let (mut world, bodies) = build(&serde_json::from_str(&requests.next().context("no layout")??)?)?;
    println!("null");
    for request in requests {
        if let Some(steps) = serde_json::from_str(&request?)? {
            println!("{}", serde_json::to_string(&time_steps(steps, || world.step()))?);
        } else {
            let state = |&handle| {
                let body: &RigidBody = &world.bodies[handle];
                State {
                    position: [body.translation().x, body.translation().y].map(pixels),
                    angle: body.rotation().angle().into(),
                    velocity: [body.linvel().x, body.linvel().y].map(pixels),
                }
            };
            println!("{}", serde_json::to_string(&bodies.iter().map(state).collect::<Vec<State>>())?);
        }
    }
    Ok(())
}

//! Box2D through its C interface. The `unsafe` calls rest on one invariant: every definition starts
//! from Box2D's own default, and every id comes from the world that this struct owns until dropped.

use std::time::Duration;

use anyhow::{Result, ensure};
use boxdd_sys::ffi::*;

use super::{Simulation, State, metres, pixels, time_steps};
use crate::layout::{Layout, Outline, Piece, Point, STEP_RATE};

/// Box2D's recommended setting.
const SUBSTEPS: i32 = 4;

pub struct Box2D {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: metres(x), y: metres(y) }
}

impl Box2D {
    pub fn new(layout: &Layout) -> Result<Self> {
        ensure!(
            option_env!("CFLAGS").is_some_and(|flags| flags.contains("NDEBUG")),
            "Box2D was built with its assertions on; use `cargo xtask bench`, or run cargo from inside bench/"
        );
        let def = b2WorldDef {
            gravity: vector(layout.gravity),
            enableSleep: false,
            ..unsafe { b2DefaultWorldDef() }
        };
        let world = unsafe { b2CreateWorld(&def) };
        let bodies: Vec<_> = layout.pieces.iter().map(|piece| add(world, piece)).collect();
        for link in &layout.links {
            let mut def = unsafe { b2DefaultDistanceJointDef() };
            [def.base.bodyIdA, def.base.bodyIdB] = link.ends.map(|index| bodies[index]);
            def.base.collideConnected = true;
            def.length = metres(link.length);
            def.enableSpring = true;
            def.hertz = link.frequency as f32;
            def.dampingRatio = link.damping_ratio as f32;
            unsafe { b2CreateDistanceJoint(world, &def) };
        }
        Ok(Self { world, bodies })
    }
}

fn add(world: b2WorldId, piece: &Piece) -> b2BodyId {
    let (sin, cos) = libm::sincosf(piece.angle as f32);
    let def = b2BodyDef {
        type_: if piece.fixed { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody },
        position: vector(piece.position),
        rotation: b2Rot { c: cos, s: sin },
        linearVelocity: vector(piece.velocity),
        ..unsafe { b2DefaultBodyDef() }
    };
    let mut shape = unsafe { b2DefaultShapeDef() };
    shape.material.friction = piece.surface.friction as f32;
    shape.material.restitution = piece.surface.bounce as f32;
    unsafe {
        let body = b2CreateBody(world, &def);
        match piece.outline {
            Outline::Ball { radius } => b2CreateCircleShape(
                body,
                &shape,
                &b2Circle { center: vector([0.0; 2]), radius: metres(radius) },
            ),
            Outline::Box { size: [width, height] } => {
                b2CreatePolygonShape(body, &shape, &b2MakeBox(metres(width / 2.0), metres(height / 2.0)))
            }
            Outline::Line { from, to } => {
                b2CreateSegmentShape(body, &shape, &b2Segment { point1: vector(from), point2: vector(to) })
            }
        };
        body
    }
}

impl Simulation for Box2D {
    fn advance(&mut self, steps: u32) -> Result<Duration> {
        Ok(time_steps(steps, || unsafe { b2World_Step(self.world, 1.0 / STEP_RATE as f32, SUBSTEPS) }))
    }

    fn states(&mut self) -> Result<Vec<State>> {
        let state = |&body| {
            let (position, velocity) = unsafe { (b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)) };
            [position.x, position.y, velocity.x, velocity.y].map(pixels)
        };
        Ok(self.bodies.iter().map(state).collect())
    }
}

impl Drop for Box2D {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}

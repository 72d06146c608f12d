//! Box2D through its C interface. The `unsafe` calls rest on two invariants: every definition starts from Box2D's
//! own default, and every id comes from the world that this struct owns until dropped. A callback's context
//! points at a local that outlives the query.

use std::f64::consts::FRAC_PI_2;
use std::ffi::c_void;

use anyhow::{Context, Result, bail, ensure};
use boxdd_sys::ffi::*;

use super::{Interactive, PIXELS_PER_METRE, Probe, Simulation, State, metres, pixels, time_steps};
use crate::layout::{Joint, Kind, Layout, Link, Outline, Piece, Point, STEP_RATE};

/// Box2D's recommended setting.
const SUBSTEPS: i32 = 4;
const UPRIGHT: b2Rot = b2Rot { c: 1.0, s: 0.0 };

pub struct Box2D {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: metres(x), y: metres(y) }
}

fn vectors(points: &[Point]) -> Vec<b2Vec2> {
    points.iter().copied().map(vector).collect()
}

fn rotation(angle: f64) -> b2Rot {
    let (s, c) = libm::sincosf(angle as f32);
    b2Rot { c, s }
}

/// Densities keep their numbers, so a mass shrinks by the scale squared, and a torque by its fourth power.
fn newton_metres(torque: f64) -> f32 {
    let area = PIXELS_PER_METRE * PIXELS_PER_METRE;
    (torque / (area * area)) as f32
}

fn proxy(probe: Probe) -> b2ShapeProxy {
    match probe {
        Probe::Ball { radius } => unsafe { b2MakeProxy(&vector([0.0; 2]), 1, metres(radius)) },
        Probe::Box { size } => {
            let [x, y] = size.map(|side| 0.5 * side);
            let corners = [[-x, -y], [x, -y], [x, y], [-x, y]].map(vector);
            unsafe { b2MakeProxy(corners.as_ptr(), 4, 0.0) }
        }
    }
}

fn add_outline(body: b2BodyId, def: &b2ShapeDef, outline: &Outline) -> Result<()> {
    match *outline {
        Outline::Ball { centre, radius } => unsafe {
            b2CreateCircleShape(body, def, &b2Circle { center: vector(centre), radius: metres(radius) });
        },
        Outline::Box { centre, size } => unsafe {
            let [x, y] = size.map(|side| metres(0.5 * side));
            b2CreatePolygonShape(body, def, &b2MakeOffsetBox(x, y, vector(centre), UPRIGHT));
        },
        Outline::Line { from, to } => unsafe {
            b2CreateSegmentShape(body, def, &b2Segment { point1: vector(from), point2: vector(to) });
        },
        Outline::Capsule { from, to, radius } => unsafe {
            let capsule = b2Capsule { center1: vector(from), center2: vector(to), radius: metres(radius) };
            b2CreateCapsuleShape(body, def, &capsule);
        },
        Outline::Polygon(ref points) => unsafe {
            let hull = b2ComputeHull(vectors(points).as_ptr(), points.len() as i32);
            ensure!(hull.count >= 3, "Box2D refuses a polygon");
            b2CreatePolygonShape(body, def, &b2MakePolygon(&hull, 0.0));
        },
        Outline::Chain(ref points) => unsafe {
            let points = vectors(points);
            let chain = b2ChainDef {
                points: points.as_ptr(),
                count: points.len() as i32,
                materials: &def.material,
                materialCount: 1,
                ..b2DefaultChainDef()
            };
            b2CreateChain(body, &chain);
        },
        Outline::Plane => bail!("Box2D has no plane"),
    }
    Ok(())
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
        let mut this = Self { world: unsafe { b2CreateWorld(&def) }, bodies: Vec::new() };
        layout.pieces.iter().try_for_each(|piece| this.add(piece))?;
        layout.links.iter().for_each(|link| this.add_spring(link));
        layout.joints.iter().for_each(|joint| this.join(joint, layout));
        Ok(this)
    }

    fn add_spring(&mut self, link: &Link) {
        let mut def = unsafe { b2DefaultDistanceJointDef() };
        [def.base.bodyIdA, def.base.bodyIdB] = link.ends.map(|index| self.bodies[index]);
        def.base.collideConnected = true;
        def.length = metres(link.length);
        def.enableSpring = true;
        def.hertz = link.tuning.frequency as f32;
        def.dampingRatio = link.tuning.damping_ratio as f32;
        unsafe { b2CreateDistanceJoint(self.world, &def) };
    }

    fn join(&mut self, joint: &Joint, layout: &Layout) {
        // Box2D measures B against A, and a wheel travels along the x axis of A's frame.
        let place = |base: &mut b2JointDef, axis: f64| {
            [base.bodyIdB, base.bodyIdA] = joint.ends.map(|index| self.bodies[index]);
            [base.localFrameB, base.localFrameA] = [0, 1].map(|end| b2Transform {
                p: vector(joint.anchors[end]),
                q: rotation(axis - layout.pieces[joint.ends[end]].angle),
            });
        };
        let limits = joint.limits.unwrap_or_default();
        let motor = joint.motor.map(|motor| (motor.speed as f32, newton_metres(motor.torque)));
        if let Some(spring) = joint.suspension {
            let mut def = unsafe { b2DefaultWheelJointDef() };
            place(&mut def.base, FRAC_PI_2);
            def.enableSpring = true;
            (def.hertz, def.dampingRatio) = (spring.frequency as f32, spring.damping_ratio as f32);
            (def.enableLimit, def.enableMotor) = (joint.limits.is_some(), motor.is_some());
            [def.lowerTranslation, def.upperTranslation] = limits.map(metres);
            (def.motorSpeed, def.maxMotorTorque) = motor.unwrap_or_default();
            unsafe { b2CreateWheelJoint(self.world, &def) };
        } else {
            let mut def = unsafe { b2DefaultRevoluteJointDef() };
            place(&mut def.base, 0.0);
            (def.enableLimit, def.enableMotor) = (joint.limits.is_some(), motor.is_some());
            [def.lowerAngle, def.upperAngle] = limits.map(|angle| angle as f32);
            (def.motorSpeed, def.maxMotorTorque) = motor.unwrap_or_default();
            unsafe { b2CreateRevoluteJoint(self.world, &def) };
        }
    }
}

impl Simulation for Box2D {
    fn advance(&mut self, steps: u32) -> Result<Vec<f64>> {
        Ok(time_steps(steps, || unsafe { b2World_Step(self.world, 1.0 / STEP_RATE as f32, SUBSTEPS) }))
    }

    fn states(&mut self) -> Result<Vec<State>> {
        let state = |&body| {
            let (pose, velocity) = unsafe { (b2Body_GetTransform(body), b2Body_GetLinearVelocity(body)) };
            let [position, velocity] = [pose.p, velocity].map(|vector| [vector.x, vector.y].map(pixels));
            State { position, angle: libm::atan2f(pose.q.s, pose.q.c).into(), velocity }
        };
        Ok(self.bodies.iter().map(state).collect())
    }
}

impl Interactive for Box2D {
    fn add(&mut self, piece: &Piece) -> Result<()> {
        let mut def = b2BodyDef {
            type_: match piece.kind {
                Kind::Dynamic => b2BodyType_b2_dynamicBody,
                Kind::Fixed => b2BodyType_b2_staticBody,
                Kind::Kinematic => b2BodyType_b2_kinematicBody,
            },
            position: vector(piece.position),
            rotation: rotation(piece.angle),
            linearVelocity: vector(piece.velocity),
            angularVelocity: piece.spin as f32,
            ..unsafe { b2DefaultBodyDef() }
        };
        def.motionLocks.angularZ = piece.fixed_rotation;
        let mut shape = unsafe { b2DefaultShapeDef() };
        shape.material.friction = piece.surface.friction as f32;
        shape.material.restitution = piece.surface.bounce as f32;
        shape.density = piece.density as f32;
        if !piece.collides {
            shape.filter.maskBits = 0;
        }
        let body = unsafe { b2CreateBody(self.world, &def) };
        self.bodies.push(body);
        piece.outlines.iter().try_for_each(|outline| add_outline(body, &shape, outline))
    }

    fn teleport_last(&mut self, position: Point) -> Result<()> {
        let body = *self.bodies.last().context("no body")?;
        unsafe { b2Body_SetTransform(body, vector(position), b2Body_GetRotation(body)) };
        Ok(())
    }

    fn remove_last(&mut self) -> Result<()> {
        unsafe { b2DestroyBody(self.bodies.pop().context("no body")?) };
        Ok(())
    }

    fn cast_ray(&self, from: Point, travel: Point) -> Result<f64> {
        let ray = unsafe {
            b2World_CastRayClosest(self.world, vector(from), vector(travel), b2DefaultQueryFilter())
        };
        Ok(if ray.hit { ray.fraction.into() } else { 1.0 })
    }

    fn cast_shape(&self, probe: Probe, from: Point, travel: Point) -> Result<f64> {
        unsafe extern "C" fn clip(
            _: b2ShapeId,
            _: b2Pos,
            _: b2Vec2,
            share: f32,
            nearest: *mut c_void,
        ) -> f32 {
            unsafe { *nearest.cast() = share };
            share
        }
        let mut nearest = 1.0_f32;
        let (from, travel, context) = (vector(from), vector(travel), (&raw mut nearest).cast());
        unsafe {
            b2World_CastShape(
                self.world,
                from,
                &proxy(probe),
                travel,
                b2DefaultQueryFilter(),
                Some(clip),
                context,
            )
        };
        Ok(nearest.into())
    }

    fn count_overlaps(&self, probe: Probe, at: Point) -> Result<usize> {
        unsafe extern "C" fn tally(_: b2ShapeId, count: *mut c_void) -> bool {
            unsafe { *count.cast::<usize>() += 1 };
            true
        }
        let mut count = 0_usize;
        let context = (&raw mut count).cast();
        unsafe {
            b2World_OverlapShape(
                self.world,
                vector(at),
                &proxy(probe),
                b2DefaultQueryFilter(),
                Some(tally),
                context,
            )
        };
        Ok(count)
    }
}

impl Drop for Box2D {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}

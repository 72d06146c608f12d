//! The per-frame recipe of canvas tutorials, number for number, faults and all.
//!
//! A frame adds gravity to the velocity, applies the springs, adds the velocity to the position, and then visits
//! each line in order. The recipe knows nothing of friction, sleep or contacts.

use crate::body::{Flags, Link};
use crate::collide::{Form, Hull};
use crate::math::{clamp, max, min};
use crate::{
    BodyDef, BodyType, Error, Event, EventKinds, Hit, Part, Result, Shape, SpringDef, Stepping, Vec2, World,
    limits,
};

/// Each ball visits every line, so the cost grows with the square of this.
const MOST_BODIES: usize = 10_000;

fn refuse(field: &str, reason: &str) -> Result<()> {
    Err(Error::invalid(field, format!("{reason} under classic stepping; use exact stepping for this")))
}

fn is_ball(def: &BodyDef) -> bool {
    def.body_type == BodyType::Dynamic && !def.parts.is_empty()
}

impl World {
    pub(crate) fn is_classic(&self) -> bool {
        self.settings.stepping == Stepping::Classic
    }

    /// Refuses a body that the world's way of stepping can't run. `slot` is that of the body it replaces.
    pub(crate) fn check_stepping(&self, def: &BodyDef, slot: Option<u32>) -> Result<()> {
        if self.is_classic() { self.check_classic_body(def, slot) } else { Ok(()) }
    }

    /// Refuses a spring that the world's way of stepping can't run.
    pub(crate) fn check_spring_stepping(&self, def: &SpringDef) -> Result<()> {
        if self.is_classic() { check_classic_spring(def) } else { Ok(()) }
    }

    /// Refuses any joint under classic stepping.
    pub(crate) fn check_joint_stepping(&self) -> Result<()> {
        if self.is_classic() { refuse("kind", "can't be any joint") } else { Ok(()) }
    }

    /// Checks that the other way of stepping can run this world, and drops what it could not use.
    pub(crate) fn switch_stepping(&mut self, stepping: Stepping) -> Result<()> {
        if stepping == Stepping::Classic {
            self.check_classic()?;
        }
        (0..self.bodies.states.len() as u32).for_each(|body| self.forget_contacts(body));
        self.sensors.inside.clear();
        self.touching.clear();
        self.neighbours.body_changed(BodyType::Dynamic);
        Ok(())
    }

    /// Refuses a world that holds anything that classic stepping can't run.
    pub(crate) fn check_classic(&self) -> Result<()> {
        let blame = |what: &str, index: u32, error: Error| {
            Error::invalid("stepping", format!("can't be classic, because of {what} {index}: {error}"))
        };
        for body in self.bodies.slots.live() {
            self.check_classic_body(&crate::Body { bodies: &self.bodies, index: body }.def(), Some(body))
                .map_err(|error| blame("body", body, error))?;
        }
        for (id, def) in self.springs() {
            check_classic_spring(def).map_err(|error| blame("spring", id.index(), error))?;
        }
        if self.joints.slots.len() > 0 {
            return Err(Error::invalid("stepping", "can't be classic in a world with joints"));
        }
        Ok(())
    }

    fn check_classic_body(&self, def: &BodyDef, slot: Option<u32>) -> Result<()> {
        if self.body_count() + usize::from(slot.is_none()) > MOST_BODIES {
            return refuse("bodies", &format!("must be at most {MOST_BODIES} in number"));
        }
        if def.body_type == BodyType::Kinematic {
            return refuse("body_type", "can't be kinematic");
        }
        if def.sensor || def.vanish_on_hit {
            return refuse(if def.sensor { "sensor" } else { "vanish_on_hit" }, "can't be set");
        }
        if !is_ball(def) {
            let is_other =
                |part: &Part| !matches!(part.shape, Shape::Line { .. } | Shape::Plane | Shape::Chain { .. });
            return def.parts.iter().position(is_other).map_or(Ok(()), |index| {
                refuse(&format!("parts[{index}].shape"), "must be a line, chain or plane on a fixed body")
            });
        }
        if !matches!(def.parts[..], [Part { shape: Shape::Circle { .. }, position: Vec2::ZERO, .. }]) {
            return refuse("parts[0].shape", "must be one centred circle on a dynamic body");
        }
        let meets = |other: u32| {
            let theirs = &self.bodies.info(other).def;
            self.bodies.state(other).flags.has_all(Flags::DYNAMIC | Flags::SOLID)
                && def.layers & theirs.mask != 0
                && theirs.layers & def.mask != 0
        };
        if self.bodies.slots.live().any(|other| Some(other) != slot && meets(other)) {
            return refuse("mask", "must keep this ball from meeting the others, since balls can't collide");
        }
        Ok(())
    }

    /// Moves every dynamic body on by one frame.
    pub(crate) fn move_classically(&mut self, frame: f64) {
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            self.accelerate_classically(body, frame);
            let state = self.bodies.state_mut(body);
            state.centre += state.velocity * frame;
            state.angle += state.spin * frame;
            if state.is(Flags::SOLID) {
                for ground in 0..self.bodies.states.len() as u32 {
                    self.bounce_classically(body, ground, frame);
                }
            }
            self.cap_speed(body);
            let state = self.bodies.state_mut(body);
            let edge = |value| clamp(value, -limits::COORDINATE, limits::COORDINATE);
            state.centre = Vec2::new(edge(state.centre.x), edge(state.centre.y));
            state.flags.set(Flags::DRIVEN, false);
            self.bodies.infos[body as usize].take_drive();
            self.bodies.publish_pose(body);
            self.neighbours.arrive(body, &self.bodies);
        }
    }

    fn accelerate_classically(&mut self, body: u32, frame: f64) {
        let (state, info) = (self.bodies.state(body), self.bodies.info(body));
        let (acceleration, twist) = self.applied(body);
        let mut velocity = (state.velocity + acceleration * frame) * libm::exp(-info.def.drag * frame);
        let spin = (state.spin + twist * frame) * libm::exp(-info.def.spin_drag * frame);
        for link in &info.extras().links {
            let Link::Spring(spring) = *link else { continue };
            let def = &self.springs.get(spring).def;
            let [own, other] = self.spring_points(def, 1.0);
            let (direction, distance) = (other - own).split_or(Vec2::ZERO);
            let (pull, friction) = def.tuning.per_frame_pull(self.settings.step_rate);
            velocity = velocity * friction + direction * ((distance - def.length) * pull / frame);
        }
        let state = self.bodies.state_mut(body);
        (state.velocity, state.spin) = (velocity, spin);
        self.cap_speed(body);
    }

    fn bounce_classically(&mut self, ball: u32, ground: u32, frame: f64) {
        let fixed = self.bodies.state(ground);
        if !fixed.is(Flags::SOLID) || fixed.is(Flags::DYNAMIC) || !self.bodies.layers_meet(ball, ground) {
            return;
        }
        for piece in 0..self.bodies.collider(ground).pieces().len() as u32 {
            let Form::Hull(line) = &self.bodies.piece(ground, piece).form else { continue };
            let Some((down, depth)) = self.classic_hit(ball, ground, line, frame) else { continue };
            let bounce = self.bodies.material(ball, 0).bounce_with(self.bodies.material(ground, piece));
            let state = self.bodies.state_mut(ball);
            let speed = state.velocity.dot(down);
            state.centre -= down * (depth + state.reach);
            state.velocity -= down * (speed * (1.0 + bounce));
            let point = state.centre + down * state.reach;
            // A ball at rest is put back every frame, which is no impact.
            if speed > 1.01 * self.applied(ball).0.length() * frame {
                let [a, b] = [ball.min(ground), ball.max(ground)].map(|body| self.bodies.id(body));
                let normal = if ball < ground { down } else { -down };
                let impulse = speed * (1.0 + bounce) * self.bodies.info(ball).mass;
                self.events.report(
                    EventKinds::HIT,
                    Event::Hit(Hit { a, b, time: frame, point, normal, speed, impulse }),
                );
            }
        }
    }

    /// The line's downward direction and the centre's depth below it, if the recipe calls this a hit.
    fn classic_hit(&self, ball: u32, ground: u32, line: &Hull, frame: f64) -> Option<(Vec2, f64)> {
        let (ball, place) = (self.bodies.state(ball), self.bodies.state(ground).frame());
        let [from, to] = line.edge(0).map(|point| place.to_world(point));
        let down = -line.corners()[0].normal.turn(place.rotation);
        let depth = (ball.centre - from).dot(down);
        let is_over =
            ball.centre.x + ball.reach > min(from.x, to.x) && ball.centre.x - ball.reach < max(from.x, to.x);
        let came_from_above = depth < ball.velocity.dot(down) * frame;
        (depth > -ball.reach && (line.is_plane() || (is_over && came_from_above))).then_some((down, depth))
    }
}

fn check_classic_spring(def: &SpringDef) -> Result<()> {
    if def.b.body().is_some() {
        return refuse("b", "must be a point or the pointer");
    }
    if def.anchor_a != Vec2::ZERO {
        return refuse("anchor_a", "must be zero");
    }
    Ok(())
}

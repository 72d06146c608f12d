//! The per-frame recipe of canvas tutorials, number for number, faults and all.
//!
//! A frame adds gravity to the velocity, applies the springs, adds the velocity to the position, and then visits
//! each line in order. The recipe knows nothing of friction, sleep or contacts.

use super::context::StepContext;
use super::trajectory::{Forces, cap_speed};
use crate::base::limits;
use crate::base::math::{clamp, max, min};
use crate::geometry::{Form, Hull};
use crate::model::body::{Bodies, Flags, Link};
use crate::model::event::Events;
use crate::{Event, EventKinds, Hit, Vec2};

/// Moves every dynamic body on by one frame.
#[inline(never)]
pub(super) fn advance(cx: StepContext, bodies: &mut Bodies, events: &mut Events) {
    ClassicStep { cx, bodies, events }.run(cx.duration);
}

struct ClassicStep<'a> {
    cx: StepContext<'a>,
    bodies: &'a mut Bodies,
    events: &'a mut Events,
}

impl ClassicStep<'_> {
    fn applied(&self, body: u32) -> (Vec2, f64) {
        Forces::new(self.cx.settings, self.cx.links, self.bodies).applied(body, self.bodies.state(body))
    }

    fn run(&mut self, frame: f64) {
        for index in 0..self.bodies.awake.len() {
            let body = self.bodies.awake[index];
            self.accelerate(body, frame);
            let state = self.bodies.state_mut(body);
            state.centre += state.velocity * frame;
            state.angle += state.spin * frame;
            if state.is(Flags::SOLID) {
                for ground in 0..self.bodies.states.len() as u32 {
                    self.bounce(body, ground, frame);
                }
            }
            cap_speed(self.cx, self.bodies, body);
            let state = self.bodies.state_mut(body);
            let edge = |value| clamp(value, -limits::COORDINATE, limits::COORDINATE);
            state.centre = Vec2::new(edge(state.centre.x), edge(state.centre.y));
            let pose = self.bodies.state(body).pose(self.bodies.info(body));
            self.bodies.poses[body as usize] = [self.bodies.pose(body), pose];
        }
    }

    fn accelerate(&mut self, body: u32, frame: f64) {
        let (state, info) = (self.bodies.state(body), self.bodies.info(body));
        let (acceleration, twist) = self.applied(body);
        let mut velocity = (state.velocity + acceleration * frame) * libm::exp(-info.def.drag * frame);
        let spin = (state.spin + twist * frame) * libm::exp(-info.def.spin_drag * frame);
        for link in &info.extras().links {
            let Link::Spring(spring) = *link else { continue };
            let def = &self.cx.links.springs.get(spring).def;
            let [own, other] = self.cx.links.spring_points(def, &self.bodies.poses);
            let (direction, distance) = (other - own).split_or(Vec2::ZERO);
            let (pull, friction) = def.tuning.per_frame_pull(self.cx.settings.step_rate);
            velocity = velocity * friction + direction * ((distance - def.length) * pull / frame);
        }
        let state = self.bodies.state_mut(body);
        (state.velocity, state.spin) = (velocity, spin);
        cap_speed(self.cx, self.bodies, body);
    }

    fn bounce(&mut self, ball: u32, ground: u32, frame: f64) {
        let fixed = self.bodies.state(ground);
        if !fixed.is(Flags::SOLID) || fixed.is(Flags::DYNAMIC) || !self.bodies.are_compatible(ball, ground) {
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
                let (normal, pieces) = if ball < ground { (down, [0, piece]) } else { (-down, [piece, 0]) };
                let parts = self.bodies.part_refs([a.index(), b.index()], pieces);
                let impulse = speed * (1.0 + bounce) * self.bodies.info(ball).mass;
                self.events.report(
                    EventKinds::HIT,
                    Event::Hit(Hit { a, b, parts, time: frame, point, normal, speed, impulse }),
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

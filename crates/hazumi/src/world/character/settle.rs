//! After a step: keeps a character on the ground, and finds what it touches.

use super::probe::Foothold;
use super::steer::LIFT_OFF;
use super::{Stride, Walker};
use crate::Vec2;
use crate::base::math::{clamp, max};
use crate::base::tolerance::{STILL, TOUCH};

/// Over a sharper bend in the ground than the angle of this cosine, it keeps only part of its speed.
const SHARPEST_BEND: f64 = 0.3;

impl Walker<'_> {
    pub(super) fn settle(&mut self, stride: Stride) {
        let (known, carried) = (self.gait.ground.take(), self.gait.carried);
        (self.gait.effort, self.gait.dropping) = (Vec2::ZERO, max(self.gait.dropping - self.duration, 0.0));
        self.keep_gait();
        if self.state().velocity.length() < STILL {
            self.state_mut().velocity = Vec2::ZERO;
        }
        let (mut ground, wall) = self.footing(known.is_some());
        self.gait.wall = wall;
        let (pace, velocity) = (stride.velocities[1] - carried, self.state().velocity);
        let Some(known) = known else {
            let rests = |&ground: &Foothold| {
                (velocity - self.velocity_of(ground, false)).dot(ground.surface.normal) < LIFT_OFF
            };
            return ground.filter(rests).into_iter().for_each(|ground| self.touch_down(ground, stride));
        };
        // A bend in the ground can turn its pace upwards, but only a hit can add to it.
        let pace = pace.cross(known.normal).abs();
        if (velocity - carried).dot(known.normal) > pace + LIFT_OFF {
            return;
        }
        let has_left = ground.is_none();
        if has_left {
            let drop = self.def.step_height + pace * self.duration * libm::tan(self.def.max_slope) + TOUCH;
            let Some((below, distance)) = self.slide(Vec2::ZERO, self.up * -drop) else { return };
            self.shift(self.up * -distance);
            (ground, self.gait.wall) = self.footing(true);
            if ground.is_none() && !self.is_standable(below.surface) {
                return self.shift(self.up * distance);
            }
            ground = ground.or(Some(below));
        }
        let Some(ground) = ground else { return };
        let (normal, carried) = (ground.surface.normal, self.velocity_of(ground, false));
        let along = (velocity - carried).dot(normal.perp());
        // It keeps its speed over a bend, which has left it only the cosine's share along the new ground.
        let most = max(pace, along.abs());
        let along = clamp(along / max(normal.dot(known.normal), SHARPEST_BEND), -most, most);
        self.follow(ground, carried, along, has_left);
    }

    /// Lands. It has no friction, so a slope has turned its fall into a slide, which is taken back.
    fn touch_down(&mut self, ground: Foothold, Stride { start, velocities: [first, last], .. }: Stride) {
        let (tangent, carried, right) =
            (ground.surface.normal.perp(), self.velocity_of(ground, false), self.up.perp());
        let mut along = (self.state().velocity - carried).dot(tangent);
        let slip = (self.state().centre - start - first.lerp(last, 0.5) * self.duration).dot(right);
        let downhill = -tangent.dot(self.up);
        if (self.state().velocity - last).dot(right) * downhill > 0.0
            && downhill.abs() > STILL
            && self.gait.wall.is_none()
        {
            along = (last - carried).dot(right);
            let back = tangent * (-slip / tangent.dot(right));
            if slip * downhill > 0.0 && self.slide(Vec2::ZERO, back).is_none() {
                self.shift(back);
            }
        }
        self.follow(ground, carried, along, false);
    }

    /// Gives it a speed along its ground. Across that it moves as the ground does, unless it presses on a dynamic one.
    fn follow(&mut self, ground: Foothold, carried: Vec2, along: f64, has_left: bool) {
        let (normal, presses) = (ground.surface.normal, self.is_dynamic(ground.surface) && !has_left);
        let rise = if presses { (self.state().velocity - carried).dot(normal) } else { 0.0 };
        self.state_mut().velocity = carried + normal.perp() * along + normal * rise;
        self.land(ground.surface, carried);
    }

    fn shift(&mut self, shift: Vec2) {
        self.nudge(shift);
        self.world.model.bodies.poses[self.body as usize][1].position += shift;
    }
}

//! Before a step: a character's jump, and the force of its legs.

use super::probe::{Foothold, LEANING};
use super::{Stride, Walker};
use crate::Vec2;
use crate::base::math::{clamp, max, min};
use crate::base::tolerance::TOUCH;
use crate::step::Forces;

/// A character that rises off its ground faster than this, in px/s, has been thrown.
pub(super) const LIFT_OFF: f64 = 10.0;
/// To be stepped onto, a ledge needs this many px of room above it.
const LEDGE: f64 = 1.0;
/// It is lifted this many px clear of the step.
const CLEARANCE: f64 = 0.2 * TOUCH;
/// Once it has fallen this many px into a one-way floor, it is through.
const THROUGH: f64 = 1.5;
/// Seen from above, it leans on a wall that it slides along with this share of its push.
const LEAN: f64 = 0.05;

impl Walker<'_> {
    pub(super) fn steer(&mut self) -> Stride {
        if let Some(shift) = self.way_out() {
            self.nudge(shift);
        }
        let (model, state) = (&self.world.model, self.state());
        let (kick, _) =
            Forces::new(&model.settings, &model.links, &model.bodies).kick(self.body, state, self.duration);
        let outside = kick / self.duration - self.gravity;
        if self.gait.walk != Vec2::ZERO {
            self.state_mut().calm = 0;
        }
        if self.up == Vec2::ZERO {
            self.walk_from_above(outside);
        } else {
            let ground = self.take_ground(outside);
            match self.jump(ground) {
                Some(ground) => self.walk_on(ground, outside),
                None => self.walk_in_air(),
            }
        }
        let state = self.state();
        let last = state.velocity + (self.gait.effort + outside + self.gravity) * self.duration;
        Stride { body: self.body, start: state.centre, velocities: [state.velocity, last] }
    }

    /// The seconds that it takes to reach its speed, and its greatest acceleration.
    fn agility(&self) -> (f64, f64) {
        let time = max(self.def.acceleration_time, self.duration);
        (time, max(self.def.speed, 1.0) / time)
    }

    /// The acceleration that takes `velocity` to the one wanted. Wind, drag and applied forces (`outside`) shift that by
    /// what they would do in its acceleration time.
    fn effort(&self, wanted: Vec2, velocity: Vec2, outside: Vec2) -> Vec2 {
        let (time, most) = self.agility();
        ((wanted + outside * time - velocity) / self.duration - outside).capped(most)
    }

    fn walk_from_above(&mut self, outside: Vec2) {
        let mut wanted = self.heading() * self.def.speed;
        if let Some(wall) = self.footing(false).1.filter(|&wall| !self.is_dynamic(wall)) {
            wanted -= wall.normal * (min(wanted.dot(wall.normal), 0.0) * (1.0 - LEAN));
        }
        self.gait.effort = self.effort(wanted, self.state().velocity, outside);
        (self.gait.ground, self.gait.jump_wanted) = (None, None);
    }

    /// Finds its ground, unless it has been thrown off that, and gives it the ground's motion in this step.
    fn take_ground(&mut self, outside: Vec2) -> Option<Foothold> {
        let (known, velocity) = (self.gait.ground, self.state().velocity);
        let (ground, wall) = self.footing(known.is_some());
        (self.gait.ground, self.gait.wall) = (None, wall);
        let ground = ground.filter(|ground| (self.gravity + outside).dot(ground.surface.normal) < 0.0)?;
        let (normal, carried) = (ground.surface.normal, self.velocity_of(ground, true));
        let relative = velocity - if known.is_some() { self.gait.carried } else { carried };
        let before = known.map_or(normal, |known| known.normal);
        if relative.dot(before) > LIFT_OFF || (known.is_none() && relative.dot(normal) < -LIFT_OFF) {
            return None;
        }
        let along = relative.dot(before.perp());
        // A dynamic ground and its rider press on each other as any two bodies do.
        let rise = if self.is_dynamic(ground.surface) { (velocity - carried).dot(normal) } else { 0.0 };
        self.state_mut().velocity = carried + normal.perp() * along + normal * rise;
        self.land(ground.surface, carried);
        Some(ground)
    }

    pub(super) fn land(&mut self, ground: crate::Surface, carried: Vec2) {
        let gait = &mut self.gait;
        (gait.ground, gait.carried, gait.coyote) =
            (Some(ground), carried, self.def.coyote_time + 0.5 * self.duration);
        (gait.is_jumping, gait.air_jumps_made) = (false, 0);
    }

    /// Makes a jump that is wanted, or cuts one short. Returns the ground, unless it has left that.
    fn jump(&mut self, mut ground: Option<Foothold>) -> Option<Foothold> {
        let (gait, def, up) = (&mut self.gait, self.def, self.up);
        let state = self.world.model.bodies.state_mut(self.body);
        let rising = |carried: Vec2| (state.velocity - carried).dot(up);
        if ground.is_none() {
            gait.coyote = max(gait.coyote - self.duration, 0.0);
        }
        let (mut change, launch) = (0.0, (2.0 * self.gravity.length() * def.jump_height).sqrt());
        // A spring or a blast has thrown it higher than it jumps. Neither a jump nor a cut may take from that.
        let is_thrown = ground.is_none() && rising(gait.carried) > launch;
        if is_thrown {
            (gait.coyote, gait.is_jumping) = (0.0, false);
        }
        if let Some(waited) = gait.jump_wanted.take() {
            if gait.coyote > 0.0 || (gait.air_jumps_made < def.air_jumps && !is_thrown) {
                if gait.coyote == 0.0 {
                    gait.air_jumps_made += 1;
                    gait.carried -= up * gait.carried.dot(up);
                }
                change = launch - rising(gait.carried);
                (ground, gait.ground, gait.coyote, gait.is_jumping) = (None, None, 0.0, true);
            } else {
                gait.jump_wanted = Some(waited + self.duration)
                    .filter(|&waited| waited < def.jump_buffer + 0.5 * self.duration);
            }
        }
        let speed = rising(gait.carried) + change;
        if gait.is_jumping && gait.is_cut && speed > 0.0 {
            change -= speed * (1.0 - def.jump_cut);
        }
        gait.is_jumping &= speed > 0.0 && !gait.is_cut;
        gait.is_cut &= gait.jump_wanted.is_some();
        state.velocity += up * change;
        ground
    }

    fn walk_on(&mut self, Foothold { surface, is_edge, .. }: Foothold, outside: Vec2) {
        let (right, carried) = (self.right(), self.gait.carried);
        let tangent = surface.normal.perp() * right.dot(surface.normal.perp()).signum();
        let (wanted, along) =
            (self.heading().dot(right) * self.def.speed, (self.state().velocity - carried).dot(tangent));
        let effort = self.effort(tangent * wanted, tangent * along, tangent * outside.dot(tangent));
        let change = (effort + outside).dot(tangent) * self.duration;
        // Its legs also bear the part of its weight that would slide it downhill.
        let hold = if is_edge { -self.gravity } else { -tangent * self.gravity.dot(tangent) };
        (self.gait.effort, self.gait.stride) =
            (effort + hold, clamp(along + change, -self.def.speed, self.def.speed));

        let travel = (along + 0.5 * change) * self.duration;
        let ahead = (travel != 0.0).then(|| self.slide(Vec2::ZERO, tangent * travel)).flatten();
        let Some((obstacle, distance)) = ahead.filter(|(hit, _)| !self.is_gentle(hit.surface.normal)) else {
            return;
        };
        let reaches = [max(travel.abs(), distance + LEDGE), distance + LEDGE];
        if let Some(rise) =
            reaches.into_iter().find_map(|reach| self.step_up(right * (reach * travel.signum())))
        {
            // It crosses the edge level, as if on ground at that height.
            self.nudge(self.up * rise);
            self.state_mut().velocity = carried + right * along;
            self.gait.effort = right * effort.dot(tangent) - self.gravity;
            self.gait.ground = Some(crate::Surface { normal: self.up, ..surface });
        } else if (obstacle.surface.normal.dot(self.up) > LEANING
            || tangent.dot(self.up) * travel.signum() > LEANING)
            && !self.is_dynamic(obstacle.surface)
        {
            // It stops at the foot of a steep slope, or at a wall on its way uphill. Either would throw it upwards.
            let arriving = distance * travel.signum() / self.duration;
            self.state_mut().velocity += tangent * (arriving - along);
            (self.gait.effort, self.gait.stride) = (hold - tangent * outside.dot(tangent), 0.0);
        }
    }

    /// How far it must rise to stand on a step that it would meet in going `forward`.
    fn step_up(&self, forward: Vec2) -> Option<f64> {
        let most = self.def.step_height + 2.0 * TOUCH;
        let room = self.slide(Vec2::ZERO, self.up * most).map_or(most, |(_, distance)| distance);
        if self.slide(self.up * room, forward).is_some() {
            return None;
        }
        let (tread, drop) = self.slide(self.up * room + forward, self.up * -room)?;
        let is_low = self.height_of(tread.surface.point) <= most;
        (is_low && self.is_standable(tread.surface) && drop < room).then_some(room - drop + CLEARANCE)
    }

    /// Changes only the part of its speed that is its own doing, so it keeps what a platform, a blast or the wind gave it.
    fn walk_in_air(&mut self) {
        let (right, wall) = (self.right(), self.gait.wall);
        if wall.is_some_and(|wall| wall.normal.dot(self.gait.carried) < 0.0) {
            self.gait.carried = self.up * self.gait.carried.dot(self.up);
        }
        let (speed, wanted) = (
            (self.state().velocity - self.gait.carried).dot(right),
            self.heading().dot(right) * self.def.speed,
        );
        let own = clamp(self.gait.stride, min(speed, 0.0), max(speed, 0.0));
        let most = self.agility().1 * self.def.air_control * self.duration;
        let mut change = clamp(wanted - own, -most, most);
        if change * wanted > 0.0 {
            change = min(change.abs(), max(wanted.abs() - speed * wanted.signum(), 0.0)) * wanted.signum();
        }
        // Pushing into a steep slope would climb it.
        if wall
            .is_some_and(|wall| wall.normal.dot(self.up) > LEANING && wall.normal.dot(right) * change < 0.0)
        {
            change = 0.0;
        }
        (self.gait.effort, self.gait.stride) = (right * (change / self.duration), own + change);
    }

    pub(super) fn begin_drop(&mut self) {
        let bodies = &self.world.model.bodies;
        let is_one_way = |&Foothold { surface, piece, .. }: &Foothold| {
            bodies.placed(surface.body.index(), piece, self.state().frame()).solid_side().is_some()
        };
        if self.footing(false).0.as_ref().is_some_and(is_one_way) {
            self.gait.dropping = (2.0 * THROUGH / self.gravity.length()).sqrt();
            (self.gait.ground, self.gait.coyote) = (None, 0.0);
        }
    }
}

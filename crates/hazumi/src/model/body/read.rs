//! Reading a body.

use super::{Bodies, Flags, State};
use crate::geometry::Collider;
use crate::{
    BodyDef, BodyId, BodyType, Bounds, Character, Field, Material, Part, Pose, Surface, Tiles, Vec2,
};
use std::fmt;

/// A body in a world, for reading.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(crate) bodies: &'a Bodies,
    pub(crate) index: u32,
}

impl fmt::Debug for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Body").field(&self.id()).field(&self.def()).finish()
    }
}

impl<'a> Body<'a> {
    fn state(self) -> &'a State {
        self.bodies.state(self.index)
    }

    fn stored(self) -> &'a BodyDef {
        &self.bodies.info(self.index).def
    }

    /// Its id.
    pub fn id(self) -> BodyId {
        self.bodies.id(self.index)
    }

    /// The definition of a body just like this one is now.
    pub fn def(self) -> BodyDef {
        let parts = self.bodies.info(self.index).copy_parts(self.bodies.collider(self.index));
        let def = BodyDef { parts, user_data: self.user_data(), ..self.stored().clone() }
            .position(self.position())
            .angle(self.angle());
        def.velocity(self.state().velocity).spin(self.state().spin)
    }

    /// What moves it.
    pub fn body_type(self) -> BodyType {
        self.stored().body_type
    }

    /// Its shapes, as they were given.
    pub fn parts(self) -> &'a [Part] {
        self.bodies.info(self.index).parts(self.bodies.collider(self.index))
    }

    /// Whether any of its parts has a name.
    pub fn has_named_parts(self) -> bool {
        self.bodies.info(self.index).own_parts().iter().any(|part| part.name.is_some())
    }

    /// What its parts are made of, unless they say otherwise.
    pub fn material(self) -> Material {
        self.stored().material
    }

    /// Its position and angle.
    pub fn pose(self) -> Pose {
        self.bodies.pose(self.index)
    }

    /// The origin of its frame, in px.
    pub fn position(self) -> Vec2 {
        self.pose().position
    }

    /// Radians, clockwise on screen. It keeps counting past a full turn.
    pub fn angle(self) -> f64 {
        self.pose().angle
    }

    /// The pose for drawing between steps: before the last step at `blend` 0, and after it at 1.
    pub fn interpolated_pose(self, blend: f64) -> Pose {
        let [before, after] = self.bodies.poses[self.index as usize];
        if blend >= 1.0 || blend.is_nan() || before == after {
            return after;
        }
        let blend = crate::base::math::max(blend, 0.0);
        let angle = before.angle + (after.angle - before.angle) * blend;
        if !self.state().is(Flags::ECCENTRIC) {
            return Pose::new(before.position.lerp(after.position, blend), angle);
        }
        // It is the centre of mass that moves in a line.
        let local = self.bodies.info(self.index).local_centre;
        Pose::new(before.to_world(local).lerp(after.to_world(local), blend) - local.rotate(angle), angle)
    }

    /// The velocity and spin that took it to a pose in the last step, or else its own.
    fn motion(self) -> (Vec2, f64) {
        let state = self.state();
        let moved =
            state.is(Flags::KINEMATIC).then(|| self.bodies.info(self.index).extras().last_drive).flatten();
        moved.map_or((state.velocity, state.spin), |drive| (drive.linear, drive.angular))
    }

    /// The velocity of its centre of mass, in px/s. After a step in which it was moved to a pose, it is the velocity
    /// that took it there.
    pub fn velocity(self) -> Vec2 {
        self.motion().0
    }

    /// In rad/s.
    pub fn spin(self) -> f64 {
        self.motion().1
    }

    /// Its mass; 0 unless it is dynamic.
    pub fn mass(self) -> f64 {
        self.bodies.info(self.index).mass
    }

    /// Its moment of inertia about the centre of mass; 0 unless it is dynamic.
    pub fn inertia(self) -> f64 {
        self.bodies.info(self.index).inertia
    }

    /// Its centre of mass, in the world. A fixed or kinematic body's is its position.
    pub fn centre_of_mass(self) -> Vec2 {
        self.state().centre
    }

    /// The smallest upright box round it. A plane's reaches beyond every coordinate.
    pub fn bounds(self) -> Bounds {
        self.bodies.collider(self.index).bounds(self.state().frame())
    }

    /// Whether it has come to rest and stopped costing time.
    pub fn is_asleep(self) -> bool {
        self.state().is_asleep()
    }

    /// Whether it is switched on.
    pub fn is_enabled(self) -> bool {
        self.stored().enabled
    }

    /// Whether it comes back at the other side of the view.
    pub fn wraps(self) -> bool {
        self.stored().wraps
    }

    /// How it walks and jumps, if it is a character.
    pub fn character(self) -> Option<Character> {
        self.stored().character
    }

    /// Its field, if it has one.
    pub fn field(self) -> Option<Field> {
        self.stored().field
    }

    /// What a character stood on at the end of the last step.
    pub fn ground(self) -> Option<Surface> {
        self.bodies
            .info(self.index)
            .extras()
            .gait
            .as_ref()?
            .ground
            .filter(|ground| self.bodies.slots.holds(ground.body.0))
    }

    /// The wall, or the slope too steep to stand on, that a character touched at the end of the last step.
    pub fn wall(self) -> Option<Surface> {
        self.bodies
            .info(self.index)
            .extras()
            .gait
            .as_ref()?
            .wall
            .filter(|wall| self.bodies.slots.holds(wall.body.0))
    }

    /// Its tile map, if it is one.
    pub fn tiles(self) -> Option<&'a Tiles> {
        if let Collider::Tiles(grid) = self.bodies.collider(self.index) { Some(&grid.tiles) } else { None }
    }

    /// The column and row of its tile map that hold a point of the world.
    pub fn cell_at(self, point: impl Into<Vec2>) -> Option<[u32; 2]> {
        let Collider::Tiles(grid) = self.bodies.collider(self.index) else { return None };
        grid.cell_at(self.to_local(point))
    }

    /// Whether it is a sensor.
    pub fn is_sensor(self) -> bool {
        self.stored().sensor
    }

    /// Its tags.
    pub fn tags(self) -> &'a [String] {
        &self.stored().tags
    }

    /// Whether it has this tag.
    pub fn has_tag(self, tag: &str) -> bool {
        self.tags().iter().any(|own| own == tag)
    }

    /// The number that you gave it.
    pub fn user_data(self) -> u64 {
        self.bodies.info(self.index).user_data
    }

    /// A point of its frame, in the world.
    pub fn to_world(self, point: impl Into<Vec2>) -> Vec2 {
        self.pose().to_world(point)
    }

    /// A point of the world, in its frame.
    pub fn to_local(self, point: impl Into<Vec2>) -> Vec2 {
        self.pose().to_local(point)
    }

    /// A velocity or direction along its axes, along the world's. Its own motion is not added.
    pub fn velocity_to_world(self, velocity: impl Into<Vec2>) -> Vec2 {
        velocity.into().rotate(self.angle())
    }

    /// A velocity or direction along the world's axes, along its own. Its own motion is not taken off.
    pub fn velocity_to_local(self, velocity: impl Into<Vec2>) -> Vec2 {
        velocity.into().rotate(-self.angle())
    }

    /// The velocity of its material at a point of the world.
    pub fn velocity_at(self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + (point.into() - self.centre_of_mass()).perp() * self.spin()
    }
}

//! A body as users describe it.

use crate::base::builder::setters;
use crate::base::check;
use crate::base::limits;
use crate::{Character, Error, Field, Material, Part, Result, Shape, Vec2};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyType {
    /// Gravity, forces and hits.
    #[default]
    Dynamic,
    /// Nothing.
    Fixed,
    /// Its own velocity and spin, whatever is in the way. It turns about its position.
    Kinematic,
}

/// Everything about a body. The default has no shape: it has mass 1 and touches nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub body_type: BodyType,
    /// Its shapes.
    pub parts: Vec<Part>,
    /// What the parts are made of, unless they say otherwise.
    pub material: Material,
    /// The origin of its frame, in px.
    pub position: Vec2,
    /// Radians, clockwise on screen.
    pub angle: f64,
    /// Of the centre of mass, in px/s.
    pub velocity: Vec2,
    /// In rad/s.
    pub spin: f64,
    /// The total mass. Without it, mass follows from density.
    pub mass: Option<f64>,
    /// Multiplies the world's gravity. The default is 1.
    pub gravity_scale: f64,
    /// Whether hits and torque leave its spin alone.
    pub fixed_rotation: bool,
    /// The rate at which velocity decays, per second: it falls to 1/e in `1 / drag` seconds.
    pub drag: f64,
    /// The same for spin.
    pub spin_drag: f64,
    /// A cap on its speed, in px/s.
    pub max_speed: Option<f64>,
    /// Whether it reports what passes through it and stops nothing.
    pub sensor: bool,
    /// Whether its first hit removes it, within the step, so that it is never struck twice.
    pub vanish_on_hit: bool,
    /// The layers that it is on, a bit each. The default is the first alone.
    pub layers: u32,
    /// The layers that it meets. Two bodies meet when each one's mask has a layer of the other. The default is all.
    pub mask: u32,
    /// Bodies of one group never meet.
    pub group: Option<String>,
    /// Whether its sensors notice other sensors too.
    pub sees_sensors: bool,
    /// A hit that would pass this impulse removes it instead, and costs the other body only this much.
    pub break_impulse: Option<f64>,
    /// In its frame, in place of the one that its shapes give. Its inertia stays as they give it.
    pub centre_of_mass: Option<Vec2>,
    /// Whether it comes back at the other side when it leaves the settings' view.
    pub wraps: bool,
    /// Switched off, it keeps its id, pose and velocity, but is not moved, met or found, and its springs and joints
    /// are idle. The default is on.
    pub enabled: bool,
    /// What it does to the bodies round it.
    pub field: Option<Field>,
    /// Makes it walk and jump.
    pub character: Option<Character>,
    /// Labels of your own.
    pub tags: Vec<String>,
    /// A number of your own, such as an entity's id.
    pub user_data: u64,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            body_type: BodyType::Dynamic,
            parts: Vec::new(),
            material: Material::default(),
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            mass: None,
            gravity_scale: 1.0,
            fixed_rotation: false,
            drag: 0.0,
            spin_drag: 0.0,
            max_speed: None,
            sensor: false,
            vanish_on_hit: false,
            layers: 1,
            mask: u32::MAX,
            group: None,
            sees_sensors: false,
            break_impulse: None,
            centre_of_mass: None,
            wraps: false,
            enabled: true,
            field: None,
            character: None,
            tags: Vec::new(),
            user_data: 0,
        }
    }
}

macro_rules! material_setters {
    ($($name:ident),+) => {$(
        #[doc = concat!("Sets the material's [`", stringify!($name), "`](field@Material::", stringify!($name), ").")]
        #[must_use]
        pub fn $name(mut self, $name: f64) -> Self {
            self.material.$name = $name;
            self
        }
    )+};
}

impl BodyDef {
    /// A body that falls and bounces.
    pub fn dynamic(shape: impl Into<Part>) -> Self {
        Self { parts: vec![shape.into()], ..Self::default() }
    }

    /// A body that never moves.
    pub fn fixed(shape: impl Into<Part>) -> Self {
        Self::dynamic(shape).body_type(BodyType::Fixed)
    }

    /// A body that moves as it is told.
    pub fn kinematic(shape: impl Into<Part>) -> Self {
        Self::dynamic(shape).body_type(BodyType::Kinematic)
    }

    /// Adds another shape.
    #[must_use]
    pub fn part(mut self, part: impl Into<Part>) -> Self {
        self.parts.push(part.into());
        self
    }

    /// Adds a tag.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    setters! {
        body_type: BodyType, material: Material, position: Vec2 as Into, angle: f64, velocity: Vec2 as Into,
        spin: f64, mass: f64 as Some, gravity_scale: f64, fixed_rotation: bool, drag: f64, spin_drag: f64,
        max_speed: f64 as Some, sensor: bool, vanish_on_hit: bool, layers: u32, mask: u32, user_data: u64,
        group: String as Some, sees_sensors: bool, break_impulse: f64 as Some, centre_of_mass: Vec2 as Some,
        wraps: bool, enabled: bool, field: Field as Some, character: Character as Some,
    }

    material_setters!(density, bounce, friction, rolling_resistance, surface_speed);

    pub(crate) fn check(&self) -> Result<()> {
        if self.parts.len() > limits::POINTS {
            return Err(Error::invalid("parts", format!("must be at most {} in number", limits::POINTS)));
        }
        for (index, part) in self.parts.iter().enumerate() {
            part.check().map_err(|error| error.within(&format!("parts[{index}]")))?;
        }
        self.material.check()?;
        check::point("position", self.position)?;
        check::angle("angle", self.angle)?;
        self.check_motion(self.velocity, self.spin)?;
        self.mass.map_or(Ok(()), |mass| check::range("mass", mass, 1e-9, 1e18))?;
        check::magnitude("gravity_scale", self.gravity_scale, 1e3)?;
        check::range("drag", self.drag, 0.0, 1e6)?;
        check::range("spin_drag", self.spin_drag, 0.0, 1e6)?;
        check::range("break_impulse", self.break_impulse.unwrap_or_default(), 0.0, limits::FORCE)?;
        check::vector("centre_of_mass", self.centre_of_mass.unwrap_or_default(), limits::LARGEST_SIZE)?;
        self.field.iter().try_for_each(Field::check).map_err(|error| error.within("field"))?;
        self.character.iter().try_for_each(Character::check).map_err(|error| error.within("character"))?;
        self.max_speed.map_or(Ok(()), |speed| check::range("max_speed", speed, 0.0, limits::SPEED))
    }

    pub(crate) fn check_motion(&self, velocity: Vec2, spin: f64) -> Result<()> {
        check::vector("velocity", velocity, limits::SPEED)?;
        check::magnitude("spin", spin, limits::SPEED)?;
        if self.body_type == BodyType::Fixed && (velocity != Vec2::ZERO || spin != 0.0) {
            let field = if velocity == Vec2::ZERO { "spin" } else { "velocity" };
            return Err(Error::invalid(field, "must be 0 on a fixed body; make it kinematic to move it"));
        }
        Ok(())
    }

    /// The radius, if the body is one circle.
    pub(crate) fn radius_mut(&mut self) -> Option<&mut f64> {
        match self.parts.as_mut_slice() {
            [Part { shape: Shape::Circle { radius }, .. }] => Some(radius),
            _ => None,
        }
    }
}

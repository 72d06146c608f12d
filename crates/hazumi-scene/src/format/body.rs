//! Bodies: the engine's definition, the look, and what else a scene knows of one.

use std::collections::HashSet;
use std::sync::Arc;

use hazumi::{BodyDef, BodyType, Vec2, limits::*};

use super::field::{Parse, Text, each, text, words};
use super::gameplay::patch_object;
use super::record::{Record, Slot::*, Slots, conflict, repeated_key};
use super::shape::{material_slots, read_part, write_part};
use crate::problem::{Step, within};
use crate::{Look, Problem, Result, Value, limits};

words!(BodyType { Dynamic: "dynamic", Fixed: "fixed", Kinematic: "kinematic" });
words!(LeaveView { Keep: "keep", Remove: "remove", Respawn: "respawn", Wrap: "wrap" });

/// What becomes of a body that leaves the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LeaveView {
    #[default]
    Keep,
    Remove,
    Respawn,
    Wrap,
}

/// Everything that a scene file says of one body.
#[derive(Clone, Debug)]
pub(crate) struct BodySpec {
    pub def: BodyDef,
    pub traits: Traits,
    pub look: Look,
}

/// What neither the engine nor a renderer needs to know of a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub name: Option<Text>,
    pub data: Option<Arc<Value>>,
    /// `None` follows the scene.
    pub draggable: Option<bool>,
    /// `None` follows the scene.
    pub leave_view: Option<LeaveView>,
    pub home: Option<Box<Home>>,
    /// Whether it was put to sleep, rather than falling asleep. Only then does a saved scene say so.
    pub asleep: bool,
    /// The index of the emitter whose cap the body counts towards.
    pub emitter: Option<u64>,
}

/// The state that a body respawns in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Home {
    pub position: Vec2,
    pub angle: f64,
    pub velocity: Vec2,
    pub spin: f64,
}

/// Reads a body and gives its physics alone. The engine checks its ranges when it is used.
pub fn read_body_def(value: &Value) -> Result<BodyDef> {
    BodySpec::parse(value).map(|spec| spec.def)
}

impl BodySpec {
    pub fn new() -> Self {
        Self { def: BodyDef::default(), traits: Traits::default(), look: Look::PLAIN }
    }

    /// Whether a patch has any key that the engine must hear of.
    pub fn changes_physics(patch: &Value) -> bool {
        let (mut traits, mut look) = (Traits::default(), Look::PLAIN);
        let mut others = traits.slots();
        others.extend(look.slots());
        patch.entries().iter().any(|(key, _)| others.iter().all(|(other, _)| other != key))
    }

    /// Changes the keys that `value` has.
    pub fn patch(&mut self, value: &Value) -> Result<()> {
        let old_material = self.def.material;
        self.read_keys(value)?;
        self.check_text(value)?;
        patch_object(&mut self.def.field, value, "field")?;
        patch_object(&mut self.def.character, value, "character")?;
        let (material, parts) = (self.def.material, &mut self.def.parts);
        if value.get("shape").is_some() || value.get("shapes").is_some() {
            // The engine keeps this list, and one left to grow would have room for four shapes on every ball.
            let count = value.get("shapes").and_then(Value::as_array).map_or(1, <[_]>::len);
            *parts = Vec::with_capacity(count.min(POINTS));
        }
        let mut add = |shape: &Value| read_part(shape, material).map(|part| parts.push(part));
        match (value.given("shape"), value.given("shapes")) {
            (Some(_), Some(_)) => Err(conflict("shapes", "shape")),
            (Some(Value::Array(_)), _) => {
                Err(Problem::new("must be one shape, not a list").or_meant(Some("shapes")).at_key("shape"))
            }
            (Some(shape), _) => within("shape", add(shape)),
            (_, Some(shapes)) => within("shapes", each(shapes, &mut add)),
            _ => {
                // A shape with some material keys of its own goes on following its body in the others.
                for part in
                    parts.iter_mut().filter(|part| part.material.is_some() && material != old_material)
                {
                    *part = read_part(&write_part(part.clone(), old_material), material)?;
                }
                Ok(())
            }
        }
    }

    fn check_text(&self, value: &Value) -> Result<()> {
        if let Some(name) = value.given("name").and_then(Value::as_str)
            && (name == "pointer" || crate::scene::numbered(name).is_some())
        {
            let why = r##""pointer" is the pointer, and "#3" is the body with that number."##;
            return Err(Problem::new("is reserved").with_fix(why).at_key("name"));
        }
        if value.given("image").is_some() && self.look.image.as_deref() == Some("") {
            return Err(Problem::new("must not be empty").at_key("image"));
        }
        let check = |tags| within("tags", each(tags, &mut |tag| text(tag, limits::NAME).map(drop)));
        value.given("tags").map_or(Ok(()), check)
    }

    pub fn into_value(mut self) -> Value {
        let (material, parts) = (self.def.material, std::mem::take(&mut self.def.parts));
        let mut shapes: Vec<Value> = parts.into_iter().map(|part| write_part(part, material)).collect();
        let objects = [
            ("field", self.def.field.map(Record::write_keys)),
            ("character", self.def.character.map(Record::write_keys)),
        ];
        let mut value = self.write_keys();
        for (key, object) in objects {
            object.into_iter().for_each(|object| value.set(key, object));
        }
        if shapes.len() > 1 {
            value.set("shapes", shapes.into());
        } else if let Some(shape) = shapes.pop() {
            value.set("shape", shape);
        }
        value
    }

    /// Turns the engine's name for a field of this body, read from `value`, into the scene file's.
    #[cold]
    pub fn translate(error: hazumi::Error, value: &Value) -> Problem {
        let mut problem = Problem::from(error);
        let is = |step: &Step, word: &str| matches!(step, Step::Key(key) if key == word);
        let path = problem.path_mut();
        // A shape inherits its body's material, faults and all.
        if let [first, Step::Index(index), Step::Key(key)] = &path[..]
            && is(first, "parts")
            && value.given(key).is_some()
        {
            let listed = value.get("shapes").and_then(Value::as_array).and_then(|shapes| shapes.get(*index));
            if listed.or(value.get("shape")).and_then(|shape| shape.given(key)).is_none() {
                path.drain(..2);
            }
        }
        path.retain(|step| !is(step, "shape"));
        match &mut path[..] {
            [first, rest @ ..] if is(first, "parts") => {
                let is_list = value.given("shapes").is_some() || matches!(rest, [Step::Index(1..), ..]);
                *first = Step::Key(if is_list { "shapes" } else { "shape" }.into());
                if !is_list && matches!(rest, [Step::Index(_), ..]) {
                    path.remove(1);
                }
            }
            _ => {}
        }
        problem
    }
}

impl Parse for BodySpec {
    fn parse(value: &Value) -> Result<Self> {
        let mut spec = Self::new();
        spec.patch(value).map(|()| spec)
    }

    fn write(&self) -> Value {
        self.clone().into_value()
    }
}

impl Record for BodySpec {
    fn what(&self) -> &'static str {
        "a body"
    }

    fn slots(&mut self) -> Slots<'_> {
        let def = &mut self.def;
        let mut traits = self.traits.slots().into_iter();
        let mut slots = Vec::with_capacity(56);
        slots.extend(traits.next());
        slots.extend([
            ("type", Plain(&mut def.body_type)),
            ("position", Plain(&mut def.position)),
            ("angle", Angle(&mut def.angle, ANGLE)),
            ("velocity", Plain(&mut def.velocity)),
            ("spin", Angle(&mut def.spin, SPEED)),
            ("shape", Later),
            ("shapes", Later),
            ("mass", Plain(&mut def.mass)),
            ("gravityScale", Plain(&mut def.gravity_scale)),
            ("fixedRotation", Plain(&mut def.fixed_rotation)),
            ("drag", Plain(&mut def.drag)),
            ("spinDrag", Plain(&mut def.spin_drag)),
            ("maxSpeed", Plain(&mut def.max_speed)),
            ("sensor", Plain(&mut def.sensor)),
            ("vanishOnHit", Plain(&mut def.vanish_on_hit)),
            ("layers", Plain(&mut def.layers)),
            ("mask", Plain(&mut def.mask)),
            ("tags", Plain(&mut def.tags)),
            ("group", Plain(&mut def.group)),
            ("seesSensors", Plain(&mut def.sees_sensors)),
            ("breakImpulse", Plain(&mut def.break_impulse)),
            ("centreOfMass", Plain(&mut def.centre_of_mass)),
            ("enabled", Plain(&mut def.enabled)),
            ("field", Later),
            ("character", Later),
        ]);
        slots.extend(material_slots(&mut def.material));
        slots.extend(traits);
        slots.extend(self.look.slots());
        slots
    }

    fn blank(&self) -> Self {
        Self::new()
    }
}

impl Record for Traits {
    fn what(&self) -> &'static str {
        "a body"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("name", Plain(&mut self.name)),
            ("data", Plain(&mut self.data)),
            ("draggable", Plain(&mut self.draggable)),
            ("leaveView", Plain(&mut self.leave_view)),
            ("home", Plain(&mut self.home)),
            ("asleep", Plain(&mut self.asleep)),
            ("emitter", Plain(&mut self.emitter)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Record for Home {
    fn what(&self) -> &'static str {
        "a home"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("position", Ranged(&mut self.position, -COORDINATE, COORDINATE)),
            ("angle", Angle(&mut self.angle, ANGLE)),
            ("velocity", Ranged(&mut self.velocity, -SPEED, SPEED)),
            ("spin", Angle(&mut self.spin, SPEED)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Parse for Box<Home> {
    fn parse(value: &Value) -> Result<Self> {
        let mut home = Self::default();
        home.read_keys(value).map(|()| home)
    }

    fn write(&self) -> Value {
        Home::clone(self).write_keys()
    }
}

/// A body's `data`: anything that JSON can hold, so that it survives saving.
impl Parse for Arc<Value> {
    fn parse(value: &Value) -> Result<Self> {
        check_json(value, limits::DATA_DEPTH).map(|()| Self::new(value.clone()))
    }

    fn write(&self) -> Value {
        Value::clone(self)
    }
}

fn check_json(value: &Value, depth_left: usize) -> Result<()> {
    match value {
        Value::Number(_) => f64::parse(value).map(drop),
        Value::Body(_) => Err(Problem::expected("JSON", value).with_fix("Keep the body's name instead.")),
        Value::Array(_) | Value::Object(_) if depth_left == 0 => {
            Err(Problem::new(format!("is nested more than {} deep", limits::DATA_DEPTH)))
        }
        Value::Array(_) => each(value, &mut |item| check_json(item, depth_left - 1)),
        Value::Object(entries) => {
            let mut seen = HashSet::new();
            entries.iter().try_for_each(|(key, item)| match seen.insert(key.as_str()) {
                true => within(key, check_json(item, depth_left - 1)),
                false => Err(repeated_key(key)),
            })
        }
        _ => Ok(()),
    }
}

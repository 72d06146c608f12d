//! Joints.

use hazumi::{BodyId, End, JointDef, JointKind, Motor, Vec2, limits::*};

use super::field::{Parse, one_of, words};
use super::link::{FindBody, LinkTraits, patch_ends, write_ends};
use super::record::{Record, Slot::*, Slots, require};
use crate::problem::within;
use crate::{Problem, Result, Value};

words!(JointKind {
    Rod: "rod",
    Rope: "rope",
    Hinge: "hinge",
    Slider: "slider",
    Weld: "weld",
    Wheel: "wheel",
    AngularSpring: "angularSpring",
    Grab: "grab",
    Gear: "gear",
    Pulley: "pulley",
});

/// The keys that only some kinds of joint take, and those kinds.
const KINDS_OF_KEYS: [(&str, &[JointKind]); 9] = {
    use JointKind::{AngularSpring, Gear, Grab, Hinge, Pulley, Rod, Rope, Slider, Weld, Wheel};
    [
        ("length", &[Rod, Rope, Pulley]),
        ("limits", &[Rod, Rope, Hinge, Slider, Wheel, AngularSpring, Pulley]),
        ("motor", &[Rod, Rope, Hinge, Slider, Wheel, AngularSpring, Pulley]),
        ("spring", &[Rod, Hinge, Slider, Weld, Wheel, AngularSpring, Grab]),
        ("axis", &[Slider, Wheel]),
        ("target", &[Rod, Hinge, Slider, Weld, Wheel, AngularSpring]),
        ("restAngle", &[Hinge, Slider, Weld, Wheel, AngularSpring, Gear]),
        ("ratio", &[Gear, Pulley]),
        ("over", &[Pulley]),
    ]
};

/// The kinds that take a key, if this kind doesn't.
fn other_takers(kind: JointKind, key: &str) -> Option<&'static [JointKind]> {
    KINDS_OF_KEYS
        .iter()
        .find(|(known, kinds)| *known == key && !kinds.contains(&kind))
        .map(|(_, kinds)| *kinds)
}

/// Refuses a key that this kind of joint doesn't take.
pub(crate) fn check_joint_key(kind: JointKind, key: &str) -> Result<()> {
    let Some(kinds) = other_takers(kind, key) else { return Ok(()) };
    let list = |kinds: &[JointKind]| {
        let words: Vec<Value> = kinds.iter().map(Parse::write).collect();
        one_of(&words.iter().filter_map(Value::as_str).collect::<Vec<_>>())
    };
    Err(Problem::new(format!("does not apply to a joint of type {}", list(&[kind])))
        .with_fix(format!("It is for {}.", list(kinds)))
        .about_key(key))
}

/// Everything that a scene file says of one joint.
pub(crate) struct JointSpec {
    pub def: JointDef,
    pub traits: LinkTraits,
}

impl JointSpec {
    pub fn read(value: &Value, find: FindBody<'_>) -> Result<Self> {
        // The defaults depend on the type, so it comes first.
        let kind = within("type", value.given("type").map_or(Ok(JointKind::Rod), JointKind::parse))?;
        let mut spec = Self::unattached(kind);
        spec.patch(value, find)?;
        require(value, &["type", "a", "b"]).map(|()| spec)
    }

    /// A joint of a live world.
    pub fn new(def: JointDef, mut traits: LinkTraits) -> Self {
        traits.description = def.spring.map_or_else(Default::default, |t| traits.description.or_measured(t));
        Self { def, traits }
    }

    fn unattached(kind: JointKind) -> Self {
        let def = JointDef::new(kind, BodyId::from_bits(u64::MAX), End::Pointer);
        Self::new(def, LinkTraits::default())
    }

    /// Changes the keys that `value` has, and those inside its `motor` and `spring`.
    pub fn patch(&mut self, value: &Value, find: FindBody<'_>) -> Result<()> {
        self.read_keys(value)?;
        match value.get("motor") {
            Some(Value::Null) => self.def.motor = None,
            Some(motor) => within("motor", self.def.motor.get_or_insert(idle_motor()).read_keys(motor))?,
            None => {}
        }
        match value.get("spring") {
            Some(Value::Null) => self.def.spring = None,
            Some(spring) => {
                self.def.spring = Some(within("spring", self.traits.description.patch_object(spring))?)
            }
            None => {}
        }
        let def = &mut self.def;
        let held = [
            ("length", def.length.is_some()),
            ("limits", def.limits.is_some()),
            ("motor", def.motor.is_some()),
            ("spring", def.spring.is_some()),
            ("ratio", def.ratio != 1.0),
            ("over", def.over.is_some()),
        ];
        held.iter()
            .filter(|(_, is_held)| *is_held)
            .try_for_each(|(key, _)| check_joint_key(def.kind, key))?;
        patch_ends(value, &mut def.a, &mut def.b, find)
    }

    /// Refuses an `axis` or `target` that would do nothing. In a file these only earn a warning, and so does a
    /// `restAngle`, which older saved scenes give every joint.
    pub fn refuse_idle_keys(&self, value: &Value) -> Result<()> {
        let mut given = ["axis", "target"].into_iter().filter(|key| value.given(key).is_some());
        given.try_for_each(|key| check_joint_key(self.def.kind, key))
    }

    pub fn into_value(self) -> Value {
        let (def, description) = (self.def, self.traits.description);
        let mut value = write_ends(def.a, def.b, self.write_keys());
        if let Value::Object(entries) = &mut value {
            entries.retain(|(key, _)| other_takers(def.kind, key).is_none());
            entries.insert(0, ("type".into(), def.kind.write()));
        }
        if let Some(motor) = def.motor {
            value.set("motor", motor.write_keys());
        }
        if def.spring.is_some() {
            let mut spring = Value::Object(Vec::new());
            description.write_into(&mut spring);
            value.set("spring", spring);
        }
        value
    }
}

impl Record for JointSpec {
    fn what(&self) -> &'static str {
        "a joint"
    }

    fn slots(&mut self) -> Slots<'_> {
        let def = &mut self.def;
        let mut slots = vec![
            ("type", Plain(&mut def.kind)),
            ("a", Later),
            ("b", Later),
            ("anchorA", Plain(&mut def.anchor_a)),
            ("anchorB", Plain(&mut def.anchor_b)),
            ("length", Plain(&mut def.length)),
            ("ratio", Plain(&mut def.ratio)),
            ("over", Plain(&mut def.over)),
            ("restAngle", Angle(&mut def.rest_angle, ANGLE)),
            ("axis", Plain(&mut def.axis)),
            ("limits", Angle(&mut def.limits, ANGLE)),
            ("motor", Later),
            ("spring", Later),
            ("target", Angle(&mut def.target, ANGLE)),
            ("breakForce", Plain(&mut def.break_force)),
            ("collide", Plain(&mut def.collide)),
        ];
        slots.extend(self.traits.slots());
        slots
    }

    fn blank(&self) -> Self {
        Self::unattached(self.def.kind)
    }
}

/// A pulley's points.
impl Parse for [Vec2; 2] {
    fn parse(value: &Value) -> Result<Self> {
        let points = value.as_array().filter(|points| points.len() == 2 && points[0].as_f64().is_none());
        points.ok_or_else(|| Problem::expected("two points, [[x, y], [x, y]]", value))?;
        Vec::parse(value).map(|points| [points[0], points[1]])
    }

    fn write(&self) -> Value {
        self.to_vec().write()
    }
}

/// At rest, and as strong as a motor can be.
fn idle_motor() -> Motor {
    Motor::new(0.0, FORCE)
}

impl Record for Motor {
    fn what(&self) -> &'static str {
        "a motor"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![("speed", Angle(&mut self.speed, SPEED)), ("maxForce", Plain(&mut self.max_force))]
    }

    fn blank(&self) -> Self {
        idle_motor()
    }
}

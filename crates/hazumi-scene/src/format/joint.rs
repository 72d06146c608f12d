//! Joints.

use hazumi::{BodyId, End, JointDef, JointKind, Motor, limits::*};

use super::field::{Parse, words};
use super::link::{FindBody, LinkTraits, patch_ends, write_ends};
use super::record::{Record, Slot::*, Slots, require};
use crate::problem::within;
use crate::{Result, Value};

words!(JointKind {
    Rod: "rod",
    Rope: "rope",
    Hinge: "hinge",
    Slider: "slider",
    Weld: "weld",
    Wheel: "wheel",
    AngularSpring: "angularSpring",
    Grab: "grab",
});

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
        patch_ends(value, &mut self.def.a, &mut self.def.b, find)
    }

    pub fn into_value(self) -> Value {
        let (def, description) = (self.def, self.traits.description);
        let mut value = write_ends(def.a, def.b, self.write_keys());
        if let Value::Object(entries) = &mut value {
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

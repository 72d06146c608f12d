//! Springs.

use hazumi::{BodyId, End, SpringDef, Tuning};

use super::link::{FindBody, LinkTraits, patch_ends, write_ends};
use super::record::{Record, Slot::*, Slots, require};
use super::tuning;
use crate::{Result, Value};

/// Everything that a scene file says of one spring.
pub(crate) struct SpringSpec {
    pub def: SpringDef,
    pub traits: LinkTraits,
}

impl SpringSpec {
    pub fn read(value: &Value, find: FindBody<'_>) -> Result<Self> {
        let mut spec = Self::unattached();
        spec.patch(value, find)?;
        require(value, &["a", "b"]).map(|()| spec)
    }

    /// A spring of a live world.
    pub fn new(def: SpringDef, mut traits: LinkTraits) -> Self {
        traits.description = traits.description.or_measured(def.tuning);
        Self { def, traits }
    }

    fn unattached() -> Self {
        let def = SpringDef::new(BodyId::from_bits(u64::MAX), End::Pointer, Tuning::default());
        Self { def, traits: LinkTraits::default() }
    }

    /// Changes the keys that `value` has.
    pub fn patch(&mut self, value: &Value, find: FindBody<'_>) -> Result<()> {
        self.read_keys(value)?;
        self.def.tuning = self.traits.description.patch(value)?;
        patch_ends(value, &mut self.def.a, &mut self.def.b, find)
    }

    pub fn into_value(self) -> Value {
        let description = self.traits.description;
        let mut value = write_ends(self.def.a, self.def.b, self.write_keys());
        description.write_into(&mut value);
        value
    }
}

impl Record for SpringSpec {
    fn what(&self) -> &'static str {
        "a spring"
    }

    fn slots(&mut self) -> Slots<'_> {
        let mut slots = vec![
            ("a", Later),
            ("b", Later),
            ("anchorA", Plain(&mut self.def.anchor_a)),
            ("anchorB", Plain(&mut self.def.anchor_b)),
            ("length", Plain(&mut self.def.length)),
        ];
        slots.extend(tuning::KEYS.map(|key| (key, Later)));
        slots.extend(self.traits.slots());
        slots
    }

    fn blank(&self) -> Self {
        Self::unattached()
    }
}

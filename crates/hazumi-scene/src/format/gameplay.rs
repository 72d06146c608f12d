//! A body's `field` and `character`.

use hazumi::{Character, Field, limits};

use super::record::{Record, Slot::*, Slots};
use crate::problem::within;
use crate::{Result, Value};

/// Changes the keys inside one of a body's objects; `null` removes the object.
pub(super) fn patch_object<T: Record + Default>(own: &mut Option<T>, body: &Value, key: &str) -> Result<()> {
    match body.get(key) {
        Some(Value::Null) => *own = None,
        Some(keys) => within(key, own.get_or_insert_default().read_keys(keys))?,
        None => {}
    }
    Ok(())
}

impl Record for Field {
    fn what(&self) -> &'static str {
        "a field"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("acceleration", Plain(&mut self.acceleration)),
            ("attraction", Plain(&mut self.attraction)),
            ("falloff", Plain(&mut self.falloff)),
            ("drag", Plain(&mut self.drag)),
            ("flow", Plain(&mut self.flow)),
            ("density", Plain(&mut self.density)),
            ("range", Plain(&mut self.range)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Record for Character {
    fn what(&self) -> &'static str {
        "a character"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("speed", Plain(&mut self.speed)),
            ("accelerationTime", Plain(&mut self.acceleration_time)),
            ("airControl", Plain(&mut self.air_control)),
            ("jumpHeight", Plain(&mut self.jump_height)),
            ("jumpCut", Plain(&mut self.jump_cut)),
            ("airJumps", Ranged(&mut self.air_jumps, 0.0, u32::MAX.into())),
            ("coyoteTime", Plain(&mut self.coyote_time)),
            ("jumpBuffer", Plain(&mut self.jump_buffer)),
            ("maxSlope", Angle(&mut self.max_slope, limits::ANGLE)),
            ("stepHeight", Plain(&mut self.step_height)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

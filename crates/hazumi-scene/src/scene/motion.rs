//! Changing where a body is and how it moves. Games do this every frame, so it doesn't rebuild the body.

use hazumi::{BodyId, Pose, Vec2, limits};

use super::Scene;
use crate::format::{Home, Record};
use crate::problem::within;
use crate::{Result, Value};

/// A change to a body's pose and velocity. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The origin of its frame, in px.
    pub position: Option<Vec2>,
    /// In radians.
    pub angle: Option<f64>,
    /// In px/s.
    pub velocity: Option<Vec2>,
    /// In rad/s.
    pub spin: Option<f64>,
}

impl Motion {
    /// The change that a patch makes, if it has no other keys.
    pub(super) fn of_patch(patch: &Value) -> Result<Option<Self>> {
        let Value::Object(entries) = patch else { return Ok(None) };
        if !entries.iter().all(|(key, _)| matches!(key.as_str(), "position" | "angle" | "velocity" | "spin"))
        {
            return Ok(None);
        }
        let mut read = Home::default();
        read.read_keys(patch)?;
        Ok(Some(Self {
            position: patch.get("position").map(|_| read.position),
            angle: patch.get("angle").map(|_| read.angle),
            velocity: patch.get("velocity").map(|_| read.velocity),
            spin: patch.get("spin").map(|_| read.spin),
        }))
    }

    fn check(&self) -> Result<()> {
        let (position, velocity) = (self.position.unwrap_or_default(), self.velocity.unwrap_or_default());
        let ranges = [
            ("position", position.x, limits::COORDINATE),
            ("position", position.y, limits::COORDINATE),
            ("angle", self.angle.unwrap_or_default(), limits::ANGLE),
            ("velocity", velocity.x, limits::SPEED),
            ("velocity", velocity.y, limits::SPEED),
            ("spin", self.spin.unwrap_or_default(), limits::SPEED),
        ];
        ranges.into_iter().try_for_each(|(key, number, limit)| {
            within(key, crate::format::check_range(&number.into(), -limit, limit))
        })
    }
}

impl Scene {
    /// Does what [`Self::patch_body`] does with these four keys, without a [`Value`].
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) -> Result<()> {
        // After this, only a fixed body can refuse, and does so before anything has changed.
        motion.check()?;
        let mut body = self.world.body_mut(id)?;
        if let Some(velocity) = motion.velocity {
            body.set_velocity(velocity)?;
        }
        if let Some(spin) = motion.spin {
            body.set_spin(spin)?;
        }
        if motion.position.is_some() || motion.angle.is_some() {
            let old = body.get().pose();
            let new = Pose::new(motion.position.unwrap_or(old.position), motion.angle.unwrap_or(old.angle));
            if new != old {
                body.set_pose(new)?;
            }
        }
        Ok(body.wake()?)
    }
}

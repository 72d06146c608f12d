//! A scene file's `ignore`: pairs of bodies that never meet.

use super::Scene;
use crate::format::{Record, Slot, Slots, require};
use crate::problem::within;
use crate::{Result, Value};

#[derive(Default)]
struct IgnoredPair {
    seconds: Option<f64>,
}

impl Record for IgnoredPair {
    fn what(&self) -> &'static str {
        "an ignored pair"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![("a", Slot::Later), ("b", Slot::Later), ("seconds", Slot::Plain(&mut self.seconds))]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Scene {
    pub(super) fn add_ignored(&mut self, value: &Value) -> Result<()> {
        let mut pair = IgnoredPair::default();
        pair.read_keys(value)?;
        require(value, &["a", "b"])?;
        let [a, b] = ["a", "b"].map(|key| match value.get(key) {
            Some(name @ Value::String(_)) => within(key, self.referenced_body(name)),
            other => {
                Err(crate::Problem::expected("a body's name", other.unwrap_or(&Value::Null)).at_key(key))
            }
        });
        let (a, b) = (a?, b?);
        if a == b {
            return Err(crate::Problem::new("must not be the same body as a").at_key("b"));
        }
        Ok(self.world.body_mut(a)?.ignore(b, pair.seconds)?)
    }

    /// Each ignored pair, with handles for its bodies.
    pub(super) fn ignored_values(&self) -> impl Iterator<Item = Value> {
        self.world.ignored_pairs().map(|([a, b], seconds)| {
            let mut value = IgnoredPair { seconds }.write_keys();
            value.set("a", Value::Body(a));
            value.set("b", Value::Body(b));
            value
        })
    }
}

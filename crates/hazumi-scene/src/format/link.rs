//! What springs and joints have in common: two ends, a name and a look.

use hazumi::{BodyId, End};

use super::field::{Text, read_point};
use super::look::WIDEST_LINE;
use super::record::{Record, Slot::*, Slots};
use super::tuning::Description;
use crate::problem::within;
use crate::{Color, LinePaint, Problem, Result, Value};

/// Finds the body that a name or a handle stands for.
pub(crate) type FindBody<'a> = &'a dyn Fn(&Value) -> Result<BodyId>;

/// What the engine doesn't know of a spring or joint.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LinkTraits {
    pub name: Option<Text>,
    pub(super) description: Description,
    stroke: Option<Color>,
    line_width: f64,
    alpha: f64,
}

impl Default for LinkTraits {
    fn default() -> Self {
        Self { name: None, description: Description::default(), stroke: None, line_width: 1.0, alpha: 1.0 }
    }
}

impl LinkTraits {
    pub fn paint(&self, is_string_like: bool) -> Option<LinePaint> {
        LinePaint::new(self.stroke.as_ref(), self.line_width, self.alpha, is_string_like)
    }

    /// Whether a patch has any key that the engine must hear of.
    pub fn changes_physics(patch: &Value) -> bool {
        let mut traits = Self::default();
        let own = traits.slots();
        patch.entries().iter().any(|(key, _)| own.iter().all(|(known, _)| known != key))
    }

    /// As an object of its own, for snapshots.
    pub fn to_stored(&self) -> Value {
        let mut tuning = Value::Object(Vec::new());
        self.description.write_into(&mut tuning);
        Value::Array(vec![self.clone().write_keys(), tuning])
    }

    pub fn from_stored(value: &Value) -> Result<Self> {
        let Some([keys, tuning]) = value.as_array() else { return Err(Problem::expected("a pair", value)) };
        let mut traits = Self::default();
        traits.read_keys(keys)?;
        traits.description.patch_object(tuning)?;
        Ok(traits)
    }
}

impl Record for LinkTraits {
    fn what(&self) -> &'static str {
        "a spring or joint"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("name", Plain(&mut self.name)),
            ("stroke", Plain(&mut self.stroke)),
            ("lineWidth", Ranged(&mut self.line_width, 0.0, WIDEST_LINE)),
            ("alpha", Ranged(&mut self.alpha, 0.0, 1.0)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

/// Changes whichever of `a` and `b` the object has.
pub(super) fn patch_ends(value: &Value, a: &mut BodyId, b: &mut End, find: FindBody<'_>) -> Result<()> {
    if let Some(end) = value.get("a") {
        let body = match end {
            Value::String(name) if name != "pointer" => find(end),
            Value::Body(_) => find(end),
            _ => {
                Err(Problem::expected("a body's name", end).with_fix("Only b can be a point or the pointer."))
            }
        };
        *a = within("a", body)?;
    }
    if let Some(end) = value.get("b") {
        let end = match end {
            Value::String(name) if name == "pointer" => Ok(End::Pointer),
            Value::String(_) | Value::Body(_) => find(end).map(End::Body),
            Value::Array(_) | Value::Object(_) => read_point(end).map(End::Point),
            _ => Err(Problem::expected(r#"a body's name, a point [x, y] or "pointer""#, end)),
        };
        *b = within("b", end)?;
    }
    Ok(())
}

/// The ends, followed by the keys of `rest`.
pub(super) fn write_ends(a: BodyId, b: End, rest: Value) -> Value {
    let b = match b {
        End::Body(body) => Value::Body(body),
        End::Point(point) => point.into(),
        _ => "pointer".into(),
    };
    let mut entries = vec![("a".into(), Value::Body(a)), ("b".into(), b)];
    if let Value::Object(rest) = rest {
        entries.extend(rest);
    }
    Value::Object(entries)
}

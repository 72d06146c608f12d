//! Likely slips in a scene that is valid.

mod buried;

use std::f64::consts::TAU;

use hazumi::JointKind;

use crate::format::{Parse, check_joint_key};
use crate::problem::show;
use crate::scene::{EachItem, each_item};
use crate::{Problem, Result, Scene, Value};

/// More would bury the first, which is often the cause of the rest.
const MOST: usize = 20;

/// Builds the scene that `value` describes, and gives warnings of likely slips.
pub fn check(value: &Value) -> Result<Vec<Problem>> {
    Warnings::find(value, &mut |list, visit| each_item(value, list, visit))
}

#[derive(Default)]
pub(crate) struct Warnings(Vec<Problem>);

impl Warnings {
    pub fn find(top: &Value, each_long: EachItem<'_>) -> Result<Vec<Problem>> {
        let mut found = Self::default();
        found.in_settings(top);
        let mut listed_bodies = 0;
        let scene = Scene::load(top, &mut |list, visit| {
            let mut index = 0;
            each_long(list, &mut |item| {
                visit(item)?;
                let place = |problem: Problem| problem.at_index(index).at_key(list);
                found.inside(|found| found.in_value(item, list == "bodies"), &place);
                if list == "joints" {
                    found.inside(|found| found.in_joint(item), &place);
                }
                index += 1;
                listed_bodies += u64::from(list == "bodies");
                Ok(())
            })
        })?;
        for list in ["grids", "emitters", "controls"] {
            found.in_key(list, top.get(list).unwrap_or(&Value::Null));
        }
        found.0.extend(buried::find(&scene, top, listed_bodies).take(MOST - found.0.len()));
        Ok(found.0)
    }

    fn warn(&mut self, key: &str, reason: String, fix: String) {
        if self.0.len() < MOST {
            self.0.push(Problem::new(reason).with_fix(fix).at_key(key));
        }
    }

    /// Runs `search`, and passes what it finds through `place`.
    fn inside(&mut self, search: impl FnOnce(&mut Self), place: &dyn Fn(Problem) -> Problem) {
        let start = self.0.len();
        search(self);
        let inner = self.0.split_off(start);
        self.0.extend(inner.into_iter().map(place));
    }

    fn in_settings(&mut self, top: &Value) {
        let gravity = top.get("gravity").and_then(|value| crate::read_point(value).ok());
        if let Some(strength) = gravity.map(|gravity| gravity.length()).filter(|&g| g > 0.0 && g <= 10.0) {
            let reason = format!("is only {} px/s², so things will barely fall", show(strength));
            self.warn("gravity", reason, "It is in pixels and seconds; the default is [0, 720].".into());
        }
    }

    fn in_key(&mut self, key: &str, value: &Value) {
        self.inside(|found| found.in_value(value, key == "body"), &|problem| problem.at_key(key));
    }

    /// Looks through a value that the validator has accepted.
    fn in_value(&mut self, value: &Value, is_body: bool) {
        for (index, item) in value.as_array().unwrap_or_default().iter().enumerate() {
            self.inside(|found| found.in_value(item, false), &|problem| problem.at_index(index));
        }
        if is_body {
            self.in_body(value);
        }
        for (key, item) in value.entries() {
            match (key.as_str(), item) {
                ("data" | "points", _) => {}
                ("angle" | "start" | "end" | "restAngle", _) => self.in_angle(key, item),
                ("limits" | "target", _) if is_angular(value) => {
                    item.as_array()
                        .unwrap_or(std::slice::from_ref(item))
                        .iter()
                        .for_each(|a| self.in_angle(key, a));
                }
                ("flow", _) if value.given("drag").is_none() => {
                    self.warn(key, "has no effect without drag".into(), "Add a drag, such as 2.".into());
                }
                ("duration", &Value::Number(seconds)) if seconds >= 50.0 => {
                    let fix = format!("For milliseconds, write {}.", show(seconds / 1000.0));
                    self.warn(key, format!("is {} seconds", show(seconds)), fix);
                }
                ("bounce", &Value::Number(bounce)) if bounce >= 5.0 => {
                    let reason = format!("is {0}, so each hit multiplies the speed by {0}", show(bounce));
                    self.warn(key, reason, format!("For a percentage, write {}.", show(bounce / 100.0)));
                }
                _ => self.in_key(key, item),
            }
        }
    }

    /// A saved wheel has any angle, but seldom a round one.
    fn in_angle(&mut self, key: &str, value: &Value) {
        if let Some(angle) =
            value.as_f64().filter(|angle| angle.abs() > TAU + 0.5 && (angle * 2.0).fract() == 0.0)
        {
            let reason = format!("is {} radians, which is more than a full turn", show(angle));
            self.warn(key, reason, format!("For degrees, write \"{}deg\".", show(angle)));
        }
    }

    /// A zero asks for nothing, so it misleads nobody.
    fn in_joint(&mut self, joint: &Value) {
        let Some(Ok(kind)) = joint.get("type").map(JointKind::parse) else { return };
        let given =
            joint.entries().iter().filter(|(_, value)| !value.is_null() && value.as_f64() != Some(0.0));
        let idle = given.filter_map(|(key, _)| check_joint_key(kind, key).err());
        self.0.extend(idle.take(MOST - self.0.len()));
    }

    fn in_body(&mut self, body: &Value) {
        let is_dynamic = body.get("type").and_then(Value::as_str).is_none_or(|word| word == "dynamic");
        if !is_dynamic && body.get("draggable") == Some(&Value::Bool(true)) {
            self.warn(
                "draggable",
                "has no effect, as the body is not dynamic".into(),
                "Remove its type.".into(),
            );
        }
        let has = |keys: &[&str]| keys.iter().any(|key| body.given(key).is_some());
        if !has(&["shape", "shapes", "image"]) && has(&["fill", "stroke", "bounce", "friction", "sensor"]) {
            self.warn(
                "shape",
                "is missing, so the body touches nothing and isn't drawn".into(),
                "Give it one.".into(),
            );
        }
    }
}

fn is_angular(joint: &Value) -> bool {
    matches!(joint.get("type").and_then(Value::as_str), Some("hinge" | "angularSpring"))
}

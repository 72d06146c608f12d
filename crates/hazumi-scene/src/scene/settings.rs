//! The top-level settings of a live scene.

use hazumi::{Vec2, World};

use super::load::each_item;
use super::{Scene, view};
use crate::format::{BodySpec, Record, SceneSettings};
use crate::problem::within;
use crate::{Color, Problem, Result, Value, limits};

impl Scene {
    /// The title, or nothing.
    pub fn title(&self) -> &str {
        &self.settings.title
    }

    /// The description, or nothing.
    pub fn description(&self) -> &str {
        &self.settings.description
    }

    /// The view's width and height, in px.
    pub fn size(&self) -> Vec2 {
        self.settings.size()
    }

    /// Whether the scene gave its size. If not, a stage gives it its canvas's.
    pub fn has_size(&self) -> bool {
        self.settings.size.is_some()
    }

    /// The colour behind everything.
    pub fn background(&self) -> &Color {
        &self.settings.background
    }

    /// The top level of a scene file, without its bodies, springs and joints or any key at its default.
    pub fn settings_value(&self) -> Value {
        self.current_settings().write_keys()
    }

    /// Changes the top-level keys that `patch` has. `controls` and `emitters` replace the whole list;
    /// `size` moves the walls.
    pub fn patch_settings(&mut self, patch: &Value) -> Result<()> {
        let mut new = self.current_settings();
        new.patch(patch)?;
        if let Some(list) = ["bodies", "grids", "springs", "joints", "ignore"]
            .into_iter()
            .find(|key| patch.get(key).is_some())
        {
            return Err(Problem::new("is not a setting")
                .with_fix("Add and remove them one by one.")
                .about_key(list));
        }
        if patch.get("controls").is_some() {
            self.check_controls(&new.controls)?;
        }
        if patch.get("emitters").is_some() || patch.get("stepping").is_some() {
            check_repeats(&new, patch)?;
            check_emitters(&new, patch)?;
        }
        let moves_walls = new.walls != self.settings.walls || new.size() != self.size();
        if moves_walls {
            view::check_walls(&new, self.world.body_count())?;
        }
        if new.engine != self.world.settings() {
            self.world.set_settings(new.engine)?;
        }

        // Nothing from here on can fail.
        if patch.get("pointer").is_some() {
            self.set_pointer(new.pointer)?;
        }
        self.settings = new;
        if moves_walls {
            self.place_walls()?;
        }
        if patch.get("emitters").is_some() {
            self.recount_flows();
        }
        if patch.get("leaveView").is_some() {
            self.prepare_departures();
        }
        Ok(())
    }

    pub(super) fn current_settings(&self) -> SceneSettings {
        let mut settings = self.settings.clone();
        settings.engine = self.world.settings();
        settings.pointer = self.world.pointer();
        settings
    }
}

/// Tries each emitter's body in a world of its own, so that a bad one is an error now, not silence later.
pub(super) fn check_emitters(settings: &SceneSettings, top: &Value) -> Result<()> {
    let values = top.get("emitters").and_then(Value::as_array).unwrap_or_default();
    for (index, emitter) in settings.emitters.iter().enumerate() {
        let source = values.get(index).and_then(|emitter| emitter.get("body")).unwrap_or(&Value::Null);
        let trial = World::new(settings.engine)?.add(emitter.pattern.body().def);
        within(
            "emitters",
            trial.map_err(|error| BodySpec::translate(error, source).at_key("body").at_index(index)),
        )?;
    }
    Ok(())
}

/// The weight of all that the emitters in `top` can have alive at once.
pub(super) fn check_repeats(settings: &SceneSettings, top: &Value) -> Result<u64> {
    let (mut weight, mut caps) = (0, settings.emitters.iter().map(|emitter| emitter.cap));
    each_item(top, "emitters", &mut |value| add_repeats(&mut weight, caps.next().unwrap_or(0), value))?;
    Ok(weight)
}

/// Adds `count` copies of the body of a grid or emitter to `weight`.
pub(super) fn add_repeats(weight: &mut u64, count: u64, rule: &Value) -> Result<()> {
    *weight = weight.saturating_add(count.saturating_mul(rule.get("body").map_or(0, Value::weight)));
    if *weight <= limits::REPEATED_VALUES {
        return Ok(());
    }
    let limit = limits::REPEATED_VALUES;
    Err(Problem::new(format!("brings the values in repeated bodies to {weight}, and the limit is {limit}"))
        .with_fix("Make fewer bodies, or simpler ones."))
}

//! Builds a scene from a file's values.

use hazumi::World;

use super::Scene;
use super::settings::{check_emitters, check_repeats};
use crate::format::{Grid, SceneSettings, each};
use crate::problem::within;
use crate::{Problem, Result, Value};

/// The lists that can be read an item at a time, in the order that they are needed.
pub(crate) const LONG_LISTS: [&str; 3] = ["bodies", "springs", "joints"];

pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Value) -> Result<()>;

/// Visits each item of the named long list, and places a problem inside the list and the item.
pub(crate) type EachItem<'a> = &'a mut dyn FnMut(&str, Visit<'_>) -> Result<()>;

/// An [`EachItem`] for a list that `top` holds.
pub(crate) fn each_item(top: &Value, list: &str, visit: Visit<'_>) -> Result<()> {
    top.given(list).map_or(Ok(()), |items| within(list, each(items, visit)))
}

impl Scene {
    /// Builds the scene that a whole file's value describes.
    pub fn from_value(value: &Value) -> Result<Self> {
        Self::load(value, &mut |list, visit| each_item(value, list, visit))
    }

    /// Builds a scene too large to hold as one value. After any items that `top` has itself, `next("bodies")`
    /// is called until it gives `None`, and then the same for `"springs"` and `"joints"`.
    pub fn from_stream(top: &Value, next: &mut dyn FnMut(&str) -> Result<Option<Value>>) -> Result<Self> {
        Self::load(top, &mut |list, visit| {
            each_item(top, list, visit)?;
            for index in top.get(list).and_then(Value::as_array).map_or(0, <[_]>::len).. {
                let place = |problem: Problem| problem.at_index(index).at_key(list);
                let Some(item) = next(list).map_err(place)? else { break };
                visit(&item).map_err(place)?;
            }
            Ok(())
        })
    }

    pub(crate) fn load(top: &Value, each_long: EachItem<'_>) -> Result<Self> {
        let mut settings = SceneSettings::default();
        settings.patch(top)?;
        let mut world = World::new(settings.engine)?;
        world.set_pointer(settings.pointer)?;
        check_emitters(&settings, top)?;
        let grids = read_grids(&settings, top)?;

        let [bodies, springs, joints] = LONG_LISTS;
        let mut scene = Self::around(world, settings);
        each_long(bodies, &mut |body| scene.add_body(body).map(drop))?;
        for (index, (grid, body)) in grids.iter().enumerate() {
            grid.each_body(&mut |spec| scene.add_spec(spec, body).map(drop))
                .map_err(|problem| problem.at_key("body").at_index(index).at_key("grids"))?;
        }
        scene.place_walls()?;
        each_long(springs, &mut |spring| scene.add_spring(spring).map(drop))?;
        each_long(joints, &mut |joint| scene.add_joint_spec(scene.read_joint(joint)?).map(drop))?;
        each_item(top, "ignore", &mut |pair| scene.add_ignored(pair))?;
        scene.lull()?;
        scene.check_controls(&scene.settings.controls)?;
        Ok(scene)
    }
}

/// Each grid and its body's value. A few lines can ask for any number of bodies, so they are counted first.
fn read_grids<'a>(settings: &SceneSettings, top: &'a Value) -> Result<Vec<(Grid, &'a Value)>> {
    let mut grids = Vec::new();
    let (mut count, mut weight) = (0, check_repeats(settings, top)?);
    each_item(top, "grids", &mut |value| {
        let grid = Grid::read(value)?;
        count += grid.count();
        if count > hazumi::limits::BODIES as u64 {
            let limit = hazumi::limits::BODIES;
            return Err(Problem::new(format!("brings the bodies to {count}, and the limit is {limit}")));
        }
        super::settings::add_repeats(&mut weight, grid.count(), value)?;
        grids.push(grid);
        Ok(())
    })?;
    let values = top.get("grids").and_then(Value::as_array).unwrap_or_default();
    Ok(grids.into_iter().zip(values.iter().filter_map(|grid| grid.get("body"))).collect())
}

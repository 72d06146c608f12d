//! Saves a live scene as a scene file.

use super::Scene;
use crate::format::Record;
use crate::{Value, limits};

impl Scene {
    /// A scene file that starts where this scene now stands.
    ///
    /// Grids and walls become plain bodies, and controls whose body or joint has gone are left out. A file
    /// doesn't hold the solver's memory or the time, so to carry on to the last bit, take a snapshot.
    pub fn to_value(&self) -> Value {
        let mut settings = self.current_settings();
        settings.walls.0.clear();
        settings.controls.retain(|control| self.check_control(control).is_ok());
        let mut file = Value::Object(vec![("version".into(), f64::from(limits::VERSION).into())]);
        for (key, value) in settings.write_keys().entries() {
            file.set(key, value.clone());
        }

        let order = self.bodies_in_order();
        let mut places = vec![0; order.iter().map(|id| id.index() as usize + 1).max().unwrap_or(0)];
        for (place, id) in order.iter().enumerate() {
            places[id.index() as usize] = place;
        }
        // An unnamed body goes by its place in the new file, which need not be the number that it has here.
        let with_labels = |mut link: Value| {
            for end in ["a", "b"] {
                if let Some(&Value::Body(id)) = link.get(end) {
                    let number = || format!("#{}", places[id.index() as usize]);
                    link.set(end, self.name(id).map_or_else(number, String::from).into());
                }
            }
            link
        };
        let bodies = order.iter().filter_map(|id| self.body_value(*id).ok()).collect();
        let springs =
            self.world.springs().filter_map(|(id, _)| self.spring_value(id).ok()).map(with_labels).collect();
        let own_joints = self.world.joints().filter(|(id, _)| !self.drags.holds(*id));
        let joints = own_joints.filter_map(|(id, _)| self.joint_value(id).ok()).map(with_labels).collect();
        let lists: [Vec<Value>; 4] =
            [bodies, springs, joints, self.ignored_values().map(with_labels).collect()];
        for (key, items) in super::load::LONG_LISTS
            .into_iter()
            .chain(["ignore"])
            .zip(lists)
            .filter(|(_, items)| !items.is_empty())
        {
            file.set(key, items.into());
        }
        file
    }
}

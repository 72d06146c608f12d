//! Rollback for a whole scene, and a hash that covers its data.

use std::sync::Arc;

use hazumi::{BodyId, World};

use super::Scene;
use super::bodies::Entry;
use super::snapshot::checksum;
use crate::Value;
use crate::codec::Writer;

/// A scene's state at one moment, for this process only. See [`hazumi::Checkpoint`].
#[derive(Clone, Debug, Default)]
pub struct SceneCheckpoint {
    world: hazumi::Checkpoint,
    /// All but its world.
    rest: Scene,
}

impl Scene {
    /// Saves the state now, in the memory of an old checkpoint or a default one.
    pub fn checkpoint_into(&mut self, checkpoint: &mut SceneCheckpoint) {
        self.world.checkpoint_into(&mut checkpoint.world);
        let world = std::mem::take(&mut self.world);
        checkpoint.rest.clone_from(self);
        self.world = world;
    }

    /// Goes back to a checkpoint. Returns the bodies that this has added, removed or changed, looks included, apart from
    /// awake ones that it has only moved.
    pub fn rewind(&mut self, checkpoint: &SceneCheckpoint) -> Vec<BodyId> {
        let mut edited = self.world.rewind(&checkpoint.world);
        let differ = |a: &Entry, b: &Entry| !Arc::ptr_eq(&a.look, &b.look) || a.traits.name != b.traits.name;
        edited.extend(self.bodies.differences::<BodyId>(&checkpoint.rest.bodies, differ));
        let world: World = std::mem::take(&mut self.world);
        *self = Self { world, ..checkpoint.rest.clone() };
        // Nothing would ever lift the fingers of another time.
        std::mem::take(&mut self.drags.fingers).into_iter().for_each(|(_, joint)| self.let_go(joint));
        edited
    }

    /// The scene's own `data`.
    pub fn own_data(&self) -> Option<&Value> {
        self.settings.data.as_deref()
    }

    /// [`World::state_hash`], with the `data` of the scene and its bodies. The order of an object's keys counts.
    pub fn state_hash_with_data(&self) -> u64 {
        let mut out = Writer(Vec::new());
        out.whole(self.world.state_hash());
        out.value(self.own_data().unwrap_or(&Value::Null));
        for (id, entry) in self.bodies.live::<BodyId>(&self.world) {
            if let Some(data) = &entry.traits.data {
                out.whole(id.to_bits());
                out.value(data);
            }
        }
        checksum(&out.0)
    }
}

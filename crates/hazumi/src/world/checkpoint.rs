//! Rollback: copies of a world's state, at a cost that follows what moves and not the size of the level.

use crate::model::Model;
use crate::model::body::{Link, SavedBodies};
use crate::model::contact::ContactCache;
use crate::model::event::Events;
use crate::model::joint::JointLoad;
use crate::model::link::Links;
use crate::{BodyId, Settings, World};

/// A world's state at one moment, for this process only. It shares all that has stood still with the world and its other
/// checkpoints. The default is that of an empty world.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    settings: Settings,
    bodies: SavedBodies,
    links: Links,
    idle_links: Vec<Link>,
    joint_loads: Vec<JointLoad>,
    contacts: ContactCache,
    events: Events,
    steps: u64,
    epoch: (u64, f64),
    are_sensors_settled: bool,
}

impl World {
    /// The state now, to go back to with [`Self::rewind`]. The first costs about as much as a clone, and later ones only
    /// as much as what is awake or has been edited.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let mut checkpoint = Checkpoint::default();
        self.checkpoint_into(&mut checkpoint);
        checkpoint
    }

    /// The same, in the memory of an old checkpoint.
    pub fn checkpoint_into(&mut self, checkpoint: &mut Checkpoint) {
        let Model { settings, bodies, links, idle_links, joint_loads, contacts, events } = &mut self.model;
        // This changes the flags of fixed bodies, which must be right before they are shared.
        if bodies.changes.links {
            links.classify(bodies, settings);
        }
        bodies.save(&mut checkpoint.bodies);
        checkpoint.links.clone_from(links);
        checkpoint.idle_links.clone_from(idle_links);
        checkpoint.joint_loads.clone_from(joint_loads);
        checkpoint.contacts.copy_from(contacts);
        checkpoint.events.clone_from(events);
        (checkpoint.settings, checkpoint.steps, checkpoint.epoch) = (*settings, self.steps, self.epoch);
        checkpoint.are_sensors_settled = self.pipeline.sensors.is_settled;
    }

    /// Goes back to a checkpoint, any number of times, and from there on with the same bits, ids and events. It goes on
    /// listening to the same kinds.
    ///
    /// Returns the bodies that this has added, removed or changed, apart from awake ones that it has only moved.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) -> Vec<BodyId> {
        let Model { settings, bodies, links, idle_links, joint_loads, contacts, events } = &mut self.model;
        let edited = bodies.rewind(&checkpoint.bodies);
        for index in 0..bodies.changes.placed.members().len() {
            self.pipeline.broad_phase.place(bodies, bodies.changes.placed.members()[index]);
        }
        links.clone_from(&checkpoint.links);
        idle_links.clone_from(&checkpoint.idle_links);
        joint_loads.clone_from(&checkpoint.joint_loads);
        contacts.copy_from(&checkpoint.contacts);
        *events = Events { wanted: events.wanted, ..checkpoint.events.clone() };
        (*settings, self.steps, self.epoch) = (checkpoint.settings, checkpoint.steps, checkpoint.epoch);
        self.pipeline.sensors.is_settled &= checkpoint.are_sensors_settled;
        edited
    }
}

//! The live scene: the engine's world, and everything that a scene file adds to it.

mod bodies;
mod checkpoint;
mod controls;
mod drag;
mod emit;
mod ignoring;
mod input;
mod links;
mod load;
mod motion;
mod registry;
mod save;
mod settings;
mod snapshot;
mod view;

use std::sync::Arc;

use hazumi::{BodyId, Event, EventKinds, World};

pub(crate) use bodies::numbered;
pub use checkpoint::SceneCheckpoint;
pub use input::Input;
#[cfg(feature = "text")]
pub(crate) use load::Visit;
pub(crate) use load::{EachItem, LONG_LISTS, each_item};
pub use motion::Motion;

use crate::Look;
use crate::format::{LinkTraits, SceneSettings, Side};
use bodies::Entry;
use drag::Drags;
use emit::Flow;
use input::Inputs;
use registry::Registry;

/// A [`World`] with names, looks, controls and emitters.
///
/// A call that returns an error has changed nothing.
#[derive(Clone)]
pub struct Scene {
    world: World,
    settings: SceneSettings,
    bodies: Registry<Entry>,
    springs: Registry<LinkTraits>,
    joints: Registry<LinkTraits>,
    /// Bodies made so far, which is the next one's number.
    made: u64,
    /// The latest looks, so that bodies that look alike can share one.
    recent_looks: Vec<Arc<Look>>,
    walls: Vec<(Side, BodyId)>,
    /// One for each emitter.
    flows: Vec<Flow>,
    inputs: Inputs,
    drags: Drags,

    /// Some body has had a rule for leaving the view, so each step must look out for that.
    watches_view: bool,
    added: Vec<BodyId>,
    removed: Vec<BodyId>,
    moved: Vec<BodyId>,
}

impl Scene {
    fn around(world: World, settings: SceneSettings) -> Self {
        Self {
            inputs: Inputs::new(world.pointer()),
            flows: vec![Flow::default(); settings.emitters.len()],
            world,
            settings,
            bodies: Registry::default(),
            springs: Registry::default(),
            joints: Registry::default(),
            made: 0,
            recent_looks: Vec::new(),
            walls: Vec::new(),
            drags: Drags::default(),

            watches_view: false,
            added: Vec::new(),
            removed: Vec::new(),
            moved: Vec::new(),
        }
    }

    /// The physics.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The physics, for forces, teleports and the like.
    ///
    /// Step through the scene, or its controls and rules won't run. A body added here has no
    /// name or number, and the plain look.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Takes one fixed step.
    pub fn step(&mut self) {
        self.added.clear();
        self.removed.clear();
        self.moved.clear();
        self.advance_input();
        self.run_controls();
        self.drag_with_pointer();
        self.run_emitters();
        self.listen(self.world.listening());
        self.world.step();
        self.note_events();
        self.settle_departures();
    }

    /// Chooses the events that [`World::events`] holds after each step.
    ///
    /// The scene needs to hear of bodies that vanish or wrap, so those are there unasked.
    pub fn listen(&mut self, kinds: EventKinds) {
        self.world.listen(kinds | EventKinds::VANISHED | EventKinds::WRAPPED);
    }

    fn note_events(&mut self) {
        for event in self.world.events() {
            match *event {
                Event::Vanished { body, .. } => {
                    self.bodies.remove(body);
                    self.removed.push(body);
                }
                Event::Wrapped { body, .. } => self.moved.push(body),
                _ => {}
            }
        }
    }

    /// The bodies that the last step emitted.
    pub fn added(&self) -> &[BodyId] {
        &self.added
    }

    /// The bodies that the last step removed: they vanished, left the view, or made way for newer ones.
    pub fn removed(&self) -> &[BodyId] {
        &self.removed
    }

    /// The bodies that the last step teleported, by a control, respawning or wrapping. Break their trails.
    pub fn moved(&self) -> &[BodyId] {
        &self.moved
    }

    /// Whether stepping would change nothing until there is new input.
    pub fn is_at_rest(&self) -> bool {
        self.world.is_at_rest()
            && !self.inputs.is_pending()
            && !self.is_control_held()
            && self.emitters_are_idle()
    }
}

impl Default for Scene {
    /// The scene of an empty file.
    fn default() -> Self {
        let mut settings = SceneSettings::default();
        settings.fit_view();
        Self::around(World::new(settings.engine).unwrap_or_default(), settings)
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene")
            .field("title", &self.title())
            .field("bodies", &self.world.body_count())
            .field("steps", &self.world.steps())
            .finish_non_exhaustive()
    }
}

//! The world: what it holds, and the calls that add, find and remove things. Every `impl World` is in this folder.

mod body_mut;
mod character;
mod checkpoint;
mod classic;
mod contacts;
mod explosion;
mod foresight;
mod ignoring;
mod joints;
mod links;
mod query;
#[cfg(test)]
mod same_bits;
mod snapshot;
mod springs;
mod stepping;
mod swipe;
mod teleport;
mod tiles;
mod waking;
mod wrapping;

pub use body_mut::BodyMut;
pub use checkpoint::Checkpoint;
pub use contacts::{BodyContact, ContactPoint};
pub use explosion::Explosion;
pub use foresight::{AimDef, Launch, PredictDef, PredictedHit, PredictedSensor, Prediction};
pub use joints::JointState;
pub use query::{CastHit, Filter};

use crate::base::arena::check_room;
use crate::base::check;
use crate::base::executor::Executor;
use crate::model::Model;
use crate::model::body::{Build, Flags, Link, State};
use crate::model::changes::Edit;
use crate::step::Pipeline;
use crate::{Body, BodyDef, BodyId, Event, EventKinds, JointId, Result, Settings, SpringId, Vec2};
use std::fmt;

/// Bodies, springs and joints that move together, a fixed step at a time.
///
/// The same calls give the same bits on every machine, and a clone goes on exactly as the original does.
pub struct World {
    model: Model,
    steps: u64,
    /// The step count and time at which the step rate last changed.
    epoch: (u64, f64),
    pipeline: Pipeline,
    executor: Executor,
}

// Derived, these two would be compiled again in each crate that calls them.
impl Default for World {
    #[inline(never)]
    fn default() -> Self {
        let (model, steps, epoch, pipeline, executor) = Default::default();
        Self { model, steps, epoch, pipeline, executor }
    }
}

impl Clone for World {
    /// Queries need the broad phase before the next step. The other stages start afresh.
    #[inline(never)]
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        (copy.model, copy.steps, copy.epoch) = (self.model.clone(), self.steps, self.epoch);
        (copy.pipeline.broad_phase, copy.executor) =
            (self.pipeline.broad_phase.clone(), self.executor.clone());
        copy
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("World");
        fields
            .field("settings", &self.model.settings)
            .field("steps", &self.steps)
            .field("bodies", &self.body_count());
        fields.finish_non_exhaustive()
    }
}

impl World {
    /// An empty world. [`World::default`] makes one with the default settings.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        let mut world = Self::default();
        world.model.settings = settings;
        Ok(world)
    }

    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.model.settings
    }

    /// Changes its settings. A change of gravity wakes everything.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = self.model.settings;
        if settings.stepping != old.stepping {
            self.switch_stepping(settings.stepping)?;
        }
        if settings.step_rate != old.step_rate {
            self.epoch = (self.steps, self.time());
            self.model.bodies.changes.links = true;
        }
        self.model.settings = settings;
        if (settings.gravity, settings.sleep, settings.stepping) != (old.gravity, old.sleep, old.stepping) {
            (0..self.model.bodies.states.len() as u32).for_each(|body| self.model.bodies.wake(body));
        }
        Ok(())
    }

    /// Changes gravity, in px/s².
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        self.set_settings(self.model.settings.gravity(gravity))
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The seconds that those steps cover.
    pub fn time(&self) -> f64 {
        self.epoch.1 + self.steps.wrapping_sub(self.epoch.0) as f64 / self.model.settings.step_rate
    }

    /// Where the pointer is. It starts at the origin.
    pub fn pointer(&self) -> Vec2 {
        self.model.links.pointer
    }

    /// Moves the pointer that springs and joints can be tied to. No screen is needed.
    pub fn set_pointer(&mut self, point: impl Into<Vec2>) -> Result<()> {
        let point = point.into();
        check::point("pointer", point)?;
        if std::mem::replace(&mut self.model.links.pointer, point) != point {
            for index in 0..self.model.links.on_pointer.len() {
                self.model.bodies.wake(self.model.links.ends(self.model.links.on_pointer[index]).0);
            }
        }
        Ok(())
    }

    /// Adds a body.
    pub fn add(&mut self, def: BodyDef) -> Result<BodyId> {
        check_room(&self.model.bodies.slots, "bodies")?;
        let build = Build::new(def)?;
        self.check_stepping(&build.def, None)?;

        let key = self.model.bodies.slots.claim();
        self.model.bodies.store(key.index, build);
        self.arrive(key.index, Edit::Replaced);
        Ok(BodyId(key))
    }

    /// Removes a body with its springs and joints, and wakes whatever rested on it.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let index = self.model.bodies.find(id)?;
        self.disturb(index);
        self.model.bodies.ignored.retain(|ignored| !ignored.pair.contains(&id));
        for link in self.links_of(index).into_iter().rev() {
            match link {
                Link::Spring(spring) => {
                    self.remove_spring(SpringId(self.model.links.springs.slots.key(spring)))?
                }
                Link::Joint(joint) => self.remove_joint(JointId(self.model.links.joints.slots.key(joint)))?,
            }
        }
        self.model.bodies.clear(index);
        self.model.bodies.slots.release(index);
        self.arrive(index, Edit::Replaced);
        self.model.bodies.woken.retain(|&body| body != id);
        Ok(())
    }

    /// Whether the body is in this world.
    pub fn contains(&self, id: BodyId) -> bool {
        self.model.bodies.slots.holds(id.0)
    }

    /// A body, for reading.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>> {
        Ok(Body { bodies: &self.model.bodies, index: self.model.bodies.find(id)? })
    }

    /// A body, for changing.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        Ok(BodyMut { index: self.model.bodies.find(id)?, world: self })
    }

    /// All bodies, in order of [`BodyId::index`]. Until one is removed, that is the order they were added in.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.model.bodies.slots.live().map(|index| Body { bodies: &self.model.bodies, index })
    }

    /// How many bodies it has.
    pub fn body_count(&self) -> usize {
        self.model.bodies.slots.len()
    }

    /// Whether a step would move nothing: every dynamic body sleeps, and no kinematic one is moving.
    pub fn is_at_rest(&self) -> bool {
        let still = |state: &State| !state.is_active() && !state.is(Flags::DRIVEN);
        let bodies = &self.model.bodies;
        bodies.awake.iter().chain(bodies.changes.placed.members()).all(|&body| still(bodies.state(body)))
    }

    /// Chooses the kinds of event that steps report. The others cost nothing, and no choice changes the motion.
    pub fn listen(&mut self, kinds: EventKinds) {
        self.model.events.wanted = kinds;
    }

    /// The kinds of event that steps report.
    pub fn listening(&self) -> EventKinds {
        self.model.events.wanted
    }

    /// What happened in the last step: wakings, then hits and sensor events in time order, then the rest.
    pub fn events(&self) -> &[Event] {
        &self.model.events.published
    }
}

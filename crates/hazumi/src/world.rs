//! The world: what it holds, and the calls that add, find and remove things.

use crate::body::{Bodies, Build, Flags, Link};
use crate::contact::Contacts;
use crate::event::Events;
use crate::joint::Joints;
use crate::neighbours::Neighbours;
use crate::sensor::{self, Sensors, Trails};
use crate::solver::Solver;
use crate::spring::Springs;
use crate::sweep::Sweep;
use crate::{
    Body, BodyDef, BodyId, BodyMut, Event, EventKinds, JointId, Result, Settings, SpringId, Vec2, check,
};
use std::fmt;

/// Bodies, springs and joints that move together, a fixed step at a time.
///
/// The same calls give the same bits on every machine, and a clone goes on exactly as the original does.
#[derive(Clone, Default)]
pub struct World {
    pub(crate) settings: Settings,
    pub(crate) steps: u64,
    /// The step count and time at which the step rate last changed.
    pub(crate) epoch: (u64, f64),
    pub(crate) pointer: Vec2,
    pub(crate) bodies: Bodies,
    pub(crate) springs: Springs,
    pub(crate) joints: Joints,
    pub(crate) contacts: Contacts,
    pub(crate) events: Events,
    /// The pairs of bodies that contact events last reported as touching, in order.
    pub(crate) touching: Vec<[BodyId; 2]>,
    pub(crate) sensors: Sensors,

    // The rest follows from the above.
    pub(crate) pointer_links: Vec<Link>,
    /// Pairs that a joint keeps from colliding.
    pub(crate) joined: Vec<[u32; 2]>,
    pub(crate) links_changed: bool,
    pub(crate) neighbours: Neighbours,
    pub(crate) scratch: Scratch,
    pub(crate) crew: crate::crew::Crew,
}

/// Working memory, kept so that a step allocates nothing. A clone starts without it.
#[derive(Default)]
pub(crate) struct Scratch {
    /// Boxed, so that a stage can take its own out of the world while it works.
    pub solver: Option<Box<Solver>>,
    pub sweep: Option<Box<Sweep>>,
    pub room: crate::reserve::Room,
    pub finding: crate::contact::Scratch,
    pub leftovers: Vec<crate::crew::Leftovers>,
    pub touching: Vec<[BodyId; 2]>,
    pub struck: Vec<[BodyId; 2]>,
    pub vanished: Vec<u32>,
    pub islands: crate::islands::Islands,
    pub trails: Trails,
    /// Whether trails are recorded even if no sensor needs them.
    pub keeps_trails: bool,
    pub sensing: sensor::Scratch,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("World");
        fields
            .field("settings", &self.settings)
            .field("steps", &self.steps)
            .field("bodies", &self.body_count());
        fields.finish_non_exhaustive()
    }
}

impl World {
    /// An empty world. [`World::default`] makes one with the default settings.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes its settings. A change of gravity wakes everything.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        let old = self.settings;
        if settings.stepping != old.stepping {
            self.switch_stepping(settings.stepping)?;
        }
        if settings.step_rate != old.step_rate {
            self.epoch = (self.steps, self.time());
            self.links_changed = true;
        }
        self.settings = settings;
        if (settings.gravity, settings.sleep, settings.stepping) != (old.gravity, old.sleep, old.stepping) {
            (0..self.bodies.states.len() as u32).for_each(|body| self.wake(body));
        }
        Ok(())
    }

    /// Changes gravity, in px/s².
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        self.set_settings(self.settings.gravity(gravity))
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The seconds that those steps cover.
    pub fn time(&self) -> f64 {
        self.epoch.1 + self.steps.wrapping_sub(self.epoch.0) as f64 / self.settings.step_rate
    }

    /// Where the pointer is. It starts at the origin.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// Moves the pointer that springs and joints can be tied to. No screen is needed.
    pub fn set_pointer(&mut self, point: impl Into<Vec2>) -> Result<()> {
        let point = point.into();
        check::point("pointer", point)?;
        if std::mem::replace(&mut self.pointer, point) != point {
            for index in 0..self.pointer_links.len() {
                self.wake(self.link_ends(self.pointer_links[index]).0);
            }
        }
        Ok(())
    }

    /// Adds a body.
    pub fn add(&mut self, def: BodyDef) -> Result<BodyId> {
        crate::link::check_room(&self.bodies.slots, "bodies")?;
        let build = Build::new(def)?;
        self.check_stepping(&build.def, None)?;
        let body_type = build.def.body_type;
        let key = self.bodies.slots.claim();
        self.bodies.store(key.index, build);
        self.forget_contacts(key.index);
        self.neighbours.body_changed(body_type);
        self.arrive(key.index);
        Ok(BodyId(key))
    }

    /// Removes a body with its springs and joints, and wakes whatever rested on it.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        let index = self.bodies.find(id)?;
        self.disturb(index);
        while let Some(&link) = self.bodies.info(index).extras().links.last() {
            match link {
                Link::Spring(spring) => self.remove_spring(SpringId(self.springs.slots.key(spring)))?,
                Link::Joint(joint) => self.remove_joint(JointId(self.joints.slots.key(joint)))?,
            }
        }
        let (_, info) = self.bodies.clear(index);
        self.bodies.slots.release(index);
        self.forget_contacts(index);
        self.neighbours.body_changed(info.def.body_type);
        self.events.fresh.retain(|event| *event != Event::Wake { body: id });
        Ok(())
    }

    /// Whether the body is in this world.
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.slots.holds(id.0)
    }

    /// A body, for reading.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>> {
        Ok(Body { bodies: &self.bodies, index: self.bodies.find(id)? })
    }

    /// A body, for changing.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        Ok(BodyMut { index: self.bodies.find(id)?, world: self })
    }

    /// All bodies, in order of [`BodyId::index`]. Until one is removed, that is the order they were added in.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.bodies.slots.live().map(|index| Body { bodies: &self.bodies, index })
    }

    /// How many bodies it has.
    pub fn body_count(&self) -> usize {
        self.bodies.slots.len()
    }

    /// Whether a step would move nothing: every dynamic body sleeps, and no kinematic one is moving.
    pub fn is_at_rest(&self) -> bool {
        let still = |state: &crate::body::State| !state.is_active() && !state.is(Flags::DRIVEN);
        if self.bodies.roster_changed {
            return self.bodies.states.iter().all(still);
        }
        self.bodies.awake.iter().all(|&body| still(self.bodies.state(body)))
    }

    /// Chooses the kinds of event that steps report. The others cost nothing, and no choice changes the motion.
    pub fn listen(&mut self, kinds: EventKinds) {
        self.events.wanted = kinds;
    }

    /// The kinds of event that steps report.
    pub fn listening(&self) -> EventKinds {
        self.events.wanted
    }

    /// What happened in the last step: wakings, then hits and sensor events in time order, then the rest.
    pub fn events(&self) -> &[Event] {
        &self.events.published
    }

    /// Makes a body that a caller has placed known to queries, and wakes what it lands on.
    pub(crate) fn arrive(&mut self, body: u32) {
        self.neighbours.arrive(body, &self.bodies);
        let state = self.bodies.state(body);
        self.sensors.is_settled &= state.is(Flags::DYNAMIC) && !state.is(Flags::SENSOR);
        if !state.is(Flags::DYNAMIC) {
            self.disturb(body);
        }
    }

    /// Drops what the solver remembers of a body's contacts, before the next step.
    pub(crate) fn forget_contacts(&mut self, body: u32) {
        self.contacts.forget(body, &mut self.bodies);
    }
}

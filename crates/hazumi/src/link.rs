//! What springs and joints share: their ends, their storage, and what they mean for their bodies.

use crate::arena::{Key, Slots, put};
use crate::body::{Flags, Link};
use crate::spring::Treatment;
use crate::tuning::transition;
use crate::{Body, BodyId, Error, JointKind, Pose, Result, SpringDef, Vec2, World, check, limits};

/// What a spring or joint ties its body to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// Another body.
    Body(BodyId),
    /// A point of the world.
    Point(Vec2),
    /// Wherever [`World::set_pointer`] last put the pointer.
    Pointer,
}

impl End {
    pub(crate) fn body(self) -> Option<u32> {
        if let Self::Body(id) = self { Some(id.index()) } else { None }
    }
}

impl From<BodyId> for End {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl From<Vec2> for End {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<[f64; 2]> for End {
    fn from(point: [f64; 2]) -> Self {
        Self::Point(point.into())
    }
}

/// Values in generational slots.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    pub slots: Slots,
    /// A free slot keeps its last value, which nothing reads.
    pub values: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { slots: Slots::default(), values: Vec::new() }
    }
}

impl<T> Table<T> {
    pub fn insert(&mut self, value: T, what: &str) -> Result<Key> {
        check_room(&self.slots, what)?;
        let key = self.slots.claim();
        put(&mut self.values, key.index, value);
        Ok(key)
    }

    pub fn remove(&mut self, index: u32) {
        self.slots.release(index);
    }

    pub fn find(&self, key: Key) -> Option<&T> {
        self.slots.holds(key).then(|| self.get(key.index))
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        &mut self.values[index as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.slots.live().map(|index| (self.slots.key(index), self.get(index)))
    }
}

pub(crate) fn check_room(slots: &Slots, what: &str) -> Result<()> {
    if slots.len() >= limits::BODIES {
        return Err(Error::invalid(what, format!("must be at most {} in number", limits::BODIES)));
    }
    Ok(())
}

impl World {
    /// Whether a link does no work: it has no spring or motor, and does not follow the pointer.
    pub(crate) fn is_passive(&self, link: Link) -> bool {
        let Link::Joint(index) = link else { return false };
        let def = &self.joints.get(index).def;
        let sprung = matches!(def.kind, JointKind::Wheel | JointKind::AngularSpring | JointKind::Grab);
        let driven = def.b == End::Pointer || def.motor.is_some_and(|motor| motor.speed != 0.0);
        !(sprung || def.spring.is_some() || driven)
    }

    pub(crate) fn check_ends(&self, a: BodyId, b: End) -> Result<()> {
        let gone = |field| Error::invalid(field, "names a body that was removed, or is not in this world");
        self.bodies.find(a).map_err(|_| gone("a"))?;
        match b {
            End::Body(b) if b == a => Err(Error::invalid("b", "must not be the same body as a")),
            End::Body(b) => self.bodies.find(b).map(drop).map_err(|_| gone("b")),
            End::Point(point) => check::point("b", point),
            End::Pointer => Ok(()),
        }
    }

    /// The frame that an end's anchor is given in.
    pub(crate) fn end_pose(&self, end: End, blend: f64) -> Pose {
        match end {
            End::Body(id) => Body { bodies: &self.bodies, index: id.index() }.interpolated_pose(blend),
            End::Point(point) => Pose::new(point, 0.0),
            End::Pointer => Pose::new(self.pointer, 0.0),
        }
    }

    pub(crate) fn link_ends(&self, link: Link) -> (u32, End) {
        match link {
            Link::Spring(index) => (self.springs.get(index).def.a.index(), self.springs.get(index).def.b),
            Link::Joint(index) => (self.joints.get(index).def.a.index(), self.joints.get(index).def.b),
        }
    }

    pub(crate) fn attach(&mut self, link: Link, a: BodyId, b: End) {
        self.edit_links(a, b, |links| {
            if let Err(place) = links.binary_search(&link) {
                links.insert(place, link);
            }
        });
    }

    pub(crate) fn detach(&mut self, link: Link, a: BodyId, b: End) {
        self.edit_links(a, b, |links| {
            if let Ok(place) = links.binary_search(&link) {
                links.remove(place);
            }
        });
    }

    fn edit_links(&mut self, a: BodyId, b: End, edit: impl Fn(&mut Vec<Link>)) {
        for body in [Some(a.index()), b.body()].into_iter().flatten() {
            self.wake(body);
            edit(&mut self.bodies.infos[body as usize].extras_mut().links);
        }
        if b == End::Pointer {
            edit(&mut self.pointer_links);
        }
        self.links_changed = true;
    }

    /// Works out anew how each spring is treated, and the flags of each linked body.
    pub(crate) fn classify_links(&mut self) {
        (self.links_changed, self.bodies.springs_woven) = (false, false);
        for state in &mut self.bodies.states {
            state.flags.set(Flags::TETHERED | Flags::LINKED | Flags::JOINTED, false);
        }
        let mut known = None;
        for index in 0..self.springs.values.len() as u32 {
            if self.springs.slots.holds(self.springs.slots.key(index)) {
                let def = self.springs.get(index).def;
                // Nets repeat one tuning thousands of times.
                let gains = known.filter(|(tuning, _)| *tuning == def.tuning).map(|(_, gains)| gains);
                let gains = gains.unwrap_or_else(|| self.substep_gains(&def));
                known = Some((def.tuning, gains));
                self.springs.get_mut(index).treatment = self.classify_spring(&def, gains);
            }
        }
        let before = std::mem::take(&mut self.joined);
        for (_, joint) in self.joints.iter() {
            let (a, b) = (joint.def.a.index(), joint.def.b.body());
            for body in [Some(a), b].into_iter().flatten() {
                self.bodies.state_mut(body).flags.set(Flags::LINKED | Flags::JOINTED, true);
            }
            self.joined.extend(b.filter(|_| !joint.def.collide).map(|b| [a.min(b), a.max(b)]));
        }
        crate::sort::ascending(&mut self.joined);
        if self.joined != before {
            self.neighbours.body_changed(crate::BodyType::Dynamic);
        }
    }

    /// The gains with which half a kick before each substep's move, and half after, give the exact period and decay.
    fn substep_gains(&self, def: &SpringDef) -> Option<[f64; 2]> {
        let substep = self.settings.duration() / f64::from(self.settings.substeps());
        let omega = def.tuning.angular_frequency();
        let [[a, b], [c, d]] = transition(omega, def.tuning.damping_ratio() * omega, substep);
        let determinant = a * d - b * c;
        let stiffness = 2.0 * ((1.0 - a) * (1.0 - d) - b * c) / (substep * (1.0 + determinant));
        (omega * substep < 2.0)
            .then_some([stiffness * substep, 2.0 * (1.0 - determinant) / (1.0 + determinant)])
    }

    fn classify_spring(&mut self, def: &SpringDef, gains: Option<[f64; 2]>) -> Treatment {
        let ends = [(Some(def.a.index()), def.anchor_a), (def.b.body(), def.anchor_b)];
        let (mut central, mut movers, mut weight, mut share) = (true, 0, 0.0, 0.0);
        for (body, anchor) in ends.into_iter().filter_map(|(body, anchor)| Some((body?, anchor))) {
            let (state, info) = (self.bodies.state(body), self.bodies.info(body));
            if state.is(Flags::DYNAMIC | Flags::KINEMATIC) {
                central &= anchor == info.extras().local_centre;
                movers += 1;
                weight += state.inverse_mass;
                share += state.inverse_mass * info.extras().links.len() as f64;
            }
        }
        let flag = if central && movers == 1 && def.length == 0.0 { Flags::TETHERED } else { Flags::LINKED };
        for body in ends.into_iter().filter_map(|(body, _)| body) {
            self.bodies.state_mut(body).flags.set(flag, true);
        }
        // All of a body's springs pull at once, so together they must stay well within what a substep can follow.
        match gains {
            Some([stiffness, damping]) if central && (stiffness + damping) * share <= 1.5 * weight => {
                let substep_rate = self.settings.step_rate * f64::from(self.settings.substeps());
                Treatment::Batched { stiffness: (stiffness * substep_rate) as f32, damping: damping as f32 }
            }
            _ => Treatment::Jointed,
        }
    }
}

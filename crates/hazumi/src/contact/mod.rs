//! Stage 3: contacts that the solver holds, and what it remembers of them from step to step.

mod admit;
mod carry;
mod examine;
mod find;
mod ledger;
mod pieces;
mod report;
mod survey;

pub(crate) use admit::{glide, passes_one_way, pressing};
pub(crate) use find::Scratch;

use crate::body::{Bodies, Flags};
use crate::{BodyId, Vec2, World, cache};

/// Two pieces of two bodies, the lower slot first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub bodies: [u32; 2],
    pub pieces: [u32; 2],
}

impl Key {
    /// A number that orders as the key does, and is quicker to compare.
    #[inline]
    pub fn rank(self) -> u128 {
        let join = |[high, low]: [u32; 2]| u128::from(u64::from(high) << 32 | u64::from(low));
        join(self.bodies) << 64 | join(self.pieces)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    pub key: Key,
    /// From the first body to the second, at the start of the step.
    pub normal: [f32; 2],
    /// The least gap then.
    pub gap: f32,
    /// In one substep: along the normal at each of two points, then friction, then rolling resistance.
    pub impulses: [f32; 4],
    pub two_points: bool,
    /// Whether it pushed at all in the step.
    pub loaded: bool,
    /// Whether contact events count it.
    pub touching: bool,
    pub slot: crate::solver::Slot,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    /// In order of key. Between steps, those of the last one.
    pub current: Vec<Contact>,
    /// Those of sleeping bodies, in no order.
    pub dormant: Vec<Contact>,
    pub sleepers_changed: bool,
    /// Bodies flagged `RESHAPED`.
    reshaped: Vec<u32>,
    /// For each body that comes first in some contact, the last such contact.
    last: Vec<u32>,
}

impl Contacts {
    #[inline]
    pub fn get(&self, key: Key) -> Option<&Contact> {
        if self.current.is_empty() {
            return None;
        }
        let run = self.current.get(..=*self.last.get(key.bodies[0] as usize)? as usize)?;
        let rank = key.rank();
        match run.iter().rev().take(8).find(|contact| contact.key.rank() <= rank) {
            Some(contact) => (contact.key == key).then_some(contact),
            None => run
                .get(run.partition_point(|contact| contact.key.rank() < rank))
                .filter(|found| found.key == key),
        }
    }

    /// Asks for what [`Self::get`] first reads for the keys that begin with a body.
    #[inline(always)]
    pub fn fetch_place(&self, body: u32) {
        if !self.current.is_empty() {
            cache::fetch(&self.last, body as usize);
        }
    }

    /// Asks for what it reads next.
    #[inline(always)]
    pub fn fetch_run(&self, body: u32) {
        if let Some(&last) = self.last.get(body as usize).filter(|_| !self.current.is_empty()) {
            cache::fetch_lines(&self.current, (last as usize).saturating_sub(2), 3);
        }
    }

    /// Marks a body's contacts for dropping. Doing so in one pass later keeps mass removals linear.
    pub fn forget(&mut self, body: u32, bodies: &mut Bodies) {
        let state = bodies.state_mut(body);
        state.flags.set(Flags::SUPPORTED | Flags::STACKED | Flags::CROWDED | Flags::RESTED, false);
        (state.load, state.brace, state.jostle) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        let remembers = !(self.current.is_empty() && self.dormant.is_empty());
        if remembers && !state.is(Flags::RESHAPED) {
            state.flags.set(Flags::RESHAPED, true);
            self.reshaped.push(body);
        }
    }

    /// Whether a remembered contact still applies.
    pub fn is_valid(contact: &Contact, bodies: &Bodies) -> bool {
        contact.key.bodies.iter().all(|&body| !bodies.state(body).is(Flags::RESHAPED))
    }

    /// Drops forgotten contacts, and sets those of sleeping bodies aside.
    pub fn tidy(&mut self, bodies: &mut Bodies) {
        if !self.reshaped.is_empty() {
            self.current.retain(|contact| Self::is_valid(contact, bodies));
            self.dormant.retain(|contact| Self::is_valid(contact, bodies));
            self.reshaped.drain(..).for_each(|body| bodies.state_mut(body).flags.set(Flags::RESHAPED, false));
        }
        if std::mem::take(&mut self.sleepers_changed) {
            let asleep =
                |contact: &mut Contact| contact.key.bodies.iter().any(|&body| bodies.state(body).is_asleep());
            self.dormant.extend(self.current.extract_if(.., asleep));
            let count = self.current.len();
            self.current.extend(self.dormant.extract_if(.., |contact| !asleep(contact)));
            if self.current.len() > count {
                crate::sort::by_key(&mut self.current, |contact| contact.key.rank());
            }
        }
    }
}

/// A place where two bodies rest on each other, for debug views.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The body with the lower index.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `a` towards `b`.
    pub normal: Vec2,
    /// The force along the normal.
    pub force: f64,
}

impl World {
    /// The resting contacts, sleeping ones included. A hit is over within its step, and is not among them.
    pub fn contacts(&self) -> Vec<ContactPoint> {
        use crate::collide::{Manifold, separation};
        let substep_rate = self.settings.step_rate * f64::from(self.settings.substeps());
        let mut points = Vec::new();
        let all = self.contacts.current.iter().chain(&self.contacts.dormant);
        for contact in all.filter(|contact| contact.touching && Contacts::is_valid(contact, &self.bodies)) {
            let Key { bodies, pieces } = contact.key;
            let [a, b] = [0, 1]
                .map(|i| self.bodies.placed(bodies[i], pieces[i], self.bodies.state(bodies[i]).frame()));
            let apart = separation(a, b, None);
            for (point, impulse) in Manifold::new(a, b, &apart).points().iter().zip(contact.impulses) {
                if point.gap < crate::tolerance::NEAR {
                    let [a, b] = bodies.map(|body| self.bodies.id(body));
                    let force = f64::from(impulse) * substep_rate;
                    points.push(ContactPoint { a, b, point: point.position, normal: apart.normal, force });
                }
            }
        }
        points
    }
}

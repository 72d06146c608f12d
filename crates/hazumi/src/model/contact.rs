//! The contact cache: resting contacts, and what the solver remembers of them from step to step.

use super::body::Bodies;
use std::sync::Arc;

/// Two pieces of two bodies, the lower slot first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ContactKey {
    pub bodies: [u32; 2],
    pub pieces: [u32; 2],
}

impl ContactKey {
    /// A number that orders as the key does, and is quicker to compare.
    #[inline]
    pub fn rank(self) -> u128 {
        let join = |[high, low]: [u32; 2]| u128::from(u64::from(high) << 32 | u64::from(low));
        join(self.bodies) << 64 | join(self.pieces)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    pub key: ContactKey,
    /// From the first body to the second, at the start of the step.
    pub normal: [f32; 2],
    /// The least gap then.
    pub gap: f32,
    /// The warm start, as impulses over one of the usual substeps: normal at each of two points, then friction, then
    /// rolling resistance.
    pub impulses: [f32; 4],
    pub two_points: bool,
    /// Whether it pushed at all in the step.
    pub loaded: bool,
    /// Whether contact events count it.
    pub touching: bool,
    /// Whether a kinematic body is passing through a dynamic one that can't give way.
    pub is_crushing: bool,
    /// The least gap that the solver left it with, in px.
    pub last_gap: f32,
    /// The normal impulse over the whole step.
    pub total: f32,
}

/// How two pieces stood when they were last measured. While they have hardly moved against each other, that is updated
/// instead of measuring again (contact recycling: Catto, Box2D 3.2). All is in the frame of the larger body.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CachedManifold {
    pub key: ContactKey,
    /// The smaller body's centre, and its angle as a unit vector.
    pub centre: crate::Vec2,
    pub rotation: [f32; 2],
    /// From the first body to the second.
    pub normal: [f32; 2],
    /// In px. They are at least this far apart.
    pub gap: f32,
    /// Each point's offset from `centre`, and its gap.
    pub points: [[f32; 3]; 2],
    pub kind: CachedKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum CachedKind {
    /// No points: only the normal and the gap are valid.
    #[default]
    Apart,
    OnePoint,
    TwoPoints,
    /// Nothing can be reused.
    Stale,
    /// Stands for every pair of two bodies' pieces that is not listed after it. Only the gap is valid.
    Others,
}

impl ContactKey {
    /// Whether what is cached for it still applies, between steps.
    pub fn is_valid(self, bodies: &Bodies) -> bool {
        !self.bodies.iter().any(|&body| bodies.changes.detached.contains(body))
    }
}

impl Contact {
    /// Whether it still applies, between steps.
    pub fn is_valid(&self, bodies: &Bodies) -> bool {
        self.key.is_valid(bodies)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ContactCache {
    /// In order of key. Between steps, those of the last one.
    pub current: Vec<Contact>,
    /// Those of sleeping bodies, in order too. Checkpoints share them.
    pub dormant: Arc<Vec<Contact>>,
    /// Those that the last step measured or reused, in order of key. Results depend on them.
    pub manifolds: Vec<CachedManifold>,
    /// For each body that comes first in some contact, the last such contact.
    last: Vec<u32>,
}

impl ContactCache {
    #[inline]
    pub fn get(&self, key: ContactKey) -> Option<&Contact> {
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

    /// Makes these the current contacts, and hands back the old list. They must be in order of key.
    pub fn replace(&mut self, contacts: &mut Vec<Contact>, slots: usize) {
        std::mem::swap(&mut self.current, contacts);
        self.last.resize(slots, 0);
        for (index, contact) in (0..).zip(&self.current) {
            self.last[contact.key.bodies[0] as usize] = index;
        }
    }

    /// Drops the contacts of edited bodies, and sets those of sleeping ones aside.
    pub fn take_in_changes(&mut self, bodies: &Bodies) {
        if !bodies.changes.detached.members().is_empty() {
            self.current.retain(|contact| contact.is_valid(bodies));
            self.drop_dormant(&|contact| !contact.is_valid(bodies));
            self.manifolds.retain(|manifold| manifold.key.is_valid(bodies));
        }
        if bodies.changes.sleepers {
            let asleep =
                |contact: &Contact| contact.key.bodies.iter().any(|&body| bodies.state(body).is_asleep());
            let slept: Vec<Contact> = self.current.extract_if(.., |contact| asleep(contact)).collect();
            let woken = self.drop_dormant(&|contact| !asleep(contact));
            merge(&mut self.current, woken);
            if !slept.is_empty() {
                merge(Arc::make_mut(&mut self.dormant), slept);
            }
        }
    }

    /// Takes some contacts out of the dormant ones, which stay shared if there are none.
    pub fn drop_dormant(&mut self, goes: &dyn Fn(&Contact) -> bool) -> Vec<Contact> {
        if !self.dormant.iter().any(goes) {
            return Vec::new();
        }
        Arc::make_mut(&mut self.dormant).extract_if(.., |contact| goes(contact)).collect()
    }

    /// A contact of the last step, or of a sleeping body. For use between steps.
    pub fn find(&self, key: ContactKey) -> Option<&Contact> {
        [&self.current, &*self.dormant].into_iter().find_map(|list| {
            list.binary_search_by_key(&key.rank(), |contact| contact.key.rank())
                .ok()
                .map(|place| &list[place])
        })
    }

    /// Becomes a copy of another between steps, without the index that each step makes anew.
    pub fn copy_from(&mut self, other: &Self) {
        self.current.clone_from(&other.current);
        self.dormant = other.dormant.clone();
        self.manifolds.clone_from(&other.manifolds);
    }
}

/// Adds contacts to a list. Both are in order.
fn merge(list: &mut Vec<Contact>, mut more: Vec<Contact>) {
    let mut kept = list.len();
    list.resize(kept + more.len(), Contact::default());
    while let Some(contact) = more.pop() {
        while kept > 0 && list[kept - 1].key.rank() > contact.key.rank() {
            list[kept + more.len()] = list[kept - 1];
            kept -= 1;
        }
        list[kept + more.len()] = contact;
    }
}

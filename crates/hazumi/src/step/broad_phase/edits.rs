//! Follows bodies as they are added, moved and removed, and as they sleep and wake. None of this takes time in
//! proportion to the fixed or sleeping bodies that it leaves alone.

use super::{BroadPhase, ProxyKind, has_shape};
use crate::base::aabb::Aabb;
use crate::base::tolerance;
use crate::model::body::{Bodies, Flags, State, SweptAabb};
use crate::model::changes::Changes;

fn kind_of(state: &State) -> Option<ProxyKind> {
    has_shape(state).then_some(match state.is(Flags::AWAKE) {
        true => ProxyKind::Moving,
        false if state.is(Flags::DYNAMIC) => ProxyKind::Sleeping,
        false => ProxyKind::Fixed,
    })
}

/// A box round a body where it stands. No step plans a path for a still body, so this is its swept AABB too.
fn measure(bodies: &mut Bodies, body: u32, kind: ProxyKind) -> Aabb {
    let (collider, frame) = (bodies.collider(body), bodies.state(body).frame());
    if kind == ProxyKind::Moving {
        return Aabb::round(collider.rough_bounds(frame));
    }
    let aabb = Aabb::round(collider.bounds_with_walls(frame).grow(0.5 * tolerance::NEAR));
    bodies.swept[body as usize] = SweptAabb { aabb, stray: 0.0 };
    aabb
}

impl BroadPhase {
    /// Holds all the bodies of a world that has been made whole, as from a snapshot.
    pub fn new(bodies: &mut Bodies) -> Self {
        let mut new = Self { roster_changed: true, ..Self::default() };
        new.make_room(bodies);
        let mut members: [Vec<u32>; 4] = Default::default();
        for body in 0..bodies.states.len() as u32 {
            let Some(kind) = kind_of(bodies.state(body)) else { continue };
            new.kinds[body as usize] = Some(kind);
            new.proxies.fat[body as usize] = measure(bodies, body, kind);
            members[kind as usize].push(body);
        }
        for (index, members) in new.indices.iter_mut().zip(&members) {
            index.build(members, &mut new.proxies);
        }
        new
    }

    /// Follows a body that has just been added, changed, teleported or removed. Queries see that at once.
    pub fn place(&mut self, bodies: &mut Bodies, body: u32) {
        self.make_room(bodies);
        let (slot, kind) = (body as usize, kind_of(bodies.state(body)));
        let old = std::mem::replace(&mut self.kinds[slot], kind);
        if let Some(old) = old.filter(|&old| Some(old) != kind) {
            self.indices[old as usize].remove(body, &self.proxies);
        }
        if let Some(kind) = kind {
            let aabb = measure(bodies, body, kind);
            if (old, kind) == (Some(kind), ProxyKind::Moving) && self.proxies.fat[slot].contains(&aabb) {
                return;
            }
            self.proxies.fat[slot] = aabb;
            self.indices[kind as usize].insert(&[body], &mut self.proxies);
        }
        self.escaped.insert(body);
    }

    /// Follows the awake bodies, after a step that has moved them without the broad phase.
    pub fn place_awake(&mut self, bodies: &mut Bodies) {
        (0..bodies.awake.len()).for_each(|index| self.place(bodies, bodies.awake[index]));
    }

    pub fn take_in_changes(&mut self, changes: &Changes) {
        self.roster_changed |= changes.awake_set;
    }

    fn make_room(&mut self, bodies: &Bodies) {
        self.kinds.resize(bodies.states.len(), None);
        self.proxies.resize(bodies.states.len());
    }

    /// Moves bodies into and out of the index of sleepers. That of moving bodies must be built anew afterwards.
    pub(super) fn take_roster(&mut self, bodies: &mut Bodies) {
        self.scratch.take_roster(bodies);
        let [moving, sleeping, _, jammed] = &mut self.indices;
        for &body in &self.scratch.movers {
            if self.kinds[body as usize].replace(ProxyKind::Moving) == Some(ProxyKind::Sleeping) {
                sleeping.remove(body, &self.proxies);
            }
        }
        let slept = &mut self.scratch.bodies;
        slept.clear();
        slept.extend(moving.members().chain(jammed.members()).filter(|&body| bodies.state(body).is_asleep()));
        for &body in &*slept {
            self.kinds[body as usize] = Some(ProxyKind::Sleeping);
            self.proxies.fat[body as usize] = measure(bodies, body, ProxyKind::Sleeping);
        }
        sleeping.insert(slept, &mut self.proxies);
    }
}

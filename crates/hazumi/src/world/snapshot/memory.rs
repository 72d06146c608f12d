//! The part of a snapshot that holds what the solver carries from step to step. The same bits need it; a world that
//! lacks it wakes up and settles again. So when the solver changes, [`LAYOUT`] goes up, and older memories are skipped.

use super::wire::{Reader, Stored, record};
use crate::base::limits;
use crate::base::tolerance::SINK;
use crate::model::body::{Flags, LastDrive, Rest};
use crate::model::contact::{CachedKind, CachedManifold, Contact, ContactCache, ContactKey};
use crate::{Pose, Result, Vec2, World};
use std::sync::Arc;

/// Must go up with any change to what is stored here, to what it means, or to how shapes are cut into pieces.
const LAYOUT: u64 = 3;
/// This one lacks only the last list, of how deep bodies have sunk.
const SHORTER_LAYOUT: u64 = 2;

record!(ContactKey { bodies, pieces });
record!(Contact { key, normal, impulses, two_points, loaded, touching, is_crushing; .. });

record!(Rest { pose, velocity, stray, spells });
record!(LastDrive { linear, angular, change });

record!(CachedManifold { key, centre, rotation, normal, gap, points, kind });

impl Stored for CachedKind {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        (*self as u32).put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let all = [Self::Apart, Self::OnePoint, Self::TwoPoints, Self::Stale, Self::Others];
        all[reader.below(all.len())]
    }
}

const FLAGS: [Flags; 6] =
    [Flags::AWAKE, Flags::SUPPORTED, Flags::STACKED, Flags::CROWDED, Flags::PILED, Flags::TANGLED];

/// What a body that can move remembers.
struct Recollection {
    flags: [bool; FLAGS.len()],
    /// Not quite the same bits as its pose would give.
    centre: Vec2,
    previous: Pose,
    load: Vec2,
    support: Vec2,
    margin_speed: f32,
    allowance_spent: f32,
    calm: u32,
    rest: Rest,
    last_drive: Option<LastDrive>,
    refinement: u32,
    next_asleep: u32,
}

record!(Recollection {
    flags,
    centre,
    previous,
    load,
    support,
    margin_speed,
    allowance_spent,
    calm,
    rest,
    last_drive,
    refinement,
    next_asleep
});

impl World {
    fn movers(&self) -> Vec<u32> {
        self.model
            .bodies
            .slots
            .live()
            .filter(|&body| self.model.bodies.state(body).is(Flags::DYNAMIC | Flags::KINEMATIC))
            .collect()
    }

    pub(super) fn put_memory(&self, out: &mut Vec<u8>) {
        LAYOUT.put(out);
        for body in self.movers() {
            let (state, info) = (self.model.bodies.state(body), self.model.bodies.info(body));
            let recollection = Recollection {
                flags: FLAGS.map(|flag| state.is(flag)),
                centre: state.centre,
                previous: self.model.bodies.poses[body as usize][0],
                load: state.load,
                support: state.support,
                margin_speed: state.margin_speed,
                allowance_spent: state.allowance_spent,
                calm: state.calm.into(),
                rest: info.rest,
                last_drive: info.extras().last_drive,
                refinement: state.refinement.into(),
                next_asleep: if state.is_asleep() { info.next_asleep } else { 0 },
            };
            recollection.put(out);
        }
        for joint in self.model.links.joints.slots.live().map(|slot| &self.model.joint_loads[slot as usize]) {
            joint.last_forces.put(out);
            joint.force.put(out);
            joint.torque.put(out);
        }
        for contacts in [&self.model.contacts.current, &*self.model.contacts.dormant] {
            let valid = contacts.iter().copied().filter(|contact| contact.is_valid(&self.model.bodies));
            valid.collect::<Vec<_>>().put(out);
        }
        let manifolds =
            self.model.contacts.manifolds.iter().filter(|manifold| manifold.key.is_valid(&self.model.bodies));
        manifolds.copied().collect::<Vec<_>>().put(out);
        self.movers().into_iter().for_each(|body| self.model.bodies.state(body).sunk.put(out));
    }

    #[inline(never)]
    pub(super) fn take_memory(&mut self, reader: &mut Reader) -> Result<()> {
        let layout: u64 = reader.take();
        if layout != LAYOUT && layout != SHORTER_LAYOUT {
            return reader.check();
        }
        for body in self.movers() {
            let Recollection {
                flags,
                centre,
                previous,
                load,
                support,
                margin_speed,
                allowance_spent,
                calm,
                rest,
                last_drive,
                refinement,
                next_asleep,
            } = reader.take();
            reader.require((next_asleep as usize) < self.model.bodies.states.len());
            let state = self.model.bodies.state_mut(body);
            FLAGS.into_iter().zip(flags).for_each(|(flag, on)| state.flags.set(flag, on));
            reader.require(state.is(Flags::DYNAMIC | Flags::AWAKE) && centre.distance(state.centre) < 1.0);
            reader.require((0.0..=state.reach * limits::STEP_RATE).contains(&margin_speed.into()));
            (state.centre, state.load, state.support, state.margin_speed, state.calm) =
                (centre, load, support, margin_speed, calm.try_into().unwrap_or(u16::MAX));
            reader.require(refinement <= crate::step::MOST_REFINEMENT.into());
            reader.require(allowance_spent >= 0.0);
            (state.refinement, state.allowance_spent) = (refinement as u8, allowance_spent);
            self.model.bodies.sleeper_count += u32::from(state.is_asleep());
            self.model.bodies.poses[body as usize][0] = previous;
            let info = &mut self.model.bodies.infos[body as usize];
            (info.rest, info.next_asleep) = (rest, next_asleep);
            if last_drive.is_some() {
                info.extras_mut().last_drive = last_drive;
                self.model.bodies.were_driven.push(body);
            }
        }
        for slot in self.model.links.joints.slots.live() {
            let joint = &mut self.model.joint_loads[slot as usize];
            (joint.last_forces, joint.force, joint.torque) = (reader.take(), reader.take(), reader.take());
        }

        (self.model.contacts.current, self.model.contacts.dormant) = (reader.take(), Arc::new(reader.take()));
        self.model.contacts.manifolds = reader.take();
        for body in self.movers().into_iter().filter(|_| layout == LAYOUT) {
            let state = self.model.bodies.state_mut(body);
            state.sunk = reader.take();
            reader.require((0.0..=SINK as f32).contains(&state.sunk));
        }
        let ContactCache { current, dormant, manifolds, .. } = &self.model.contacts;
        reader.require(manifolds.iter().all(|manifold| {
            (manifold.key.bodies[1] as usize) < self.model.bodies.states.len()
                && manifold.key.bodies[0] < manifold.key.bodies[1]
        }));
        reader.require([current, dormant].iter().all(|list| list.is_sorted_by(|a, b| a.key < b.key)));
        let place = |manifold: &CachedManifold| {
            (manifold.key.bodies, manifold.kind != CachedKind::Others, manifold.key.pieces)
        };
        reader.require(manifolds.is_sorted_by(|a, b| place(a) < place(b)));
        let keys = current.iter().chain(&**dormant).map(|contact| contact.key).chain(
            manifolds
                .iter()
                .filter(|manifold| manifold.kind != CachedKind::Others)
                .map(|manifold| manifold.key),
        );
        for ContactKey { bodies, pieces } in keys {
            let exists = |side: usize| {
                self.model
                    .bodies
                    .colliders
                    .get(bodies[side] as usize)
                    .is_some_and(|all| all.get(pieces[side]).is_some())
            };
            reader.require(bodies[0] < bodies[1] && (0..2).all(exists));
        }
        reader.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::snapshot::wire::{hash, put_block};
    use crate::world::snapshot::{MAGIC, VERSION};
    use crate::{BodyDef, Shape};

    #[test]
    fn a_world_whose_memory_has_another_layout_wakes_and_settles_again() {
        let mut world = World::default();
        world.add(BodyDef::fixed(Shape::plane())).unwrap();
        let stack = [-10.0, -30.0]
            .map(|y| world.add(BodyDef::dynamic(Shape::rect(20.0, 20.0)).position([0.0, y])).unwrap());
        (0..120).for_each(|_| world.step());
        assert!(world.is_at_rest());

        let mut bytes = MAGIC.to_vec();
        VERSION.put(&mut bytes);
        for put in
            [World::put_contents, World::put_reports, |_: &World, out: &mut Vec<u8>| out.extend([0, 7, 7])]
        {
            let mut block = Vec::new();
            put(&world, &mut block);
            put_block(&block, &mut bytes);
        }
        bytes.extend(hash(&bytes).to_le_bytes());

        let mut restored = World::restore(&bytes).unwrap();
        assert!(restored.state_hash() == world.state_hash() && !restored.is_at_rest());
        (0..120).for_each(|_| restored.step());
        let top = restored.body(stack[1]).unwrap();
        assert!(top.is_asleep() && top.position().distance(Vec2::new(0.0, -30.0)) < 0.1);
    }
}

//! The part of a snapshot that says what is in the world. Everything read goes through the same checks as a
//! caller's definitions.

use super::wire::{Reader, Stored};
use crate::base::arena::Slots;
use crate::model::body::{Drive, Flags, Link};

use crate::base::check;
use crate::base::limits;
use crate::base::math::clamp;
use crate::model::spring::SpringLink;
use crate::{BodyDef, BodyId, End, JointDef, Pose, Result, SpringDef, Tuning, Vec2, World};

impl World {
    pub(super) fn put_contents(&self, out: &mut Vec<u8>) {
        self.model.settings.put(out);
        [self.steps, self.epoch.0].put(out);
        self.epoch.1.put(out);
        self.model.links.pointer.put(out);
        self.model.bodies.slots.put(out);
        for body in self.bodies() {
            body.def().put(out);
            let drive = self.model.bodies.info(body.index).extras().drive;
            drive.filter(|_| self.model.bodies.state(body.index).is(Flags::DRIVEN)).put(out);
        }
        self.model.links.springs.slots.put(out);
        self.springs().for_each(|(_, def)| def.put(out));
        self.model.links.joints.slots.put(out);
        self.joints().for_each(|(_, def)| def.put(out));
    }

    /// `old` lends the pieces of any shapes that have not changed.
    pub(super) fn take_contents(reader: &mut Reader, old: &Self) -> Result<Self> {
        let mut world = Self::new(reader.take())?;
        (world.steps, world.epoch) = (reader.take(), (reader.take(), reader.take()));
        world.set_pointer(reader.take::<Vec2>())?;

        world.model.bodies.slots = reader.take();
        for slot in 0..world.model.bodies.slots.generations.len() as u32 {
            if is_live(&world.model.bodies.slots, slot) {
                let (def, drive) = (reader.take(), reader.take());
                reader.check()?;
                world.revive(slot, def, drive, old)?;
            } else {
                world.model.bodies.push_empty();
            }
        }

        // A free slot holds a value that nothing reads.
        let nobody = BodyId::from_bits(0);
        world.model.links.springs.slots = reader.take();
        for slot in 0..world.model.links.springs.slots.generations.len() as u32 {
            let mut def = SpringDef::new(nobody, End::Pointer, Tuning::default());
            if is_live(&world.model.links.springs.slots, slot) {
                def = reader.take();
                world.check_spring(&def)?;
                world.attach(Link::Spring(slot), def.a, def.b);
            }
            world.model.links.springs.values.push(SpringLink::new(def));
        }
        world.model.links.joints.slots = reader.take();
        for slot in 0..world.model.links.joints.slots.generations.len() as u32 {
            let mut def = JointDef::rod(nobody, End::Pointer);
            if is_live(&world.model.links.joints.slots, slot) {
                def = world.complete_joint(reader.take())?;
                world.attach(Link::Joint(slot), def.a, def.b);
            }
            world.model.links.joints.values.push(def);
            world.model.joint_loads.push(Default::default());
        }
        reader.finish()?;
        if world.is_classic() {
            world.check_classic()?;
        }
        Ok(world)
    }

    fn revive(&mut self, slot: u32, def: BodyDef, drive: Option<Drive>, old: &Self) -> Result<()> {
        // Motion can take a body a little past the limits on what a caller may ask for.
        let (pose, velocity, spin) = (Pose::new(def.position, def.angle), def.velocity, def.spin);
        check::vector("position", pose.position, 2.0 * limits::COORDINATE)?;
        check::vector("velocity", velocity, 2.0 * limits::SPEED)?;
        check::magnitude("spin", spin, 2.0 * limits::SPEED)?;
        let tame = |speed: f64| clamp(speed, -limits::SPEED, limits::SPEED);
        let def = def
            .position(Vec2::ZERO)
            .angle(0.0)
            .velocity([tame(velocity.x), tame(velocity.y)])
            .spin(tame(spin));

        self.model.bodies.store(slot, old.model.bodies.rebuild(slot, def)?);
        self.model.bodies.place(slot, pose);
        let state = self.model.bodies.state_mut(slot);
        (state.velocity, state.spin) = (velocity, spin);
        if let Some(drive) = drive {
            drive.target.map_or(Ok(()), |target| check::point("target", target.position))?;
            *self.model.bodies.drive(slot) = drive;
        }
        Ok(())
    }
}

fn is_live(slots: &Slots, slot: u32) -> bool {
    slots.holds(slots.key(slot))
}

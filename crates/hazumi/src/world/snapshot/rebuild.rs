//! Makes a world of what a snapshot lists, whatever its version. Everything goes through the same checks as a caller's
//! definitions.

use crate::base::arena::Slots;
use crate::base::math::clamp;
use crate::base::{check, limits};
use crate::model::body::{Drive, Flags, Ignored, Link};
use crate::model::character::Gait;
use crate::model::spring::SpringLink;
use crate::{BodyDef, BodyId, End, JointDef, Pose, Result, Settings, SpringDef, Tuning, Vec2, World};

/// What is in a world, as today's definitions. None of it has been checked.
pub(super) struct Contents {
    pub settings: Settings,
    pub steps: u64,
    pub epoch: (u64, f64),
    pub pointer: Vec2,
    pub bodies: Listing<ListedBody>,
    pub springs: Listing<SpringDef>,
    pub joints: Listing<JointDef>,
    pub ignored: Vec<Ignored>,
}

pub(super) struct ListedBody {
    pub def: BodyDef,
    pub drive: Option<Drive>,
    pub gait: Option<Gait>,
}

pub(super) struct Listing<T> {
    pub slots: Slots,
    /// One for each slot in use, in order.
    pub items: Vec<T>,
}

impl<T> Listing<T> {
    /// Every slot, with its item if it is in use.
    fn into_slots(self) -> impl Iterator<Item = (u32, Option<T>)> {
        let (slots, mut items) = (self.slots, self.items.into_iter());
        (0..slots.generations.len() as u32)
            .map(move |slot| (slot, if slots.holds(slots.key(slot)) { items.next() } else { None }))
    }
}

impl World {
    /// `old` lends the pieces of any shapes that have not changed.
    pub(super) fn rebuild(contents: Contents, old: &Self) -> Result<Self> {
        let Contents { settings, steps, epoch, pointer, bodies, springs, joints, ignored } = contents;
        let mut world = Self { steps, epoch, ..Self::new(settings)? };
        world.set_pointer(pointer)?;

        world.model.bodies.slots = bodies.slots.clone();
        for (slot, body) in bodies.into_slots() {
            match body {
                Some(body) => world.revive(slot, body, old)?,
                None => world.model.bodies.push_empty(),
            }
        }

        ignored.into_iter().try_for_each(|pair| world.set_ignored(pair))?;

        // A free slot holds a value that nothing reads.
        let nobody = BodyId::from_bits(0);
        world.model.links.springs.slots = springs.slots.clone();
        for (slot, def) in springs.into_slots() {
            if let Some(def) = &def {
                world.check_spring(def)?;
                world.attach(Link::Spring(slot), def.a, def.b);
            }
            let def = def.unwrap_or_else(|| SpringDef::new(nobody, End::Pointer, Tuning::default()));
            world.model.links.springs.values.push(SpringLink::new(def));
        }
        world.model.links.joints.slots = joints.slots.clone();
        for (slot, def) in joints.into_slots() {
            let def = def.map(|def| world.complete_joint(def)).transpose()?;
            if let Some(def) = &def {
                world.attach(Link::Joint(slot), def.a, def.b);
            }
            world.model.links.joints.values.push(def.unwrap_or_else(|| JointDef::rod(nobody, End::Pointer)));
            world.model.joint_loads.push(Default::default());
        }
        if world.is_classic() {
            world.check_classic()?;
        }
        Ok(world)
    }

    fn revive(&mut self, slot: u32, ListedBody { def, drive, gait }: ListedBody, old: &Self) -> Result<()> {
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
        if let Some((own, gait)) = self.model.bodies.gait_mut(slot).zip(gait) {
            *own = gait;
            self.model.bodies.state_mut(slot).flags.set(Flags::DROPPING, gait.dropping > 0.0);
        }
        if let Some(drive) = drive {
            drive.target.map_or(Ok(()), |target| check::point("target", target.position))?;
            *self.model.bodies.drive(slot) = drive;
        }
        Ok(())
    }
}

//! Bodies in parallel arrays, split by how often a step reads them.

use super::build::material_of;
use super::info::Recent;
use super::{BodyDef, Build, Drive, Flags, Ignored, Info, LastDrive, State, SweptAabb};
use crate::base::arena::{Slots, put};
use crate::geometry::{Collider, Frame, Piece, Placed};
use crate::model::changes::Changes;
use crate::model::character::Gait;
use crate::{BodyId, Error, Material, Pose, Result, Vec2};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub slots: Slots,
    pub states: Vec<State>,
    pub colliders: Vec<Collider>,
    /// Before and after the last step.
    pub poses: Vec<[Pose; 2]>,
    pub infos: Vec<Info>,
    /// Awake dynamic bodies and all kinematic ones, in order at the start of each step.
    pub awake: Vec<u32>,
    pub swept: Vec<SweptAabb>,
    /// Bodies that have had a force or a target since the last step.
    pub driven: Vec<u32>,
    /// Those that had one for the last step.
    pub were_driven: Vec<u32>,
    /// Bodies that have woken since events were last published.
    pub woken: Vec<BodyId>,
    pub changes: Changes,
    /// In order of pair.
    pub ignored: Vec<Ignored>,
    pub sensor_count: u32,
    pub sleeper_count: u32,
    recent: Recent,
}

impl Bodies {
    pub fn id(&self, index: u32) -> BodyId {
        BodyId(self.slots.key(index))
    }

    pub fn find(&self, id: BodyId) -> Result<u32> {
        if self.slots.holds(id.0) { Ok(id.index()) } else { Err(Error::UnknownBody) }
    }

    #[inline]
    pub fn state(&self, index: u32) -> &State {
        &self.states[index as usize]
    }

    #[inline]
    pub fn state_mut(&mut self, index: u32) -> &mut State {
        &mut self.states[index as usize]
    }

    #[inline]
    pub fn info(&self, index: u32) -> &Info {
        &self.infos[index as usize]
    }

    #[inline]
    pub fn collider(&self, index: u32) -> &Collider {
        &self.colliders[index as usize]
    }

    pub fn pose(&self, index: u32) -> Pose {
        self.poses[index as usize][1]
    }

    #[inline]
    pub fn piece(&self, index: u32, piece: u32) -> &Piece {
        &self.collider(index).pieces()[piece as usize]
    }

    #[inline]
    pub fn placed(&self, index: u32, piece: u32, frame: Frame) -> Placed<'_> {
        Placed { piece: self.piece(index, piece), frame }
    }

    #[inline]
    pub fn material(&self, index: u32, piece: u32) -> &Material {
        self.info(index).material(self.piece(index, piece).part)
    }

    /// Whether layers and masks let the two meet.
    #[inline]
    pub fn layers_meet(&self, a: u32, b: u32) -> bool {
        if !(self.state(a).flags | self.state(b).flags).has(Flags::FILTERED) {
            return true;
        }
        let (a, b) = (&self.info(a).def, &self.info(b).def);
        a.layers & b.mask != 0 && b.layers & a.mask != 0
    }

    /// Fills a claimed slot, awake, with no links and no memory of earlier steps.
    pub fn store(&mut self, index: u32, build: Build) {
        let flags = build.flags();
        let Build { def, collider, local_centre, mass, inertia } = build;
        let material = collider.pieces().first().map_or(&def.material, |piece| material_of(&def, piece));
        let invert = |value: f64| if value > 0.0 { 1.0 / value } else { 0.0 };
        let state = State {
            velocity: def.velocity,
            spin: def.spin,
            reach: collider.reach(),
            thickness: collider.thickness() as f32,
            sink_limit: collider.sink_limit() as f32,
            half_size: collider.half_size().map_or([0.0; 2], |half| [half.x as f32, half.y as f32]),
            inverse_mass: invert(mass),
            inverse_inertia: if def.fixed_rotation { 0.0 } else { invert(inertia) },
            sqrt_friction: material.friction.sqrt() as f32,
            bounce: material.bounce,
            rough_bounce: material.bounce as f32,
            until: f64::INFINITY,
            flags,
            ..State::default()
        };
        let pose = Pose::new(def.position, def.angle);
        self.sensor_count += u32::from(flags.has(Flags::SENSOR));
        let mut info = Info::new(def, &collider, local_centre, &mut self.recent);
        (info.mass, info.inertia) = (mass, inertia);
        put(&mut self.states, index, state);
        put(&mut self.colliders, index, collider);
        put(&mut self.poses, index, [pose; 2]);
        put(&mut self.infos, index, info);
        put(&mut self.swept, index, SweptAabb::default());
        self.place(index, pose);
    }

    /// Builds a body, sharing the pieces of the one in slot `index` if that has the same shapes and weight.
    pub fn rebuild(&self, index: u32, def: BodyDef) -> Result<Build> {
        let is_alike = |old: &&Info| {
            (old.def.body_type, old.def.material, old.def.mass) == (def.body_type, def.material, def.mass)
                && !self.collider(index).is_round()
                && !def.parts.is_empty()
                && old.parts(self.collider(index)) == def.parts
        };
        let Some(info @ &Info { mass, inertia, .. }) = self.infos.get(index as usize).filter(is_alike) else {
            return Build::new(def);
        };
        let local_centre = info.extras().local_centre;
        def.check()?;
        Ok(Build { def, collider: self.collider(index).clone(), local_centre, mass, inertia })
    }

    /// Adds a slot that holds nothing.
    pub fn push_empty(&mut self) {
        self.states.push(State::default());
        self.colliders.push(Collider::Empty);
        self.poses.push(Default::default());
        self.infos.push(Info::default());
        self.swept.push(SweptAabb::default());
    }

    /// Empties a slot, and returns what it held.
    pub fn clear(&mut self, index: u32) -> (State, Info) {
        let index = index as usize;
        self.colliders[index] = Collider::Empty;
        self.changes.awake_set |= self.states[index].is(Flags::AWAKE);
        self.sensor_count -= u32::from(self.states[index].is(Flags::SENSOR));
        let bare = Info::bare(self.infos[index].def.clone());
        (std::mem::take(&mut self.states[index]), std::mem::replace(&mut self.infos[index], bare))
    }

    /// Puts a body somewhere, with no motion to interpolate.
    pub fn place(&mut self, index: u32, pose: Pose) {
        let rotation = Vec2::from_angle(pose.angle);
        let local_centre = self.info(index).extras().local_centre;
        let state = self.state_mut(index);
        state.centre = pose.position + local_centre.turn(rotation);
        state.angle = pose.angle;
        state.rotation = if state.is(Flags::ROUND) { Vec2::new(1.0, 0.0) } else { rotation };
        self.poses[index as usize] = [pose; 2];
    }

    /// Drops the forces and targets that a step has used, and remembers what they came to.
    pub fn end_drives(&mut self) {
        for body in self.were_driven.drain(..) {
            if !self.states[body as usize].flags.has_all(Flags::DYNAMIC | Flags::DRIVEN) {
                self.infos[body as usize].forget_last_drive();
            }
        }
        for body in self.driven.drain(..) {
            let (state, info) = (&mut self.states[body as usize], &mut self.infos[body as usize]);
            state.flags.set(Flags::DRIVEN, false);
            info.extras_mut().last_drive = match info.take_drive() {
                Some(Drive { force, torque, .. }) if state.is(Flags::DYNAMIC) => {
                    let change = info.extras().last_drive.map(|last| {
                        [force.x - last.linear.x, force.y - last.linear.y, torque - last.angular]
                    });
                    Some(LastDrive { linear: force, angular: torque, change })
                }
                Some(Drive { target: Some(_), .. }) => Some(LastDrive {
                    linear: std::mem::take(&mut state.velocity),
                    angular: std::mem::take(&mut state.spin),
                    change: None,
                }),
                _ => continue,
            };
            self.were_driven.push(body);
        }
    }

    pub fn gait_mut(&mut self, index: u32) -> Option<&mut Gait> {
        self.infos[index as usize].gait_mut()
    }

    pub fn drive(&mut self, index: u32) -> &mut Drive {
        if !self.state(index).is(Flags::DRIVEN) {
            self.driven.push(index);
        }
        self.state_mut(index).flags.set(Flags::DRIVEN, true);
        self.infos[index as usize].extras_mut().drive.get_or_insert_default()
    }

    /// Calls off a move to a pose, which a later teleport or velocity overrules.
    pub fn drop_target(&mut self, index: u32) {
        if self.state(index).is(Flags::DRIVEN) {
            self.drive(index).target = None;
        }
        if self.state(index).is(Flags::KINEMATIC) {
            self.infos[index as usize].forget_last_drive();
        }
    }

    /// Whether two bodies' swept AABBs overlap.
    #[inline(always)]
    pub fn may_meet(&self, a: u32, b: u32) -> bool {
        self.swept[a as usize].aabb.overlaps(&self.swept[b as usize].aabb)
    }

    /// Wakes a body and its island.
    pub fn wake(&mut self, body: u32) {
        self.state_mut(body).calm = 0;
        let mut member = body;
        while self.state(member).is_asleep() {
            self.state_mut(member).flags.set(Flags::AWAKE, true);
            self.awake.push(member);
            self.sleeper_count -= 1;
            self.changes.note_sleep();
            self.woken.push(self.id(member));
            member = self.info(member).next_asleep;
        }
    }

    /// Puts `awake` in order. A body that it lacks has been edited, since waking adds to it.
    pub fn list_awake(&mut self) {
        self.awake.extend(self.changes.placed.members());
        self.awake.retain(|&body| self.states[body as usize].is(Flags::AWAKE));
        self.awake.sort();
        self.awake.dedup();
    }
}

//! Bodies in parallel arrays, split by how often a step reads them.

use super::archive::Archive;

use super::{BodyDef, Build, Drive, Flags, Ignored, Info, LastDrive, State, SweptAabb};
use crate::base::arena::{Slots, put};
use crate::base::recent::Recent;
use crate::geometry::{Collider, Corner, Envelope, Form, Frame, Piece, Placed};
use crate::model::changes::Changes;
use crate::model::character::Gait;
use crate::model::field::FieldSource;
use crate::{BodyId, Error, Material, Part, PartRef, Pose, Result, Vec2};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub slots: Slots,
    pub states: Vec<State>,
    pub colliders: Vec<Collider>,
    /// Each follows from its collider.
    pub envelopes: Vec<Envelope>,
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
    pub wrapper_count: u32,
    /// The bodies that have fields, and those that are characters. Both are in order.
    pub fields: Vec<u32>,
    pub characters: Vec<u32>,
    /// The fields as they stand in this step.
    pub sources: Vec<FieldSource>,
    pub archive: Archive,
    recent_defs: Recent<BodyDef>,
    recent_hulls: Recent<[Corner]>,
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
        self.collider(index).piece(piece)
    }

    #[inline]
    pub fn placed(&self, index: u32, piece: u32, frame: Frame) -> Placed<'_> {
        self.collider(index).placed(piece, frame)
    }

    #[inline]
    pub fn material(&self, index: u32, piece: u32) -> &Material {
        self.part(index, piece)
            .and_then(|part| part.material.as_ref())
            .unwrap_or(&self.info(index).def.material)
    }

    /// The part that a piece was cut from, unless that is a plain ball.
    #[inline]
    pub fn part(&self, index: u32, piece: u32) -> Option<&Part> {
        let parts = if let Collider::Tiles(grid) = self.collider(index) {
            grid.parts()
        } else {
            self.info(index).own_parts()
        };
        parts.get(self.piece(index, piece).part as usize)
    }

    /// A piece as users know it.
    pub fn part_ref(&self, index: u32, piece: u32) -> PartRef {
        match self.collider(index) {
            Collider::Tiles(grid) => PartRef { index: 0, cell: Some(grid.cell_of(piece)) },
            collider => PartRef { index: collider.piece(piece).part, cell: None },
        }
    }

    pub fn part_refs(&self, bodies: [u32; 2], pieces: [u32; 2]) -> [PartRef; 2] {
        [self.part_ref(bodies[0], pieces[0]), self.part_ref(bodies[1], pieces[1])]
    }

    /// Fills a claimed slot, awake, with no links and no memory of earlier steps.
    pub fn store(&mut self, index: u32, build: Build) {
        let (mut flags, material) = (build.flags(), build.material());
        let is_character = flags.has(Flags::CHARACTER);
        if self.ignored.iter().any(|ignored| ignored.pair.contains(&self.id(index))) {
            flags.set(Flags::FILTERED, true);
        }
        let Build { def, mut collider, local_centre, mass, inertia } = build;
        if let Collider::One(Piece { form: Form::Hull(hull), .. }) = &mut collider {
            hull.share(&mut self.recent_hulls);
        }

        let invert = |value: f64| if value > 0.0 { 1.0 / value } else { 0.0 };
        let state = State {
            velocity: def.velocity,
            spin: def.spin,
            reach: collider.reach(),
            thickness: collider.thickness() as f32,

            half_size: collider.half_size().map_or([0.0; 2], |half| [half.x as f32, half.y as f32]),
            inverse_mass: invert(mass),
            inverse_inertia: if def.fixed_rotation || is_character { 0.0 } else { invert(inertia) },
            sqrt_friction: if is_character { 0.0 } else { material.friction.sqrt() as f32 },
            bounce: material.bounce,
            rough_bounce: material.bounce as f32,
            until: f64::INFINITY,
            flags,
            ..State::default()
        };
        let pose = Pose::new(def.position, def.angle);
        self.sensor_count += u32::from(flags.has(Flags::SENSOR));
        self.wrapper_count += u32::from(flags.has(Flags::WRAPS));
        set_member(&mut self.fields, index, def.enabled && def.field.is_some());
        set_member(&mut self.characters, index, is_character);
        self.archive.touch(index);
        let mut info = Info::new(def, &collider, local_centre, &mut self.recent_defs);
        (info.mass, info.inertia) = (mass, inertia);
        if is_character {
            info.extras_mut().gait = Some(Box::default());
        }
        put(&mut self.envelopes, index, Envelope::new(&collider, state.reach));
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
            (old.def.body_type, old.def.material, old.def.mass, old.def.centre_of_mass)
                == (def.body_type, def.material, def.mass, def.centre_of_mass)
                && !self.collider(index).is_round()
                && !def.parts.is_empty()
                && old.parts(self.collider(index)) == def.parts
        };
        let Some(info @ &Info { mass, inertia, .. }) = self.infos.get(index as usize).filter(is_alike) else {
            return Build::new(def);
        };
        let local_centre = info.local_centre;
        def.check()?;
        Ok(Build { def, collider: self.collider(index).clone(), local_centre, mass, inertia })
    }

    /// Adds a slot that holds nothing.
    pub fn push_empty(&mut self) {
        self.archive.touch(self.states.len() as u32);
        self.states.push(State::default());
        self.colliders.push(Collider::Empty);
        self.envelopes.push(Envelope::default());
        self.poses.push(Default::default());
        self.infos.push(Info::default());
        self.swept.push(SweptAabb::default());
    }

    /// Empties a slot, and returns what it held.
    pub fn clear(&mut self, index: u32) -> (State, Info) {
        set_member(&mut self.fields, index, false);
        set_member(&mut self.characters, index, false);
        let index = index as usize;
        self.wrapper_count -= u32::from(self.states[index].is(Flags::WRAPS));
        self.colliders[index] = Collider::Empty;
        self.changes.awake_set |= self.states[index].is(Flags::AWAKE);
        self.sensor_count -= u32::from(self.states[index].is(Flags::SENSOR));
        let bare = Info::bare(self.infos[index].def.clone());
        (std::mem::take(&mut self.states[index]), std::mem::replace(&mut self.infos[index], bare))
    }

    /// Puts a body somewhere, with no motion to interpolate.
    pub fn place(&mut self, index: u32, pose: Pose) {
        let rotation = Vec2::from_angle(pose.angle);
        let local_centre = self.info(index).local_centre;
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
                self.archive.touch(body);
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
        self.archive.touch(body);
        let mut member = body;
        while self.state(member).is_asleep() {
            self.archive.touch(member);
            self.state_mut(member).flags.set(Flags::AWAKE, true);
            self.awake.push(member);
            self.sleeper_count -= 1;
            self.changes.note_sleep();
            self.woken.push(self.id(member));
            member = self.info(member).next_asleep;
        }
    }

    /// Stops a body, and adds it to the island of `root`, which is already asleep unless it is this one.
    pub fn put_to_sleep(&mut self, body: u32, root: u32) {
        let after_root = std::mem::replace(&mut self.infos[root as usize].next_asleep, body);
        self.infos[body as usize].next_asleep = if body == root { root } else { after_root };
        let state = self.state_mut(body);
        state.flags.set(Flags::AWAKE | Flags::CROWDED, false);
        state.coast();
        (state.velocity, state.spin, state.load, state.pull) = (Vec2::ZERO, 0.0, Vec2::ZERO, Vec2::ZERO);
        (state.until, state.calm, state.margin_speed) = (f64::INFINITY, 0, 0.0);
        let poses = &mut self.poses[body as usize];
        poses[0] = poses[1];
        self.sleeper_count += 1;
        self.changes.note_sleep();
        self.archive.touch(body);
    }

    /// Makes one island of those of two sleeping bodies.
    pub fn join_sleepers(&mut self, a: u32, b: u32) {
        let next = |[first, second]: [u32; 2]| [self.info(first).next_asleep, self.info(second).next_asleep];
        // Going round both lists at once ends within the shorter.
        let mut walk = std::iter::successors(Some(next([a, b])), |&pair| Some(next(pair)))
            .take(self.sleeper_count as usize);
        let end = walk.find(|pair| pair.iter().any(|body| [a, b].contains(body)));
        if end.is_some_and(|[first, second]| first != b && second != a) {
            let [after_a, after_b] = next([a, b]);
            (self.infos[a as usize].next_asleep, self.infos[b as usize].next_asleep) = (after_b, after_a);
            [a, b].into_iter().for_each(|body| self.archive.touch(body));
        }
    }

    /// Puts `awake` in order. A body that it lacks has been edited, since waking adds to it.
    pub fn list_awake(&mut self) {
        self.awake.extend(self.changes.placed.members());
        self.awake.retain(|&body| self.states[body as usize].is(Flags::AWAKE));
        crate::base::sort::by(&mut self.awake, u32::cmp);
        self.awake.dedup();
    }
}

/// Adds a body to an ordered list, or takes it out.
fn set_member(list: &mut Vec<u32>, body: u32, is_member: bool) {
    match (list.binary_search(&body), is_member) {
        (Err(place), true) => list.insert(place, body),
        (Ok(place), false) => _ = list.remove(place),
        _ => {}
    }
}

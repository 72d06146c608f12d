//! Moving a body at once, with all that is joined to it.

use crate::base::check;
use crate::model::body::Link;
use crate::{BodyId, BodyMut, BodyType, End, JointId, JointKind, Pose, Result, SpringId, Vec2, World};

/// A rigid move of some bodies.
struct Carry {
    /// The pose of the body that leads, before and after.
    from: Pose,
    to: Pose,
    /// In order of slot.
    bodies: Vec<u32>,
}

impl Carry {
    fn turn(&self) -> f64 {
        self.to.angle - self.from.angle
    }

    fn point(&self, point: Vec2) -> Vec2 {
        self.to.position + (point - self.from.position).rotate(self.turn())
    }

    /// Moves where a link is fastened, unless its body takes it along. Returns how far that end's frame turns.
    fn fasten(&self, world: &World, end: &mut End, anchor: &mut Vec2) -> f64 {
        match end {
            End::Body(id) if self.bodies.binary_search(&id.index()).is_ok() => return self.turn(),
            End::Body(id) => {
                let pose = world.model.bodies.pose(id.index());
                *anchor = pose.to_local(self.point(pose.to_world(*anchor)));
            }
            End::Point(point) => (*point, *anchor) = (self.point(*point), anchor.rotate(self.turn())),
            End::Pointer => {}
        }
        0.0
    }
}

impl BodyMut<'_> {
    /// Teleports it with all the dynamic bodies that joints and springs connect to it, as one rigid thing. Their
    /// velocities turn with them. Returns the bodies that it has moved.
    ///
    /// No link is stretched: one to a point, or to a body that stays, is fastened where the move takes it, and so are
    /// a pulley's points. Only a grab and the pointer stay behind.
    pub fn teleport(&mut self, pose: Pose) -> Result<Vec<BodyId>> {
        check::point("position", pose.position)?;
        check::angle("angle", pose.angle)?;
        let (world, leader) = (&mut *self.world, self.index);
        let mut carry = Carry {
            from: world.model.bodies.pose(leader),
            to: pose,
            bodies: world.joined_through(leader, true),
        };
        carry.bodies.sort_unstable();
        // The first pass only checks, so that a call that fails changes nothing.
        for is_real in [false, true] {
            for &body in &carry.bodies {
                let old = world.model.bodies.pose(body);
                let pose = Pose::new(carry.point(old.position), pose.angle + (old.angle - carry.from.angle));
                check::point("position", pose.position)?;
                check::angle("angle", pose.angle)?;
                for link in world.links_of(body) {
                    world.carry_link(&carry, link, body, is_real)?;
                }
                if is_real {
                    BodyMut { world, index: body }.set_pose(pose)?;
                    let state = world.model.bodies.state_mut(body);
                    state.velocity = state.velocity.rotate(carry.turn());
                }
            }
        }
        Ok(carry.bodies.iter().map(|&body| world.model.bodies.id(body)).collect())
    }
}

impl World {
    /// A body, and then the dynamic bodies that joints or springs connect to it. None is reached through geometry.
    pub(super) fn joined_bodies(&self, body: u32) -> Vec<u32> {
        self.joined_through(body, false)
    }

    /// The same, and if asked, through the idle links of bodies that are switched off.
    fn joined_through(&self, body: u32, takes_idle: bool) -> Vec<u32> {
        let (bodies, mut found, mut next) = (&self.model.bodies, vec![body], 0);
        let links =
            |body| if takes_idle { self.links_of(body) } else { bodies.info(body).extras().links.clone() };
        if links(body).is_empty() {
            return found;
        }
        let mut is_found = vec![false; bodies.states.len()];
        is_found[body as usize] = true;
        while let Some(&body) = found.get(next) {
            for link in links(body) {
                if let Some(other) = self.model.links.other_end(link, body)
                    && bodies.info(other).def.body_type == BodyType::Dynamic
                    && !std::mem::replace(&mut is_found[other as usize], true)
                {
                    found.push(other);
                }
            }
            next += 1;
        }
        found
    }

    /// Keeps a link of a carried body as it stands. One between two such bodies is taken when `body` is its `a`.
    fn carry_link(&mut self, carry: &Carry, link: Link, body: u32, is_real: bool) -> Result<()> {
        let first = self.model.links.ends(link).0;
        if first != body && carry.bodies.binary_search(&first).is_ok() {
            return Ok(());
        }
        match link {
            Link::Spring(slot) => {
                let mut def = self.model.links.springs.get(slot).def;
                carry.fasten(self, &mut def.a.into(), &mut def.anchor_a);
                carry.fasten(self, &mut def.b, &mut def.anchor_b);
                let id = SpringId(self.model.links.springs.slots.key(slot));
                if is_real { self.set_spring(id, def) } else { self.check_spring(&def) }
            }
            Link::Joint(slot) => {
                let mut def = *self.model.links.joints.get(slot);
                if def.kind == JointKind::Grab && def.b.body().is_none() {
                    return Ok(());
                }
                let a = carry.fasten(self, &mut def.a.into(), &mut def.anchor_a);
                let b = carry.fasten(self, &mut def.b, def.anchor_b.get_or_insert_default());
                if matches!(def.kind, JointKind::Slider | JointKind::Wheel) {
                    def.axis = def.axis.rotate(carry.turn() - b);
                }
                def.rest_angle = def.rest_angle.map(|angle| angle + def.angle_between(a, b));
                def.over.iter_mut().flatten().for_each(|point| *point = carry.point(*point));
                let id = JointId(self.model.links.joints.slots.key(slot));
                if is_real { self.set_joint(id, def) } else { self.complete_joint(def).map(drop) }
            }
        }
    }
}

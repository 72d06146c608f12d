//! Adding, changing, reading and removing joints.

use crate::base::arena::put;
use crate::model::body::Link;
use crate::model::joint::JointLoad;
use crate::{End, Error, Event, EventKinds, JointDef, JointId, JointKind, Result, Vec2, World};

/// How a joint stands, and what it is bearing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// `a`'s angle against `b`, less the rest angle.
    pub angle: f64,
    /// The distance between the anchors.
    pub distance: f64,
    /// How far `a`'s anchor is along the axis from `b`'s.
    pub travel: f64,
    /// The force on `a`, averaged over the last step.
    pub force: Vec2,
    /// The torque on `a` about its anchor, averaged likewise.
    pub torque: f64,
}

impl World {
    /// Adds a joint.
    pub fn add_joint(&mut self, def: JointDef) -> Result<JointId> {
        let def = self.complete_joint(def)?;
        let key = self.model.links.joints.insert(def, "joints")?;
        put(&mut self.model.joint_loads, key.index, JointLoad::default());
        self.attach(Link::Joint(key.index), def.a, def.b);
        Ok(JointId(key))
    }

    /// A joint's definition.
    pub fn joint(&self, id: JointId) -> Result<&JointDef> {
        self.model.links.joints.find(id.0).ok_or(Error::UnknownJoint)
    }

    /// Changes anything about a joint.
    pub fn set_joint(&mut self, id: JointId, def: JointDef) -> Result<()> {
        let old = *self.joint(id)?;
        let def = self.complete_joint(def)?;
        if def == old {
            return Ok(());
        }
        let layout =
            |def: &JointDef| (def.kind, def.limits.is_some(), def.motor.is_some(), def.spring.is_some());
        *self.model.links.joints.get_mut(id.index()) = def;
        if (def.a, def.b.body(), def.b == End::Pointer, def.collide, layout(&def))
            == (old.a, old.b.body(), old.b == End::Pointer, old.collide, layout(&old))
        {
            self.model.bodies.changes.joint_settings = true;
            [Some(def.a.index()), def.b.body()]
                .into_iter()
                .flatten()
                .for_each(|body| self.model.bodies.wake(body));
        } else {
            self.model.joint_loads[id.index() as usize].last_forces = [0.0; 3];
            self.detach(Link::Joint(id.index()), old.a, old.b);
            self.attach(Link::Joint(id.index()), def.a, def.b);
        }
        Ok(())
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        let old = *self.joint(id)?;
        self.detach(Link::Joint(id.index()), old.a, old.b);
        self.model.links.joints.remove(id.index());
        Ok(())
    }

    /// All joints.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, &JointDef)> {
        self.model.links.joints.iter().map(|(key, joint)| (JointId(key), joint))
    }

    /// Where a joint's anchors are, for drawing; `blend` is as for [`Body::interpolated_pose`](crate::Body).
    pub fn joint_ends(&self, id: JointId, blend: f64) -> Result<[Vec2; 2]> {
        let def = self.joint(id)?;
        let (a, b) = (self.end_pose(def.a.into(), blend), self.end_pose(def.b, blend));
        Ok([a.to_world(def.anchor_a), b.to_world(def.anchor_b.unwrap_or_default())])
    }

    /// How a joint stands, and what it is bearing.
    pub fn joint_state(&self, id: JointId) -> Result<JointState> {
        let [from, to] = self.joint_ends(id, 1.0)?;
        let (def, JointLoad { force, torque, .. }) =
            (self.model.links.joints.get(id.index()), &self.model.joint_loads[id.index() as usize]);
        let (a, b) = (self.end_pose(def.a.into(), 1.0), self.end_pose(def.b, 1.0));
        Ok(JointState {
            angle: a.angle - b.angle - def.rest_angle.unwrap_or_default(),
            distance: from.distance(to),
            travel: (from - to).dot(def.axis.rotate(b.angle)) / def.axis.length(),
            force: *force,
            torque: *torque,
        })
    }

    /// Checks a definition, and fills in what it leaves to the bodies' poses.
    pub(super) fn complete_joint(&self, mut def: JointDef) -> Result<JointDef> {
        self.check_ends(def.a, def.b)?;
        def.check()?;
        self.check_joint_stepping()?;
        let (a, b) = (self.end_pose(def.a.into(), 1.0), self.end_pose(def.b, 1.0));
        let spans = matches!(def.kind, JointKind::Rod | JointKind::Rope);
        let pivots = def.kind == JointKind::Hinge && def.b.body().is_none();
        if pivots && def.anchor_b.is_none() && def.anchor_a == Vec2::ZERO {
            (def.anchor_a, def.anchor_b) = (a.to_local(b.position), Some(Vec2::ZERO));
        }
        let place = a.to_world(def.anchor_a);
        let anchor_b = *def.anchor_b.get_or_insert(if spans || def.kind == JointKind::Grab {
            Vec2::ZERO
        } else {
            b.to_local(place)
        });
        def.rest_angle.get_or_insert(a.angle - b.angle);
        if spans {
            def.length.get_or_insert(place.distance(b.to_world(anchor_b)));
        }
        def.check().map(|()| def)
    }

    pub(super) fn break_joints(&mut self) {
        for index in 0..self.model.links.joints.values.len() as u32 {
            let (id, joint) =
                (JointId(self.model.links.joints.slots.key(index)), self.model.links.joints.get(index));
            let Some(limit) = joint.break_force else { continue };
            let JointLoad { force, torque, .. } = self.model.joint_loads[index as usize];
            let load = if joint.kind == JointKind::AngularSpring { torque.abs() } else { force.length() };
            if load > limit && self.remove_joint(id).is_ok() {
                self.model.events.report(EventKinds::JOINT_BROKEN, Event::JointBroken { joint: id });
            }
        }
    }
}

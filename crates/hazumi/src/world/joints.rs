//! Adding, changing, reading and removing joints.

use crate::base::arena::put;
use crate::base::math::{clamp, max};
use crate::base::tolerance::{LIMIT_REACHED, NEAR};
use crate::model::body::Link;
use crate::model::joint::JointLoad;
use crate::{End, Error, Event, EventKinds, JointDef, JointId, JointKind, Result, Vec2, World};

/// How a joint stands, and what it is bearing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// `a`'s angle against `b`, less the rest angle. For a gear, `b`'s angle counts `ratio` times.
    pub angle: f64,
    /// The distance between the anchors. For a pulley, as much of its length as is in use.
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

    /// Changes anything about a joint. A new `ratio` counts from where the bodies are, unless a new rest angle or
    /// length comes with it.
    pub fn set_joint(&mut self, id: JointId, mut def: JointDef) -> Result<()> {
        let old = *self.joint(id)?;
        if def.ratio != old.ratio {
            def.rest_angle.take_if(|&mut angle| old.rest_angle == Some(angle));
            if def.length == old.length {
                let ends = self.joint_ends(id, 1.0)?;
                def.length = old.length.map(|length| max(length + def.span(ends) - old.span(ends), 0.0));
            }
        }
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

    /// The lines to draw for a joint: one between its anchors, or a pulley's three.
    pub fn joint_lines(&self, id: JointId, blend: f64) -> Result<impl Iterator<Item = [Vec2; 2]>> {
        let ([a, b], over) = (self.joint_ends(id, blend)?, self.joint(id)?.over);
        let [first, second] = over.unwrap_or([b; 2]);
        Ok([[a, first], [first, second], [second, b]].into_iter().take(if over.is_some() { 3 } else { 1 }))
    }

    /// How a joint stands, and what it is bearing.
    pub fn joint_state(&self, id: JointId) -> Result<JointState> {
        let [from, to] = self.joint_ends(id, 1.0)?;
        let def = self.model.links.joints.get(id.index());
        let is_idle = self.model.bodies.is_idle((def.a.index(), def.b));
        let JointLoad { force, torque, .. } =
            if is_idle { &JointLoad::default() } else { &self.model.joint_loads[id.index() as usize] };
        let (a, b) = (self.end_pose(def.a.into(), 1.0), self.end_pose(def.b, 1.0));
        Ok(JointState {
            angle: def.angle_between(a.angle, b.angle) - def.rest_angle.unwrap_or_default(),
            distance: def.span([from, to]),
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
        let spans = def.has_length();
        let pivots = def.kind == JointKind::Hinge && def.b.body().is_none();
        if pivots && def.anchor_b.is_none() && def.anchor_a == Vec2::ZERO {
            (def.anchor_a, def.anchor_b) = (a.to_local(b.position), Some(Vec2::ZERO));
        }
        let place = a.to_world(def.anchor_a);
        let anchor_b =
            *def.anchor_b.get_or_insert(if spans || matches!(def.kind, JointKind::Grab | JointKind::Gear) {
                Vec2::ZERO
            } else {
                b.to_local(place)
            });
        def.rest_angle = def.rest_angle.or(Some(def.angle_between(a.angle, b.angle)));
        if spans {
            def.length = def.length.or(Some(def.span([place, b.to_world(anchor_b)])));
        }
        def.check().map(|()| def)
    }

    /// Gives each rope that has a motor the length that the step has left it with.
    pub(super) fn reel_ropes(&mut self) {
        for index in 0..self.model.links.winches.len() {
            let (links, duration) = (&self.model.links, self.model.settings.duration());
            let slot = links.winches[index];
            let (Some(winch), Ok(ends)) = (
                links.winch(Link::Joint(slot), duration),
                self.joint_ends(JointId(links.joints.slots.key(slot)), 1.0),
            ) else {
                continue;
            };
            let def = self.model.links.joints.get_mut(slot);
            let span = def.span(ends);
            // More than the solver's error is rope that the load has taken, or kept from the motor.
            let length = clamp(span - LIMIT_REACHED[0], winch.planned, winch.longest);
            def.length = Some(length);
            // A body may sleep while its winch is stalled, or lets out more slack.
            if length == winch.planned
                && (length < winch.length || (winch.length < length && winch.length < span + NEAR))
            {
                let ends = [Some(def.a.index()), def.b.body()];
                ends.into_iter().flatten().for_each(|body| self.model.bodies.wake(body));
            }
        }
    }

    pub(super) fn break_joints(&mut self) {
        for index in 0..self.model.links.joints.values.len() as u32 {
            let (id, joint) =
                (JointId(self.model.links.joints.slots.key(index)), self.model.links.joints.get(index));
            let Some(limit) = joint.break_force else { continue };
            let JointLoad { force, torque, .. } = self.model.joint_loads[index as usize];
            let load = if matches!(joint.kind, JointKind::AngularSpring | JointKind::Gear) {
                torque.abs()
            } else {
                force.length()
            };
            if load > limit && self.remove_joint(id).is_ok() {
                self.model.events.report(EventKinds::JOINT_BROKEN, Event::JointBroken { joint: id });
            }
        }
    }
}

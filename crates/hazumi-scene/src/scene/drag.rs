//! Dragging: a press on a draggable body ties it to the pointer with a grab joint.

use hazumi::{Body, BodyId, BodyType, Bounds, End, Filter, JointDef, JointId, JointKind, Pose, Shape, Vec2};

use super::Scene;
use crate::format::read_place;
use crate::{Problem, Result, limits};

/// How far outside a body a press still takes hold of it, in px.
const REACH: f64 = 4.0;
/// Half the size of what can be pressed of a body with no shape and no `imageSize`, in px.
const SHAPELESS_REACH: Vec2 = Vec2::new(32.0, 32.0);

#[derive(Clone, Default)]
pub(super) struct Drags {
    pub pointer: Option<JointId>,
    /// Each further finger that is down, and its joint if it landed on something.
    pub fingers: Vec<(u32, Option<JointId>)>,
}

impl Drags {
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.fingers.iter().filter_map(|(_, joint)| *joint).chain(self.pointer)
    }

    pub fn holds(&self, joint: JointId) -> bool {
        self.joints().any(|own| own == joint)
    }
}

impl Scene {
    /// The body that a press here would take hold of: of the draggable ones, the one drawn on top.
    pub fn draggable_at(&self, point: impl Into<Vec2>) -> Option<BodyId> {
        let point = point.into();
        // A direct hit beats a near miss of something above it.
        self.top_draggable(point, hazumi::limits::SMALLEST_SIZE).or_else(|| self.top_draggable(point, REACH))
    }

    /// Whether the pointer or a finger holds a body.
    pub fn is_dragging(&self) -> bool {
        self.drags.joints().any(|joint| self.world.joint(joint).is_ok())
    }

    /// Puts down, moves or (with `None`) lifts a finger other than the pointer. It drags, and does nothing
    /// else. Fingers are no part of an [`Input`](crate::Input), and a restored snapshot has none down.
    pub fn set_finger(&mut self, finger: u32, at: Option<Vec2>) -> Result<()> {
        if let Some(point) = at {
            read_place(&point.into()).map_err(|problem| problem.at_key("finger"))?;
        }
        match (self.drags.fingers.iter().position(|(own, _)| *own == finger), at) {
            (None, None) => {}
            (None, Some(_)) if self.drags.fingers.len() == limits::HELD => {
                return Err(Problem::new(format!("no more than {} fingers can be down", limits::HELD)));
            }
            (None, Some(point)) => {
                let joint = self.grab(point, End::Point(point));
                self.drags.fingers.push((finger, joint));
            }
            (Some(index), Some(point)) => {
                if let Some(joint) = self.drags.fingers[index].1
                    && let Ok(mut def) = self.world.joint(joint).copied()
                {
                    def.b = End::Point(point);
                    self.world.set_joint(joint, def)?;
                }
            }
            (Some(index), None) => {
                let (_, joint) = self.drags.fingers.remove(index);
                self.let_go(joint);
            }
        }
        Ok(())
    }

    pub(super) fn drag_with_pointer(&mut self) {
        match (self.inputs.previous.down, self.inputs.used.down) {
            (false, true) => self.drags.pointer = self.grab(self.world.pointer(), End::Pointer),
            (true, false) => {
                let joint = self.drags.pointer.take();
                self.let_go(joint);
            }
            _ => {}
        }
    }

    /// `None` if there is nothing there, or if the stepping has no joints.
    fn grab(&mut self, point: Vec2, hand: End) -> Option<JointId> {
        let id = self.draggable_at(point)?;
        let mut def = JointDef::new(JointKind::Grab, id, hand);
        def.anchor_a = self.world.body(id).ok()?.to_local(point);
        self.world.add_joint(def).ok()
    }

    pub(super) fn let_go(&mut self, joint: Option<JointId>) {
        // It is gone already if its body is.
        let _ = joint.map(|joint| self.world.remove_joint(joint));
    }

    fn is_draggable(&self, body: &Body<'_>) -> bool {
        body.body_type() == BodyType::Dynamic
            && self.traits(body.id()).and_then(|traits| traits.draggable).unwrap_or(self.settings.draggable)
    }

    fn top_draggable(&self, point: Vec2, reach: f64) -> Option<BodyId> {
        let fingertip = Shape::circle(reach);
        let touched = self
            .world
            .query_shape(&fingertip, Pose::new(point, 0.0), &Filter::default().sensors(true))
            .ok()?;
        let mut top = None;
        let mut offer = |body: Body<'_>| {
            let rank = (self.look(body.id()).z, self.number(body.id()));
            if self.is_draggable(&body) && top.is_none_or(|(highest, _)| rank > highest) {
                top = Some((rank, body.id()));
            }
        };
        touched.into_iter().filter_map(|id| self.world.body(id).ok()).for_each(&mut offer);
        // Queries can't see a body with no shape, so it is taken by its image.
        for body in self.world.bodies().filter(|body| body.parts().is_empty()) {
            let half = self.look(body.id()).image_size.map_or(SHAPELESS_REACH, |size| size * 0.5);
            if Bounds::new(-half, half).grow(reach).contains(body.to_local(point)) {
                offer(body);
            }
        }
        top.map(|(_, id)| id)
    }
}

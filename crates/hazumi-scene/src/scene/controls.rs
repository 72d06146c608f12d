//! Runs a scene's controls.

use hazumi::{BodyId, BodyType, End, JointId, Vec2};

use super::Scene;
use crate::format::{Control, Place, Trigger, Walk};
use crate::problem::within;
use crate::{Problem, Result};

impl Scene {
    /// Whether a control listens to this key. A page should let every other key be.
    pub fn uses_key(&self, code: &str) -> bool {
        self.settings.controls.iter().any(|control| control.key.as_deref() == Some(code))
    }

    /// Whether a control, a spring or a joint follows the pointer. Dragging is not counted.
    pub fn uses_pointer(&self) -> bool {
        let follows =
            |control: &Control| control.key.is_none() || matches!(control.position, Some(Place::Pointer));
        self.settings.controls.iter().any(follows)
            || self.world.springs().any(|(_, spring)| matches!(spring.b, End::Pointer))
            || self.world.joints().any(|(id, joint)| matches!(joint.b, End::Pointer) && !self.drags.holds(id))
    }

    pub(super) fn check_controls(&self, controls: &[Control]) -> Result<()> {
        let mut controls = controls.iter().enumerate();
        within(
            "controls",
            controls.try_for_each(|(i, control)| self.check_control(control).map_err(|p| p.at_index(i))),
        )
    }

    /// Refuses a control that could do nothing to the scene as it stands.
    pub(super) fn check_control(&self, control: &Control) -> Result<()> {
        if let Some(name) = &control.body {
            let unknown = || self.bodies.unknown::<BodyId>(name, &self.world, true).at_key("body");
            let body = self.world.body(self.bodies.find(name, &self.world).ok_or_else(unknown)?)?;
            if body.character().is_none()
                && (control.walk.is_some() || control.jump.or(control.drop).is_some())
            {
                let problem = Problem::new("is not a character, so it can't walk, jump or drop");
                return Err(problem.with_fix(r#"Give it "character": {}."#).at_key("body"));
            }
            if body.body_type() == BodyType::Fixed && (control.velocity.is_some() || control.spin.is_some()) {
                let problem = Problem::new("is fixed, so it can't be given a velocity or spin");
                return Err(problem.with_fix(r#"Make its type "kinematic"."#).at_key("body"));
            }
        }
        if let Some(name) = &control.joint {
            let unknown = || self.joints.unknown::<JointId>(name, &self.world, true).at_key("joint");
            if self.world.joint(self.joints.find(name, &self.world).ok_or_else(unknown)?)?.motor.is_none() {
                let fix = r#"Give the joint "motor": { "speed": 0 }."#;
                return Err(Problem::new("has no motor").with_fix(fix).at_key("joint"));
            }
        }
        Ok(())
    }

    pub(super) fn is_control_held(&self) -> bool {
        self.settings
            .controls
            .iter()
            .any(|control| control.on == Some(Trigger::KeyHeld) && self.fires(control))
    }

    pub(super) fn run_controls(&mut self) {
        let controls = std::mem::take(&mut self.settings.controls);
        for control in &controls {
            if self.fires(control) {
                self.apply(control);
            }
            if control.on == Some(Trigger::KeyHeld)
                && control.walk.is_some()
                && self.holding(control) != [false; 2]
            {
                self.walk_as_held(control, &controls);
            }
        }
        self.settings.controls = controls;
    }

    /// Whether a control's key, or the pointer, was down in the last step, and is in this one.
    fn holding(&self, control: &Control) -> [bool; 2] {
        [&self.inputs.previous, &self.inputs.used].map(|input| match &control.key {
            Some(key) => input.holds(key),
            None => input.down,
        })
    }

    /// Makes a control's body walk by the sum of its keys that are held, so it stops when the last is let go.
    fn walk_as_held(&mut self, control: &Control, all: &[Control]) {
        let held = all
            .iter()
            .filter(|other| other.body == control.body && other.on == control.on && self.fires(other));
        let sum = held.filter_map(|other| other.walk).fold(Vec2::ZERO, |sum, Walk(way)| sum + way);
        if let Some(id) = control.body.as_ref().and_then(|name| self.bodies.find(name, &self.world)) {
            let _ = self.world.body_mut(id).and_then(|mut body| body.walk(sum));
        }
    }

    fn fires(&self, control: &Control) -> bool {
        let [was, is] = self.holding(control);
        match control.on {
            Some(Trigger::Press | Trigger::KeyDown) => is && !was,
            Some(Trigger::Release | Trigger::KeyUp) => was && !is,
            _ => is,
        }
    }

    /// A control whose body or joint has gone does nothing.
    fn apply(&mut self, control: &Control) {
        if let Some(id) = control.body.as_ref().and_then(|name| self.bodies.find(name, &self.world)) {
            let position = control.position.map(|place| match place {
                Place::Point(point) => point,
                Place::Pointer => self.world.pointer(),
            });
            self.put_body(id, position, control.angle, control.velocity, control.spin);
            if let Ok(mut body) = self.world.body_mut(id) {
                // A body that is no longer a character just refuses.
                let _ = control
                    .walk
                    .filter(|_| control.on != Some(Trigger::KeyHeld))
                    .map(|Walk(way)| body.walk(way));
                let _ = control.jump.map(|jumps| if jumps { body.jump() } else { body.cut_jump() });
                let _ = (control.drop == Some(true)).then(|| body.drop_through());
            }
        }
        if let Some(id) =
            control.joint.as_ref().and_then(|name| self.joints.find::<JointId>(name, &self.world))
            && let Ok(mut def) = self.world.joint(id).copied()
            && let Some((motor, speed)) = def.motor.as_mut().zip(control.motor_speed)
            && motor.speed != speed
        {
            motor.speed = speed;
            // The speed's range was checked when the control was read.
            let _ = self.world.set_joint(id, def);
        }
    }

    /// Sets those parts of a body's state that are given.
    pub(super) fn put_body(
        &mut self,
        id: BodyId,
        position: Option<Vec2>,
        angle: Option<f64>,
        velocity: Option<Vec2>,
        spin: Option<f64>,
    ) {
        let Ok(mut body) = self.world.body_mut(id) else { return };
        // The ranges were checked on reading. A body that has since become fixed just refuses the motion.
        let _ = position.map(|position| body.set_position(position));
        let _ = angle.map(|angle| body.set_angle(angle));
        let _ = velocity.map(|velocity| body.set_velocity(velocity));
        let _ = spin.map(|spin| body.set_spin(spin));
        if position.is_some() {
            self.moved.push(id);
        }
    }
}

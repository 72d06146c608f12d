//! Adding, changing, finding and describing springs and joints.
//!
//! As for bodies, a patch changes only the keys that it has, and one of names and looks alone leaves the
//! physics alone.

use hazumi::{JointId, JointKind, SpringId};

use super::Scene;
use super::registry::Named;
use crate::format::{JointSpec, LinkTraits, SpringSpec, Text};
use crate::problem::Step;
use crate::{LinePaint, Problem, Result, Value};

impl Named for LinkTraits {
    fn name(&self) -> Option<&Text> {
        self.name.as_ref()
    }
}

impl Scene {
    /// Adds a spring, described as in a scene file.
    pub fn add_spring(&mut self, spring: &Value) -> Result<SpringId> {
        let spec = SpringSpec::read(spring, &|body| self.referenced_body(body))?;
        self.springs.check_free::<SpringId>(spec.traits.name.as_ref(), None, &self.world)?;
        let id = self.world.add_spring(spec.def).map_err(translate)?;
        self.springs.insert(id, spec.traits);
        Ok(id)
    }

    /// Changes the keys that `patch` has. One key of a description keeps the description's other keys.
    pub fn patch_spring(&mut self, id: SpringId, patch: &Value) -> Result<()> {
        let mut spec = self.spring_spec(id)?;
        spec.patch(patch, &|body| self.referenced_body(body))?;
        self.springs.check_free(spec.traits.name.as_ref(), Some(id), &self.world)?;
        if LinkTraits::changes_physics(patch) {
            self.world.set_spring(id, spec.def).map_err(translate)?;
        }
        self.springs.insert(id, spec.traits);
        Ok(())
    }

    /// Removes a spring.
    pub fn remove_spring(&mut self, id: SpringId) -> Result<()> {
        self.world.remove_spring(id)?;
        self.springs.remove(id);
        Ok(())
    }

    /// The spring as in a scene file, with handles for its bodies.
    pub fn spring_value(&self, id: SpringId) -> Result<Value> {
        self.spring_spec(id).map(SpringSpec::into_value)
    }

    /// The spring with this name.
    pub fn spring(&self, name: &str) -> Result<SpringId> {
        self.springs
            .find(name, &self.world)
            .ok_or_else(|| self.springs.unknown::<SpringId>(name, &self.world, false))
    }

    /// The spring's name.
    pub fn spring_name(&self, id: SpringId) -> Option<&str> {
        self.springs.get(id)?.name.as_deref()
    }

    /// How to draw the spring, if at all.
    pub fn spring_paint(&self, id: SpringId) -> Option<LinePaint> {
        self.world.spring(id).ok().filter(|def| self.are_enabled(def.a, def.b))?;
        self.springs.get(id).unwrap_or(&LinkTraits::default()).paint(true)
    }

    fn are_enabled(&self, a: hazumi::BodyId, b: hazumi::End) -> bool {
        let is_enabled = |id| self.world.body(id).is_ok_and(|body| body.is_enabled());
        is_enabled(a) && !matches!(b, hazumi::End::Body(b) if !is_enabled(b))
    }

    /// Adds a joint, described as in a scene file.
    pub fn add_joint(&mut self, joint: &Value) -> Result<JointId> {
        let spec = self.read_joint(joint)?;
        spec.refuse_idle_keys(joint)?;
        self.add_joint_spec(spec)
    }

    pub(super) fn read_joint(&self, joint: &Value) -> Result<JointSpec> {
        JointSpec::read(joint, &|body| self.referenced_body(body))
    }

    pub(super) fn add_joint_spec(&mut self, spec: JointSpec) -> Result<JointId> {
        self.joints.check_free::<JointId>(spec.traits.name.as_ref(), None, &self.world)?;
        let id = self.world.add_joint(spec.def).map_err(translate)?;
        self.joints.insert(id, spec.traits);
        Ok(id)
    }

    /// Changes the keys that `patch` has, and those inside its `motor` and `spring`.
    pub fn patch_joint(&mut self, id: JointId, patch: &Value) -> Result<()> {
        let mut spec = self.joint_spec(id)?;
        spec.patch(patch, &|body| self.referenced_body(body))?;
        spec.refuse_idle_keys(patch)?;
        self.joints.check_free(spec.traits.name.as_ref(), Some(id), &self.world)?;
        if LinkTraits::changes_physics(patch) {
            self.world.set_joint(id, spec.def).map_err(translate)?;
        }
        self.joints.insert(id, spec.traits);
        Ok(())
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        self.world.remove_joint(id)?;
        self.joints.remove(id);
        Ok(())
    }

    /// The joint as in a scene file, with handles for its bodies.
    pub fn joint_value(&self, id: JointId) -> Result<Value> {
        self.joint_spec(id).map(JointSpec::into_value)
    }

    /// The joint with this name.
    pub fn joint(&self, name: &str) -> Result<JointId> {
        self.joints
            .find(name, &self.world)
            .ok_or_else(|| self.joints.unknown::<JointId>(name, &self.world, false))
    }

    /// The joint's name.
    pub fn joint_name(&self, id: JointId) -> Option<&str> {
        self.joints.get(id)?.name.as_deref()
    }

    /// How to draw the joint, if at all.
    pub fn joint_paint(&self, id: JointId) -> Option<LinePaint> {
        let def = self.world.joint(id).ok().filter(|def| self.are_enabled(def.a, def.b))?;
        let is_string_like = matches!(def.kind, JointKind::Rod | JointKind::Rope | JointKind::Pulley);
        self.joints.get(id).unwrap_or(&LinkTraits::default()).paint(is_string_like)
    }

    fn spring_spec(&self, id: SpringId) -> Result<SpringSpec> {
        Ok(SpringSpec::new(*self.world.spring(id)?, self.springs.get(id).cloned().unwrap_or_default()))
    }

    fn joint_spec(&self, id: JointId) -> Result<JointSpec> {
        Ok(JointSpec::new(*self.world.joint(id)?, self.joints.get(id).cloned().unwrap_or_default()))
    }
}

/// Rust can't call a field `type`.
#[cold]
fn translate(error: hazumi::Error) -> Problem {
    let mut problem = Problem::from(error);
    if let [Step::Key(key)] = &mut problem.path_mut()[..]
        && key == "kind"
    {
        *key = "type".into();
    }
    problem
}

//! Changing a body between steps.

use crate::base::check;
use crate::base::limits;
use crate::model::body::{Build, Flags};
use crate::model::changes::Edit;
use crate::{Body, BodyDef, BodyType, Error, Material, Pose, Result, Vec2, World};

/// A body in a world, for changing. A call that fails changes nothing, and one that succeeds wakes the body.
#[derive(Debug)]
pub struct BodyMut<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) index: u32,
}

impl BodyMut<'_> {
    /// The same body, for reading.
    pub fn get(&self) -> Body<'_> {
        Body { bodies: &self.world.model.bodies, index: self.index }
    }

    /// Changes anything about the body at once. Its id, springs and joints stay.
    pub fn set_def(&mut self, mut def: BodyDef) -> Result<()> {
        let old = self.get().def();
        if def.body_type == BodyType::Fixed && old.body_type != BodyType::Fixed {
            (def.velocity, def.spin) = (Vec2::ZERO, 0.0);
        }
        let same_pose = (def.position, def.angle) == (old.position, old.angle);
        let same_motion = (def.velocity, def.spin) == (old.velocity, old.spin);
        let outline = |def: &BodyDef| (def.body_type, def.enabled, def.centre_of_mass, def.layers, def.mask);
        let same_outline = same_pose && outline(&def) == outline(&old) && def.parts == old.parts;
        let is_switched = def.enabled != old.enabled;
        let build = Build::new(def)?;
        let (world, index) = (&mut *self.world, self.index);
        world.check_stepping(&build.def, Some(index))?;

        world.disturb(index);
        let poses = world.model.bodies.poses[index as usize];
        let (state, info) = world.model.bodies.clear(index);
        world.model.bodies.store(index, build);
        if same_pose && world.model.bodies.state(index).is(Flags::AWAKE) {
            world.model.bodies.poses[index as usize] = poses;
        }
        let fresh = world.model.bodies.state_mut(index);
        fresh.flags.set(state.flags.only(Flags::OUT_OF_VIEW), true);
        if same_outline {
            fresh.flags.set(state.flags.only(Flags::CARRIED_OVER), true);
            (fresh.load, fresh.support, fresh.margin_speed) = (state.load, state.support, state.margin_speed);
            fresh.refinement = state.refinement;
            if !same_motion {
                fresh.flags.set(Flags::CROWDED | Flags::STACKED | Flags::PILED, false);
            }
        }
        let same_mass = fresh.inverse_mass == state.inverse_mass;
        if let Some(drive) = info
            .extras()
            .drive
            .filter(|_| state.is(Flags::DRIVEN) && self.get().body_type() == old.body_type && !is_switched)
        {
            *self.world.model.bodies.drive(index) = drive;
        }
        let is_same_type = self.get().body_type() == old.body_type;
        let world = &mut *self.world;
        if is_same_type && !is_switched && info.extras().last_drive.is_some() {
            world.model.bodies.infos[index as usize].extras_mut().last_drive = info.extras().last_drive;
        }
        if !info.extras().links.is_empty() {
            world.model.bodies.infos[index as usize].extras_mut().links.clone_from(&info.extras().links);
        }
        if let Some((own, gait)) = world.model.bodies.gait_mut(index).zip(info.extras().gait.as_deref()) {
            *own = if same_pose { *gait } else { gait.teleported() };
        }
        if is_switched {
            world.switch_links(index);
        }
        if !(same_pose && same_motion) {
            world.model.bodies.drop_target(index);
        }
        world.arrive(index, if same_outline && same_mass { Edit::Retuned } else { Edit::Replaced });
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut BodyDef)) -> Result<()> {
        let mut def = self.get().def();
        change(&mut def);
        self.set_def(def)
    }

    /// Changes what moves it. A body that becomes fixed stops.
    pub fn set_type(&mut self, body_type: BodyType) -> Result<()> {
        self.change(|def| def.body_type = body_type)
    }

    /// Changes the material of the parts that have none of their own.
    pub fn set_material(&mut self, material: Material) -> Result<()> {
        self.change(|def| def.material = material)
    }

    /// Switches it off or on; see [`BodyDef::enabled`](field@BodyDef::enabled).
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.change(|def| def.enabled = enabled)
    }

    /// Caps its speed, in px/s, or lifts the cap.
    pub fn set_max_speed(&mut self, max_speed: Option<f64>) -> Result<()> {
        self.change(|def| def.max_speed = max_speed)
    }

    /// Resizes a ball. Whatever it then overlaps is eased out of the way, not thrown.
    pub fn set_radius(&mut self, radius: f64) -> Result<()> {
        check::size("radius", radius)?;
        let mut def = self.get().def();
        *def.radius_mut()
            .ok_or_else(|| Error::invalid("radius", "can be set only on a body that is one circle"))? =
            radius;
        self.set_def(def)
    }

    /// Teleports it: nothing on the way is hit, and its velocity stays.
    pub fn set_pose(&mut self, pose: Pose) -> Result<()> {
        check::point("position", pose.position)?;
        check::angle("angle", pose.angle)?;
        let (world, index) = (&mut *self.world, self.index);
        world.disturb(index);
        let has_moved = pose != world.model.bodies.pose(index);
        world.model.bodies.place(index, pose);
        world.model.bodies.drop_target(index);
        if has_moved {
            world.model.bodies.gait_mut(index).into_iter().for_each(|gait| *gait = gait.teleported());
            world.arrive(index, Edit::Teleported);
        }
        Ok(())
    }

    /// Teleports it, keeping its angle.
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result<()> {
        self.set_pose(Pose::new(position, self.get().angle()))
    }

    /// Turns it at once about its position.
    pub fn set_angle(&mut self, angle: f64) -> Result<()> {
        self.set_pose(Pose::new(self.get().position(), angle))
    }

    /// Sets the velocity of its centre of mass, in px/s.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        self.set_motion(velocity.into(), self.world.model.bodies.state(self.index).spin)
    }

    /// Sets its spin, in rad/s.
    pub fn set_spin(&mut self, spin: f64) -> Result<()> {
        self.set_motion(self.world.model.bodies.state(self.index).velocity, spin)
    }

    fn set_motion(&mut self, velocity: Vec2, spin: f64) -> Result<()> {
        let (world, index) = (&mut *self.world, self.index);
        world.model.bodies.info(index).def.check_motion(velocity, spin)?;
        world.model.bodies.drop_target(index);
        let state = world.model.bodies.state_mut(index);
        if (velocity, spin) == (state.velocity, state.spin) {
            return Ok(());
        }
        (state.velocity, state.spin) = (velocity, spin);
        // A kick is a new impact, whatever the body was caught up in.
        state.flags.set(Flags::CROWDED | Flags::STACKED | Flags::PILED, false);
        world.wake_with_links(index);
        Ok(())
    }

    /// Moves a kinematic body to a pose over the next step, hitting what is on the way, and stops it there.
    pub fn move_to(&mut self, pose: Pose) -> Result<()> {
        check::point("position", pose.position)?;
        check::angle("angle", pose.angle)?;
        if self.get().body_type() != BodyType::Kinematic {
            return Err(Error::invalid("body_type", "must be kinematic for the body to be moved to a pose"));
        }
        if !self.get().is_enabled() {
            return self.set_pose(pose);
        }
        if pose != self.get().pose() {
            self.world.wake_with_links(self.index);
        }
        self.world.model.bodies.drive(self.index).target = Some(pose);
        Ok(())
    }

    /// Pushes at its centre of mass throughout the next step. Only a dynamic body responds.
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<()> {
        self.push(force.into(), 0.0)
    }

    /// Pushes at a point of the world throughout the next step.
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let force = force.into();
        self.push(force, self.arm(point.into())?.cross(force))
    }

    /// Twists it clockwise throughout the next step.
    pub fn apply_torque(&mut self, torque: f64) -> Result<()> {
        self.push(Vec2::ZERO, torque)
    }

    /// Changes its momentum at once. Only a dynamic body responds.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        self.kick(impulse.into(), 0.0)
    }

    /// Strikes it at a point of the world.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: impl Into<Vec2>) -> Result<()> {
        let impulse = impulse.into();
        self.kick(impulse, self.arm(point.into())?.cross(impulse))
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: f64) -> Result<()> {
        self.kick(Vec2::ZERO, impulse)
    }

    /// Wakes it, and the group that it sleeps in.
    pub fn wake(&mut self) -> Result<()> {
        self.world.model.bodies.wake(self.index);
        Ok(())
    }

    fn arm(&self, point: Vec2) -> Result<Vec2> {
        check::point("point", point)?;
        Ok(point - self.get().centre_of_mass())
    }

    fn push(&mut self, force: Vec2, torque: f64) -> Result<()> {
        check::vector("force", force, limits::FORCE)?;
        check::magnitude("torque", torque, limits::FORCE)?;
        if self.world.model.bodies.state(self.index).is(Flags::DYNAMIC)
            && (force != Vec2::ZERO || torque != 0.0)
        {
            let drive = self.world.model.bodies.drive(self.index);
            drive.force += force;
            drive.torque += torque;
            self.world.model.bodies.wake(self.index);
        }
        Ok(())
    }

    fn kick(&mut self, impulse: Vec2, angular: f64) -> Result<()> {
        check::vector("impulse", impulse, limits::FORCE)?;
        check::magnitude("impulse", angular, limits::FORCE)?;
        let state = self.world.model.bodies.state(self.index);
        if !state.is(Flags::DYNAMIC) {
            return Ok(());
        }
        let velocity =
            (state.velocity + impulse * state.inverse_mass).capped(self.world.model.settings.top_speed);
        let spin = crate::base::math::clamp(
            state.spin + angular * state.inverse_inertia,
            -limits::SPEED,
            limits::SPEED,
        );
        self.set_motion(velocity, spin)
    }
}

//! What a game does to a body every frame, with numbers alone, so that nothing is encoded or allocated.

use hazumi::{Body, BodyType, Part, Pose, Shape, Vec2};
use hazumi_scene::codec::decode;
use hazumi_scene::{Motion, read_angle};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Field {
    X,
    Y,
    Angle,
    Vx,
    Vy,
    Speed,
    Spin,
    /// 0 unless the body is one circle.
    Radius,
    /// 0 dynamic, 1 fixed, 2 kinematic.
    Type,
    Mass,
    Inertia,
    CentreX,
    CentreY,
    IsAsleep,
    IsSensor,
    IsEnabled,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Action {
    SetPosition,
    SetAngle,
    SetVelocity,
    SetSpin,
    SetRadius,
    Force,
    ForceAt,
    Impulse,
    ImpulseAt,
    Torque,
    AngularImpulse,
    /// The angle is `at_x`.
    MoveTo,
    Wake,
    Walk,
    Jump,
    CutJump,
    Drop,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Conversion {
    ToWorld,
    ToLocal,
    VelocityToWorld,
    VelocityToLocal,
    VelocityAt,
}

/// The radius of a body that is one circle, which is not scaled.
fn radius(body: &Body<'_>) -> Option<f64> {
    match *body.parts() {
        [Part { shape: Shape::Circle { radius, .. }, scale: Vec2 { x: 1.0, y: 1.0 }, .. }] => Some(radius),
        _ => None,
    }
}

impl Core {
    pub(crate) fn body(&self, key: f64) -> Result<Body<'_>> {
        Ok(self.scene.world().body(Key::from_key(key))?)
    }
}

#[wasm_bindgen]
impl Core {
    pub fn read(&self, key: f64, field: Field) -> Result<f64> {
        let body = self.body(key)?;
        Ok(match field {
            Field::X => body.position().x,
            Field::Y => body.position().y,
            Field::Angle => body.angle(),
            Field::Vx => body.velocity().x,
            Field::Vy => body.velocity().y,
            Field::Speed => body.velocity().length(),
            Field::Spin => body.spin(),
            Field::Radius => radius(&body).unwrap_or(0.0),
            Field::Type => match body.body_type() {
                BodyType::Fixed => 1.0,
                BodyType::Kinematic => 2.0,
                _ => 0.0,
            },
            Field::Mass => body.mass(),
            Field::Inertia => body.inertia(),
            Field::CentreX => body.centre_of_mass().x,
            Field::CentreY => body.centre_of_mass().y,
            Field::IsAsleep => body.is_asleep().into(),
            Field::IsSensor => body.is_sensor().into(),
            Field::IsEnabled => body.is_enabled().into(),
        })
    }

    pub fn act(&mut self, key: f64, action: Action, x: f64, y: f64, at_x: f64, at_y: f64) -> Result<()> {
        let mut body = self.scene.world_mut().body_mut(Key::from_key(key))?;
        let (vector, at) = (Vec2::new(x, y), Vec2::new(at_x, at_y));
        Ok(match action {
            Action::SetPosition => body.set_position(vector),
            Action::SetAngle => body.set_angle(x),
            Action::SetVelocity => body.set_velocity(vector),
            Action::SetSpin => body.set_spin(x),
            Action::SetRadius => body.set_radius(x),
            Action::Force => body.apply_force(vector),
            Action::ForceAt => body.apply_force_at(vector, at),
            Action::Impulse => body.apply_impulse(vector),
            Action::ImpulseAt => body.apply_impulse_at(vector, at),
            Action::Torque => body.apply_torque(x),
            Action::AngularImpulse => body.apply_angular_impulse(x),
            Action::MoveTo => body.move_to(Pose::new(vector, at_x)),
            Action::Wake => body.wake(),
            Action::Walk => body.walk(vector),
            Action::Jump => body.jump(),
            Action::CutJump => body.cut_jump(),
            Action::Drop => body.drop_through(),
        }?)
    }

    /// NaN leaves a part as it is.
    #[wasm_bindgen(js_name = setMotion)]
    #[expect(clippy::too_many_arguments, reason = "a list would have to be allocated")]
    pub fn set_motion(
        &mut self,
        key: f64,
        x: f64,
        y: f64,
        angle: f64,
        vx: f64,
        vy: f64,
        spin: f64,
    ) -> Result<()> {
        let given = |number: f64| (!number.is_nan()).then_some(number);
        let motion = Motion {
            position: given(x).map(|x| Vec2::new(x, y)),
            angle: given(angle),
            velocity: given(vx).map(|vx| Vec2::new(vx, vy)),
            spin: given(spin),
        };
        Ok(self.scene.set_motion(Key::from_key(key), motion)?)
    }

    pub fn convert(&self, key: f64, conversion: Conversion, x: f64, y: f64) -> Result<Vec<f64>> {
        let (body, vector) = (self.body(key)?, Vec2::new(x, y));
        let Vec2 { x, y } = match conversion {
            Conversion::ToWorld => body.to_world(vector),
            Conversion::ToLocal => body.to_local(vector),
            Conversion::VelocityToWorld => body.velocity_to_world(vector),
            Conversion::VelocityToLocal => body.velocity_to_local(vector),
            Conversion::VelocityAt => body.velocity_at(vector),
        };
        Ok(vec![x, y])
    }

    pub fn bounds(&self, key: f64) -> Result<Vec<f64>> {
        let bounds = self.body(key)?.bounds();
        Ok(vec![bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y])
    }

    pub fn pose(&self, key: f64, blend: f64) -> Result<Vec<f64>> {
        let pose = self.body(key)?.interpolated_pose(blend);
        Ok(vec![pose.position.x, pose.position.y, pose.angle])
    }

    /// Reads an angle such as "15deg". `field` names it in an error.
    pub fn radians(&self, angle: &[u8], field: &str) -> Result<f64> {
        Ok(read_angle(&decode(angle)?).map_err(|problem| problem.at_key(field))?)
    }
}

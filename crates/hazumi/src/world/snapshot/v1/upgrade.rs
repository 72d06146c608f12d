//! Turns version 1's stored types into today's definitions. Each starts from a default or a constructor, so a field
//! that is added later takes its default with no change here.

use super::types::*;
use crate::model::body::Drive;
use crate::world::snapshot::rebuild::ListedBody;
use crate::{
    BodyDef, BodyType, Combine, End, JointDef, JointKind, Material, Motor, Part, Result, Settings, Shape,
    SpringDef, Stepping, Tuning,
};

impl SettingsV1 {
    pub fn upgrade(self) -> Settings {
        let Self { gravity, step_rate, stepping, sleep, top_speed, view } = self;
        let stepping = match stepping {
            SteppingV1::Exact => Stepping::Exact,
            SteppingV1::Classic => Stepping::Classic,
        };
        Settings { gravity, step_rate, stepping, sleep, top_speed, view, ..Settings::default() }
    }
}

impl BodyV1 {
    pub fn upgrade(self) -> ListedBody {
        let def = BodyDef {
            body_type: match self.body_type {
                BodyTypeV1::Dynamic => BodyType::Dynamic,
                BodyTypeV1::Fixed => BodyType::Fixed,
                BodyTypeV1::Kinematic => BodyType::Kinematic,
            },
            parts: self.parts.into_iter().map(PartV1::upgrade).collect(),
            material: self.material.upgrade(),
            position: self.position,
            angle: self.angle,
            velocity: self.velocity,
            spin: self.spin,
            mass: self.mass,
            gravity_scale: self.gravity_scale,
            fixed_rotation: self.fixed_rotation,
            drag: self.drag,
            spin_drag: self.spin_drag,
            max_speed: self.max_speed,
            sensor: self.sensor,
            vanish_on_hit: self.vanish_on_hit,
            layers: self.layers,
            mask: self.mask,
            tags: self.tags,
            user_data: self.user_data,
            ..BodyDef::default()
        };
        ListedBody { def, drive: self.drive.map(DriveV1::upgrade), gait: None }
    }
}

impl DriveV1 {
    fn upgrade(self) -> Drive {
        let mut drive = Drive::default();
        (drive.force, drive.torque, drive.target) = (self.force, self.torque, self.target);
        drive
    }
}

impl PartV1 {
    fn upgrade(self) -> Part {
        let Self { shape, position, angle, material } = self;
        Part { position, angle, material: material.map(MaterialV1::upgrade), ..Part::new(shape.upgrade()) }
    }
}

impl ShapeV1 {
    pub fn upgrade(self) -> Shape {
        match self {
            Self::Circle { radius } => Shape::circle(radius),
            Self::Line { from, to, one_way: false } => Shape::line(from, to),
            Self::Line { from, to, one_way: true } => Shape::one_way_line(from, to),
            Self::Plane => Shape::plane(),
            Self::Box { size, rounding } => Shape::rounded_rect(size.x, size.y, rounding),
            Self::Capsule { from, to, radius } => Shape::capsule(from, to, radius),
            Self::Polygon { points, rounding } => Shape::rounded_polygon(points, rounding),
            Self::Chain { points, closed: is_closed, one_way: is_one_way } => {
                let mut chain = Shape::chain(points);
                if let Shape::Chain { closed, one_way, .. } = &mut chain {
                    (*closed, *one_way) = (is_closed, is_one_way);
                }
                chain
            }
            Self::Arc { radius, start, end } => Shape::arc(radius, start, end),
            Self::Path { data } => Shape::path(data),
        }
    }
}

impl MaterialV1 {
    pub fn upgrade(self) -> Material {
        Material {
            density: self.density,
            bounce: self.bounce,
            friction: self.friction,
            rolling_resistance: self.rolling_resistance,
            surface_speed: self.surface_speed,
            bounce_rule: self.bounce_rule.upgrade(),
            friction_rule: self.friction_rule.upgrade(),
            ..Material::default()
        }
    }
}

impl CombineV1 {
    fn upgrade(self) -> Combine {
        match self {
            Self::Default => Combine::Default,
            Self::Average => Combine::Average,
            Self::Max => Combine::Max,
            Self::Multiply => Combine::Multiply,
            Self::Min => Combine::Min,
        }
    }
}

impl SpringV1 {
    pub fn upgrade(self) -> Result<SpringDef> {
        let Self { a, b, anchor_a, anchor_b, length, tuning } = self;
        Ok(SpringDef { anchor_a, anchor_b, length, ..SpringDef::new(a, b.upgrade(), tuning.upgrade()?) })
    }
}

impl JointV1 {
    pub fn upgrade(self) -> Result<JointDef> {
        let kind = match self.kind {
            JointKindV1::Rod => JointKind::Rod,
            JointKindV1::Rope => JointKind::Rope,
            JointKindV1::Hinge => JointKind::Hinge,
            JointKindV1::Slider => JointKind::Slider,
            JointKindV1::Weld => JointKind::Weld,
            JointKindV1::Wheel => JointKind::Wheel,
            JointKindV1::AngularSpring => JointKind::AngularSpring,
            JointKindV1::Grab => JointKind::Grab,
        };
        Ok(JointDef {
            anchor_a: self.anchor_a,
            anchor_b: self.anchor_b,
            rest_angle: self.rest_angle,
            length: self.length,
            axis: self.axis,
            limits: self.limits,
            motor: self.motor.map(|motor| Motor::new(motor.speed, motor.max_force)),
            spring: self.spring.map(TuningV1::upgrade).transpose()?,
            target: self.target,
            break_force: self.break_force,
            collide: self.collide,
            ..JointDef::new(kind, self.a, self.b.upgrade())
        })
    }
}

impl TuningV1 {
    fn upgrade(self) -> Result<Tuning> {
        Tuning::from_frequency(self.frequency, self.damping_ratio)
    }
}

impl EndV1 {
    fn upgrade(self) -> End {
        match self {
            Self::Body { id } => End::Body(id),
            Self::Point { point } => End::Point(point),
            Self::Pointer => End::Pointer,
        }
    }
}

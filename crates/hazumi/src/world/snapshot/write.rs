//! Writes a world's contents in the newest version. Each definition is taken apart in full, so a field that is added
//! to one won't compile until a version has a place for it.

use super::v1::types::*;
use super::wire::Stored;
use crate::model::body::{Drive, Flags};
use crate::{
    BodyDef, BodyType, Combine, End, JointDef, JointKind, Material, Motor, Part, Settings, Shape, SpringDef,
    Stepping, Tuning, World,
};

impl World {
    pub(super) fn put_contents(&self, out: &mut Vec<u8>) {
        let (bodies, links, (epoch_steps, epoch_time)) = (&self.model.bodies, &self.model.links, self.epoch);
        let settings = store_settings(self.model.settings);
        HeadV1 { settings, steps: self.steps, epoch_steps, epoch_time, pointer: links.pointer }.put(out);
        bodies.slots.put(out);
        for body in self.bodies() {
            let drive = bodies.info(body.index).extras().drive;
            store_body(body.def(), drive.filter(|_| bodies.state(body.index).is(Flags::DRIVEN))).put(out);
        }
        links.springs.slots.put(out);
        self.springs().for_each(|(_, def)| store_spring(def).put(out));
        links.joints.slots.put(out);
        self.joints().for_each(|(_, def)| store_joint(def).put(out));
    }
}

fn store_settings(Settings { gravity, step_rate, stepping, sleep, top_speed, view }: Settings) -> SettingsV1 {
    let stepping = match stepping {
        Stepping::Exact => SteppingV1::Exact,
        Stepping::Classic => SteppingV1::Classic,
    };
    SettingsV1 { gravity, step_rate, stepping, sleep, top_speed, view }
}

fn store_body(def: BodyDef, drive: Option<Drive>) -> BodyV1 {
    let BodyDef {
        body_type,
        parts,
        material,
        position,
        angle,
        velocity,
        spin,
        mass,
        gravity_scale,
        fixed_rotation,
        drag,
        spin_drag,
        max_speed,
        sensor,
        vanish_on_hit,
        layers,
        mask,
        tags,
        user_data,
    } = def;
    BodyV1 {
        body_type: match body_type {
            BodyType::Dynamic => BodyTypeV1::Dynamic,
            BodyType::Fixed => BodyTypeV1::Fixed,
            BodyType::Kinematic => BodyTypeV1::Kinematic,
        },
        parts: parts.into_iter().map(store_part).collect(),
        material: store_material(material),
        position,
        angle,
        velocity,
        spin,
        mass,
        gravity_scale,
        fixed_rotation,
        drag,
        spin_drag,
        max_speed,
        sensor,
        vanish_on_hit,
        layers,
        mask,
        tags,
        user_data,
        drive: drive.map(|Drive { force, torque, target }| DriveV1 { force, torque, target }),
    }
}

fn store_part(Part { shape, position, angle, material }: Part) -> PartV1 {
    let shape = match shape {
        Shape::Circle { radius } => ShapeV1::Circle { radius },
        Shape::Line { from, to, one_way } => ShapeV1::Line { from, to, one_way },
        Shape::Plane => ShapeV1::Plane,
        Shape::Box { size, rounding } => ShapeV1::Box { size, rounding },
        Shape::Capsule { from, to, radius } => ShapeV1::Capsule { from, to, radius },
        Shape::Polygon { points, rounding } => ShapeV1::Polygon { points, rounding },
        Shape::Chain { points, closed, one_way } => ShapeV1::Chain { points, closed, one_way },
        Shape::Arc { radius, start, end } => ShapeV1::Arc { radius, start, end },
        Shape::Path { data } => ShapeV1::Path { data },
    };
    PartV1 { shape, position, angle, material: material.map(store_material) }
}

fn store_material(material: Material) -> MaterialV1 {
    let Material { density, bounce, friction, rolling_resistance, surface_speed, bounce_rule, friction_rule } =
        material;
    let [bounce_rule, friction_rule] = [bounce_rule, friction_rule].map(|rule| match rule {
        Combine::Default => CombineV1::Default,
        Combine::Average => CombineV1::Average,
        Combine::Max => CombineV1::Max,
        Combine::Multiply => CombineV1::Multiply,
        Combine::Min => CombineV1::Min,
    });
    MaterialV1 { density, bounce, friction, rolling_resistance, surface_speed, bounce_rule, friction_rule }
}

fn store_spring(&SpringDef { a, b, anchor_a, anchor_b, length, tuning }: &SpringDef) -> SpringV1 {
    SpringV1 { a, b: store_end(b), anchor_a, anchor_b, length, tuning: store_tuning(tuning) }
}

fn store_joint(def: &JointDef) -> JointV1 {
    let JointDef {
        kind,
        a,
        b,
        anchor_a,
        anchor_b,
        rest_angle,
        length,
        axis,
        limits,
        motor,
        spring,
        target,
        break_force,
        collide,
    } = *def;
    JointV1 {
        kind: match kind {
            JointKind::Rod => JointKindV1::Rod,
            JointKind::Rope => JointKindV1::Rope,
            JointKind::Hinge => JointKindV1::Hinge,
            JointKind::Slider => JointKindV1::Slider,
            JointKind::Weld => JointKindV1::Weld,
            JointKind::Wheel => JointKindV1::Wheel,
            JointKind::AngularSpring => JointKindV1::AngularSpring,
            JointKind::Grab => JointKindV1::Grab,
        },
        a,
        b: store_end(b),
        anchor_a,
        anchor_b,
        rest_angle,
        length,
        axis,
        limits,
        motor: motor.map(|Motor { speed, max_force }| MotorV1 { speed, max_force }),
        spring: spring.map(store_tuning),
        target,
        break_force,
        collide,
    }
}

fn store_tuning(tuning: Tuning) -> TuningV1 {
    TuningV1 { frequency: tuning.frequency(), damping_ratio: tuning.damping_ratio() }
}

fn store_end(end: End) -> EndV1 {
    match end {
        End::Body(id) => EndV1::Body { id },
        End::Point(point) => EndV1::Point { point },
        End::Pointer => EndV1::Pointer,
    }
}

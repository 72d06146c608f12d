//! The stored types of version 1. These lists are the format, so nothing here may be added, removed or reordered.

use crate::world::snapshot::wire::{Reader, Stored, stored};
use crate::{BodyId, Bounds, Pose, Vec2};

stored! {
    struct HeadV1 { settings: SettingsV1, steps: u64, epoch_steps: u64, epoch_time: f64, pointer: Vec2 }
    struct SettingsV1 {
        gravity: Vec2, step_rate: f64, stepping: SteppingV1, sleep: bool, top_speed: f64, view: Option<Bounds>,
    }
    struct BodyV1 {
        body_type: BodyTypeV1,
        parts: Vec<PartV1>,
        material: MaterialV1,
        position: Vec2,
        angle: f64,
        velocity: Vec2,
        spin: f64,
        mass: Option<f64>,
        gravity_scale: f64,
        fixed_rotation: bool,
        drag: f64,
        spin_drag: f64,
        max_speed: Option<f64>,
        sensor: bool,
        vanish_on_hit: bool,
        layers: u32,
        mask: u32,
        tags: Vec<String>,
        user_data: u64,
        drive: Option<DriveV1>,
    }
    struct DriveV1 { force: Vec2, torque: f64, target: Option<Pose> }
    struct PartV1 { shape: ShapeV1, position: Vec2, angle: f64, material: Option<MaterialV1> }
    struct MaterialV1 {
        density: f64,
        bounce: f64,
        friction: f64,
        rolling_resistance: f64,
        surface_speed: f64,
        bounce_rule: CombineV1,
        friction_rule: CombineV1,
    }
    struct SpringV1 { a: BodyId, b: EndV1, anchor_a: Vec2, anchor_b: Vec2, length: f64, tuning: TuningV1 }
    struct TuningV1 { frequency: f64, damping_ratio: f64 }
    struct JointV1 {
        kind: JointKindV1,
        a: BodyId,
        b: EndV1,
        anchor_a: Vec2,
        anchor_b: Option<Vec2>,
        rest_angle: Option<f64>,
        length: Option<f64>,
        axis: Vec2,
        limits: Option<[f64; 2]>,
        motor: Option<MotorV1>,
        spring: Option<TuningV1>,
        target: f64,
        break_force: Option<f64>,
        collide: bool,
    }
    struct MotorV1 { speed: f64, max_force: f64 }
}

stored! {
    enum SteppingV1 { 0 => Exact, 1 => Classic; else Exact }
    enum BodyTypeV1 { 0 => Dynamic, 1 => Fixed, 2 => Kinematic; else Fixed }
    enum CombineV1 { 0 => Default, 1 => Average, 2 => Max, 3 => Multiply, 4 => Min; else Default }
    enum ShapeV1 {
        0 => Circle { radius: f64 },
        1 => Line { from: Vec2, to: Vec2, one_way: bool },
        2 => Plane,
        3 => Box { size: Vec2, rounding: f64 },
        4 => Capsule { from: Vec2, to: Vec2, radius: f64 },
        5 => Polygon { points: Vec<Vec2>, rounding: f64 },
        6 => Chain { points: Vec<Vec2>, closed: bool, one_way: bool },
        7 => Arc { radius: f64, start: f64, end: f64 },
        8 => Path { data: String };
        else Plane
    }
    enum EndV1 { 0 => Body { id: BodyId }, 1 => Point { point: Vec2 }, 2 => Pointer; else Pointer }
    enum JointKindV1 {
        0 => Rod, 1 => Rope, 2 => Hinge, 3 => Slider, 4 => Weld, 5 => Wheel, 6 => AngularSpring, 7 => Grab;
        else Rod
    }
}

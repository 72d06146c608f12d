//! The stored form of each definition, in version 1. These lists are the format: reordering a type's fields or
//! variants changes nothing here, and nothing here may be reordered.

use super::wire::{Reader, Stored, choice, record};
use crate::base::arena::{SlotKey, Slots};
use crate::base::limits;
use crate::model::body::Drive;
use crate::{
    BodyDef, BodyId, BodyType, Bounds, Combine, End, JointDef, JointKind, Material, Motor, Part, Pose,
    Settings, Shape, SpringDef, Stepping, Tuning, Vec2,
};

record!(Vec2 { x, y });
record!(Bounds { min, max });
record!(Pose { position, angle });
record!(Settings { gravity, step_rate, stepping, sleep, top_speed, view });
choice!(Stepping { 0 => Exact, 1 => Classic; else Self::Exact });

record!(BodyDef {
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
});
choice!(BodyType { 0 => Dynamic, 1 => Fixed, 2 => Kinematic; else Self::Fixed });
record!(Part { shape, position, angle, material });
record!(Material {
    density,
    bounce,
    friction,
    rolling_resistance,
    surface_speed,
    bounce_rule,
    friction_rule
});
choice!(Combine { 0 => Default, 1 => Average, 2 => Max, 3 => Multiply, 4 => Min; else Self::Default });
choice!(Shape {
    0 => Circle { radius },
    1 => Line { from, to, one_way },
    2 => Plane,
    3 => Box { size, rounding },
    4 => Capsule { from, to, radius },
    5 => Polygon { points, rounding },
    6 => Chain { points, closed, one_way },
    7 => Arc { radius, start, end },
    8 => Path { data };
    else Self::Plane
});
record!(Drive { force, torque, target });

record!(SpringDef { a, b, anchor_a, anchor_b, length, tuning });
record!(JointDef {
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
});
choice!(JointKind {
    0 => Rod, 1 => Rope, 2 => Hinge, 3 => Slider, 4 => Weld, 5 => Wheel, 6 => AngularSpring, 7 => Grab;
    else Self::Rod
});
record!(Motor { speed, max_force });

impl Stored for BodyId {
    fn put(&self, out: &mut Vec<u8>) {
        [self.0.index, self.0.generation].put(out);
    }

    fn take(reader: &mut Reader) -> Self {
        Self(SlotKey { index: reader.take(), generation: reader.take() })
    }
}

impl Stored for Tuning {
    fn put(&self, out: &mut Vec<u8>) {
        [self.frequency(), self.damping_ratio()].put(out);
    }

    fn take(reader: &mut Reader) -> Self {
        let tuning = Self::from_frequency(reader.take(), reader.take());
        reader.require(tuning.is_ok());
        tuning.unwrap_or_default()
    }
}

impl Stored for End {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Body(id) => {
                0_u64.put(out);
                id.put(out);
            }
            Self::Point(point) => {
                1_u64.put(out);
                point.put(out);
            }
            Self::Pointer => 2_u64.put(out),
        }
    }

    fn take(reader: &mut Reader) -> Self {
        match reader.below(3) {
            0 => Self::Body(reader.take()),
            1 => Self::Point(reader.take()),
            _ => Self::Pointer,
        }
    }
}

impl Stored for Slots {
    fn put(&self, out: &mut Vec<u8>) {
        self.generations.put(out);
        self.free.put(out);
    }

    /// Each slot must be either in use or listed once as free.
    fn take(reader: &mut Reader) -> Self {
        let slots = Self { generations: reader.take(), free: reader.take() };
        let mut is_placed: Vec<bool> =
            slots.generations.iter().map(|generation| generation % 2 == 1).collect();
        let mut place =
            |&slot: &u32| is_placed.get_mut(slot as usize).is_some_and(|flag| !std::mem::replace(flag, true));
        let is_sound = slots.free.iter().all(&mut place)
            && !is_placed.contains(&false)
            && is_placed.len() <= limits::BODIES;
        reader.require(is_sound);
        if is_sound { slots } else { Self::default() }
    }
}

//! Springs and joints, as version 2 stores them.

use crate::world::snapshot::v1::types::*;
use crate::world::snapshot::wire::{Reader, Stored, stored};
use crate::{End, JointDef, JointKind, Motor, Result, SpringDef, Tuning};

stored! {
    struct JointV2 { base: JointV1 }
}

impl JointV2 {
    pub fn store(def: &JointDef) -> Self {
        Self { base: store_joint(def) }
    }

    pub fn upgrade(self) -> Result<JointDef> {
        self.base.upgrade()
    }
}

pub(super) fn store_spring(&SpringDef { a, b, anchor_a, anchor_b, length, tuning }: &SpringDef) -> SpringV1 {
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

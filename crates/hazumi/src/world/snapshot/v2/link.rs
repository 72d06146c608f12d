//! Springs and joints, as version 2 stores them.

use crate::world::snapshot::v1::types::*;
use crate::world::snapshot::wire::{Reader, Stored, stored};
use crate::{End, JointDef, JointKind, Motor, Result, SpringDef, Tuning, Vec2};

stored! {
    struct JointV2 { base: JointV1, machine: MachineV2 }
}

stored! {
    enum MachineV2 { 0 => None, 1 => Gear { ratio: f64 }, 2 => Pulley { ratio: f64, over: [Vec2; 2] }; else None }
}

impl JointV2 {
    pub fn store(def: &JointDef) -> Self {
        let machine = match (def.kind, def.over) {
            (JointKind::Gear, _) => MachineV2::Gear { ratio: def.ratio },
            (_, Some(over)) => MachineV2::Pulley { ratio: def.ratio, over },
            _ => MachineV2::None,
        };
        Self { base: store_joint(def), machine }
    }

    pub fn upgrade(self) -> Result<JointDef> {
        let def = self.base.upgrade()?;
        Ok(match self.machine {
            MachineV2::None => def,
            MachineV2::Gear { ratio } => JointDef { kind: JointKind::Gear, ratio, ..def },
            MachineV2::Pulley { ratio, over } => {
                JointDef { kind: JointKind::Pulley, ratio, over: Some(over), ..def }
            }
        })
    }
}

pub(super) fn store_spring(&SpringDef { a, b, anchor_a, anchor_b, length, tuning }: &SpringDef) -> SpringV1 {
    SpringV1 { a, b: store_end(b), anchor_a, anchor_b, length, tuning: store_tuning(tuning) }
}

/// All but what [`MachineV2`] holds, which also overrules the kind.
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
        ratio: _,
        over: _,
    } = *def;
    JointV1 {
        kind: match kind {
            JointKind::Rod | JointKind::Gear | JointKind::Pulley => JointKindV1::Rod,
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

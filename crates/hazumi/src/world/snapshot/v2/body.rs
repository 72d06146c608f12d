//! Bodies, as version 2 stores them.

use super::shape::{PartV2, store_material, store_parts, upgrade_parts};
use crate::model::body::{Drive, Flags, Ignored};
use crate::model::character::Gait;
use crate::world::snapshot::rebuild::ListedBody;
use crate::world::snapshot::v1::types::*;
use crate::world::snapshot::wire::{Reader, Stored, record, stored};
use crate::{Body, BodyDef, BodyType, Character, Field, Result, Surface, Vec2};

stored! {
    struct BodyV2 {
        base: BodyV1,
        parts: Vec<PartV2>,
        group: Option<String>,
        sees_sensors: bool,
        break_impulse: Option<f64>,
        centre_of_mass: Option<Vec2>,
        wraps: bool,
        enabled: bool,
        field: Option<Field>,
        character: Option<Character>,
        gait: Option<Gait>,
    }
}

// These lists are the format. A field that one of these types gains is read as its default, with `; ..`.
record!(Field { acceleration, attraction, falloff, drag, flow, density, range });
record!(Character {
    speed,
    acceleration_time,
    air_control,
    jump_height,
    jump_cut,
    air_jumps,
    coyote_time,
    jump_buffer,
    max_slope,
    step_height
});
record!(Gait {
    walk, jump_wanted, is_cut, is_jumping, air_jumps_made, coyote, dropping, ground, wall, carried, stride; ..
});
record!(Surface { body, part, point, normal });
record!(Ignored { pair, seconds });

impl BodyV2 {
    pub fn store(body: Body) -> Self {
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
            group,
            sees_sensors,
            break_impulse,
            centre_of_mass,
            wraps,
            enabled,
            field,
            character,
            tags,
            user_data,
        } = body.def();
        let extras = body.bodies.info(body.index).extras();
        let drive = extras.drive.filter(|_| body.bodies.state(body.index).is(Flags::DRIVEN));
        let base = BodyV1 {
            body_type: match body_type {
                BodyType::Dynamic => BodyTypeV1::Dynamic,
                BodyType::Fixed => BodyTypeV1::Fixed,
                BodyType::Kinematic => BodyTypeV1::Kinematic,
            },
            parts: Vec::new(),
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
        };
        let (parts, gait) = (store_parts(parts), extras.gait.as_deref().copied());
        Self {
            base,
            parts,
            group,
            sees_sensors,
            break_impulse,
            centre_of_mass,
            wraps,
            enabled,
            field,
            character,
            gait,
        }
    }

    pub fn upgrade(self) -> Result<ListedBody> {
        let ListedBody { def, drive, .. } = self.base.upgrade();
        let def = BodyDef {
            parts: upgrade_parts(self.parts)?,
            group: self.group,
            sees_sensors: self.sees_sensors,
            break_impulse: self.break_impulse,
            centre_of_mass: self.centre_of_mass,
            wraps: self.wraps,
            enabled: self.enabled,
            field: self.field,
            character: self.character,
            ..def
        };
        Ok(ListedBody { def, drive, gait: self.gait })
    }
}

//! Works out all that follows from a body's definition.

use super::{BodyDef, BodyType, Flags};
use crate::geometry::{Collider, Mass, Piece};
use crate::{Material, Result, Vec2};

/// A checked definition and all that follows from it. Making one changes nothing, and storing one can't fail.
pub(crate) struct Build {
    pub def: BodyDef,
    pub(super) collider: Collider,
    pub(super) local_centre: Vec2,
    pub(super) mass: f64,
    pub(super) inertia: f64,
}

impl Build {
    pub fn new(def: BodyDef) -> Result<Self> {
        def.check()?;
        let dynamic = def.body_type == BodyType::Dynamic;
        let mut pieces = Collider::cut(&def.parts, Vec2::ZERO, dynamic)?;
        let weigh = |pieces: &[Piece]| {
            let mut total = Mass::default();
            pieces.iter().for_each(|piece| total.add_piece(piece, material_of(&def, piece).density));
            total
        };
        let (mut local_centre, mut mass, mut inertia) = (Vec2::ZERO, 0.0, 0.0);
        if dynamic {
            let mut total = weigh(&pieces);
            if total.mass > 0.0 {
                // A symmetrical body's centre is its origin, whatever the rounding.
                if total.centre().length() > crate::base::tolerance::ROUNDING {
                    local_centre = if let [part] = def.parts.as_slice()
                        && pieces[0].is_circle()
                        && matches!(part.shape, crate::Shape::Circle { .. })
                    {
                        part.position
                    } else {
                        total.centre()
                    };
                    pieces = Collider::cut(&def.parts, local_centre, dynamic)?;
                    total = weigh(&pieces);
                }
                mass = def.mass.unwrap_or(total.mass);
                inertia = total.inertia * (mass / total.mass);
            } else {
                mass = def.mass.unwrap_or(1.0);
                inertia = mass;
            }
        }
        Ok(Self { def, collider: Collider::new(pieces), local_centre, mass, inertia })
    }

    pub(super) fn flags(&self) -> Flags {
        let Self { def, collider, .. } = self;
        let shaped = !collider.pieces().is_empty();
        let plain = collider.pieces().first().is_some_and(|piece| material_of(def, piece).is_plain());
        let mut flags = Flags::NONE;
        for (flag, on) in [
            (Flags::DYNAMIC, def.body_type == BodyType::Dynamic),
            (Flags::KINEMATIC, def.body_type == BodyType::Kinematic),
            (Flags::AWAKE, def.body_type != BodyType::Fixed),
            (Flags::SOLID, shaped && !def.sensor),
            (Flags::SENSOR, shaped && def.sensor),
            (Flags::ROUND, collider.is_round() || !shaped),
            (Flags::BALL, collider.is_round() && plain && !def.vanish_on_hit),
            (Flags::BOX, collider.half_size().is_some() && plain && !def.vanish_on_hit),
            (Flags::PLAIN, plain && def.parts.iter().all(|part| part.material == def.parts[0].material)),
            (Flags::ECCENTRIC, self.local_centre != Vec2::ZERO),
            (
                Flags::TUNED,
                def.gravity_scale != 1.0 || def.drag + def.spin_drag > 0.0 || def.max_speed.is_some(),
            ),
            (Flags::FILTERED, def.layers != 1 || def.mask != u32::MAX),
            (Flags::VANISHES, def.vanish_on_hit),
            (
                Flags::CONVEYS,
                collider.pieces().iter().any(|piece| material_of(def, piece).surface_speed != 0.0),
            ),
        ] {
            flags.set(flag, on);
        }
        flags
    }
}

pub(super) fn material_of<'a>(def: &'a BodyDef, piece: &Piece) -> &'a Material {
    def.parts[piece.part as usize].material.as_ref().unwrap_or(&def.material)
}

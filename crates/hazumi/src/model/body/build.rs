//! Works out all that follows from a body's definition.

use super::{BodyDef, BodyType, Flags};
use crate::geometry::{Collider, Mass, Piece, TileGrid};
use crate::{Material, Part, Result, Shape, Vec2};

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
        if def.body_type == BodyType::Dynamic {
            return Self::dynamic(def);
        }
        let collider = match def.parts.as_slice() {
            [map @ Part { shape: Shape::Tiles { tiles }, .. }] => Collider::Tiles(Box::new(
                TileGrid::new(tiles, map).map_err(|error| error.within("parts[0].shape"))?,
            )),
            parts => Collider::new(Collider::cut(parts, Vec2::ZERO, false)?),
        };
        Ok(Self { def, collider, local_centre: Vec2::ZERO, mass: 0.0, inertia: 0.0 })
    }

    fn dynamic(def: BodyDef) -> Result<Self> {
        let cut = |origin: Vec2| -> Result<(Vec<Piece>, Mass)> {
            let (pieces, mut total) = (Collider::cut(&def.parts, origin, true)?, Mass::default());
            let has_solid = pieces.iter().any(|piece| !piece.is_sensor);
            for own in pieces.chunk_by(|a, b| a.part == b.part).filter(|own| own[0].is_sensor != has_solid) {
                let part = &def.parts[own[0].part as usize];
                total.add_shape(&part.shape, own, part.material.unwrap_or(def.material).density);
            }
            Ok((pieces, total))
        };
        let ((mut pieces, mut total), mut local_centre) = (cut(Vec2::ZERO)?, Vec2::ZERO);
        // A symmetrical body's centre is its origin, whatever the rounding.
        if total.mass > 0.0 && total.centre().length() > crate::base::tolerance::ROUNDING {
            local_centre = match def.parts.as_slice() {
                [Part { shape: Shape::Circle { .. }, position, .. }] => *position,
                _ => total.centre(),
            };
            (pieces, total) = cut(local_centre)?;
        }
        if let Some(centre) = def.centre_of_mass {
            (pieces, local_centre) = (cut(centre)?.0, centre);
        }
        let mass = def.mass.unwrap_or(if total.mass > 0.0 { total.mass } else { 1.0 });
        let inertia = if total.mass > 0.0 { total.inertia * (mass / total.mass) } else { mass };
        Ok(Self { def, collider: Collider::new(pieces), local_centre, mass, inertia })
    }

    /// The parts that its pieces count.
    fn parts(&self) -> &[Part] {
        if let Collider::Tiles(grid) = &self.collider { grid.parts() } else { &self.def.parts }
    }

    /// That of its first piece.
    pub(super) fn material(&self) -> Material {
        let first = self.collider.pieces().first();
        first.and_then(|piece| self.parts()[piece.part as usize].material).unwrap_or(self.def.material)
    }

    pub(super) fn flags(&self) -> Flags {
        let (Self { def, collider, .. }, parts, pieces) = (self, self.parts(), self.collider.pieces());
        let (shaped, is_dynamic) = (!pieces.is_empty(), def.body_type == BodyType::Dynamic);
        let plain = shaped && self.material().is_plain();
        let is_simple = plain && !def.vanish_on_hit && def.break_impulse.is_none();
        let (is_mixed, is_character) =
            (parts.iter().any(Part::has_filter), is_dynamic && def.character.is_some());
        let is_tuned = def.gravity_scale != 1.0 || def.drag + def.spin_drag > 0.0 || def.max_speed.is_some();
        let conveys = |part: &Part| part.material.unwrap_or(def.material).surface_speed != 0.0;
        let mut flags = Flags::NONE;
        for (flag, on) in [
            (Flags::DYNAMIC, is_dynamic),
            (Flags::KINEMATIC, def.body_type == BodyType::Kinematic),
            (Flags::AWAKE, def.body_type != BodyType::Fixed),
            (Flags::SOLID, !def.sensor && pieces.iter().any(|piece| !piece.is_sensor)),
            (Flags::SENSOR, pieces.iter().any(|piece| piece.is_sensor || def.sensor)),
            (Flags::ROUND, collider.is_round() || !shaped),
            (Flags::BALL, collider.is_round() && is_simple),
            (Flags::BOX, collider.half_size().is_some() && is_simple),
            (Flags::PLAIN, plain && parts.iter().all(|part| part.material == parts[0].material)),
            (Flags::ECCENTRIC, self.local_centre != Vec2::ZERO),
            (Flags::TUNED, is_tuned || is_character),
            (Flags::FILTERED, def.layers != 1 || def.mask != u32::MAX || def.group.is_some() || is_mixed),
            (Flags::VANISHES, def.vanish_on_hit),
            (Flags::CONVEYS, parts.iter().any(conveys)),
            (Flags::MIXED, is_mixed),
            (Flags::BREAKS, def.break_impulse.is_some()),
            (Flags::CHARACTER, is_character),
            (Flags::TILED, matches!(collider, Collider::Tiles(_))),
            (Flags::ONE_PIECE, matches!(collider, Collider::One(_))),
            (Flags::WRAPS, def.wraps && def.body_type != BodyType::Fixed),
        ] {
            flags.set(flag, on);
        }
        // To a step, a body that is switched off is a fixed one with no shape.
        if def.enabled { flags } else { flags.only(Flags::ROUND | Flags::ECCENTRIC) }
    }
}

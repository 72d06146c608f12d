//! What classic stepping can run. Anything else is refused when it is added.

use crate::model::body::Flags;
use crate::model::changes::Edit;
use crate::{BodyDef, BodyType, Error, Part, Result, Shape, SpringDef, Stepping, Vec2, World};

/// Each ball visits every line, so the cost grows with the square of this.
const MOST_BODIES: usize = 10_000;

fn refuse(field: &str, reason: &str) -> Result<()> {
    Err(Error::invalid(field, format!("{reason} under classic stepping; use exact stepping for this")))
}

fn is_ball(def: &BodyDef) -> bool {
    def.body_type == BodyType::Dynamic && !def.parts.is_empty()
}

fn check_classic_spring(def: &SpringDef) -> Result<()> {
    if def.b.body().is_some() {
        return refuse("b", "must be a point or the pointer");
    }
    if def.anchor_a != Vec2::ZERO {
        return refuse("anchor_a", "must be zero");
    }
    Ok(())
}

impl World {
    pub(super) fn is_classic(&self) -> bool {
        self.model.settings.stepping == Stepping::Classic
    }

    /// Refuses a body that the world's way of stepping can't run. `slot` is that of the body it replaces.
    pub(super) fn check_stepping(&self, def: &BodyDef, slot: Option<u32>) -> Result<()> {
        if self.is_classic() { self.check_classic_body(def, slot) } else { Ok(()) }
    }

    /// Refuses a spring that the world's way of stepping can't run.
    pub(super) fn check_spring_stepping(&self, def: &SpringDef) -> Result<()> {
        if self.is_classic() { check_classic_spring(def) } else { Ok(()) }
    }

    /// Refuses any joint under classic stepping.
    pub(super) fn check_joint_stepping(&self) -> Result<()> {
        if self.is_classic() { refuse("kind", "can't be any joint") } else { Ok(()) }
    }

    /// Checks that the other way of stepping can run this world, and drops what it could not use.
    pub(super) fn switch_stepping(&mut self, stepping: Stepping) -> Result<()> {
        if stepping == Stepping::Classic {
            self.check_classic()?;
        }
        (0..self.model.bodies.states.len() as u32)
            .for_each(|body| self.model.bodies.invalidate(body, Edit::Replaced));
        self.model.events.inside.clear();
        self.model.events.touching.clear();

        Ok(())
    }

    /// Refuses a world that holds anything that classic stepping can't run.
    pub(super) fn check_classic(&self) -> Result<()> {
        let blame = |what: &str, index: u32, error: Error| {
            Error::invalid("stepping", format!("can't be classic, because of {what} {index}: {error}"))
        };
        for body in self.model.bodies.slots.live() {
            self.check_classic_body(
                &crate::Body { bodies: &self.model.bodies, index: body }.def(),
                Some(body),
            )
            .map_err(|error| blame("body", body, error))?;
        }
        for (id, def) in self.springs() {
            check_classic_spring(def).map_err(|error| blame("spring", id.index(), error))?;
        }
        if self.model.links.joints.slots.len() > 0 {
            return Err(Error::invalid("stepping", "can't be classic in a world with joints"));
        }
        Ok(())
    }

    fn check_classic_body(&self, def: &BodyDef, slot: Option<u32>) -> Result<()> {
        if self.body_count() + usize::from(slot.is_none()) > MOST_BODIES {
            return refuse("bodies", &format!("must be at most {MOST_BODIES} in number"));
        }
        if def.body_type == BodyType::Kinematic {
            return refuse("body_type", "can't be kinematic");
        }
        let has_own_keys = |part: &Part| part.has_filter() || part.one_way;
        let beyond = [
            ("sensor", def.sensor),
            ("vanish_on_hit", def.vanish_on_hit),
            ("break_impulse", def.break_impulse.is_some()),
            ("centre_of_mass", def.centre_of_mass.is_some()),
            ("field", def.field.is_some()),
            ("character", def.character.is_some()),
        ];
        if let Some((field, _)) = beyond.into_iter().find(|(_, is_set)| *is_set) {
            return refuse(field, "can't be set");
        }
        if let Some(index) = def.parts.iter().position(has_own_keys) {
            return refuse(&format!("parts[{index}].shape"), "can't have a filter of its own");
        }
        if !is_ball(def) {
            let is_other =
                |part: &Part| !matches!(part.shape, Shape::Line { .. } | Shape::Plane | Shape::Chain { .. });
            return def.parts.iter().position(is_other).map_or(Ok(()), |index| {
                refuse(&format!("parts[{index}].shape"), "must be a line, chain or plane on a fixed body")
            });
        }
        if !matches!(
            def.parts[..],
            [Part { shape: Shape::Circle { .. }, position: Vec2::ZERO, scale: Vec2 { x: 1.0, y: 1.0 }, .. }]
        ) {
            return refuse("parts[0].shape", "must be one centred circle on a dynamic body, with no scale,");
        }
        let meets = |other: u32| {
            self.model.bodies.state(other).flags.has_all(Flags::DYNAMIC | Flags::SOLID)
                && def.meets(&self.model.bodies.info(other).def)
        };
        if self.model.bodies.slots.live().any(|other| Some(other) != slot && meets(other)) {
            return refuse("mask", "must keep this ball from meeting the others, since balls can't collide");
        }
        Ok(())
    }
}

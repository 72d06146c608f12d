//! Adding, changing, finding and describing bodies.

use std::sync::Arc;

use hazumi::{BodyDef, BodyId, BodyType, Bounds, World};

use super::registry::Named;
use super::{Motion, Scene};
use crate::format::{BodySpec, LeaveView, Parse, Text, Traits};
use crate::{Look, Paint, Problem, Result, Value};

/// Enough for a grid's list of fills.
const RECENT_LOOKS: usize = 16;

static PLAIN_LOOK: Look = Look::PLAIN;

#[derive(Clone)]
pub(super) struct Entry {
    pub number: u64,
    pub traits: Traits,
    pub look: Arc<Look>,
}

impl Named for Entry {
    fn name(&self) -> Option<&Text> {
        self.traits.name.as_ref()
    }
}

/// The 3 of `#3`.
pub(crate) fn numbered(label: &str) -> Option<u64> {
    label.strip_prefix('#').filter(|digits| !digits.starts_with('+'))?.parse().ok()
}

fn check_sleep(sleeps: bool, body_type: BodyType) -> Result<()> {
    if sleeps && body_type != BodyType::Dynamic {
        return Err(Problem::new("can be set only on a dynamic body").at_key("asleep"));
    }
    Ok(())
}

impl Scene {
    /// Adds a body, described as in a scene file.
    pub fn add_body(&mut self, body: &Value) -> Result<BodyId> {
        self.add_spec(BodySpec::parse(body)?, body)
    }

    /// `source` is what the body was read from, for naming fields.
    pub(super) fn add_spec(&mut self, mut spec: BodySpec, source: &Value) -> Result<BodyId> {
        self.check_traits(&spec.traits, None)?;
        check_sleep(spec.traits.asleep, spec.def.body_type)?;
        let is_asleep = spec.traits.asleep;
        spec.def.wraps = self.leave_rule(&spec.traits) == LeaveView::Wrap;
        let id = self.world.add(spec.def).map_err(|error| BodySpec::translate(error, source))?;
        if let Some(index) = spec.traits.emitter {
            self.flows[index as usize].alive.push_back(id);
        }
        self.record(id, spec.traits, spec.look);
        if is_asleep {
            self.world.body_mut(id)?.sleep()?;
        }
        Ok(id)
    }

    /// Puts back to sleep the bodies that start so, which the rest of a file may have woken as it was added.
    pub(super) fn lull(&mut self) -> Result<()> {
        let sleepers =
            self.bodies.live(&self.world).filter(|(_, entry)| entry.traits.asleep).map(|(id, _)| id);
        Ok(sleepers.collect::<Vec<_>>().into_iter().try_for_each(|id| self.world.body_mut(id)?.sleep())?)
    }

    /// Changes the keys that `patch` has, and no others; `null` puts one back to its default.
    ///
    /// A patch of nothing but looks, names and data leaves the physics alone: it wakes nothing.
    pub fn patch_body(&mut self, id: BodyId, patch: &Value) -> Result<()> {
        if let Some(motion) = Motion::of_patch(patch)?.filter(|motion| *motion != Motion::default()) {
            return self.set_motion(id, motion);
        }
        let changes_physics = BodySpec::changes_physics(patch);
        let mut spec = self.body_spec(id, changes_physics)?;
        let emitter = spec.traits.emitter;
        spec.patch(patch)?;
        self.check_traits(&spec.traits, Some(id))?;
        let sleeps = patch.get("asleep").map(|_| spec.traits.asleep);
        check_sleep(
            sleeps == Some(true),
            if changes_physics { spec.def.body_type } else { self.world.body(id)?.body_type() },
        )?;
        if changes_physics {
            self.world.body_mut(id)?.set_def(spec.def).map_err(|error| BodySpec::translate(error, patch))?;
        }
        let changes_emitter = spec.traits.emitter != emitter;
        self.record(id, spec.traits, spec.look);
        if changes_emitter {
            self.recount_flows();
        }
        let mut body = self.world.body_mut(id)?;
        Ok(sleeps.map_or(Ok(()), |sleeps| if sleeps { body.sleep() } else { body.wake() })?)
    }

    /// Removes a body, with its springs and joints.
    pub fn remove_body(&mut self, id: BodyId) -> Result<()> {
        self.world.remove(id)?;
        self.bodies.remove(id);
        Ok(())
    }

    /// The body as it stands, as in a scene file. Keys at their default are left out.
    pub fn body_value(&self, id: BodyId) -> Result<Value> {
        self.body_spec(id, true).map(BodySpec::into_value)
    }

    /// The body with this name, or with this number after `#`.
    pub fn body(&self, name: &str) -> Result<BodyId> {
        self.find_body(name).ok_or_else(|| self.bodies.unknown::<BodyId>(name, &self.world, false))
    }

    /// Like [`Self::body`], without the cost of an error.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        let Some(number) = numbered(name) else { return self.bodies.find(name, &self.world) };
        let is_it = |(id, entry): &(BodyId, &Entry)| entry.number == number && self.world.contains(*id);
        // Until a body is removed, a body's number is its slot.
        let guess = usize::try_from(number).ok().and_then(|slot| self.bodies.in_slot(slot)).filter(is_it);
        guess.or_else(|| self.bodies.live(&self.world).find(is_it)).map(|(id, _)| id)
    }

    /// The body's name.
    pub fn name(&self, id: BodyId) -> Option<&str> {
        self.bodies.get(id)?.traits.name.as_deref()
    }

    /// The body's name, or else `#` and its number.
    pub fn label(&self, id: BodyId) -> String {
        match (self.name(id), self.number(id)) {
            (Some(name), _) => name.into(),
            (None, Some(number)) => format!("#{number}"),
            (None, None) => "#".into(),
        }
    }

    /// How many bodies were made before this one. A file's `bodies` come first, then its grids and walls.
    pub fn number(&self, id: BodyId) -> Option<u64> {
        self.bodies.get(id).map(|entry| entry.number)
    }

    /// The body's `data`.
    pub fn data(&self, id: BodyId) -> Option<&Value> {
        self.traits(id)?.data.as_deref()
    }

    /// The body's look, as it was given.
    pub fn look(&self, id: BodyId) -> &Look {
        self.bodies.get(id).map_or(&PLAIN_LOOK, |entry| &entry.look)
    }

    /// The colours to draw the body with.
    pub fn paint(&self, id: BodyId) -> Paint {
        let kind = self.world.body(id).map(|body| (body.body_type(), body.is_sensor()));
        let (body_type, is_sensor) = kind.unwrap_or((BodyType::Dynamic, false));
        self.look(id).paint(body_type, is_sensor)
    }

    /// The box in the body's frame that its image covers: `imageSize` round its position, or else the bounds
    /// of its shapes. `None` means the image's natural size, centred. It is worked out anew, so keep it.
    pub fn image_bounds(&self, id: BodyId) -> Option<Bounds> {
        if let Some(size) = self.look(id).image_size {
            return Some(Bounds::new(size * -0.5, size * 0.5));
        }
        let mut upright = BodyDef::default();
        upright.body_type = BodyType::Fixed;
        let body = self.world.body(id).ok()?;
        upright.parts = body.parts().to_vec();
        upright.parts.retain(|part| body.is_sensor() || !part.sensor);
        if upright.parts.is_empty()
            || upright.parts.iter().any(|part| matches!(part.shape, hazumi::Shape::Plane { .. }))
        {
            return None;
        }
        let mut world = World::default();
        let id = world.add(upright).ok()?;
        world.body(id).ok().map(|body| body.bounds())
    }

    /// Every image that the bodies have or the emitters will need, each once.
    pub fn images(&self) -> Vec<&str> {
        let present = self.bodies.live::<BodyId>(&self.world).map(|(_, entry)| &*entry.look);
        let to_come = self.settings.emitters.iter().filter_map(|emitter| emitter.pattern.look());
        let mut seen = std::collections::HashSet::new();
        present.chain(to_come).flat_map(Look::images).filter(|image| seen.insert(*image)).collect()
    }

    pub(super) fn traits(&self, id: BodyId) -> Option<&Traits> {
        self.bodies.get(id).map(|entry| &entry.traits)
    }

    /// The body at the end of a spring or joint.
    pub(super) fn referenced_body(&self, reference: &Value) -> Result<BodyId> {
        match reference {
            Value::Body(id) if self.world.contains(*id) => Ok(*id),
            Value::String(name) => {
                self.find_body(name).ok_or_else(|| self.bodies.unknown::<BodyId>(name, &self.world, true))
            }
            _ => Err(Problem::new("is a body that was removed, or is not in this world")),
        }
    }

    /// Every body, oldest first.
    pub(super) fn bodies_in_order(&self) -> Vec<BodyId> {
        let mut order: Vec<[u64; 2]> = self
            .world
            .bodies()
            .map(|body| [self.number(body.id()).unwrap_or(u64::MAX), body.id().to_bits()])
            .collect();
        order.sort_unstable();
        order.into_iter().map(|[_, bits]| BodyId::from_bits(bits)).collect()
    }

    fn body_spec(&self, id: BodyId, with_physics: bool) -> Result<BodySpec> {
        let body = self.world.body(id)?;
        let mut traits = self.traits(id).cloned().unwrap_or_default();
        traits.asleep &= body.is_asleep();
        Ok(BodySpec {
            def: if with_physics { body.def() } else { BodyDef::default() },
            traits,
            look: self.look(id).clone(),
        })
    }

    fn check_traits(&self, traits: &Traits, owner: Option<BodyId>) -> Result<()> {
        if let Some(index) = traits.emitter.filter(|&index| index >= self.flows.len() as u64) {
            return Err(Problem::new(format!("is {index}, but there is no such emitter")).at_key("emitter"));
        }
        self.bodies.check_free(traits.name.as_ref(), owner, &self.world)
    }

    fn record(&mut self, id: BodyId, mut traits: Traits, look: Look) {
        let number = self.number(id).unwrap_or_else(|| {
            self.made += 1;
            self.made - 1
        });
        self.prepare_departure(id, &mut traits);
        let look = self.share(look);
        self.bodies.insert(id, Entry { number, traits, look });
    }

    pub(super) fn share(&mut self, look: Look) -> Arc<Look> {
        if let Some(known) = self.recent_looks.iter().rfind(|known| ***known == look) {
            return known.clone();
        }
        if self.recent_looks.len() == RECENT_LOOKS {
            self.recent_looks.remove(0);
        }
        let look = Arc::new(look);
        self.recent_looks.push(look.clone());
        look
    }
}

//! What bodies, springs and joints have in common: adding, finding, changing and removing them.

use hazumi::Body;
use hazumi_scene::Value;
use hazumi_scene::codec::{decode, encode};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::error::Result;
use crate::key::Key;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Kind {
    Body,
    Spring,
    Joint,
}

impl Core {
    /// The keys of the bodies that pass, oldest first.
    fn bodies_where(&self, passes: &dyn Fn(&Body<'_>) -> bool) -> Vec<f64> {
        let bodies = self.scene.world().bodies().filter(|body| passes(body));
        let mut numbered: Vec<_> = bodies
            .map(|body| [self.scene.number(body.id()).unwrap_or(0), body.id().key().to_bits()])
            .collect();
        numbered.sort_unstable();
        numbered.iter().map(|&[_, key]| f64::from_bits(key)).collect()
    }

    fn has_labels(&self, body: &Body<'_>) -> bool {
        !body.tags().is_empty()
            || self.scene.name(body.id()).is_some()
            || self.scene.data(body.id()).is_some()
            || body.has_named_parts()
    }

    fn value(&self, kind: Kind, key: f64) -> Result<Value> {
        Ok(match kind {
            Kind::Body => self.scene.body_value(Key::from_key(key)),
            Kind::Spring => self.scene.spring_value(Key::from_key(key)),
            Kind::Joint => self.scene.joint_value(Key::from_key(key)),
        }?)
    }
}

#[wasm_bindgen]
impl Core {
    pub fn add(&mut self, kind: Kind, def: &[u8]) -> Result<f64> {
        let def = decode(def)?;
        Ok(match kind {
            Kind::Body => self.scene.add_body(&def)?.key(),
            Kind::Spring => self.scene.add_spring(&def)?.key(),
            Kind::Joint => self.scene.add_joint(&def)?.key(),
        })
    }

    pub fn patch(&mut self, kind: Kind, key: f64, changes: &[u8]) -> Result<()> {
        let changes = decode(changes)?;
        Ok(match kind {
            Kind::Body => self.scene.patch_body(Key::from_key(key), &changes),
            Kind::Spring => self.scene.patch_spring(Key::from_key(key), &changes),
            Kind::Joint => self.scene.patch_joint(Key::from_key(key), &changes),
        }?)
    }

    pub fn remove(&mut self, kind: Kind, key: f64) -> Result<()> {
        Ok(match kind {
            Kind::Body => self.scene.remove_body(Key::from_key(key)),
            Kind::Spring => self.scene.remove_spring(Key::from_key(key)),
            Kind::Joint => self.scene.remove_joint(Key::from_key(key)),
        }?)
    }

    pub fn describe(&self, kind: Kind, key: f64) -> Result<Vec<u8>> {
        Ok(encode(&self.value(kind, key)?))
    }

    pub fn has(&self, kind: Kind, key: f64) -> bool {
        let world = self.scene.world();
        match kind {
            Kind::Body => world.contains(Key::from_key(key)),
            Kind::Spring => world.spring(Key::from_key(key)).is_ok(),
            Kind::Joint => world.joint(Key::from_key(key)).is_ok(),
        }
    }

    pub fn named(&self, kind: Kind, name: &str) -> Result<f64> {
        Ok(match kind {
            Kind::Body => self.scene.body(name)?.key(),
            Kind::Spring => self.scene.spring(name)?.key(),
            Kind::Joint => self.scene.joint(name)?.key(),
        })
    }

    #[wasm_bindgen(js_name = findBody)]
    pub fn find_body(&self, name: &str) -> Option<f64> {
        self.scene.find_body(name).map(Key::key)
    }

    pub fn list(&self, kind: Kind) -> Vec<f64> {
        let world = self.scene.world();
        match kind {
            Kind::Body => self.bodies_where(&|_| true),
            Kind::Spring => world.springs().map(|(id, _)| id.key()).collect(),
            Kind::Joint => world.joints().map(|(id, _)| id.key()).collect(),
        }
    }

    pub fn tagged(&self, tag: &str) -> Vec<f64> {
        self.bodies_where(&|body| body.has_tag(tag))
    }

    #[wasm_bindgen(js_name = labelledBodies)]
    pub fn labelled_bodies(&self) -> Vec<f64> {
        self.bodies_where(&|body| self.has_labels(body))
    }

    /// A body's name, tags, data and shapes' names, if it is there and has any.
    pub fn labels(&self, key: f64) -> Option<Vec<u8>> {
        let body = self.scene.world().body(Key::from_key(key)).ok().filter(|body| self.has_labels(body))?;
        let name = self.scene.name(body.id()).map_or(Value::Null, Value::from);
        let tags = body.tags().iter().map(|tag| tag.as_str().into()).collect();
        let data = self.scene.data(body.id()).cloned().unwrap_or(Value::Null);
        let parts = if body.has_named_parts() { body.parts() } else { &[] };
        let shapes = parts.iter().map(|part| part.name.as_deref().map_or(Value::Null, Value::from)).collect();
        Some(encode(&Value::Array(vec![name, Value::Array(tags), data, Value::Array(shapes)])))
    }

    /// The 3 of `#3`.
    pub fn number(&self, key: f64) -> Option<f64> {
        self.scene.number(Key::from_key(key)).map(|number| number as f64)
    }

    #[wasm_bindgen(js_name = linkName)]
    pub fn link_name(&self, kind: Kind, key: f64) -> Option<String> {
        let name = match kind {
            Kind::Spring => self.scene.spring_name(Key::from_key(key)),
            _ => self.scene.joint_name(Key::from_key(key)),
        };
        name.map(str::to_owned)
    }

    pub fn ends(&self, kind: Kind, key: f64, blend: f64) -> Result<Vec<f64>> {
        let world = self.scene.world();
        let [a, b] = match kind {
            Kind::Spring => world.spring_ends(Key::from_key(key), blend),
            _ => world.joint_ends(Key::from_key(key), blend),
        }?;
        Ok(vec![a.x, a.y, b.x, b.y])
    }

    #[wasm_bindgen(js_name = jointState)]
    pub fn joint_state(&self, key: f64) -> Result<Vec<f64>> {
        let state = self.scene.world().joint_state(Key::from_key(key))?;
        Ok(vec![state.angle, state.distance, state.travel, state.force.x, state.force.y, state.torque])
    }
}

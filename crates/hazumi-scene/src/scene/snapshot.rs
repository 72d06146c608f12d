//! Snapshots: the engine's bytes, wrapped with all that the scene adds.
//!
//! After the header (signature, version, length of the rest, checksum of the rest) come the sections, in the
//! order of [`Scene::snapshot`]. Settings, looks and traits are stored in the scene file's own vocabulary,
//! which is already kept stable, so the Rust types behind them are free to change.

use std::sync::Arc;

use hazumi::{BodyId, JointId, SpringId, World};

use super::bodies::Entry;
use super::registry::{Id, Registry};
use super::{Input, Scene};
use crate::codec::{Reader, Writer, malformed};
use crate::format::{LinkTraits, Parse, Record, SceneSettings, Side, Traits};
use crate::{Look, Problem, Result, Value, limits};

const SIGNATURE: [u8; 8] = *b"HZMSCENE";
/// Version 2 is laid out as 1 is, but its world and its keys may be ones that older releases don't know.
const VERSION: u32 = 2;
const HEADER: usize = 28;
/// How many of the latest looks a body can refer back to.
const LOOK_WINDOW: usize = 16;

impl Scene {
    /// Everything needed to carry on with the same bits and the same ids, on any machine and in any later
    /// release. What the scene listens to is not part of it.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut out = Writer(vec![0; HEADER]);
        out.bytes(&self.world.snapshot());
        out.value(&self.settings_value());
        self.write_bodies(&mut out);
        write_links::<SpringId>(&self.springs, &self.world, &mut out);
        write_links::<JointId>(&self.joints, &self.world, &mut out);
        self.write_state(&mut out);

        let (header, rest) = out.0.split_at_mut(HEADER);
        header[..8].copy_from_slice(&SIGNATURE);
        header[8..12].copy_from_slice(&VERSION.to_le_bytes());
        header[12..20].copy_from_slice(&(rest.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&checksum(rest).to_le_bytes());
        out.0
    }

    /// The scene that [`Self::snapshot`] was taken of.
    pub fn restore(bytes: &[u8]) -> Result<Self> {
        let mut reader = open(bytes)?;
        let damaged = |problem| Problem::new(format!("the snapshot is damaged: {problem}"));
        let world = World::restore(reader.bytes().map_err(damaged)?)?;
        Self::read_around(world, &mut reader).map_err(damaged)
    }

    fn read_around(world: World, reader: &mut Reader<'_>) -> Result<Self> {
        let mut settings = SceneSettings::default();
        settings.patch(&reader.value()?)?;
        let mut scene = Self::around(world, settings);
        scene.read_bodies(reader)?;
        scene.springs = read_links::<SpringId>(&scene.world, reader)?;
        scene.joints = read_links::<JointId>(&scene.world, reader)?;
        scene.recount_flows();
        scene.prepare_departures();
        scene.read_state(reader)?;
        if reader.0.is_empty() { Ok(scene) } else { Err(malformed()) }
    }

    fn write_bodies(&self, out: &mut Writer) {
        out.whole(self.made);
        out.whole(self.bodies.live::<BodyId>(&self.world).count() as u64);
        let mut looks: Vec<&Arc<Look>> = Vec::new();
        for (id, entry) in self.bodies.live::<BodyId>(&self.world) {
            out.whole(id.to_bits());
            out.whole(entry.number);
            let is_plain = entry.traits == Traits::default();
            out.value(&if is_plain { Value::Null } else { entry.traits.clone().write_keys() });
            // How far back the same look is, or 0 and a new one.
            let known = looks.iter().rev().take(LOOK_WINDOW).position(|look| same_look(look, &entry.look));
            out.whole(known.map_or(0, |distance| distance as u64 + 1));
            if known.is_none() {
                out.value(&Look::clone(&entry.look).write_keys());
                looks.push(&entry.look);
            }
        }
    }

    fn read_bodies(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        self.made = u64::parse(&Value::Number(reader.whole()? as f64))?;
        let mut looks = Vec::new();
        for _ in 0..reader.whole()? {
            let (id, number) = (read_id::<BodyId>(&self.world, reader)?, reader.whole()?);
            let mut traits = Traits::default();
            match reader.value()? {
                Value::Null => {}
                keys => traits.read_keys(&keys)?,
            }
            let distance = reader.whole()?;
            if distance == 0 {
                let mut look = Look::PLAIN;
                look.read_keys(&reader.value()?)?;
                looks.push(Arc::new(look));
            }
            let index = (looks.len() as u64).checked_sub(distance.max(1)).ok_or_else(malformed)?;
            self.bodies.insert(id, Entry { number, traits, look: looks[index as usize].clone() });
        }
        Ok(())
    }

    fn write_state(&self, out: &mut Writer) {
        for flow in &self.flows {
            out.value(&flow.wait.into());
        }
        let walls = || self.walls.iter().filter(|(_, id)| self.world.contains(*id));
        out.whole(walls().count() as u64);
        for (side, id) in walls() {
            out.value(&side.write());
            out.whole(id.to_bits());
        }
        out.value(&self.inputs.deferred.write());
        out.value(&self.inputs.used.pointer.into());
        for input in [&self.inputs.used, &self.inputs.next, &self.inputs.latest] {
            out.value(&input.down.into());
            out.value(&input.keys.write());
        }
        out.whole(u64::from(self.drags.pointer.is_some()));
        out.whole(self.drags.pointer.map_or(0, JointId::to_bits));
        let fingers = || self.drags.fingers.iter().filter_map(|(_, joint)| *joint);
        out.whole(fingers().count() as u64);
        fingers().for_each(|joint| out.whole(joint.to_bits()));
    }

    fn read_state(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        for flow in &mut self.flows {
            flow.wait = f64::parse(&reader.value()?)?.max(-limits::EMITTER_RATE);
        }
        for _ in 0..reader.whole()? {
            self.walls.push((Side::parse(&reader.value()?)?, read_id(&self.world, reader)?));
        }
        self.inputs.deferred = Option::parse(&reader.value()?)?;
        let pointer = crate::read_point(&reader.value()?)?;
        for input in [&mut self.inputs.used, &mut self.inputs.next, &mut self.inputs.latest] {
            *input = Input::new(pointer, bool::parse(&reader.value()?)?, Vec::parse(&reader.value()?)?);
        }
        let (is_dragging, joint) = (reader.whole()? != 0, JointId::from_bits(reader.whole()?));
        self.drags.pointer = is_dragging.then_some(joint);
        // Nothing would ever lift the fingers of another time and place.
        for _ in 0..reader.whole()? {
            self.let_go(Some(JointId::from_bits(reader.whole()?)));
        }
        Ok(())
    }
}

/// Checks the header, and gives a reader of the rest.
fn open(bytes: &[u8]) -> Result<Reader<'_>> {
    if !bytes.starts_with(&SIGNATURE[..bytes.len().min(SIGNATURE.len())]) {
        return Err(Problem::new("the bytes are not a snapshot of a Hazumi scene"));
    }
    let cut_short = |_| Problem::new(format!("the snapshot is cut short, at {} bytes", bytes.len()));
    let mut reader = Reader(bytes);
    reader.array::<8>().map_err(cut_short)?;
    let version = u32::from_le_bytes(reader.array().map_err(cut_short)?);
    if version > VERSION {
        let reason =
            format!("the snapshot has version {version}, but this release reads up to version {VERSION}");
        return Err(Problem::new(reason).with_fix("Update Hazumi."));
    }
    let length = u64::from_le_bytes(reader.array().map_err(cut_short)?);
    let sum = u64::from_le_bytes(reader.array().map_err(cut_short)?);
    if (reader.0.len() as u64) < length {
        return Err(cut_short(malformed()));
    }
    if version == 0 || reader.0.len() as u64 != length || checksum(reader.0) != sum {
        return Err(Problem::new("the snapshot is damaged: it doesn't match its checksum"));
    }
    Ok(reader)
}

/// Each round can be undone, so a change within any one group of eight bytes always changes the sum.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |sum, chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

fn same_look(a: &Arc<Look>, b: &Arc<Look>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

/// Only the id of something in the world is let through, since a registry grows to hold its index.
fn read_id<I: Id>(world: &World, reader: &mut Reader<'_>) -> Result<I> {
    Some(I::of_bits(reader.whole()?)).filter(|id| id.is_in(world)).ok_or_else(malformed)
}

fn write_links<I: Id>(links: &Registry<LinkTraits>, world: &World, out: &mut Writer) {
    out.whole(links.live::<I>(world).count() as u64);
    let mut last = None;
    for (id, traits) in links.live::<I>(world) {
        out.whole(id.bits());
        // A net has thousands alike: null stands for the same as the one before.
        out.value(&if last == Some(traits) { Value::Null } else { traits.to_stored() });
        last = Some(traits);
    }
}

fn read_links<I: Id>(world: &World, reader: &mut Reader<'_>) -> Result<Registry<LinkTraits>> {
    let (mut links, mut traits) = (Registry::default(), LinkTraits::default());
    for _ in 0..reader.whole()? {
        let id = read_id::<I>(world, reader)?;
        match reader.value()? {
            Value::Null => {}
            stored => traits = LinkTraits::from_stored(&stored)?,
        }
        links.insert(id, traits.clone());
    }
    Ok(links)
}

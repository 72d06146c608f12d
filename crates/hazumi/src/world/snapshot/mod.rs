//! A world as bytes.
//!
//! The layout is `HZMW`, a version, three blocks that each start with their length, and the 64-bit FNV-1a hash of
//! all that, least byte first. The blocks are the contents, what events have already said, and the solver's memory.
//!
//! Each version has a folder with its stored types and its reader, which gives today's definitions and never changes
//! once released. To store something new, add a version that reuses the types that still suit, move the writing to it,
//! and give it an arm in `take_blocks`. The solver's memory has a number of its own, and is skipped if that differs.

mod memory;
mod rebuild;
mod reports;
mod v1;
mod v2;
mod values;
mod wire;

use crate::step::broad_phase::BroadPhase;
use crate::{Error, Result, World};
use wire::{Reader, Stored, damaged, hash, put_block};

const MAGIC: &[u8] = b"HZMW";
/// The version that is written.
const VERSION: u64 = 2;

impl World {
    /// The world as bytes that any later release can restore, on any machine. In this release, the restored world
    /// goes on with the same bits, ids and events.
    pub fn snapshot(&self) -> Vec<u8> {
        let (mut bytes, mut block) = (MAGIC.to_vec(), Vec::new());
        VERSION.put(&mut bytes);
        for put in [Self::put_contents, Self::put_reports, Self::put_memory] {
            block.clear();
            put(self, &mut block);
            put_block(&block, &mut bytes);
        }
        bytes.extend(hash(&bytes).to_le_bytes());
        bytes
    }

    /// The world that a snapshot holds. It listens to no events until told to.
    pub fn restore(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, &Self::default())
    }

    /// Becomes the world that a snapshot holds, and goes on listening to the same events. This suits rollback,
    /// since shapes that have not changed are not cut up again. Bad bytes leave the world as it was.
    pub fn restore_in_place(&mut self, bytes: &[u8]) -> Result<()> {
        let mut world = Self::read(bytes, self)?;
        world.listen(self.listening());
        world.executor = self.executor.clone();
        *self = world;
        Ok(())
    }

    /// A number that differs, all but certainly, when two worlds differ in their settings, step count, ids,
    /// definitions, poses or velocities. It is the same on every machine, and listening to events doesn't affect it.
    pub fn state_hash(&self) -> u64 {
        let mut bytes = Vec::new();
        self.put_contents(&mut bytes);
        hash(&bytes)
    }

    fn read(bytes: &[u8], old: &Self) -> Result<Self> {
        let refuse = |reason: &str| Err(Error::invalid("snapshot", reason));
        let Some(body) = bytes.strip_prefix(MAGIC) else {
            return refuse("is not a snapshot of a Hazumi world");
        };
        let version: u64 = Reader::new(body).take();
        if version > VERSION {
            return refuse(&format!(
                "is of version {version}, which needs a newer Hazumi; this one reads up to {VERSION}"
            ));
        }
        let is_whole = |(_, sum): &(&[u8], &[u8; 8])| hash(&bytes[..bytes.len() - 8]).to_le_bytes() == **sum;
        let Some((body, _)) = body.split_last_chunk().filter(is_whole) else {
            return refuse("is cut short or damaged: its checksum does not match");
        };
        Self::take_blocks(&mut Reader::new(body), old).map_err(|error| match error {
            Error::Invalid { ref field, .. } if field == "snapshot" => error,
            _ => Error::invalid("snapshot", format!("is damaged: {error}")),
        })
    }

    fn take_blocks(reader: &mut Reader, old: &Self) -> Result<Self> {
        let version: u64 = reader.take();
        let [mut contents, mut reports, mut memory] = [(); 3].map(|()| Reader::new(reader.block()));
        reader.finish()?;
        let listed = match version {
            1 => v1::read_contents(&mut contents)?,
            2 => v2::read_contents(&mut contents)?,
            _ => return Err(damaged()),
        };
        contents.finish()?;
        let mut world = Self::rebuild(listed, old)?;
        world.take_reports(&mut reports, version)?;
        world.take_memory(&mut memory)?;
        for body in world.model.bodies.slots.live() {
            world.model.bodies.changes.placed.insert(body);
        }
        world.model.bodies.changes.note_sleep();
        world.pipeline.broad_phase = BroadPhase::new(&mut world.model.bodies);
        Ok(world)
    }
}

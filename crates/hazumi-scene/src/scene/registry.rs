//! What a scene knows of the engine's bodies, springs or joints, by id and by name.
//!
//! The engine can remove things unasked (a brick vanishes, a joint breaks), so an entry may outlive its
//! subject. Ids are never reused, so such an entry is harmless, and goes when its slot is next filled.

use std::collections::HashMap;
use std::sync::Arc;

use hazumi::{BodyId, JointId, SpringId, World};

use crate::format::Text;
use crate::problem::quote;
use crate::{Problem, Result, suggest};

/// Names compared with a misspelt one; more would make an error slow.
const MOST_GUESSES: usize = 10_000;

pub(super) trait Id: Copy + PartialEq {
    /// "body", "spring" or "joint".
    const NOUN: &str;
    fn slot(self) -> usize;
    fn bits(self) -> u64;
    fn of_bits(bits: u64) -> Self;
    fn is_in(self, world: &World) -> bool;
}

macro_rules! id {
    ($type:ty, $noun:literal, $getter:ident) => {
        impl Id for $type {
            const NOUN: &str = $noun;

            fn slot(self) -> usize {
                self.index() as usize
            }

            fn bits(self) -> u64 {
                self.to_bits()
            }

            fn of_bits(bits: u64) -> Self {
                Self::from_bits(bits)
            }

            fn is_in(self, world: &World) -> bool {
                world.$getter(self).is_ok()
            }
        }
    };
}

id!(BodyId, "body", body);
id!(SpringId, "spring", spring);
id!(JointId, "joint", joint);

pub(super) trait Named {
    fn name(&self) -> Option<&Text>;
}

/// Slots are kept in pages of this many, so that a copy shares all but the pages that are then changed.
const PAGE: usize = 32;

/// By the id's index: the whole id, and the entry.
type Page<T> = Vec<Option<(u64, T)>>;

#[derive(Clone)]
pub(super) struct Registry<T> {
    pages: Arc<Vec<Arc<Page<T>>>>,
    /// Only ever looked up, so its order can't leak into a result.
    names: Arc<HashMap<Text, u64>>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { pages: Arc::default(), names: Arc::default() }
    }
}

impl<T: Named + Clone> Registry<T> {
    fn slot(&self, slot: usize) -> Option<&(u64, T)> {
        self.pages.get(slot / PAGE)?[slot % PAGE].as_ref()
    }

    /// The ids whose entries here are not those of another registry.
    pub fn differences<I: Id>(&self, other: &Self, differ: fn(&T, &T) -> bool) -> Vec<I> {
        let mut ids = Vec::new();
        for (index, page) in
            self.pages.iter().enumerate().take_while(|_| !Arc::ptr_eq(&self.pages, &other.pages))
        {
            if !other.pages.get(index).is_some_and(|theirs| Arc::ptr_eq(page, theirs)) {
                let entries = page.iter().flatten().map(|(bits, entry)| (I::of_bits(*bits), entry));
                ids.extend(
                    entries
                        .filter(|(id, entry)| other.get(*id).is_some_and(|theirs| differ(entry, theirs)))
                        .map(|(id, _)| id),
                );
            }
        }
        ids
    }

    pub fn get(&self, id: impl Id) -> Option<&T> {
        self.slot(id.slot()).filter(|(bits, _)| *bits == id.bits()).map(|(_, entry)| entry)
    }

    /// The id and entry in a slot, even if its subject is gone.
    pub fn in_slot<I: Id>(&self, slot: usize) -> Option<(I, &T)> {
        self.slot(slot).map(|(bits, entry)| (I::of_bits(*bits), entry))
    }

    /// The entries whose subjects still exist, by slot.
    pub fn live<'a, I: Id + 'a>(&'a self, world: &'a World) -> impl Iterator<Item = (I, &'a T)> {
        (0..self.pages.len() * PAGE)
            .filter_map(|slot| self.in_slot::<I>(slot))
            .filter(|(id, _)| id.is_in(world))
    }

    /// Every entry, for changes that leave its name alone.
    pub fn entries_mut<I: Id>(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        Arc::make_mut(&mut self.pages)
            .iter_mut()
            .flat_map(Arc::make_mut)
            .flatten()
            .map(|(bits, entry)| (I::of_bits(*bits), entry))
    }

    /// Adds or replaces the entry of something in the world.
    pub fn insert(&mut self, id: impl Id, entry: T) {
        self.put(id.slot(), Some((id.bits(), entry)));
    }

    pub fn remove(&mut self, id: impl Id) {
        if self.get(id).is_some() {
            self.put(id.slot(), None);
        }
    }

    fn put(&mut self, slot: usize, new: Option<(u64, T)>) {
        let pages = Arc::make_mut(&mut self.pages);
        pages.resize_with(pages.len().max(slot / PAGE + 1), || Arc::new(vec![None; PAGE]));
        let place = &mut Arc::make_mut(&mut pages[slot / PAGE])[slot % PAGE];
        if let Some((bits, old)) = &*place
            && let Some(name) = old.name()
            && self.names.get(name) == Some(bits)
        {
            Arc::make_mut(&mut self.names).remove(name);
        }
        if let Some((bits, entry)) = &new
            && let Some(name) = entry.name()
        {
            Arc::make_mut(&mut self.names).insert(name.clone(), *bits);
        }
        *place = new;
    }

    pub fn find<I: Id>(&self, name: &str, world: &World) -> Option<I> {
        self.names.get(name).map(|bits| I::of_bits(*bits)).filter(|id| id.is_in(world))
    }

    /// The error for a name that [`Self::find`] doesn't know, worded to stand alone or to follow a field.
    #[cold]
    pub fn unknown<I: Id>(&self, name: &str, world: &World, follows_field: bool) -> Problem {
        let (noun, quoted) = (I::NOUN, quote(name));
        let reason = match follows_field {
            true => format!("is {quoted}, but no {noun} has that name"),
            false => format!("no {noun} is named {quoted}"),
        };
        let mut names = self.live::<I>(world).filter_map(|(_, entry)| entry.name()).map(|name| &**name);
        let pointer = (follows_field && noun == "body").then_some("pointer");
        Problem::new(reason)
            .or_meant(suggest::nearest(name, &mut names.by_ref().take(MOST_GUESSES).chain(pointer)))
    }

    /// Refuses a name that something other than `owner` has.
    pub fn check_free<I: Id>(&self, name: Option<&Text>, owner: Option<I>, world: &World) -> Result<()> {
        match name {
            Some(name) if self.find::<I>(name, world).is_some_and(|id| Some(id) != owner) => {
                let reason = format!("is {}, but another {} has that name", quote(name), I::NOUN);
                Err(Problem::new(reason)
                    .with_fix("Rename one of them, or use tags for a group.")
                    .at_key("name"))
            }
            _ => Ok(()),
        }
    }
}

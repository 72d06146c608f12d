//! Copies of the bodies for checkpoints, at a cost that follows what has changed.
//!
//! Each body that stands still (fixed, asleep, switched off or removed) has one shared copy, in a tree of two levels
//! that is copied only where it is written. Awake bodies change in every step, so they are simply copied.

use super::{Bodies, Flags, Ignored, Info, State};
use crate::base::slot_set::SlotSet;
use crate::geometry::{Collider, Envelope};
use crate::{BodyId, Pose};
use std::sync::Arc;

const PAGE: usize = 64;

#[derive(Clone, Debug)]
struct SavedBody {
    slot: u32,
    generation: u32,
    state: State,
    collider: Collider,
    poses: [Pose; 2],
    info: Info,
}

/// Nothing stands for an awake body.
type Page = [Option<Arc<SavedBody>>; PAGE];

#[derive(Clone, Debug, Default)]
pub(crate) struct Archive {
    pages: Arc<Vec<Arc<Page>>>,
    stale: SlotSet,
}

impl Archive {
    /// Must be called when a body is edited, woken or put to sleep: the only ways in which a still one changes.
    #[inline]
    pub fn touch(&mut self, body: u32) {
        self.stale.insert(body);
    }
}

/// All that [`Bodies`] holds between steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct SavedBodies {
    pages: Arc<Vec<Arc<Page>>>,
    awake: Vec<SavedBody>,
    slot_count: usize,
    /// In the order of [`Bodies::lists`].
    lists: [Vec<u32>; 5],
    /// Those of `Changes`.
    placed: Vec<u32>,
    detached: Vec<u32>,
    woken: Vec<BodyId>,
    ignored: Vec<Ignored>,
    counts: [u32; 3],
}

impl Bodies {
    fn lists(&mut self) -> [&mut Vec<u32>; 5] {
        [
            &mut self.slots.free,
            &mut self.driven,
            &mut self.were_driven,
            &mut self.fields,
            &mut self.characters,
        ]
    }

    fn copy(&self, slot: u32) -> SavedBody {
        SavedBody {
            slot,
            generation: self.slots.generations[slot as usize],
            state: self.state(slot).clone(),
            collider: self.collider(slot).clone(),
            poses: self.poses[slot as usize],
            info: self.info(slot).clone(),
        }
    }

    fn update_archive(&mut self) {
        let mut stale = std::mem::take(&mut self.archive.stale);
        for &body in stale.members() {
            let (slot, is_still) = (body as usize, !self.state(body).is(Flags::AWAKE));
            let copy = (is_still && slot < self.slots.generations.len()).then(|| Arc::new(self.copy(body)));
            if copy.is_some()
                || self.archive.pages.get(slot / PAGE).is_some_and(|page| page[slot % PAGE].is_some())
            {
                let pages = Arc::make_mut(&mut self.archive.pages);
                pages.resize_with(pages.len().max(slot / PAGE + 1), || Arc::new([const { None }; PAGE]));
                Arc::make_mut(&mut pages[slot / PAGE])[slot % PAGE] = copy;
            }
        }
        stale.clear();
        self.archive.stale = stale;
    }

    pub fn save(&mut self, saved: &mut SavedBodies) {
        self.update_archive();
        if self.changes.awake_set {
            self.list_awake();
        }
        saved.pages = self.archive.pages.clone();
        saved.awake.clear();
        saved.awake.extend(self.awake.iter().map(|&body| self.copy(body)));
        saved.slot_count = self.slots.generations.len();
        saved.lists.iter_mut().zip(self.lists()).for_each(|(copy, list)| copy.clone_from(list));
        self.changes.placed.members().clone_into(&mut saved.placed);
        self.changes.detached.members().clone_into(&mut saved.detached);
        saved.woken.clone_from(&self.woken);
        saved.ignored.clone_from(&self.ignored);
        saved.counts = [self.sensor_count, self.sleeper_count, self.wrapper_count];
    }

    /// Goes back to `saved`, and leaves each slot that it rewrites in `changes.placed`. Returns the bodies, of before and
    /// after, that differ in more than the motion of an awake body.
    ///
    /// The lists of bodies never shrink, since the stages may still name the slots that go.
    pub fn rewind(&mut self, saved: &SavedBodies) -> Vec<BodyId> {
        self.update_archive();
        let mut edited = Vec::new();
        for slot in saved.slot_count as u32..self.slots.generations.len() as u32 {
            edited.push(self.id(slot));
            self.clear(slot);
            self.changes.placed.insert(slot);
        }
        self.slots.generations.resize(saved.slot_count, 0);
        (self.states.len()..saved.slot_count).for_each(|_| self.push_empty());
        let own = std::mem::replace(&mut self.archive.pages, saved.pages.clone());
        for (index, page) in saved.pages.iter().enumerate().take_while(|_| !Arc::ptr_eq(&own, &saved.pages)) {
            let own = own.get(index);
            for body in page.iter().take_while(|_| !own.is_some_and(|own| Arc::ptr_eq(own, page))).flatten() {
                if !own
                    .and_then(|own| own[body.slot as usize % PAGE].as_ref())
                    .is_some_and(|own| Arc::ptr_eq(own, body))
                {
                    self.revert(body, &mut edited);
                }
            }
        }
        saved.awake.iter().for_each(|body| self.revert(body, &mut edited));
        self.archive.stale.clear();
        self.awake.clear();
        self.awake.extend(saved.awake.iter().map(|body| body.slot));
        self.lists().into_iter().zip(&saved.lists).for_each(|(list, copy)| list.clone_from(copy));
        saved.placed.iter().for_each(|&body| self.changes.placed.insert(body));
        self.changes.detached.clear();
        saved.detached.iter().for_each(|&body| self.changes.detached.insert(body));
        self.changes.note_sleep();
        self.woken.clone_from(&saved.woken);
        self.ignored.clone_from(&saved.ignored);
        [self.sensor_count, self.sleeper_count, self.wrapper_count] = saved.counts;
        edited.retain(|body| body.0.generation % 2 == 1);
        edited
    }

    fn revert(&mut self, saved: &SavedBody, edited: &mut Vec<BodyId>) {
        let (slot, old) = (saved.slot as usize, self.id(saved.slot));
        let (state, info) = (&self.states[slot], &self.infos[slot]);
        let has_only_moved = saved.state.flags.only(state.flags).has(Flags::AWAKE)
            && (old.0.generation, state.reach) == (saved.generation, saved.state.reach)
            && Arc::ptr_eq(&info.def, &saved.info.def)
            && (saved.state.flags.only(state.flags).has(Flags::ROUND)
                || std::ptr::eq(info.own_parts(), saved.info.own_parts()));
        self.slots.generations[slot] = saved.generation;
        (self.states[slot], self.poses[slot]) = (saved.state.clone(), saved.poses);
        (self.colliders[slot], self.infos[slot]) = (saved.collider.clone(), saved.info.clone());
        self.changes.placed.insert(saved.slot);
        if !has_only_moved {
            self.envelopes[slot] = Envelope::new(&saved.collider, saved.state.reach);
            edited.push(old);
            edited.extend(Some(self.id(saved.slot)).filter(|&new| new != old));
        }
    }
}

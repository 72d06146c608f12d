//! What has changed since the stages last looked. Edits are noted here and nowhere else, and
//! `Pipeline::take_in_changes` passes them on.

use super::body::{Bodies, Flags};
use crate::Vec2;
use crate::base::slot_set::SlotSet;

/// What a caller did to a body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    /// Added or removed it, or changed its shapes, type or mass.
    Replaced,
    /// Changed something else in its definition, such as a material or a filter.
    Retuned,
    Teleported,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// Bodies that have been added, changed, teleported or removed.
    pub placed: SlotSet,
    /// Bodies whose cached contacts no longer apply. Dropping those in one pass keeps mass removals linear.
    pub detached: SlotSet,
    /// Which bodies are awake, or which of them may collide. An edit to a fixed body leaves this alone.
    pub awake_set: bool,
    /// Which bodies are asleep.
    pub sleepers: bool,
    /// Springs or joints, or the bodies at their ends.
    pub links: bool,
    /// A joint's motor, limits or the like, which games change on every frame.
    pub joint_settings: bool,
}

impl Changes {
    pub fn clear(&mut self) {
        self.placed.clear();
        self.detached.clear();
        (self.awake_set, self.sleepers, self.links, self.joint_settings) = (false, false, false, false);
    }

    /// Notes that an island has slept or woken.
    pub fn note_sleep(&mut self) {
        (self.awake_set, self.sleepers) = (true, true);
    }
}

impl Bodies {
    /// Notes an edit that has just been made.
    pub fn invalidate(&mut self, body: u32, edit: Edit) {
        self.changes.placed.insert(body);
        self.archive.touch(body);
        if edit != Edit::Teleported {
            self.changes.awake_set |= self.state(body).is(Flags::AWAKE);
            self.changes.links |= !self.info(body).extras().links.is_empty();
        }
        if edit != Edit::Retuned {
            self.changes.detached.insert(body);
            let state = self.state_mut(body);
            state.flags.set(Flags::PRESSED, false);
            (state.load, state.support, state.margin_speed) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        }
    }
}

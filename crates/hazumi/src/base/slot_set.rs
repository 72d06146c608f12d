//! A set of small numbers that is quick to test, walk and empty.

#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet {
    members: Vec<u32>,
    is_member: Vec<bool>,
}

impl SlotSet {
    #[inline]
    pub fn insert(&mut self, slot: u32) {
        if self.is_member.len() <= slot as usize {
            self.grow(slot);
        }
        if !std::mem::replace(&mut self.is_member[slot as usize], true) {
            self.members.push(slot);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, slot: u32) {
        self.is_member.resize(slot as usize + 1, false);
    }

    #[inline]
    pub fn contains(&self, slot: u32) -> bool {
        self.is_member.get(slot as usize).is_some_and(|&is_member| is_member)
    }

    /// In the order of insertion.
    #[inline]
    pub fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline(never)]
    pub fn clear(&mut self) {
        self.members.drain(..).for_each(|slot| self.is_member[slot as usize] = false);
    }
}

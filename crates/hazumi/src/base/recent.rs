//! The last few different values of some kind, for new bodies to share.

use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Recent<T: ?Sized> {
    values: [Option<Arc<T>>; 8],
    next: usize,
}

impl<T: ?Sized> Recent<T> {
    pub fn find(&self, is_same: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        self.values.iter().flatten().find(|known| is_same(known)).cloned()
    }

    /// Remembers a value in place of the oldest, and gives it back.
    pub fn add(&mut self, value: Arc<T>) -> Arc<T> {
        self.next = (self.next + 1) % self.values.len();
        self.values[self.next].insert(value).clone()
    }
}

impl<T: ?Sized> Default for Recent<T> {
    fn default() -> Self {
        Self { values: Default::default(), next: 0 }
    }
}

impl<T: ?Sized> Clone for Recent<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), next: self.next }
    }
}

//! Lists that are filled without a branch for each item, since overlaps are too random to predict.

/// A full list doubles, and grows by this many items more.
const GROWTH: usize = 64;

/// Moves the wanted items to the front, and counts them.
#[inline(always)]
pub(crate) fn keep<T: Copy>(items: &mut [T], wanted: impl Fn(T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[count] = item;
        count += usize::from(wanted(item));
    }
    count
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BranchlessList<T> {
    room: Vec<T>,
    count: usize,
}

impl<T: Copy + Default> BranchlessList<T> {
    #[inline]
    pub fn offer(&mut self, item: T, wanted: bool) {
        let count = self.count;
        if count >= self.room.len() {
            self.grow();
        }
        self.room[count] = item;
        self.count = count + usize::from(wanted);
    }

    #[inline(always)]
    pub fn offer_all(&mut self, items: impl ExactSizeIterator<Item = (T, bool)>) {
        while self.room.len() < self.count + items.len() {
            self.grow();
        }
        let (room, mut count) = (self.room.as_mut_slice(), self.count);
        for (item, wanted) in items {
            room[count] = item;
            count += usize::from(wanted);
        }
        self.count = count;
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.room.resize(2 * self.room.len() + GROWTH, T::default());
    }

    #[inline]
    pub fn retain(&mut self, wanted: impl Fn(T) -> bool) {
        self.count = keep(&mut self.room[..self.count], wanted);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn items(&self) -> &[T] {
        &self.room[..self.count]
    }
}

/// Which of eight consecutive entries of a grid a box overlaps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// The body of that box.
    pub seeker: u32,
    pub first: u32,
    /// One for each entry from `first` on.
    pub bits: u32,
}

impl BranchlessList<Mark> {
    /// Empties it, calling `each` with every seeker and entry, in no set order.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut each: impl FnMut(u32, usize)) {
        let mut count = std::mem::take(&mut self.count);
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let Mark { seeker, first, bits } = self.room[index];
                each(seeker, (first + bits.trailing_zeros()) as usize);
                let bits = bits & (bits - 1);
                self.room[count] = Mark { seeker, first, bits };
                count += usize::from(bits != 0);
            }
        }
    }
}

/// The answer to a query.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    pub(super) bodies: BranchlessList<u32>,
    pub(super) marks: BranchlessList<Mark>,
}

impl Found {
    #[inline]
    pub fn bodies(&self) -> &[u32] {
        self.bodies.items()
    }
}

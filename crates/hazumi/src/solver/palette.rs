//! Graph colouring: constraints of one colour share no dynamic body, so a batch of them can be solved at once.

use super::lanes::{Columns, LANES, Lanes, load};
use super::sheet::{Place, Sheet, Sheets};
use super::softness::Softness;
use crate::crew::Crew;
use fearless_simd::{Simd, dispatch, f32x8};

const COLOURS: usize = 32;
/// The fewest batches that are worth a thread's while.
#[cfg(feature = "threads")]
const FEWEST_TO_SHARE: usize = 128;

/// The bodies of a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub a: [Place; LANES],
    pub b: [Place; LANES],
}

impl Ends {
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, rows: Sheet) -> [Columns<S>; 2] {
        [Columns::gather(simd, rows, &self.a), Columns::gather(simd, rows, &self.b)]
    }

    /// Stores the rows, with each body's share of a linear impulse on the second and its opposite on the first.
    #[inline(always)]
    pub fn push<S: Simd>(
        &self,
        simd: S,
        rows: Sheet,
        [a, b]: [Columns<S>; 2],
        [x, y]: [f32x8<S>; 2],
        shares: &[Lanes; 2],
    ) {
        let (first, second) = (load(simd, &shares[0]), load(simd, &shares[1]));
        Columns { x: a.x - x * first, y: a.y - y * first, turn: a.turn }.scatter(simd, rows, &self.a);
        Columns { x: b.x + x * second, y: b.y + y * second, turn: b.turn }.scatter(simd, rows, &self.b);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// Works out the masses, and adds the last step's impulses to the bodies' kicks.
    Prepare,
    /// Before a substep's move.
    Solve,
    /// After it.
    Relax,
}

/// Eight constraints of one kind. These methods must be inlined, or they would lose the instruction set.
pub(super) trait Batch: Default + Send {
    fn ends(&mut self) -> &mut Ends;
    fn prepare<S: Simd>(&mut self, simd: S, rows: Sheets);
    fn solve<S: Simd, const RELAX: bool>(&mut self, simd: S, rows: Sheets, softness: Softness);
}

/// Where in a palette a constraint is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seat(u32);

impl Seat {
    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        (self.0 >> 6) as usize % LANES
    }
}

#[derive(Debug)]
struct Colour<B> {
    batches: Vec<B>,
    /// Lanes in use.
    count: u32,
}

/// Constraints that found no colour come last, a batch each.
#[derive(Debug)]
pub(super) struct Palette<B> {
    colours: [Colour<B>; COLOURS + 1],
    /// Every colour from here on is empty.
    used: usize,
    /// For each row, the colours that it has.
    taken: Vec<u32>,
}

impl<B> Default for Palette<B> {
    fn default() -> Self {
        Self {
            colours: std::array::from_fn(|_| Colour { batches: Vec::new(), count: 0 }),
            used: 0,
            taken: Vec::new(),
        }
    }
}

impl<B: Batch> Palette<B> {
    pub fn clear(&mut self) {
        for colour in &mut self.colours[..self.used] {
            colour.batches.clear();
            colour.count = 0;
        }
        self.taken.clear();
        self.used = 0;
    }

    /// Gives `lanes` to each of the first half of so many colours, and fewer to the rest, which seldom fill.
    pub fn reserve(&mut self, rows: usize, colours: usize, lanes: usize) {
        reserve!(2 * rows; self.taken);
        for (index, colour) in self.colours[..colours].iter_mut().enumerate() {
            reserve!((lanes >> index.saturating_sub(colours / 2)).div_ceil(LANES); colour.batches);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Finds a lane in the first colour that neither row has, and that is not among the bits of `barred`. A row that is
    /// not `dynamic` may be in any number.
    #[inline(always)]
    pub fn seat(
        &mut self,
        rows: [u32; 2],
        dynamic: [bool; 2],
        barred: u32,
        all_rows: &[u32],
    ) -> (&mut B, Seat) {
        let places = [Place::of(rows[0], all_rows), Place::of(rows[1], all_rows)];
        if self.taken.len() < all_rows.len() {
            self.taken.resize(2 * all_rows.len(), 0);
        }
        let all_taken = &mut self.taken[..all_rows.len()];
        let taken = [all_taken[rows[0] as usize], all_taken[rows[1] as usize]];
        let index = (taken[0] | taken[1] | barred).trailing_ones();
        for side in 0..2 {
            all_taken[rows[side] as usize] = taken[side] | (u64::from(dynamic[side]) << index) as u32;
        }
        let colour = &mut self.colours[index as usize];
        let (count, seat) = (colour.count as usize, Seat(colour.count << 6 | index));
        if seat.lane() == 0 {
            colour.open_batch();
            self.used = self.used.max(index as usize + 1);
            colour.count += if index as usize == COLOURS { LANES as u32 - 1 } else { 0 };
        }
        colour.count += 1;
        let batch = &mut colour.batches[count / LANES];
        (batch.ends().a[seat.lane()], batch.ends().b[seat.lane()]) = (places[0], places[1]);
        (batch, seat)
    }

    #[inline(always)]
    pub fn batch(&self, seat: Seat) -> &B {
        &self.colours[seat.0 as usize & 63].batches[(seat.0 >> 6) as usize / LANES]
    }

    pub fn colours(&mut self) -> impl Iterator<Item = &mut [B]> {
        self.colours[..self.used].iter_mut().map(|colour| colour.batches.as_mut_slice())
    }

    /// Takes every batch through a pass. Threads may share the work only if `all_dynamic`.
    #[inline(always)]
    pub fn run(&mut self, crew: &Crew, rows: &Sheets, pass: Pass, softness: &Softness, all_dynamic: bool) {
        if self.is_empty() {
            return;
        }
        #[cfg(feature = "threads")]
        if all_dynamic && self.colours[0].batches.len() >= 2 * FEWEST_TO_SHARE && crew.threads() > 1 {
            return self.share(crew, rows, pass, softness);
        }
        let _ = all_dynamic;
        run_batches(crew, self.colours(), rows, pass, softness);
    }

    #[cfg(feature = "threads")]
    #[inline(never)]
    fn share(&mut self, crew: &Crew, rows: &Sheets, pass: Pass, softness: &Softness) {
        for (index, batches) in self.colours().enumerate() {
            let least = if index < COLOURS { FEWEST_TO_SHARE } else { usize::MAX / 2 };
            crew.share(batches, least, |batches| {
                run_batches(crew, std::iter::once(batches), rows, pass, softness)
            });
        }
    }
}

impl<B: Default> Colour<B> {
    #[inline(never)]
    fn open_batch(&mut self) {
        crate::arena::make_room(&mut self.batches);
        self.batches.resize_with(self.batches.len() + 1, B::default);
    }
}

#[inline(never)]
fn run_batches<'a, B: Batch + 'a>(
    crew: &Crew,
    colours: impl Iterator<Item = &'a mut [B]>,
    rows: &Sheets,
    pass: Pass,
    softness: &Softness,
) {
    // These are plain loops because a closure might not be inlined.
    dispatch!(crew.simd.0, simd => {
        let (rows, softness) = (*rows, *softness);
        match pass {
            Pass::Prepare => for batches in colours { for batch in batches { batch.prepare(simd, rows) } },
            Pass::Solve => for batches in colours { for batch in batches { batch.solve::<_, false>(simd, rows, softness) } },
            Pass::Relax => for batches in colours { for batch in batches { batch.solve::<_, true>(simd, rows, softness) } },
        }
    });
}

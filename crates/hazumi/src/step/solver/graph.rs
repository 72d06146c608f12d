//! The constraint graph. Constraints of one colour share no dynamic body, so they can be solved at once: eight to a
//! SIMD batch, and batches on any thread.

use super::bodies::BodyRows;
use super::softness::Softness;
use crate::base::executor::Executor;
use crate::base::rows::{RowOffset, RowsRef};
use crate::base::simd::dispatch;
use crate::base::simd::{Columns, LANES, Lanes, load};
use fearless_simd::{Simd, f32x8};

const COLOURS: usize = 32;
/// With fewer batches in a chunk, handing it to a thread costs more than it saves.
const FEWEST_TO_SHARE: usize = 128;

/// The two solver bodies of each constraint in a batch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub a: [RowOffset; LANES],
    pub b: [RowOffset; LANES],
}

impl Ends {
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, rows: RowsRef) -> [Columns<S>; 2] {
        [Columns::gather(simd, rows, &self.a), Columns::gather(simd, rows, &self.b)]
    }

    /// Scatters the bodies back, with a linear impulse applied to the second and its opposite to the first. `shares`
    /// scales it for each: for a contact, the inverse masses.
    #[inline(always)]
    pub fn push<S: Simd>(
        &self,
        simd: S,
        rows: RowsRef,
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
    /// Works out the effective masses, and warm starts: adds the last step's impulses to the bodies' kicks.
    Prepare,
    /// Before positions are integrated, with the bias that undoes overlaps.
    Solve,
    /// After positions are integrated, without that bias.
    Relax,
}

/// Runs of batches that share no dynamic body.
pub(super) type Colours<'run, 'batch, B> = &'run mut dyn Iterator<Item = &'batch mut [B]>;

/// Eight constraints of one kind. These methods must be inlined, or they would lose the instruction set.
pub(super) trait WideConstraint: Default + Send {
    fn ends(&mut self) -> &mut Ends;
    /// Makes all its lanes spare.
    #[inline(always)]
    fn empty(&mut self) {
        *self = Self::default();
    }
    fn prepare<S: Simd>(&mut self, simd: S, rows: BodyRows);
    fn solve<S: Simd, const RELAX: bool>(
        colours: Colours<'_, '_, Self>,
        simd: S,
        rows: BodyRows,
        softness: Softness,
    );
}

/// Where a constraint is in the graph: its colour in the low 6 bits, and its place in that colour above them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaneIndex(u32);

impl LaneIndex {
    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        (self.0 >> 6) as usize % LANES
    }
}

#[derive(Debug)]
struct Colour<B> {
    /// Those beyond the lanes in use are spare.
    batches: Vec<B>,
    /// Lanes in use.
    count: u32,
}

/// The last colour is the overflow: constraints that fit no other go there, one to a batch, and are solved in turn.
#[derive(Debug)]
pub(super) struct ConstraintGraph<B> {
    colours: [Colour<B>; COLOURS + 1],
    /// Every colour from here on is empty.
    used: usize,
    /// For each solver body, a bit for each colour that it is in.
    taken: Vec<u32>,
}

impl<B> Default for ConstraintGraph<B> {
    fn default() -> Self {
        Self {
            colours: std::array::from_fn(|_| Colour { batches: Vec::new(), count: 0 }),
            used: 0,
            taken: Vec::new(),
        }
    }
}

impl<B: WideConstraint> ConstraintGraph<B> {
    pub fn clear(&mut self) {
        self.colours[..self.used].iter_mut().for_each(|colour| colour.count = 0);
        self.taken.clear();
        self.used = 0;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Greedy colouring: takes a lane in the first colour that neither body is in, and that is not among the bits of
    /// `barred`. A body that is not `dynamic` may be in a colour any number of times.
    #[inline(always)]
    pub fn insert(
        &mut self,
        rows: [u32; 2],
        dynamic: [bool; 2],
        barred: u32,
        all_rows: &[u32],
    ) -> (&mut B, LaneIndex) {
        let places = [RowOffset::of(rows[0], all_rows), RowOffset::of(rows[1], all_rows)];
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
        let (count, place) = (colour.count as usize, LaneIndex(colour.count << 6 | index));
        if place.lane() == 0 {
            colour.open_batch();
            self.used = self.used.max(index as usize + 1);
            colour.count += if index as usize == COLOURS { LANES as u32 - 1 } else { 0 };
        }
        colour.count += 1;
        let batch = &mut colour.batches[count / LANES];
        (batch.ends().a[place.lane()], batch.ends().b[place.lane()]) = (places[0], places[1]);
        (batch, place)
    }

    #[inline(always)]
    pub fn batch(&self, place: LaneIndex) -> &B {
        &self.colours[place.0 as usize & 63].batches[(place.0 >> 6) as usize / LANES]
    }

    /// The batches in use, in runs that share no dynamic body. Each of the overflow's is a run of its own.
    pub fn colours(&mut self) -> impl Iterator<Item = &mut [B]> {
        let [proper @ .., overflow] = &mut self.colours;
        proper[..self.used.min(COLOURS)].iter_mut().map(Colour::in_use).chain(overflow.in_use().chunks_mut(1))
    }

    /// Takes every batch through a pass. Threads may share the work only if `all_dynamic`.
    #[inline(always)]
    pub fn run(
        &mut self,
        executor: &Executor,
        rows: &BodyRows,
        pass: Pass,
        softness: &Softness,
        all_dynamic: bool,
    ) {
        if self.is_empty() {
            return;
        }
        let most = self.colours[0].count as usize / LANES;
        if all_dynamic && executor.chunk_size(most, FEWEST_TO_SHARE) < most {
            return self.share(executor, rows, pass, softness);
        }
        run_batches(executor, &mut self.colours(), rows, pass, softness);
    }

    #[inline(never)]
    fn share(&mut self, executor: &Executor, rows: &BodyRows, pass: Pass, softness: &Softness) {
        for batches in self.colours() {
            executor.for_each_chunk(batches, FEWEST_TO_SHARE, |batches| {
                run_batches(executor, &mut std::iter::once(batches), rows, pass, softness)
            });
        }
    }
}

impl<B: WideConstraint> Colour<B> {
    fn in_use(&mut self) -> &mut [B] {
        &mut self.batches[..(self.count as usize).div_ceil(LANES)]
    }

    #[inline(never)]
    fn open_batch(&mut self) {
        let index = self.count as usize / LANES;
        if index == self.batches.len() {
            self.batches.push(B::default());
        }
        self.batches[index].empty();
    }
}

#[inline(never)]
fn run_batches<B: WideConstraint>(
    executor: &Executor,
    colours: Colours<'_, '_, B>,
    rows: &BodyRows,
    pass: Pass,
    softness: &Softness,
) {
    // These are plain loops because a closure might not be inlined.
    dispatch!(executor.simd.0, simd => {
        let (rows, softness) = (*rows, *softness);
        match pass {
            Pass::Prepare => for batches in colours { for batch in batches { batch.prepare(simd, rows) } },
            Pass::Solve => B::solve::<_, false>(colours, simd, rows, softness),
            Pass::Relax => B::solve::<_, true>(colours, simd, rows, softness),
        }
    });
}

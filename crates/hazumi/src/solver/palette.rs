//! Graph colouring: constraints of one colour share no dynamic body, so a batch of them can be solved at once.

use super::lanes::LANES;

const COLOURS: usize = 32;

/// The bodies of a batch, as solver rows, and the contacts or springs that its lanes stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub a: [u32; LANES],
    pub b: [u32; LANES],
    pub source: [u32; LANES],
}

/// Constraints that found no colour come last, a batch each.
#[derive(Debug)]
pub(super) struct Palette<B> {
    batches: [Vec<B>; COLOURS + 1],
    /// Lanes in use, in each colour.
    counts: [usize; COLOURS + 1],
    /// Every colour from here on is empty.
    used: usize,
}

impl<B> Default for Palette<B> {
    fn default() -> Self {
        Self { batches: std::array::from_fn(|_| Vec::new()), counts: [0; COLOURS + 1], used: 0 }
    }
}

impl<B: Default> Palette<B> {
    pub fn clear(&mut self) {
        self.batches[..self.used].iter_mut().for_each(Vec::clear);
        self.counts[..self.used].fill(0);
        self.used = 0;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Finds a lane in the first colour that is not `taken`. Returns the colour's bit too.
    #[inline]
    pub fn lane(&mut self, taken: u32) -> (&mut B, usize, u32) {
        let colour = taken.trailing_ones() as usize;
        let (batches, count) = (&mut self.batches[colour], &mut self.counts[colour]);
        let (batch, lane) = (*count / LANES, *count % LANES);
        if lane == 0 {
            batches.push(B::default());
            self.used = self.used.max(colour + 1);
        }
        *count += if colour == COLOURS { LANES } else { 1 };
        (&mut batches[batch], lane, (1_u64 << colour) as u32)
    }

    #[inline]
    pub fn colours(&mut self) -> &mut [Vec<B>] {
        &mut self.batches[..self.used]
    }

    /// Each batch, with the number of its lanes in use.
    pub fn filled(&self) -> impl Iterator<Item = (&B, usize)> {
        self.batches[..self.used].iter().zip(self.counts).enumerate().flat_map(
            |(colour, (batches, count))| {
                let lanes =
                    move |index: usize| if colour == COLOURS { 1 } else { LANES.min(count - index * LANES) };
                batches.iter().enumerate().map(move |(index, batch)| (batch, lanes(index)))
            },
        )
    }
}

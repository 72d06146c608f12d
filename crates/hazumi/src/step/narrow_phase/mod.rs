//! The narrow phase: finds each pair's manifold, and decides whether it is a load (a resting contact, for the solver)
//! or may be an impact (for continuous collision).

mod any_shape;
mod carry;
mod classify;
mod collide;
mod output;
mod piece_list;
mod pieces;
mod recycle;
mod take;
mod wide;

pub(crate) use classify::{ghost_filter, is_audible, least_facing, passes_one_way, pressing};
pub(crate) use output::{
    Against, Collisions, ContactArms, ContactSetup, Friction, Kernel, Roles, SweptPair, Touch,
};

use super::context::StepContext;
use crate::EventKinds;
use crate::model::body::Bodies;
use crate::model::contact::ContactCache;
use collide::PairCollider;
use piece_list::PieceList;
use wide::WideNarrowPhase;

/// With fewer pairs in a chunk, handing it to a thread costs more than it saves.
const FEWEST_PAIRS_IN_A_CHUNK: usize = 2048;

#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    chunks: Vec<Chunk>,
}

/// One thread's working memory and findings.
#[derive(Debug, Default)]
struct Chunk {
    wide: WideNarrowPhase,
    list: PieceList,
    found: Collisions,
}

impl NarrowPhase {
    /// `pairs` must be in order. `previous` has the last step's contacts.
    #[inline(never)]
    pub fn collide(
        &mut self,
        cx: StepContext,
        bodies: &Bodies,
        pairs: &[[u32; 2]],
        previous: &ContactCache,
        wanted: EventKinds,
    ) -> &mut Collisions {
        let collider = PairCollider {
            bodies,
            previous: &previous.current,
            manifolds: &previous.manifolds,
            simd: cx.executor.simd,
            duration: cx.duration,
            substeps: cx.settings.substeps().into(),
            wants_hits: wanted.contains(EventKinds::HIT),
        };
        let size = cx.executor.chunk_size(pairs.len(), FEWEST_PAIRS_IN_A_CHUNK);
        self.chunks.resize_with(self.chunks.len().max(pairs.len().div_ceil(size)).max(1), Chunk::default);
        self.chunks[0].found.clear();
        cx.executor.for_each(pairs.chunks(size).zip(&mut self.chunks), |(pairs, chunk)| {
            collider.run(pairs, &mut chunk.wide, &mut chunk.list, &mut chunk.found);
        });
        let (first, later) = self.chunks.split_at_mut(1);
        later.iter_mut().for_each(|chunk| first[0].found.append(&mut chunk.found));
        &mut first[0].found
    }
}

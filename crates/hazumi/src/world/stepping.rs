//! Taking a step, and the edits that follow from one.

use crate::{Event, EventKinds, World};

/// A world with fewer awake bodies is stepped on the caller's thread.
const FEWEST_BODIES_TO_SHARE: usize = 4096;
/// So is one with fewer of those, contacts and springs in all: waking threads would cost about as much as they save.
const FEWEST_ITEMS_TO_SHARE: usize = 24_000;

impl World {
    /// Advances by one fixed step.
    pub fn step(&mut self) {
        self.pipeline.begin(&mut self.model);
        let strides = self.steer_characters();
        let is_parallel = self.is_worth_sharing();
        self.executor
            .enter(is_parallel, || self.pipeline.advance(&mut self.model, &self.executor, self.steps));
        self.steps = self.steps.wrapping_add(1);
        self.reel_ropes();
        self.break_joints();
        self.remove_vanished();
        self.settle_characters(strides);
        self.wrap_leavers();
        self.count_down_ignored();
        self.pipeline.conclude(&mut self.model, self.steps);
    }

    /// Shares each step of a large world among this many threads, which its clones use too. The default is 1, and
    /// every number gives the same bits. Needs the `threads` feature.
    ///
    /// It fails, and keeps the threads that it had, if the number is not from 1 to 256 or they can't be started.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> crate::Result<()> {
        crate::base::check::range("threads", threads as f64, 1.0, crate::limits::THREADS as f64)?;
        let pool = (threads > 1).then(|| rayon_core::ThreadPoolBuilder::new().num_threads(threads).build());
        let refuse = |error| crate::Error::invalid("threads", format!("could not be started: {error}"));
        self.executor.pool = pool.transpose().map_err(refuse)?.map(std::sync::Arc::new);
        Ok(())
    }

    pub(super) fn is_worth_sharing(&self) -> bool {
        let bodies = self.model.bodies.awake.len();
        bodies >= FEWEST_BODIES_TO_SHARE
            && bodies + self.model.contacts.current.len() + self.model.links.springs.slots.len()
                >= FEWEST_ITEMS_TO_SHARE
    }

    fn remove_vanished(&mut self) {
        for body in self.pipeline.take_vanished() {
            let position = self.body(body).map(|body| body.position());
            if let (Ok(position), Ok(_)) = (position, self.remove(body)) {
                self.model.events.report(EventKinds::VANISHED, Event::Vanished { body, position });
            }
        }
    }
}

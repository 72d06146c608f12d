//! Lets threads hand in their work in the order in which they took it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Something that gives out work and takes it back.
pub(crate) struct Turns<T> {
    /// With the number of tickets that have been given out.
    shared: Mutex<(T, usize)>,
    /// The number of the ticket whose turn it is.
    called: AtomicUsize,
}

/// A place in the line. Dropping it calls the next, so a thread that panics holds up no other.
pub(crate) struct Ticket<'a> {
    number: usize,
    called: &'a AtomicUsize,
}

impl Ticket<'_> {
    /// A turn is too short to be worth sleeping through.
    fn wait(&self) {
        while self.called.load(Relaxed) != self.number {
            std::thread::yield_now();
        }
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.wait();
        self.called.store(self.number + 1, Relaxed);
    }
}

impl<T> Turns<T> {
    pub fn new(shared: T) -> Self {
        Self { shared: Mutex::new((shared, 0)), called: AtomicUsize::new(0) }
    }

    /// Waits for the ticket's turn, if there is a ticket, and calls `serve`. Any work that it gives comes with a new one.
    pub fn take<'a, W>(
        &'a self,
        ticket: &mut Option<Ticket<'a>>,
        serve: impl FnOnce(&mut T) -> Option<W>,
    ) -> Option<W> {
        let used = ticket.take().inspect(Ticket::wait);
        let mut guard = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let (shared, given) = &mut *guard;
        let work = serve(shared)?;
        *ticket = Some(Ticket { number: *given, called: &self.called });
        *given += 1;
        drop((guard, used));
        Some(work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has four threads fetch the numbers up to 500 and hand them in. Returns them, and how many threads panicked.
    fn hand_in(fatal: u32) -> (Vec<u32>, usize) {
        let turns = Turns::new((0..500, Vec::new()));
        let work = || {
            let (mut ticket, mut held) = (None, None);
            while let Some(number) = turns.take(&mut ticket, |(numbers, done)| {
                done.extend(held);
                numbers.next()
            }) {
                assert_ne!(number, fatal);
                (0..number % 7).for_each(|_| std::thread::yield_now());
                held = Some(number);
            }
        };
        let panics = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(work)).into_iter().filter_map(|thread| thread.join().err()).count()
        });
        (turns.shared.into_inner().unwrap().0.1, panics)
    }

    #[test]
    fn work_comes_back_in_the_order_that_it_went_out() {
        assert_eq!(hand_in(u32::MAX), (Vec::from_iter(0..500), 0));
    }

    #[test]
    fn a_thread_that_panics_holds_up_no_other() {
        assert_eq!(hand_in(100), (Vec::from_iter((0..500).filter(|&number| number != 100)), 1));
    }
}

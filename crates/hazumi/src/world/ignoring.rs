//! Pairs of bodies that a caller keeps apart.

use crate::base::check;
use crate::model::body::{Flags, Ignored};
use crate::{BodyId, BodyMut, Error, Result, World};

/// The longest that a timer runs, in seconds.
const LONGEST: f64 = 1e9;

impl BodyMut<'_> {
    /// Keeps it from meeting one other body, for so many seconds or else for good. 0 seconds lets them meet again.
    pub fn ignore(&mut self, other: BodyId, seconds: Option<f64>) -> Result<()> {
        let own = self.get().id();
        self.world.set_ignored(Ignored { pair: [own.min(other), own.max(other)], seconds })
    }
}

impl World {
    pub(super) fn set_ignored(&mut self, ignored: Ignored) -> Result<()> {
        check::range("seconds", ignored.seconds.unwrap_or_default(), 0.0, LONGEST)?;
        let bodies = &mut self.model.bodies;
        let [a, b] = [bodies.find(ignored.pair[0])?, bodies.find(ignored.pair[1])?];
        if a == b {
            return Err(Error::invalid("other", "must not be the body itself"));
        }
        match (bodies.find_ignored(a, b), ignored.seconds == Some(0.0)) {
            (Ok(place), true) => _ = bodies.ignored.remove(place),
            (Ok(place), false) => bodies.ignored[place] = ignored,
            (Err(place), false) => bodies.ignored.insert(place, ignored),
            (Err(_), true) => return Ok(()),
        }
        for body in [a, b] {
            bodies.state_mut(body).flags.set(Flags::FILTERED, true);
            bodies.wake(body);
            // Sensors look again at a body that has been placed.
            bodies.changes.placed.insert(body);
        }
        bodies.changes.awake_set = true;
        Ok(())
    }

    /// The pairs that ignore each other, each with its seconds to go.
    pub fn ignored_pairs(&self) -> impl Iterator<Item = ([BodyId; 2], Option<f64>)> {
        self.model.bodies.ignored.iter().map(|ignored| (ignored.pair, ignored.seconds))
    }

    pub(super) fn count_down_ignored(&mut self) {
        let duration = self.model.settings.duration();
        for index in (0..self.model.bodies.ignored.len()).rev() {
            let Ignored { pair, seconds: Some(left) } = &mut self.model.bodies.ignored[index] else {
                continue;
            };
            *left -= duration;
            if *left < 0.5 * duration {
                let ended = Ignored { pair: *pair, seconds: Some(0.0) };
                // Both bodies are there, since removing one forgets its pairs.
                _ = self.set_ignored(ended);
            }
        }
    }
}

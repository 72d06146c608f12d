//! A held body's path spreads the work of its loads over the step. A hit that frees the body, or turns it round, can
//! add to that work and so make energy. The body gives it back; one in flight keeps its exact bounce.

use super::{Moved, Sweep};
use crate::Vec2;
use crate::base::tolerance::{RIPPLE, settling};
use crate::model::body::{Flags, State};

/// A body that was held when the hit came has one of these.
const LOADED: Flags = Flags::HELD.or(Flags::SUPPORTED).or(Flags::LINKED);

impl State {
    /// The work that its loads have still to do along its path; none unless it is held.
    #[inline]
    pub(super) fn work_ahead(&self, end: f64) -> f64 {
        if !self.is(Flags::HELD) {
            return 0.0;
        }
        let remaining = end - self.since;
        let velocity = self.velocity + self.acceleration * (0.5 * remaining);
        let spin = self.spin + self.spin_acceleration * (0.5 * remaining);
        let power = (self.acceleration - self.pull).dot(velocity) - self.pull.dot(self.pseudo_velocity);
        (power + self.gyration() * self.spin_acceleration * spin) * remaining / self.inverse_mass
    }
}

impl super::Impacts<'_> {
    /// For bodies that have just been set on their new paths.
    pub(super) fn give_back_gain(&mut self, sweep: &Sweep) {
        let (mut gain, mut energy) = (0.0, 0.0);
        for &Moved { body, work_ahead, .. } in &sweep.moved {
            let state = self.bodies.state(body);
            if !state.is(LOADED) {
                continue;
            }
            let links = || self.bodies.info(body).extras().links.iter();
            // The work of a spring or motor is real.
            if state.is(Flags::LINKED) && !links().all(|&link| self.cx.links.is_passive(link)) {
                return;
            }
            gain += state.work_ahead(sweep.duration);
            gain -= work_ahead + settling(state.pull, sweep.duration) / state.inverse_mass;
            energy += state.kinetic(state.velocity, state.spin) / state.inverse_mass;
        }
        if gain > RIPPLE * energy {
            let scale = crate::base::math::max(1.0 - gain / energy, 0.0).sqrt();
            for &Moved { body, .. } in &sweep.moved {
                let state = self.bodies.state_mut(body);
                if state.is(LOADED) {
                    (state.velocity, state.spin) = (state.velocity * scale, state.spin * scale);
                }
                // Its speed was not enough, so the loads must stop too.
                if scale == 0.0 && state.is(Flags::HELD) {
                    (state.acceleration, state.spin_acceleration) = (Vec2::ZERO, 0.0);
                }
            }
        }
    }
}

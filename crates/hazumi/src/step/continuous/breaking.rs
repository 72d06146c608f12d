//! Bodies that an impact removes: those that vanish at any hit, and those that break under a hard one.

use super::ImpactContext;
use super::island::{ImpactIsland, IslandConstraint, Touching};
use crate::base::math::min;
use crate::model::body::{Flags, Motion};
use crate::model::contact::ContactKey;

impl ImpactContext<'_> {
    fn strength(&self, body: u32) -> f64 {
        if !self.bodies.state(body).is(Flags::BREAKS) {
            return f64::INFINITY;
        }
        self.bodies.info(body).def.break_impulse.unwrap_or(f64::INFINITY)
    }

    /// Limits a touch to what its weaker body can bear, shared among its points as `impulses` are. Returns whether they
    /// are more than that.
    pub(super) fn limit_to_strength(&self, touch: &mut Touching, impulses: [f64; 2]) -> bool {
        let [a, b] = touch.key.bodies;
        let (strength, total) = (min(self.strength(a), self.strength(b)), impulses[0] + impulses[1]);
        let breaks = total > strength && !touch.breaks();
        if breaks {
            touch.strength = impulses.map(|impulse| strength * impulse / total);
        }
        breaks
    }

    /// The same for all of an island's touches, once it has been solved.
    pub(super) fn limit_island(&self, ImpactIsland { constraints, rows, .. }: &mut ImpactIsland) -> bool {
        let mut any = false;
        for constraint in constraints {
            if let IslandConstraint::Touch(touch) = constraint {
                let impulses =
                    [0, 1].map(|point| rows[touch.rows.clone()].get(point).map_or(0.0, |row| row.impulse));
                any |= self.limit_to_strength(touch, impulses);
            }
        }
        any
    }

    /// Notes the weaker body of a touch that breaks, or both if they are as strong.
    pub(super) fn note_broken(&mut self, ContactKey { bodies: [a, b], .. }: ContactKey) {
        for (body, other) in [(a, b), (b, a)] {
            if self.strength(body) <= self.strength(other) {
                self.note_vanished(body);
            }
        }
    }

    pub(super) fn note_vanished(&mut self, body: u32) {
        self.outcome.vanished.push(self.bodies.id(body));
    }

    /// Ends the paths of the bodies that have been noted since there were `known`.
    pub(super) fn end_paths(&mut self, known: usize) {
        for body in &self.outcome.vanished[known..] {
            self.bodies.state_mut(body.index()).motion = Motion::Vanished;
        }
    }
}

impl Touching {
    pub(super) fn breaks(&self) -> bool {
        self.strength[0] < f64::INFINITY
    }
}

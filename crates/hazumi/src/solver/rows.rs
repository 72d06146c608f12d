//! The solver's own compact copy of the bodies that carry loads. Row 0 stands for all that is fixed.

use super::Row;
use crate::body::{Bodies, Flags};

/// One set of colours for each palette.
pub(super) const PALETTES: usize = 5;

#[derive(Debug, Default)]
pub(crate) struct Rows {
    /// Velocity and spin.
    pub velocity: Vec<Row>,
    /// How far it has moved and turned in this step.
    pub shift: Vec<Row>,
    /// The change in velocity over the last substep, from all but joints. Applying it again is the warm start, at
    /// the cost of one addition for each body rather than a pass over the contacts.
    pub(super) kick: Vec<Row>,
    /// The velocity before the pass in hand.
    pub(super) mark: Vec<Row>,
    /// Inverse mass, inverse inertia and radius.
    pub(super) traits: Vec<Row>,
    pub(super) colours: Vec<[u32; PALETTES]>,
    pub(super) bodies: Vec<u32>,
    /// For each body slot, its row or 0.
    pub(super) row_of: Vec<u32>,
}

impl Rows {
    pub(super) fn clear(&mut self, slots: usize) {
        self.row_of.resize(slots, 0);
        self.bodies.drain(..).skip(1).for_each(|body| self.row_of[body as usize] = 0);
        self.velocity.clear();
        self.traits.clear();
        self.colours.clear();
        self.push(u32::MAX, [0.0; 4], [0.0; 4]);
    }

    #[inline]
    fn push(&mut self, body: u32, velocity: Row, traits: Row) {
        self.bodies.push(body);
        self.velocity.push(velocity);
        self.traits.push(traits);
        self.colours.push([0; PALETTES]);
    }

    /// A body's row, which is made if need be.
    #[inline]
    pub fn row(&mut self, bodies: &Bodies, body: u32) -> u32 {
        match self.row_of[body as usize] {
            0 if bodies.state(body).is(Flags::AWAKE) => self.add(bodies, body),
            row => row,
        }
    }

    fn add(&mut self, bodies: &Bodies, body: u32) -> u32 {
        let (state, row) = (bodies.state(body), self.bodies.len() as u32);
        self.row_of[body as usize] = row;
        let velocity = [state.velocity.x, state.velocity.y, state.spin, 0.0];
        let traits = [state.inverse_mass, state.inverse_inertia, state.reach, 0.0];
        self.push(body, velocity.map(|value| value as f32), traits.map(|value| value as f32));
        row
    }

    pub(super) fn start(&mut self) {
        let count = self.bodies.len();
        self.shift.clear();
        self.shift.resize(count, [0.0; 4]);
        self.mark.clone_from(&self.velocity);
    }

    /// Takes the last pass's corrections into the kick, `weight` times over.
    #[inline(always)]
    pub(super) fn absorb(&mut self, weight: f32) {
        let (velocity, mark) = (self.velocity.as_flattened(), self.mark.as_flattened_mut());
        for ((kick, mark), &velocity) in self.kick.as_flattened_mut().iter_mut().zip(mark).zip(velocity) {
            *kick += (velocity - *mark) * weight;
            *mark = velocity;
        }
    }

    /// Starts a substep: takes in the last corrections, and applies half the kick.
    #[inline(always)]
    pub(super) fn open(&mut self) {
        let (velocity, mark) = (self.velocity.as_flattened_mut(), self.mark.as_flattened_mut());
        for ((kick, mark), velocity) in self.kick.as_flattened_mut().iter_mut().zip(mark).zip(velocity) {
            *kick += *velocity - *mark;
            *velocity += *kick * 0.5;
            *mark = *velocity;
        }
    }

    /// Moves the bodies, and applies the other half of the kick.
    #[inline(always)]
    pub(super) fn advance(&mut self, substep: f32) {
        let (velocity, mark) = (self.velocity.as_flattened_mut(), self.mark.as_flattened_mut());
        let rest = self.kick.as_flattened_mut().iter_mut().zip(self.shift.as_flattened_mut());
        for ((velocity, mark), (kick, shift)) in velocity.iter_mut().zip(mark).zip(rest) {
            let correction = *velocity - *mark;
            *shift += *velocity * substep;
            *velocity += *kick * 0.5;
            *kick += correction;
            *mark = *velocity;
        }
    }

    /// Sets a row's velocity by means that keep their own warm start, so that the kick must not take it in.
    #[inline]
    pub fn set_velocity(&mut self, row: u32, velocity: Row) {
        (self.velocity[row as usize], self.mark[row as usize]) = (velocity, velocity);
    }
}

//! The paths that bodies really took in a step: a parabola for each leg between impacts.

use crate::model::body::{Bodies, Flags, Motion, State};
use crate::{Bounds, Vec2};

const NONE: u32 = u32::MAX;

struct Finished {
    path: State,
    end: f64,
    /// The same body's leg after this one.
    next: u32,
}

/// The legs that have ended. A body's last leg is still in its state.
#[derive(Default)]
pub(crate) struct Trails {
    is_recording: bool,
    legs: Vec<Finished>,
    /// For each slot, its first and latest finished legs.
    ends: Vec<[u32; 2]>,
    /// The bodies that have any.
    bent: Vec<u32>,
}

/// A body's path from `path.since` to `end`.
#[derive(Clone, Copy)]
pub(crate) struct Leg<'a> {
    pub path: &'a State,
    pub end: f64,
}

impl Trails {
    /// Begins a step.
    pub fn reset(&mut self, is_recording: bool, slots: usize) {
        self.is_recording = is_recording;
        self.legs.clear();
        self.bent.drain(..).for_each(|body| self.ends[body as usize] = [NONE; 2]);
        if is_recording {
            self.ends.resize(slots, [NONE; 2]);
        }
    }

    /// Notes that a body is about to be moved along its path to `end`, where the path may change.
    #[inline]
    pub fn record(&mut self, body: u32, path: &State, end: f64) {
        if self.is_recording && end > path.since {
            self.push(body, path, end);
        }
    }

    #[cold]
    fn push(&mut self, body: u32, path: &State, end: f64) {
        let ([first, latest], index) = (&mut self.ends[body as usize], self.legs.len() as u32);
        if let Some(earlier) = self.legs.get_mut(std::mem::replace(latest, index) as usize) {
            earlier.next = index;
        } else {
            *first = index;
            self.bent.push(body);
        }
        self.legs.push(Finished { path: path.clone(), end, next: NONE });
    }

    /// The bodies whose paths have more than one leg.
    pub fn bent(&self) -> &[u32] {
        &self.bent
    }

    /// A body's finished legs, in order. They stay until the next step.
    pub fn finished(&self, body: u32) -> impl Iterator<Item = Leg<'_>> {
        let first = self.ends.get(body as usize).and_then(|ends| self.legs.get(ends[0] as usize));
        let legs = std::iter::successors(first, |leg| self.legs.get(leg.next as usize));
        legs.map(|leg| Leg { path: &leg.path, end: leg.end })
    }

    /// All of a body's legs in a step of `duration`, in order.
    pub fn legs<'a>(&'a self, body: u32, bodies: &'a Bodies, duration: f64) -> impl Iterator<Item = Leg<'a>> {
        let path = bodies.state(body);
        self.finished(body)
            .chain([Leg { path, end: if path.motion == Motion::Vanished { path.since } else { duration } }])
    }
}

impl Leg<'_> {
    /// A box round the body all along the leg.
    pub fn bounds(self, body: u32, bodies: &Bodies) -> Bounds {
        let Self { path, end } = self;
        let duration = end - path.since;
        // A parabola lies within its ends and the point where their tangents meet.
        let (middle, last) = (path.pace_at(path.since) * (0.5 * duration), path.centre_at(end) - path.centre);
        let travel = Bounds::at(Vec2::ZERO).union(Bounds::at(middle)).union(Bounds::at(last));
        let turn = path.fastest_turn(path.since, end) * duration;
        let shape = if turn > 0.5 || path.is(Flags::ROUND) {
            Bounds::at(path.centre).grow(path.reach)
        } else {
            bodies.collider(body).rough_bounds(path.frame()).grow(turn * path.reach)
        };
        Bounds { min: shape.min + travel.min, max: shape.max + travel.max }
    }
}

//! Cuts a concave outline: ear clipping makes triangles, Delaunay flips fatten them, and the longest
//! cuts are then healed wherever the result stays convex (Hertel and Mehlhorn). Quadratic time.

use super::{PIECE, turn};
use crate::{Bounds, Vec2};

/// One side of an edge, linked into the ring of the face on that side.
#[derive(Clone, Copy)]
struct Side {
    start: Vec2,
    next: usize,
    previous: usize,
}

/// The outline's own sides come first. After them, the two sides of each cut lie together.
struct Mesh {
    sides: Vec<Side>,
    outline: usize,
}

/// `corners` must be simple and clockwise. `None` if rounding leaves no ear to clip.
pub(super) fn pieces(corners: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
    let count = corners.len();
    let side = |index| Side {
        start: corners[index],
        next: (index + 1) % count,
        previous: (index + count - 1) % count,
    };
    let mut mesh = Mesh { sides: (0..count).map(side).collect(), outline: count };
    mesh.clip_ears()?;
    mesh.fatten();
    Some(mesh.merge())
}

impl Mesh {
    fn link(&mut self, ring: &[usize]) {
        for pair in ring.windows(2) {
            self.sides[pair[0]].next = pair[1];
            self.sides[pair[1]].previous = pair[0];
        }
    }

    fn twin(&self, side: usize) -> usize {
        self.outline + ((side - self.outline) ^ 1)
    }

    /// The corner at the start of `side`, between its neighbours.
    fn corner(&self, side: usize) -> [Vec2; 3] {
        let Side { start, next, previous } = self.sides[side];
        [self.sides[previous].start, start, self.sides[next].start]
    }

    /// The squared length of the cut that removes this corner, or infinity if it is no ear.
    fn ear_cost(&self, side: usize, dents: &[Vec2]) -> f64 {
        let [a, b, c] = self.corner(side);
        let bounds = Bounds::at(a).union(Bounds::at(b)).union(Bounds::at(c)).grow(1e-6);
        let blocks = |&point: &Vec2| {
            bounds.contains(point)
                && ![a, b, c].contains(&point)
                && turn(a, b, point) >= 0
                && turn(b, c, point) >= 0
                && turn(c, point, a) <= 0
        };
        if turn(a, b, c) > 0 && !dents.iter().any(blocks) { (c - a).length_squared() } else { f64::INFINITY }
    }

    fn clip_ears(&mut self) -> Option<()> {
        // If any corner lies in a would-be ear, then one that points inwards does.
        let corners = (0..self.outline).map(|side| self.corner(side));
        let dents: Vec<Vec2> = corners.filter(|&[a, b, c]| turn(a, b, c) <= 0).map(|[_, b, _]| b).collect();
        let mut costs: Vec<f64> = (0..self.outline).map(|side| self.ear_cost(side, &dents)).collect();
        for _ in 3..self.outline {
            let (mut ear, mut least) = (None, f64::INFINITY);
            for (side, &cost) in costs.iter().enumerate() {
                if cost < least {
                    (ear, least) = (Some(side), cost);
                }
            }
            let ear = ear?;
            let Side { next, previous, .. } = self.sides[ear];
            let (inner, outer) = (self.sides.len(), self.sides.len() + 1);
            self.sides.extend([self.sides[next], self.sides[previous]]);
            self.link(&[self.sides[previous].previous, outer, next]);
            self.link(&[inner, previous, ear, inner]);
            costs.extend([f64::INFINITY, self.ear_cost(outer, &dents)]);
            costs[next] = self.ear_cost(next, &dents);
            (costs[ear], costs[previous]) = (f64::INFINITY, f64::INFINITY);
        }
        Some(())
    }

    fn fatten(&mut self) {
        let mut doubtful: Vec<usize> = (self.outline..self.sides.len()).step_by(2).collect();
        // Fatness is only a preference, so the work is capped.
        for _ in 0..200 * self.outline {
            let Some(side) = doubtful.pop() else { return };
            if side < self.outline {
                continue;
            }
            let twin = self.twin(side);
            let (here, there) = (self.sides[side], self.sides[twin]);
            let ([c, a, b], [d, ..]) = (self.corner(side), self.corner(twin));
            // The angles facing the cut add up to more than a half turn when their cotangents' sum is negative.
            let cotangent = |u: Vec2, v: Vec2| u.dot(v) / u.cross(v).abs();
            if cotangent(a - c, b - c) + cotangent(b - d, a - d) < -1e-6
                && turn(c, a, d) > 0
                && turn(d, b, c) > 0
            {
                (self.sides[side].start, self.sides[twin].start) = (d, c);
                self.link(&[side, here.previous, there.next, side]);
                self.link(&[twin, there.previous, here.next, twin]);
                doubtful.extend([here.next, here.previous, there.next, there.previous]);
            }
        }
    }

    /// The sides round the face that `first` borders.
    fn face(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&side| {
            Some(self.sides[side].next).filter(|&next| next != first)
        })
    }

    fn merge(mut self) -> Vec<Vec<Vec2>> {
        // Positive floats sort as their bits do, and the engine already carries the code to sort integers.
        let key = |side: usize| {
            let length = self.sides[side].start.distance(self.sides[side + 1].start) as f32;
            u64::from(length.to_bits()) << 32 | side as u64
        };
        let mut cuts: Vec<u64> = (self.outline..self.sides.len()).step_by(2).map(key).collect();
        cuts.sort_unstable();

        let mut done = vec![false; self.sides.len()];
        for side in cuts.into_iter().rev().map(|key| key as u32 as usize) {
            let twin = self.twin(side);
            let (here, there) = (self.sides[side], self.sides[twin]);
            let stays_convex = |arriving: usize, leaving: usize| {
                let [_, corner, after] = self.corner(leaving);
                turn(self.sides[arriving].start, corner, after) > 0
            };
            if self.face(side).count() + self.face(twin).count() - 2 <= PIECE
                && stays_convex(here.previous, there.next)
                && stays_convex(there.previous, here.next)
            {
                self.link(&[here.previous, there.next]);
                self.link(&[there.previous, here.next]);
                (done[side], done[twin]) = (true, true);
            }
        }

        let mut pieces = Vec::new();
        for first in 0..self.sides.len() {
            if !done[first] {
                let sides = self.face(first).inspect(|&side| done[side] = true);
                pieces.push(sides.map(|side| self.sides[side].start).collect());
            }
        }
        pieces
    }
}

//! Cuts a concave outline: ear clipping makes triangles, Delaunay flips fatten them, and
//! cuts are then removed wherever the result stays convex (Hertel and Mehlhorn). Quadratic time.

use super::{MOST_VERTICES, double_area, turn};
use crate::base::math::min;
use crate::base::tolerance::CULL_MARGIN;
use crate::{Bounds, Vec2};

/// A flip must gain this much in the sum of two cotangents, or the two diagonals of a rectangle would take turns.
const LEAST_FLIP_GAIN: f64 = 1e-6;
/// Fat triangles are only a preference, so at most this many flips are tried for each corner.
const FLIPS_PER_CORNER: usize = 200;

/// A half-edge: one side of an edge, linked into the ring of the face on that side.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub start: Vec2,
    pub next: usize,
    pub previous: usize,
}

/// The outline's own sides come first. After them, the two sides of each cut lie together.
pub(super) struct Triangulation {
    pub sides: Vec<HalfEdge>,
    pub outline: usize,
}

/// Which cuts are removed first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Longest,
    /// Those of the flattest triangles. Along a curve these would be left as slivers once their neighbours were full.
    Flattest,
}

/// `corners` must be simple and clockwise. `None` if rounding leaves no ear to clip.
pub(super) fn pieces(corners: &[Vec2]) -> Option<Vec<Vec<Vec2>>> {
    let count = corners.len();
    let side = |index| HalfEdge {
        start: corners[index],
        next: (index + 1) % count,
        previous: (index + count - 1) % count,
    };
    let mut mesh = Triangulation { sides: (0..count).map(side).collect(), outline: count };
    mesh.clip_ears()?;
    Some(mesh.into_pieces(Order::Longest))
}

impl Triangulation {
    #[inline(never)]
    pub fn into_pieces(mut self, order: Order) -> Vec<Vec<Vec2>> {
        self.flip_to_delaunay();
        self.merge(order)
    }

    /// Cuts off the corner at the start of `ear`, and gives the side that takes the place of its two.
    #[inline(never)]
    pub fn clip(&mut self, ear: usize) -> usize {
        let HalfEdge { next, previous, .. } = self.sides[ear];
        let (inner, outer) = (self.sides.len(), self.sides.len() + 1);
        self.sides.extend([self.sides[next], self.sides[previous]]);
        self.link(&[self.sides[previous].previous, outer, next]);
        self.link(&[inner, previous, ear, inner]);
        outer
    }

    #[inline(never)]
    pub fn link(&mut self, ring: &[usize]) {
        for pair in ring.windows(2) {
            self.sides[pair[0]].next = pair[1];
            self.sides[pair[1]].previous = pair[0];
        }
    }

    fn twin(&self, side: usize) -> usize {
        self.outline + ((side - self.outline) ^ 1)
    }

    /// The corner at the start of `side`, between its neighbours.
    #[inline(never)]
    pub fn corner(&self, side: usize) -> [Vec2; 3] {
        let HalfEdge { start, next, previous } = self.sides[side];
        [self.sides[previous].start, start, self.sides[next].start]
    }

    /// The squared length of the cut that removes this corner, or infinity if it is no ear.
    #[inline(never)]
    fn ear_cost(&self, side: usize, reflex: &[Vec2]) -> f64 {
        let [a, b, c] = self.corner(side);
        let bounds = Bounds::at(a).union(Bounds::at(b)).union(Bounds::at(c)).grow(CULL_MARGIN);
        let blocks = |&point: &Vec2| {
            bounds.contains(point)
                && ![a, b, c].contains(&point)
                && turn(a, b, point) >= 0
                && turn(b, c, point) >= 0
                && turn(c, point, a) <= 0
        };
        if turn(a, b, c) > 0 && !reflex.iter().any(blocks) { (c - a).length_squared() } else { f64::INFINITY }
    }

    fn clip_ears(&mut self) -> Option<()> {
        // If any corner lies in a would-be ear, then a reflex one does.
        let corners = (0..self.outline).map(|side| self.corner(side));
        let reflex: Vec<Vec2> = corners.filter(|&[a, b, c]| turn(a, b, c) <= 0).map(|[_, b, _]| b).collect();
        let mut costs: Vec<f64> = (0..self.outline).map(|side| self.ear_cost(side, &reflex)).collect();
        for _ in 3..self.outline {
            let (mut ear, mut least) = (None, f64::INFINITY);
            for (side, &cost) in costs.iter().enumerate() {
                if cost < least {
                    (ear, least) = (Some(side), cost);
                }
            }
            let ear = ear?;
            let HalfEdge { next, previous, .. } = self.sides[ear];
            let outer = self.clip(ear);
            costs.extend([f64::INFINITY, self.ear_cost(outer, &reflex)]);
            costs[next] = self.ear_cost(next, &reflex);
            (costs[ear], costs[previous]) = (f64::INFINITY, f64::INFINITY);
        }
        Some(())
    }

    fn flip_to_delaunay(&mut self) {
        let mut doubtful: Vec<usize> = (self.outline..self.sides.len()).step_by(2).collect();
        for _ in 0..FLIPS_PER_CORNER * self.outline {
            let Some(side) = doubtful.pop() else { return };
            if side < self.outline {
                continue;
            }
            let twin = self.twin(side);
            let (here, there) = (self.sides[side], self.sides[twin]);
            let ([c, a, b], [d, ..]) = (self.corner(side), self.corner(twin));
            // The angles facing the cut add up to more than a half turn when their cotangents' sum is negative.
            let cotangent = |u: Vec2, v: Vec2| u.dot(v) / u.cross(v).abs();
            if cotangent(a - c, b - c) + cotangent(b - d, a - d) < -LEAST_FLIP_GAIN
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
    pub fn face(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&side| {
            Some(self.sides[side].next).filter(|&next| next != first)
        })
    }

    fn merge(mut self, order: Order) -> Vec<Vec<Vec2>> {
        // Positive floats sort as their bits do, and the engine already carries the code to sort integers.
        let key = |side: usize| {
            let mut rank = self.sides[side].start.distance(self.sides[side + 1].start);
            if order == Order::Flattest {
                let double_area = |side| double_area(&self.corner(side)).abs();
                rank /= min(double_area(side), double_area(side + 1));
            }
            [(rank as f32).to_bits(), side as u32]
        };
        let mut cuts: Vec<_> = (self.outline..self.sides.len()).step_by(2).map(key).collect();
        crate::base::sort::pairs(&mut cuts);

        let mut done = vec![false; self.sides.len()];
        for side in cuts.into_iter().rev().map(|[_, side]| side as usize) {
            let twin = self.twin(side);
            let (here, there) = (self.sides[side], self.sides[twin]);
            let stays_convex = |arriving: usize, leaving: usize| {
                let [_, corner, after] = self.corner(leaving);
                turn(self.sides[arriving].start, corner, after) > 0
            };
            if self.face(side).count() + self.face(twin).count() - 2 <= MOST_VERTICES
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
            if !done[first] && self.sides[first].next != first {
                let sides = self.face(first).inspect(|&side| done[side] = true);
                pieces.push(sides.map(|side| self.sides[side].start).collect());
            }
        }
        pieces
    }
}

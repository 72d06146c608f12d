//! Snap rounding (Greene and Yao; Hobby), which turns any rings into edges that meet only at their ends.
//!
//! Corners and crossings are rounded to a fine grid, and each edge is bent through every such point whose cell it
//! passes. On the grid, which side of an edge a point lies is exact. Quadratic time.

use crate::base::math::max;
use crate::base::{limits, sort};
use crate::{Bounds, Vec2};

/// The most cells from the middle of the grid to its edge: as many as keep [`area`] × 4 within 64 bits.
const REACH: f64 = (1 << 29) as f64;
/// A bound on the rounding error of a crossing, in cells.
const CROSSING_ERROR: f64 = 1e-5;
/// The weight of a hole's edges. No outline winds so often, so one sum holds both winding numbers.
pub(super) const HOLE: i32 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Indices of points, the lower first.
    pub ends: [usize; 2],
    /// What the winding number gains across it, towards greater y.
    pub weight: i32,
}

/// A planar graph on the grid.
pub(super) struct Graph {
    /// Whole numbers, in order of x and then y.
    pub points: Vec<Vec2>,
    /// In order of their first end.
    pub edges: Vec<Edge>,
    /// The middle of the grid and the width of a cell, in px.
    pub middle: Vec2,
    pub cell: f64,
}

/// Twice the area of a triangle on the grid, exactly. Positive when clockwise on screen.
#[inline(never)]
pub(super) fn area(a: Vec2, b: Vec2, c: Vec2) -> i64 {
    let (u, v) = (b - a, c - a);
    u.x as i64 * v.y as i64 - u.y as i64 * v.x as i64
}

/// A point's column and row.
#[inline(never)]
fn key(point: Vec2) -> [u32; 2] {
    [(point.x + (2.0 * REACH + 0.5)) as u32, (point.y + (2.0 * REACH + 0.5)) as u32]
}

#[inline(never)]
fn point([column, row]: [u32; 2]) -> Vec2 {
    Vec2::new(f64::from(column) - 2.0 * REACH, f64::from(row) - 2.0 * REACH)
}

impl Graph {
    /// Rings from `first_hole` on are holes. `None` if the rings meet too often.
    pub fn new(rings: &[Vec<Vec2>], first_hole: usize) -> Option<Self> {
        let mut bounds = Bounds::at(rings[0][0]);
        for &corner in rings.iter().flatten() {
            bounds = bounds.union(Bounds::at(corner));
        }
        let (middle, size) = (bounds.min.lerp(bounds.max, 0.5), bounds.max - bounds.min);
        // A power of two, so that round numbers stay as they are.
        let cell = f64::from_bits(max(size.x, size.y).to_bits() >> 52 << 52) / REACH;

        let (mut keys, mut lines) = (Vec::new(), Vec::new());
        for (index, ring) in rings.iter().enumerate() {
            let mut from = point(key((ring[ring.len() - 1] - middle) / cell));
            for &corner in ring {
                let key = key((corner - middle) / cell);
                let to = point(key);
                keys.push(key);
                lines.push((from, to, Bounds::at(from).union(Bounds::at(to)), index >= first_hole));
                from = to;
            }
        }
        let mut crossings = 0;
        for (index, &(a, b, bounds, _)) in lines.iter().enumerate() {
            for &(c, d, other, _) in &lines[..index] {
                if !bounds.overlaps(other) {
                    continue;
                }
                let (before, after) = (area(c, d, a) as f64, area(c, d, b) as f64);
                if before * after < 0.0 && area(a, b, c).signum() * area(a, b, d).signum() < 0 {
                    // Its true cell is one of these, and a point too many does no harm.
                    let near = Bounds::at(a.lerp(b, before / (before - after))).grow(CROSSING_ERROR);
                    let [low, high] = [key(near.min), key(near.max)];
                    keys.extend_from_slice(&[low, high, [low[0], high[1]], [high[0], low[1]]]);
                    crossings += 1;
                }
            }
            if crossings > limits::CONCAVE_POINTS {
                return None;
            }
        }
        sort::pairs(&mut keys);
        keys.dedup();
        let points: Vec<Vec2> = keys.iter().map(|&key| point(key)).collect();

        // A stretch holds its two ends, the second with two more bits: whether it is a hole's, and whether it runs backwards.
        let (mut stretches, mut stops) = (Vec::new(), keys);
        for &(from, to, bounds, is_hole) in &lines {
            let blocks = |step: Vec2| (step.x.abs() + step.y.abs()) as i64;
            // A line through the corner of a cell is taken to pass just left of it.
            let (width, nudge) = (2 * blocks(to - from), if to.y > from.y { 1 } else { -1 });
            stops.clear();
            for (index, &at) in points.iter().enumerate() {
                if bounds.contains(at) && (4 * area(from, to, at) + nudge).abs() < width {
                    stops.push([blocks(at - from) as u32, index as u32]);
                }
            }
            sort::pairs(&mut stops);
            for pair in stops.windows(2) {
                let (a, b) = (pair[0][1], pair[1][1]);
                stretches.push([a.min(b), a.max(b) << 2 | u32::from(is_hole) << 1 | u32::from(a > b)]);
            }
            if stretches.len() > limits::POINTS {
                return None;
            }
        }
        sort::pairs(&mut stretches);
        let mut edges: Vec<Edge> = Vec::new();
        for [first, second] in stretches {
            let ends = [first as usize, second as usize >> 2];
            let weight = [1, -1, HOLE, -HOLE][second as usize & 3];
            match edges.last_mut() {
                Some(last) if last.ends == ends => last.weight += weight,
                _ => edges.push(Edge { ends, weight }),
            }
        }
        Some(Self { points, edges, middle, cell })
    }
}

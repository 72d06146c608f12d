//! Checks outlines and cuts what they fill into the small convex pieces that collision works with.

mod mesh;
mod snap;
mod sweep;
#[cfg(test)]
mod tests;

use crate::base::limits;
use crate::base::math::max;
use crate::base::tolerance::PARALLEL;
use crate::{Bounds, Error, FillRule, Result, Vec2};

/// The most vertices in one piece.
const MOST_VERTICES: usize = 8;
/// Two points are one if they differ by this share of the outline's extent: some thousands of rounding errors.
const SAME_POINT: f64 = 1e-12;
/// Pieces thinner than [`limits::SMALLEST_SIZE`] are left out if together they are less than this share of the area.
const SLIVERS: f64 = 1e-4;

/// Cuts an outline, less its holes, into strictly convex pieces of 3 to 8 corners, each wound clockwise on screen.
/// Neighbouring pieces share whole edges. Windings don't matter, and whatever a ring winds round is inside it.
pub(crate) fn polygon_pieces(points: &[Vec2], holes: &[Vec<Vec2>], scale: Vec2) -> Result<Vec<Vec<Vec2>>> {
    let mut rings = Vec::new();
    for index in 0..=holes.len() {
        let points = if index == 0 { points } else { &holes[index - 1] };
        let refuse = |reason: String| {
            Err(Error::invalid(
                if index == 0 { "points".into() } else { format!("holes[{}]", index - 1) },
                reason,
            ))
        };
        if points.len() < 3 {
            return refuse(format!("must have at least 3 points, not {}", points.len()));
        }
        let mut ring = corners(points, scale);
        if double_area(&ring) < 0.0 {
            ring.reverse();
        }
        if ring.len() >= 3 {
            rings.push(ring);
        } else if index == 0 {
            return refuse("must enclose some area, but they all lie on one line".into());
        }
    }
    fill(rings, 1, FillRule::NonZero).map_err(|reason| Error::invalid("points", reason))
}

/// The same for what the subpaths of a path fill.
pub(crate) fn path_pieces(subpaths: &[Vec<Vec2>], rule: FillRule) -> Result<Vec<Vec<Vec2>>> {
    let mut rings = Vec::new();
    for subpath in subpaths {
        let ring = corners(subpath, Vec2::new(1.0, 1.0));
        if ring.len() >= 3 {
            rings.push(ring);
        }
    }
    fill(rings, usize::MAX, rule).map_err(|reason| Error::invalid("data", reason))
}

#[inline(never)]
fn fill(
    mut rings: Vec<Vec<Vec2>>,
    first_hole: usize,
    rule: FillRule,
) -> std::result::Result<Vec<Vec<Vec2>>, String> {
    const EMPTY: &str = "must enclose some area, but nothing is left to fill";
    match &mut rings[..] {
        [] => return Err(EMPTY.into()),
        [ring] => {
            if double_area(ring) < 0.0 {
                ring.reverse();
            }
            if is_convex(ring) {
                return Ok(strips(std::mem::take(ring)));
            }
        }
        _ => {}
    }
    let (limit, count) = (limits::CONCAVE_POINTS, rings.iter().map(Vec::len).sum::<usize>());
    if count > limit {
        return Err(format!("must have at most {limit} corners when the outline is concave, not {count}"));
    }
    if let [ring] = &rings[..]
        && is_simple(ring)
        && let Some(pieces) = mesh::pieces(ring)
    {
        return Ok(pieces);
    }

    let graph = snap::Graph::new(&rings, first_hole)
        .ok_or_else(|| format!("must make outlines that meet at most {limit} times"))?;
    let mut pieces = sweep::triangulate(&graph, rule).into_pieces();
    let (mut whole, mut thin) = (0.0, 0.0);
    for piece in &mut pieces {
        piece.iter_mut().for_each(|point| *point = graph.middle + *point * graph.cell);
        whole += double_area(piece);
        thin += if is_sliver(piece) { double_area(piece) } else { 0.0 };
    }
    // Edges that cross by a hair, or nearly coincide, leave these. A body is as fragile as its thinnest piece.
    if thin < SLIVERS * whole {
        pieces.retain(|piece| !is_sliver(piece));
    }
    if whole > 0.0 { Ok(pieces) } else { Err(EMPTY.into()) }
}

/// Twice the area within a ring; positive when it is clockwise on screen.
#[inline(never)]
pub(crate) fn double_area(ring: &[Vec2]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum()
}

#[inline(never)]
fn is_sliver(piece: &[Vec2]) -> bool {
    let length = piece.iter().fold(0.0, |far, point| max(far, point.distance(piece[0])));
    double_area(piece) < limits::SMALLEST_SIZE * length
}

/// 1 if the way from `a` through `b` to `c` turns clockwise, −1 if anticlockwise, 0 if it is straight.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> i32 {
    let (first, second) = (b - a, c - b);
    let cross = first.cross(second);
    if cross * cross <= PARALLEL * PARALLEL * first.length_squared() * second.length_squared() {
        0
    } else if cross > 0.0 {
        1
    } else {
        -1
    }
}

/// The points, scaled, without repeats, points along an edge, or spikes of no width.
#[inline(never)]
fn corners(points: &[Vec2], scale: Vec2) -> Vec<Vec2> {
    // A computed outline often ends a rounding error away from where it began.
    let same = SAME_POINT * points.iter().fold(1.0, |far, point| max(far, point.stretch(scale).length()));
    let idle = |a: Vec2, b: Vec2, c: Vec2| a.distance(b) <= same || turn(a, b, c) == 0;
    let mut kept: Vec<Vec2> = Vec::new();
    for point in points {
        let point = point.stretch(scale);
        if kept.last().is_some_and(|last| last.distance(point) <= same) {
            continue;
        }
        while matches!(kept[..], [.., a, b] if idle(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    let mut ring = &kept[..];
    loop {
        ring = match *ring {
            [first, .., a, b] if b.distance(first) <= same || idle(a, b, first) => &ring[..ring.len() - 1],
            [first, second, .., last] if idle(last, first, second) => &ring[1..],
            _ => return ring.to_vec(),
        };
    }
}

fn is_convex(corners: &[Vec2]) -> bool {
    let mut laps = 0;
    for (index, &a) in corners.iter().enumerate() {
        let (b, c) = (corners[(index + 1) % corners.len()], corners[(index + 2) % corners.len()]);
        if turn(a, b, c) <= 0 {
            return false;
        }
        // A pentagram turns one way too, but goes round twice.
        laps += usize::from(b.y < a.y && c.y >= b.y);
    }
    laps == 1
}

/// Slices a convex outline across its length, in linear time.
fn strips(mut corners: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    let count = corners.len();
    if count <= MOST_VERTICES {
        return vec![corners];
    }
    let middle = corners.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / count as f64;
    let reach = |index: usize| corners[index].distance(middle);
    let tip = (1..count).fold(0, |tip, index| if reach(index) > reach(tip) { index } else { tip });
    corners = [&corners[tip..], &corners[..tip]].concat();

    let (mut low, mut high) = (0, count - 1);
    let mut pieces = Vec::new();
    for remaining in (1..=(count - 2).div_ceil(MOST_VERTICES - 2)).rev() {
        let (first_low, first_high) = (low, high);
        for _ in 0..(high - low - 1) / remaining {
            if corners[low + 1].distance(corners[high]) < corners[low].distance(corners[high - 1]) {
                low += 1;
            } else {
                high -= 1;
            }
        }
        pieces.push([&corners[first_low..=low], &corners[high..=first_high]].concat());
    }
    pieces
}

/// Whether no two edges cross or touch without being neighbours.
fn is_simple(corners: &[Vec2]) -> bool {
    let count = corners.len();
    let edge = |index: usize| (corners[index], corners[(index + 1) % count]);
    let bounds: Vec<Bounds> = (0..count).map(edge).map(|(a, b)| Bounds::at(a).union(Bounds::at(b))).collect();
    for first in 0..count {
        for second in first + 2..count - usize::from(first == 0) {
            if bounds[first].overlaps(bounds[second]) {
                let ((a, b), (c, d)) = (edge(first), edge(second));
                if turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0 {
                    return false;
                }
            }
        }
    }
    true
}

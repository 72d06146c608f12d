//! Checks an outline and cuts it into the small convex pieces that collision works with.

mod mesh;
#[cfg(test)]
mod tests;

use crate::base::limits;
use crate::base::math::max;
use crate::base::tolerance::PARALLEL;
use crate::{Bounds, Error, Result, Vec2};

/// The most vertices in one piece.
const MOST_VERTICES: usize = 8;
/// Two points are one if they differ by this share of the outline's extent: some thousands of rounding errors.
const SAME_POINT: f64 = 1e-12;

/// Cuts a simple outline, in either winding, into strictly convex pieces of 3 to 8 of its own points,
/// each wound clockwise on screen. Neighbouring pieces share whole edges.
pub(crate) fn convex_pieces(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    let refuse = |reason: String| Err(Error::invalid("points", reason));
    if points.len() < 3 {
        return refuse(format!("must have at least 3 points, not {}", points.len()));
    }
    let mut corners = corners(points);
    if corners.len() < 3 {
        return refuse("must enclose some area, but they all lie on one line".into());
    }
    if corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    if is_convex(&corners) {
        return Ok(strips(corners));
    }
    if corners.len() > limits::CONCAVE_POINTS {
        let (limit, count) = (limits::CONCAVE_POINTS, corners.len());
        return refuse(format!("must have at most {limit} corners when the outline is concave, not {count}"));
    }
    if let Some([a, b]) = crossing(&corners) {
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(crate::show_number);
        let edges = format!("the edges at ({ax}, {ay}) and ({bx}, {by})");
        return refuse(format!("make an outline that crosses itself: {edges} meet"));
    }
    mesh::pieces(&corners)
        .map_or_else(|| refuse("make an outline that is too thin to have an inside".into()), Ok)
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

/// The points without repeats, points along an edge, or spikes of no width.
fn corners(points: &[Vec2]) -> Vec<Vec2> {
    // A computed outline often ends a rounding error away from where it began.
    let same = SAME_POINT * points.iter().fold(1.0, |far, point| max(far, point.length()));
    let idle = |a: Vec2, b: Vec2, c: Vec2| a.distance(b) <= same || turn(a, b, c) == 0;
    let mut kept: Vec<Vec2> = Vec::new();
    for &point in points {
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

/// An end of each of two edges that cross or touch without being neighbours.
fn crossing(corners: &[Vec2]) -> Option<[Vec2; 2]> {
    let count = corners.len();
    let edge = |index: usize| (corners[index], corners[(index + 1) % count]);
    let bounds: Vec<Bounds> = (0..count).map(edge).map(|(a, b)| Bounds::at(a).union(Bounds::at(b))).collect();
    for first in 0..count {
        for second in first + 2..count - usize::from(first == 0) {
            if bounds[first].overlaps(bounds[second]) {
                let ((a, b), (c, d)) = (edge(first), edge(second));
                if turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0 {
                    return Some([a, c]);
                }
            }
        }
    }
    None
}

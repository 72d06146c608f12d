//! Turns a finely drawn outline into few straight edges.
//!
//! Each chord is as long as the tolerance allows. Chords cut the bulge off a curve, so the corners between them are then
//! moved outwards until the area is right again.

use crate::Vec2;
use crate::base::math::{clamp, max};
use crate::geometry::shape::outline::double_area;

/// A chord spans at most this many points, which bounds the time.
const LONGEST_CHORD: usize = 100;
/// How often the tolerance is bisected, to share it evenly among the chords.
const BISECTIONS: u32 = 6;
/// The cosine of the sharpest turn that is taken for part of a curve. A sharper corner stays where it is.
const SMOOTH: f64 = 0.5;

/// Adds the corners that stand for `run` to `ring`, but for its last point. Its ends stay where they are.
pub(super) fn flatten(run: &[Vec2], tolerance: f64, ring: &mut Vec<Vec2>) {
    let mut stops = chords(run, tolerance);
    // Otherwise the last chord would be whatever was left over, which may make a sliver.
    let (mut low, mut high) = (0.0, tolerance);
    for _ in 0..BISECTIONS {
        let middle = 0.5 * (low + high);
        let tried = chords(run, middle);
        if tried.len() <= stops.len() {
            (stops, high) = (tried, middle);
        } else {
            low = middle;
        }
    }

    let is_free = |stop: usize| {
        stop > 0 && stop + 1 < stops.len() && {
            let (before, after) =
                (run[stops[stop]] - run[stops[stop - 1]], run[stops[stop + 1]] - run[stops[stop]]);
            before.dot(after) > SMOOTH * before.length() * after.length()
        }
    };
    ring.push(run[0]);
    for stop in 1..stops.len() - 1 {
        // Twice the area that the chords on either side have lost. Each shares its loss among its free ends.
        let mut lost = 0.0;
        for (chord, far) in [(stop - 1, stop - 1), (stop, stop + 1)] {
            let points = &run[stops[chord]..=stops[chord + 1]];
            lost += double_area(points) * if is_free(far) { 0.5 } else { 1.0 };
        }
        let (along, width) = (run[stops[stop + 1]] - run[stops[stop - 1]]).split_or(Vec2::ZERO);
        let shift = if is_free(stop) { clamp(lost / width, -tolerance, tolerance) } else { 0.0 };
        ring.push(run[stops[stop]] - along.perp() * shift);
    }
}

/// The indices of the chords' ends.
#[inline(never)]
fn chords(run: &[Vec2], tolerance: f64) -> Vec<usize> {
    let (mut stops, mut start) = (vec![0], 0);
    for end in 2..run.len() {
        let strays = |point: &Vec2| !is_near([run[start], run[end]], *point, tolerance);
        if end - start > LONGEST_CHORD || run[start + 1..end].iter().any(strays) {
            start = end - 1;
            stops.push(start);
        }
    }
    stops.push(run.len() - 1);
    stops
}

/// Whether a point is within `tolerance` of a line.
#[inline(never)]
pub(super) fn is_near([from, to]: [Vec2; 2], point: Vec2, tolerance: f64) -> bool {
    let (along, offset) = (to - from, point - from);
    let share = clamp(offset.dot(along) / max(along.length_squared(), f64::MIN_POSITIVE), 0.0, 1.0);
    (offset - along * share).length_squared() <= tolerance * tolerance
}

//! When two bodies, each on one parabola, begin and cease to overlap.
//!
//! Conservative advancement: each gap says how long nothing can change, and a change of sign is then bisected.

use crate::base::math::{max, min};
use crate::geometry::{Form, Placed, separation};
use crate::model::body::{Bodies, Flags, State};
use crate::{PartRef, Vec2};

/// Times this close, in seconds, can't be told apart.
const TIME_ROUNDING: f64 = 1e-14;
/// A search advances by at least this share of its window, so that it ends at any speed.
const LEAST_SHARE: f64 = 1e-7;
/// A body must be this deep, in px, to enter, so that one that only touches a sensor stays out whatever the rounding.
const DEPTH: f64 = 1e-6;
/// The least advance at first, in px. It grows, so that a long graze takes bounded time.
const LEAST_ADVANCE: f64 = 0.01;

pub(super) struct Encounter<'a> {
    pub bodies: &'a Bodies,
    pub slots: [u32; 2],
    pub paths: [&'a State; 2],
    pub start: f64,
    pub end: f64,
}

/// Upper bounds on the second body's motion relative to the first.
struct RelativeMotion {
    speed: f64,
    /// The part of that speed that comes from turning.
    swing: f64,
}

impl Encounter<'_> {
    /// Calls `cross` with each time at which `is_inside` changes for these pairs of pieces, and the nearest pair then.
    pub fn follow(&self, is_inside: &mut bool, pairs: &[[u32; 2]], cross: &mut dyn FnMut(f64, [u32; 2])) {
        let motion = self.motion();
        let (mut before, mut time, mut round) = (self.start, self.start, 0.0);
        loop {
            let is_across = |gap: f64| if *is_inside { gap > 0.0 } else { gap < -DEPTH };
            let (gap, calm, _) = self.measure(time, &motion, pairs);
            if is_across(gap) {
                let mut after = time;
                while (after - before) * motion.speed > DEPTH && after - before > TIME_ROUNDING {
                    let middle = 0.5 * (before + after);
                    *(if is_across(self.measure(middle, &motion, pairs).0) {
                        &mut after
                    } else {
                        &mut before
                    }) = middle;
                }
                *is_inside = !*is_inside;
                cross(after, self.measure(after, &motion, pairs).2);
            }
            if time >= self.end || motion.speed == 0.0 {
                return;
            }
            round += 0.125;
            let least = max(LEAST_ADVANCE / motion.speed, LEAST_SHARE * (self.end - self.start))
                * (1.0 + round * round);
            (before, time) = (time, min(time + max(calm, least), self.end));
        }
    }

    fn pace(&self, time: f64) -> Vec2 {
        self.paths[1].pace_at(time) - self.paths[0].pace_at(time)
    }

    fn motion(&self) -> RelativeMotion {
        let [a, b] = self.paths;
        let speed = max(self.pace(self.start).length(), self.pace(self.end).length());
        let apart =
            a.centre_at(self.start).distance(b.centre_at(self.start)) + speed * (self.end - self.start);
        // Only the part of a body that the other can reach matters, which keeps a turning plane finite.
        let swing = |own: &State, other: &State| {
            own.fastest_turn(self.start, self.end) * min(own.reach, apart + other.reach)
        };
        let swing = swing(a, b) + swing(b, a);
        RelativeMotion { speed: speed + swing, swing }
    }

    /// Lists the pairs of pieces that could meet.
    pub fn list_pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        let (motion, bodies, [sensor, body]) = (self.motion(), self.bodies, self.slots);
        pairs.clear();
        let frames = self.paths.map(|path| path.frame_at(self.start));
        let colliders = self.slots.map(|slot| self.bodies.collider(slot));
        let count = |side: usize| {
            if self.paths[side].is(Flags::TILED) { usize::MAX } else { colliders[side].pieces().len() }
        };
        let few = usize::from(count(1) < count(0));
        let (many, margin) =
            (1 - few, motion.speed * (self.end - self.start) + crate::base::tolerance::CULL_MARGIN);
        for (index, piece) in (0..).zip(colliders[few].pieces()) {
            let area = piece.bounds(frames[few].within(frames[many])).grow(margin);
            colliders[many].query(area, |other| {
                let pair @ [own, theirs] = if few == 0 { [index, other] } else { [other, index] };
                if piece.meets(colliders[many].piece(other))
                    && bodies.is_sensor(sensor, own)
                    && (!bodies.is_sensor(body, theirs) || bodies.info(sensor).def.sees_sensors)
                    && bodies.layers_meet(self.slots, pair)
                {
                    pairs.push(pair);
                }
            });
        }
    }

    /// The least gap at `time`, the seconds for which it surely keeps its sign, and the pair that has it.
    fn measure(&self, time: f64, motion: &RelativeMotion, pairs: &[[u32; 2]]) -> (f64, f64, [u32; 2]) {
        let frames = self.paths.map(|path| path.frame_at(time));
        let (mut least, mut calm, mut nearest) = (f64::INFINITY, f64::INFINITY, [0; 2]);
        for pair in pairs {
            let [a, b] = [0, 1].map(|side| self.bodies.placed(self.slots[side], pair[side], frames[side]));
            let between = separation(a, b);
            let is_convex = |placed: Placed| !matches!(placed.piece.form, Form::Arc(_));
            // Convex pieces must cross the line between them, so sliding alongside it costs no steps.
            let closing = if is_convex(a) && is_convex(b) {
                let closing_at = |time: f64| -self.pace(time).dot(between.normal);
                max(max(closing_at(time), closing_at(self.end)), 0.0) + motion.swing
            } else {
                motion.speed
            };
            if between.gap < least {
                (least, nearest) = (between.gap, *pair);
            }
            calm = min(calm, max(between.gap, DEPTH) / closing);
        }
        (least, if least < 0.0 { -least / motion.speed } else { calm }, nearest)
    }
}

/// The shape that reports for a sensor's piece, unless its whole body does.
pub(super) fn zone_of(bodies: &Bodies, sensor: u32, piece: u32) -> Option<PartRef> {
    (!bodies.info(sensor).def.sensor).then(|| bodies.part_ref(sensor, piece))
}

/// Whether a body is inside a sensor, or inside one part of it, between steps.
pub(crate) fn overlaps(bodies: &Bodies, slots: [u32; 2], part: Option<u32>) -> bool {
    let encounter =
        Encounter { bodies, slots, paths: slots.map(|slot| bodies.state(slot)), start: 0.0, end: 0.0 };
    let mut pairs = Vec::new();
    encounter.list_pairs(&mut pairs);
    pairs.retain(|&[own, _]| part.is_none_or(|part| bodies.part_ref(slots[0], own).index == part));
    encounter.measure(0.0, &encounter.motion(), &pairs).0 < -DEPTH
}

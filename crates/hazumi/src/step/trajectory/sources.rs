//! Where each field acts during a step.

use super::Forces;
use crate::base::math::{max, min};
use crate::base::tolerance::NEAR;
use crate::geometry::{Collider, Frame, Piece, Placed, separation};
use crate::model::body::{Bodies, Flags, Info};
use crate::model::field::FieldSource;
use crate::model::link::Links;
use crate::{Bounds, Settings, Vec2, limits};

/// A crossing is found to within this many px.
const CROSSING_ERROR: f64 = 1e-4;
/// The search for one takes at most this many steps, however closely a path follows an edge.
const MOST_SAMPLES: f64 = 64.0;

pub(in crate::step) fn place_fields(settings: &Settings, links: &Links, bodies: &mut Bodies) {
    let mut sources = std::mem::take(&mut bodies.sources);
    sources.clear();
    sources.extend(bodies.fields.iter().filter_map(|&body| bodies.field_source(body, settings.duration())));
    bodies.sources = sources;
    // Two stars that circle each other must each feel the other where it really is.
    for index in 0..bodies.sources.len() {
        let body = bodies.sources[index].body;
        let state = bodies.state(body);
        if state.flags.has_all(Flags::DYNAMIC | Flags::AWAKE) && !state.is(Flags::LEANING) {
            bodies.sources[index].acceleration = Forces::new(settings, links, bodies).pull(body, state).0;
        }
    }
}

impl Bodies {
    /// A body's field, if it has one, for a step of `duration`.
    pub fn field_source(&self, body: u32, duration: f64) -> Option<FieldSource> {
        let (state, info, position) = (self.state(body), self.info(body), self.pose(body).position);
        let field = info.def.field.filter(|_| info.def.enabled)?;
        let (velocity, spin) = self.next_motion(body, duration);
        let has_shape = state.is(Flags::SENSOR) && !state.is(Flags::SOLID);
        let (mut bounds, mut travel) =
            (Bounds::at(position).grow(field.range.unwrap_or(4.0 * limits::COORDINATE)), 0.0);
        if has_shape {
            (bounds, travel) = (self.collider(body).rough_bounds(state.frame()), spin.abs() * state.reach);
        }
        let other = |pair: [u32; 2]| pair.contains(&body).then(|| pair[usize::from(pair[0] == body)]);
        Some(FieldSource {
            body,
            field,
            has_shape,
            bounds: bounds.grow(2.0 * (travel + velocity.length()) * duration + NEAR),
            ignored: self
                .ignored
                .iter()
                .filter_map(|ignored| other(ignored.pair.map(|id| id.index())))
                .collect(),
            frame: state.frame(),
            velocity,
            acceleration: Vec2::ZERO,
            spin,
            origin: position - state.centre,
        })
    }

    /// The velocity and spin that a body begins the next step with.
    pub fn next_motion(&self, body: u32, duration: f64) -> (Vec2, f64) {
        let state = self.state(body);
        match self.info(body).extras().drive.and_then(|drive| drive.target) {
            Some(target) => {
                ((target.position - state.centre) / duration, (target.angle - state.angle) / duration)
            }
            None => (state.velocity, state.spin),
        }
    }
}

impl FieldSource {
    pub fn acts_on(&self, body: u32, infos: &[Info]) -> bool {
        body != self.body
            && infos[self.body as usize].def.meets(&infos[body as usize].def)
            && !self.ignored.contains(&body)
    }

    pub(super) fn frame_at(&self, time: f64) -> Frame {
        let centre = self.frame.centre + (self.velocity + self.acceleration * (0.5 * time)) * time;
        let rotation =
            if self.spin == 0.0 { self.frame.rotation } else { self.frame.rotation.rotate(self.spin * time) };
        Frame { centre, rotation }
    }

    pub(super) fn position_at(&self, time: f64) -> Vec2 {
        let frame = self.frame_at(time);
        frame.centre + self.origin.unturn(self.frame.rotation).turn(frame.rotation)
    }

    /// No more than a point's distance from the field's edge, in px, and negative inside. It looks no farther than `most`.
    pub(super) fn gap(&self, colliders: &[Collider], point: Vec2, time: f64, most: f64) -> f64 {
        let in_range = self
            .field
            .range
            .map_or(f64::NEG_INFINITY, |range| point.distance(self.position_at(time)) - range);
        if !self.has_shape {
            return in_range;
        }
        let (piece, mut least) = (Piece::point(), most);
        let probe = Placed { piece: &piece, frame: Frame { centre: point, ..self.frame } };
        colliders[self.body as usize].visit_near(self.frame_at(time), probe, most, &mut |_, own| {
            least = min(least, separation(own, probe).gap);
        });
        max(least, in_range)
    }

    pub(super) fn holds(&self, colliders: &[Collider], point: Vec2, time: f64) -> bool {
        self.gap(colliders, point, time, 1.0) <= 0.0
    }

    /// A time just after a point first enters or leaves the field, on a path that is no faster than `speed`.
    pub(super) fn crossing(
        &self,
        colliders: &[Collider],
        path: &dyn Fn(f64) -> Vec2,
        speed: f64,
        [start, end]: [f64; 2],
    ) -> Option<f64> {
        let arm = if self.has_shape { path(start).distance(self.frame.centre) } else { self.origin.length() };
        let speed = speed + self.velocity.length() + self.spin.abs() * arm;
        let gap = |time: f64| self.gap(colliders, path(time), time, speed * (end - start) + 1.0);
        let (mut before, mut known) = (start, gap(start));
        let is_across = |gap: f64, known: f64| (gap <= 0.0) != (known <= 0.0);
        while before < end && known.abs() <= speed * (end - before) && speed > 0.0 {
            let mut after = min(before + max(known.abs() / speed, (end - start) / MOST_SAMPLES), end);
            let next = gap(after);
            if is_across(next, known) {
                let mut middle = 0.5 * (before + after);
                while (after - before) * speed > CROSSING_ERROR && before < middle && middle < after {
                    *(if is_across(gap(middle), known) { &mut after } else { &mut before }) = middle;
                    middle = 0.5 * (before + after);
                }
                return Some(after);
            }
            if after <= before {
                break;
            }
            (before, known) = (after, next);
        }
        None
    }
}

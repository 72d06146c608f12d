//! What touches what, as users see it.

use crate::base::math::min;
use crate::base::tolerance::{NEAR, TOUCH};
use crate::geometry::{Feature, Manifold, filtered_separation, separation};
use crate::model::body::Flags;
use crate::model::contact::{Contact, ContactKey};
use crate::step::broad_phase::PairFilter;
use crate::step::{ghost_filter, overlaps, passes_one_way, senses};
use crate::{BodyId, PartRef, Result, Vec2, World};

/// A place where two bodies rest on each other, for debug views.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The body with the lower index.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// Where they touch.
    pub point: Vec2,
    /// The unit normal, from `a` towards `b`.
    pub normal: Vec2,
    /// The force along the normal.
    pub force: f64,
}

/// Something that a body touches, as that body feels it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// What it touches.
    pub other: BodyId,
    /// Which of its own shapes does.
    pub part: PartRef,
    /// Which of the other's.
    pub other_part: PartRef,
    /// Where the force acts.
    pub point: Vec2,
    /// The unit normal, towards this body: ground gives (0, −1).
    pub normal: Vec2,
    /// The steady force along the normal. A hit's impulse is not part of it.
    pub force: f64,
}

impl World {
    /// The resting contacts, sleeping ones included. A hit is over within its step, and is not among them.
    pub fn contacts(&self) -> Vec<ContactPoint> {
        let (bodies, mut points) = (&self.model.bodies, Vec::new());
        let all = self.model.contacts.current.iter().chain(&*self.model.contacts.dormant);
        for contact in all.filter(|contact| contact.touching && contact.is_valid(bodies)) {
            let ContactKey { bodies: pair, pieces } = contact.key;
            let [a, b] =
                [0, 1].map(|side| bodies.placed(pair[side], pieces[side], bodies.state(pair[side]).frame()));
            let apart = separation(a, b);
            for (point, force) in Manifold::new(&[a, b], &apart).points().iter().zip(self.forces_at(contact))
            {
                if point.gap < NEAR {
                    let [a, b] = pair.map(|body| bodies.id(body));
                    points.push(ContactPoint { a, b, point: point.position, normal: apart.normal, force });
                }
            }
        }
        points
    }

    /// All that one body touches, asleep or not: one for each pair of convex pieces. It costs only that body's share.
    pub fn contacts_of(&self, body: BodyId) -> Result<Vec<BodyContact>> {
        Ok(self.touches(self.model.bodies.find(body)?).into_iter().map(|(contact, _)| contact).collect())
    }

    /// The bodies that are inside a sensor now, or inside one of its parts, in order of index.
    pub fn inside(&self, sensor: BodyId, part: Option<u32>) -> Result<Vec<BodyId>> {
        let (bodies, sensor) = (&self.model.bodies, self.model.bodies.find(sensor)?);
        let joined = self.model.links.joined_to(sensor, bodies);
        let is_inside =
            |&body: &u32| senses(bodies, &joined, sensor, body) && overlaps(bodies, [sensor, body], part);
        Ok(self.neighbours(sensor).into_iter().filter(is_inside).map(|body| bodies.id(body)).collect())
    }

    fn forces_at(&self, contact: &Contact) -> [f64; 2] {
        let substep_rate = self.model.settings.step_rate * f64::from(self.model.settings.substeps());
        [0, 1].map(|point| f64::from(contact.impulses[point]) * substep_rate)
    }

    /// The bodies that may be near one and could meet it, in order. Some are not near.
    pub(super) fn neighbours(&self, body: u32) -> Vec<u32> {
        let (state, broad_phase, mut found) =
            (self.model.bodies.state(body), &self.pipeline.broad_phase, Vec::new());
        let area = self.model.bodies.collider(body).rough_bounds(state.frame()).grow(NEAR);
        let mut add = |other: u32, _: &_| found.extend((other != body).then_some(other));
        if state.is(Flags::DYNAMIC | Flags::KINEMATIC) {
            broad_phase.visit(area, &mut add);
        } else {
            broad_phase.visit_movable(area, &mut add);
        }
        // The broad phase's order depends on its history.
        found.sort_unstable();
        found
    }

    /// What a body touches as it stands, each with the other body's piece.
    pub(super) fn touches(&self, body: u32) -> Vec<(BodyContact, u32)> {
        let (bodies, mut pairs, mut found) = (&self.model.bodies, Vec::new(), Vec::new());
        // The filter knows of joints only as they were at the start of the last step.
        let (filter, joined) = (PairFilter { bodies, joined: &[] }, self.model.links.joined_to(body, bodies));
        let meets =
            |&other: &u32| filter.allows(body, other) && !joined.iter().any(|pair| pair.contains(&other));
        for other in self.neighbours(body).into_iter().filter(meets) {
            let (pair, side) = ([body.min(other), body.max(other)], usize::from(other < body));
            bodies.piece_pairs(pair, [0.0; 2], NEAR, &mut pairs);
            for &pieces in &pairs {
                let Some((point, normal, force)) = self.touch(ContactKey { bodies: pair, pieces }) else {
                    continue;
                };
                let (parts, normal) =
                    (bodies.part_refs(pair, pieces), if side == 0 { -normal } else { normal });
                let (other, part, other_part) = (bodies.id(other), parts[side], parts[1 - side]);
                found.push((BodyContact { other, part, other_part, point, normal, force }, pieces[1 - side]));
            }
        }
        found
    }

    /// The centre of pressure, normal and force of two pieces, if they touch.
    fn touch(&self, key: ContactKey) -> Option<(Vec2, Vec2, f64)> {
        let (bodies, duration) = (&self.model.bodies, self.model.settings.duration());
        let states @ [a, b] = key.bodies.map(|body| bodies.state(body));
        let placed =
            &[0, 1].map(|side| bodies.placed(key.bodies[side], key.pieces[side], states[side].frame()));
        let (plain, known) = (separation(placed[0], placed[1]), self.model.contacts.find(key));
        let known = known.filter(|contact| contact.is_valid(bodies));
        let reach = if known.is_some_and(|contact| contact.loaded) { NEAR } else { TOUCH };
        if plain.gap >= reach {
            return None;
        }
        // The filter takes a round shape off a corner and onto the face beside it, which it may not touch yet.
        let is_corner = matches!(plain.feature, Feature::Corner(_));
        let apart = if is_corner {
            plain
        } else {
            filtered_separation(placed, &|| ghost_filter(a, b, 0.0, duration))
        };
        if bodies.is_on_seam(key, placed, &apart)
            || passes_one_way(placed, states, &apart, || known.is_some())
        {
            return None;
        }
        let manifold = Some(Manifold::new(placed, &apart)).filter(|all| !all.points().is_empty())?;
        let ([first, second], [left, right]) =
            (manifold.ends(), known.map_or([0.0; 2], |known| self.forces_at(known)));
        let share = if left + right > 0.0 {
            right / (left + right)
        } else {
            0.5 * f64::from(1 + i8::from(first.gap >= reach) - i8::from(second.gap >= reach))
        };
        (min(first.gap, second.gap) < reach)
            .then(|| (first.position.lerp(second.position, share), apart.normal, left + right))
    }
}

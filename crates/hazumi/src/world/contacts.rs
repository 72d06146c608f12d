//! Resting contacts, as users see them.

use crate::geometry::{Manifold, separation};
use crate::model::contact::ContactKey;
use crate::{BodyId, Vec2, World};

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

impl World {
    /// The resting contacts, sleeping ones included. A hit is over within its step, and is not among them.
    pub fn contacts(&self) -> Vec<ContactPoint> {
        let substep_rate = self.model.settings.step_rate * f64::from(self.model.settings.substeps());
        let mut points = Vec::new();
        let all = self.model.contacts.current.iter().chain(&self.model.contacts.dormant);
        for contact in all.filter(|contact| contact.touching && contact.is_valid(&self.model.bodies)) {
            let ContactKey { bodies, pieces } = contact.key;
            let [a, b] = [0, 1].map(|i| {
                self.model.bodies.placed(bodies[i], pieces[i], self.model.bodies.state(bodies[i]).frame())
            });
            let apart = separation(a, b, None);
            for (point, impulse) in Manifold::new(a, b, &apart).points().iter().zip(contact.impulses) {
                if point.gap < crate::base::tolerance::NEAR {
                    let [a, b] = bodies.map(|body| self.model.bodies.id(body));
                    let force = f64::from(impulse) * substep_rate;
                    points.push(ContactPoint { a, b, point: point.position, normal: apart.normal, force });
                }
            }
        }
        points
    }
}

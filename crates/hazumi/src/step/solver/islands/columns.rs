//! Columns: bodies that lie flat on each other. Soft contacts let a tall one buckle, where a jumble of its height would
//! only settle.

use crate::Vec2;
use crate::base::math::{Both, clamp, min};
use crate::base::union_find::UnionFind;
use crate::model::body::{Bodies, State};
use crate::model::contact::Contact;
use crate::step::narrow_phase::{Against, ContactArms, ContactSetup, Kernel};

/// A column buckles when ω² falls to 0.77 × load × height × depth / (mass × radius²). This has a margin of three.
const BUCKLING: f64 = 2.3;
/// Two faces lie flat if the angle between them is under this many radians…
const FLAT: f32 = 0.1;
/// …and one is on top of the other if the cosine between their normal and gravity is over this.
const UPRIGHT: f64 = 0.85;

#[derive(Debug, Default)]
pub(super) struct ColumnFinder {
    sets: UnionFind,
    /// For each body slot that is the root of a column, its number of bodies.
    counts: Vec<u32>,
}

impl ColumnFinder {
    #[inline(never)]
    pub fn find(
        &mut self,
        bodies: &Bodies,
        contacts: &[Contact],
        setups: &[ContactSetup],
        arms: &[ContactArms],
    ) {
        let Self { sets, counts } = self;
        sets.resize(bodies.states.len());
        counts.resize(bodies.states.len(), 0);
        for &body in &bodies.awake {
            sets.start(body, 0);
            counts[body as usize] = 0;
        }
        let hulls = contacts.iter().zip(setups).filter(|(_, setup)| setup.kernel == Kernel::Hull);
        for ((contact, setup), ContactArms { arms, gaps, .. }) in hulls.zip(arms) {
            let is_flat = (gaps[0] - gaps[1]).abs() < FLAT * (arms[0][0] - arms[1][0]).abs();
            if is_flat && setup.roles.against == Against::Dynamic {
                let ([a, b], normal) = (contact.key.bodies, Vec2::from(contact.normal.both(f64::from)));
                if bodies.state(a).pull.split_or(normal).0.dot(normal).abs() > UPRIGHT {
                    sets.join(a, b);
                }
            }
        }
        bodies.awake.iter().for_each(|&body| counts[sets.root(body) as usize] += 1);
    }

    /// How many bodies are in a body's column.
    pub fn count(&mut self, body: u32) -> u32 {
        self.counts[self.sets.root(body) as usize]
    }
}

/// The ω² that each unit of force needs, on one of `count` bodies in a column that is at most `height` px tall. `span` is
/// the distance between its two points of contact.
pub(super) fn buckling(state: &State, count: u32, height: f64, span: f64) -> f64 {
    // In bodies: as many as there are, or as fit in that height.
    let depth = min(count.into(), 0.5 * height / f64::from(state.thickness));
    // The square of the radius of a square box that would resist tilting as much. A capsule's flat side is short.
    let squares = [span * span, state.reach * state.reach];
    let radius = 5.0 * squares[0] / (4.0 + squares[0] / state.gyration());
    let radius = clamp(radius, 0.25 * squares[1], squares[1]);
    BUCKLING * state.inverse_mass * min(height, 2.0 * state.reach * depth) * depth / radius
}

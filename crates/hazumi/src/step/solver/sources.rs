//! Reads eight contacts into the lanes of a batch. Transposing whole rows takes far fewer instructions than writing each
//! value to its lane.

use crate::base::simd::{LANES, transposed};
use crate::model::contact::Contact;
use crate::step::narrow_phase::{Collisions, ContactArms};
use fearless_simd::{Simd, f32x8};

/// For each lane, a place in some list.
pub(super) type Places = [u32; LANES];
/// Spare lanes are past the end of every list, and read as zeros.
pub(super) const SPARE: Places = [u32::MAX; LANES];

#[derive(Clone, Copy)]
pub(super) struct ContactSources<'a> {
    pub contacts: &'a [Contact],
    pub found: &'a Collisions,
    /// Turns cached impulses into those of a substep.
    pub scale: f32,
}

impl ContactSources<'_> {
    /// The normals' x and y, the gaps and the friction; and then the impulses.
    #[inline(always)]
    pub fn contacts<S: Simd>(self, simd: S, places: &Places) -> [[f32x8<S>; 4]; 2] {
        let (mut rows, setups) = ([[[0.0; 4]; LANES]; 2], &self.found.setups[..self.contacts.len()]);
        for (lane, &place) in places.iter().enumerate() {
            if let Some(&Contact { normal: [x, y], gap, impulses, .. }) = self.contacts.get(place as usize) {
                rows[0][lane] = [x, y, gap, setups[place as usize].friction];
                rows[1][lane] = impulses.map(|impulse| impulse * self.scale);
            }
        }
        [transposed(simd, &rows[0]), transposed(simd, &rows[1])]
    }

    /// The fields of [`ContactArms`], in order.
    #[inline(always)]
    pub fn arms<S: Simd>(self, simd: S, places: &Places) -> [[f32x8<S>; 4]; 3] {
        let mut rows = [[[0.0; 4]; LANES]; 3];
        for (lane, &place) in places.iter().enumerate() {
            if let Some(&ContactArms { arms: [a, b, c], gaps, surface }) = self.found.arms.get(place as usize)
            {
                rows[0][lane] = [a[0], a[1], b[0], b[1]];
                rows[1][lane] = [c[0], c[1], gaps[0], gaps[1]];
                rows[2][lane] = [surface[0], surface[1], 0.0, 0.0];
            }
        }
        [transposed(simd, &rows[0]), transposed(simd, &rows[1]), transposed(simd, &rows[2])]
    }
}

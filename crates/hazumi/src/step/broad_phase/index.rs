//! A set of fat AABBs that can be searched, and edited in constant time on average.
//!
//! Most lie in a packed [`Grid`], which is quick to build and search but has no room for more. New ones, and those
//! that move far, go to an [`Overflow`]. Once edits have touched a fair share of the set, it is packed anew.

use super::found::Found;
use super::grid::{Grid, GridPlace};
use super::level::FEW;
use super::overflow::Overflow;
use super::walk::Walk;
use crate::base::aabb::Aabb;
use fearless_simd::Level as SimdLevel;

/// Packing a box takes about this many times less than putting it in the overflow and finding it there.
const PACKING_ADVANTAGE: usize = 8;

/// What the indices know of each body slot. A body is in one index at most.
#[derive(Clone, Debug, Default)]
pub(super) struct Proxies {
    pub fat: Vec<Aabb>,
    places: Vec<GridPlace>,
}

impl Proxies {
    pub fn resize(&mut self, slots: usize) {
        self.fat.resize(slots, Aabb::default());
        self.places.resize(slots, GridPlace::default());
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct ProxyIndex {
    pub grid: Grid,
    overflow: Overflow,
    /// How many bodies have been inserted or removed since the last step or packing.
    edits: usize,
}

impl ProxyIndex {
    /// Holds these bodies and no others, all packed.
    pub fn build(&mut self, bodies: &[u32], proxies: &mut Proxies) {
        self.grid.build(bodies, &proxies.fat, &mut proxies.places);
        self.overflow.reset(bodies.len(), self.grid.usual_size());
        self.edits = 0;
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.grid.members().chain(self.overflow.members().map(|(body, _)| body))
    }

    /// Takes a body's new fat AABB, whether it held the body before or not. This never packs.
    #[inline]
    pub fn update(&mut self, body: u32, proxies: &Proxies) {
        let (aabb, place) = (proxies.fat[body as usize], proxies.places[body as usize]);
        if !self.grid.amend(body, place, &aabb) {
            self.grid.remove(body, place);
            self.overflow.insert(body, aabb);
        }
    }

    /// The same for some bodies, packing if that is due.
    pub fn insert(&mut self, bodies: &[u32], proxies: &mut Proxies) {
        if PACKING_ADVANTAGE * bodies.len() > self.grid.bodies.len() + FEW {
            bodies.iter().for_each(|&body| self.remove(body, proxies));
            return self.pack(bodies, proxies);
        }
        bodies.iter().for_each(|&body| self.update(body, proxies));
        self.edits += bodies.len();
        if self.is_worn() {
            self.pack(&[], proxies);
        }
    }

    pub fn remove(&mut self, body: u32, proxies: &Proxies) {
        self.grid.remove(body, proxies.places[body as usize]);
        self.overflow.remove(body);
        self.edits += 1;
    }

    /// Packs as a step begins, if the edits since the last one have paid for it, as when a level has been loaded.
    pub fn end_edits(&mut self, proxies: &mut Proxies) {
        let edits = std::mem::take(&mut self.edits);
        if PACKING_ADVANTAGE * edits > self.grid.bodies.len() || (edits > 0 && self.is_worn()) {
            self.pack(&[], proxies);
        }
    }

    /// Whether searches have slowed enough for packing to pay.
    pub fn is_worn(&self) -> bool {
        let count = self.grid.bodies.len();
        self.overflow.load() > count + FEW || 2 * self.grid.vacancies > count + FEW
    }

    fn pack(&mut self, added: &[u32], proxies: &mut Proxies) {
        let bodies: Vec<u32> = self.members().chain(added.iter().copied()).collect();
        self.build(&bodies, proxies);
    }

    /// Adds the bodies whose boxes overlap `aabb`.
    #[inline(always)]
    pub fn query(&self, simd: SimdLevel, aabb: &Aabb, found: &mut Found) {
        self.grid.query(simd, aabb, found);
        if !self.overflow.is_empty() {
            self.overflow.query(aabb, &mut found.bodies);
        }
    }

    pub fn visit(&self, simd: SimdLevel, aabb: &Aabb, visit: &mut dyn FnMut(u32, &Aabb)) {
        self.grid.visit_while(simd, aabb, &mut |body, aabb| {
            visit(body, aabb);
            true
        });
        self.overflow.visit(aabb, visit);
    }

    pub fn cast(&self, simd: SimdLevel, walk: &mut Walk) {
        self.grid.cast(simd, walk);
        self.overflow.cast(walk);
    }

    /// Visits each overlap between a box of a freshly built grid and one that this index has not packed.
    pub fn visit_unpacked_overlaps(&self, simd: SimdLevel, grid: &Grid, visit: &mut dyn FnMut(u32, u32)) {
        if self.overflow.members().len() < grid.bodies.len() {
            for (body, aabb) in self.overflow.members() {
                grid.visit_while(simd, aabb, &mut |other, _| {
                    visit(body, other);
                    true
                });
            }
        } else {
            for (entry, &body) in grid.bodies.iter().enumerate() {
                self.overflow.visit(&grid.aabb(entry), &mut |other, _| visit(body, other));
            }
        }
    }
}

#[cfg(test)]
mod tests;

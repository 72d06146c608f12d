//! The loop over pairs. Balls and boxes use the manifolds of the wide pass, and other shapes go to `any_shape`. It
//! only reads the world, so threads can share it.

use super::classify::{Approach, admits};
use super::output::{Collisions, SweptPair, Touch};
use super::piece_list::PieceList;
use super::wide::{Group, RUN, WideNarrowPhase, ones};
use crate::Vec2;
use crate::base::executor::Instructions;
use crate::base::math::{Both, max};
use crate::base::simd::LANES;
use crate::model::body::{Bodies, Flags};
use crate::model::contact::{CachedManifold, Contact, ContactKey};

#[derive(Clone, Copy)]
pub(super) struct PairCollider<'a> {
    pub bodies: &'a Bodies,
    /// The last step's contacts, from the current pair on. Both lists are sorted, so this is a cursor.
    pub previous: &'a [Contact],
    /// The same for its manifolds.
    pub manifolds: &'a [CachedManifold],
    pub simd: Instructions,
    pub duration: f64,
    pub substeps: f64,
    pub wants_hits: bool,
}

/// Takes out of `mask` its bits that are below all those of `other`.
#[inline(always)]
fn take_below(mask: &mut u64, other: u64) -> u64 {
    let below = *mask & other.wrapping_sub(1) & !other;
    *mask ^= below;
    below
}

impl<'a> PairCollider<'a> {
    /// `pairs` must be in order. `wide` and `list` are working memory.
    #[inline(never)]
    pub fn run(
        mut self,
        pairs: &[[u32; 2]],
        wide: &mut WideNarrowPhase,
        list: &mut PieceList,
        sink: &mut Collisions,
    ) {
        let Some(&start) = pairs.first() else { return };
        self.previous = &self.previous[self.previous.partition_point(|contact| contact.key.bodies < start)..];
        self.manifolds =
            &self.manifolds[self.manifolds.partition_point(|manifold| manifold.key.bodies < start)..];
        for pairs in pairs.chunks(RUN) {
            let verdict = wide.run(self.simd, self.bodies, pairs, self.duration);
            let mut unsettled = (u64::MAX >> (RUN - pairs.len())) ^ verdict.candidates;
            let (mut simple, mut others) =
                (verdict.candidates & verdict.simple, verdict.candidates & !verdict.simple);
            // Contacts must come out in order, so the two kinds take turns.
            while simple | others != 0 {
                for index in ones(take_below(&mut simple, others)) {
                    let (pair, group, lane) = (pairs[index], &mut wide.groups[index / LANES], index % LANES);
                    let has = |mask: u64| mask >> index & 1 != 0;
                    if has(verdict.piled) {
                        self.take_simple(pair, (group, lane), has(verdict.boxed), sink);
                    } else if !self.consider_simple(pair, (group, lane), has(verdict.boxed), sink) {
                        unsettled |= 1 << index;
                    }
                }
                if others != 0 {
                    self.collide_any(pairs, take_below(&mut others, simple), list, sink);
                }
            }
            for index in ones(unsettled) {
                let clearance = wide.groups[index / LANES].clearance[index % LANES];
                sink.swept.push(SweptPair { bodies: pairs[index], clearance });
            }
        }
    }

    /// Makes a contact of a pair that the wide pass has measured.
    #[inline(always)]
    fn take_simple(
        &mut self,
        bodies: [u32; 2],
        (group, lane): (&Group, usize),
        has_box: bool,
        sink: &mut Collisions,
    ) {
        let (key, normal) = (ContactKey { bodies, pieces: [0, 0] }, &group.manifolds.normal);
        let old = self.recall(key);
        if self.may_report_hit(old) {
            sink.touches.push(Touch { key, closing: group.closing[lane].into() });
        }
        let mut contact = Contact::new(key, [normal[0][lane], normal[1][lane]], group.gap[lane], old);
        if has_box {
            let arms = group.arms(lane);
            contact.carry_over(old, arms.gaps);
            sink.add_hull(contact, [Flags::DYNAMIC; 2], group.friction[lane], arms);
        } else {
            contact.impulses = old.map_or([0.0; 4], |old| old.impulses);
            sink.add_ball(contact, [Flags::DYNAMIC; 2], group.friction[lane]);
        }
    }

    /// The last step's contact with this key. Keys must be asked for in order.
    #[inline]
    pub fn remembered(&mut self, key: ContactKey) -> Option<&'a Contact> {
        while let [first, rest @ ..] = self.previous {
            if first.key.rank() >= key.rank() {
                return (first.key.rank() == key.rank()).then_some(first);
            }
            self.previous = rest;
        }
        None
    }

    /// The same, but moves the cursor past it. In a pile the answer is nearly always the next contact.
    #[inline(always)]
    pub fn recall(&mut self, key: ContactKey) -> Option<&'a Contact> {
        let old = self.previous.first().filter(|next| next.key == key).or_else(|| self.remembered(key))?;
        self.previous = &self.previous[1..];
        Some(old)
    }

    /// Whether hit events are wanted, and the pair was not touching in the last step.
    #[inline(always)]
    pub fn may_report_hit(&self, old: Option<&Contact>) -> bool {
        self.wants_hits && !old.is_some_and(|old| old.touching)
    }

    /// The load that a contact last bore, as an impulse over a step.
    #[inline(always)]
    pub fn carried(&self, old: Option<&Contact>) -> Option<f64> {
        old.filter(|old| old.loaded).map(|old| f64::from(old.impulses[0] + old.impulses[1]) * self.substeps)
    }

    /// Returns true if the solver takes the pair.
    #[inline(never)]
    fn consider_simple(
        &mut self,
        bodies: [u32; 2],
        (group, lane): (&mut Group, usize),
        has_box: bool,
        sink: &mut Collisions,
    ) -> bool {
        let ([a, b], [x, y]) = (bodies.both(|body| self.bodies.state(body)), &mut group.manifolds.normal);
        let mut normal = Vec2::new(x[lane].into(), y[lane].into());
        if normal.length_squared() < 0.5 {
            // The direction differs from pair to pair, so that balls made at one point fan out.
            normal = Vec2::from_angle(2.4 * f64::from(bodies[0]) + f64::from(bodies[1]));
            (x[lane], y[lane]) = (normal.x as f32, normal.y as f32);
        }
        let (gap, closing) = (group.gap[lane].into(), group.closing[lane].into());
        let approach = Approach {
            normal,
            gap,
            closing,
            centripetal: 0.0,
            is_glancing: false,
            bounce: max(a.rough_bounce, b.rough_bounce).into(),
        };
        let old = self.remembered(ContactKey { bodies, pieces: [0, 0] });
        if !admits(a, b, &approach, || self.carried(old), self.duration) {
            return false;
        }
        if a.is_asleep() || b.is_asleep() {
            sink.wake(self.bodies, bodies);
        } else {
            self.take_simple(bodies, (group, lane), has_box, sink);
        }
        true
    }
}

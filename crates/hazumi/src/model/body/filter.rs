//! Which bodies, and which of their pieces, may meet.

use super::{Bodies, Flags};
use crate::base::tolerance::{SINK, TOUCH};
use crate::geometry::{Collider, Placed, Separation};
use crate::model::contact::ContactKey;
use crate::{BodyDef, BodyId};

/// Two bodies that a caller has kept apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ignored {
    /// The lower first.
    pub pair: [BodyId; 2],
    /// How much longer; without it, for good.
    pub seconds: Option<f64>,
}

/// The layers that something is on, and those that it meets.
#[derive(Clone, Copy)]
pub(crate) struct Layers {
    pub own: u32,
    mask: u32,
}

impl Layers {
    fn meet(self, other: Self) -> bool {
        self.own & other.mask != 0 && other.own & self.mask != 0
    }
}

impl BodyDef {
    fn shares_group(&self, other: &Self) -> bool {
        self.group.is_some() && self.group == other.group
    }

    /// Whether the bodies' own layers, masks and groups let them meet, whatever their parts have.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0 && !self.shares_group(other)
    }
}

impl Bodies {
    /// Whether layers, masks, groups and ignored pairs let two bodies meet. A [mixed](Flags::MIXED) body of several pieces
    /// leaves layers and masks to [`Self::pieces_collide`].
    #[inline]
    pub fn are_compatible(&self, a: u32, b: u32) -> bool {
        !(self.state(a).flags | self.state(b).flags).has(Flags::FILTERED) || self.filters_allow(a, b)
    }

    #[inline(never)]
    fn filters_allow(&self, a: u32, b: u32) -> bool {
        let of = |body: u32| match self.collider(body) {
            Collider::One(_) => self.layers(body, 0),
            _ if self.state(body).is(Flags::MIXED) => Layers { own: u32::MAX, mask: u32::MAX },
            _ => Layers { own: self.info(body).def.layers, mask: self.info(body).def.mask },
        };
        of(a).meet(of(b))
            && !self.info(a).def.shares_group(&self.info(b).def)
            && self.find_ignored(a, b).is_err()
    }

    /// A pair's place in `ignored`, or the place that it would take.
    pub fn find_ignored(&self, a: u32, b: u32) -> Result<usize, usize> {
        self.ignored.binary_search_by_key(&[a.min(b), a.max(b)], |ignored| ignored.pair.map(BodyId::index))
    }

    pub fn layers(&self, body: u32, piece: u32) -> Layers {
        let (def, part) = (
            &self.info(body).def,
            self.state(body).is(Flags::MIXED).then(|| self.part(body, piece)).flatten(),
        );
        Layers {
            own: part.and_then(|part| part.layers).unwrap_or(def.layers),
            mask: part.and_then(|part| part.mask).unwrap_or(def.mask),
        }
    }

    pub fn is_sensor(&self, body: u32, piece: u32) -> bool {
        !self.state(body).is(Flags::SOLID) || self.piece(body, piece).is_sensor
    }

    /// Whether the layers and masks of two pieces let them meet.
    pub fn layers_meet(&self, [a, b]: [u32; 2], pieces: [u32; 2]) -> bool {
        self.layers(a, pieces[0]).meet(self.layers(b, pieces[1]))
    }

    /// Whether two pieces, of bodies that collide, are tested against each other.
    #[inline]
    pub fn pieces_collide(&self, bodies @ [a, b]: [u32; 2], pieces: [u32; 2]) -> bool {
        let (first, second) = (self.piece(a, pieces[0]), self.piece(b, pieces[1]));
        first.meets(second)
            && (!(self.state(a).flags | self.state(b).flags).has(Flags::MIXED)
                || (!first.is_sensor && !second.is_sensor && self.layers_meet(bodies, pieces)))
    }

    /// Whether two pieces meet only across a seam inside a tile map. What is deep in a map is still pushed out.
    #[inline]
    pub fn is_on_seam(&self, key: ContactKey, placed: &[Placed; 2], apart: &Separation) -> bool {
        apart.gap > -SINK - TOUCH
            && [(0, apart.normal), (1, -apart.normal)].into_iter().any(|(side, outward): (usize, _)| {
                self.state(key.bodies[side]).is(Flags::TILED)
                    && self.collider(key.bodies[side]).is_sealed(
                        key.pieces[side],
                        placed[side].frame,
                        outward,
                    )
            })
    }
}

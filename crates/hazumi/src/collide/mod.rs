//! Geometry at one instant: bodies cut into simple pieces, and the gap between two pieces.

mod collider;
mod cut;
mod manifold;
mod mass;
mod piece;
mod separation;
mod simple;
mod tree;

pub(crate) use collider::Collider;
pub(crate) use manifold::{Manifold, Point};
pub(crate) use mass::Mass;
pub(crate) use piece::{ArcForm, Form, Frame, Hull, Piece, Placed};
pub(crate) use separation::{Feature, Glide, Separation, separation};
pub(crate) use simple::{Blocks, FAR, Meetings, Vectors};

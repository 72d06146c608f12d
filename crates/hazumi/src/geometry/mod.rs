//! Geometry at one instant: shapes cut into simple pieces, and the gap between two pieces.

pub(crate) mod cast;
mod collider;
mod cut;
mod manifold;
mod mass;
mod piece;
mod separation;
pub(crate) mod shape;
mod tree;
mod wide;

pub(crate) use collider::Collider;
pub(crate) use manifold::{Manifold, Point};
pub(crate) use mass::Mass;
pub(crate) use piece::{ArcForm, Form, Frame, Hull, Piece, Placed};
pub(crate) use separation::{Feature, GhostFilter, Separation, separation};
pub(crate) use wide::{FAR, Vectors, WideManifolds, WideShapes};

#[cfg(test)]
mod tests;

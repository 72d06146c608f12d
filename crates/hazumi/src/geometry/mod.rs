//! Geometry at one instant: shapes cut into simple pieces, and the gap between two pieces.

pub(crate) mod cast;
mod collider;
mod cut;
mod envelope;
mod immersion;
mod manifold;
mod mass;
mod piece;
mod separation;
pub(crate) mod shape;
mod tile_grid;
mod tree;
mod wide;

pub(crate) use collider::{Collider, solid_or_all};
pub(crate) use envelope::Envelope;
pub(crate) use immersion::{Outline, wetted};
pub(crate) use manifold::{Manifold, Point};
pub(crate) use mass::Mass;
pub(crate) use piece::{ArcForm, Corner, Form, Frame, Hull, Piece, Placed};
pub(crate) use separation::{Feature, GhostFilter, Separation, filtered_separation, separation};
pub(crate) use tile_grid::TileGrid;
pub(crate) use wide::{FAR, Vectors, WideManifolds, WideShapes};

#[cfg(test)]
mod tests;

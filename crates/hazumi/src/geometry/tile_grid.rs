//! A tile map's pieces. Each kind is cut once, from its cell's centre, so a cell holds only its kind.
//!
//! A piece's number is its cell's times the stride, plus its place among its kind's pieces.

use super::cast::BoxCast;
use super::collider::{Collider, UPRIGHT};
use super::piece::{Form, Frame, Piece, Placed};
use crate::base::math::{clamp, max, min};
use crate::base::tolerance::EDGE_ON;
use crate::geometry::shape::SHORTEST_LINE;
use crate::{Bounds, Error, Part, Result, Tiles, Vec2};
use std::ops::Range;
use std::sync::Arc;

/// With the limit on cells, this keeps a piece's number within 32 bits.
const MOST_PIECES_IN_A_KIND: usize = 256;
/// A cell's neighbours, in columns and rows. Each is two places from its opposite.
const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

#[derive(Clone, Debug)]
pub(crate) struct TileGrid {
    pub tiles: Tiles,
    palette: Arc<Palette>,
}

/// All that `Tiles::set` leaves alone.
#[derive(Debug)]
struct Palette {
    parts: Vec<Part>,
    pieces: Vec<Piece>,
    kinds: Vec<CutKind>,
    stride: u32,
    /// The map's origin and axes, in the body's frame.
    frame: Frame,
    /// Scaled, and so negative if mirrored.
    cell: Vec2,
    /// Holds the cell itself and the `extent` of every kind.
    extent: Bounds,
}

#[derive(Debug)]
struct CutKind {
    pieces: Range<u32>,
    /// A bit for each of [`SIDES`] that a solid face covers.
    covered: u8,
    /// A box round its pieces, in cells from its own cell's centre.
    extent: Bounds,
}

impl TileGrid {
    /// `map` is the part that holds the tiles.
    pub fn new(tiles: &Tiles, map: &Part) -> Result<Self> {
        let cell = Vec2::new(tiles.size().x * map.scale.x, tiles.size().y * map.scale.y);
        let frame = Frame { centre: map.position, rotation: Vec2::from_angle(map.angle) };
        let (parts, pieces, kinds) = Default::default();
        let extent = Bounds::at(Vec2::ZERO).grow(0.5);
        let mut palette = Palette { parts, pieces, kinds, stride: 1, frame, cell, extent };
        for (key, parts) in tiles.kinds() {
            palette.add_kind(parts, map).map_err(|error| error.within(&format!("kinds.{key}")))?;
        }
        Ok(Self { tiles: tiles.clone(), palette: Arc::new(palette) })
    }

    /// The shapes of all kinds, which `Piece::part` counts.
    pub fn parts(&self) -> &[Part] {
        &self.palette.parts
    }

    /// The pieces of all kinds.
    pub fn pieces(&self) -> &[Piece] {
        &self.palette.pieces
    }

    /// Nothing if the cell's kind has no such piece.
    #[inline]
    pub fn piece(&self, piece: u32) -> Option<&Piece> {
        let [column, row] = self.cell_of(piece);
        let own = &self.palette.kinds[self.tiles.kind_of(self.tiles.cell(column, row)?)].pieces;
        self.pieces()[own.start as usize..own.end as usize].get((piece % self.palette.stride) as usize)
    }

    /// A piece's column and row.
    #[inline]
    pub fn cell_of(&self, piece: u32) -> [u32; 2] {
        let (cell, columns) = (piece / self.palette.stride, self.tiles.counts()[0].max(1));
        [cell % columns, cell / columns]
    }

    /// A cell's centre, in the body's frame.
    #[inline]
    pub fn centre_of(&self, cell: [u32; 2]) -> Vec2 {
        self.point_at(middle_of(cell))
    }

    /// The cell that holds a point of the body's frame.
    pub fn cell_at(&self, point: Vec2) -> Option<[u32; 2]> {
        let Vec2 { x, y } = self.in_cells(point);
        (x >= 0.0 && y >= 0.0 && self.tiles.cell(x as u32, y as u32).is_some())
            .then_some([x as u32, y as u32])
    }

    fn point_at(&self, cells: Vec2) -> Vec2 {
        self.palette.frame.to_world(Vec2::new(cells.x * self.palette.cell.x, cells.y * self.palette.cell.y))
    }

    fn in_cells(&self, point: Vec2) -> Vec2 {
        let local = self.palette.frame.to_local(point);
        Vec2::new(local.x / self.palette.cell.x, local.y / self.palette.cell.y)
    }

    /// A box round any shapes in the cells from `first` up to `end`, in the body's frame.
    pub fn bounds_of(&self, first: [u32; 2], end: [u32; 2]) -> Bounds {
        let ([first, end], Bounds { min, max }) = ([first, end].map(middle_of), self.palette.extent);
        Bounds { min: first + min, max: end - Vec2::new(1.0, 1.0) + max }.mapped(|point| self.point_at(point))
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds_of([0; 2], self.tiles.counts())
    }

    /// Visits the pieces of the cells that a box in the body's frame may overlap, in order.
    pub fn query(&self, bounds: Bounds, visit: &mut dyn FnMut(u32)) {
        let (area, [columns, rows]) = (bounds.mapped(|point| self.in_cells(point)), self.tiles.counts());
        // The centres of the cells from which some kind could reach the area.
        let (low, high) = (area.min - self.palette.extent.max, area.max - self.palette.extent.min);
        let span =
            |low: f64, high: f64, count: u32| (low + 0.5) as u32..clamp(high + 0.5, 0.0, count.into()) as u32;
        for row in span(low.y, high.y, rows) {
            for column in span(low.x, high.x, columns) {
                let (cell, middle) = (row * columns + column, middle_of([column, row]));
                let CutKind { pieces, extent, .. } = &self.palette.kinds[self.tiles.kind_of(cell)];
                if extent.overlaps(Bounds { min: area.min - middle, max: area.max - middle }) {
                    (0..pieces.len() as u32).for_each(|piece| visit(cell * self.palette.stride + piece));
                }
            }
        }
    }

    /// Visits the pieces along a cast, a cell's length at a time, and some more than once. `visit` gives the limit from
    /// then on.
    pub fn cast(&self, cast: &BoxCast, mut limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let Some([mut from, exit]) = cast.span(self.bounds(), limit) else { return };
        let stride = max(self.palette.cell.x.abs(), self.palette.cell.y.abs());
        while from <= min(exit, limit) {
            let stretch = cast.bounds_between(from, min(from + stride, limit));
            self.query(stretch, &mut |piece| limit = visit(piece));
            from += stride;
        }
    }

    /// Whether a normal out of a piece, in the body's frame, leans towards a side that the next cell seals. Whatever
    /// touches it so is touching that cell's surface instead, which is why a map has no seams.
    pub fn is_sealed(&self, piece: u32, normal: Vec2) -> bool {
        let ([column, row], Palette { frame, cell, kinds, .. }) = (self.cell_of(piece), &*self.palette);
        let covered = |[right, down]: [i32; 2]| {
            let cell = self.tiles.cell(column.wrapping_add_signed(right), row.wrapping_add_signed(down));
            cell.map_or(0, |cell| kinds[self.tiles.kind_of(cell)].covered)
        };
        let (normal, own) = (normal.unturn(frame.rotation), covered([0; 2]));
        SIDES.into_iter().enumerate().any(|(index, side)| {
            normal.dot(direction(side, *cell)) > EDGE_ON
                && own >> index & covered(side) >> (index ^ 2) & 1 == 1
        })
    }
}

/// A cell's centre, in cells from the map's origin.
fn middle_of([column, row]: [u32; 2]) -> Vec2 {
    Vec2::new(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

/// The unit vector towards a side, along the map's axes.
fn direction([right, down]: [i32; 2], cell: Vec2) -> Vec2 {
    Vec2::new(f64::from(right) * cell.x.signum(), f64::from(down) * cell.y.signum())
}

impl Palette {
    fn add_kind(&mut self, parts: &[Part], map: &Part) -> Result<()> {
        let placed = |part| place_in_map(part, map);
        let parts = parts.iter().map(placed).collect::<Result<Vec<_>>>()?;
        let mut pieces = Collider::cut(&parts, Vec2::ZERO, false)?;
        if pieces.len() > MOST_PIECES_IN_A_KIND {
            let reason =
                format!("is too detailed: a kind of tile has at most {MOST_PIECES_IN_A_KIND} pieces");
            return Err(Error::invalid("type", reason));
        }
        // How far it reaches towards each side, in cells. It is taken to fill its own.
        let (mut covered, mut reaches) = (0, [0.5; 4]);
        for piece in &mut pieces {
            let part = &parts[piece.part as usize];
            for (index, side) in SIDES.into_iter().enumerate() {
                let outward = direction(side, self.cell);
                let [half, width] = [outward, outward.perp()].map(|axis| axis.dot(self.cell).abs());
                let (outward, half) = (outward.turn(self.frame.rotation), 0.5 * half);
                let reach = Placed { piece, frame: UPRIGHT }.support(outward);
                if reach - half > crate::limits::LARGEST_SIZE {
                    return Err(Error::invalid("type", "is a plane, which can't be a kind of tile"));
                }
                reaches[index] = max(reaches[index], 0.5 * reach / half);
                // A neighbour's seal must hold for every body that this cell meets.
                let is_alike = (part.sensor, part.layers, part.mask) == (map.sensor, map.layers, map.mask);
                covered |= u8::from(is_alike && has_face(piece, outward, half, width)) << index;
            }
            piece.part += self.parts.len() as u32;
        }
        let [right, down, left, up] = reaches;
        let extent = Bounds { min: Vec2::new(-left, -up), max: Vec2::new(right, down) };
        self.extent = self.extent.union(extent);
        let start = self.pieces.len() as u32;
        self.stride = self.stride.max(pieces.len() as u32);
        self.pieces.extend(pieces);
        self.parts.extend(parts);
        self.kinds.push(CutKind { pieces: start..self.pieces.len() as u32, covered, extent });
        Ok(())
    }
}

/// A kind's shape as the map turns and scales it, with the map's keys where it has none of its own.
fn place_in_map(part: &Part, map: &Part) -> Result<Part> {
    part.check()?;
    if part.angle != 0.0 && map.scale.x.abs() != map.scale.y.abs() {
        return Err(Error::invalid("angle", "must be 0 in a map that is scaled more along one axis"));
    }
    let scaled = |vector: Vec2| Vec2::new(vector.x * map.scale.x, vector.y * map.scale.y);
    Ok(Part {
        position: scaled(part.position).rotate(map.angle),
        angle: map.angle + part.angle * (map.scale.x * map.scale.y).signum(),
        scale: scaled(part.scale),
        material: part.material.or(map.material),
        sensor: part.sensor || map.sensor,
        layers: part.layers.or(map.layers),
        mask: part.mask.or(map.mask),
        one_way: part.one_way || map.one_way,
        ..part.clone()
    })
}

/// Whether a two-sided solid has a face of this width, centred `distance` px along `outward`.
fn has_face(piece: &Piece, outward: Vec2, distance: f64, width: f64) -> bool {
    let Form::Hull(hull) = &piece.form else { return false };
    let ends = [-0.5, 0.5].map(|share| outward * distance + outward.perp() * (share * width));
    let is_there = |face| (0..2).all(|end| hull.edge(face)[end].distance(ends[end]) < SHORTEST_LINE);
    piece.radius == 0.0
        && piece.thickness() > 0.0
        && piece.up == [0.0; 2]
        && (0..hull.corners().len()).any(is_there)
}

//! Draws the cells of a tile map that are in view.
//!
//! Cells drawn one by one would show the background along their joins. So the shapes of one colour are one figure,
//! and the pictures are laid on whole pixels of one image.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use hazumi::{Bounds, Pose, Tiles, Vec2};
use hazumi_scene::{Look, Paint, Sheet, TileDrawing, TileLook};
use resvg::tiny_skia::{PathBuilder, Transform};

use super::figure::Figure;
use super::{Image, Images, Outline, Placing, Raster, Rgba, Surface};

/// The most cells by which a tile is followed beyond its own.
const WIDEST_OVERHANG: f64 = 64.0;
/// Pixels along a side of the pictures' image.
const LARGEST_IMAGE: f64 = 8192.0;

pub struct TileMap<'a> {
    pub tiles: &'a Tiles,
    pub look: &'a Look,
    pub paint: Paint,
    pub images: &'a Images,
    /// Of the first cell's corner.
    pub pose: Pose,
    pub scale: Vec2,
}

/// The cells in view.
struct Window {
    /// Columns and rows. Of cells under a pixel in size, one stands for its neighbours.
    counts: [usize; 2],
    /// Row by row; `None` outside the map.
    cells: Vec<Option<char>>,
    /// Of the first one's corner.
    pose: Pose,
    /// What each is stretched by.
    scale: Vec2,
    /// The pixels that each is shown with.
    pixels: [f64; 2],
}

/// A kind's picture: all of an image, or a frame of it.
struct Sprite<'a> {
    whole: &'a Image,
    frame: Option<Rc<Image>>,
    placing: Placing,
}

fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x, vector.y]
}

impl<'a> TileMap<'a> {
    pub fn draw(&self, surface: &mut impl Surface, view: Bounds) -> Result<()> {
        let mut sprites = BTreeMap::new();
        for (key, look) in &self.look.tile_looks {
            sprites.extend(self.sprite(look)?.map(|sprite| (*key, sprite)));
        }
        let kinds = self.tiles.kinds().iter();
        let drawings: Vec<_> = kinds.map(|kind| (kind.0, self.look.tile_drawing(self.tiles, kind))).collect();
        let reach = drawings.iter().fold(1.0, |far, (_, drawing)| drawing.reach.max(far));
        let window = self.window(view, reach.ceil().min(WIDEST_OVERHANG), surface.scale());
        self.draw_shapes(surface, &window, &drawings)?;
        self.draw_sprites(surface, &window, &sprites)
    }

    fn sprite(&self, look: &TileLook) -> Result<Option<Sprite<'a>>> {
        let size = self.tiles.size();
        let (name, sheet) = match &look.image {
            Some(name) => (Some(name), look.sheet),
            None => (
                look.frame.and(self.look.image.as_ref()),
                look.sheet.or(self.look.sheet).or(Some(Sheet::new(size))),
            ),
        };
        let Some(whole) = name.and_then(|name| self.images.get(name)) else { return Ok(None) };
        let frame = sheet.map(|sheet| whole.frame(sheet.frame(whole.size, look.frame.unwrap_or(0))));
        let placing = Placing {
            centre: look.image_position,
            size: look.image_size.unwrap_or(size),
            flip: [look.flip_x, look.flip_y, look.flip_diagonal],
            pixelated: self.look.pixelated,
        };
        Ok(Some(Sprite { whole, frame: frame.transpose()?, placing }))
    }

    fn window(&self, Bounds { min, max }: Bounds, overhang: f64, surface_scale: f64) -> Window {
        let size = [0, 1].map(|axis| pair(self.tiles.size())[axis] * pair(self.scale)[axis]);
        let pixels = size.map(|side| side.abs() * surface_scale);
        let stride = (pixels[0] * pixels[1]).sqrt().recip().ceil();
        let corners = [min, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y), max];
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let ends = corners.map(|corner| pair(self.pose.to_local(corner))[axis] / size[axis]);
            let start = ends.into_iter().fold(f64::INFINITY, f64::min).floor().max(0.0) - overhang;
            let end = ends.into_iter().fold(f64::NEG_INFINITY, f64::max).ceil();
            let end = end.min(self.tiles.counts()[axis].into()) + overhang;
            let first = (start / stride).floor();
            (first * stride, ((end / stride).ceil() - first) as usize)
        });
        let cell = |at: usize| {
            let [column, row] = [left + (at % columns) as f64 * stride, top + (at / columns) as f64 * stride];
            self.tiles.get(column as u32, row as u32).filter(|_| column >= 0.0 && row >= 0.0)
        };
        Window {
            counts: [columns, rows],
            cells: (0..columns * rows).map(cell).collect(),
            pose: Pose::new(self.pose.to_world([left * size[0], top * size[1]]), self.pose.angle),
            scale: self.scale * stride,
            pixels: pixels.map(|side| side * stride),
        }
    }

    /// The scale goes into the paths, so that lines keep their width.
    fn draw_shapes(
        &self,
        surface: &mut impl Surface,
        window: &Window,
        drawings: &[(char, TileDrawing)],
    ) -> Result<()> {
        let has_edges = self.paint.outline[3] > 0 && self.paint.line_width > 0.0;
        let mut kinds = BTreeMap::new();
        for (key, drawing) in drawings {
            if !drawing.parts.is_empty() {
                let fill = drawing.look.and_then(|look| look.fill.as_ref()).map(|fill| fill.rgba());
                let outline = Outline::of(&drawing.parts.iter().collect::<Vec<_>>())?;
                kinds.insert(Some(*key), (outline, drawing.is_full && !has_edges, fill));
            }
        }
        // In the order that the colours are met, as on the stage.
        let mut layers: Vec<(Option<Rgba>, [PathBuilder; 3])> = Vec::new();
        let (size, scale) = (self.tiles.size(), window.scale);
        let full_fill = |cell: &Option<char>| kinds.get(cell).filter(|kind| kind.1).map(|kind| kind.2);
        for (row, cells) in window.cells.chunks(window.counts[0].max(1)).enumerate() {
            let mut column = 0.0;
            for run in cells.chunk_by(|a, b| full_fill(a).is_some() && full_fill(a) == full_fill(b)) {
                let length = run.len() as f64;
                column += length;
                let Some((outline, _, fill)) = kinds.get(&run[0]) else { continue };
                let (x, y) =
                    ((column - length / 2.0) * size.x * scale.x, (row as f64 + 0.5) * size.y * scale.y);
                let [across, down, x, y] = [scale.x * length, scale.y, x, y].map(|value| value as f32);
                let place = Transform::from_row(across, 0.0, 0.0, down, x, y);
                let layer = layers.iter().position(|layer| layer.0 == *fill).unwrap_or_else(|| {
                    layers.push((*fill, Default::default()));
                    layers.len() - 1
                });
                let edge = has_edges.then(|| outline.edge.as_ref().unwrap_or(&outline.solid));
                for (path, figure) in
                    layers[layer].1.iter_mut().zip([Some(&outline.solid), edge, Some(&outline.thin)])
                {
                    if let Some(own) = figure.and_then(|figure| figure.path.clone()?.transform(place)) {
                        path.push_path(&own);
                    }
                }
            }
        }
        for (fill, paths) in layers {
            let mut paint = self.paint;
            (paint.fill, paint.line) = (fill.unwrap_or(paint.fill), fill.unwrap_or(paint.line));
            let [solid, edge, thin] = paths.map(|path| Figure { path: path.finish(), circle: None });
            for (figure, style) in (Outline { solid, edge: Some(edge), thin }).figures(paint) {
                surface.figure(figure, window.pose, style)?;
            }
        }
        Ok(())
    }

    /// A cell gets as many pixels as it is shown with, or as its sharpest picture has if that is fewer.
    fn draw_sprites(
        &self,
        surface: &mut impl Surface,
        window: &Window,
        sprites: &BTreeMap<char, Sprite>,
    ) -> Result<()> {
        let placed = window.cells.iter().enumerate();
        let mut placed = placed.filter_map(|(at, cell)| Some((at, sprites.get(cell.as_ref()?)?))).peekable();
        if placed.peek().is_none() {
            return Ok(());
        }
        let (size, counts) = (pair(self.tiles.size()), window.counts.map(|count| count as f64));
        let pixels = [0, 1].map(|axis| {
            let own = sprites.values().map(|sprite| {
                let side = axis ^ usize::from(sprite.placing.flip[2]);
                pair(sprite.image().size)[side] * size[axis] / pair(sprite.placing.size)[axis]
            });
            let most = window.pixels[axis].min((LARGEST_IMAGE / counts[axis]).floor().max(1.0));
            own.fold(1.0, f64::max).min(most).ceil() * counts[axis]
        });
        let whole = Vec2::new(size[0] * counts[0], size[1] * counts[1]);
        let mut raster = Raster::stretched(whole, pixels)?;
        for (at, sprite) in placed {
            let [column, row] = [at % window.counts[0], at / window.counts[0]].map(|cell| cell as f64 + 0.5);
            raster.image(
                sprite.image(),
                sprite.placing,
                Pose::new([column * size[0], row * size[1]], 0.0),
                1.0,
            )?;
        }
        let span = Vec2::new(whole.x * window.scale.x, whole.y * window.scale.y);
        let placing = Placing {
            centre: span * 0.5,
            size: Vec2::new(span.x.abs(), span.y.abs()),
            flip: [span.x < 0.0, span.y < 0.0, false],
            pixelated: self.look.pixelated,
        };
        surface.image(&Image::drawn(raster.pixmap), placing, window.pose, self.paint.alpha)
    }
}

impl Sprite<'_> {
    fn image(&self) -> &Image {
        self.frame.as_deref().unwrap_or(self.whole)
    }
}

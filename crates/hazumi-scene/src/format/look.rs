//! How things are drawn. The defaults are settled here, so that every renderer gives the same picture.

mod drawn;
mod sheet;
mod tile;

use hazumi::{BodyType, Vec2};

use super::record::{Record, Slot::*, Slots};
use crate::{Color, limits};
pub use sheet::Sheet;
pub use tile::{TileDrawing, TileLook};

const NOTHING: [u8; 4] = [0; 4];
const DYNAMIC: [u8; 4] = [0x3b, 0x82, 0xf6, 0xff];
const FIXED: [u8; 4] = [0x47, 0x55, 0x69, 0xff];
const KINEMATIC: [u8; 4] = [0xf5, 0x9e, 0x0b, 0xff];
const SENSOR: [u8; 4] = [0x22, 0xc5, 0x5e, 0x40];
const SENSOR_LINE: [u8; 4] = [0x22, 0xc5, 0x5e, 0xff];
const LINE: [u8; 4] = [0, 0, 0, 0xff];
const LINK: [u8; 4] = [0x64, 0x74, 0x8b, 0xff];

pub(super) const WIDEST_LINE: f64 = 10_000.0;

/// A body's look, as the scene gave it. [`Paint`] has the defaults filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The inside of solid shapes.
    pub fill: Option<Color>,
    /// Thin shapes, and the outline of solid ones.
    pub stroke: Option<Color>,
    /// In px.
    pub line_width: Option<f64>,
    /// `"cat"`, a path or a URL.
    pub image: Option<String>,
    /// In px, centred on the body's position. Without it, the image is fitted to the body's shapes.
    pub image_size: Option<Vec2>,
    /// Moves the image in the body's frame, in px.
    pub image_position: Vec2,
    /// Cuts the image into frames.
    pub sheet: Option<Sheet>,
    /// Which frame of the sheet is drawn.
    pub frame: u64,
    /// Mirrors the image left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// Whether the image's pixels are drawn as crisp squares.
    pub pixelated: bool,
    /// For kinds of a tile map, in order of key. With any, the image is the map's tile set.
    pub tile_looks: Vec<(char, TileLook)>,
    /// From 0, unseen, to 1.
    pub alpha: f64,
    /// Higher is drawn later; equals are drawn in the order that they were made.
    pub z: f64,
    /// Seconds of the body's past that are drawn behind it.
    pub trail: f64,
    /// How much of a plane is drawn, in px from its origin. Without it, all that is in view.
    pub plane_length: Option<f64>,
}

/// The colours to draw a body with, as red, green, blue and alpha. One whose alpha is 0 is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Paint {
    /// The inside of circles, boxes, capsules and polygons.
    pub fill: [u8; 4],
    /// Their outline.
    pub outline: [u8; 4],
    /// Lines, planes, chains, arcs and paths.
    pub line: [u8; 4],
    /// The trail.
    pub trail: [u8; 4],
    /// The width of outlines, lines and the trail, in px.
    pub line_width: f64,
    /// Multiplies everything, the image included.
    pub alpha: f64,
}

/// How to draw a spring or joint: as a straight line between its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinePaint {
    /// Red, green, blue and alpha.
    pub stroke: [u8; 4],
    /// In px.
    pub line_width: f64,
    /// Multiplies the stroke's own alpha.
    pub alpha: f64,
}

impl Look {
    pub(crate) const PLAIN: Self = Self {
        fill: None,
        stroke: None,
        line_width: None,
        image: None,
        image_size: None,
        image_position: Vec2::ZERO,
        sheet: None,
        frame: 0,
        flip_x: false,
        flip_y: false,
        pixelated: false,
        tile_looks: Vec::new(),
        alpha: 1.0,
        z: 0.0,
        trail: 0.0,
        plane_length: None,
    };

    /// Its image, and those of its tiles.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        let of_tiles = self.tile_looks.iter().filter_map(|(_, look)| look.image.as_deref());
        self.image.as_deref().into_iter().chain(of_tiles)
    }

    pub(crate) fn paint(&self, body_type: BodyType, is_sensor: bool) -> Paint {
        let (own_fill, stroke) = (self.fill.as_ref().map(Color::rgba), self.stroke.as_ref().map(Color::rgba));
        let (fill, line) = match body_type {
            _ if self.image.is_some() && self.tile_looks.is_empty() => (NOTHING, NOTHING),
            _ if is_sensor => (SENSOR, SENSOR_LINE),
            BodyType::Fixed => (FIXED, LINE),
            BodyType::Kinematic => (KINEMATIC, LINE),
            _ => (DYNAMIC, LINE),
        };
        let (fill, line) = (own_fill.unwrap_or(fill), stroke.or(own_fill).unwrap_or(line));
        let [red, green, blue, _] = [fill, line].into_iter().find(|color| color[3] > 0).unwrap_or(LINK);
        Paint {
            fill,
            outline: stroke.unwrap_or(NOTHING),
            line,
            trail: [red, green, blue, 0x66],
            line_width: self.line_width.unwrap_or(1.0),
            alpha: self.alpha,
        }
    }
}

impl Record for Look {
    fn what(&self) -> &'static str {
        "a look"
    }

    fn slots(&mut self) -> Slots<'_> {
        let largest = hazumi::limits::LARGEST_SIZE;
        vec![
            ("fill", Plain(&mut self.fill)),
            ("stroke", Plain(&mut self.stroke)),
            ("lineWidth", Ranged(&mut self.line_width, 0.0, WIDEST_LINE)),
            ("image", Plain(&mut self.image)),
            ("imageSize", Ranged(&mut self.image_size, 0.0, largest)),
            ("imagePosition", Ranged(&mut self.image_position, -largest, largest)),
            ("sheet", Plain(&mut self.sheet)),
            ("frame", Plain(&mut self.frame)),
            ("flipX", Plain(&mut self.flip_x)),
            ("flipY", Plain(&mut self.flip_y)),
            ("pixelated", Plain(&mut self.pixelated)),
            ("tileLooks", Plain(&mut self.tile_looks)),
            ("alpha", Ranged(&mut self.alpha, 0.0, 1.0)),
            ("z", Plain(&mut self.z)),
            ("trail", Ranged(&mut self.trail, 0.0, limits::TRAIL)),
            ("planeLength", Ranged(&mut self.plane_length, 0.0, largest)),
        ]
    }

    fn blank(&self) -> Self {
        Self::PLAIN
    }
}

impl LinePaint {
    /// `None` if there is nothing to see. Without a stroke, only a link that `is_string_like` is drawn.
    pub(super) fn new(
        stroke: Option<&Color>,
        line_width: f64,
        alpha: f64,
        is_string_like: bool,
    ) -> Option<Self> {
        let stroke = stroke.map_or(if is_string_like { LINK } else { NOTHING }, Color::rgba);
        (stroke[3] > 0 && line_width > 0.0 && alpha > 0.0).then_some(Self { stroke, line_width, alpha })
    }
}

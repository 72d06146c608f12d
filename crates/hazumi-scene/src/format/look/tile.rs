//! How each kind of a tile map is drawn.

use hazumi::limits::LARGEST_SIZE;
use hazumi::{Part, Shape, Tiles, Vec2};

use super::{Look, Sheet};
use crate::format::field::Parse;
use crate::format::record::{Record, Slot::*, Slots, repeated_key};
use crate::problem::within;
use crate::{Color, Problem, Result, Value};

/// The look of one kind of tile. With a `frame` or an `image` it is a picture, and otherwise its shapes are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileLook {
    /// In place of the map's colours.
    pub fill: Option<Color>,
    /// In place of the map's tile set. It is drawn whole unless the kind has a `sheet` too.
    pub image: Option<String>,
    /// In px. Without it, the cell's size.
    pub image_size: Option<Vec2>,
    /// The picture's centre, from the cell's.
    pub image_position: Vec2,
    /// In place of the map's.
    pub sheet: Option<Sheet>,
    /// Which frame of the tile set.
    pub frame: Option<u64>,
    /// Mirrors the picture left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// Swaps its x and y, before the other flips.
    pub flip_diagonal: bool,
}

/// What is drawn in a cell of some kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileDrawing<'a> {
    /// The kind's look, if it has one.
    pub look: Option<&'a TileLook>,
    /// The shapes to draw, from the cell's centre.
    pub parts: Vec<Part>,
    /// Whether they are one box that fills the cell, so that a row of such cells can be drawn as one.
    pub is_full: bool,
}

impl Look {
    /// What is drawn for a kind, given as in [`Tiles::kinds`].
    pub fn tile_drawing(&self, tiles: &Tiles, (key, parts): &(char, Vec<Part>)) -> TileDrawing<'_> {
        let found = self.tile_looks.binary_search_by_key(key, |entry| entry.0);
        let look = found.ok().map(|index| &self.tile_looks[index].1);
        let has_fill = look.is_some_and(|look| look.fill.is_some());
        let is_picture = look.is_some_and(|look| look.frame.is_some() || look.image.is_some());
        let (size, mut drawn) = (tiles.size(), Vec::new());
        for part in parts.iter().filter(|part| has_fill || !(part.sensor || is_picture)) {
            drawn.push(part.clone());
        }
        if has_fill && parts.is_empty() {
            drawn = Tiles::built_in('#', size);
        }
        let is_full = matches!(drawn[..], [Part { shape: Shape::Box { size: own, rounding, .. }, position, angle, scale, .. }]
            if own == size && rounding == 0.0 && position == Vec2::ZERO && angle == 0.0 && scale == Vec2::new(1.0, 1.0));
        TileDrawing { look, parts: drawn, is_full }
    }
}

impl Record for TileLook {
    fn what(&self) -> &'static str {
        "a tile's look"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("fill", Plain(&mut self.fill)),
            ("image", Plain(&mut self.image)),
            ("imageSize", Ranged(&mut self.image_size, 0.0, LARGEST_SIZE)),
            ("imagePosition", Ranged(&mut self.image_position, -LARGEST_SIZE, LARGEST_SIZE)),
            ("sheet", Plain(&mut self.sheet)),
            ("frame", Plain(&mut self.frame)),
            ("flipX", Plain(&mut self.flip_x)),
            ("flipY", Plain(&mut self.flip_y)),
            ("flipDiagonal", Plain(&mut self.flip_diagonal)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

/// A number is a frame, and a string is a fill.
fn read_tile_look(value: &Value) -> Result<TileLook> {
    let mut look = TileLook::default();
    match value {
        Value::Number(_) => look.frame = Parse::parse(value)?,
        Value::String(_) => look.fill = Parse::parse(value)?,
        _ => look.read_keys(value)?,
    }
    if look.image.as_deref() == Some("") {
        return Err(Problem::new("must not be empty").at_key("image"));
    }
    Ok(look)
}

impl Parse for Vec<(char, TileLook)> {
    fn parse(value: &Value) -> Result<Self> {
        let Value::Object(entries) = value else {
            return Err(Problem::expected(r##"an object such as { "#": 0 }"##, value));
        };
        let mut order = Vec::new();
        for (index, (text, _)) in entries.iter().enumerate() {
            let key: char =
                text.parse().map_err(|_| Problem::new("must be one character").about_key(text))?;
            order.push([key.into(), index as u64]);
        }
        order.sort_unstable();
        let mut looks = Self::new();
        for [_, index] in order {
            let (text, look) = &entries[index as usize];
            let key = text.chars().next().unwrap_or_default();
            if looks.last().is_some_and(|last| last.0 == key) {
                return Err(repeated_key(text));
            }
            looks.push((key, within(text, read_tile_look(look))?));
        }
        Ok(looks)
    }

    fn write(&self) -> Value {
        let mut entries = Vec::new();
        for (key, look) in self {
            entries.push((key.to_string(), look.clone().write_keys()));
        }
        Value::Object(entries)
    }
}

//! Images that hold many frames: sprite sheets and tile sets.

use hazumi::limits::LARGEST_SIZE;
use hazumi::{Bounds, Vec2};

use crate::format::field::{Parse, check_range};
use crate::format::record::{Record, Slot::*, Slots, require};
use crate::problem::within;
use crate::{Result, Value};

/// How an image is cut into frames, in its own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// A frame's width and height.
    pub size: Vec2,
    /// To the left of the first frame, and above it.
    pub margin: Vec2,
    /// Between frames.
    pub spacing: f64,
}

impl Sheet {
    /// Frames with nothing round them.
    pub fn new(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    /// Where a frame lies in an image of this size. Frames run row by row from 0, and start again after the last.
    pub fn frame(&self, image: Vec2, frame: u64) -> Bounds {
        let size = Vec2::new(self.size.x.min(image.x), self.size.y.min(image.y));
        let pitch = size + Vec2::new(self.spacing, self.spacing);
        let count = |room: f64, pitch: f64| (((room + self.spacing) / pitch) as u64).max(1);
        let room = image - self.margin;
        let (columns, rows) = (count(room.x, pitch.x), count(room.y, pitch.y));
        let (column, row) = ((frame % columns) as f64, (frame / columns % rows) as f64);
        let corner = self.margin + Vec2::new(column * pitch.x, row * pitch.y);
        Bounds::new(corner, corner + size)
    }
}

impl Record for Sheet {
    fn what(&self) -> &'static str {
        "a sheet"
    }

    fn slots(&mut self) -> Slots<'_> {
        vec![
            ("size", Ranged(&mut self.size, 1.0, LARGEST_SIZE)),
            ("margin", Pair(&mut self.margin)),
            ("spacing", Ranged(&mut self.spacing, 0.0, LARGEST_SIZE)),
        ]
    }

    fn blank(&self) -> Self {
        Self::default()
    }
}

impl Parse for Sheet {
    fn parse(value: &Value) -> Result<Self> {
        let mut sheet = Self::default();
        sheet.read_keys(value)?;
        for side in [sheet.margin.x, sheet.margin.y] {
            within("margin", check_range(&side.into(), 0.0, LARGEST_SIZE))?;
        }
        require(value, &["size"]).map(|()| sheet)
    }

    fn write(&self) -> Value {
        self.write_keys()
    }
}

//! Animated PNG: every colour, and transparency.

use std::path::Path;

use anyhow::Result;

use super::Animation;
use super::change::Changes;
use crate::output::{Output, Staging};
use crate::picture::Raster;

pub struct Apng {
    writer: png::Writer<Output>,
    changes: Changes,
    staging: Staging,
}

impl Apng {
    pub fn new(path: &Path, like: &Raster, rate: u16, frames: u32) -> Result<Self> {
        const FOR_EVER: u32 = 0;
        let (staging, out) = Staging::single(path)?;
        let mut encoder = png::Encoder::new(out, like.pixmap.width(), like.pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(frames, FOR_EVER)?;
        encoder.set_frame_delay(1, rate)?;
        Ok(Self { writer: encoder.write_header()?, changes: Changes::default(), staging })
    }
}

impl Animation for Apng {
    fn add(&mut self, frame: &Raster) -> Result<()> {
        let change = self.changes.next(frame);
        // The writer checks each setting against the other, so go by way of a corner where any size fits.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(change.width as u32, change.height as u32)?;
        self.writer.set_frame_position(change.left as u32, change.top as u32)?;
        let bytes: Vec<u8> = change.pixels.iter().flat_map(|&(color, _)| color).collect();
        Ok(self.writer.write_image_data(&bytes)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.writer.finish()?;
        self.staging.commit()
    }
}

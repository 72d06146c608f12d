//! GIF: 255 colours a frame, and one more for "as before".

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::Animation;
use super::change::Changes;
use super::palette::Palette;
use crate::output::{Output, Staging};
use crate::picture::{Raster, Rgba};

pub struct Gif {
    encoder: Encoder<Output>,
    changes: Changes,
    rate: u32,
    frames: u32,
    staging: Staging,
}

impl Gif {
    pub fn new(path: &Path, like: &Raster, rate: u16) -> Result<Self> {
        let (staging, out) = Staging::single(path)?;
        let mut encoder =
            Encoder::new(out, like.pixmap.width().try_into()?, like.pixmap.height().try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, changes: Changes::default(), rate: rate.into(), frames: 0, staging })
    }

    /// In hundredths of a second, rounded so that the error never builds up.
    fn next_delay(&mut self) -> u16 {
        self.frames += 1;
        (100 * self.frames / self.rate - 100 * (self.frames - 1) / self.rate) as u16
    }
}

/// A GIF has no partial transparency.
fn on_white([red, green, blue, alpha]: Rgba) -> [u8; 3] {
    [red, green, blue].map(|channel| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8)
}

impl Animation for Gif {
    fn add(&mut self, frame: &Raster) -> Result<()> {
        let change = self.changes.next(frame);
        let fresh: Vec<_> =
            change.pixels.iter().map(|&(color, changed)| changed.then(|| on_white(color))).collect();
        let palette = Palette::of(fresh.iter().flatten().copied());
        let as_before = palette.colors.len() as u8;
        let frame = Frame {
            delay: self.next_delay(),
            dispose: DisposalMethod::Keep,
            transparent: Some(as_before),
            left: change.left.try_into()?,
            top: change.top.try_into()?,
            width: change.width.try_into()?,
            height: change.height.try_into()?,
            palette: Some([palette.colors.as_flattened(), &[0; 3]].concat()),
            buffer: fresh.iter().map(|color| color.map_or(as_before, |color| palette.index(color))).collect(),
            ..Frame::default()
        };
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.encoder.into_inner()?.flush()?;
        self.staging.commit()
    }
}

//! What differs from one frame to the next, which is all that an animation needs to store.

use crate::picture::{Raster, Rgba};

/// The smallest box that holds every changed pixel. A frame can't be empty, so it has at least one.
pub struct Change {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// Row by row, each with whether it changed.
    pub pixels: Vec<(Rgba, bool)>,
}

#[derive(Default)]
pub struct Changes {
    previous: Vec<Rgba>,
}

impl Changes {
    pub fn next(&mut self, frame: &Raster) -> Change {
        let (pixels, stride) = (frame.pixels(), frame.pixmap.width() as usize);
        let changed = |index: usize| self.previous.get(index) != Some(&pixels[index]);
        let mut corners: Option<[usize; 4]> = None;
        for (y, row) in pixels.chunks(stride).enumerate() {
            let start = y * stride;
            if self.previous.get(start..start + stride).map(<[Rgba]>::as_flattened)
                != Some(row.as_flattened())
            {
                let first = (0..stride).find(|x| changed(start + x)).unwrap_or(0);
                let last = (0..stride).rfind(|x| changed(start + x)).unwrap_or(0);
                let [left, top, right, _] = corners.unwrap_or([first, y, last, y]);
                corners = Some([left.min(first), top, right.max(last), y]);
            }
        }
        let [left, top, right, bottom] = corners.unwrap_or_default();
        let inside = (top..=bottom).flat_map(|y| y * stride + left..=y * stride + right);
        let inside = inside.map(|index| (pixels[index], changed(index))).collect();
        self.previous = pixels;
        Change { left, top, width: right - left + 1, height: bottom - top + 1, pixels: inside }
    }
}

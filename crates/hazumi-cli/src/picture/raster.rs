//! Draws on pixels, anti-aliased.

use std::io::Write;

use anyhow::{Context, Result};
use hazumi::{Pose, Vec2};
use resvg::tiny_skia::{
    self, Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, Pattern, Pixmap, Rect, SpreadMode,
    Transform,
};

use super::figure::{Figure, transform};
use super::{Image, Placing, Rgba, Style, Surface};
use crate::limits;

pub struct Raster {
    pub pixmap: Pixmap,
    /// Pixels to one of the scene's, along each axis. They differ by the rounding to whole pixels.
    scale: Vec2,
}

impl Raster {
    pub fn new(view: Vec2, scale: f64) -> Result<Self> {
        Self::stretched(view, [view.x, view.y].map(|side| (side * scale).round().max(1.0)))
    }

    /// Shows the view on this many pixels.
    pub fn stretched(view: Vec2, [width, height]: [f64; 2]) -> Result<Self> {
        limits::check_picture(width, height)?;
        let pixmap = Pixmap::new(width as u32, height as u32).context("the picture is too large")?;
        Ok(Self { pixmap, scale: Vec2::new(width / view.x, height / view.y) })
    }

    /// Not premultiplied, as files hold them.
    pub fn pixels(&self) -> Vec<Rgba> {
        let plain = |pixel: &tiny_skia::PremultipliedColorU8| {
            let color = pixel.demultiply();
            [color.red(), color.green(), color.blue(), color.alpha()]
        };
        self.pixmap.pixels().iter().map(plain).collect()
    }

    pub fn write_png(&self, out: &mut impl Write) -> Result<()> {
        Ok(out.write_all(&self.pixmap.encode_png()?)?)
    }

    fn place(&self, pose: Pose) -> Transform {
        transform(pose).post_scale(self.scale.x as f32, self.scale.y as f32)
    }
}

fn paint([red, green, blue, opacity]: Rgba, alpha: f64) -> Paint<'static> {
    let mut color = Color::from_rgba8(red, green, blue, opacity);
    color.apply_opacity(alpha as f32);
    Paint { shader: tiny_skia::Shader::SolidColor(color), ..Paint::default() }
}

impl Surface for Raster {
    fn scale(&self) -> f64 {
        self.scale.x
    }

    fn background(&mut self, [red, green, blue, alpha]: Rgba) -> Result<()> {
        self.pixmap.fill(Color::from_rgba8(red, green, blue, alpha));
        Ok(())
    }

    fn figure(&mut self, figure: &Figure, pose: Pose, style: Style) -> Result<()> {
        let Some(path) = &figure.path else { return Ok(()) };
        let place = self.place(pose);
        if style.fill[3] > 0 {
            self.pixmap.fill_path(path, &paint(style.fill, style.alpha), FillRule::Winding, place, None);
        }
        if style.has_stroke() {
            let (width, line_cap, line_join) = (style.line_width as f32, LineCap::Round, LineJoin::Round);
            let stroke = tiny_skia::Stroke { width, line_cap, line_join, ..Default::default() };
            self.pixmap.stroke_path(path, &paint(style.stroke, style.alpha), &stroke, place, None);
        }
        Ok(())
    }

    fn image(&mut self, image: &Image, placing: Placing, pose: Pose, alpha: f64) -> Result<()> {
        let size = placing.unturned_size();
        let [width, height] = [size.x, size.y].map(|side| side as f32);
        let Some(rect) = Rect::from_xywh(-width / 2.0, -height / 2.0, width, height) else { return Ok(()) };
        let (copy, quality) = if placing.pixelated && !image.is_vector() {
            (image.natural()?, FilterQuality::Nearest)
        } else {
            let pixels = Vec2::new(placing.size.x * self.scale.x, placing.size.y * self.scale.y);
            (image.resized(Placing { size: pixels, ..placing }.unturned_size())?, FilterQuality::Bilinear)
        };
        let (across, down) = (width / copy.width() as f32, height / copy.height() as f32);
        // Without the least stretch, the rasteriser snaps to whole pixels, and slow motion judders.
        let fit = Transform::from_row(across * 1.000_01, 0.0, 0.0, down, rect.left(), rect.top());
        let shader = Pattern::new(Pixmap::as_ref(&copy), SpreadMode::Pad, quality, alpha as f32, fit);
        let place = self.place(placing.pose(pose)).pre_concat(placing.flips());
        self.pixmap.fill_rect(rect, &Paint { shader, ..Paint::default() }, place, None);
        Ok(())
    }
}

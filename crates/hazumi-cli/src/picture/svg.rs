//! Draws as an SVG file that needs no other.

use std::io::Write;

use anyhow::Result;
use hazumi::{Pose, Vec2};
use resvg::tiny_skia::{Path, PathSegment, Point, Transform};

use super::figure::Figure;
use super::markup::escape;
use super::{Image, Placing, Rgba, Style, Surface};

pub struct Svg<W> {
    out: W,
    view: Vec2,
    scale: f64,
    /// The ids of the images embedded so far.
    embedded: Vec<u64>,
}

impl<W: Write> Svg<W> {
    pub fn begin(mut out: W, view: Vec2, scale: f64, title: &str) -> Result<Self> {
        let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (view, view * scale);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {x} {y}" "#
        )?;
        writeln!(out, r#"fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        if !title.is_empty() {
            writeln!(out, "<title>{}</title>", escape(title))?;
        }
        Ok(Self { out, view, scale, embedded: Vec::new() })
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(writeln!(self.out, "</svg>")?)
    }

    /// An SVG goes in as an image too, where its scripts and links can do nothing.
    fn embed(&mut self, image: &Image) -> Result<usize> {
        if let Some(index) = self.embedded.iter().position(|&id| id == image.id) {
            return Ok(index);
        }
        let (index, Vec2 { x, y }) = (self.embedded.len(), image.size);
        let (media_type, file) = image.file()?;
        let address = format!("data:{media_type};base64,{}", data_encoding::BASE64.encode(&file));
        writeln!(
            self.out,
            r#"<defs><image id="image{index}" width="{x}" height="{y}" href="{address}"/></defs>"#
        )?;
        self.embedded.push(image.id);
        Ok(index)
    }
}

/// To a thousandth, which no eye can tell from exact.
fn short(value: impl Into<f64>) -> f64 {
    (value.into() * 1000.0).round() / 1000.0 + 0.0
}

fn paint(property: &str, [red, green, blue, opacity]: Rgba, alpha: f64) -> String {
    let color = format!(r##" {property}="#{red:02x}{green:02x}{blue:02x}""##);
    match short(f64::from(opacity) / 255.0 * alpha) {
        0.0 => String::new(),
        1.0 => color,
        opacity => format!(r#"{color} {property}-opacity="{opacity}""#),
    }
}

fn placement(Pose { position, angle }: Pose) -> String {
    let degrees = angle.rem_euclid(std::f64::consts::TAU).to_degrees() as f32;
    let turn = if degrees == 0.0 { String::new() } else { format!(" rotate({degrees})") };
    format!("translate({} {}){turn}", short(position.x), short(position.y))
}

fn path_data(path: &Path) -> String {
    let pair = |point: Point| format!("{} {}", short(point.x), short(point.y));
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", pair(to)),
        PathSegment::LineTo(to) => format!("L{}", pair(to)),
        PathSegment::QuadTo(a, to) => format!("Q{} {}", pair(a), pair(to)),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {}", pair(a), pair(b), pair(to)),
        PathSegment::Close => "Z".into(),
    };
    path.segments().map(command).collect()
}

impl<W: Write> Surface for Svg<W> {
    fn scale(&self) -> f64 {
        self.scale
    }

    fn background(&mut self, color: Rgba) -> Result<()> {
        let Vec2 { x, y } = self.view;
        Ok(writeln!(self.out, r#"<rect width="{x}" height="{y}"{}/>"#, paint("fill", color, 1.0))?)
    }

    fn figure(&mut self, figure: &Figure, pose: Pose, style: Style) -> Result<()> {
        let mut paints = paint("fill", style.fill, style.alpha);
        if style.has_stroke() {
            paints += &format!(
                r#"{} stroke-width="{}""#,
                paint("stroke", style.stroke, style.alpha),
                style.line_width
            );
        }
        let Some(path) = figure.path.as_ref().filter(|_| !paints.is_empty()) else { return Ok(()) };
        let (x, y) = (short(pose.position.x), short(pose.position.y));
        Ok(match figure.circle {
            Some(radius) => writeln!(self.out, r#"<circle cx="{x}" cy="{y}" r="{radius}"{paints}/>"#),
            None => writeln!(
                self.out,
                r#"<path transform="{}" d="{}"{paints}/>"#,
                placement(pose),
                path_data(path)
            ),
        }?)
    }

    fn image(&mut self, image: &Image, placing: Placing, pose: Pose, alpha: f64) -> Result<()> {
        let (index, size) = (self.embed(image)?, placing.unturned_size());
        let mut fit = placement(placing.pose(pose));
        let flips @ Transform { sx, ky, kx, sy, .. } = placing.flips();
        if !flips.is_identity() {
            fit += &format!(" matrix({sx} {ky} {kx} {sy} 0 0)");
        }
        let (across, down) = (size.x / image.size.x, size.y / image.size.y);
        fit += &format!(" translate({} {}) scale({across} {down})", size.x / -2.0, size.y / -2.0);
        // The attribute is SVG 1.1's word for it, and the style is the one that browsers heed.
        let crisp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
        let crisp = if placing.pixelated { crisp } else { "" };
        Ok(writeln!(self.out, r##"<use href="#image{index}" transform="{fit}" opacity="{alpha}"{crisp}/>"##)?)
    }
}

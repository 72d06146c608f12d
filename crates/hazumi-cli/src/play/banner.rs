//! An error, written across the top of the window.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use unicode_width::UnicodeWidthChar;

use crate::picture::markup;

const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 18;
/// Of the built-in font at 13 px, rounded up.
const COLUMN_WIDTH: usize = 8;
const MOST_LINES: usize = 12;

/// The terminal has the excerpt under the message's first line; here, wrapping would garble it.
pub fn draw(message: &str, pixels: u32, pixel_ratio: f64) -> Result<Pixmap> {
    let width = (f64::from(pixels) / pixel_ratio).ceil() as usize;
    let mut lines =
        wrap(message.lines().next().unwrap_or_default(), width.saturating_sub(2 * MARGIN) / COLUMN_WIDTH);
    lines.truncate(MOST_LINES);
    let height = 2 * MARGIN + LINE_HEIGHT * lines.len();
    let text = lines.iter().enumerate().map(|(index, line)| {
        format!(
            r#"<text x="{MARGIN}" y="{}">{}</text>"#,
            MARGIN + 13 + LINE_HEIGHT * index,
            markup::escape(line)
        )
    });
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace"
        font-size="13" fill="#fff"><rect width="100%" height="100%" fill="#991b1b"/>{}</svg>"##,
        text.collect::<String>()
    );
    let mut pixmap =
        Pixmap::new(pixels, (height as f64 * pixel_ratio) as u32).context("the window is too small")?;
    let scale = Transform::from_scale(pixel_ratio as f32, pixel_ratio as f32);
    resvg::render(&markup::parse(svg.as_bytes())?, scale, &mut pixmap.as_mut());
    Ok(pixmap)
}

/// Breaks at spaces, and inside a word only when it is longer than a line.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let width = |text: &str| text.chars().filter_map(UnicodeWidthChar::width).sum::<usize>();
    let (mut lines, mut line) = (Vec::new(), String::new());
    for character in text.chars() {
        if width(&line) >= columns.max(1) {
            let carried = line.rfind(' ').map(|space| line.split_off(space + 1)).unwrap_or_default();
            lines.push(std::mem::replace(&mut line, carried));
        }
        line.push(character);
    }
    lines.push(line);
    lines
}

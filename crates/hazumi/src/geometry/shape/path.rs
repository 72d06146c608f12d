//! SVG path data as lines and circular arcs, the two strokes that a ball can be swept against exactly.

mod fit;
mod scanner;
#[cfg(test)]
mod tests;

use crate::base::limits;
use crate::{Error, Result, Vec2};
use fit::Pen;
use scanner::Scanner;

/// A thin piece of a path, in its body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stroke {
    /// A straight piece.
    Line {
        /// One end.
        from: Vec2,
        /// The other end.
        to: Vec2,
    },
    /// A piece of a circle, clockwise on screen from `start` to `end`.
    Arc {
        /// The circle's centre.
        centre: Vec2,
        /// The circle's radius, in px.
        radius: f64,
        /// Radians from the x axis.
        start: f64,
        /// Radians from the x axis; above `start`.
        end: f64,
    },
}

/// Reads the `d` attribute of an SVG path. Curves become arcs that meet without a kink.
pub(crate) fn strokes(data: &str) -> Result<Vec<Stroke>> {
    let mut scanner = Scanner::new(data);
    let mut pen = Pen::default();
    let (mut at, mut start) = (Vec2::ZERO, Vec2::ZERO);
    // The last curve's final control point, which a smooth curve mirrors.
    let mut control = Vec2::ZERO;
    let mut previous = None;
    while let Some(command) = scanner.command(previous)? {
        let origin = if command.is_ascii_lowercase() { at } else { Vec2::ZERO };
        let mirrored_after = |commands: &[u8]| match previous {
            Some(previous) if commands.contains(&previous.to_ascii_uppercase()) => at * 2.0 - control,
            _ => at,
        };
        let letter = command.to_ascii_uppercase();
        at = match letter {
            b'M' => {
                start = scanner.point(origin)?;
                pen.move_to(start)
            }
            b'L' => pen.line_to(scanner.point(origin)?),
            b'H' => pen.line_to(Vec2::new(scanner.coordinate(origin.x)?, at.y)),
            b'V' => pen.line_to(Vec2::new(at.x, scanner.coordinate(origin.y)?)),
            b'C' | b'S' => {
                let first = if letter == b'C' { scanner.point(origin)? } else { mirrored_after(b"CS") };
                control = scanner.point(origin)?;
                pen.cubic([at, first, control, scanner.point(origin)?])
            }
            b'Q' | b'T' => {
                control = if letter == b'Q' { scanner.point(origin)? } else { mirrored_after(b"QT") };
                let to = scanner.point(origin)?;
                pen.cubic([at, at.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to])
            }
            b'A' => {
                let radii = scanner.point(Vec2::ZERO)?;
                let tilt = scanner.coordinate(0.0)?.to_radians();
                let (large, clockwise) = (scanner.flag()?, scanner.flag()?);
                pen.ellipse([at, scanner.point(origin)?], radii, tilt, large, clockwise)
            }
            _ => pen.line_to(start),
        };
        if pen.is_full() {
            return Err(scanner.error(&format!("needs more than {} lines and arcs", limits::POINTS)));
        }
        if pen.is_out_of_range() {
            return Err(scanner.too_far());
        }
        previous = Some(command);
    }
    if pen.strokes.is_empty() {
        return Err(Error::invalid("data", "must draw something, as \"M 0 0 L 100 0\" does"));
    }
    Ok(pen.strokes)
}

//! SVG path data as lines and circular arcs, the two strokes that a ball can be swept against exactly; or as
//! straight edges round what it fills.

mod fit;
mod flatten;
#[cfg(test)]
mod tests;

use svgtypes::{PathParser, PathSegment};

use crate::base::limits;
use crate::{Error, Result, Vec2};
use fit::Pen;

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

/// Which parts of a solid path are filled, as in SVG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// What an odd number of outlines go round, so that an inner subpath is a hole.
    #[default]
    EvenOdd,
    /// What the outlines wind round more often one way than the other.
    NonZero,
}

/// How far a thin path's arcs may be from its curves, in px, unless it says otherwise.
pub(super) const STROKE_TOLERANCE: f64 = 0.04;
/// The same for a solid path's edges. They cost more than arcs do.
const FILL_TOLERANCE: f64 = 0.1;
/// The share of that within which a solid path is first drawn, to give the points that its corners are chosen from.
const DRAFT: f64 = 1.0 / 32.0;
/// A straight line longer than this many tolerances is kept as it is, so that a level floor stays level.
const LONG_LINE: f64 = 10.0;

/// Reads the `d` attribute of an SVG path. Curves become arcs that meet without a kink.
#[inline(never)]
pub(crate) fn strokes(data: &str, scale: Vec2, tolerance: Option<f64>) -> Result<Vec<Stroke>> {
    Ok(draw(data, Pen::new(scale, tolerance.unwrap_or(STROKE_TOLERANCE), None))?.strokes)
}

/// An arc round the origin, which `scale` makes part of an ellipse.
pub(crate) fn stretched_arc(radius: f64, start: f64, sweep: f64, scale: Vec2) -> Vec<Stroke> {
    let mut pen = Pen::new(scale, STROKE_TOLERANCE, None);
    let first = Vec2::from_angle(start);
    pen.move_to(first * radius);
    pen.curve(&|t| {
        let unit = first.rotate(sweep * t);
        (unit * radius, unit.perp() * radius)
    });
    pen.strokes
}

/// The corners of each subpath, with curves made into as few edges as the tolerance allows.
pub(crate) fn rings(data: &str, scale: Vec2, tolerance: Option<f64>) -> Result<Vec<Vec<Vec2>>> {
    let tolerance = tolerance.unwrap_or(FILL_TOLERANCE);
    let pen = draw(data, Pen::new(scale, DRAFT * tolerance, Some(LONG_LINE * tolerance)))?;
    let (mut rings, mut ring, mut run) = (Vec::new(), Vec::new(), Vec::new());
    let mut pins = &pen.pins[..];
    for (index, stroke) in pen.strokes.iter().enumerate() {
        let &Stroke::Line { from, to } = stroke else { continue };
        if run.is_empty() {
            run.push(from);
        }
        run.push(to);
        let (mut is_pinned, mut is_last) = (false, false);
        while let [pin, rest @ ..] = pins
            && pin.strokes <= index + 1
        {
            is_pinned |= pin.strokes > index;
            is_last |= pin.strokes > index && pin.ends_subpath;
            pins = rest;
        }
        if is_pinned {
            flatten::flatten(&run, (1.0 - DRAFT) * tolerance, &mut ring);
            run.clear();
        }
        if is_last {
            ring.push(to);
            rings.push(std::mem::take(&mut ring));
        }
    }
    Ok(rings)
}

#[inline(never)]
fn draw(data: &str, pen: Pen) -> Result<Pen> {
    // A comma may stand wherever a space may, which is looser than SVG's grammar.
    let data = data.replace([',', '\x0c'], " ");
    let mut cursor =
        Cursor { pen, at: Vec2::ZERO, start: Vec2::ZERO, cubic_control: None, quadratic_control: None };
    for (index, segment) in PathParser::from(data.as_str()).enumerate() {
        let segment = segment.map_err(|error| syntax_error(&error, &data, index == 0))?;
        let refuse = |reason| Err(Error::invalid("data", format!("{reason} at command {}", index + 1)));
        if cursor.draw(segment).is_none() || cursor.pen.is_out_of_range() {
            return refuse(format!("goes beyond {} px", limits::LARGEST_SIZE as u64));
        }
        if cursor.pen.is_full() {
            return refuse(format!("needs more than {} lines and arcs", limits::POINTS));
        }
    }
    if cursor.pen.strokes.is_empty() {
        return Err(Error::invalid("data", "must draw something, as \"M 0 0 L 100 0\" does"));
    }
    cursor.pen.pin(true);
    Ok(cursor.pen)
}

fn syntax_error(error: &svgtypes::Error, data: &str, is_first: bool) -> Error {
    let (reason, place) = match *error {
        svgtypes::Error::UnexpectedData(place) if is_first => ("must begin with M or m", place),
        svgtypes::Error::UnexpectedData(place) => {
            ("needs a command (one of MLHVCSQTAZ), or in an arc a flag (0 or 1),", place)
        }
        svgtypes::Error::InvalidNumber(place) => ("needs a number", place),
        _ => ("needs a number", data.chars().count() + 1),
    };
    Error::invalid("data", format!("{reason} at character {place}"))
}

/// What SVG carries from one command to the next. `svgtypes` can keep this too, but then turns arcs into cubics.
struct Cursor {
    pen: Pen,
    at: Vec2,
    /// Where the subpath began.
    start: Vec2,
    /// The last control point, if the last command was a curve of that degree. A smooth curve mirrors it.
    cubic_control: Option<Vec2>,
    quadratic_control: Option<Vec2>,
}

impl Cursor {
    /// Gives `None` if a number is out of range.
    fn draw(&mut self, segment: PathSegment) -> Option<()> {
        let at = self.at;
        let origin = if segment.is_abs() { Vec2::ZERO } else { at };
        let bounded = |number: f64| (number.abs() <= limits::LARGEST_SIZE).then_some(number);
        let point = |x: f64, y: f64| Some(Vec2::new(bounded(origin.x + x)?, bounded(origin.y + y)?));
        let [smooth_cubic, smooth_quadratic] = [self.cubic_control.take(), self.quadratic_control.take()]
            .map(|control| control.map_or(at, |control| at * 2.0 - control));
        self.at = match segment {
            PathSegment::MoveTo { x, y, .. } => {
                self.start = point(x, y)?;
                self.pen.move_to(self.start)
            }
            PathSegment::LineTo { x, y, .. } => self.pen.line_to(point(x, y)?),
            PathSegment::HorizontalLineTo { x, .. } => self.pen.line_to(Vec2::new(point(x, 0.0)?.x, at.y)),
            PathSegment::VerticalLineTo { y, .. } => self.pen.line_to(Vec2::new(at.x, point(0.0, y)?.y)),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                self.cubic(point(x1, y1)?, point(x2, y2)?, point(x, y)?)
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                self.cubic(smooth_cubic, point(x2, y2)?, point(x, y)?)
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => self.quadratic(point(x1, y1)?, point(x, y)?),
            PathSegment::SmoothQuadratic { x, y, .. } => self.quadratic(smooth_quadratic, point(x, y)?),
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                let (radii, tilt) = (Vec2::new(bounded(rx)?, bounded(ry)?), bounded(x_axis_rotation)?);
                self.pen.ellipse([at, point(x, y)?], radii, tilt.to_radians(), large_arc, sweep)
            }
            PathSegment::ClosePath { .. } => self.pen.line_to(self.start),
        };
        Some(())
    }

    fn cubic(&mut self, first: Vec2, second: Vec2, to: Vec2) -> Vec2 {
        self.cubic_control = Some(second);
        self.pen.cubic([self.at, first, second, to])
    }

    fn quadratic(&mut self, control: Vec2, to: Vec2) -> Vec2 {
        self.quadratic_control = Some(control);
        self.pen.cubic([self.at, self.at.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to])
    }
}

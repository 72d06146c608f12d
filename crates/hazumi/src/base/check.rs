//! Range checks shared by every definition, so that all errors are worded alike.

use crate::base::limits;
use crate::{Error, Result, Vec2, show_number};

/// Refuses NaN and anything outside `low..=high`.
#[inline(never)]
pub(crate) fn range(field: &str, value: f64, low: f64, high: f64) -> Result<()> {
    if (low..=high).contains(&value) { Ok(()) } else { Err(out_of_range(field, value, low, high)) }
}

#[cold]
fn out_of_range(field: &str, value: f64, low: f64, high: f64) -> Error {
    let plain = |number| {
        let shown = show_number(number);
        shown.strip_suffix(".0").unwrap_or(&shown).to_owned()
    };
    let reason = if !value.is_finite() {
        format!("must be a finite number, not {}", plain(value))
    } else if value < low {
        format!("must be at least {}, not {}", plain(low), plain(value))
    } else {
        format!("must be at most {}, not {}", plain(high), plain(value))
    };
    Error::invalid(field, reason)
}

/// Refuses anything larger than `limit` in either direction.
#[inline(never)]
pub(crate) fn magnitude(field: &str, value: f64, limit: f64) -> Result<()> {
    range(field, value, -limit, limit)
}

#[inline(never)]
pub(crate) fn vector(field: &str, value: Vec2, limit: f64) -> Result<()> {
    match [value.x, value.y].into_iter().find(|part| !(-limit..=limit).contains(part)) {
        Some(part) => Err(out_of_range(field, part, -limit, limit)),
        None => Ok(()),
    }
}

#[inline(never)]
pub(crate) fn point(field: &str, value: Vec2) -> Result<()> {
    vector(field, value, limits::COORDINATE)
}

#[inline(never)]
pub(crate) fn angle(field: &str, value: f64) -> Result<()> {
    magnitude(field, value, limits::ANGLE)
}

/// A radius, width or other extent that must be above zero.
#[inline(never)]
pub(crate) fn size(field: &str, value: f64) -> Result<()> {
    range(field, value, limits::SMALLEST_SIZE, limits::LARGEST_SIZE)
}

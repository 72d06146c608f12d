//! Hazumi's scene format.

/// The built-in image `cat`, as SVG.
pub const CAT: &str = include_str!("../assets/cat.svg");

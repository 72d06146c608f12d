//! The scenes that come with Hazumi.

use crate::{Source, suggest};

macro_rules! scenes {
    ($($name:literal),+) => {
        /// Their names, simplest first.
        pub const NAMES: &[&str] = &[$($name),+];
        const TEXTS: &[&str] = &[$(include_str!(concat!("../scenes/", $name, ".json"))),+];
    };
}

scenes!(
    "slope", "ledge", "ramps", "spring", "follow", "yoyo", "cradle", "bridge", "drum", "marbles", "car",
    "plinko", "pile"
);

/// The text of the scene with this name.
pub fn source(name: &str) -> Option<Source> {
    NAMES.iter().position(|known| *known == name).map(|index| Source::new(TEXTS[index]))
}

/// The name that a misspelt one most likely stands for.
pub fn suggest(name: &str) -> Option<&'static str> {
    suggest::nearest(name, &mut NAMES.iter().copied())
}

/// The built-in image `"cat"`, as SVG.
pub const CAT: &str = include_str!("../assets/cat.svg");

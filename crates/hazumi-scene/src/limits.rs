//! The largest scenes that are accepted, on top of the engine's own [`hazumi::limits`].

/// The newest version of the scene format that this release reads, and the one it writes.
pub const VERSION: u32 = 2;
/// Bytes in a scene file.
pub const FILE_SIZE: usize = 1 << 30;
/// Lists and objects inside one another, in a whole scene.
pub const DEPTH: usize = 64;
/// Lists and objects inside one another, in a body's `data`.
pub const DATA_DEPTH: usize = 32;
/// Values in one body, spring or joint of a file, and in the rest of the file together.
pub const VALUES: usize = 5_000_000;
/// Values that grids and emitters may make by repeating their bodies. Four bytes of text count as one.
pub const REPEATED_VALUES: u64 = 100_000_000;
/// Bytes in a name or tag.
pub const NAME: usize = 1_000;
/// Bytes in a title, a description, an image's address or a path's data.
pub const TEXT: usize = 16 << 20;
/// The view's width or height, in px. The least is 1.
pub const VIEW_SIZE: f64 = 1e6;
/// Controls in a scene; grids and emitters each have the same limit.
pub const RULES: usize = 10_000;
/// Bodies a second from one emitter.
pub const EMITTER_RATE: f64 = 1e6;
/// The length of a trail, in seconds.
pub const TRAIL: f64 = 600.0;
/// Keys held at once; fingers have the same limit.
pub const HELD: usize = 128;

//! Scene files for the [`hazumi`] physics engine, and the live [`Scene`] that they load into: a world with
//! names, looks, controls and emitters.
//!
//! ```
//! use hazumi_scene::Source;
//!
//! let text = r#"{ "walls": true, "bodies": [
//!     { "name": "ball", "position": [200, 100], "shape": { "type": "circle", "radius": 30 } }
//! ] }"#;
//! let mut scene = Source::new(text).load()?;
//! for _ in 0..120 {
//!     scene.step();
//! }
//! let ball = scene.world().body(scene.body("ball")?)?;
//! assert!((ball.position().y - 370.0).abs() < 0.5);
//! # Ok::<(), hazumi_scene::Problem>(())
//! ```
//!
//! One validator reads a [`Value`], whether that came from text or from a JavaScript object, so both get the
//! same checks and the same words.
//!
//! | Feature | Adds |
//! |---|---|
//! | `text` | `Source`, which reads scene text, and `Value::to_json` |
//! | `builtin` | `builtin`, the scenes that come with Hazumi |
//! | `schema` | `SCHEMA`, for editors |

#[cfg(feature = "builtin")]
pub mod builtin;
pub mod codec;
mod color;
mod format;
pub mod limits;
mod problem;
mod scene;
mod suggest;
#[cfg(feature = "text")]
mod text;
mod value;
mod warnings;

pub use color::Color;
pub use format::{
    KEYS, LinePaint, Look, Paint, Sheet, TileDrawing, TileLook, read_angle, read_body_def, read_mask,
    read_point, read_shape, read_tuning,
};
pub use problem::{Location, Problem, Result};
pub use scene::{Input, Motion, Scene, SceneCheckpoint};
#[cfg(feature = "text")]
pub use text::Source;
pub use value::Value;
pub use warnings::check;

/// The JSON Schema (draft 7) of a scene file, with a description of every key.
#[cfg(feature = "schema")]
pub const SCHEMA: &str = include_str!("../scene.schema.json");

/// Runs the Rust example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/scenes.md")]
struct Manual;

//! A 2D physics engine for games and motion. Bounces and springs are exact, nothing tunnels, and every machine gives
//! the same bits.
//!
//! ```
//! use hazumi::{BodyDef, Shape, World};
//!
//! let mut world = World::default();
//! world.add(BodyDef::fixed(Shape::line([0.0, 0.0], [250.0, 0.0])).position([50.0, 200.0]).angle(0.26))?;
//! let ball = world.add(BodyDef::dynamic(Shape::circle(30.0)).position([100.0, 100.0]).bounce(0.6))?;
//! world.step();
//! let y: f64 = world.body(ball)?.position().y;
//! assert!((y - 100.1).abs() < 1e-12);
//! # Ok::<(), hazumi::Error>(())
//! ```
//!
//! Units are pixels, seconds and radians, with y pointing down, so positive angles turn clockwise on screen.
//! Definitions go in and ids come out. A call that returns an [`Error`] has changed nothing.

#[macro_use]
mod reserve;

mod arena;
mod body;
mod builder;
mod cache;
mod check;
mod classic;
mod clock;
mod collide;
mod contact;
mod crew;
mod error;
mod event;
mod foresight;
mod islands;
mod joint;
pub mod limits;
mod link;
mod math;
pub mod motion;
mod neighbours;
mod path;
mod query;
mod sensor;
mod settings;
mod shape;
mod show;
mod sleep;
mod snapshot;
mod solver;
mod sort;
mod spring;
mod step;
mod sweep;
mod tolerance;
mod tuning;
mod world;

pub use arena::{BodyId, JointId, SpringId};
pub use body::{Body, BodyDef, BodyMut, BodyType};
pub use clock::Clock;
pub use contact::ContactPoint;
pub use error::{Error, Result};
pub use event::{Event, EventKinds, Hit};
pub use foresight::{AimDef, Launch, PredictDef, PredictedHit, PredictedSensor, Prediction};
pub use joint::{JointDef, JointKind, JointState, Motor};
pub use link::End;
pub use math::{Bounds, Pose, Vec2};
pub use query::{CastHit, Filter};
pub use settings::{Settings, Stepping};
pub use shape::{Combine, Material, Part, Shape, Stroke};
#[doc(hidden)]
pub use show::show_number;
pub use spring::SpringDef;
pub use tuning::Tuning;
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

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
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Make a world and run it | [`World`], [`Settings`], and a [`Clock`] to turn frame times into steps |
//! | Add bodies | [`BodyDef`], [`Shape`], [`Part`], [`Material`] |
//! | Read and push them | [`Body`], [`BodyMut`] |
//! | Tie them together | [`JointDef`], [`Motor`], [`SpringDef`], [`Tuning`] |
//! | Learn what happened | [`Event`], [`Hit`], [`World::contacts_of`] |
//! | Make wind, planets and water | [`Field`], [`World::explode`] |
//! | Make a platformer | [`Character`], [`Tiles`] |
//! | Ask what is where | [`World::cast_ray`], [`World::cast_shape`], [`Filter`] |
//! | Look ahead | [`World::predict`], [`World::aim`] |
//! | Save and roll back | [`World::snapshot`], [`World::checkpoint`] |
//! | Animate without a world | [`motion`] |
//! | Know the largest values | [`limits`] |
//!
//! # Coming from Box2D
//!
//! There is no bullet flag and no restitution threshold: every impact is found at its own time, between any two bodies.
//! A static body is called *fixed*, and restitution *bounce*. The step's length is a setting, not an argument.
//!
//! # Features
//!
//! `threads` adds `World::set_threads`, which shares a large world's step among threads and gives the same bits.

mod base;
mod geometry;
mod model;
pub mod motion;
mod step;
mod world;

pub use base::arena::{BodyId, JointId, SpringId};
pub use base::error::{Error, Result};
pub use base::limits;
pub use base::math::{Bounds, Pose, Vec2};
#[doc(hidden)]
pub use base::show::show_number;
pub use geometry::shape::{Combine, FillRule, Material, Part, PartRef, Shape, Stroke, Tiles};
pub use model::body::{Body, BodyDef, BodyType};
pub use model::character::{Character, Surface};
pub use model::event::{Event, EventKinds, Hit};
pub use model::field::Field;
pub use model::joint::{JointDef, JointKind, Motor};
pub use model::link::End;
pub use model::settings::{Settings, Stepping};
pub use model::spring::SpringDef;
pub use motion::clock::Clock;
pub use motion::tuning::Tuning;
pub use world::{
    AimDef, BodyContact, BodyMut, CastHit, Checkpoint, ContactPoint, Explosion, Filter, JointState, Launch,
    PredictDef, PredictedHit, PredictedSensor, Prediction, World,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

#[cfg(doctest)]
#[doc = concat!(
    include_str!("../../../docs/gameplay.md"),
    include_str!("../../../docs/rollback.md"),
    include_str!("../../../docs/platformer.md")
)]
struct GameplayManual;

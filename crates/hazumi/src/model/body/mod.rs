//! Bodies: how they are described, stored and read.

mod archive;
mod build;
mod def;
mod filter;

mod info;
mod read;
mod state;
mod store;

pub(crate) use archive::SavedBodies;
pub(crate) use build::Build;
pub use def::{BodyDef, BodyType};

pub(crate) use filter::Ignored;
pub(crate) use info::{Drive, Info, LastDrive, Link, Rest};
pub use read::Body;
pub(crate) use state::{Flags, Motion, State, SweptAabb};
pub(crate) use store::Bodies;

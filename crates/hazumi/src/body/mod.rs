//! Bodies: how they are described, stored, read and changed.

mod build;
mod def;
mod edit;
mod info;
mod read;
mod state;
mod store;

pub(crate) use build::Build;
pub use def::{BodyDef, BodyType};
pub use edit::BodyMut;
pub(crate) use info::{Drive, Info, Link};
pub use read::Body;
pub(crate) use state::{Flags, State};
pub(crate) use store::Bodies;

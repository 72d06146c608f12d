//! Bodies: how they are described, stored, read and changed.

mod def;
mod edit;
mod read;
mod state;
mod store;

pub use def::{BodyDef, BodyType};
pub use edit::BodyMut;
pub use read::Body;
pub(crate) use state::{Flags, State};
pub(crate) use store::{Bodies, Build, Drive, Link};

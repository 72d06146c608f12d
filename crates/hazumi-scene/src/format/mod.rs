//! The vocabulary of a scene file: a record for each kind of object, which lists its keys once, for both
//! reading and writing. The engine checks its own ranges, so they are not repeated here.

mod body;
mod control;
mod field;
mod gameplay;
mod joint;
mod link;
mod look;
mod record;
mod repeat;
mod settings;
mod shape;
mod spring;
mod tiles;
mod tuning;

pub use body::read_body_def;
pub(crate) use body::{BodySpec, Home, LeaveView, Traits};
pub use control::KEYS;
pub(crate) use control::{Control, Place, Trigger, Walk, read_place};
pub(crate) use field::{Parse, Text, check_range, each};
pub use field::{read_angle, read_mask, read_point};
pub(crate) use joint::{JointSpec, check_joint_key};
pub(crate) use link::LinkTraits;

pub use look::{LinePaint, Look, Paint, Sheet, TileDrawing, TileLook};
pub(crate) use record::{Record, Slot, Slots, require};

pub(crate) use repeat::Grid;
pub(crate) use settings::{SceneSettings, Side};
pub use shape::read_shape;
pub(crate) use spring::SpringSpec;
pub use tuning::read_tuning;

//! Joints. Each island of jointed bodies is solved directly, so a chain holds whatever hangs from it.

mod equations;
mod laws;
mod measure;
mod network;
mod recipe;

pub(crate) use equations::{Equation, Node};
pub(crate) use network::{Network, Sources};

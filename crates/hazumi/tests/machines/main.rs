//! Gears, pulleys and winches against mechanics, and the calls that follow joints.

#[allow(dead_code, unused_imports, reason = "the mechanics tests use the rest")]
#[path = "../mechanics/kit.rs"]
mod kit;

mod definitions;
mod gears;
mod pulleys;
mod swipes;
mod teleports;
mod winches;

//! What everything else is built on, with no physics in it.

pub mod aabb;
pub mod arena;
pub mod builder;
pub mod check;
pub mod error;
pub mod executor;
pub mod limits;
pub mod math;
pub mod recent;
pub mod rows;
pub mod show;
pub mod simd;
pub mod slot_set;
pub mod sort;
pub mod sorted_map;
pub mod tolerance;
pub mod union_find;

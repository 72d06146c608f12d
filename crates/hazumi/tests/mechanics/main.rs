//! The engine against closed forms and conservation laws.

mod arcs;
mod bodies;
mod bounces;
mod energy;
mod joints;
mod kit;
mod polygons;
mod properties;
mod resting;
mod sleep;
mod springs;

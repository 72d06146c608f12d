//! Scene text: JSON with comments and trailing commas, in UTF-8 or UTF-16.

mod decode;
mod locate;
mod parser;
mod source;
mod write;

pub use source::Source;

//! The formats that teams declare in plain Markdown: markers, and fields with a key.
//!
//! `declaration` reads a template into a `Format`. `search` finds the lines of a message and the
//! format that fits them best. Both start from the shapes in `line`.

pub mod declaration;
mod fences;
mod fields;
mod grammar;
mod language;
mod lexer;
mod line;
mod lower;
mod placement;
mod record;
mod search;
mod stretches;
mod tree;

pub(super) use language::Team;
pub use line::key_and_value;
pub use search::{Finder, Found};

//! Reads a template into the parts of a format.

mod error;
mod grammar;
mod parts;
mod rows;

pub use error::TemplateError;
pub use grammar::is_value;
pub use parts::{Declared, Source, read};
pub use rows::{is_marker, liacl_type};

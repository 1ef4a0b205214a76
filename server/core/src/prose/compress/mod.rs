//! Makes a document shorter by cutting filler until there is none left to cut.

mod compose;
mod rounds;

pub use crate::prose::filler::{Level, Options};
pub use rounds::{compress, compress_range};

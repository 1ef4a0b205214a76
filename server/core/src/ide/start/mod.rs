//! What an agent starts with, in the forms that an editor shows.

mod map;
mod record;

pub use map::{Row, RowKind, StartMap};
pub use record::{Share, Standing, Start};

//! A team's codes, read from the tables, lists and `CODE = meaning` lines that people already write.

mod candidate;
mod collect;
mod inline;
mod kinds;
mod line;
mod listed;
mod table;

pub use candidate::is_code;
pub(crate) use collect::read;
pub use kinds::looks_like_path;
pub use table::cells;

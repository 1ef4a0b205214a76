//! Codes and their meanings: the built-in ones, a team's own, and the scope that joins them.

mod builtin;
mod entry;
mod scope;
mod suggest;

pub use builtin::{Form, Vocabulary, is_greek_letter};
pub use entry::{Dialect, Entry, Kind, Origin};
pub use scope::{Dictionary, Scope};
pub use suggest::{nearest_name, suggest};

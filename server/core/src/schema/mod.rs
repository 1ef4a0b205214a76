//! What may stand in a message: codes, message forms and settings, the built-in ones and a team's alike.

mod builtin;
mod entry;
mod scope;
pub mod settings;
mod suggest;

pub use builtin::{Form, Vocabulary, is_greek_letter};
pub use entry::{Dialect, Entry, Kind, Origin};
pub use scope::{Dictionary, Scope};
pub use suggest::{nearest_name, suggest};

//! What may stand in a message: codes, message forms and settings, the built-in ones and a team's alike.

mod agent;
mod builtin;
mod dialect;
mod dictionary;
mod entry;
mod form;
mod form_spec;
mod format;
mod format_words;
mod formats;
mod kind;
mod lookalikes;
mod party;
mod scope;
pub mod settings;
mod spellings;
mod suggest;

pub use agent::Agent;
pub use builtin::{Vocabulary, is_greek_letter};
pub use dialect::Dialect;
pub use dictionary::Dictionary;
pub use entry::{Entry, Origin};
pub use form::{Form, Forms};
pub use format::{Content, Format, Need, Part, Parts};
pub use format_words::{FormatWord, FormatWords};
pub use formats::{Formats, MAX_CANDIDATES};
pub use kind::Kind;
pub use party::Party;
pub use scope::Scope;
pub use spellings::folded;
pub use suggest::{nearest_name, suggest};

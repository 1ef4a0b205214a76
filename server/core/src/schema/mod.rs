//! What may stand in a message: codes, message forms and settings, the built-in ones and a team's alike.

mod agent;
mod builtin;
mod dialect;
mod dictionary;
mod entry;
mod form;
mod form_spec;
mod kind;
mod lookalikes;
mod scope;
pub mod settings;
mod suggest;

pub use agent::Agent;
pub use builtin::{Vocabulary, is_greek_letter};
pub use dialect::Dialect;
pub use dictionary::Dictionary;
pub use entry::{Entry, Origin};
pub use form::{Form, Forms};
pub use kind::Kind;
pub use scope::Scope;
pub use suggest::{nearest_name, suggest};

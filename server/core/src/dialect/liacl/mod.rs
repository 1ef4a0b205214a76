//! LIACL: a message of several lines, from `@MSG` to `@END`.

mod codes;
mod declared;
mod english;
mod fields;
mod grammar;
mod keys;
mod language;
mod layout;
mod lexer;
mod lower;
mod memory;
mod pointer;
mod record;
mod scan;
mod slot;
mod timestamp;
mod tree;

pub(super) use keys::known_field;
pub use language::Liacl;

//! TALC: one message to a line, `T1|KEY:value|…`.

mod english;
mod escape;
mod fields;
mod grammar;
mod language;
mod lexer;
mod lower;
mod record;
mod scan;
mod slot;
mod tree;

pub use language::Talc;

//! TALC: one message to a line, `T1|KEY:value|…`.

mod english;
mod grammar;
mod lower;
mod record;
mod scan;
mod slot;
mod tree;

pub use grammar::Talc;

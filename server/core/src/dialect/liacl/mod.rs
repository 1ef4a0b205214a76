//! LIACL: lines (`line`) are grouped into frames (`frame`), and a frame into a message (`tree`).

mod codes;
mod english;
mod frame;
mod grammar;
mod keys;
mod layout;
mod line;
mod lower;
mod memory;
mod pointer;
mod record;
mod scan;
mod slot;
mod timestamp;
mod tree;

pub use grammar::Liacl;
use keys::known_field;

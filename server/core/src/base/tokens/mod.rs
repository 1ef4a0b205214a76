//! Token counts: exact for cl100k and o200k, estimated for Claude. There is nothing to load.

mod counter;
mod layout;
mod pieces;
mod ranks;
mod recent;
mod tokenizer;

pub use counter::Counter;
pub use tokenizer::Tokenizer;

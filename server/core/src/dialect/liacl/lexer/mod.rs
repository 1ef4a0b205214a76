//! Lines as tokens. A `keyword` line opens a `frame`, whose lines are cut into pieces. The tokens
//! follow from what each `piece` is, and from what stands above it.

mod body;
mod braces;
mod frame;
mod keyword;
mod lex;
mod memory;
mod opening;
mod piece;
mod split;
mod token;

pub use body::opening_rule;
pub use frame::Frame;
pub use keyword::{Keyword, Surroundings, closing, keyword};
pub use lex::lex;
pub use piece::{Piece, Shape, field, words};
pub use token::{KeyInfo, Kind, Tokens};

//! Makes an edit for each piece of filler that the guards let go, and keeps it if it saves tokens.
//!
//! `document` walks through the messages and prose blocks. `message` and `block` find the cuts in one
//! of them, and most other files each know one kind of filler.

mod block;
mod codes;
mod cut;
mod delete;
pub mod document;
mod markup;
mod message;
pub mod no_break_spaces;
mod options;
mod phrase;
mod pleasantry;
mod proposal;
mod repeats;
mod search;
mod shorthand;
mod small_talk;
mod table;
mod wraps;

pub use cut::Cut;
pub use options::Options;
pub use repeats::repeats;
pub use search::{Depth, Search};

//! What is known about words before any context is read: the phrases that may be filler, the patterns
//! of small talk, the lists that tell one kind of word from another, and the search for phrases.

mod class;
mod file;
pub mod finder;
mod group;
mod lists;
pub mod meaning;
mod ngrams;
mod odds;
mod pattern;
mod proof;
mod sense;
pub mod small_talk;
mod talk_grammar;
pub mod traits;
pub mod word;

pub use class::{Class, Level};
pub use file::words;
pub use finder::{Hit, PhraseFinder};
pub use group::Placement;
pub use lists::WordSet;
pub use proof::Proof;
pub use sense::{Sense, Senses};

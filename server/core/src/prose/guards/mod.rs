//! What must not be cut, and what proves a cut safe. Guards read the context and make no edit.
//!
//! A cut is made only where its context proves the sense of the words. Any other is a guess, and is
//! left to the writer.

pub mod addressee;
pub mod article;
pub mod first_word;
pub mod legend;
pub mod phrase;
pub mod pleasantry;
pub mod prescribed;
mod proof;
pub mod remainder;
pub mod small_talk;
pub mod structure;
pub mod subject;
mod wording;

pub use proof::Verdict;

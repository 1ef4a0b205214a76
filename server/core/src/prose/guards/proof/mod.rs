//! Tests of grammar that show a phrase to have the sense for which the lexicon lists it.

mod clauses;
mod judge;
mod nouns;
mod to;
mod verdict;

pub use judge::{is_echoed, judge};
pub use verdict::Verdict;

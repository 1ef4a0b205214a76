//! Tests of grammar that show a phrase to have the sense for which the lexicon lists it.

mod clauses;
mod ending_in_to;
mod judge;
mod nouns;
mod verdict;

pub use judge::{is_echoed, judge};
pub use verdict::Verdict;

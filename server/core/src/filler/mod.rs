//! What a text can spare. The lexicon proposes, guards read the context, and the counter has the last word.
//!
//! Where a guard is in doubt, the text stays.

mod codes;
mod cut;
mod finder;
mod grammar;
mod inline;
mod lexicon;
mod locks;
mod markup;
mod message;
mod passage;
mod phrase;
mod pleasantry;
mod prose;
mod repeats;
mod respaced;
mod search;
mod shorthand;
mod stretch;

pub use cut::{Class, Cut, Level};
pub use repeats::repeats;
pub use search::{Options, cuts, hints, pleasantries};

/// True for "not", "never", "don't" and their like.
pub fn is_negation(word: &str) -> bool {
    lexicon::words().negates(word)
}

/// True for "the", "of", "should" and other words that name nothing.
pub fn is_function_word(word: &str) -> bool {
    lexicon::words().function.has(word)
}

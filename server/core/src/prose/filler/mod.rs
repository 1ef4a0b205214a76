//! What a text can spare. The lexicon proposes, guards read the context, and the counter has the last word.
//!
//! A cut is made only where its context proves the sense of the words. Any other is a guess, left to the writer.

mod addressee;
mod clause;
mod codes;
mod cut;
mod finder;
mod grammar;
mod inline;
mod layout;
mod legend;
mod lexicon;
mod locks;
mod markup;
mod message;
mod nesting;
mod passage;
mod phrase;
mod pleasantry;
mod prescribed;
mod proof;
mod prose;
mod repeats;
mod respaced;
mod search;
mod sentence;
mod shorthand;
mod stretch;
mod wording;
mod wraps;

pub use cut::{Class, Cut, Level};
pub use repeats::repeats;
pub use search::{Options, cuts, hints, pleasantries};

/// The rules that report cuts. Compression respects their suppression comments.
pub const FILLER_RULE: &str = "filler";
pub const PLEASANTRY_RULE: &str = "pleasantry";

/// True for "not", "never", "don't" and their like.
pub fn is_negation(word: &str) -> bool {
    lexicon::words().negates(word)
}

/// True for "the", "of", "should" and other words that name nothing.
pub fn is_function_word(word: &str) -> bool {
    lexicon::words().function.has(word)
}

//! Ordinary words: the filler in them, a shorter text without it, and what a rewrite has lost.
//!
//! Filler is found in four stages, and each uses only those before it:
//!
//! 1. `lexicon` lists the phrases that may be filler, and searches a text for them.
//! 2. `segment` divides a document into prose blocks, passages, sentences and clauses.
//! 3. `guards` read the context: what has to stay, and what proves a cut safe.
//! 4. `cuts` makes an edit for what the guards let go, and keeps it if it saves tokens.
//!
//! [`filler`] is the way in to these. [`compress`] applies its cuts until none is left, and
//! [`compare`] names the facts that any rewrite has lost.

mod cuts;
mod guards;
mod lexicon;
mod segment;

pub mod compare;
pub mod compress;
pub mod filler;

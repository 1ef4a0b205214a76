//! The dialects. Each parses lines into a tree of its own and lowers that to `facts::Facts`.
//!
//! A dialect is one folder, which implements `Grammar` and has a line in `registry`. The other files
//! here are what the dialects share.
//!
//! Parsers accept the shapes of words and never fail. Whether a word is a known code is left to the rules.

mod agentspeak;
mod card;
mod detection;
mod expand;
pub mod facts;
mod grammar;
mod json;
mod level;
mod liacl;
mod lowering;
mod parts;
mod record;
mod registry;
mod talc;
pub mod template;
mod words;

pub use card::CardLayout;
pub use detection::{Delimiters, Detection, Edge};
pub use grammar::{Grammar, Snippet};
pub use json::{JsonForm, Keys, KeysAndText};
pub use level::Level;
pub use lowering::Lowering;
pub use registry::{
    all_delimiters, facts_of, grammar, in_search_order, is_named_in, marked, marks, scan,
    sent_in_json,
};
use words::{is_comment, is_digits, last_word, number};

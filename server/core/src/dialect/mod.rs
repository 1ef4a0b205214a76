//! The dialects. In each, a lexer turns lines into tokens, a grammar turns those into a tree, and the
//! tree is lowered to `facts::Facts`. The tree stays on its message.
//!
//! A dialect is one folder, which implements `Language` and has a line in `registry`. The other files
//! here are what the dialects share.
//!
//! Grammars accept the shapes of words and never fail. Whether a word is a known code is left to the rules.

mod agentspeak;
mod card;
mod detection;
pub mod dress;
mod expand;
pub mod facts;
mod field_value;
mod json;
mod language;
mod level;
mod liacl;
mod lowering;
mod parse;
mod parts;
mod range;
mod record;
mod registry;
mod spelling;
mod talc;
pub mod team;
pub mod template;
mod tokens;
mod view;
mod words;

pub use card::CardLayout;
pub use detection::{Delimiters, Detection, Edge};
pub use json::{JsonForm, Keys, KeysAndText};
pub use language::{Language, Snippet};
pub use level::Level;
pub use lowering::Lowering;
use range::TextRange;
pub use registry::{
    all_delimiters, in_search_order, is_named_in, language, marked, marks, scan, sent_in_json,
};
pub use spelling::Spelling;
pub use view::MessageView;
pub use words::is_comment;
use words::{is_digits, last_word, number};

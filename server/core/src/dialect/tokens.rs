//! What a lexer writes to.

use super::TextRange;
use super::dress::{Key, Line};
use crate::base::text::{Edit, Span};

/// Room for this many tokens is kept for the next message.
const MAX_KEPT: usize = 1000;

/// `K` is a dialect's kind of token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<K> {
    pub kind: K,
    pub range: TextRange,
}

/// The tokens of one message, and the edits that take its dress off.
pub struct Tokens<'a, K> {
    pub text: &'a str,
    pub list: Vec<Token<K>>,
    pub dress: Vec<Edit>,
}

impl<'a, K> Tokens<'a, K> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            list: Vec::new(),
            dress: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.list.shrink_to(MAX_KEPT);
        self.dress.clear();
    }

    /// `part` is a slice of the text.
    pub fn push(&mut self, kind: K, part: &str) {
        let range = TextRange::of(self.text, part);
        self.list.push(Token { kind, range });
    }

    /// Notes that `part` is dress, in whose place standard form has `standard`.
    pub fn undress(&mut self, part: &str, standard: &str) {
        // Most parts are empty, and comparing with an empty literal is slow.
        let is_nothing = part.is_empty() && standard.is_empty();
        if !is_nothing && part != standard {
            let span = Span::of(self.text, part);
            self.dress.push(Edit::replace(span, standard));
        }
    }

    pub fn undress_key(&mut self, key: &Key) {
        if key.opening.is_empty() && key.closing == ":" {
            return;
        }
        self.undress(key.opening, "");
        self.undress(key.closing.trim_start(), ":");
    }

    /// Notes all that a line wears. A lead-in's own line starts with `prefix`.
    pub fn undress_line(&mut self, line: &Line, prefix: &str) {
        if line.is_dressed() {
            self.dress.extend(line.edits(self.text, prefix));
        }
    }
}

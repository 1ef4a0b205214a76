//! A run of ordinary words, and the questions that guards ask about a place in it.

use std::cell::OnceCell;

use super::protected::ProtectedBytes;
use super::sentence;
use crate::base::text::Span;
use crate::prose::lexicon::word::{bare, is_dash};
use crate::prose::lexicon::words;

/// How far guards look around a phrase, which keeps their time linear.
const MAX_CONTEXT_BYTES: usize = 200;

pub struct Passage<'a> {
    /// The whole document.
    pub text: &'a str,
    pub span: Span,
    pub protected: ProtectedBytes,
    pub kind: PassageKind,
    /// False where a message's sentence runs on from the line above, or to the line below.
    pub starts_sentence: bool,
    pub ends_sentence: bool,
    language: OnceCell<Language>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    /// A paragraph that addresses the reader.
    Paragraph,
    /// A list item, or a paragraph that something above introduces. A greeting here is probably a sample.
    Item,
    Cell,
    Message,
}

/// What stands before a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Sentence,
    /// A colon, semicolon or dash.
    Pause,
    Comma,
    None,
}

impl Opening {
    /// A sentence starts here, or something that could stand as one.
    pub fn is_full_break(self) -> bool {
        matches!(self, Self::Sentence | Self::Pause)
    }
}

/// What the words of a passage say about its language.
#[derive(Clone, Copy)]
pub struct Language {
    pub has_english_word: bool,
    /// It is mostly in another language.
    pub is_foreign: bool,
    /// Some of it may be, where "a" and "an" are other words.
    pub has_foreign_word: bool,
    /// It has a lone `b`, so an `a` may be its partner.
    pub has_letter_names: bool,
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str, span: Span, protected: ProtectedBytes, kind: PassageKind) -> Self {
        Self {
            text,
            span,
            protected,
            kind,
            starts_sentence: true,
            ends_sentence: true,
            language: OnceCell::new(),
        }
    }

    pub fn written(&self) -> &'a str {
        self.span.slice(self.text)
    }

    /// Some of `span` has to stay as it is.
    pub fn is_protected(&self, span: Span) -> bool {
        self.protected.overlaps(span)
    }

    pub fn language(&self) -> Language {
        *self.language.get_or_init(|| self.detect_language())
    }

    fn detect_language(&self) -> Language {
        let mut english = 0;
        let mut foreign = 0;
        let mut has_letter_names = false;
        for token in self.written().split_whitespace() {
            let word = bare(token);
            has_letter_names |= word.eq_ignore_ascii_case("b");
            if word.is_empty() || self.is_protected(Span::of(self.text, word)) {
                continue;
            }
            if words().english.has(word) {
                english += 1;
            }
            // A name says nothing about the language around it.
            let is_name = word.starts_with(char::is_uppercase);
            if !is_name && (words().foreign.has(word) || token.contains(is_foreign_letter)) {
                foreign += 1;
            }
        }
        Language {
            has_english_word: english > 0,
            is_foreign: foreign > english.max(1),
            has_foreign_word: foreign > 0,
            has_letter_names,
        }
    }

    /// The passage up to `at`, as far as guards look.
    pub fn before(&self, at: usize) -> &'a str {
        let start = self
            .text
            .ceil_char_boundary(at.saturating_sub(MAX_CONTEXT_BYTES));
        Span::new(start.max(self.span.start), at).slice(self.text)
    }

    /// The passage from `at` on, as far as guards look.
    pub fn after(&self, at: usize) -> &'a str {
        let end = self.text.floor_char_boundary(at + MAX_CONTEXT_BYTES);
        Span::new(at, end.min(self.span.end)).slice(self.text)
    }

    /// The sentence that holds `span`, as far as guards look.
    pub fn sentence(&self, span: Span) -> Span {
        let last_letter = self.text.floor_char_boundary(span.end.saturating_sub(1));
        let head = sentence::unfinished(self.before(span.start));
        let tail = sentence::first(self.after(last_letter));
        Span::of(self.text, head).to(Span::of(self.text, tail))
    }

    /// The word that ends right before `at`, with nothing but space between.
    pub fn word_before(&self, at: usize) -> &'a str {
        let token = self
            .before(at)
            .split_whitespace()
            .next_back()
            .unwrap_or_default();
        token.trim_start_matches(['(', '*']).trim_end_matches('*')
    }

    /// The words from `at` on, without their punctuation.
    pub fn words_after(&self, at: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.after(at).split_whitespace().map(bare)
    }

    /// The words of the clause up to `at`, nearest first.
    pub fn clause_before(&self, at: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let tokens = self.before(at).split_whitespace().rev();
        tokens
            .take_while(|token| !token.ends_with(['.', '!', '?', ',', ';', ':']))
            .map(bare)
    }

    pub fn opening(&self, at: usize) -> Opening {
        let before = self.before(at);
        let Some(token) = before.trim_end_matches('*').split_whitespace().next_back() else {
            let is_first = at - self.span.start == before.len();
            return if is_first && self.starts_sentence {
                Opening::Sentence
            } else {
                Opening::None
            };
        };
        let token = token.trim_end_matches('*');
        if words().abbreviations.has(token.trim_start_matches('(')) || token.ends_with("..") {
            Opening::None
        } else if token.ends_with(['.', '!', '?']) && token.len() > 1 {
            Opening::Sentence
        } else if token.ends_with([':', ';']) || is_dash(token) {
            Opening::Pause
        } else if token.ends_with(',') {
            Opening::Comma
        } else {
            Opening::None
        }
    }

    /// Where the next word starts, if one space leads to it.
    pub fn next_word(&self, at: usize) -> Option<usize> {
        let rest = self.after(at).strip_prefix(' ')?;
        rest.trim_start_matches('*')
            .starts_with(|c: char| c.is_alphanumeric() || "`'\"“‘[._/".contains(c))
            .then_some(at + 1)
    }
}

/// Also an accent that is saved apart from its letter.
fn is_foreign_letter(c: char) -> bool {
    !c.is_ascii() && (c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}'))
}

//! A run of ordinary words, and the questions that guards ask about a place in it.

use std::cell::OnceCell;

use super::lexicon::words;
use super::locks::Locks;
use super::sentence;
use crate::base::text::{self, Edit, Span};
use crate::schema::is_greek_letter;

/// How far guards look around a phrase, which keeps their time linear.
const SIGHT: usize = 200;

pub struct Passage<'a> {
    /// The whole document.
    pub text: &'a str,
    pub span: Span,
    pub locks: Locks,
    pub setting: Setting,
    /// False where a message's sentence runs on from the line above, or to the line below.
    pub starts_sentence: bool,
    pub ends_sentence: bool,
    traits: OnceCell<Traits>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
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

#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub english: bool,
    /// It is mostly in another language.
    pub foreign: bool,
    /// Some of it may be, where "a" and "an" are other words.
    pub has_foreign_word: bool,
    /// It has a lone `b`, so an `a` may be its partner.
    pub has_letter_names: bool,
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str, span: Span, locks: Locks, setting: Setting) -> Self {
        Self {
            text,
            span,
            locks,
            setting,
            starts_sentence: true,
            ends_sentence: true,
            traits: OnceCell::new(),
        }
    }

    pub fn traits(&self) -> Traits {
        *self.traits.get_or_init(|| {
            let mut traits = Traits::default();
            let (mut english, mut foreign) = (0, 0);
            for token in self.span.slice(self.text).split_whitespace() {
                let word = bare(token);
                traits.has_letter_names |= word.eq_ignore_ascii_case("b");
                if word.is_empty() || self.locks.touch(Span::of(self.text, word)) {
                    continue;
                }
                english += usize::from(words().english.has(word));
                // A name says nothing about the language around it.
                let is_name = word.starts_with(char::is_uppercase);
                foreign += usize::from(
                    !is_name && (words().foreign.has(word) || token.contains(is_foreign_letter)),
                );
            }
            Traits {
                english: english > 0,
                foreign: foreign > english.max(1),
                has_foreign_word: foreign > 0,
                ..traits
            }
        })
    }

    pub fn before(&self, at: usize) -> &'a str {
        Span::new(
            self.text
                .ceil_char_boundary(at.saturating_sub(SIGHT))
                .max(self.span.start),
            at,
        )
        .slice(self.text)
    }

    pub fn after(&self, at: usize) -> &'a str {
        Span::new(
            at,
            self.text.floor_char_boundary(at + SIGHT).min(self.span.end),
        )
        .slice(self.text)
    }

    /// The sentence that holds `span`, as far as it is in sight.
    pub fn sentence(&self, span: Span) -> Span {
        let start = Span::of(self.text, sentence::unfinished(self.before(span.start))).start;
        let last_letter = self.text.floor_char_boundary(span.end.saturating_sub(1));
        Span::new(
            start,
            Span::of(self.text, sentence::first(self.after(last_letter))).end,
        )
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
        match before
            .trim_end_matches('*')
            .split_whitespace()
            .next_back()
            .map(|token| token.trim_end_matches('*'))
        {
            None if self.starts_sentence && at - self.span.start == before.len() => {
                Opening::Sentence
            }
            Some(token)
                if words().abbreviations.has(token.trim_start_matches('('))
                    || token.ends_with("..") =>
            {
                Opening::None
            }
            Some(token) if token.ends_with(['.', '!', '?']) && token.len() > 1 => Opening::Sentence,
            Some(token)
                if token.ends_with([':', ';']) || matches!(token, "-" | "--" | "–" | "—") =>
            {
                Opening::Pause
            }
            Some(token) if token.ends_with(',') => Opening::Comma,
            _ => Opening::None,
        }
    }

    /// Where the next word starts, if one space leads to it.
    pub fn next_word(&self, at: usize) -> Option<usize> {
        let rest = self.after(at).strip_prefix(' ')?;
        rest.trim_start_matches('*')
            .starts_with(|c: char| c.is_alphanumeric() || "`'\"“‘[._/".contains(c))
            .then_some(at + 1)
    }

    /// Deletes from `start` up to the word at `next`, which takes over a capital. `None` if that word
    /// could be misread in its new place.
    pub fn delete_up_to(&self, start: usize, next: usize) -> Option<Edit> {
        let token = self.after(next).split_whitespace().next()?;
        let starts_line = start == self.span.start
            || self
                .before(start)
                .trim_end_matches([' ', '\t'])
                .ends_with(['\n', '\r']);
        if starts_line && !self.may_start_line(token) {
            return None;
        }
        if self.text[start..].starts_with(char::is_uppercase) && self.takes_capital(next) {
            return Some(Edit::replace(
                Span::new(start, next + 1),
                token[..1].to_ascii_uppercase(),
            ));
        }
        Some(Edit::replace(Span::new(start, next), ""))
    }

    /// The word at `at` is an ordinary one in small letters, and no name or command.
    pub fn takes_capital(&self, at: usize) -> bool {
        let token = self.after(at).split_whitespace().next().unwrap_or_default();
        let word = token.trim_end_matches([',', '.', '!', '?', ':', ';']);
        let is_name = !words().function.has(word)
            && !words().verbs.has(word)
            && !word.ends_with("ed")
            && self
                .words_after(at)
                .nth(1)
                .is_some_and(|noun| words().named.has(noun));
        is_plain(word) && !is_name && (word == "make" || !words().commands.has(word))
    }

    /// At the start of a line, other tokens could open a list, a field, a command or a message.
    fn may_start_line(&self, token: &str) -> bool {
        let word = bare(token);
        let is_key = token.contains([':', '|', '='])
            || (self.setting == Setting::Message && word.len() > 1 && text::is_capitals(word));
        let is_status = is_greek_letter(
            &word
                .split(|c: char| !c.is_ascii_lowercase())
                .next()
                .unwrap_or_default()
                .to_lowercase(),
        );
        let is_code_span = token.starts_with('`') && !token.starts_with("``");
        is_code_span || (token.starts_with(char::is_alphabetic) && !is_key && !is_status)
    }
}

/// Also an accent that is saved apart from its letter.
fn is_foreign_letter(c: char) -> bool {
    !c.is_ascii() && (c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}'))
}

/// `token` without the punctuation around it.
pub fn bare(token: &str) -> &str {
    token.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Small letters, perhaps with an apostrophe: nothing that marks a name.
pub fn is_plain(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word
            .chars()
            .all(|c| c.is_ascii_lowercase() || "'’".contains(c))
}

/// `line` starts with a label such as `User:` or `SUBJECT:`, after which come somebody's own words.
pub fn starts_with_payload_label(line: &str) -> bool {
    let head = &line[..line.floor_char_boundary(32)];
    head.split_once(':').is_some_and(|(label, _)| {
        let mut parts = label
            .split([' ', '_', '-'])
            .map(bare)
            .filter(|part| part.contains(char::is_alphabetic));
        let (first, second) = (parts.next(), parts.next());
        parts.next().is_none()
            && second
                .or(first)
                .is_some_and(|word| words().payload.has(word))
    })
}

//! What a dialect writes its facts to.

use std::mem;
use std::sync::Arc;

use super::TextRange;
use super::dress::{bare_word, unwrap};
use super::parse::{Expected, Item, take_exactly};
use super::words::number;
use crate::base::text::{self, Edit, Span, is_capitals};
use crate::dialect::facts::{
    Decoded, Facts, FormatFault, Link, MemoryIndex, Message, MissingPart, Occurrence, Place,
    Rewrite, RewriteReason, StatedCount, SyntaxError, Target, Tree, Usage, Value, ValueKind,
};
use crate::schema::{Dialect, Entry, Kind, Scope};

/// Few messages have more, and comparing so few with each other is quicker than hashing them.
const USUAL_KEYS: usize = 14;

/// Turns the parts of a dialect's tree into facts.
pub struct Lowering<'a, 'f> {
    pub text: &'a str,
    pub scope: &'a Scope,
    pub dialect: Dialect,
    pub place: Place,
    /// The text was really sent, so a placeholder or `...` excuses nothing.
    pub is_live: bool,
    pub facts: &'f mut Facts,
    /// Where each byte of `text` stands in the document, if `text` was decoded from a JSON string.
    pub offsets: Option<&'a [usize]>,
    /// The last memory index. A fetch may stand in a later fence than its index.
    pub(super) memory: Option<MemoryIndex>,
    /// These four belong to the message that is being lowered.
    pub(super) free_text: Vec<Span>,
    pub(super) dress: Vec<Edit>,
    is_unclosed: bool,
    may_repeat_key: bool,
}

impl<'a, 'f> Lowering<'a, 'f> {
    /// `dialect` and `place` are set before each scan.
    pub fn new(text: &'a str, scope: &'a Scope, facts: &'f mut Facts) -> Self {
        Self {
            text,
            scope,
            dialect: Dialect::ALL[0],
            place: Place::Dedicated,
            is_live: false,
            facts,
            offsets: None,
            memory: None,
            free_text: Vec::new(),
            dress: Vec::new(),
            is_unclosed: false,
            may_repeat_key: false,
        }
    }

    /// The text of a part of a tree.
    pub(super) fn slice(&self, range: TextRange) -> &'a str {
        range.slice(self.text)
    }

    /// Where `part`, a slice of `text`, stands in the document.
    pub fn span(&self, part: &str) -> Span {
        self.in_document(Span::of(self.text, part))
    }

    fn in_document(&self, span: Span) -> Span {
        match self.offsets {
            Some(offsets) => Span::new(offsets[span.start], offsets[span.end]),
            None => span,
        }
    }

    /// Notes text that stands among messages and is none.
    pub fn other_text(&mut self, text: &str) {
        self.report_at(Expected::Message, TextRange::of(self.text, text));
    }

    /// Adds a message, with the free text and the dress that were noted since the last one.
    /// `lines` and `head` are spans of `text`.
    pub fn add_message(
        &mut self,
        lines: impl AsRef<[Span]> + Into<Box<[Span]>>,
        head: Span,
        tree: impl Tree,
    ) {
        let head = self.in_document(head);
        let span = match lines.as_ref() {
            [] => head,
            [only] => self.in_document(*only),
            [first, .., last] => self.in_document(first.to(*last)),
        };
        self.add_dress_rewrite(span, head);
        let decoded = self.offsets.map(|offsets| Decoded {
            text: self.text.into(),
            offsets: offsets.into(),
        });
        let message = Message {
            dialect: self.dialect,
            place: self.place,
            span,
            head: head.into(),
            lines: if lines.as_ref().len() > 1 {
                lines.into()
            } else {
                Box::default()
            },
            free_text: take_exactly(&mut self.free_text),
            decoded: decoded.map(Box::new),
            unclosed: mem::take(&mut self.is_unclosed),
            may_repeat_key: mem::take(&mut self.may_repeat_key),
            tree: Box::new(tree),
        };
        self.facts.messages.push(message);
    }

    /// Notes the keys of the message, known ones in standard spelling.
    pub fn note_keys<'k>(&mut self, keys: impl Iterator<Item = &'k str>) {
        let mut earlier = [""; USUAL_KEYS];
        for (index, key) in keys.enumerate() {
            if index == USUAL_KEYS
                || earlier[..index]
                    .iter()
                    .any(|other| other.eq_ignore_ascii_case(key))
            {
                self.may_repeat_key = true;
                return;
            }
            earlier[index] = key;
        }
    }

    /// All the dress of a message is one step of `fmt`, and so one hint.
    fn add_dress_rewrite(&mut self, message: Span, head: Span) {
        if self.dress.is_empty() {
            return;
        }
        let mut edits = take_exactly(&mut self.dress).into_vec();
        // The text of a JSON string is not ours to format.
        if self.offsets.is_some() {
            return;
        }
        edits.sort_by_key(|edit| edit.span);
        let mut spans = edits.iter().map(|edit| edit.span);
        let first = spans.find(|span| !span.is_empty() && message.covers(*span));
        self.facts.rewrites.push(Rewrite {
            span: first.unwrap_or(head),
            reason: Some(RewriteReason::Dress),
            edits,
        });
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

    /// Notes that all of `written` but `bare`, a slice of it, is dress.
    pub fn undress_around(&mut self, written: &str, bare: &str) {
        let inside = Span::of(written, bare);
        self.undress(&written[..inside.start], "");
        self.undress(&written[inside.end..], "");
    }

    /// A value that has to be one word, without the marks around it and a stop after it.
    pub fn undressed_word<'v>(&mut self, value: &'v str) -> &'v str {
        let word = bare_word(value);
        self.undress_around(value, word);
        word
    }

    /// A value without the marks around all of it.
    pub fn unwrapped<'v>(&mut self, value: &'v str) -> &'v str {
        let inside = unwrap(value).unwrap_or(value);
        self.undress_around(value, inside);
        inside
    }

    /// Makes facts of a grammar's errors.
    pub(super) fn report<K, T>(&mut self, item: &Item<K, T>) {
        for (expected, range) in item.errors() {
            self.report_at(expected, range);
        }
    }

    pub(super) fn report_at(&mut self, expected: Expected, range: TextRange) {
        let span = self.in_document(range.span());
        let Facts {
            other_text,
            missing_parts,
            syntax_errors,
            ..
        } = self.facts;
        match expected {
            Expected::Message if self.place == Place::Dedicated => other_text.push(span),
            Expected::Message => {}
            Expected::Status => missing_parts.push((span, MissingPart::Status)),
            Expected::End => self.is_unclosed = true,
            Expected::Opening => syntax_errors.push((span, SyntaxError::StrayEnd)),
            Expected::Version => syntax_errors.push((span, SyntaxError::NoVersion)),
            Expected::Key => syntax_errors.push((span, SyntaxError::PartWithoutColon)),
            Expected::ClosingBrace => syntax_errors.push((span, SyntaxError::UnclosedBrace)),
            Expected::ClosingBracket => syntax_errors.push((span, SyntaxError::UnclosedBracket)),
            Expected::ClosingTag => syntax_errors.push((span, SyntaxError::UnclosedTag)),
        }
    }

    pub fn occurrence(&mut self, word: &str, kind: Kind, entry: Option<&Arc<Entry>>, usage: Usage) {
        self.facts.occurrences.push(Occurrence {
            span: self.span(word),
            dialect: Some(self.dialect),
            kind,
            entry: entry.cloned(),
            usage,
        });
    }

    /// A word that must be a code of `kind`, as written.
    pub fn exact_code(&mut self, word: &str, kind: Kind, usage: Usage) -> Option<&'a Arc<Entry>> {
        let entry = self.scope.exact(self.dialect, kind, word);
        self.occurrence(word, kind, entry, usage);
        entry
    }

    /// Words that must be a code of `kind`, in any letter case or spelled out.
    pub fn loose_code(&mut self, words: &str, kind: Kind, usage: Usage) -> Option<&'a Arc<Entry>> {
        let entry = self.scope.loose(self.dialect, kind, words);
        self.occurrence(words, kind, entry, usage);
        let standard = entry?.standard(words);
        if standard != words {
            let span = self.span(words);
            self.facts.rewrites.push(Rewrite {
                span,
                reason: Some(RewriteReason::Spelling(standard.to_owned())),
                edits: vec![Edit::replace(span, standard)],
            });
        }
        entry
    }

    /// A word that is a code only if it is known.
    pub fn known(&mut self, word: &str, kind: Kind) -> Option<&'a Arc<Entry>> {
        let entry = self.scope.exact(self.dialect, kind, word)?;
        self.occurrence(word, kind, Some(entry), Usage::Mention);
        Some(entry)
    }

    /// The team's codes in free text, and built-ins of these kinds.
    pub fn mentions(&mut self, free_text: &str, kinds: &[Kind]) {
        if !free_text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return;
        }
        for word in text::free_words(free_text) {
            if let Some(entry) = self.mentioned(word, kinds) {
                self.occurrence(word, entry.kind, Some(entry), Usage::Mention);
            }
        }
    }

    fn mentioned(&self, word: &str, kinds: &[Kind]) -> Option<&'a Arc<Entry>> {
        if word.len() < 2 || !is_capitals(word) {
            return None;
        }
        match self.scope.team(word) {
            Some(entry) if !entry.restates() => Some(entry),
            _ => kinds
                .iter()
                .find_map(|kind| self.scope.exact(self.dialect, *kind, word)),
        }
    }

    pub fn value(&mut self, part: &str, kind: ValueKind) {
        self.facts.values.push(Value {
            span: self.span(part),
            kind,
        });
    }

    /// A placeholder in the place of a value that would be checked. Only a template may have one.
    pub fn placeholder(&mut self, part: &str) {
        if self.is_live {
            self.value(part, ValueKind::Unfilled);
        }
    }

    pub fn stated_count(&mut self, digits: &str, listed: usize, noun: &'static str) {
        self.facts.stated_counts.push(StatedCount {
            span: self.span(digits),
            stated: number(digits),
            listed,
            noun,
        });
    }

    pub fn syntax_error(&mut self, part: &str, syntax_error: SyntaxError) {
        self.facts
            .syntax_errors
            .push((self.span(part), syntax_error));
    }

    pub fn format_fault(&mut self, part: &str, fault: FormatFault) {
        self.facts.format_faults.push((self.span(part), fault));
    }

    pub fn link(&mut self, part: &str, target: Target) {
        self.facts.links.push(Link {
            span: self.span(part),
            target,
        });
    }

    pub fn comment(&mut self, comment: &str) {
        self.facts.comments.push(self.span(comment));
    }
}

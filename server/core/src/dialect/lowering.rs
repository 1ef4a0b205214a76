//! What a dialect writes its facts to.

use std::sync::Arc;

use super::words::number;
use crate::base::text::{self, Edit, Span, is_capitals};
use crate::dialect::facts::{
    Facts, Link, MemoryIndex, Message, Occurrence, Place, Rewrite, RewriteReason, StatedCount,
    SyntaxError, Target, Usage, Value, ValueKind,
};
use crate::schema::{Dialect, Entry, Kind, Scope};

/// Turns the slices in a dialect's tree into facts with spans.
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
        }
    }

    /// The facts of a text that is all in one dialect. `scan` is that dialect's.
    pub(super) fn alone(
        dialect: Dialect,
        source: &'a str,
        scope: &'a Scope,
        scan: impl FnOnce(&[&'a str], &mut Lowering<'a, '_>),
    ) -> Facts {
        let lines: Vec<&str> = text::lines(source).map(|line| line.slice(source)).collect();
        let mut facts = Facts::default();
        let mut out = Lowering::new(source, scope, &mut facts);
        out.dialect = dialect;
        scan(&lines, &mut out);
        facts.occurrences.sort_by_key(|occurrence| occurrence.span);
        facts
    }

    /// Where `part`, a slice of `text`, stands in the document.
    pub fn span(&self, part: &str) -> Span {
        let span = Span::of(self.text, part);
        match self.offsets {
            Some(offsets) => Span::new(offsets[span.start], offsets[span.end]),
            None => span,
        }
    }

    /// A message of these lines, trimmed at its two ends.
    pub fn message(&self, lines: &[&str]) -> Message {
        let mut spans = Vec::with_capacity(lines.len());
        for (index, mut line) in lines.iter().copied().enumerate() {
            if index == 0 {
                line = line.trim_start();
            }
            if index + 1 == lines.len() {
                line = line.trim_end();
            }
            spans.push(self.span(line));
        }
        let mut message = Message::new(self.dialect, self.place, spans);
        if self.offsets.is_some() {
            message.decoded = Some(lines.join("\n").trim().to_owned());
        }
        message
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

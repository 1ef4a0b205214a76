use std::sync::Arc;

use super::{grammar, liacl};
use crate::base::text::{self, Edit, Span, is_capitals};
use crate::dialect::facts::{
    Facts, Link, Message, Occurrence, Place, Rewrite, RewriteReason, StatedCount, SyntaxError,
    Target, Usage, Value, ValueKind,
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
    pub(super) memory: Option<liacl::Ranks>,
}

impl<'a, 'f> Lowering<'a, 'f> {
    pub fn new(text: &'a str, scope: &'a Scope, facts: &'f mut Facts) -> Self {
        Self {
            text,
            scope,
            dialect: Dialect::Liacl,
            place: Place::Dedicated,
            is_live: false,
            facts,
            offsets: None,
            memory: None,
        }
    }

    pub fn scan(&mut self, dialect: Dialect, place: Place, lines: &[&'a str]) {
        (self.dialect, self.place) = (dialect, place);
        grammar(dialect).scan(lines, self);
    }

    /// The facts of a text that is all in one dialect.
    pub fn alone(dialect: Dialect, source: &str, scope: &Scope) -> Facts {
        let mut facts = Facts::default();
        let lines: Vec<&str> = text::lines(source).map(|line| line.slice(source)).collect();
        Lowering::new(source, scope, &mut facts).scan(dialect, Place::Dedicated, &lines);
        facts.occurrences.sort_by_key(|occurrence| occurrence.span);
        facts
    }

    pub fn span(&self, part: &str) -> Span {
        let span = Span::of(self.text, part);
        self.offsets.map_or(span, |offsets| {
            Span::new(offsets[span.start], offsets[span.end])
        })
    }

    /// A message of these lines, trimmed at its two ends.
    pub fn message(&self, lines: &[&str]) -> Message {
        let last = lines.len().saturating_sub(1);
        let spans = lines.iter().enumerate().map(|(index, &line)| {
            let line = if index == 0 { line.trim_start() } else { line };
            self.span(if index == last { line.trim_end() } else { line })
        });
        let mut message = Message::new(self.dialect, self.place, spans.collect());
        message.decoded = self.offsets.map(|_| lines.join("\n").trim().to_owned());
        message
    }

    pub fn occurrence(&mut self, word: &str, kind: Kind, entry: Option<&Arc<Entry>>, usage: Usage) {
        let (span, dialect) = (self.span(word), Some(self.dialect));
        self.facts.occurrences.push(Occurrence {
            span,
            dialect,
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
        if let Some(standard) = entry
            .map(|entry| entry.standard(words))
            .filter(|standard| *standard != words)
        {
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
        for word in text::free_words(free_text).filter(|word| word.len() > 1 && is_capitals(word)) {
            let builtin = || {
                kinds
                    .iter()
                    .find_map(|kind| self.scope.exact(self.dialect, *kind, word))
            };
            if let Some(entry) = self
                .scope
                .team(word)
                .filter(|entry| !entry.restates())
                .or_else(builtin)
            {
                self.occurrence(word, entry.kind, Some(entry), Usage::Mention);
            }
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
            stated: super::number(digits),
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

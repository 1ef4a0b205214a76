//! The values and markers of formats that a prompt names outside its messages and templates.
//!
//! A distinctive word such as `NEEDS_CONTEXT` counts wherever it stands. An ordinary one such as
//! `DONE` has to show that it is meant, since a rename would change it.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Document;
use super::regions::is_plain_label;
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Span};
use crate::dialect::facts::{Occurrence, Usage};
use crate::schema::{Format, FormatWord, Kind, MAX_CANDIDATES, folded};

/// So much before a value is searched for its key.
const MAX_KEY_BYTES: usize = 80;

struct Mentions<'a> {
    document: &'a Document,
    /// The formats of which the document has a message or a distinctive word.
    shown: FxHashSet<*const Format>,
    /// All of its words, which may name an agent.
    words: OnceCell<FxHashSet<&'a str>>,
    is_about: FxHashMap<*const FormatWord, bool>,
}

/// In document order.
pub fn find(document: &Document) -> Vec<Occurrence> {
    if !document.may_name_format_words() {
        return Vec::new();
    }
    let words = document.scope.formats.words();
    let found: Vec<(Span, &FormatWord)> = words.find_in(&document.text).collect();
    let mut mentions = Mentions {
        document,
        shown: shown_formats(document, &found),
        words: OnceCell::new(),
        is_about: FxHashMap::default(),
    };
    let mut occurrences = Vec::new();
    for (span, word) in found {
        if !is_claimed(document, span) && mentions.is_meant(span, word) {
            occurrences.push(Occurrence {
                span,
                dialect: None,
                kind: word.entry.kind,
                entry: Some(Arc::clone(&word.entry)),
                usage: Usage::Mention,
            });
        }
    }
    occurrences
}

fn shown_formats(document: &Document, found: &[(Span, &FormatWord)]) -> FxHashSet<*const Format> {
    let mut seen = FxHashSet::default();
    let mut shown = FxHashSet::default();
    for (span, word) in found {
        let shows = word.is_distinctive() || document.message_at(span.start).is_some();
        if shows && seen.insert(&word.entry.code) {
            shown.extend(word.homes.iter().map(|(format, _)| Arc::as_ptr(format)));
        }
    }
    shown
}

/// A card is written anew, and a word of a message or template is a code already.
fn is_claimed(document: &Document, span: Span) -> bool {
    document.in_card(span) || Occurrence::any_overlaps(&document.facts.occurrences, span)
}

impl Mentions<'_> {
    fn is_meant(&mut self, span: Span, word: &FormatWord) -> bool {
        let text = &self.document.text;
        let (before, after) = (&text[..span.start], &text[span.end..]);
        if is_in_path(before, after) {
            return false;
        }
        if word.is_distinctive() {
            return true;
        }
        if self.is_in_code(span) || self.document.message_at(span.start).is_some() {
            return false;
        }
        let is_set_off =
            before.trim_end_matches(['#', ' ']).ends_with('`') && after.starts_with('`');
        let is_in_capitals = !word.entry.code.contains(char::is_lowercase);
        match (is_set_off, is_in_capitals) {
            (true, true) => true,
            _ if word.entry.kind == Kind::Value && follows_its_key(before, word) => true,
            (false, false) => false,
            _ => self.is_about_a_format_of(word),
        }
    }

    fn is_in_code(&self, span: Span) -> bool {
        let block = self.document.outline.block_at(span.start);
        block.is_some_and(|block| match block.kind {
            BlockKind::Fence { label } => !is_plain_label(self.document.slice(label)),
            _ => false,
        })
    }

    fn is_about_a_format_of(&mut self, word: &FormatWord) -> bool {
        let all_words = || text::words(&self.document.text).collect();
        let is_about = |format: &Arc<Format>| {
            let mut parties = format.from.iter().chain(&format.to);
            format.origin.identity == self.document.identity
                || self.shown.contains(&Arc::as_ptr(format))
                || parties.any(|party| self.words.get_or_init(all_words).contains(party.name()))
        };
        let known = self.is_about.entry(word);
        *known.or_insert_with(|| word.homes.iter().any(|(format, _)| is_about(format)))
    }
}

/// `NOT_RUN.md`, `logs/NOT_RUN` and `$NOT_RUN` name something else.
pub fn is_in_path(before: &str, after: &str) -> bool {
    let folder = before.strip_suffix(['/', '.']);
    let extension = after.strip_prefix(['/', '.']);
    before.ends_with('$')
        || before.ends_with("${")
        || folder.is_some_and(|it| it.ends_with(char::is_lowercase))
        || extension.is_some_and(|it| it.starts_with(char::is_lowercase))
}

/// `Status: DONE`, `**Status:** DONE` or `Status is DONE`.
fn follows_its_key(before: &str, word: &FormatWord) -> bool {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_KEY_BYTES))..];
    let is_dress = |c: char| " *_`\"'".contains(c);
    let near = near.trim_end_matches(is_dress);
    let Some(key) = near.strip_suffix([':', '=']).or(near.strip_suffix(" is")) else {
        return false;
    };
    let key = folded(key.trim_end_matches(is_dress));
    let mut homes = word.homes.iter().take(MAX_CANDIDATES);
    homes.any(|(_, field)| key.ends_with(&folded(&field.code)))
}

//! Codes that a prompt mentions outside its messages.

use std::sync::Arc;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{Document, format_mentions};
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Span};
use crate::dialect::facts::{Message, Occurrence, Usage};
use crate::dialect::language;
use crate::schema::{Dialect, Entry, Kind, Scope, Vocabulary, is_greek_letter};

/// Every built-in error code starts with this.
const ERROR_PREFIX: &str = "E-";

impl Document {
    /// Error codes, the team's codes and the words of its formats in the prose and inline code of a
    /// prompt, in document order.
    pub fn prose_codes(&self) -> &[Occurrence] {
        self.prose_codes.get_or_init(|| {
            let mut codes = find(self);
            codes.extend(format_mentions::find(self));
            codes.sort_by_key(|code| code.span.start);
            codes.dedup_by(|later, kept| later.span.overlaps(kept.span));
            codes
        })
    }

    /// The codes in messages, definitions and prose.
    pub fn all_codes(&self) -> impl Iterator<Item = &Occurrence> {
        let quiet_codes = self
            .quiet_codes
            .get_or_init(|| self.find_quiet_codes().collect());
        self.facts
            .occurrences
            .iter()
            .chain(quiet_codes)
            .chain(self.prose_codes())
    }

    /// `all_codes`, for one look at a file that may be a large log: nothing is kept.
    pub fn each_code(&self, mut visit: impl FnMut(&Occurrence)) {
        self.facts.occurrences.iter().for_each(&mut visit);
        self.find_quiet_codes().for_each(|code| visit(&code));
        self.prose_codes().iter().for_each(visit);
    }

    fn find_quiet_codes(&self) -> impl Iterator<Item = Occurrence> {
        let of_message =
            |message: &Message| language(message.dialect).quiet_codes(self.view(message));
        self.facts.messages.iter().flat_map(of_message)
    }
}

fn find(document: &Document) -> Vec<Occurrence> {
    let mut found = Vec::new();
    if !document.is_prompt {
        return found;
    }
    // Splitting every line into words would cost more than all the rest of a check.
    let searcher = code_searcher(&document.scope);
    for block in &document.outline.blocks {
        if !matches!(block.kind, BlockKind::Text | BlockKind::Heading) {
            continue;
        }
        for &span in document.outline.lines_of(block) {
            let line = document.slice(span);
            let may_hold_code = searcher.as_ref().is_none_or(|codes| codes.is_match(line));
            if may_hold_code && !document.in_card(span) {
                found.extend(text::free_words(line).filter_map(|word| mention(document, word)));
            }
        }
    }
    found
}

/// `None` if there are more codes than a searcher can hold.
fn code_searcher(scope: &Scope) -> Option<AhoCorasick> {
    let team_codes = scope.team_codes().map(|entry| entry.code.as_str());
    AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(team_codes.chain([ERROR_PREFIX]))
        .ok()
}

/// `word`, a slice of the text, as a code that no message or definition has claimed.
fn mention(document: &Document, word: &str) -> Option<Occurrence> {
    let span = Span::of(&document.text, word);
    if word.len() < 2 || !stands_out(word, &document.text[span.end..]) {
        return None;
    }
    let entry = entry_of(&document.scope, word)?;
    let known = &document.facts.occurrences;
    let is_known = known.binary_search_by_key(&span, |code| code.span).is_ok();
    if is_known || document.message_at(span.start).is_some() {
        return None;
    }
    Some(Occurrence {
        span,
        dialect: None,
        kind: entry.kind,
        entry: Some(Arc::clone(entry)),
        usage: Usage::Mention,
    })
}

/// A prefix such as `jira` or a status such as `paused` is also an ordinary word.
fn stands_out(word: &str, after: &str) -> bool {
    text::is_capitals(word) || is_greek_letter(word) || after.starts_with(':')
}

fn entry_of<'a>(scope: &'a Scope, word: &str) -> Option<&'a Arc<Entry>> {
    match scope.team(word) {
        Some(entry) if !entry.restates() => Some(entry),
        _ => Vocabulary::of(Dialect::OF_PROSE)
            .codes
            .exact(Kind::Error, word),
    }
}

//! Looks for each fact of a text in its rewrite.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashSet;

use super::facts::{Fact, FactKind, facts};
use super::{negations, numbers};
use crate::base::text::{self, Edit, Span};
use crate::document::Document;
use crate::schema::{Dialect, Kind};

/// Names that nest without end are reported rather than searched for without end.
const MAX_MATCHES_PER_BYTE: usize = 8;

/// The facts of `before` that `after` lacks once its codes are expanded, in order and each once.
pub fn missing(before: &Document, after: &Document) -> Vec<Fact> {
    let rewrite = [after.text.as_str(), &expand_codes(after)].join("\n");
    let kept_numbers = numbers::readings(&rewrite);
    // Most facts are facts of the rewrite too, and need no search.
    let shared: FxHashSet<&str> = facts(after)
        .iter()
        .map(|fact| after.slice(fact.span))
        .collect();

    let mut seen = FxHashSet::default();
    let mut missing = Vec::new();
    let mut names = Vec::new();
    for fact in facts(before) {
        let written = before.slice(fact.span);
        if !seen.insert(written) {
            continue;
        }
        if fact.kind == FactKind::Number {
            if !kept_numbers.contains(&numbers::normalize(written)) {
                missing.push(fact);
            }
        } else if !shared.contains(written) {
            names.push(fact);
        }
    }
    missing.extend(lost_names(&before.text, names, &rewrite));
    missing.extend(negations::lost(&before.text, &after.text));
    missing.sort_by_key(|fact| fact.span);
    missing
}

/// The text with each code replaced by its meaning.
fn expand_codes(document: &Document) -> String {
    let mut edits = Vec::new();
    for word in text::words(&document.text) {
        match expansion(document, word) {
            Some(edit) => edits.push(edit),
            None => edits.extend(word.split('-').filter_map(|part| expansion(document, part))),
        }
    }
    text::apply(&document.text, &edits)
}

/// Replaces `word`, a slice of the text, with its meaning if it is a code.
fn expansion(document: &Document, word: &str) -> Option<Edit> {
    let scope = &document.scope;
    let entry = scope
        .team(word)
        .or_else(|| scope.exact(Dialect::Liacl, Kind::Domain, word))?;
    let span = Span::of(&document.text, word);
    let mut meaning: &str = &entry.meaning;
    // `SRC/main.rs` with `SRC = src/` has one slash.
    if document.text[span.end..].starts_with('/') {
        meaning = meaning.trim_end_matches('/');
    }
    Some(Edit::replace(span, meaning))
}

/// Paths, identifiers, URLs and code have to stand letter for letter, and not as part of a longer name.
fn lost_names(before: &str, names: Vec<Fact>, after: &str) -> Vec<Fact> {
    let finder = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .dense_depth(8)
        .prefilter(false)
        .build(names.iter().map(|fact| fact.span.slice(before)));
    let Ok(finder) = finder else {
        return names;
    };
    let mut is_kept = vec![false; names.len()];
    for found in finder
        .find_overlapping_iter(after)
        .take(MAX_MATCHES_PER_BYTE * after.len())
    {
        is_kept[found.pattern()] |= is_whole_name(after, found.range());
    }
    let mut lost = Vec::new();
    for (name, is_kept) in names.into_iter().zip(is_kept) {
        if !is_kept {
            lost.push(name);
        }
    }
    lost
}

fn is_whole_name(text: &str, range: Range<usize>) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let head = &text[..range.start];
    let tail = &text[range.end..];
    let name = &text[range];
    let starts_inside =
        head.ends_with(is_word) && name.starts_with(|c| is_word(c) || c == '/' || c == '-');
    let after_joint = tail.strip_prefix(['.', '-']).unwrap_or(tail);
    let ends_inside = name.ends_with(is_word) && after_joint.starts_with(is_word);
    !starts_inside && !ends_inside
}

//! Code, paths, identifiers, links, placeholders and quotations have to stand letter for letter.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::base::text::{self, Edit, Span};
use crate::document::Document;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Literal, Side, canonical, meaning_of_code};
use crate::prose::compare::{Difference, Kind, Place};
use crate::prose::lexicon::meaning::meanings;

/// Names that nest without end are reported rather than searched for without end.
const MAX_MATCHES_PER_BYTE: usize = 8;

/// A literal of an original, and the form in which it is looked for.
struct Wanted {
    kind: Kind,
    place: Place,
    text: String,
}

pub fn judge(direction: Direction, found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    // Most are literals of the rewrite too, and need no search.
    let mut seen: FxHashSet<String> = all(to).map(|it| it.text).collect();
    let unmatched = all(from).filter(|it| !it.text.is_empty() && seen.insert(it.text.clone()));
    // `npm test` is not kept by `npm test -w`, but a path is kept by a command that names it.
    let (wholes, parts): (Vec<_>, Vec<_>) = unmatched.partition(|it| is_enclosed(it.kind));
    let mut lost = not_found(wholes, || outside_enclosures(to));
    lost.extend(not_found(parts, || everything(to)));
    // "TypeScript" looks like an identifier, but may become "TS".
    let keys: FxHashSet<_> = to.words.iter().filter_map(|it| it.key).collect();
    lost.retain(|it| {
        let is_name = it.kind == Kind::Identifier && it.text.starts_with(char::is_uppercase);
        let key = || meanings().synonym(&it.text.to_lowercase());
        !(is_name && key().is_some_and(|key| keys.contains(&key)))
    });
    let differences = lost
        .iter()
        .map(|it| difference(direction, it.kind, it.place));
    found.faults.extend(differences);
}

/// With the statement that holds `place`, if it is in one.
pub fn difference(direction: Direction, kind: Kind, place: Place) -> Difference {
    let statement = direction.from.statement_at(place.file, place.span.start);
    let around = statement.map(|it| direction.about_statement(kind, it));
    Difference {
        kind,
        words: place,
        instead: None,
        statement: around.and_then(|it| it.statement),
        nearest: around.and_then(|it| it.nearest),
    }
}

fn is_enclosed(kind: Kind) -> bool {
    matches!(kind, Kind::Code | Kind::Quotation)
}

fn all<'a>(side: &'a Side) -> impl Iterator<Item = Wanted> + 'a {
    let files = side.literals.iter().enumerate();
    files.flat_map(move |(file, literals)| literals.iter().map(move |it| wanted(side, file, it)))
}

fn wanted(side: &Side, file: usize, literal: &Literal) -> Wanted {
    let place = Place {
        version: side.version,
        file,
        span: literal.span,
    };
    let mut text = canonical(side.text(place));
    // The full stop of a sentence may stand inside its quotation marks or after them.
    if literal.kind == Kind::Quotation {
        text = text.trim_end_matches(['.', ',']).into();
    }
    Wanted {
        kind: literal.kind,
        place,
        text,
    }
}

/// The texts of `side`, as they are and with their codes expanded.
fn everything(side: &Side) -> String {
    let texts = side.documents.iter();
    let texts = texts.flat_map(|it| [canonical(&it.text), canonical(&expand_codes(it, &it.text))]);
    texts.collect::<Vec<_>>().join("\n")
}

/// The same without their code and quotations.
fn outside_enclosures(side: &Side) -> String {
    let mut texts = Vec::new();
    for (document, literals) in side.documents.iter().zip(&side.literals) {
        let enclosed = literals.iter().filter(|it| is_enclosed(it.kind));
        let mut edits: Vec<Edit> = enclosed.map(|it| Edit::replace(it.span, "\0")).collect();
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        let prose = text::apply(&document.text, &edits);
        texts.extend([
            canonical(&prose),
            canonical(&expand_codes(document, &prose)),
        ]);
    }
    texts.join("\n")
}

/// `text` with each of the codes that `document` knows replaced by its meaning.
fn expand_codes(document: &Document, text: &str) -> String {
    let mut edits = Vec::new();
    for word in text::words(text) {
        match expansion(document, text, word) {
            Some(edit) => edits.push(edit),
            None => edits.extend(
                word.split('-')
                    .filter_map(|part| expansion(document, text, part)),
            ),
        }
    }
    text::apply(text, &edits)
}

/// Replaces `word`, a slice of `text`, with its meaning if it is a code.
fn expansion(document: &Document, text: &str, word: &str) -> Option<Edit> {
    let mut meaning = meaning_of_code(document, word)?;
    let span = Span::of(text, word);
    // `SRC/main.rs` with `SRC = src/` has one slash.
    if text[span.end..].starts_with('/') {
        meaning = meaning.trim_end_matches('/');
    }
    Some(Edit::replace(span, meaning))
}

/// Those of the `wanted` that `text` lacks, or has only as part of a longer name.
fn not_found(wanted: Vec<Wanted>, text: impl FnOnce() -> String) -> Vec<Wanted> {
    if wanted.is_empty() {
        return wanted;
    }
    let finder = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .dense_depth(8)
        .prefilter(false)
        .build(wanted.iter().map(|it| &it.text));
    let Ok(finder) = finder else {
        return wanted;
    };
    let text = text();
    let mut is_kept = vec![false; wanted.len()];
    let matches = finder.find_overlapping_iter(&text);
    for found in matches.take(MAX_MATCHES_PER_BYTE * text.len()) {
        is_kept[found.pattern()] |= is_whole_name(&text, found.range());
    }
    let judged = wanted.into_iter().zip(is_kept);
    judged
        .filter_map(|(it, is_kept)| (!is_kept).then_some(it))
        .collect()
}

fn is_whole_name(text: &str, range: Range<usize>) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let head = &text[..range.start];
    let tail = &text[range.end..];
    let name = &text[range];
    let starts_inside =
        head.ends_with(is_word) && name.starts_with(|c| is_word(c) || c == '/' || c == '-');
    let after_joint = tail.strip_prefix(['.', '-', ':']).unwrap_or(tail);
    let is_line_number = tail.starts_with(':') && after_joint.starts_with(char::is_numeric);
    let ends_inside =
        name.ends_with(is_word) && after_joint.starts_with(is_word) && !is_line_number;
    !starts_inside && !ends_inside
}

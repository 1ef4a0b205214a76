//! The values and markers of all formats, as the prose of a prompt may name them.

use std::sync::Arc;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::Dictionary;
use super::entry::Entry;
use super::format::Format;
use super::kind::Kind;
use crate::base::text::{Span, distance};

/// A shorter word is one typo away from too many others.
const MIN_DISTINCTIVE_BYTES: usize = 8;
/// From this length on, two typos are still a near miss.
const MIN_BYTES_FOR_TWO_TYPOS: usize = 14;

#[derive(Debug)]
pub struct FormatWords {
    /// Each spelling once.
    words: Vec<FormatWord>,
    /// `None` if there are more words than a searcher can hold.
    searcher: Option<AhoCorasick>,
    /// The distinctive ones, without the signs at their ends.
    distinctive: Dictionary,
    /// Every key, value and marker without those signs, in lower case.
    known: FxHashSet<String>,
}

#[derive(Debug)]
pub struct FormatWord {
    /// Its first declaration.
    pub entry: Arc<Entry>,
    /// The formats that have it, each with the key of its field or with the marker itself.
    pub homes: Vec<(Arc<Format>, Arc<Entry>)>,
}

impl FormatWords {
    pub(super) fn of(formats: &[Arc<Format>]) -> Self {
        let words = each_spelling(formats);
        let parts = formats.iter().flat_map(|format| format.parts.all());
        let entries = parts.flat_map(|part| part.values().iter().chain([&part.entry]));
        let searcher = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .match_kind(MatchKind::LeftmostLongest)
            .build(words.iter().flat_map(spellings));
        Self {
            searcher: searcher.ok(),
            distinctive: words.iter().filter_map(distinctive_entry).collect(),
            known: entries.map(|it| core(&it.code).to_lowercase()).collect(),
            words,
        }
    }

    pub fn all(&self) -> &[FormatWord] {
        &self.words
    }

    /// The words that stand in `text`, spelled exactly and not as part of a longer one.
    pub fn find_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Span, &'a FormatWord)> {
        let matches = self.searcher.iter().flat_map(move |it| it.find_iter(text));
        matches.filter_map(move |found| {
            let span = Span::new(found.start(), found.end());
            let is_whole =
                !goes_on(text[..span.start].chars().rev()) && !goes_on(text[span.end..].chars());
            is_whole.then(|| (span, &self.words[found.pattern().as_usize() / 2]))
        })
    }

    pub fn has_distinctive(&self) -> bool {
        !self.distinctive.entries().is_empty()
    }

    /// The distinctive value or marker that `written` just misses. Its code lacks the signs at its ends.
    pub fn nearly(&self, written: &str) -> Option<&Arc<Entry>> {
        let written = &written.replace('\u{a0}', " ");
        if self.known.contains(&written.to_lowercase()) {
            return None;
        }
        let alike = [Kind::Value, Kind::Marker].map(|kind| self.distinctive.like(kind, written));
        let near = alike.into_iter().flatten();
        near.filter(|entry| is_near_miss(written, &entry.code))
            .min_by_key(|entry| distance(written, &entry.code))
    }
}

impl FormatWord {
    /// Whether it is unlike ordinary words, so that it means the same wherever it stands.
    pub fn is_distinctive(&self) -> bool {
        let code = &self.entry.code;
        let is_in_capitals = !code.contains(char::is_lowercase);
        let has_signs = self.entry.kind == Kind::Marker && core(code).len() < code.len();
        has_signs || code.contains('_') || (is_in_capitals && is_long_compound(code))
    }
}

/// With plain spaces, and with no-break spaces as text from a web page has them.
fn spellings(word: &FormatWord) -> [String; 2] {
    let code = &word.entry.code;
    [code.clone(), code.replace(' ', "\u{a0}")]
}

fn each_spelling(formats: &[Arc<Format>]) -> Vec<FormatWord> {
    let mut words: Vec<FormatWord> = Vec::new();
    let mut positions = FxHashMap::default();
    for format in formats {
        for part in format.parts.all() {
            let marker = part.is_marker().then_some(&part.entry);
            for entry in part.values().iter().chain(marker) {
                let position = *positions.entry(&entry.code).or_insert(words.len());
                if position == words.len() {
                    let (entry, homes) = (Arc::clone(entry), Vec::new());
                    words.push(FormatWord { entry, homes });
                }
                let home = (Arc::clone(format), Arc::clone(&part.entry));
                words[position].homes.push(home);
            }
        }
    }
    words
}

fn distinctive_entry(word: &FormatWord) -> Option<Arc<Entry>> {
    let code = core(&word.entry.code);
    let may_be_missed = word.is_distinctive() || word.entry.kind == Kind::Marker;
    (may_be_missed && is_long_compound(code)).then(|| {
        Arc::new(Entry {
            code: code.into(),
            kind: word.entry.kind,
            origin: word.entry.origin.clone(),
            ..Entry::default()
        })
    })
}

fn is_long_compound(code: &str) -> bool {
    code.len() >= MIN_DISTINCTIVE_BYTES && code.contains(['_', '-', ' '])
}

/// `LOOP` of `---LOOP---`.
fn core(code: &str) -> &str {
    code.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Whether the characters next to a word make it part of a longer one.
fn goes_on(mut outwards: impl Iterator<Item = char>) -> bool {
    match outwards.next() {
        Some('_' | '-') => outwards.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    }
}

/// Another number or another first letter makes another word, as in `STEP_2_DONE` or `PLAN INCOMPLETE`.
fn is_near_miss(written: &str, code: &str) -> bool {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let initials = |text: &str| -> String {
        let words = text.split(['_', '-', ' ']);
        words.filter_map(|word| word.chars().next()).collect()
    };
    let has_same_case = written.contains(char::is_uppercase) == code.contains(char::is_uppercase)
        && written.contains(char::is_lowercase) == code.contains(char::is_lowercase);
    let most = if code.len() >= MIN_BYTES_FOR_TWO_TYPOS {
        2
    } else {
        1
    };
    has_same_case
        && distance(written, code) <= most
        && digits(written) == digits(code)
        && initials(written) == initials(code)
}

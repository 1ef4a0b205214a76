use std::sync::Arc;

use super::Entry;
use crate::base::text::{distance, words};

/// The codes that `written` most likely stands for, by meaning or by spelling: at most three.
pub fn suggest<'a>(
    written: &str,
    candidates: impl Iterator<Item = &'a Arc<Entry>>,
) -> Vec<&'a Arc<Entry>> {
    let written = written
        .trim_matches(|c: char| !c.is_alphanumeric() && c != '@')
        .to_lowercase();
    if written.is_empty() || written.len() > 64 {
        return Vec::new();
    }
    let candidates: Vec<_> = candidates
        .filter_map(|entry| Pair::of(&written, entry))
        .collect();
    // Most mistakes are a typo or a listed synonym, and those are the cheapest to look for.
    let close = nearest(&candidates, Pair::closeness);
    if close.is_empty() {
        nearest(&candidates, Pair::remoteness)
    } else {
        close
    }
}

/// The first three candidates of the lowest rank.
fn nearest<'a, 'w>(
    candidates: &[Pair<'a, 'w>],
    rank: fn(&Pair<'a, 'w>) -> Option<u8>,
) -> Vec<&'a Arc<Entry>> {
    let ranked: Vec<_> = candidates
        .iter()
        .filter_map(|pair| Some((rank(pair)?, pair.entry)))
        .collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked
        .into_iter()
        .filter(|(rank, _)| Some(*rank) == best)
        .map(|(_, entry)| entry)
        .take(3)
        .collect()
}

/// A written word beside one code, both in lower case.
struct Pair<'a, 'w> {
    entry: &'a Arc<Entry>,
    written: &'w str,
    /// These two lack the `E-` of an error code, which says nothing about nearness.
    word: &'w str,
    code: String,
    meaning: String,
    edits: usize,
}

impl<'a, 'w> Pair<'a, 'w> {
    fn of(written: &'w str, entry: &'a Arc<Entry>) -> Option<Self> {
        if written.starts_with("e-") && !entry.code.starts_with("E-") {
            return None;
        }
        let (word, code) = (stem(written), stem(&entry.code).to_lowercase());
        let is_ordinal = code.ends_with(|c: char| c.is_ascii_digit());
        let edits = if is_ordinal {
            usize::MAX
        } else {
            distance(word, &code)
        };
        Some(Self {
            entry,
            written,
            word,
            code,
            meaning: entry.meaning.to_lowercase(),
            edits,
        })
    }

    fn synonyms(&self) -> impl Iterator<Item = &str> {
        self.entry
            .near
            .iter()
            .map(String::as_str)
            .chain(self.meaning.split('/'))
    }

    fn is_one_edit(&self) -> bool {
        self.edits == 1
            && self.word.len().min(self.code.len()) >= 2
            && self.word.len().max(self.code.len()) >= 3
    }

    /// The rank of a synonym or a likely typo; lower is nearer.
    fn closeness(&self) -> Option<u8> {
        if self.word == self.code
            || self
                .synonyms()
                .any(|synonym| synonym == self.word || synonym == self.written)
        {
            return Some(0);
        }
        if self.edits == 1 && same_letters(self.word, &self.code) {
            return Some(1);
        }
        (self.is_one_edit() && self.word.chars().next() == self.code.chars().next()).then_some(2)
    }

    /// The rank of a code that is not close.
    fn remoteness(&self) -> Option<u8> {
        let (word, code) = (self.word, self.code.as_str());
        if self.is_one_edit() {
            return Some(4);
        }
        let is_abbreviation =
            word.len() >= 3 && (self.meaning.starts_with(word) || code.starts_with(word));
        let is_like_synonym = || {
            words(&self.meaning).any(|part| part == word)
                || self.synonyms().any(|name| distance(word, name) == 1)
        };
        if is_abbreviation || (word.len() >= 4 && is_like_synonym()) {
            return Some(3);
        }
        if words(word).any(|part| {
            part.len() >= 3 && (part == code || self.synonyms().any(|name| name == part))
        }) {
            return Some(5);
        }
        (self.edits == 2 && word.len().min(code.len()) >= 5).then_some(6)
    }
}

fn stem(word: &str) -> &str {
    ["e-", "e_", "E-", "E_"]
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix))
        .unwrap_or(word)
}

fn same_letters(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.chars().all(|c| b.contains(c)) && b.chars().all(|c| a.contains(c))
}

/// The name most like `written`, for a misspelt setting, rule or word.
pub fn nearest_name<'a>(
    written: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written: String = written.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&written, &name.to_lowercase());
    names
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

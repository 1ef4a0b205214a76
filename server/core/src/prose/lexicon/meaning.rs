//! Reads `vocabulary/meaning.toml`: which words mean the same or the opposite, and which work on their clause.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::sense::{Sense, Senses};

/// No entry has more words.
pub const MAX_PHRASE_WORDS: usize = 4;
/// What is left of a shorter word without its "un" may be chance.
const MIN_ROOT_BYTES: usize = 4;

static FILE: LazyLock<File> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/meaning.json"));
    serde_json::from_str(json).expect("a test reads this file")
});
static MEANINGS: LazyLock<Meanings> = LazyLock::new(|| Meanings::new(&FILE));

pub fn meanings() -> &'static Meanings {
    &MEANINGS
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    empty: String,
    slight: String,
    pointers: String,
    synonyms: String,
    opposites: String,
    unstemmed: String,
    prefixed: String,
    not_prefixed: String,
    units: Vec<(String, f64, String)>,
    numbers: FxHashMap<String, f64>,
    counts: FxHashMap<String, f64>,
    markers: BTreeMap<Sense, String>,
    hints: BTreeMap<Sense, String>,
}

/// The same for every form of a word, and for its synonyms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// For text that has only one form.
    pub fn exact(text: &str) -> Self {
        Self(xxh3_64(text.as_bytes()))
    }

    fn of_stem(word: &str) -> Self {
        if entries(&FILE.unstemmed).any(|it| it == word) {
            return Self::exact(word);
        }
        let stem = Stemmer::create(Algorithm::English).stem(word);
        // "Summarise" and "summarize" are one word.
        Self::exact(stem.strip_suffix("is").unwrap_or(&stem))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub measures: &'static str,
    pub size: f64,
}

/// What a word or phrase contributes to its statement.
#[derive(Clone, Copy, Default)]
pub struct Meaning {
    /// `None` if it names nothing.
    pub key: Option<Key>,
    pub senses: Senses,
    /// It is its key with a prefix such as "un".
    pub is_reversed: bool,
}

#[derive(Default)]
pub struct Meanings {
    /// By their spelling.
    listed: FxHashMap<&'static str, Meaning>,
    synonyms: FxHashMap<Key, Key>,
    hints: FxHashMap<Key, Senses>,
    opposites: FxHashMap<Key, Vec<Key>>,
    prefixed: FxHashSet<&'static str>,
    units: FxHashMap<&'static str, Unit>,
    pub slight: FxHashSet<Key>,
    pub pointers: FxHashSet<Key>,
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|it| !it.is_empty())
}

impl Meanings {
    fn new(file: &'static File) -> Self {
        let mut new = Self {
            prefixed: entries(&file.prefixed).collect(),
            ..Self::default()
        };
        for line in file.synonyms.lines() {
            new.add_synonyms(line);
        }
        for (measures, size, spellings) in &file.units {
            let size = *size;
            let spellings = entries(spellings).map(|it| (it, Unit { measures, size }));
            new.units.extend(spellings);
        }
        for line in file.opposites.lines() {
            let keys: Vec<Key> = entries(line).map(|word| new.key(word)).collect();
            for key in &keys {
                let others = keys.iter().filter(|other| *other != key);
                new.opposites.entry(*key).or_default().extend(others);
            }
        }
        for (sense, list) in &file.hints {
            for word in entries(list) {
                new.hints.entry(new.key(word)).or_default().add(*sense);
            }
        }
        for phrase in entries(&file.empty) {
            new.listed.insert(phrase, Meaning::default());
        }
        for (sense, list) in &file.markers {
            for phrase in entries(list) {
                new.listed.entry(phrase).or_default().senses.add(*sense);
            }
        }
        new.slight = entries(&file.slight).map(|word| new.key(word)).collect();
        new.pointers = entries(&file.pointers).map(|word| new.key(word)).collect();
        new
    }

    fn add_synonyms(&mut self, line: &'static str) {
        let Some(key) = entries(line).next().map(Key::of_stem) else {
            return;
        };
        for entry in entries(line) {
            if entry.contains([' ', '-']) {
                self.listed.entry(entry).or_default().key = Some(key);
            } else {
                self.synonyms.insert(Key::of_stem(entry), key);
            }
        }
    }

    /// `word` is in small letters.
    pub fn key(&self, word: &str) -> Key {
        let stem = Key::of_stem(word);
        self.synonyms.get(&stem).copied().unwrap_or(stem)
    }

    /// Its key, if the word has synonyms.
    pub fn synonym(&self, word: &str) -> Option<Key> {
        self.synonyms.get(&Key::of_stem(word)).copied()
    }

    /// That of a listed phrase, which is in small letters with one space between its words.
    pub fn of_phrase(&self, phrase: &str) -> Option<Meaning> {
        self.listed.get(phrase).map(|it| self.with_hints(*it))
    }

    /// `word` is in small letters.
    pub fn of_word(&self, word: &str) -> Meaning {
        let mut meaning = self.of_phrase(word).unwrap_or_else(|| {
            let root = self.without_prefix(word);
            self.with_hints(Meaning {
                key: Some(self.key(root.unwrap_or(word))),
                senses: Senses::default(),
                is_reversed: root.is_some(),
            })
        });
        if word.ends_with("n't") {
            meaning.key = None;
            meaning.senses.add(Sense::Not);
        }
        if meaning.is_reversed || (meaning.key.is_some() && word.ends_with("less")) {
            meaning.senses.add(Sense::Negative);
        }
        meaning
    }

    fn with_hints(&self, mut meaning: Meaning) -> Meaning {
        if let Some(hints) = meaning.key.and_then(|key| self.hints.get(&key)) {
            meaning.senses = meaning.senses.with(*hints);
        }
        meaning
    }

    fn without_prefix<'a>(&self, word: &'a str) -> Option<&'a str> {
        if self.prefixed.contains(word) {
            return word.strip_prefix("dis").or(word.get(2..));
        }
        let root = word.strip_prefix("un").or(word.strip_prefix("non"))?;
        let is_chance = entries(&FILE.not_prefixed).any(|start| word.starts_with(start));
        (root.len() >= MIN_ROOT_BYTES && !is_chance).then_some(root)
    }

    pub fn opposites(&self, key: Key) -> &[Key] {
        self.opposites.get(&key).map_or(&[], Vec::as_slice)
    }

    pub fn unit(&self, word: &str) -> Option<Unit> {
        self.units.get(word).copied()
    }

    /// The value of "seven".
    pub fn number(&self, word: &str) -> Option<f64> {
        FILE.numbers.get(word).copied()
    }

    /// The number that a word such as "both" implies.
    pub fn count(&self, word: &str) -> Option<f64> {
        FILE.counts.get(word).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_phrase_is_short_enough_to_be_found() {
        for phrase in meanings().listed.keys() {
            assert!(
                phrase.split([' ', '-']).count() <= MAX_PHRASE_WORDS,
                "{phrase}"
            );
        }
    }

    #[test]
    fn no_word_is_a_synonym_of_its_opposite() {
        for line in FILE.opposites.lines() {
            let keys: FxHashSet<Key> = entries(line).map(|it| meanings().key(it)).collect();
            assert!(line.is_empty() || keys.len() > 1, "{line}");
        }
    }
}

//! The word lists of the lexicon.

use rustc_hash::FxHashSet;
use serde::Deserialize;

/// The lexicon file says what each list is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordLists {
    pub constraints: WordSet,
    pub negation: WordSet,
    pub function: WordSet,
    pub english: WordSet,
    pub foreign: WordSet,
    pub abbreviations: WordSet,
    pub commands: WordSet,
    pub named: WordSet,
    pub verbs: WordSet,
    pub wording: WordSet,
    pub verbatim: WordSet,
    pub payload: WordSet,
    pub past: WordSet,
    pub needs_article: WordSet,
    pub scenes: WordSet,
    pub mentions: WordSet,
    pub near_negation: WordSet,
    pub doubt: WordSet,
    pub needs_noun: WordSet,
    pub before_label: WordSet,
    pub more_verbs: WordSet,
    pub determiners: WordSet,
    pub pronouns: WordSet,
    pub prepositions: WordSet,
    pub subordinators: WordSet,
    pub auxiliaries: WordSet,
    pub intransitives: WordSet,
    pub before_order: WordSet,
    pub takes_to: WordSet,
    pub takes_purpose: WordSet,
    pub joins_to: WordSet,
    pub events: WordSet,
    pub before_time: WordSet,
    pub units: WordSet,
    pub speech: WordSet,
    pub placing: WordSet,
    pub texts: WordSet,
    pub long_texts: WordSet,
    pub wording_titles: WordSet,
    pub quantifiers: WordSet,
    pub limits: WordSet,
    pub ing_words: WordSet,
    pub takes_gerund: WordSet,
    pub technical: WordSet,
    pub exact: WordSet,
}

impl WordLists {
    /// True for "not", "never", "don't" and their like.
    pub fn negates(&self, word: &str) -> bool {
        const ENDINGS: [&str; 4] = ["n't", "n’t", "N'T", "N’T"];
        self.negation.has(word) || ENDINGS.iter().any(|ending| word.ends_with(ending))
    }
}

/// A set of words in any letter case, written with spaces between them.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct WordSet(FxHashSet<String>);

impl From<String> for WordSet {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(str::to_lowercase).collect())
    }
}

impl WordSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, word: &str) -> bool {
        if self.0.contains(word) {
            return true;
        }
        let has_other_spelling =
            word.len() < 20 && word.contains(|c: char| c.is_uppercase() || c == '’');
        has_other_spelling && self.0.contains(&word.to_lowercase().replace('’', "'"))
    }

    /// An empty list is no restriction.
    pub fn admits(&self, word: &str) -> bool {
        self.0.is_empty() || self.matches(word)
    }

    /// `<number>` and `<file>` stand for any number or file name, and `<start>` and `<end>` for no word.
    pub fn matches(&self, word: &str) -> bool {
        self.has(word)
            || (word.is_empty() && (self.has("<start>") || self.has("<end>")))
            || (word.starts_with(char::is_numeric) && self.has("<number>"))
            || (self.has("<file>") && is_file_name(word))
    }
}

fn is_file_name(word: &str) -> bool {
    let Some((stem, extension)) = word.trim_matches('`').rsplit_once('.') else {
        return false;
    };
    stem.len() > 1
        && extension.starts_with(char::is_lowercase)
        && extension != "js"
        && !extension.ends_with(['.', ',', ';', ':'])
}

//! The phrases, guards and word lists of `vocabulary/filler.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::proof::Proof;
use super::{Class, Level};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../vocabulary/filler.toml")).expect("a test reads this file")
});

pub fn groups() -> impl Iterator<Item = &'static Group> {
    LEXICON.group.iter()
}

pub fn words() -> &'static Lists {
    &LEXICON.words
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lexicon {
    words: Lists,
    group: Vec<Group>,
}

/// The lexicon file says what each list is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lists {
    pub force: Words,
    pub negation: Words,
    pub function: Words,
    pub english: Words,
    pub foreign: Words,
    pub abbreviations: Words,
    pub commands: Words,
    pub named: Words,
    pub verbs: Words,
    pub wording: Words,
    pub verbatim: Words,
    pub payload: Words,
    pub past: Words,
    pub needs_article: Words,
    pub scenes: Words,
    pub mentions: Words,
    pub near_negation: Words,
    pub doubt: Words,
    pub needs_noun: Words,
    pub before_label: Words,
    pub more_verbs: Words,
    pub determiners: Words,
    pub pronouns: Words,
    pub prepositions: Words,
    pub subordinators: Words,
    pub auxiliaries: Words,
    pub intransitives: Words,
    pub before_order: Words,
    pub takes_to: Words,
    pub takes_purpose: Words,
    pub joins_to: Words,
    pub events: Words,
    pub before_time: Words,
    pub units: Words,
    pub speech: Words,
    pub placing: Words,
    pub texts: Words,
    pub long_texts: Words,
    pub wording_titles: Words,
    pub quantifiers: Words,
    pub limits: Words,
    pub ing_words: Words,
    pub takes_gerund: Words,
    pub technical: Words,
    pub exact: Words,
}

impl Lists {
    pub fn negates(&self, word: &str) -> bool {
        self.negation.has(word)
            || ["n't", "n’t", "N'T", "N’T"]
                .iter()
                .any(|end| word.ends_with(end))
    }
}

/// A set of words in any letter case, written with spaces between them.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Words(FxHashSet<String>);

impl From<String> for Words {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(str::to_lowercase).collect())
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        let is_spelt_otherwise =
            || word.len() < 20 && word.contains(|c: char| c.is_uppercase() || c == '’');
        self.0.contains(word)
            || (is_spelt_otherwise() && self.0.contains(&word.to_lowercase().replace('’', "'")))
    }

    /// An empty list is no restriction.
    pub fn admits(&self, word: &str) -> bool {
        self.0.is_empty() || self.matches(word)
    }

    /// `<number>` and `<file>` stand for any number or file name, and `<start>` and `<end>` for no word.
    pub fn matches(&self, word: &str) -> bool {
        let is_file = || {
            let parts = word.trim_matches('`').rsplit_once('.');
            parts.is_some_and(|(stem, extension)| {
                stem.len() > 1
                    && extension.starts_with(char::is_lowercase)
                    && extension != "js"
                    && !extension.ends_with(['.', ',', ';', ':'])
            })
        };
        self.has(word)
            || (word.is_empty() && (self.has("<start>") || self.has("<end>")))
            || (word.starts_with(char::is_numeric) && self.has("<number>"))
            || (self.has("<file>") && is_file())
    }
}

/// Phrases that share their guards.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    pub class: Class,
    /// Pleasantries are safe; anything else is terse unless it says otherwise here.
    level: Option<Level>,
    /// It gets a hint in prose too, not just in messages. Every safe group does.
    pub hint: bool,
    pub at: Position,
    /// These go.
    phrases: Vec<String>,
    /// These become their twins.
    twins: BTreeMap<String, String>,
    /// The words that may complete a pleasantry.
    pub tail: Words,
    pub only_before: Words,
    pub not_before: Words,
    pub only_after: Words,
    pub not_after: Words,
    /// Words that rule it out from earlier in its clause. "not" stands for "n't" too.
    pub not_in_clause: Words,
    /// Its cut is a guess unless each of these holds.
    pub proofs: Vec<Proof>,
    /// Its cut is a guess before any other word.
    pub sure_before: Words,
    /// Its cut is a guess after any other word.
    pub sure_after: Words,
    /// Its cut is a guess unless one of these comes later in its clause.
    pub sure_ahead: Words,
    /// No context proves its sense.
    pub is_guess: bool,
}

impl Group {
    /// That of the phrases which a team adds.
    pub fn of_team() -> Self {
        Self {
            at: Position::Anywhere,
            ..Self::default()
        }
    }

    pub fn level(&self) -> Level {
        self.level.unwrap_or(if self.class.is_pleasantry() {
            Level::Safe
        } else {
            Level::Terse
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let twins = self
            .twins
            .iter()
            .map(|(phrase, twin)| (phrase.as_str(), twin.as_str()));
        self.phrases
            .iter()
            .map(|phrase| (phrase.as_str(), ""))
            .chain(twins)
    }
}

/// Where a phrase has to stand.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    /// Before another word.
    #[default]
    Inside,
    /// Before another word or at the end of a clause.
    Anywhere,
    /// At the start of a clause.
    Clause,
    /// At the start of a sentence.
    Sentence,
    /// At the start of a sentence, and before a comma.
    Aside,
    /// At the start of a sentence that ends in a colon.
    LeadIn,
    /// After an opening such as "In main.rs,", which has no subject of its own.
    AfterScene,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::tokens::Tokenizer;

    fn entries() -> impl Iterator<Item = (&'static Group, &'static str, &'static str)> {
        LEXICON.group.iter().flat_map(|group| {
            group
                .entries()
                .map(move |(phrase, twin)| (group, phrase, twin))
        })
    }

    #[test]
    fn phrases_are_distinct_and_plainly_written() {
        let mut seen = FxHashSet::default();
        for (group, phrase, _) in entries() {
            assert!(
                seen.insert((phrase, group.at as u8, group.only_after.admits(""))),
                "{phrase}"
            );
            let is_plain = |word: &str| {
                !word.is_empty()
                    && word
                        .chars()
                        .all(|c| c.is_ascii_lowercase() || "I'".contains(c))
            };
            assert!(phrase.split(' ').all(is_plain), "{phrase}");
        }
        assert!(seen.len() > 300);
    }

    #[test]
    fn every_twin_is_cheaper() {
        let cost = |words: &str| Tokenizer::Cl100k.count(&format!(" {words}"));
        let dear: Vec<_> = entries()
            .filter(|(_, phrase, twin)| !twin.is_empty() && cost(twin) >= cost(phrase))
            .collect();
        assert_eq!(
            dear.iter()
                .map(|(_, phrase, _)| *phrase)
                .collect::<Vec<_>>(),
            [""; 0]
        );
    }

    #[test]
    fn only_pleasantries_lose_a_negation_or_a_word_of_force() {
        let losing = entries().filter(|(group, phrase, twin)| {
            let lost = |word: &str| {
                (words().negates(word) || words().force.has(word)) && !twin.contains(word)
            };
            !group.class.is_pleasantry() && phrase.split(' ').any(lost)
        });
        assert_eq!(
            losing.map(|(_, phrase, _)| phrase).collect::<Vec<_>>(),
            [""; 0]
        );
    }

    #[test]
    fn every_safe_group_gets_a_hint_so_that_fixing_hints_is_the_safe_level() {
        let safe = || {
            LEXICON
                .group
                .iter()
                .filter(|group| group.level() == Level::Safe)
        };
        assert!(safe().all(|group| group.hint || group.class.is_pleasantry()));
    }
}

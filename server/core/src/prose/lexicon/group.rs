//! A `[[group]]` of the lexicon: phrases, and the contexts in which they may go.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::class::{Class, Level};
use super::lists::WordSet;
use super::proof::Proof;

/// Phrases that share their guards.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PhraseGroup {
    pub class: Class,
    /// Pleasantries are safe; anything else is terse unless it says otherwise here.
    level: Option<Level>,
    /// It gets a hint in prose too, not just in messages. Every safe group does.
    pub hint: bool,
    pub at: Placement,
    /// These go.
    phrases: Vec<String>,
    /// These give way to shorter words.
    replacements: BTreeMap<String, String>,
    /// The words that may complete a pleasantry.
    pub tail: WordSet,
    pub only_before: WordSet,
    pub not_before: WordSet,
    pub only_after: WordSet,
    pub not_after: WordSet,
    /// Words that rule it out from earlier in its clause. "not" stands for "n't" too.
    pub not_in_clause: WordSet,
    /// One of these has to come earlier in its clause.
    pub only_in_clause: WordSet,
    /// Its cut is a guess unless each of these holds.
    pub proofs: Vec<Proof>,
    /// Its cut is a guess before any other word.
    pub sure_before: WordSet,
    /// Its cut is a guess after any other word.
    pub sure_after: WordSet,
    /// Its cut is a guess unless one of these comes later in its clause.
    pub sure_ahead: WordSet,
    /// No context proves its sense.
    pub is_guess: bool,
}

impl PhraseGroup {
    /// That of the phrases which a team adds.
    pub fn of_team() -> Self {
        Self {
            at: Placement::Anywhere,
            ..Self::default()
        }
    }

    pub fn level(&self) -> Level {
        match self.level {
            Some(level) => level,
            None if self.class.is_pleasantry() => Level::Safe,
            None => Level::Terse,
        }
    }

    /// Each phrase with its replacement, which is empty if the phrase just goes.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        let deleted = self.phrases.iter().map(|phrase| (phrase.as_str(), ""));
        let replaced = self
            .replacements
            .iter()
            .map(|(phrase, replacement)| (phrase.as_str(), replacement.as_str()));
        deleted.chain(replaced)
    }
}

/// Where a phrase has to stand.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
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

//! Which definition a word has, where several files and the built-ins could give it one.

use std::iter;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::builtin::Vocabulary;
use super::dialect::Dialect;
use super::dictionary::Dictionary;
use super::entry::Entry;
use super::formats::Formats;
use super::kind::Kind;

/// The codes that a document sees: the team's, nearest file first, and then the built-ins.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    layers: Vec<Arc<Dictionary>>,
    pub formats: Arc<Formats>,
}

impl Scope {
    pub fn new(layers: impl IntoIterator<Item = Arc<Dictionary>>) -> Self {
        let layers = layers
            .into_iter()
            .filter(|layer| !layer.entries().is_empty())
            .collect();
        Self {
            layers,
            formats: Arc::default(),
        }
    }

    /// The types that `formats` bring come after all other codes of the team.
    #[must_use]
    pub fn with_formats(self, formats: Arc<Formats>) -> Self {
        let types = Arc::clone(formats.types());
        Self {
            formats,
            ..Self::new(self.layers.into_iter().chain([types]))
        }
    }

    pub fn with_nearest(&self, nearest: Arc<Dictionary>) -> Self {
        Self {
            formats: Arc::clone(&self.formats),
            ..Self::new(iter::once(nearest).chain(self.layers.iter().cloned()))
        }
    }

    pub fn exact(&self, dialect: Dialect, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        self.dictionaries(dialect)
            .find_map(|codes| codes.exact(kind, word))
    }

    pub fn any_case(&self, dialect: Dialect, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        if let Some(entry) = self.exact(dialect, kind, word) {
            return Some(entry);
        }
        let key = (kind, word.to_lowercase());
        self.dictionaries(dialect)
            .find_map(|codes| codes.any_case(&key))
    }

    /// The code that `words` name in any letter case, or whose meaning they spell out.
    pub fn loose(&self, dialect: Dialect, kind: Kind, words: &str) -> Option<&Arc<Entry>> {
        if let Some(entry) = self.any_case(dialect, kind, words) {
            return Some(entry);
        }
        let key = (kind, words.to_lowercase());
        let meant = self
            .dictionaries(dialect)
            .find_map(|codes| codes.with_meaning(&key))?;
        // If a nearer file gives that code another meaning, writing the code would change the text's.
        let nearest = self.exact(dialect, kind, &meant.code)?;
        let agrees = nearest.meaning.eq_ignore_ascii_case(&meant.meaning);
        agrees.then_some(nearest)
    }

    /// The team's code spelled `word`, of any kind; a file code first.
    pub fn team(&self, word: &str) -> Option<&Arc<Entry>> {
        self.layers.iter().find_map(|codes| {
            let entries = codes.spelled(word);
            let file = entries.iter().find(|entry| entry.kind == Kind::File);
            file.or(entries.first())
        })
    }

    pub fn team_declares(&self, kind: Kind) -> bool {
        self.layers.iter().any(|codes| codes.has_kind(kind))
    }

    /// The team's codes that no nearer definition hides.
    pub fn team_codes(&self) -> impl Iterator<Item = &Arc<Entry>> {
        unhidden(self.layers.iter().flat_map(|codes| codes.entries()))
    }

    /// Every code of `kind` that can be written in `dialect`; the team's first.
    pub fn codes(&self, dialect: Dialect, kind: Kind) -> impl Iterator<Item = &Arc<Entry>> {
        let dictionaries = self.dictionaries(dialect);
        unhidden(dictionaries.flat_map(move |codes| codes.of_kind(kind)))
    }

    /// Those of `codes` that `word` may have been meant as. Among few, that is all of them.
    pub fn codes_like(
        &self,
        dialect: Dialect,
        kind: Kind,
        word: &str,
    ) -> impl Iterator<Item = &Arc<Entry>> {
        let dictionaries = self.dictionaries(dialect);
        unhidden(dictionaries.flat_map(move |codes| codes.like(kind, word)))
    }

    fn dictionaries(&self, dialect: Dialect) -> impl Iterator<Item = &Dictionary> {
        let team = self.layers.iter().map(Arc::as_ref);
        team.chain([&Vocabulary::of(dialect).codes])
    }
}

fn unhidden<'a>(
    nearest_first: impl Iterator<Item = &'a Arc<Entry>>,
) -> impl Iterator<Item = &'a Arc<Entry>> {
    let mut seen = FxHashSet::default();
    nearest_first.filter(move |entry| seen.insert((entry.kind, entry.code.as_str())))
}

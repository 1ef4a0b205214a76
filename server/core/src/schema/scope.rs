use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dialect, Entry, Kind, Vocabulary};

/// The codes of one source: a dialect's built-ins, or the definitions in one file.
#[derive(Debug, Default)]
pub struct Dictionary {
    entries: Vec<Arc<Entry>>,
    spelled: FxHashMap<String, Vec<Arc<Entry>>>,
    folded: FxHashMap<(Kind, String), Arc<Entry>>,
    meant: FxHashMap<(Kind, String), Arc<Entry>>,
    kinds: FxHashSet<Kind>,
}

impl FromIterator<Arc<Entry>> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Arc<Entry>>>(entries: I) -> Self {
        let mut dictionary = Self {
            entries: entries.into_iter().collect(),
            ..Self::default()
        };
        for entry in &dictionary.entries {
            dictionary.kinds.insert(entry.kind);
            for spelling in entry.spellings() {
                let same = dictionary.spelled.entry(spelling.to_owned()).or_default();
                if same.iter().all(|earlier| earlier.kind != entry.kind) {
                    same.push(Arc::clone(entry));
                }
                dictionary
                    .folded
                    .entry((entry.kind, spelling.to_lowercase()))
                    .or_insert_with(|| Arc::clone(entry));
            }
            // A team's `a/b` may be a path, so only a built-in's meaning lists alternatives.
            let alternatives = entry.meaning.split('/').filter(|_| entry.origin.is_none());
            for meaning in std::iter::once(entry.meaning.as_str()).chain(alternatives) {
                dictionary
                    .meant
                    .entry((entry.kind, meaning.to_lowercase()))
                    .or_insert_with(|| Arc::clone(entry));
            }
        }
        dictionary
    }
}

impl Dictionary {
    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Entry>> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }

    /// The entries spelled exactly `word`, one per kind.
    pub fn spelled(&self, word: &str) -> &[Arc<Entry>] {
        self.spelled.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn exact(&self, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        self.spelled(word).iter().find(|entry| entry.kind == kind)
    }
}

/// The codes that a document sees: the team's, nearest file first, and then the built-ins.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    layers: Vec<Arc<Dictionary>>,
}

impl Scope {
    pub fn new(layers: impl IntoIterator<Item = Arc<Dictionary>>) -> Self {
        Self {
            layers: layers
                .into_iter()
                .filter(|layer| !layer.entries.is_empty())
                .collect(),
        }
    }

    pub fn with_nearest(&self, nearest: Arc<Dictionary>) -> Self {
        Self::new(std::iter::once(nearest).chain(self.layers.iter().cloned()))
    }

    fn dictionaries(&self, dialect: Dialect) -> impl Iterator<Item = &Dictionary> {
        self.layers
            .iter()
            .map(Arc::as_ref)
            .chain([&Vocabulary::of(dialect).codes])
    }

    pub fn exact(&self, dialect: Dialect, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        self.dictionaries(dialect)
            .find_map(|codes| codes.exact(kind, word))
    }

    pub fn any_case(&self, dialect: Dialect, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        self.exact(dialect, kind, word).or_else(|| {
            let key = (kind, word.to_lowercase());
            self.dictionaries(dialect)
                .find_map(|codes| codes.folded.get(&key))
        })
    }

    /// The code that `words` name in any letter case, or whose meaning they spell out.
    pub fn loose(&self, dialect: Dialect, kind: Kind, words: &str) -> Option<&Arc<Entry>> {
        self.any_case(dialect, kind, words).or_else(|| {
            let key = (kind, words.to_lowercase());
            let meant = self
                .dictionaries(dialect)
                .find_map(|codes| codes.meant.get(&key))?;
            // If a nearer file gives that code another meaning, writing the code would change the text's.
            self.exact(dialect, kind, &meant.code).filter(|seen| {
                Arc::ptr_eq(seen, meant) || seen.meaning.eq_ignore_ascii_case(&meant.meaning)
            })
        })
    }

    /// The team's code spelled `word`, of any kind; a file code first.
    pub fn team(&self, word: &str) -> Option<&Arc<Entry>> {
        self.layers.iter().find_map(|codes| {
            codes
                .exact(Kind::File, word)
                .or(codes.spelled(word).first())
        })
    }

    pub fn team_declares(&self, kind: Kind) -> bool {
        self.layers.iter().any(|codes| codes.kinds.contains(&kind))
    }

    /// The team's codes that no nearer definition hides.
    pub fn team_codes(&self) -> impl Iterator<Item = &Arc<Entry>> {
        unhidden(self.layers.iter().flat_map(|codes| &codes.entries))
    }

    /// Every code of `kind` that can be written in `dialect`; the team's first.
    pub fn codes(&self, dialect: Dialect, kind: Kind) -> impl Iterator<Item = &Arc<Entry>> {
        unhidden(
            self.dictionaries(dialect)
                .flat_map(move |codes| codes.of_kind(kind)),
        )
    }
}

fn unhidden<'a>(
    nearest_first: impl Iterator<Item = &'a Arc<Entry>>,
) -> impl Iterator<Item = &'a Arc<Entry>> {
    let mut seen = FxHashSet::default();
    nearest_first.filter(move |entry| seen.insert((entry.kind, entry.code.as_str())))
}

//! The codes of one source, and the ways to look them up.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::entry::{Entry, Origin};
use super::kind::Kind;
use super::lookalikes::Lookalikes;

/// A word is compared with each code of a kind that has no more than these.
const MAX_COMPARED: usize = 200;

/// A kind, and some words in lower case.
pub(super) type LooseKey = (Kind, String);
type LooseIndex = FxHashMap<LooseKey, Arc<Entry>>;

/// A dialect's built-ins, or the definitions in one file. Of two with one key, the first holds.
#[derive(Debug, Default)]
pub struct Dictionary {
    entries: Vec<Arc<Entry>>,
    by_kind: FxHashMap<Kind, OfKind>,
    by_spelling: FxHashMap<String, Vec<Arc<Entry>>>,
    /// These two are built on first use, since most files spell every code exactly.
    by_any_case: OnceLock<LooseIndex>,
    by_meaning: OnceLock<LooseIndex>,
}

#[derive(Debug, Default)]
struct OfKind {
    entries: Vec<Arc<Entry>>,
    /// Built on first use, if the entries are many.
    lookalikes: OnceLock<Lookalikes>,
}

impl FromIterator<Arc<Entry>> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Arc<Entry>>>(entries: I) -> Self {
        let mut dictionary = Self {
            entries: entries.into_iter().collect(),
            ..Self::default()
        };
        dictionary.by_spelling.reserve(dictionary.entries.len());
        for entry in &dictionary.entries {
            let of_kind = dictionary.by_kind.entry(entry.kind).or_default();
            of_kind.entries.push(Arc::clone(entry));
            for spelling in entry.spellings() {
                let same = dictionary.by_spelling.entry(spelling.into()).or_default();
                if same.iter().all(|earlier| earlier.kind != entry.kind) {
                    same.push(Arc::clone(entry));
                }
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
        self.by_kind
            .get(&kind)
            .into_iter()
            .flat_map(|of_kind| &of_kind.entries)
    }

    /// The entries of `kind` that `word` may have been meant as.
    pub(super) fn like(&self, kind: Kind, word: &str) -> Vec<&Arc<Entry>> {
        let many = self
            .by_kind
            .get(&kind)
            .filter(|of_kind| of_kind.entries.len() > MAX_COMPARED);
        let Some(OfKind {
            entries,
            lookalikes,
        }) = many
        else {
            return self.of_kind(kind).collect();
        };
        let indices = lookalikes.get_or_init(|| Lookalikes::new(entries)).of(word);
        indices.into_iter().map(|index| &entries[index]).collect()
    }

    /// A team's definitions, without those that only repeat a built-in.
    pub fn team_own(&self) -> impl Iterator<Item = (&Entry, &Origin)> {
        let own = self.entries.iter().filter(|entry| !entry.restates());
        own.filter_map(|entry| Some((entry.as_ref(), entry.origin.as_ref()?)))
    }

    /// The entries spelled exactly `word`, one per kind.
    pub fn spelled(&self, word: &str) -> &[Arc<Entry>] {
        self.by_spelling.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn exact(&self, kind: Kind, word: &str) -> Option<&Arc<Entry>> {
        self.spelled(word).iter().find(|entry| entry.kind == kind)
    }

    pub(super) fn has_kind(&self, kind: Kind) -> bool {
        self.by_kind.contains_key(&kind)
    }

    pub(super) fn any_case(&self, key: &LooseKey) -> Option<&Arc<Entry>> {
        let index = self.by_any_case.get_or_init(|| self.index_spellings());
        index.get(key)
    }

    pub(super) fn with_meaning(&self, key: &LooseKey) -> Option<&Arc<Entry>> {
        let index = self.by_meaning.get_or_init(|| self.index_meanings());
        index.get(key)
    }

    fn index_spellings(&self) -> LooseIndex {
        let mut index = self.empty_index();
        for entry in &self.entries {
            for spelling in entry.spellings() {
                add(&mut index, spelling, entry);
            }
        }
        index
    }

    fn index_meanings(&self) -> LooseIndex {
        let mut index = self.empty_index();
        for entry in &self.entries {
            add(&mut index, &entry.meaning, entry);
            // A team's `a/b` may be a path, so only a built-in's meaning lists alternatives.
            if entry.origin.is_none() && entry.meaning.contains('/') {
                for alternative in entry.meaning.split('/') {
                    add(&mut index, alternative, entry);
                }
            }
        }
        index
    }

    fn empty_index(&self) -> LooseIndex {
        let mut index = LooseIndex::default();
        index.reserve(self.entries.len());
        index
    }
}

fn add(index: &mut LooseIndex, words: &str, entry: &Arc<Entry>) {
    let key = (entry.kind, words.to_lowercase());
    index.entry(key).or_insert_with(|| Arc::clone(entry));
}

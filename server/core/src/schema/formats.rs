//! The formats that a document sees, and the ways to look them up.

use std::sync::{Arc, OnceLock};

use super::builtin::Vocabulary;
use super::dialect::Dialect;
use super::dictionary::Dictionary;
use super::entry::Entry;
use super::format::Format;
use super::format_words::FormatWords;
use super::kind::Kind;
use super::spellings::Spellings;

/// Of the formats that share a name, a marker or a key, so many are tried on one text.
pub const MAX_CANDIDATES: usize = 32;

type Lookup = Spellings<Vec<Arc<Format>>>;

/// Several may have one name, as when each agent declares its own `report`.
#[derive(Debug, Default)]
pub struct Formats {
    /// Nearest first.
    all: Vec<Arc<Format>>,
    by_name: Lookup,
    by_opening_marker: Lookup,
    by_key: Lookup,
    /// The LIACL types among them that are not built in.
    types: Arc<Dictionary>,
    words: OnceLock<FormatWords>,
}

impl FromIterator<Arc<Format>> for Formats {
    fn from_iter<I: IntoIterator<Item = Arc<Format>>>(all: I) -> Self {
        let mut formats = Self::default();
        let mut types = Vec::new();
        for format in all {
            add(&mut formats.by_name, &format.name, &format);
            if format.dialect == Dialect::Team {
                formats.add_parts_of(&format);
            } else {
                types.extend(format.own_type());
            }
            formats.all.push(format);
        }
        formats.types = Arc::new(types.into_iter().collect());
        formats
    }
}

impl Formats {
    fn add_parts_of(&mut self, format: &Arc<Format>) {
        if let Some(marker) = format.opening_marker() {
            add(&mut self.by_opening_marker, &marker.entry.code, format);
        }
        for field in format.parts.all().iter().filter(|it| !it.is_marker()) {
            add(&mut self.by_key, &field.entry.code, format);
        }
    }

    pub fn all(&self) -> &[Arc<Format>] {
        &self.all
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let mut pairs = self.all.iter().zip(&other.all);
        self.all.len() == other.all.len() && pairs.all(|(a, b)| a.is_like(b))
    }

    /// Names, markers and keys are found in any spelling.
    pub fn named(&self, name: &str) -> &[Arc<Format>] {
        found(&self.by_name, name)
    }

    pub fn opened_by(&self, marker: &str) -> &[Arc<Format>] {
        found(&self.by_opening_marker, marker)
    }

    pub fn has_opening_markers(&self) -> bool {
        !self.by_opening_marker.is_empty()
    }

    pub fn with_key(&self, key: &str) -> &[Arc<Format>] {
        found(&self.by_key, key)
    }

    /// The one that declares the fields of a LIACL type.
    pub fn of_type(&self, message_type: &str) -> Option<&Arc<Format>> {
        // Every message of a log asks.
        if self.all.is_empty() {
            return None;
        }
        let mut named = self.named(message_type).iter();
        named.find(|format| format.dialect == Dialect::Liacl)
    }

    /// Those of which the answer of `agent` has to be one.
    pub fn answers_of(&self, agent: &str) -> Vec<Arc<Format>> {
        let is_bound = |format: &&Arc<Format>| format.from.iter().any(|party| party.is(agent));
        self.all.iter().filter(is_bound).cloned().collect()
    }

    /// Those of which a brief for `agent` has to be one.
    pub fn briefs_for(&self, agent: &str) -> Vec<Arc<Format>> {
        let is_bound = |format: &&Arc<Format>| format.to.iter().any(|party| party.is(agent));
        self.all.iter().filter(is_bound).cloned().collect()
    }

    pub(super) fn types(&self) -> &Arc<Dictionary> {
        &self.types
    }

    pub fn words(&self) -> &FormatWords {
        self.words.get_or_init(|| FormatWords::of(&self.all))
    }
}

impl Format {
    /// The LIACL type that it brings, unless that is built in.
    fn own_type(&self) -> Option<Arc<Entry>> {
        let codes = &Vocabulary::of(self.dialect).codes;
        if codes.exact(Kind::Type, &self.name).is_some() {
            return None;
        }
        Some(Arc::new(Entry {
            code: self.name.clone(),
            meaning: format!("{} message", self.name),
            kind: Kind::Type,
            origin: Some(self.origin.clone()),
            ..Entry::default()
        }))
    }
}

fn add(lookup: &mut Lookup, word: &str, format: &Arc<Format>) {
    let formats = lookup.entry(word);
    if formats.len() < MAX_CANDIDATES {
        formats.push(Arc::clone(format));
    }
}

fn found<'a>(lookup: &'a Lookup, word: &str) -> &'a [Arc<Format>] {
    lookup.get(word).map_or(&[], Vec::as_slice)
}

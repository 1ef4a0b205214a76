//! Writes a known code for the name or path that it stands for.

use aho_corasick::{AhoCorasick, MatchKind};

use super::finder::stands_alone;
use super::passage::Passage;
use super::{Class, Cut, Level};
use crate::base::text::{Edit, Span};
use crate::schema::{Dialect, Entry, Kind, Scope};

/// The codes that a reader of one dialect can expand without doubt.
pub struct Codebook {
    codes: Vec<String>,
    meanings: AhoCorasick,
}

impl Codebook {
    pub fn new(scope: &Scope, dialect: Dialect) -> Option<Self> {
        let kinds = [Kind::File, Kind::Entity, Kind::Domain];
        let is_clear = |entry: &Entry| {
            let is_name = entry
                .meaning
                .contains(|c: char| c.is_uppercase() || matches!(c, '/' | '.'));
            is_name
                && scope
                    .team(&entry.code)
                    .is_none_or(|nearest| nearest.meaning == entry.meaning)
        };
        let entries: Vec<_> = kinds
            .iter()
            .flat_map(|kind| scope.codes(dialect, *kind))
            .filter(|entry| is_clear(entry))
            .collect();
        let meanings = entries.iter().map(|entry| &entry.meaning);
        let meanings = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(meanings)
            .ok()?;
        Some(Self {
            codes: entries.iter().map(|entry| entry.code.clone()).collect(),
            meanings,
        })
    }

    pub fn cuts(&self, passage: &Passage) -> Vec<Cut> {
        let (written, start) = (passage.span.slice(passage.text), passage.span.start);
        let found = self
            .meanings
            .find_iter(written)
            .filter(|found| stands_alone(written, Span::new(found.start(), found.end())));
        found
            .filter_map(|found| {
                let span = Span::new(start + found.start(), start + found.end());
                // Before a colon, a code would read as a key.
                let is_free =
                    !passage.locks.touch(span) && !passage.after(span.end).starts_with(':');
                let edit = Edit::replace(span, &*self.codes[found.pattern()]);
                is_free.then(|| Cut::new(span, Class::Code, Level::Terse, Some(edit)))
            })
            .collect()
    }
}

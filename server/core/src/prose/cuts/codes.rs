//! Writes a known code for the name or path that it stands for.

use aho_corasick::{AhoCorasick, MatchKind};

use super::cut::Cut;
use crate::base::text::{Edit, Span};
use crate::prose::lexicon::finder::stands_alone;
use crate::prose::lexicon::{Class, Level};
use crate::prose::segment::Passage;
use crate::schema::{Dialect, Entry, Kind, Scope};

/// The codes that a reader of one dialect can expand without doubt.
pub struct Codebook {
    codes: Vec<String>,
    meanings: AhoCorasick,
}

impl Codebook {
    pub fn new(scope: &Scope, dialect: Dialect) -> Option<Self> {
        let mut codes = Vec::new();
        let mut meanings = Vec::new();
        for kind in [Kind::File, Kind::Entity, Kind::Domain] {
            for entry in scope.codes(dialect, kind) {
                if is_name(&entry.meaning) && !is_shadowed(scope, entry) {
                    codes.push(entry.code.clone());
                    meanings.push(&entry.meaning);
                }
            }
        }
        let meanings = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(meanings)
            .ok()?;
        Some(Self { codes, meanings })
    }

    pub fn cuts(&self, passage: &Passage) -> Vec<Cut> {
        let written = passage.written();
        let mut cuts = Vec::new();
        for found in self.meanings.find_iter(written) {
            if !stands_alone(written, Span::new(found.start(), found.end())) {
                continue;
            }
            let span = Span::of(passage.text, &written[found.range()]);
            // Before a colon, a code would read as a key.
            if passage.is_protected(span) || passage.after(span.end).starts_with(':') {
                continue;
            }
            let edit = Edit::replace(span, &*self.codes[found.pattern()]);
            cuts.push(Cut::of_edit(Class::Code, Level::Terse, edit));
        }
        cuts
    }
}

fn is_name(meaning: &str) -> bool {
    meaning.contains(|c: char| c.is_uppercase() || matches!(c, '/' | '.'))
}

/// A nearer definition gives the code another meaning.
fn is_shadowed(scope: &Scope, entry: &Entry) -> bool {
    let nearest = scope.team(&entry.code);
    nearest.is_some_and(|nearest| nearest.meaning != entry.meaning)
}

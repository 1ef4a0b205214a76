//! Which files have to be read again after an edit of a protocol file.
//!
//! Most such edits change no code, and most files hold none of those that did change.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::text::is_capitals;
use crate::document::{Context, Document, Protocol};
use crate::schema::{Entry, Kind};

/// What differs between two contexts of a file, as far as its summary can tell.
pub enum Change {
    Nothing,
    /// These codes came, went or have another meaning.
    Codes(Vec<String>),
    /// A format, a status or a code in lower case changed, which may stand in any text.
    AnyWord,
    /// The settings, or which protocol files there are. Other files may now be read, or read otherwise.
    Setup,
}

/// Many files share two contexts, so each pair is compared once.
#[derive(Default)]
pub struct Changes {
    /// By address. The contexts are kept, so that no other gets theirs.
    known: FxHashMap<[*const Context; 2], ([Arc<Context>; 2], Change)>,
}

impl Changes {
    pub fn between(&mut self, old: &Arc<Context>, new: &Arc<Context>) -> &Change {
        let known = self.known.entry([Arc::as_ptr(old), Arc::as_ptr(new)]);
        let (_, change) =
            known.or_insert_with(|| ([Arc::clone(old), Arc::clone(new)], compare(old, new)));
        change
    }
}

fn compare(old: &Context, new: &Context) -> Change {
    let protocols = || old.protocols.iter().zip(&new.protocols);
    let has_same_setup = Arc::ptr_eq(&old.settings, &new.settings)
        && old.root == new.root
        && old.plugins == new.plugins
        && old.protocols.len() == new.protocols.len()
        && protocols()
            .all(|(a, b)| a.identity == b.identity && a.names_agentspeak == b.names_agentspeak);
    if !has_same_setup {
        return Change::Setup;
    }

    if !old.formats.all.is_like(&new.formats.all) {
        return Change::AnyWord;
    }

    let mut codes = Vec::new();
    for entry in protocols().flat_map(|(old, new)| changed_entries(old, new)) {
        if entry.kind == Kind::State || !is_capitals(&entry.code) {
            return Change::AnyWord;
        }
        codes.push(entry.code.clone());
    }
    if codes.is_empty() {
        Change::Nothing
    } else {
        Change::Codes(codes)
    }
}

/// The definitions between the first and the last that differ, from both sides. Order counts, since
/// the first definition of a code holds.
fn changed_entries<'a>(
    old: &'a Protocol,
    new: &'a Protocol,
) -> impl Iterator<Item = &'a Arc<Entry>> {
    let is_same =
        |a: &Entry, b: &Entry| a.kind == b.kind && a.code == b.code && a.meaning == b.meaning;
    let mut old = old.definitions.entries();
    let mut new = new.definitions.entries();
    while let ([a, old_rest @ ..], [b, new_rest @ ..]) = (old, new)
        && is_same(a, b)
    {
        (old, new) = (old_rest, new_rest);
    }
    while let ([old_rest @ .., a], [new_rest @ .., b]) = (old, new)
        && is_same(a, b)
    {
        (old, new) = (old_rest, new_rest);
    }
    old.iter().chain(new)
}

/// Which codes could stand in a file, without its text.
pub enum CodeFilter {
    /// A message may have a code in any letter case, or spelled out.
    Any,
    /// Prose has it as it is declared. For each capital, one bit for each capital that follows it.
    Capitals([u32; 26]),
}

impl CodeFilter {
    pub fn of(document: &Document) -> Self {
        if !document.facts.messages.is_empty() || !document.facts.asides.is_empty() {
            return Self::Any;
        }
        let mut followers = [0; 26];
        for (first, second) in capital_pairs(&document.text) {
            followers[first] |= 1 << second;
        }
        Self::Capitals(followers)
    }

    pub fn may_hold(&self, code: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Capitals(followers) => {
                capital_pairs(code).all(|(first, second)| followers[first] & (1 << second) != 0)
            }
        }
    }
}

/// Each two capitals that stand side by side, by their place in the alphabet.
fn capital_pairs(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let pairs = text.as_bytes().windows(2);
    let capitals =
        pairs.filter(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase());
    capitals.map(|pair| (usize::from(pair[0] - b'A'), pair[1] - b'A'))
}

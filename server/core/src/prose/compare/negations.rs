//! The negations that a rewrite has lost.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, FactKind};
use crate::base::text::{self, Span};
use crate::prose::lexicon::words;

/// Words that a negation reaches past on the way to what it is about.
const LIGHT_WORDS: [&str; 10] = [
    "any", "ever", "yet", "longer", "just", "even", "really", "actually", "very", "all",
];
/// A negation before one of these is a courtesy.
const POLITE: [&str; 3] = ["hesitate", "problem", "worries"];

/// How far after a negation its object is looked for.
const MAX_OBJECT_DISTANCE: usize = 80;
const CLAUSE_ENDS: [&str; 7] = [". ", ".\n", ".\r", ", ", ";", "\n\n", "|"];

struct Negation {
    /// It runs on to its object.
    span: Span,
    /// The stem of the word that it is about, or empty.
    object: String,
}

/// One negation may stand for another ("never" for "do not"), so they are matched by what they are about.
pub fn lost(before: &str, after: &str) -> Vec<Fact> {
    let mut unused: FxHashMap<String, usize> = FxHashMap::default();
    for negation in negations(after) {
        *unused.entry(negation.object).or_default() += 1;
    }
    let mut unmatched = Vec::new();
    for negation in negations(before) {
        match unused.get_mut(&negation.object) {
            Some(count) if *count > 0 => *count -= 1,
            _ => unmatched.push(negation),
        }
    }
    // A negation that is left over may be the same one reworded, unless the old word now stands bare.
    let mut left_over: usize = unused.values().sum();
    let stems: FxHashSet<String> = text::words(after).map(stem).collect();
    let mut lost = Vec::new();
    for Negation { span, object } in unmatched {
        if left_over > 0 && !stems.contains(&object) {
            left_over -= 1;
        } else {
            lost.push(Fact {
                kind: FactKind::Negation,
                span,
            });
        }
    }
    lost
}

/// The negations of `text`, wherever they stand.
fn negations(text: &str) -> Vec<Negation> {
    let mut negations = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && !"'’_-".contains(c)) {
        let word = word.trim_matches(['\'', '’', '_', '-']);
        if !words().negates(word) {
            continue;
        }
        let span = Span::of(text, word);
        let Some(object) = object_after(text, span.end) else {
            negations.push(Negation {
                span,
                object: String::new(),
            });
            continue;
        };
        let is_polite = POLITE.contains(&object) && !word.eq_ignore_ascii_case("never");
        if !is_polite {
            negations.push(Negation {
                span: span.to(Span::of(text, object)),
                object: stem(object),
            });
        }
    }
    negations
}

/// The first word from `at` to the end of the clause that names something.
fn object_after(text: &str, at: usize) -> Option<&str> {
    let mut clause = &text[at..text.floor_char_boundary(at + MAX_OBJECT_DISTANCE)];
    for end in CLAUSE_ENDS {
        if let Some((head, _)) = clause.split_once(end) {
            clause = head;
        }
    }
    text::words(clause).find(|word| !words().function.has(word) && !LIGHT_WORDS.contains(word))
}

/// Enough to match "pushing" and "pushes" with "push".
fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let bare = ["ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 1));
    bare.unwrap_or(&word).to_owned()
}

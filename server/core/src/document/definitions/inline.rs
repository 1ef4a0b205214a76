//! `SRC=src/, TST=tests/` in a code span within a sentence.

use super::candidate::Candidate;
use super::kinds::looks_like_path;
use super::line;
use crate::base::text::{is_capitals, words};
use crate::schema::Kind;

const ANNOUNCING: [&str; 8] = [
    "codes",
    "shortcode",
    "shortcodes",
    "shortcut",
    "shortcuts",
    "aliases",
    "abbreviate",
    "abbreviations",
];

/// Sentences set environment variables in the same way, so something must show that these are codes.
/// `is_under_title`: a title above names a kind.
pub fn candidates(sentence: &str, is_under_title: bool) -> Vec<Candidate<'_>> {
    if !sentence.contains('`') {
        return Vec::new();
    }
    let mut found = Vec::new();
    for span in sentence.split('`').skip(1).step_by(2) {
        let candidates = line::candidates(span);
        let is_code =
            |candidate: &Candidate| is_capitals(candidate.code) && !candidate.code.contains('_');
        // A command line parts its variables with spaces.
        let is_list = candidates.len() <= 1 + span.matches([',', ';']).count();
        if is_list && candidates.iter().all(is_code) {
            found.extend(candidates);
        }
    }
    let announces = |word: &str| {
        ANNOUNCING
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    let is_announced = !found.is_empty() && (is_under_title || words(sentence).any(announces));
    let is_relative_path =
        |meaning: &str| looks_like_path(meaning) && !meaning.starts_with(['/', '~']);
    let are_paths = found
        .iter()
        .all(|candidate| is_relative_path(candidate.meaning));
    let signs = [is_announced, are_paths, found.len() > 1];
    if signs.into_iter().filter(|sign| *sign).count() < 2 {
        found.clear();
    }
    // A sentence need not be about what its section lists.
    for candidate in found.iter_mut().filter(|_| are_paths) {
        candidate.kind = Some(Kind::File);
    }
    found
}

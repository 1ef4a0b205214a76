//! Finds a word in the counterparts of its statement. Of several, the one with the same neighbours wins.

use crate::prose::compare::read::Side;

/// How many words on each side count as neighbours.
const REACH: usize = 4;
/// A word that stands more often is tried no further.
const MAX_CANDIDATES: usize = 8;

pub fn best(from: &Side, word: usize, to: &Side, counterparts: &[usize]) -> Option<usize> {
    let key = from.words[word].key;
    let statements = counterparts.iter().flat_map(|it| to.with_lead_ins(*it));
    let words = statements.flat_map(|it| to.words_of(it));
    let candidates = words
        .filter(|at| to.words[*at].key == key)
        .take(MAX_CANDIDATES);
    let scored = candidates.map(|at| (at, likeness(from, word, to, at)));
    // The first of equals is in the better counterpart.
    scored
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|(at, _)| at)
}

fn likeness(from: &Side, word: usize, to: &Side, candidate: usize) -> f64 {
    let others: Vec<(usize, f64)> = neighbours(to, candidate).collect();
    let mut likeness = 0.0;
    for (at, weight) in neighbours(from, word) {
        let same = others
            .iter()
            .filter(|(other, _)| to.words[*other].key == from.words[at].key);
        likeness += weight * same.map(|(_, weight)| *weight).fold(0.0, f64::max);
    }
    likeness
}

/// Each with a weight, which falls with its distance and outside the clause.
fn neighbours<'a>(side: &'a Side, word: usize) -> impl Iterator<Item = (usize, f64)> + 'a {
    let all = side.words_of(side.words[word].statement);
    let clause = side.clause_of(word);
    let near = word.saturating_sub(REACH).max(all.start)..all.end.min(word + REACH + 1);
    side.named(near)
        .filter(move |at| *at != word)
        .map(move |at| {
            let share = if clause.contains(&at) { 1.0 } else { 0.4 };
            (at, share / (1.0 + at.abs_diff(word) as f64))
        })
}

//! What has become of the words of one statement or clause.

use std::ops::Range;

use super::slight::is_slight;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::Shape;

/// A statement or clause is gone if it has kept less than this share of its words.
pub const MIN_KEPT_SHARE: f64 = 0.3;
/// Two words with so many of the same first letters are of one family: "diagnose" and "diagnosis".
const MIN_FAMILY_LETTERS: usize = 5;
/// With one of these, a word is still about the same: "rerun".
const PREFIXES: [&str; 5] = ["re", "auto", "pre", "sub", "mid"];

#[derive(Default)]
pub struct Trace {
    /// The words of the other side that come from these.
    pub kept: Vec<usize>,
    /// How many the other side has only for the sake of other text.
    pub shared: usize,
    /// How many are lost, and say something.
    pub missing: usize,
    /// How many are lost, and say little.
    pub slight: usize,
}

impl Trace {
    pub fn of_statement(direction: Direction, statement: usize) -> Self {
        let words = direction.from.words_of(statement);
        Self::new(direction, words, |word| direction.own_partner(word))
    }

    pub fn of_clause(direction: Direction, clause: &Range<usize>) -> Self {
        let comes_from_here = |partner: &usize| {
            let source = direction.reversed().partner(*partner);
            source.is_some_and(|it| clause.contains(&it))
        };
        let own_partner = |word| direction.partner(word).filter(comes_from_here);
        Self::new(direction, clause.clone(), own_partner)
    }

    fn new(
        direction: Direction,
        words: Range<usize>,
        own_partner: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let mut trace = Self::default();
        for word in direction.from.named(words) {
            if let Some(partner) = own_partner(word).or_else(|| relative(direction, word)) {
                trace.kept.push(partner);
            } else if !direction.is_lost(word) {
                trace.shared += 1;
            } else if is_slight(direction.from, word) {
                trace.slight += 1;
            } else {
                trace.missing += 1;
            }
        }
        trace
    }

    pub fn lost(&self) -> usize {
        self.missing + self.slight
    }

    /// Less than `min_share` of its words are kept.
    pub fn is_mostly_lost(&self, min_share: f64) -> bool {
        let kept = self.kept.len();
        (kept as f64) < min_share * (kept + self.lost()) as f64
    }

    /// The same for the words that say something. New words beside the kept ones may stand for
    /// missing ones, but each kept word vouches for only one.
    pub fn is_gone(&self, direction: Direction, min_share: f64) -> bool {
        let kept = self.kept.len();
        let reworded = self.new_neighbours(direction).min(kept);
        ((kept + reworded) as f64) < min_share * (kept + self.missing) as f64
    }

    /// How many words are new in the clauses that the kept ones have gone to.
    pub fn new_neighbours(&self, direction: Direction) -> usize {
        let mut clauses: Vec<_> = self
            .kept
            .iter()
            .map(|it| direction.to.clause_of(*it))
            .collect();
        clauses.sort_by_key(|it| it.start);
        clauses.dedup();
        clauses
            .into_iter()
            .flatten()
            .filter(|it| direction.is_new(*it))
            .count()
    }
}

/// Those that stand about where `words` stood.
pub fn new_words(direction: Direction, words: &Range<usize>) -> Vec<usize> {
    let mut facing = direction.facing(words.clone());
    facing.retain(|it| direction.is_new(*it));
    facing
}

/// It is lost, says something, and has no relative on the other side.
pub fn is_missing(direction: Direction, word: usize) -> bool {
    direction.is_lost(word)
        && !is_slight(direction.from, word)
        && relative(direction, word).is_none()
}

/// A new word of the same family as the lost `word`.
pub fn relative(direction: Direction, word: usize) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    if !direction.is_lost(word) || from.words[word].shape != Shape::Plain {
        return None;
    }
    let written = from.written(word);
    direction
        .counterpart_words(from.words[word].statement)
        .find(|it| direction.is_new(*it) && are_related(written, to.written(*it)))
}

fn are_related(one: &str, other: &str) -> bool {
    let pairs = one.bytes().zip(other.bytes());
    let same = pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let is_most = 3 * same >= 2 * one.len().min(other.len());
    let has_prefix = |long: &str, short| {
        long.strip_suffix(short)
            .is_some_and(|it| PREFIXES.contains(&it))
    };
    (same >= MIN_FAMILY_LETTERS && is_most) || has_prefix(one, other) || has_prefix(other, one)
}

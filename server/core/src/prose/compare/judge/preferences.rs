//! "A over B" that has become "B over A", and the same for "instead of" and "from A to B".

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Side};
use crate::prose::lexicon::Sense;
use crate::prose::lexicon::meaning::Key;
use crate::prose::lexicon::word::is_one_of;

/// After one of these stands what is not wanted.
const REJECTIONS: [&str; 5] = [
    "over",
    "as opposed to",
    "instead of",
    "rather than",
    "in place of",
];
/// So many words on each side of the joint are its terms.
const MAX_TERM_WORDS: usize = 3;

#[derive(PartialEq)]
enum Joint {
    Choice,
    Movement,
}

/// Two terms whose order matters.
struct Ranking {
    joint: Joint,
    first: Range<usize>,
    second: Range<usize>,
}

impl Ranking {
    fn words(&self) -> Range<usize> {
        self.first.start.min(self.second.start)..self.first.end.max(self.second.end)
    }
}

pub fn judge(direction: Direction, found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    for (at, word) in direction.changed_words() {
        let Some(old) = ranking_at(from, at) else {
            continue;
        };
        let others = direction.counterpart_words(word.statement);
        let others: Vec<Ranking> = others.filter_map(|it| ranking_at(to, it)).collect();
        // A text may rank the two both ways, each for its own case.
        if others
            .iter()
            .any(|new| has_terms(direction, &old, [&new.first, &new.second]))
        {
            continue;
        }
        let is_reversed = |new: &&Ranking| {
            new.joint == old.joint && has_terms(direction, &old, [&new.second, &new.first])
        };
        if let Some(new) = others.iter().find(is_reversed) {
            let [words, instead] = [&old, new].map(Ranking::words);
            let is_sure = !names_habit(from, at) && !names_habit(to, new.first.start);
            found.add(
                direction.replacement(Kind::Swapped, words, instead),
                is_sure,
            );
        }
    }
}

/// The one whose joint is the word at `at`, or stands right before it.
fn ranking_at(side: &Side, at: usize) -> Option<Ranking> {
    let statement = side.words_of(side.words[at].statement);
    if at == statement.start {
        return opening_ranking(side, statement);
    }
    let written = side.written(at);
    let gap = side.between(at - 1, at);
    let is_rejection = is_one_of(written, &REJECTIONS) || (written == "not" && gap.contains(','));
    let (joint, start) = if is_rejection {
        (Joint::Choice, at + 1)
    } else if side.words[at].after == Break::None && has_word(gap, "to") {
        (joint_of_to(side, at)?, at)
    } else {
        return None;
    };
    // "Never use A instead of B" asks for B.
    if side.has_any(
        side.run_around(at - 1, Break::Hard).start..at,
        &[Sense::Not, Sense::Negative],
    ) {
        return None;
    }
    Some(Ranking {
        joint,
        first: side
            .clause_of(at - 1)
            .start
            .max(at.saturating_sub(MAX_TERM_WORDS))..at,
        second: start..side.clause_of(at).end.min(start + MAX_TERM_WORDS),
    })
}

/// "Instead of B, use A."
fn opening_ranking(side: &Side, statement: Range<usize>) -> Option<Ranking> {
    let rejected = side.clause_of(statement.start);
    let is_rejection = is_one_of(
        side.written(statement.start),
        &["instead of", "rather than"],
    );
    if !is_rejection || rejected.end == statement.end {
        return None;
    }
    let wanted = side.clause_of(rejected.end);
    let is_plain = !side.has_any(wanted.clone(), &[Sense::Not, Sense::Negative]);
    is_plain.then(|| Ranking {
        joint: Joint::Choice,
        first: wanted.start..wanted.end.min(wanted.start + MAX_TERM_WORDS),
        second: rejected.start + 1..rejected.end.min(rejected.start + 1 + MAX_TERM_WORDS),
    })
}

/// "Using A instead of B" may stand in a list of mistakes.
fn names_habit(side: &Side, word: usize) -> bool {
    let statement = side.statements[side.words[word].statement].place;
    let mut words = side.text(statement).split(|c: char| !c.is_alphabetic());
    words
        .find(|it| !it.is_empty())
        .is_some_and(|it| it.ends_with("ing"))
}

/// What the "to" before `at` joins: "prefer A to B", or "from A to B".
fn joint_of_to(side: &Side, at: usize) -> Option<Joint> {
    let leading = (side.clause_of(at).start..at - 1).rev();
    leading.take(MAX_TERM_WORDS).find_map(|it| {
        if side.written(it).eq_ignore_ascii_case("prefer") {
            return Some(Joint::Choice);
        }
        has_word(side.between(it, it + 1), "from").then_some(Joint::Movement)
    })
}

fn has_word(text: &str, word: &str) -> bool {
    text.split_whitespace().any(|it| it == word)
}

/// Each of the two `terms` of the rewrite has a word that only the matching term of `old` had.
fn has_terms(direction: Direction, old: &Ranking, terms: [&Range<usize>; 2]) -> bool {
    let [old_first, old_second] = own_keys(direction.from, [&old.first, &old.second]);
    let [new_first, new_second] = own_keys(direction.to, terms);
    old_first.iter().any(|it| new_first.contains(it))
        && old_second.iter().any(|it| new_second.contains(it))
}

/// For each term, the words that the other lacks.
fn own_keys(side: &Side, [first, second]: [&Range<usize>; 2]) -> [Vec<Key>; 2] {
    [(first, second), (second, first)].map(|(own, other)| {
        let is_own = |key: &Key| !side.has_key(other, Some(*key));
        own.clone()
            .filter_map(|it| side.words[it].key)
            .filter(is_own)
            .collect()
    })
}

//! Tells a condition that is dropped from one that is only said in other words.

use std::ops::Range;

use super::trace::{MIN_KEPT_SHARE, Trace, is_missing, new_words};
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::Side;

/// A condition is short, and its subject often stays without it.
const MIN_KEPT_SHARE_OF_PHRASE: f64 = 0.5;
const PREPOSITIONS: [&str; 8] = ["for", "on", "upon", "in", "at", "during", "with", "without"];

pub fn is_gone(direction: Direction, clause: &Range<usize>, trace: &Trace) -> bool {
    let to = direction.to;
    let is_in_condition = |at: &usize| to.words[to.clause_of(*at).start].opens_condition();
    let is_gone = if trace.kept.is_empty() {
        // Its words may all stand in other text, as "fails" does in "If it fails, report the failure".
        trace.lost() > 0 || (trace.shared > 0 && !has_successor(direction, clause))
    } else if trace.kept.iter().any(is_in_condition) {
        trace.is_gone(direction, MIN_KEPT_SHARE)
    } else {
        has_only_its_subject(direction, clause, trace)
            || trace.is_gone(direction, MIN_KEPT_SHARE_OF_PHRASE)
    };
    is_gone && !is_reworded(direction, clause, trace)
}

/// "If a call times out, retry" has become "Retry calls".
fn has_only_its_subject(direction: Direction, clause: &Range<usize>, trace: &Trace) -> bool {
    is_missing(direction, clause.end - 1) && trace.new_neighbours(direction) == 0
}

/// The counterparts have a condition that comes from no other.
fn has_successor(direction: Direction, clause: &Range<usize>) -> bool {
    let Direction { from, to, .. } = direction;
    let is_other_condition = |source: usize| {
        !clause.contains(&source) && from.words[from.clause_of(source).start].opens_condition()
    };
    let is_taken = |opener: usize| {
        let mut sources = to
            .clause_of(opener)
            .filter_map(|it| direction.reversed().partner(it));
        sources.any(is_other_condition)
    };
    let mut words = direction.counterpart_words(from.words[clause.start].statement);
    words.any(|it| to.words[it].opens_condition() && !is_taken(it))
}

/// New words stand in its place. They may as well reword its neighbours, unless they read as a condition.
fn is_reworded(direction: Direction, clause: &Range<usize>, trace: &Trace) -> bool {
    let new = new_words(direction, clause);
    let is_enough = 2 * new.len() > trace.missing;
    let is_new_clause = |at: &usize| {
        let trace = Trace::of_clause(direction.reversed(), &direction.to.clause_of(*at));
        trace.kept.is_empty() && trace.shared == 0
    };
    let is_phrase = new
        .iter()
        .chain(&trace.kept)
        .any(|it| opens_phrase(direction.to, *it));
    let is_condition = is_phrase || has_successor(direction, clause);
    is_condition && (is_enough || new.iter().any(is_new_clause))
}

/// "On failure" and "for refunds" can stand for a condition.
fn opens_phrase(side: &Side, at: usize) -> bool {
    let before = side.word_before(at);
    PREPOSITIONS
        .iter()
        .any(|it| it.eq_ignore_ascii_case(before))
}

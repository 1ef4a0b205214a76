//! A "must" that has become a wish, and an "only", an "always" or a limit that has gone.

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Side, Word};
use crate::prose::lexicon::Sense;

const FOR_ONLY: &[Sense] = &[Sense::Only, Sense::NearOnly, Sense::Not, Sense::AtMost];
const FOR_ALWAYS: &[Sense] = &[
    Sense::Always,
    Sense::Must,
    Sense::Every,
    Sense::Only,
    Sense::Not,
];
const FOR_LIMIT: &[Sense] = &[
    Sense::AtMost,
    Sense::AtLeast,
    Sense::More,
    Sense::Less,
    Sense::NearOnly,
    Sense::Negative,
];

/// A word works on those within this distance.
const REACH: usize = 4;

/// How strongly a word binds the reader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    May,
    Should,
    Must,
}

fn force(word: &Word) -> Option<Force> {
    if word.senses.has_any(&[Sense::Must, Sense::Always]) {
        Some(Force::Must)
    } else if word.has(Sense::Should) {
        Some(Force::Should)
    } else {
        word.senses
            .has_any(&[Sense::May, Sense::Can])
            .then_some(Force::May)
    }
}

pub fn judge(direction: Direction, found: &mut Findings) {
    for (at, word) in direction.changed_words() {
        let difference = |kind| direction.difference(kind, at..at + 1);
        if word.has(Sense::Only) && is_lost(direction, at, FOR_ONLY) {
            found.faults.push(difference(Kind::Only));
        } else if word.has(Sense::Always) && is_lost(direction, at, FOR_ALWAYS) {
            found.faults.push(difference(Kind::Always));
        } else if is_limit(direction.from, at) && is_lost(direction, at, FOR_LIMIT) {
            found.review.push(difference(Kind::Limit));
        }
    }
    for (at, word) in direction.reversed().changed_words() {
        if word.has(Sense::Must)
            && let Some(old) = was_optional(direction, at)
        {
            found
                .faults
                .push(direction.replacement(Kind::Opposite, old..old + 1, at..at + 1));
        }
        if let Some(new) = force(word).filter(|it| *it < Force::Must) {
            judge_weak_word(direction, at, new, found);
        }
    }
}

/// The "at least" of "at least 3".
fn is_limit(side: &Side, at: usize) -> bool {
    let is_before_number = side.words.get(at + 1).is_some_and(Word::is_number);
    is_before_number && side.words[at].senses.has_any(&FOR_LIMIT[..4])
}

/// The words beside it are kept, and their statements have neither it nor a new one of the `stand_ins`.
fn is_lost(direction: Direction, at: usize, stand_ins: &[Sense]) -> bool {
    has_kept_neighbour(direction, at) && !stand_ins.iter().any(|it| stands_in(direction, at, *it))
}

fn has_kept_neighbour(direction: Direction, at: usize) -> bool {
    let from = direction.from;
    let is_kept = |word: usize| direction.own_partner(word).is_some();
    let mut near = from.clause_of(at).filter(|it| it.abs_diff(at) <= REACH);
    if near.any(is_kept) {
        return true;
    }
    let next = at + 1;
    if !from.words_of(from.words[at].statement).contains(&next) {
        return false;
    }
    // The "only" of "only if it passes" works on all of the next clause.
    let governs_clause = from.words[next].after == Break::Hard;
    is_kept(next) || (governs_clause && from.clause_of(next).any(is_kept))
}

/// The counterparts have a word with `sense` that can stand for the one at `at`.
fn stands_in(direction: Direction, at: usize, sense: Sense) -> bool {
    let Direction { from, to, .. } = direction;
    let word = &from.words[at];
    let old = from.words_of(word.statement);
    let new = direction.counterpart_words(word.statement);
    let had = old.filter(|it| from.words[*it].has(sense)).count();
    let has = new.filter(|it| to.words[*it].has(sense)).count();
    has > had || (has > 0 && word.has(sense))
}

/// `at` is a word of the rewrite, with the force `new`. It is judged by the force that the words it governs had before.
fn judge_weak_word(direction: Direction, at: usize, new: Force, found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    let back = direction.reversed();
    let Some(source) = governed(to, at).find_map(|it| back.own_partner(it)) else {
        return;
    };
    let mut scope = scope_of_force(from, source, new);
    let stronger = nearest_stronger(from, scope.clone(), source, new);
    let was_as_weak = scope.any(|it| force(&from.words[it]).is_some_and(|old| old <= new));
    if was_as_weak || is_binding(to, at) {
        return;
    }
    let statement = to.words[at].statement;
    let had = |sense| from.has_any(back.counterpart_words(statement), &[sense]);
    let is_ability = to.words[at].has(Sense::Can) || is_in_condition(to, at);
    if let Some(old) = stronger {
        // "Must be signed" has become "can be signed".
        let has_same_verb = source == old + 1 && back.own_partner(at + 1) == Some(source);
        let has_must_too = to
            .markers_of(statement)
            .has_any(&[Sense::Must, Sense::Always]);
        let is_in_doubt = is_ability || has_must_too || (new == Force::May && had(Sense::May));
        let difference = direction.replacement(Kind::Must, old..old + 1, at..at + 1);
        found.add(difference, has_same_verb || !is_in_doubt);
    } else if new == Force::May && !is_ability && !had(Sense::May) && !had(Sense::Can) {
        found.review.push(back.difference(Kind::Must, at..at + 1));
    }
}

/// Where the force of `word` is set: in its own clauses if they have one above `than`, or else in its statement.
fn scope_of_force(side: &Side, word: usize, than: Force) -> Range<usize> {
    let run = side.run_around(word, Break::Hard);
    match nearest_stronger(side, run.clone(), word, than) {
        Some(_) => run,
        None => side.words_of(side.words[word].statement),
    }
}

/// The "could" of "if you could not read it" permits nothing.
fn is_in_condition(side: &Side, at: usize) -> bool {
    side.written(at) == "could" && side.words[side.clause_of(at).start].has(Sense::If)
}

/// The "optional" that the "required" at `at`, in the rewrite, has taken the place of.
fn was_optional(direction: Direction, at: usize) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    let is_optional = |side: &Side, at: usize| side.written(at).eq_ignore_ascii_case("optional");
    let statement = to.words[at].statement;
    if to.markers_of(statement).has_any(&[Sense::May, Sense::Not]) {
        return None;
    }
    let facing = direction.reversed().facing(at..at + 1);
    let old = facing.into_iter().find(|it| is_optional(from, *it))?;
    let markers = from.markers_of(from.words[old].statement);
    (!markers.has_any(&[Sense::Must, Sense::Not])).then_some(old)
}

/// The words that the one at `at` most likely works on, the likeliest first.
fn governed<'a>(side: &'a Side, at: usize) -> impl Iterator<Item = usize> + 'a {
    let statement = side.words_of(side.words[at].statement);
    let clause = side.clause_of(at);
    let following = side.named(at + 1..clause.end).take(REACH);
    let earlier = side.named(statement.start..at).rev().take(REACH);
    let later = side.named(clause.end..statement.end).take(REACH);
    following.chain(earlier).chain(later)
}

fn nearest_stronger(side: &Side, words: Range<usize>, near: usize, than: Force) -> Option<usize> {
    let stronger = words.filter(|it| force(&side.words[*it]).is_some_and(|force| force > than));
    stronger.min_by_key(|it| it.abs_diff(near))
}

/// "May only" and "cannot" bind as much as "must".
fn is_binding(side: &Side, at: usize) -> bool {
    let is_modal = ["may", "can"].contains(&&*side.written(at).to_lowercase());
    let run = side.run_around(at, Break::Hard);
    // A negation further on is about something else.
    let up_to_verb = run.start..run.end.min(at + 2);
    let is_negated = side.has_any(up_to_verb, &[Sense::Not]);
    is_modal && (is_negated || side.has_any(run, &[Sense::Only, Sense::AtMost]))
}

//! Negations that are lost, added or moved. One is judged by the words that it negates, so it may be reworded freely.

use std::collections::BTreeSet;
use std::ops::Range;

use super::findings::Findings;
use super::opposites::facing_opposite;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Polarity, Side};
use crate::prose::lexicon::Sense;

/// With one of these, a rewrite can say in a positive sentence what a negation said.
const LIMITS: &[Sense] = &[Sense::Only, Sense::AtMost, Sense::AtLeast, Sense::Unless];
/// With one of these, a negation sets a condition or a limit, which a rewrite may state the other way round.
const TURNS: &[Sense] = &[Sense::Unless, Sense::Before];
const BOUNDS: &[Sense] = &[Sense::More, Sense::Less];
/// So many of the words after a negation say what it is about.
const MAX_OBJECT_WORDS: usize = 2;

pub fn judge(direction: Direction, found: &mut Findings) {
    let mut shown = BTreeSet::new();
    for at in negations(direction) {
        let difference = direction.difference(Kind::Negation, with_object(direction.from, at));
        if is_contradicted(direction, at) {
            shown.insert(difference.nearest);
            found.faults.push(difference);
        } else if !has_stand_in(direction, at) && !direction.from.is_in_reason(at) {
            found.add(difference, is_dropped_prohibition(direction, at));
        }
    }
    for (at, _) in direction.changed_words() {
        if is_negative_sign(direction.from, at) && !has_stand_in(direction, at) {
            found
                .review
                .push(direction.difference(Kind::Negation, with_object(direction.from, at)));
        }
    }
    let back = direction.reversed();
    for at in negations(back).filter(|at| is_contradicted(back, *at)) {
        let difference = back.difference(Kind::Negation, with_object(back.from, at));
        // A negation that moved is reported once, where it was lost.
        if !shown.contains(&difference.statement) {
            found.faults.push(difference);
        }
    }
}

fn negations(direction: Direction<'_>) -> impl Iterator<Item = usize> {
    let words = direction.changed_words();
    words.filter_map(|(at, word)| word.has(Sense::Not).then_some(at))
}

/// A sign such as `❌` or `!=`. It may be only decoration.
fn is_negative_sign(side: &Side, at: usize) -> bool {
    side.words[at].is_negative() && !side.written(at).contains(char::is_alphabetic)
}

/// The negation and the first word that it is about.
fn with_object(side: &Side, at: usize) -> Range<usize> {
    let object = side.named(at + 1..side.clause_of(at).end).next();
    at..object.unwrap_or(at) + 1
}

/// The words that it negates: those after it in its clause, or in "errors do not" those before.
fn scope(side: &Side, at: usize) -> Vec<usize> {
    let clause = side.clause_of(at);
    let following: Vec<usize> = side.named(at + 1..clause.end).collect();
    if following.is_empty() {
        return side.named(clause.start..at).collect();
    }
    following
}

/// The first words of its scope that its statement has only there. In "log the header, but do not
/// log the body", that is "body".
fn object(side: &Side, at: usize) -> Vec<usize> {
    let statement = &side.words[side.words_of(side.words[at].statement)];
    let mut words = scope(side, at);
    words.retain(|word| {
        let mut same = statement
            .iter()
            .filter(|it| it.key == side.words[*word].key);
        same.all(|it| it.polarity != Polarity::Plain)
    });
    words.truncate(MAX_OBJECT_WORDS);
    words
}

/// What it negates now stands as a plain statement or order.
fn is_contradicted(direction: Direction, at: usize) -> bool {
    let Direction { from, to, .. } = direction;
    let object = object(from, at);
    let Some(partner) = object.first().and_then(|head| direction.own_partner(*head)) else {
        return false;
    };
    let head = &from.words[object[0]];
    let is_plain = |word: usize| to.words[word].polarity == Polarity::Plain;
    let mut same_words = direction
        .counterpart_words(head.statement)
        .filter(|it| to.words[*it].key == head.key);
    let is_kept_plain = |word: &usize| match direction.partner(*word) {
        Some(partner) => {
            is_plain(partner) && to.words[partner].is_reversed == from.words[*word].is_reversed
        }
        None => !direction
            .facing_clause(*word)
            .iter()
            .any(|it| direction.is_new(*it) && !to.words[*it].is_number()),
    };
    // "Do not list faults of input" has become "list faults, but not those of input".
    let is_still_negated = |word: usize| {
        direction
            .own_partner(word)
            .is_some_and(|it| to.words[it].polarity == Polarity::Negated)
    };
    same_words.all(is_plain)
        && !scope(from, at).into_iter().any(is_still_negated)
        && object.iter().all(is_kept_plain)
        && !may_be_negated_in_other_words(direction, partner)
        && !is_restated(direction, at, partner)
}

/// `word` is of `to`. A new word near it may negate it, as "avoid" does, or a negation nearby has a new object.
fn may_be_negated_in_other_words(direction: Direction, word: usize) -> bool {
    let to = direction.to;
    let statement = to.words[word].statement;
    let is_new_negative = |at: usize| direction.is_new(at) && to.words[at].has(Sense::Negative);
    let lead_ins = to
        .with_lead_ins(statement)
        .skip(1)
        .flat_map(|it| to.words_of(it));
    let run = to.run_around(word, Break::Hard);
    let label = to.words_of(statement).start..run.start;
    let has_negative = run.chain(label.rev().take(2)).any(is_new_negative)
        || to.has_any(lead_ins, &[Sense::Negative]);

    let follows_new_verb = word > to.clause_of(word).start && direction.is_new(word - 1);
    let has_new_object = |at: usize| {
        to.words[at].has(Sense::Not)
            && scope(to, at)
                .first()
                .is_some_and(|it| direction.is_new(*it))
    };
    has_negative || follows_new_verb || to.words_of(statement).any(has_new_object)
}

/// "Do not merge unless it passes" has become "merge only if it passes".
fn is_restated(direction: Direction, at: usize, partner: usize) -> bool {
    let Direction { from, to, .. } = direction;
    let [old, new] =
        [(from, at), (to, partner)].map(|(side, at)| side.markers_of(side.words[at].statement));
    let is_lost = |sense: &Sense| old.has(*sense) && !new.has(*sense);
    let is_gained = |sense: &Sense| new.has(*sense) && !old.has(*sense);
    let is_condition = from.words[from.run_around(at, Break::Hard).start].has(Sense::If);
    // "Do not merge without a review" has become "merge with a review".
    let is_doubled = from.has_any(
        at..from.words_of(from.words[at].statement).end,
        &[Sense::Negative],
    ) || from.words[from.clause_of(at).start].has(Sense::Negative);
    // The "over" of "over the phone" sets no limit.
    let mut words = from.words_of(from.words[at].statement);
    let has_amount = words.any(|it| from.words[it].is_number());
    let is_bounded = has_amount || from.has_any(at..from.clause_of(at).end.min(at + 3), BOUNDS);
    TURNS.iter().any(is_lost)
        || (is_bounded && BOUNDS.iter().any(is_lost))
        || (is_doubled && is_lost(&Sense::Negative))
        || (is_condition && is_lost(&Sense::If))
        || LIMITS.iter().any(is_gained)
        || has_opposite(direction, at)
}

fn has_opposite(direction: Direction, at: usize) -> bool {
    let mut scope = scope(direction.from, at).into_iter();
    scope.any(|it| facing_opposite(direction, it).is_some())
}

/// Its statement is kept, with some word that may say what the negation said.
fn has_stand_in(direction: Direction, at: usize) -> bool {
    let Direction { from, to, .. } = direction;
    let statement = from.words[at].statement;
    let places: Vec<usize> = from
        .clause_of(at)
        .filter_map(|it| direction.own_partner(it))
        .collect();
    let is_stand_in = |at: usize| {
        let word = &to.words[at];
        // A word such as "remove" is common, and negates nothing outside its own clauses.
        let is_near = || places.is_empty() || places.iter().any(|it| is_in_reach(to, at, *it));
        let is_unexplained =
            word.key.is_none() || word.is_reversed || (direction.is_new(at) && is_near());
        is_unexplained
            && (word.senses.has_any(&[Sense::Not, Sense::Negative]) || word.senses.has_any(LIMITS))
    };
    let is_kept = from
        .words_of(statement)
        .any(|it| direction.own_partner(it).is_some());
    (is_kept && direction.counterpart_words(statement).any(is_stand_in))
        || has_opposite(direction, at)
}

/// `word` is in the same run of clauses as `negative`, or in what that leads in to.
fn is_in_reach(side: &Side, negative: usize, word: usize) -> bool {
    let mut lead_ins = side.with_lead_ins(side.words[word].statement).skip(1);
    side.run_around(negative, Break::Hard).contains(&word)
        || lead_ins.any(|it| it == side.words[negative].statement)
}

/// It opens its sentence, as in "Never push", and no new text stands where that was.
fn is_dropped_prohibition(direction: Direction, at: usize) -> bool {
    let from = direction.from;
    let statement = from.words[at].statement;
    let is_order = from
        .named(from.words_of(statement).start..at)
        .next()
        .is_none();
    let scope = scope(from, at);
    let kept = scope
        .iter()
        .filter(|it| direction.own_partner(**it).is_some());
    let is_said_twice = !scope.is_empty() && !scope.iter().any(|it| direction.is_lost(*it));
    is_order
        && 2 * kept.count() <= scope.len()
        && !is_said_twice
        && !direction.may_be_reworded(statement)
}

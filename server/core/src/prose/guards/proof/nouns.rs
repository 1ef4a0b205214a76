//! Proofs about the noun phrases beside a phrase.

use crate::prose::lexicon::word::{
    ends_in_s, is_code, is_coordinator, is_link, is_one_of, is_verb,
};
use crate::prose::lexicon::words;
use crate::prose::segment::clause::{Clause, noun_phrase, starts_with_verb};

pub fn has_plural(clause: &Clause) -> bool {
    noun_phrase(&clause.after)
        .iter()
        .any(|word| ends_in_s(word))
}

pub fn starts_object(clause: &Clause) -> bool {
    let previous = clause.previous();
    let takes_clause = is_one_of(
        previous,
        &["ensure", "check", "verify", "confirm", "assume"],
    );
    let is_governed = (is_verb(previous) || words().prepositions.has(previous)) && !takes_clause;
    let mut own = clause
        .after
        .iter()
        .take_while(|word| !words().subordinators.has(word));
    is_governed && !own.any(|word| words().auxiliaries.has(word))
}

pub fn follows_place(clause: &Clause) -> bool {
    let link = clause.before.iter().take(6).find(|word| is_link(word));
    link.is_some_and(|link| link.eq_ignore_ascii_case("in"))
}

pub fn follows_noun(clause: &Clause) -> bool {
    let previous = clause.previous();
    let has_determiner = noun_phrase(&clause.before)
        .iter()
        .skip(1)
        .take(3)
        .any(|word| words().determiners.has(word));
    !words().function.has(previous) && !is_link(previous) && has_determiner
}

pub fn names_topic(clause: &Clause) -> bool {
    match clause.after[..] {
        [
            "the" | "this" | "these",
            "same" | "kind" | "sort" | "type" | "length" | "size" | "usual",
            ..,
        ] => false,
        [first, ..] => matches!(
            first,
            "the" | "this" | "these" | "each" | "every" | "all" | "what" | "why" | "how"
        ),
        [] => false,
    }
}

pub fn has_sole_object(clause: &Clause) -> bool {
    let after = &clause.after;
    let next_clause = (1..after.len()).find(|&at| starts_clause(&after[at..]));
    // "Make use of locks, queues and timers optional" only shows its sense at the end.
    if next_clause.is_none()
        && let Some(resumed) = clause.later_clauses().first()
        && (!is_link(resumed) || is_coordinator(resumed))
    {
        return false;
    }
    let object = &after[..next_clause.unwrap_or(after.len())];
    object.split(|word| is_link(word)).all(is_one_noun)
}

fn starts_clause(following: &[&str]) -> bool {
    let [first, rest @ ..] = following else {
        return false;
    };
    words().subordinators.has(first) || (*first == "to" && starts_with_verb(rest))
}

/// Nothing can follow the noun of `phrase` and say what it is made.
fn is_one_noun(phrase: &[&str]) -> bool {
    let has_determiner = phrase
        .first()
        .is_some_and(|word| words().determiners.has(word));
    match &phrase[usize::from(has_determiner)..] {
        [] => has_determiner,
        [_] => true,
        all @ [earlier @ .., last] => {
            let is_broken = all.iter().any(|word| words().determiners.has(word))
                || earlier.iter().any(|word| ends_in_s(word));
            !is_broken && (ends_in_s(last) || is_code(last))
        }
    }
}

pub fn ends_modifier(clause: &Clause) -> bool {
    clause.after.is_empty()
        || (is_link(clause.next()) && !is_coordinator(clause.next()))
        || clause.next() == "using"
}

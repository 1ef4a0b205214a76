//! Proofs about the clauses that a phrase joins or leads into.

use super::verdict::Verdict;
use crate::prose::lexicon::word::{
    ends_in_s, is_be, is_coordinator, is_gerund, is_link, is_one_of, is_past, is_plain, is_verb,
};
use crate::prose::lexicon::words;
use crate::prose::segment::clause::{noun_phrase, starts_with_verb};
use crate::prose::segment::{Clause, Opening};

pub fn is_alone(clause: &Clause) -> bool {
    !clause.rest.iter().any(|word| is_coordinator(word))
}

pub fn is_last_clause(clause: &Clause) -> bool {
    let resumed = clause.later_clauses().first();
    !resumed.is_some_and(|word| may_be_finite_verb(word))
}

fn is_auxiliary(word: &str) -> bool {
    words().auxiliaries.has(word)
}

fn may_be_finite_verb(word: &str) -> bool {
    is_auxiliary(word) || ends_in_s(word) || is_past(word)
}

pub fn conjunction(clause: &Clause) -> Verdict {
    let next = clause.next();
    if is_auxiliary(next) || clause.after.len() < 2 {
        return Verdict::Wrong;
    }
    let has_object = words().determiners.has(clause.after[1]) || is_link(clause.after[1]);
    let may_be_verb = is_past(next) || (ends_in_s(next) && has_object);
    Verdict::sure_if(!may_be_verb)
}

pub fn predicate(clause: &Clause) -> Verdict {
    let previous = clause.previous();
    if previous.is_empty()
        || is_coordinator(previous)
        || matches!(previous, "a" | "an" | "the" | "there")
    {
        return Verdict::Wrong;
    }
    // "A is dependent on B, as is C."
    let repeats_verb = clause
        .later_clauses()
        .iter()
        .any(|word| is_be(word) || word.ends_with("n't"));
    Verdict::sure_if(is_alone(clause) && !repeats_verb)
}

pub fn statement(clause: &Clause) -> Verdict {
    let first = clause.next();
    if words().pronouns.has(first) {
        return Verdict::sure_if(clause.after.len() > 1);
    }
    if words().prepositions.has(first) || words().subordinators.has(first) {
        let mut main_clause = clause.later_clauses().iter().take(6);
        return Verdict::wrong_unless(main_clause.any(|word| is_auxiliary(word)));
    }
    if is_auxiliary(first) {
        return Verdict::Wrong;
    }
    // A singular noun could belong to the "that" before it, so only a verb right after it is proof.
    let is_plural = ends_in_s(first);
    if !words().determiners.has(first) && !is_plural {
        let subject = noun_phrase(&clause.after);
        let has_verb = subject.iter().any(|word| is_auxiliary(word))
            || subject.windows(3).any(|run| ends_in_s(run[1]));
        return Verdict::wrong_unless(has_verb);
    }
    for word in clause.after.iter().skip(1) {
        if words().subordinators.has(word) {
            break;
        }
        if may_be_finite_verb(word) || (is_plural && is_verb(word)) {
            return Verdict::Sure;
        }
    }
    Verdict::Guess
}

pub fn is_whole_clause(following: &[&str]) -> bool {
    for at in 1..following.len() {
        let previous = following[at - 1];
        let word = following[at];
        let is_complement =
            is_be(previous) && !is_gerund(word) && !is_past(word) && word != "about";
        let starts_object = at > 1 && words().determiners.has(word) && !is_link(previous);
        if is_complement || starts_object || words().intransitives.has(word) {
            return true;
        }
    }
    false
}

pub fn is_remark(clause: &Clause) -> bool {
    const RECORDS: [&str; 6] = ["report", "summary", "review", "response", "reply", "answer"];
    let names_record =
        |run: &[&str]| run[0] == "in" && (run[1] == "your" || RECORDS.contains(&run[2]));
    let goes_on = |pair: &[&str]| matches!(pair, ["and", "continue" | "move" | "stop"]);
    clause.opening == Opening::Sentence
        && !clause.rest.windows(3).any(names_record)
        && !clause.rest.windows(2).any(goes_on)
}

pub fn is_stress(clause: &Clause) -> bool {
    let is_about_nothing = match clause.before[..] {
        [verb, subject, ..] if is_be(verb) => {
            is_one_of(subject, &["it", "this", "I", "we", "please"])
        }
        [first] => is_one_of(first, &["be", "it's", "that's", "I'm", "we're"]),
        _ => false,
    };
    let is_condition = clause
        .before
        .iter()
        .any(|word| words().subordinators.has(word));
    let after_adjective = clause.after.get(1);
    let has_no_noun = after_adjective.is_none_or(|word| is_link(word) || *word == "not");
    is_about_nothing && !is_condition && has_no_noun
}

pub fn request(clause: &Clause) -> Verdict {
    let first = clause.rest.first().copied().unwrap_or_default();
    let is_command = is_plain(first) && words().commands.has(first);
    if starts_with_verb(&clause.rest) || is_command || matches!(first, "don't" | "don’t" | "DON'T")
    {
        return Verdict::Sure;
    }
    let is_other_word = words().function.has(first)
        || words().determiners.has(first)
        || is_past(first)
        || ends_in_s(first);
    if is_plain(first) && !is_other_word {
        Verdict::Guess
    } else {
        Verdict::Wrong
    }
}

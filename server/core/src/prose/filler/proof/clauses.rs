//! Proofs about the clauses that a phrase joins or leads into.

use super::Verdict;
use crate::prose::filler::clause::{
    Clause, ends_in_s, is_be, is_coordinator, is_gerund, is_link, is_past, is_verb, noun_phrase,
    starts_with_verb,
};
use crate::prose::filler::lexicon::words;
use crate::prose::filler::passage::{Opening, is_plain};

pub fn is_alone(clause: &Clause) -> bool {
    !clause.rest.iter().any(|word| is_coordinator(word))
}

pub fn is_last_clause(clause: &Clause) -> bool {
    let resumed = clause.rest.get(clause.after.len());
    resumed.is_none_or(|word| !words().auxiliaries.has(word) && !ends_in_s(word) && !is_past(word))
}

pub fn conjunction(clause: &Clause) -> Verdict {
    let next = clause.next();
    if words().auxiliaries.has(next) || clause.after.len() < 2 {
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
    let repeats_verb = clause.rest[clause.after.len()..]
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
        let main = &clause.rest[clause.after.len()..];
        return Verdict::wrong_unless(
            main.iter()
                .take(6)
                .any(|word| words().auxiliaries.has(word)),
        );
    }
    let is_finite = |word: &&str| words().auxiliaries.has(word);
    if is_finite(&first) {
        return Verdict::Wrong;
    }
    // A singular noun could belong to the "that" before it, so only a verb right after it is proof.
    if !words().determiners.has(first) && !ends_in_s(first) {
        let subject = noun_phrase(&clause.after);
        let has_verb =
            subject.iter().any(is_finite) || subject.windows(3).any(|run| ends_in_s(run[1]));
        return Verdict::wrong_unless(has_verb);
    }
    let mut own = clause
        .after
        .iter()
        .skip(1)
        .take_while(|word| !words().subordinators.has(word));
    Verdict::sure_if(own.any(|word| {
        is_finite(word) || ends_in_s(word) || is_past(word) || (ends_in_s(first) && is_verb(word))
    }))
}

pub fn is_whole_clause(following: &[&str]) -> bool {
    following.windows(2).enumerate().any(|(at, pair)| {
        let has_complement =
            is_be(pair[0]) && !is_gerund(pair[1]) && !is_past(pair[1]) && pair[1] != "about";
        let has_object = at > 0 && words().determiners.has(pair[1]) && !is_link(pair[0]);
        has_complement || has_object || words().intransitives.has(pair[1])
    })
}

pub fn is_remark(clause: &Clause) -> bool {
    let is_record = |word: &str| {
        matches!(
            word,
            "report" | "summary" | "review" | "response" | "reply" | "answer"
        )
    };
    let names_record = clause
        .rest
        .windows(3)
        .any(|run| run[0] == "in" && (run[1] == "your" || is_record(run[2])));
    let goes_on = clause
        .rest
        .windows(2)
        .any(|pair| pair[0] == "and" && matches!(pair[1], "continue" | "move" | "stop"));
    clause.opening == Opening::Sentence && !names_record && !goes_on
}

pub fn is_stress(clause: &Clause) -> bool {
    let is_about_nothing = match clause.before[..] {
        [verb, subject, ..] if is_be(verb) => ["it", "this", "I", "we", "please"]
            .iter()
            .any(|word| subject.eq_ignore_ascii_case(word)),
        [first] => ["be", "it's", "that's", "I'm", "we're"]
            .iter()
            .any(|word| first.eq_ignore_ascii_case(word)),
        _ => false,
    };
    let is_condition = clause
        .before
        .iter()
        .any(|word| words().subordinators.has(word));
    is_about_nothing
        && !is_condition
        && clause
            .after
            .get(1)
            .is_none_or(|word| is_link(word) || *word == "not")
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

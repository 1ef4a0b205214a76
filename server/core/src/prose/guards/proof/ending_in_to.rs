//! Proofs about a phrase that ends in "to", which the words before it might claim.

use super::verdict::Verdict;
use crate::prose::lexicon::word::{
    ends_in_s, ends_with_any, is_be, is_code, is_coordinator, is_gerund, is_link, is_past,
    is_plain, is_verb,
};
use crate::prose::lexicon::words;
use crate::prose::segment::clause::{noun_phrase, starts_with_verb};
use crate::prose::segment::{Clause, Opening};

pub fn has_claim_on_to(clause: &Clause) -> bool {
    clause.before.iter().any(|word| words().takes_to.has(word))
}

pub fn purpose(clause: &Clause) -> Verdict {
    let has_verb = starts_with_verb(&clause.after);
    let next = clause.next();
    if !has_verb && (!is_plain(next) || words().determiners.has(next) || words().pronouns.has(next))
    {
        return Verdict::Wrong;
    }
    Verdict::sure_if(match clause.opening {
        Opening::Sentence => true,
        // "Read a, b, c, in order to learn" may be about a list. Before a main clause it is not.
        Opening::Pause | Opening::Comma => has_verb && !clause.later_clauses().is_empty(),
        Opening::None => has_verb && is_whole_act(&clause.before),
    })
}

/// `before`, nearest first, is a verb with at most one thing as its object. Several things could be in order.
fn is_whole_act(before: &[&str]) -> bool {
    let Some(verb) = verb_index(before) else {
        return false;
    };
    let object = &before[..verb];
    words().takes_purpose.has(before[verb])
        && object.len() <= 4
        && object.iter().filter(|word| is_code(word)).count() <= 1
        && !object
            .iter()
            .any(|word| may_be_several(word) || may_take_to(word))
        && !before.iter().any(|word| is_coordinator(word))
}

fn verb_index(before: &[&str]) -> Option<usize> {
    let is_passive = matches!(before, [_, "is" | "was", ..]);
    if is_passive {
        return Some(0);
    }
    before
        .iter()
        .rposition(|word| !words().before_order.has(word))
}

fn may_be_several(word: &str) -> bool {
    ends_in_s(word) || word.contains(|c: char| c.is_numeric() || "*/".contains(c))
}

fn may_take_to(word: &str) -> bool {
    words().joins_to.has(word) || is_link(word) || is_gerund(word)
}

pub fn time(clause: &Clause) -> Verdict {
    let previous = clause.previous();
    let is_passive = is_past(previous) && clause.before.get(1).is_some_and(|word| is_be(word));
    if clause.opens() || is_passive || words().before_time.has(previous) {
        return Verdict::Sure;
    }
    let names_event = names_event(&clause.after);
    let is_claimed = has_claim_on_to(clause);
    // A word that describes the noun "prior" is no plural.
    if is_plain(previous) && ends_in_s(previous) {
        return Verdict::sure_if(names_event || !is_claimed);
    }
    if !names_event && (is_claimed || starts_with_verb(&clause.after)) {
        return Verdict::Wrong;
    }
    let may_be_adjective = ends_with_any(previous, &["ive", "ian", "al", "ic", "ous", "ed"]);
    Verdict::sure_if(names_event && !is_claimed && !may_be_adjective)
}

/// "Merging", "the launch", "each run".
fn names_event(following: &[&str]) -> bool {
    match noun_phrase(following) {
        [first, ..] if is_gerund(first) => true,
        ["each" | "every" | "any", noun] if is_verb(noun) => true,
        [.., noun] => words().events.has(noun),
        [] => false,
    }
}

//! Proofs about a phrase that ends in "to", which the words before it might claim.

use super::Verdict;
use crate::prose::filler::clause::{
    Clause, ends_in_s, is_be, is_code, is_coordinator, is_gerund, is_link, is_past, is_verb,
    noun_phrase, starts_with_verb,
};
use crate::prose::filler::lexicon::words;
use crate::prose::filler::passage::{Opening, is_plain};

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
        Opening::Pause | Opening::Comma => has_verb && clause.rest.len() > clause.after.len(),
        Opening::None => has_verb && is_whole_act(&clause.before),
    })
}

/// `before`, nearest first, is a verb with at most one thing as its object. Several things could be in order.
fn is_whole_act(before: &[&str]) -> bool {
    let is_passive = before
        .get(1)
        .is_some_and(|word| matches!(*word, "is" | "was"));
    let verb = if is_passive {
        Some(0)
    } else {
        before
            .iter()
            .rposition(|word| !words().before_order.has(word))
    };
    let Some(verb) = verb.filter(|at| words().takes_purpose.has(before[*at])) else {
        return false;
    };
    let object = &before[..verb];
    let may_be_several = |word: &&str| {
        ends_in_s(word) || word.contains(|c: char| c.is_numeric() || "*/".contains(c))
    };
    let may_take_to = |word: &&str| words().joins_to.has(word) || is_link(word) || is_gerund(word);
    object.len() <= 4
        && object.iter().filter(|word| is_code(word)).count() <= 1
        && !object
            .iter()
            .any(|word| may_be_several(word) || may_take_to(word))
        && !before.iter().any(|word| is_coordinator(word))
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
    let may_be_adjective = ["ive", "ian", "al", "ic", "ous", "ed"]
        .iter()
        .any(|ending| previous.ends_with(ending));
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

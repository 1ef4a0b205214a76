//! Which test each proof of the lexicon stands for.

use super::verdict::Verdict;
use super::{clauses, ending_in_to, nouns};
use crate::prose::lexicon::word::is_coordinator;
use crate::prose::lexicon::{Proof, words};
use crate::prose::segment::clause::{leads_to_order, starts_with_verb};
use crate::prose::segment::{Clause, Opening};

pub fn judge(proof: Proof, clause: &Clause) -> Verdict {
    match proof {
        Proof::Adverb => Verdict::wrong_unless(nouns::ends_modifier(clause)),
        Proof::Alone => Verdict::sure_if(clauses::is_alone(clause)),
        Proof::Conjunction => clauses::conjunction(clause),
        Proof::Determiner => {
            Verdict::sure_if(clause.opening == Opening::Sentence || nouns::starts_object(clause))
        }
        Proof::FreeTo => Verdict::sure_if(!ending_in_to::has_claim_on_to(clause)),
        Proof::Infinitive => Verdict::sure_if(starts_with_verb(&clause.after)),
        Proof::LastClause => Verdict::sure_if(clauses::is_last_clause(clause)),
        Proof::Object => Verdict::sure_if(nouns::starts_object(clause)),
        Proof::Order => Verdict::sure_if(leads_to_order(&clause.before)),
        Proof::Place => Verdict::sure_if(nouns::follows_place(clause)),
        Proof::Plural => Verdict::sure_if(nouns::has_plural(clause)),
        Proof::Predicate => clauses::predicate(clause),
        Proof::Purpose => ending_in_to::purpose(clause),
        Proof::Relative => Verdict::sure_if(nouns::follows_noun(clause)),
        Proof::Remark => Verdict::sure_if(clauses::is_remark(clause)),
        Proof::Request => clauses::request(clause),
        Proof::SoleObject => Verdict::sure_if(nouns::has_sole_object(clause)),
        Proof::Statement => clauses::statement(clause),
        Proof::Stress => Verdict::sure_if(clauses::is_stress(clause)),
        Proof::Time => ending_in_to::time(clause),
        Proof::Topic => Verdict::sure_if(nouns::names_topic(clause)),
        Proof::WholeClause => Verdict::sure_if(clauses::is_whole_clause(&clause.after)),
    }
}

/// In "prior to a merge or to a release", the second "to" needs the first.
pub fn is_echoed(clause: &Clause, phrase: &str, replacement: &str) -> bool {
    let mut pairs = clause.rest.windows(2);
    pairs.any(|pair| is_coordinator(pair[0]) && is_lost_link(pair[1], phrase, replacement))
}

/// `word` links `phrase` to what follows, and its replacement does without.
fn is_lost_link(word: &str, phrase: &str, replacement: &str) -> bool {
    let is_link = word == "that" || words().prepositions.has(word);
    let ends_phrase = phrase.split(' ').rev().take(2).any(|own| own == word);
    is_link && ends_phrase && !replacement.ends_with(word)
}
